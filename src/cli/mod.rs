//! The command line: flags in, validated settings out. The only home of clap, anyhow and stdout.

mod assignment;
mod check;
mod completions;
mod flags;
mod input;
mod island;
mod kit;
mod mark;
mod memory;
mod mouse;
mod output;
mod patrol;
mod progress;
mod report_flags;
mod sailor;
mod suite;
mod terminal;
mod trace;
mod values;
mod visits;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser, Subcommand};

use crate::text::escaped;

const EXAMPLES: &str = "\
Examples:
  island-escape                       the coursework, on island_map.txt in this folder
  island-escape island_map.txt        the same, but says why when it prints Error!
  island-escape --rng msvc            what a right program prints on Windows
  island-escape --exact --heatmap     the true values, shaded
  island-escape big.txt --size any --exact --steps unlimited --plot big.svg --quiet
  island-escape visits --cell 1,1     where the walks from one start go
  island-escape suite cases           test maps, with their golden files
  island-escape check my_output.txt   why your numbers differ
  island-escape mark coursework.c     what is wrong with your program
  island-escape mark submissions/     a grade for each student";

/// Random walks off an island: the coursework's tables, exact answers, and tools to check and mark.
///
/// With no arguments it reads island_map.txt and prints what a correct C program prints on Linux,
/// or only `Error!`. Give any argument, such as the map's name, and it also says on stderr what is
/// wrong with the map, and where.
#[derive(Parser)]
#[command(name = "island-escape", version, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    island: island::Args,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Args),
    Trace(trace::Args),
    Visits(visits::Args),
    Mark(Box<mark::Args>),
    Suite(suite::Args),
    Assignment(assignment::Args),
    Sailor(sailor::Args),
    Patrol(patrol::Args),
    Mouse(mouse::Args),
    Completions(completions::Args),
}

/// How a command ended, short of an error.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Status {
    Success = 0,
    Failure = 1,
    Interrupted = 130,
}

impl Status {
    fn success_if(passed: bool) -> Self {
        if passed { Self::Success } else { Self::Failure }
    }

    /// If a batch ended before `all` its items were finished, tells the user and gives `Interrupted`.
    fn unless_cut_short(self, finished: usize, all: usize, items: &str) -> Self {
        if finished == all {
            return self;
        }
        output::tell(format_args!(
            "interrupted: the report has the {finished} of {all} {items} that were finished"
        ));
        Self::Interrupted
    }
}

/// Flags that each parse but do not make sense together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct WrongFlags(String);

fn wrong_flags(message: impl Into<String>) -> anyhow::Error {
    WrongFlags(message.into()).into()
}

/// Runs the `island-escape` command in this process, on its standard streams.
///
/// `arguments` begin with the program's name. The status is 0 for success, 1 for bad input or a
/// failed check, and 2 for wrong flags.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let arguments: Vec<_> = arguments.into_iter().collect();
    // The coursework's own run does not pay for building a parser.
    let outcome = if arguments.len() <= 1 {
        island::run_bare()
    } else {
        parse_and_dispatch(arguments)
    };
    match outcome {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => match error.downcast::<clap::Error>() {
            Ok(usage) => {
                let _ = usage.print();
                ExitCode::from(2)
            }
            Err(error) => {
                output::tell(format_args!("{error:#}"));
                ExitCode::from(match error.is::<WrongFlags>() {
                    true => 2,
                    false if crate::process::interrupt::requested() => Status::Interrupted as u8,
                    false => 1,
                })
            }
        },
    }
}

fn parse_and_dispatch(arguments: Vec<OsString>) -> Result<Status> {
    let cli = match Cli::try_parse_from(&arguments) {
        Ok(cli) => cli,
        Err(usage) if usage.use_stderr() => {
            let usage = with_controls_escaped(&arguments).unwrap_or(usage);
            return Err(with_similar_command(usage, &arguments).into());
        }
        Err(help) => {
            help.print().and_then(|()| io::stdout().flush())?;
            return Ok(Status::Success);
        }
    };
    match cli.command {
        None => cli.island.run(),
        Some(Command::Check(args)) => args.run(),
        Some(Command::Trace(args)) => args.run(),
        Some(Command::Visits(args)) => args.run(),
        Some(Command::Mark(args)) => args.run(&arguments[2..]),
        Some(Command::Assignment(args)) => args.run(),
        Some(Command::Suite(args)) => args.run(),
        Some(Command::Mouse(args)) => args.run(),
        Some(Command::Sailor(args)) => args.run(),
        Some(Command::Patrol(args)) => args.run(),
        Some(Command::Completions(args)) => args.run(),
    }
}

/// Clap quotes a wrong value as it is, so the message comes from parsing escaped arguments.
fn with_controls_escaped(arguments: &[OsString]) -> Option<clap::Error> {
    let escape = |argument: &OsString| escaped(&argument.to_string_lossy());
    Cli::try_parse_from(arguments.iter().map(escape)).err()
}

/// A mistyped command is taken for a map's name, which makes the command's own flags unexpected.
fn with_similar_command(mut usage: clap::Error, arguments: &[OsString]) -> clap::Error {
    let first = arguments.get(1).and_then(|word| word.to_str());
    if let Some(word) = first.filter(|word| !Path::new(word).exists())
        && let Some(command) = similar_command(word).filter(|command| command != word)
    {
        let tip = format!("did you mean {command}?").into();
        usage.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip]));
    }
    usage
}

/// The command that `word` is most like, if it is like any.
fn similar_command(word: &str) -> Option<String> {
    let (cli, word) = (Cli::command(), word.to_lowercase());
    let names = cli.get_subcommands().map(clap::Command::get_name);
    let distances = names.map(|name| (strsim::osa_distance(&word, name), name));
    let (distance, name) = distances.min()?;
    (distance <= name.len() / 3).then(|| name.into())
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
