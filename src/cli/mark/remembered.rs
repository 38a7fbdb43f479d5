//! `flags.txt`: the flags that a record is marked with. A flag that a command leaves out is taken from there.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::parser::ValueSource;
use clap::{ArgMatches, Args as _, Command, FromArgMatches};
use itertools::Itertools;

use super::Args;
use super::paths::{from_here, from_record};
use crate::assignments::Kind;
use crate::cli::output::{tell, warn};
use crate::marking::record::{FLAGS, INDEX};
use crate::process::CommandLine;
use crate::text::{decode, read_file};

const MAX_BYTES: u64 = 1 << 20;
const HEADER: &str =
    "# mark takes from here each flag that a command leaves out. Paths start from this folder.\n";

#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Nothing,
    Text,
    Path,
    Command,
}

const REMEMBERED: [(&str, Holds); 14] = [
    ("assignment", Holds::Path),
    ("suite", Holds::Path),
    ("cc", Holds::Command),
    ("wrap", Holds::Command),
    ("time-limit", Holds::Text),
    ("memory-limit", Holds::Text),
    ("score-debatable", Holds::Nothing),
    ("exact-layout", Holds::Nothing),
    ("gradebook", Holds::Path),
    ("column", Holds::Text),
    ("id-column", Holds::Text),
    ("feedback-column", Holds::Text),
    ("out-of", Holds::Text),
    ("hold", Holds::Nothing),
];

/// The value of each flag, by its name. Paths start from the record's folder.
#[derive(Default, PartialEq)]
pub struct Flags(BTreeMap<&'static str, String>);

/// The flags of this run, and the text that `flags.txt` is to hold.
#[derive(Default)]
pub struct Remembered {
    flags: Flags,
    pub text: String,
}

fn parse(
    words: impl IntoIterator<Item = impl Into<OsString> + Clone>,
) -> Result<ArgMatches, clap::Error> {
    Args::augment_args(Command::new("mark").no_binary_name(true)).try_get_matches_from(words)
}

fn holds(name: &str) -> Holds {
    let mut all = REMEMBERED.into_iter();
    all.find(|flag| flag.0 == name)
        .map_or(Holds::Text, |flag| flag.1)
}

/// The value, with `change` made to any path in it.
fn with_path(name: &str, value: &str, change: impl FnOnce(&Path) -> PathBuf) -> String {
    match (holds(name), value.parse::<CommandLine>()) {
        _ if name == "assignment" && value.parse::<Kind>().is_ok() => value.into(),
        (Holds::Path, _) => change(Path::new(value)).display().to_string(),
        (Holds::Command, Ok(command)) => command.with_path(change).in_full(),
        _ => value.into(),
    }
}

/// A flag as it is typed. `value` may be quoted already.
fn typed(name: &str, value: &str) -> String {
    match holds(name) {
        Holds::Nothing => format!("--{name}"),
        _ => format!("--{name}={value}"),
    }
}

impl Flags {
    fn of(matches: &ArgMatches) -> Self {
        let given = |(name, _): (&'static str, _)| {
            let id = name.replace('-', "_");
            let is_given = matches.value_source(&id) == Some(ValueSource::CommandLine);
            let value = matches.get_raw(&id).filter(|_| is_given)?.next()?;
            Some((name, value.to_string_lossy().into_owned()))
        };
        Self(REMEMBERED.into_iter().filter_map(given).collect())
    }

    fn read(text: &str) -> Result<Self> {
        let words = shlex::split(&text.replace('\r', "")).context("a quote is not closed")?;
        let matches =
            parse(words.iter().map(String::as_str).chain(["--out=."])).map_err(|error| {
                anyhow!(
                    "{}",
                    error
                        .to_string()
                        .lines()
                        .next()
                        .unwrap_or_default()
                        .trim_start_matches("error: ")
                )
            })?;
        if let Some(stray) = matches.get_raw("paths").and_then(|mut paths| paths.next()) {
            bail!(
                "{} is no flag; put quotes round a value that has spaces",
                stray.display()
            );
        }
        let flags = Self::of(&matches);
        let mut names = words
            .iter()
            .filter_map(|word| word.strip_prefix("--")?.split('=').next());
        match names.find(|name| !flags.0.contains_key(name)) {
            Some(name) => bail!("--{name} is not remembered; give it in the command"),
            None => Ok(flags),
        }
    }

    fn lines(&self) -> impl Iterator<Item = String> {
        let quoted = |value| shlex::try_quote(value).unwrap_or_default();
        self.0
            .iter()
            .map(move |(name, value)| typed(name, &quoted(value)))
    }
}

impl Remembered {
    /// Parses the command's `words` again, with the flags that the record in `folder` adds.
    pub fn complete(folder: &Path, words: &[OsString]) -> Result<(Args, Self)> {
        let (file, matches) = (folder.join(FLAGS), parse(words)?);
        let mut given = Flags::of(&matches);
        for (name, value) in &mut given.0 {
            *value = with_path(name, value, |path| from_record(path, folder));
        }
        let mut text = String::new();
        if file.exists() {
            let bytes = read_file(&file, MAX_BYTES).with_context(|| file.display().to_string())?;
            text = decode(&bytes).into_owned();
        } else if given.0.is_empty() && folder.join(INDEX).exists() {
            let cause = format!("{} does not say how it was marked", folder.display());
            ensure!(
                matches.contains_id("paths"),
                "{cause}; give its flags once more, with --assignment"
            );
            warn(format_args!("{cause}, so the defaults are used"));
        }
        let stored = Flags::read(&text).with_context(|| file.display().to_string())?;
        let mut taken = Flags(stored.0.clone());
        taken.0.retain(|name, _| !given.0.contains_key(name));

        let mut added = Vec::new();
        for (name, value) in &taken.0 {
            let mut gone = None;
            let value = with_path(name, value, |path| {
                let path = from_here(path, folder);
                gone = Some(path.clone()).filter(|path| !path.exists());
                path
            });
            if let Some(path) = gone {
                let (file, path) = (file.display(), path.display());
                bail!(
                    "{file}: --{name} names {path}, which has gone; give --{name} again, or edit that file"
                );
            }
            added.push(OsString::from(typed(name, &value)));
        }
        if !added.is_empty() {
            tell(format_args!(
                "Taken from {}: {}",
                file.display(),
                taken.lines().join(" ")
            ));
        }
        let args = Args::from_arg_matches(&parse(added.iter().chain(words))?)?;
        let flags = Flags(taken.0.into_iter().chain(given.0).collect());
        // Staff's own comments and order stay while nothing changes.
        if flags != stored || text.is_empty() {
            text = flags
                .lines()
                .fold(HEADER.into(), |text, line| text + &line + "\n");
        }
        Ok((args, Self { flags, text }))
    }

    /// The flags whose values no key of an assignment's file reports.
    pub fn settings(&self) -> impl Iterator<Item = (String, String)> {
        let reported = ["cc", "time-limit", "memory-limit", "column"];
        let others = (self.flags.0.iter()).filter(move |(name, _)| !reported.contains(name));
        others.map(|(name, value)| (format!("--{name}"), value.clone()))
    }
}
