//! Putting staff's decisions into the marks, and pointing out identical files.

use std::time::Duration;

use itertools::Itertools;
use similar::TextDiff;

use super::decisions::Decision;
use super::{ADJUSTMENTS, Record, RecordError};
use crate::marking::intake::for_compiler;
use crate::marking::{ReportCard, Standing};
use crate::text::{decode, first_few, lines};

const MOST_LINES_OF_DIFFERENCE: usize = 200;
const MOST_TWINS_NAMED: usize = 10;

impl Record {
    /// `class` has a mark for each entry, or for those that were finished. `group_of` gives an entry's group.
    pub fn apply_decisions<'a>(
        &mut self,
        class: &mut [(usize, ReportCard)],
        group_of: impl Fn(usize) -> Option<&'a str>,
    ) -> Result<(), RecordError> {
        let group_of = |index: usize| {
            self.entries[index]
                .student
                .group
                .as_deref()
                .or(group_of(index))
        };
        let by_file =
            (0..self.entries.len()).into_group_map_by(|&index| self.entries[index].work.hash());
        for (index, mark) in class {
            let (entry, group) = (&self.entries[*index], group_of(*index));
            let same_file = entry
                .work
                .hash()
                .map_or(&[][..], |hash| &by_file[&Some(hash)]);
            let twins = same_file
                .iter()
                .filter(|&other| other != index && (group.is_none() || group != group_of(*other)));
            let twins = first_few(
                twins.map(|&other| &self.entries[other].student),
                MOST_TWINS_NAMED,
            );
            if !twins.is_empty() {
                mark.for_staff.push(format!(
                    "the same file was handed in by {}",
                    twins.join(", ")
                ));
            }
            let adjustment = self.decisions.adjustments.get(index);
            if let Some(Decision { what, is_outdated }) = adjustment {
                mark.adjustment = Some(what.clone());
                if what.penalty_percent.is_some() && mark.grade_for_record().is_none() {
                    self.news.warnings.push(format!(
                        "{} has a penalty, but no grade; give a grade_percent too",
                        entry.student
                    ));
                }
                if *is_outdated {
                    mark.for_staff.push(format!(
                        "the submission has changed since its row in {ADJUSTMENTS} was written; \
                         edit the reason to confirm it"
                    ));
                } else if mark.standing != Standing::Unmarked || what.grade_percent.is_some() {
                    // Whoever wrote the row cannot have seen what this run found.
                    let reasons = mark.needs_look().join("; ");
                    let had_grade = matches!(self.index.grades.get(&entry.stem), Some(Some(_)));
                    if !reasons.is_empty() && !had_grade && mark.automatic_grade().is_some() {
                        self.news.warnings.push(format!(
                            "a row in {ADJUSTMENTS} settles {}, of whom this run found: {reasons}",
                            entry.student
                        ));
                    }
                    mark.for_staff.clear();
                    mark.marks.needs_look.clear();
                }
            }
            if let Some(Decision { what, is_outdated }) = self.decisions.mended.get(index) {
                mark.mending = Some(match self.whole_source(entry)? {
                    _ if !entry.work.is_source() && !entry.is_carried() => difference(&[], what),
                    Some(original) => difference(&original, what),
                    None => "(the original is not at hand, so the changes cannot be shown)".into(),
                });
                if *is_outdated {
                    mark.for_staff.push(
                        "the submission has changed since its copy in mended/ was made; \
                         delete or update that copy"
                            .into(),
                    );
                }
            }
        }
        Ok(())
    }
}

/// A unified diff that ignores encodings and line ends, which an editor may have changed.
fn difference(original: &[u8], mended: &[u8]) -> String {
    let [original, mended] = [original, mended].map(|source| {
        lines(&decode(&for_compiler(source)))
            .map(|line| line.replace('\t', "    ") + "\n")
            .join("")
    });
    let difference = TextDiff::configure()
        .timeout(Duration::from_secs(2))
        .diff_lines(&original, &mended);
    match difference.unified_diff().context_radius(2).to_string() {
        text if text.is_empty() => "(no line differs)".into(),
        text => first_few(text.lines(), MOST_LINES_OF_DIFFERENCE).join("\n"),
    }
}
