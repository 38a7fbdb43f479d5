//! The `assignment` command, and the `--assignment` flag of the others.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

use super::input::Input;
use super::output::{print, tell, warn};
use super::{Status, wrong_flags};
use crate::assignments::{Definition, Kind, MAX_DEFINITION_BYTES};
use crate::island::Coursework;
use crate::process::quoted_for_shell;

/// Print an assignment's default file, to edit and give to --assignment
#[derive(clap::Args)]
#[command(after_help = "Example:\n  island-escape assignment island > next-year.toml")]
pub struct Args {
    /// Which assignment
    #[arg(value_parser = PossibleValuesParser::new(Kind::VARIANTS).try_map(|name| name.parse::<Kind>()))]
    kind: Kind,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        print(|out| self.kind.write_default_file(out))?;
        Ok(Status::Success)
    }
}

/// `name` is a kind, or a file.
pub fn load(name: &Path) -> Result<Definition> {
    if let Some(kind) = name.to_str().and_then(|name| name.parse().ok()) {
        return Ok(Definition::of_kind(kind));
    }
    if name.extension().is_none() && !name.exists() {
        return Err(wrong_flags(format!(
            "--assignment {}: give {} or a .toml file",
            name.display(),
            Kind::VARIANTS.join(", ")
        )));
    }
    let bytes = Input::File(name.into()).read(MAX_DEFINITION_BYTES)?;
    let mut definition =
        Definition::parse(&bytes).map_err(|error| anyhow!("{}:{error}", name.display()))?;
    definition.suite = definition
        .suite
        .map(|suite| name.with_file_name("").join(suite));
    for warning in &definition.warnings {
        warn(format_args!("{}: {warning}", name.display()));
    }
    Ok(definition)
}

/// A student may give a source to a command that reads a map or an output.
pub fn point_to_mark_if_source(input: &Input) {
    let Input::File(path) = input else { return };
    let has = |ending: &str| {
        path.extension()
            .is_some_and(|own| own.eq_ignore_ascii_case(ending))
    };
    let flag = match () {
        _ if has("java") => " --assignment patrol",
        _ if path.ends_with(Kind::Sailor.source_name()) => " --assignment sailor",
        _ if has("c") => "",
        _ => return,
    };
    let name = quoted_for_shell(&input.to_string());
    tell(format_args!(
        "{input} looks like a program; to test it, run: island-escape mark {name}{flag}"
    ));
}

/// For the commands that know only the island.
#[derive(clap::Args)]
pub struct IslandFile {
    /// Take the size, walks, steps, seed, names and headings from this file
    #[arg(long, value_name = "FILE.toml")]
    assignment: Option<PathBuf>,
}

impl IslandFile {
    pub fn path(&self) -> Option<&Path> {
        self.assignment.as_deref()
    }

    pub fn coursework(&self) -> Result<Coursework> {
        match self.path() {
            None => Ok(Coursework::DEFAULT),
            Some(_) => Ok(self.definition()?.coursework),
        }
    }

    pub fn definition(&self) -> Result<Definition> {
        match self.path().map(load).transpose()? {
            None => Ok(Definition::of_kind(Kind::Island)),
            Some(definition) if definition.kind == Kind::Island => Ok(definition),
            Some(other) => Err(wrong_flags(format!(
                "this command is for the island, and --assignment is for the {}",
                other.kind
            ))),
        }
    }
}
