//! What `mark` prints, its log, and its status.

use std::io;

use anyhow::Result;
use itertools::Itertools;

use super::marker::Marker;
use super::{Args, Format};
use crate::cli::Status;
use crate::cli::output::{Stdout, print, tell};
use crate::marking::intake::MOST_LISTED;
use crate::marking::{MarkingState, ReportCard, report};
use crate::text::{counted, first_few};

pub struct MarkedClass {
    /// The students whom the command names come first, and then the rest of the record.
    pub cards: Vec<ReportCard>,
    /// How many cards are of students whom the command names.
    pub named: usize,
    /// How many cards there are unless marking is interrupted.
    pub expected: usize,
}

impl Marker<'_> {
    /// Prints the marks, and writes the log.
    pub fn report(&mut self, class: &MarkedClass) -> Result<()> {
        let printed = print(|out| self.args.write(out, class));
        let logged = match self.log_file.take() {
            Some(file) if class.cards.len() == class.expected => {
                file.write(|out| std::mem::take(&mut self.log).write(out))
            }
            Some(_) => {
                tell("--log was not written, because marking was interrupted");
                Ok(())
            }
            None => Ok(()),
        };
        printed.and(logged)
    }
}

impl Args {
    /// Reports the students whom the command names. The figures at the end of a text cover the whole class.
    fn write(&self, out: &mut Stdout, class: &MarkedClass) -> io::Result<()> {
        let named = &class.cards[..class.named];
        match (self.format, named.first()) {
            (Format::Text, _) => {
                report::checklist::write(out, named)?;
                report::figures::write(out, &class.cards)
            }
            (Format::Json, _) => report::json::write(out, named),
            (Format::Csv, _) => report::csv::write(out, named),
            (Format::Junit, _) => report::junit::write(out, named),
            (Format::Gradescope, Some(only)) => {
                report::gradescope::write(out, only, self.visibility.unwrap_or_default())
            }
            (Format::Gradescope, None) => {
                report::gradescope::write_failure(out, "it was interrupted")
            }
        }
    }

    pub(super) fn status(&self, class: &MarkedClass) -> Status {
        let is_unmarked = |card: &&ReportCard| card.standing == MarkingState::Unmarked;
        let unmarked = class.cards.iter().filter(is_unmarked).collect_vec();
        if let Some(cause) = unmarked.first().and_then(|first| first.error.as_ref()) {
            let names = unmarked.iter().map(|card| &card.name);
            tell(format_args!(
                "{} not marked, because this machine failed: {}",
                counted(unmarked.len(), "submission"),
                first_few(names, MOST_LISTED).join("; ")
            ));
            tell(format_args!("the first failure: {cause}"));
        }
        let bar = self.fail_under.unwrap_or(0.0);
        let grades = class.cards[..class.named]
            .iter()
            .filter_map(ReportCard::grade);
        let below = grades.filter(|&grade| grade < bar).count();
        if below > 0 {
            let grades = counted(below, "grade");
            tell(format_args!("{grades} below --fail-under {bar}"));
        }
        let status = Status::success_if(unmarked.is_empty() && below == 0);
        status.unless_cut_short(class.cards.len(), class.expected, "submissions")
    }
}
