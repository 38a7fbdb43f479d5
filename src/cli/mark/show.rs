//! `--show-output`: what a program prints where `rand()` is another platform's.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::setup::SetupFlags;
use crate::assignments::Kind;
use crate::cli::output::{print, tell};
use crate::cli::{Status, wrong_flags};
use crate::marking::{Assignment, MAX_OUTPUT_BYTES, abnormal_end};
use crate::process::interrupt;
use crate::rng::Generator;
use crate::text::{decode, lines, read_file};

pub fn c_library() -> impl TypedValueParser<Value = Generator> {
    let names = Generator::C_LIBRARIES
        .iter()
        .filter_map(Generator::to_possible_value);
    PossibleValuesParser::new(names).try_map(|name| Generator::from_str(&name, false))
}

pub fn show_output(paths: &[PathBuf], setup: &SetupFlags, generator: Generator) -> Result<Status> {
    let definition = setup.definition()?;
    let source = match paths {
        _ if definition.kind != Kind::Island => {
            return Err(wrong_flags("--show-output is for the island"));
        }
        [source] if !source.is_dir() => source,
        _ => return Err(wrong_flags("--show-output is for one C file")),
    };
    let read = |path: &Path| {
        read_file(path, MAX_OUTPUT_BYTES).map_err(|error| anyhow!("{}: {error}", path.display()))
    };
    let (code, name) = (read(source)?, definition.coursework.map_file.to_string());
    let island = setup.island(definition)?;
    let map = if Path::new(&name).exists() {
        Some(read(Path::new(&name))?)
    } else {
        tell(format_args!(
            "there is no {name} in this folder, so the program gets the suite's first map"
        ));
        island.example().and_then(|case| case.file.clone())
    };

    interrupt::defer()?;
    let run = island.run_as_on(
        &setup.runner(island.toolchain(), paths),
        decode(&code).as_bytes(),
        map.as_deref(),
        generator,
    )?;
    let run = run.map_err(|why| anyhow!("{}: {why}", source.display()))?;
    let stdout = decode(&run.stdout);
    print(|out| write!(out, "{}", anstream::adapter::strip_str(&stdout)))?;
    lines(&decode(&run.stderr)).for_each(tell);
    if let Some((_, what)) = abnormal_end(&run) {
        tell(format_args!("{}: {what}", source.display()));
    }
    Ok(Status::success_if(run.status() == Some(0)))
}
