//! The last step to [`Marked`]: each card gets what the grade book says, and what staff decided.

use std::collections::HashMap;
use std::time::Duration;

use itertools::Itertools;
use serde_json::json;
use similar::TextDiff;

use super::release::{Case, settle};
use super::review::Shown;
use super::{Enrolled, Marked, Policy, RecordError, Store, StudentRecord};
use crate::marking::gradebook::Plan;
use crate::marking::intake::{Hash, Stem, System, for_compiler};
use crate::marking::{Adjustment, MarkingState, Mending, ReportCard, points};
use crate::text::{decode, first_few, lines};

const MOST_LINES_OF_DIFFERENCE: usize = 200;
const MOST_TWINS_NAMED: usize = 10;

impl Enrolled {
    /// Gives each student's card, in order.
    pub(super) fn settle(
        mut self,
        mut cards: HashMap<Stem, ReportCard>,
        policy: Policy,
    ) -> Result<(Vec<Option<ReportCard>>, Option<Marked>), RecordError> {
        let (students, mut warnings) = (self.students.iter(), Vec::new());
        let by_file = students.into_group_map_by(|student| student.entry.work.hash());
        let mut class = Vec::new();
        for student in &self.students {
            let mut card = cards.remove(&student.entry.stem);
            if let Some(card) = &mut card {
                if let Some(plan) = &self.plan {
                    student.note_row(card, plan);
                }
                if let hash @ Some(_) = student.entry.work.hash() {
                    card.for_staff.extend(student.twins(&by_file[&hash]));
                }
                card.mending = student.mending(&self.store)?;
                (self.store).decide(student, card, self.plan.as_ref(), policy, &mut warnings);
            }
            class.push(card);
        }
        let marked = class.iter().all(Option::is_some).then_some(Marked {
            store: self.store,
            plan: self.plan,
            students: self.students,
            warnings,
        });
        Ok((class, marked))
    }
}

impl Store {
    /// Puts on the card the student's rows, and whether the student is held.
    fn decide(
        &mut self,
        student: &StudentRecord,
        card: &mut ReportCard,
        plan: Option<&Plan>,
        policy: Policy,
        warnings: &mut Vec<String>,
    ) {
        let (stem, name) = (&student.entry.stem, &student.entry.student);
        let mut review = self.index.reviews.remove(stem).unwrap_or_default();
        card.adjustment = review.adjustment();
        let changes_grade = |rows: &Adjustment| rows.applied_to(Some(50.0)) != Some(50.0);
        if card.grade_for_record().is_none() && card.adjustment.iter().any(changes_grade) {
            warnings.push(format!(
                "{name} has a penalty or an add, but no grade; give a number under grade_percent too"
            ));
        }
        let persons_grade = plan.and_then(|plan| self.persons_grade(student, card, plan, policy));
        warnings.extend(persons_grade.iter().map(|what| {
            format!("{name} is held: {what}; add a new decision, or give --overwrite")
        }));
        let shown = student.shown(card);
        let settlement = settle(Case {
            card,
            shown: &shown,
            review: &review,
            has_outdated_copy: student.mended.as_ref().is_some_and(|copy| copy.is_outdated),
            persons_grade,
            holds_looks: policy.holds_looks,
        });
        if settlement.covers_card {
            card.for_staff.clear();
            card.marks.needs_look.clear();
        }
        card.for_staff.extend(settlement.looks);
        card.held_for = settlement.held_for;
        review.shown = Some(shown);
        self.index.reviews.insert(stem.clone(), review);
    }

    /// Describes a grade in the book that we did not write, and may not replace.
    fn persons_grade(
        &mut self,
        student: &StudentRecord,
        card: &ReportCard,
        plan: &Plan,
        policy: Policy,
    ) -> Option<String> {
        let (place, grade) = (student.places.first()?, card.grade_for_record());
        if grade.is_none() && card.standing == MarkingState::Absent {
            return None;
        }
        let history = self.index.histories(plan).entry(student.entry.stem.clone());
        let theirs = plan.persons_grade(&student.places, grade, history.or_default());
        let theirs = theirs.filter(|_| !policy.overwrites || grade.is_none())?;
        let ours = grade.map_or("none".into(), |grade| {
            points(grade, place.out_of).to_string()
        });
        let cause = match student.entry.student.system {
            Some(System::Canvas) if card.receipt.is_late => {
                "; Canvas's late policy may be the cause"
            }
            _ => "",
        };
        Some(format!(
            "the book has {theirs}, which we did not write, and our grade is {ours}{cause}"
        ))
    }
}

impl StudentRecord {
    fn shown(&self, card: &ReportCard) -> Shown {
        let rules = card.marks.rules.iter();
        let outcomes = rules.map(|rule| (&rule.name, rule.status)).collect_vec();
        let findings = json!([card.standing, outcomes, card.score(), card.for_staff.len()]);
        Shown {
            submission: self.entry.version(),
            mended: self.mended.as_ref().map(|copy| Hash::of(&copy.source)),
            findings: Some(Hash::of(findings.to_string())),
        }
    }

    fn note_row(&self, card: &mut ReportCard, plan: &Plan) {
        let Some(place) = self.places.first() else {
            let cause = match plan.doubts.get(&self.entry.stem) {
                Some(doubt) => format!("no row was filled, because {doubt}"),
                None => "the grade book has no row with this id".into(),
            };
            return card.for_staff.push(cause);
        };
        card.receipt.is_late |= place.is_late;
        card.for_staff.extend_from_slice(&place.needs_look);
        if place.is_excused {
            let note = "the grade book says EX (excused), and that was kept";
            card.receipt.notes.push(note.into());
        }
    }

    fn group(&self) -> Option<&String> {
        let in_book = self.places.first().and_then(|place| place.group.as_ref());
        self.entry.student.group.as_ref().or(in_book)
    }

    /// Names the students who handed in the same file, and are not in this student's group.
    fn twins(&self, same_file: &[&Self]) -> Option<String> {
        let twins = same_file
            .iter()
            .filter(|other| other.entry.stem != self.entry.stem)
            .filter(|other| self.group().is_none() || self.group() != other.group());
        let twins = first_few(twins.map(|other| &other.entry.student), MOST_TWINS_NAMED);
        (!twins.is_empty()).then(|| format!("the same file was handed in by {}", twins.join(", ")))
    }

    fn mending(&self, store: &Store) -> Result<Option<Mending>, RecordError> {
        let Some(copy) = &self.mended else {
            return Ok(None);
        };
        let (entry, hash) = (&self.entry, Hash::of(&copy.source));
        let own_file = entry.receipt.programs.iter().find(|(own, _)| *own == hash);
        let is_earlier = entry.replaced.iter().any(|(own, _)| *own == hash);
        Ok(Some(match (own_file, store.whole_source(entry)?) {
            (Some((_, name)), _) => Mending::Chosen(format!("your file {name}")),
            _ if is_earlier => Mending::Chosen("a file that you handed in earlier".into()),
            (_, Some(original)) if entry.work.is_source() => {
                Mending::Difference(difference(&original, &copy.source))
            }
            _ => Mending::Difference(
                "(the original is not at hand, so the changes cannot be shown)".into(),
            ),
        }))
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
