//! The default file of each kind, with a comment on every key.

use std::io::{self, Write};

use super::Definition;
use super::parse::{SIDES, STEPS, WALKS};
use crate::assignments::Kind;

impl Kind {
    pub fn write_default_file(self, out: &mut impl Write) -> io::Result<()> {
        let Definition {
            setup,
            coursework,
            lines_per_comment,
            ..
        } = Definition::of_kind(self);
        let defaults = self.defaults();
        let mut key = |line: String, comment: &str| {
            writeln!(
                out,
                "{}",
                if comment.is_empty() {
                    line
                } else {
                    format!("{line:<31} # {comment}")
                }
            )
        };
        let within = |what: &str, range: std::ops::RangeInclusive<i64>| {
            format!("{what}, from {} to {}", range.start(), range.end())
        };

        key(
            "# Every key but `kind` is optional. These are the defaults.".into(),
            "",
        )?;
        key(format!("kind = \"{self}\""), "")?;
        key(
            "# out_of = 100".into(),
            "the grade book's scale, where the book states none",
        )?;
        key(
            format!("source_file = {:?}", setup.source_name),
            "the file that students hand in",
        )?;
        key(
            format!("compiler = {:?}", defaults.compiler),
            "--cc replaces this and the flags",
        )?;
        key(
            format!("compiler_flags = {:?}", defaults.flags.join(" ")),
            "",
        )?;
        key(
            format!("time_limit = {}", defaults.time_limit.as_secs_f64()),
            "seconds of processor time for each run",
        )?;
        key(
            format!("memory_limit = {}", crate::assignments::kind::MEMORY_MIB),
            "MiB for each run",
        )?;
        if self == Self::Island {
            key(String::new(), "")?;
            key(
                format!("rows = {}", coursework.size.rows),
                &within("of the map", SIDES),
            )?;
            key(
                format!("cols = {}", coursework.size.cols),
                &within("of the map", SIDES),
            )?;
            key(
                format!("walks = {}", coursework.walks),
                &within("from each start", WALKS),
            )?;
            key(
                format!("steps = {}", coursework.steps),
                &within("the most in a walk", STEPS),
            )?;
            key(format!("seed = {}", coursework.seed), "what srand is given")?;
            key(
                format!("map_file = {:?}", coursework.map_file),
                "the file that a program reads",
            )?;
            key(
                format!("error_text = {:?}", coursework.error_text),
                "all that it prints for a bad map",
            )?;
            key(
                format!("lines_per_comment = {lines_per_comment}"),
                "lines of code for each line of comment",
            )?;
            key("\n[headings]".into(), "")?;
            for (name, heading) in ["map", "probability", "mean", "deviation"]
                .iter()
                .zip(&coursework.headings)
            {
                key(format!("{name} = {heading:?}"), "")?;
            }
        }
        key("\n# Weights, which are scaled to total 100. A weight of 0 reports a rule without scoring it.\n[points]".into(), "")?;
        (defaults.rules)()
            .into_iter()
            .try_for_each(|(name, weight, meaning)| key(format!("{name} = {weight}"), meaning))
    }
}
