//! The default file of each kind, with comments.

use std::fmt::Debug;
use std::io::{self, Write};
use std::ops::RangeInclusive;

use super::Definition;
use super::island::{HEADINGS, SIDES, STEPS, WALKS};
use super::parse::VERSION;
use crate::assignments::Kind;
use crate::assignments::setup::MEMORY_MIB;

impl Kind {
    pub fn write_default_file(self, out: &mut impl Write) -> io::Result<()> {
        let defaults = self.defaults();
        writeln!(
            out,
            "# Every key but `kind` is optional. These are the defaults."
        )?;
        key(out, "kind", self.to_string(), "")?;
        key(out, "version", VERSION, "of this file's format")?;
        key(
            out,
            "# out_of",
            100,
            "the grade book's scale; the grade stays 0 to 100",
        )?;
        key(
            out,
            "source_file",
            defaults.source_name,
            "the file that students hand in",
        )?;
        key(
            out,
            "compiler",
            defaults.compiler,
            "--cc replaces this and the flags",
        )?;
        key(out, "compiler_flags", defaults.flags.join(" "), "")?;
        key(
            out,
            "time_limit",
            defaults.time_limit.as_secs_f64(),
            "seconds of processor time for each run",
        )?;
        let memory = if self == Self::Patrol {
            "heap"
        } else {
            "memory"
        };
        key(
            out,
            "memory_limit",
            MEMORY_MIB,
            &format!("MiB of {memory} for each run"),
        )?;
        if self == Self::Island {
            write_island(out, &Definition::of_kind(self))?;
        }
        writeln!(
            out,
            "\n# Weights, which are scaled to total 100. A weight of 0 reports a rule without scoring it.\n[points]"
        )?;
        let rules = (defaults.rubric)().rules;
        rules
            .iter()
            .try_for_each(|rule| key(out, rule.name, format_args!("{}", rule.weight), rule.about))
    }
}

fn write_island(out: &mut impl Write, definition: &Definition) -> io::Result<()> {
    let coursework = &definition.coursework;
    let within = |what: &str, range: RangeInclusive<u32>| {
        format!("{what}; {} to {}", range.start(), range.end())
    };
    writeln!(out)?;
    key(
        out,
        "rows",
        coursework.size.rows,
        &within("of the map", SIDES),
    )?;
    key(
        out,
        "cols",
        coursework.size.cols,
        &within("of the map", SIDES),
    )?;
    key(
        out,
        "walks",
        coursework.walks,
        &within("from each start", WALKS),
    )?;
    key(
        out,
        "steps",
        coursework.steps,
        &within("the most in a walk", STEPS),
    )?;
    key(out, "seed", coursework.seed, "what srand is given")?;
    key(
        out,
        "map_file",
        &coursework.map_file,
        "the file that a program reads",
    )?;
    key(
        out,
        "error_text",
        &coursework.error_text,
        "all that it prints for a bad map",
    )?;
    key(
        out,
        "lines_per_comment",
        definition.lines_per_comment,
        "lines of code for each comment",
    )?;
    key(
        out,
        "exact_layout",
        false,
        "also require the reference's field widths",
    )?;
    key(
        out,
        "score_debatable",
        false,
        "also score files such as those with CRLF",
    )?;
    key(
        out,
        "# suite",
        "cases",
        "a folder of cases, starting from this file's",
    )?;
    writeln!(out, "\n[headings]")?;
    HEADINGS
        .into_iter()
        .zip(&coursework.headings)
        .try_for_each(|(name, heading)| key(out, name, heading, ""))
}

/// Rust quotes the defaults, which are plain ASCII, as TOML does.
fn key(out: &mut impl Write, name: &str, value: impl Debug, comment: &str) -> io::Result<()> {
    let line = format!("{name} = {value:?}");
    match comment {
        "" => writeln!(out, "{line}"),
        _ => writeln!(out, "{line:<31} # {comment}"),
    }
}
