//! `flags.txt`: the flags that a record is marked with. A flag that a command leaves out is taken from there.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::parser::ValueSource;
use clap::{ArgMatches, Args as _, Command, FromArgMatches};
use itertools::{Itertools, chain};

use super::paths::{from_here, from_record};
use super::{Args, BookFlags, Format, SetupFlags};
use crate::assignments::Kind;
use crate::cli::output::{tell, warn};
use crate::marking::record::{FLAGS, INDEX, SettingValues};
use crate::process::CommandLine;
use crate::text::{decode, read_file};

const MAX_BYTES: u64 = 1 << 20;
const HEADER: &str =
    "# mark takes from here each flag that a command leaves out. Paths start from this folder.\n";
/// These flags set values whose changes the record reports already.
const REPORTED_ELSEWHERE: [&str; 4] = ["--cc", "--time-limit", "--memory-limit", "--column"];
/// Each flag of a pair replaces the other.
const OPPOSITES: [[&str; 2]; 2] = [["--hold", "--no-hold"], ["--wrap", "--no-sandbox"]];

/// The value of each flag, by its name with the dashes. A switch has `None`.
type Flags = BTreeMap<String, Option<String>>;

#[derive(Default)]
pub struct Remembered {
    pub settings: SettingValues,
    /// What `flags.txt` is to hold. `None` while an older record has not been told its assignment.
    pub text: Option<String>,
}

fn parse(words: &[impl Into<OsString> + Clone]) -> Result<ArgMatches, clap::Error> {
    Args::augment_args(Command::new("mark").no_binary_name(true))
        .try_get_matches_from(words.to_vec())
}

/// The flags of the assignment and of the grade book are the ones that are remembered.
fn flags_of(matches: &ArgMatches) -> Flags {
    let remembered = BookFlags::augment_args(SetupFlags::augment_args(Command::new("")));
    let given = remembered.get_arguments().filter_map(|flag| {
        let id = flag.get_id().as_str();
        let value = matches.get_raw(id)?.next()?.to_string_lossy().into_owned();
        let entry = (
            format!("--{}", flag.get_long()?),
            flag.get_action().takes_values().then_some(value),
        );
        (matches.value_source(id) == Some(ValueSource::CommandLine)).then_some(entry)
    });
    given.collect()
}

fn read(text: &str) -> Result<Flags> {
    let words = shlex::split(&text.replace('\r', "\n")).context("a quote is not closed")?;
    let matches = parse(&[&words[..], &["--out=.".into()]].concat()).map_err(|error| {
        let cause = error.to_string().lines().take(1).join("");
        anyhow!("{}", cause.trim_start_matches("error: "))
    })?;
    if let Some(stray) = matches.get_one::<PathBuf>("paths") {
        bail!(
            "{} is no flag; put quotes round a value that has spaces",
            stray.display()
        );
    }
    let flags = flags_of(&matches);
    let mut names = words.iter().filter_map(|word| word.split('=').next());
    match names.find(|name| name.starts_with("--") && !flags.contains_key(*name)) {
        Some(name) => bail!("{name} is not remembered; give it in the command"),
        None => Ok(flags),
    }
}

/// Makes `change` to the path in each flag that has one. `change` is also given the flag's name.
fn with_paths(mut flags: Flags, mut change: impl FnMut(&str, &Path) -> PathBuf) -> Flags {
    for (name, value) in &mut flags {
        let Some(value) = value else { continue };
        *value = match (name.as_str(), value.parse::<CommandLine>()) {
            ("--assignment", _) if value.parse::<Kind>().is_ok() => continue,
            ("--assignment" | "--suite" | "--gradebook", _) => {
                change(name, Path::new(value)).display().to_string()
            }
            ("--cc" | "--wrap", Ok(command)) => {
                command.with_path(|path| change(name, path)).in_full()
            }
            _ => continue,
        };
    }
    flags
}

/// Each flag as a person would type it in a shell.
fn typed(flags: &Flags) -> impl Iterator<Item = String> {
    flags.iter().map(|(name, value)| match value {
        Some(value) => format!("{name}={}", shlex::try_quote(value).unwrap_or_default()),
        None => name.clone(),
    })
}

/// Parses the command's `words` again, with the flags that the record of `--out` adds.
pub fn recall(args: &mut Args, words: &[OsString]) -> Result<()> {
    let Some(folder) = args.out.clone() else {
        return Ok(());
    };
    let (file, has_paths) = (folder.join(FLAGS), !args.paths.is_empty());
    let (name, has_record) = (file.display(), folder.join(INDEX).exists());
    ensure!(
        has_paths || ((has_record || file.exists()) && args.format != Format::Gradescope),
        "give the submissions to mark; they can be left out only once {} has a record",
        folder.display()
    );
    let given = with_paths(flags_of(&parse(words)?), |_, path| {
        from_record(path, &folder)
    });
    let is_unknown = has_record && !file.exists() && args.setup.assignment.is_none();
    if is_unknown {
        let cause = format!(
            "{} does not say how it was marked; give its flags once more, with --assignment",
            folder.display()
        );
        ensure!(has_paths, cause);
        warn(cause);
    }
    let mut text = String::new();
    if file.exists() {
        let bytes = read_file(&file, MAX_BYTES).with_context(|| name.to_string())?;
        text = decode(&bytes).into_owned();
    }
    let stored = read(&text).with_context(|| name.to_string())?;
    let mut taken = stored.clone();
    taken.retain(|flag, _| !given.contains_key(flag));
    for pair in OPPOSITES {
        if pair.iter().any(|&flag| given.contains_key(flag)) {
            taken.retain(|flag, _| !pair.contains(&flag.as_str()));
        }
    }

    let mut gone = Vec::new();
    let added = with_paths(taken.clone(), |flag, path| {
        let path = from_here(path, &folder);
        gone.extend((!path.exists()).then(|| format!("{flag} names {}", path.display())));
        path
    });
    if let Some(first) = gone.first() {
        bail!("{name}: {first}, which has gone; give that flag again, or edit the file");
    }
    if !taken.is_empty() {
        let flags = typed(&taken).join(" ");
        tell(format_args!("Taken from {name}: {flags}"));
    }
    let added = added
        .into_iter()
        .map(|(flag, value)| chain([flag], value).join("=").into());
    *args = Args::from_arg_matches(&parse(&chain(added, words.to_vec()).collect_vec())?)?;

    let mut flags: Flags = chain(taken, given).collect();
    // Staff's own comments and order stay while nothing changes.
    if flags != stored || text.is_empty() {
        text = typed(&flags).fold(HEADER.into(), |text, line| text + &line + "\n");
    }
    flags.retain(|flag, _| !REPORTED_ELSEWHERE.contains(&flag.as_str()));
    let shown = |(flag, value): (_, Option<_>)| (flag, value.unwrap_or("given".into()));
    args.remembered = Remembered {
        settings: flags.into_iter().map(shown).collect(),
        text: (!is_unknown).then_some(text),
    };
    Ok(())
}
