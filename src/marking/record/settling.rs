//! The last step to [`Marked`]: each card gets what the grade book says, and what staff decided.

use std::collections::HashMap;
use std::time::Duration;

use itertools::Itertools;
use similar::TextDiff;

use super::decisions::Decision;
use super::{ADJUSTMENTS, Enrolled, Marked, News, RecordError, Store, StudentRecord};
use crate::marking::intake::{Hash, Stem, for_compiler};
use crate::marking::{Adjustment, Mending, ReportCard, Ruling, Standing};
use crate::text::{decode, first_few, lines};

const MOST_LINES_OF_DIFFERENCE: usize = 200;
const MOST_TWINS_NAMED: usize = 10;

impl Enrolled {
    pub(super) fn settle(
        self,
        mut cards: HashMap<Stem, ReportCard>,
        hold_if_needs_look: bool,
    ) -> Result<(Vec<Option<ReportCard>>, Option<Marked>), RecordError> {
        let (students, mut news) = (self.students.iter(), News::default());
        let by_file = students.into_group_map_by(|student| student.entry.work.hash());
        let mut class = Vec::new();
        for student in &self.students {
            let mut card = cards.remove(&student.entry.stem);
            if let Some(card) = &mut card {
                if self.plan.is_some() {
                    student.note_row(card);
                }
                if let hash @ Some(_) = student.entry.work.hash() {
                    student.note_twins(card, &by_file[&hash]);
                }
                // An adjustment settles the reasons for a look that were found above.
                student.adjust(card, &mut news.warnings);
                student.note_mending(card, &self.store)?;
                card.is_held = card.adjustment.as_ref().is_some_and(Adjustment::holds)
                    || (hold_if_needs_look && !card.needs_look().is_empty());
            }
            class.push(card);
        }
        let whole: Option<Vec<_>> = class.iter().cloned().collect();
        let marked = whole.map(|cards| Marked {
            store: self.store,
            plan: self.plan,
            students: self.students.into_iter().zip(cards).collect(),
            news,
        });
        Ok((class, marked))
    }
}

impl StudentRecord {
    fn note_row(&self, card: &mut ReportCard) {
        let Some(place) = &self.place else {
            return card.for_staff.push(match &self.doubt {
                Some(doubt) => format!("no row was filled, because {doubt}"),
                None => "the grade book has no row with this id".into(),
            });
        };
        card.receipt.is_late |= place.is_late;
        card.for_staff.extend_from_slice(&place.needs_look);
        if place.is_excused {
            let note = "the grade book says EX (excused), and that was kept";
            card.receipt.notes.push(note.into());
        }
    }

    fn group(&self) -> Option<&String> {
        let in_book = self.place.as_ref().and_then(|place| place.group.as_ref());
        self.entry.student.group.as_ref().or(in_book)
    }

    /// Twins are students who handed in the same file, and are not in one group.
    fn note_twins(&self, card: &mut ReportCard, same_file: &[&Self]) {
        let twins = same_file
            .iter()
            .filter(|other| other.entry.stem != self.entry.stem)
            .filter(|other| self.group().is_none() || self.group() != other.group());
        let twins = first_few(twins.map(|other| &other.entry.student), MOST_TWINS_NAMED);
        if !twins.is_empty() {
            let reason = format!("the same file was handed in by {}", twins.join(", "));
            card.for_staff.push(reason);
        }
    }

    fn adjust(&self, card: &mut ReportCard, warnings: &mut Vec<String>) {
        let Some(Decision { what, is_outdated }) = &self.adjustment else {
            return;
        };
        let student = &self.entry.student;
        card.adjustment = Some(what.clone());
        if what.without_holds().is_none() {
            return;
        }
        if card.grade_for_record().is_none() && what.applied_to(Some(50.0)) != Some(50.0) {
            warnings.push(format!(
                "{student} has a penalty or an add, but no grade; give a number under grade_percent too"
            ));
        }
        if *is_outdated {
            card.for_staff.push(format!(
                "the submission has changed since its row in {ADJUSTMENTS} was written; \
                 add a row to confirm it"
            ));
        } else if card.standing != Standing::Unmarked || what.set_grade().is_some() {
            // Whoever wrote the row cannot have seen what this run found.
            let reasons = card.needs_look().join("; ");
            let had_grade = self.earlier_grade.flatten().is_some();
            if !reasons.is_empty() && !had_grade && card.automatic_grade().is_some() {
                warnings.push(format!(
                    "a row in {ADJUSTMENTS} covers {student}, but this run found new problems: {reasons}"
                ));
            }
            let is_penalty = |row: &Ruling| row.penalty_percent.is_some() && row.grade.is_none();
            if !reasons.is_empty() && had_grade && what.0.iter().all(is_penalty) {
                warnings.push(format!(
                    "{student} has only a penalty, which settles this too: {reasons}"
                ));
            }
            card.for_staff.clear();
            card.marks.needs_look.clear();
        }
    }

    fn note_mending(&self, card: &mut ReportCard, store: &Store) -> Result<(), RecordError> {
        let Some(Decision { what, is_outdated }) = &self.mended else {
            return Ok(());
        };
        let (entry, hash) = (&self.entry, Hash::of(what));
        let own_file = entry.receipt.programs.iter().find(|(own, _)| *own == hash);
        let is_earlier = entry.replaced.iter().any(|(own, _)| *own == hash);
        card.mending = Some(match (own_file, store.whole_source(entry)?) {
            (Some((_, name)), _) => Mending::Chosen(format!("your file {name}")),
            _ if is_earlier => Mending::Chosen("a file that you handed in earlier".into()),
            (_, Some(original)) if entry.work.is_source() => {
                Mending::Difference(difference(&original, what))
            }
            _ => Mending::Difference(
                "(the original is not at hand, so the changes cannot be shown)".into(),
            ),
        });
        if *is_outdated {
            let reason = "the submission has changed since its copy in mended/ was made; \
                delete or update that copy";
            card.for_staff.push(reason.into());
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
