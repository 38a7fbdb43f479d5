//! The default file of each kind, with comments.
//!
//! The defaults are plain ASCII, which `{:?}` quotes as TOML does.

use std::io::{self, Write};

use super::LINES_PER_COMMENT;
use super::island::{HEADINGS, SIDES, STEPS, WALKS};
use super::parse::VERSION;
use crate::assignments::Kind;
use crate::assignments::setup::MEMORY_MIB;
use crate::island::Coursework;

impl Kind {
    pub fn write_default_file(self, out: &mut impl Write) -> io::Result<()> {
        let defaults = self.defaults();
        let (source_name, compiler) = (defaults.source_name, defaults.compiler);
        let (flags, seconds) = (defaults.flags.join(" "), defaults.time_limit.as_secs_f64());
        let memory = match self {
            Self::Patrol => "heap",
            _ => "memory",
        };
        let mut text = format!(
            r#"# Every key but `kind` is optional. These are the defaults.
kind = "{self}"
version = {VERSION} # of this file's format
# out_of = 100 # the grade book's scale; the grade stays 0 to 100
source_file = {source_name:?} # the file that students hand in
compiler = {compiler:?} # --cc replaces this and the flags
compiler_flags = {flags:?}
time_limit = {seconds:?} # seconds of processor time for each run
memory_limit = {MEMORY_MIB} # MiB of {memory} for each run
"#
        );
        if self == Self::Island {
            text += &island_keys(&Coursework::DEFAULT);
        }
        text += "\n# Weights, which are scaled to total 100. A weight of 0 reports a rule without scoring it.\n[points]\n";
        for rule in (defaults.rubric)().rules {
            text += &format!("{} = {} # {}\n", rule.name, rule.weight, rule.about);
        }
        // The comments line up in one column.
        for line in text.lines() {
            match line.split_once(" # ") {
                Some((setting, comment)) => writeln!(out, "{setting:<31} # {comment}")?,
                None => writeln!(out, "{line}")?,
            }
        }
        Ok(())
    }
}

fn island_keys(coursework: &Coursework) -> String {
    let (rows, cols) = (coursework.size.rows, coursework.size.cols);
    let (walks, steps, seed) = (coursework.walks, coursework.steps, coursework.seed);
    let (map_file, error_text) = (&coursework.map_file, &coursework.error_text);
    let [side_range, walks_range, steps_range] =
        [SIDES, WALKS, STEPS].map(|range| format!("{} to {}", range.start(), range.end()));
    let mut text = format!(
        r#"
rows = {rows} # of the map; {side_range}
cols = {cols} # of the map; {side_range}
walks = {walks} # from each start; {walks_range}
steps = {steps} # the most in a walk; {steps_range}
seed = {seed} # what srand is given
map_file = {map_file:?} # the file that a program reads
error_text = {error_text:?} # all that it prints for a bad map
lines_per_comment = {LINES_PER_COMMENT} # lines of code for each comment
exact_layout = false # also require the reference's field widths
score_debatable = false # also score files such as those with CRLF
# suite = "cases" # a folder of cases, starting from this file's

[headings]
"#
    );
    for (name, heading) in HEADINGS.into_iter().zip(&coursework.headings) {
        text += &format!("{name} = {heading:?}\n");
    }
    text
}
