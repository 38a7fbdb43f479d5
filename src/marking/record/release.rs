//! Whether a student's grade may go into the uploads.

use itertools::chain;

use super::ADJUSTMENTS;
use super::review::{KnownRow, Review, Shown};
use crate::marking::{MarkingState, ReportCard};

/// All that decides one student's release.
pub struct Case<'a> {
    /// The result, with the reasons for a look that marking and the grade book gave.
    pub card: &'a ReportCard,
    pub shown: &'a Shown,
    pub review: &'a Review,
    pub has_outdated_copy: bool,
    /// Describes a grade in the book that we did not write, and may not replace.
    pub persons_grade: Option<String>,
    /// False under `--no-hold`.
    pub holds_looks: bool,
}

pub struct Settlement {
    /// A decision ends the reasons for a look that the card has.
    pub covers_card: bool,
    /// The further reasons for a look.
    pub looks: Vec<String>,
    /// The reasons for a hold. With `None`, the card's grade is released.
    pub held_for: Option<Vec<String>>,
}

pub fn settle(case: Case) -> Settlement {
    let Case { card, shown, .. } = case;
    let rows = case.review.in_file().filter(|row| !row.ruling.is_hold());
    let is_current =
        |row: &KnownRow| row.submission.is_none() || row.submission == shown.submission;
    let decisions = rows.clone().filter(|row| row.ruling.decides());
    let has_number = (decisions.clone()).any(|row| row.ruling.sets_grade() && is_current(row));
    let was_seen = (decisions.clone().flat_map(|row| &row.saw)).any(|saw| is_same(saw, shown));
    let covers_card = has_number || (was_seen && card.standing != MarkingState::Unmarked);

    let hold = hold_in_force(&case.review.rows);
    let mut looks = Vec::from_iter(case.persons_grade.clone());
    if !rows.clone().all(is_current) && !decisions.clone().any(is_current) {
        looks.push(format!(
            "the submission has changed since its row in {ADJUSTMENTS} was written; \
             add a decision to confirm it"
        ));
    }
    if case.has_outdated_copy && !has_number {
        let reason = "the submission has changed since its copy in mended/ was made; \
            delete or update that copy";
        looks.push(reason.into());
    }
    if hold.is_some_and(|hold| hold.line.is_none()) {
        looks.push(format!(
            "a hold has gone from {ADJUSTMENTS}, and holds until you add a decision"
        ));
    }

    let uncovered = card.needs_look().into_iter().filter(|_| !covers_card);
    let open = Vec::from_iter(uncovered.chain(looks.clone()));
    let is_held =
        hold.is_some() || case.persons_grade.is_some() || (case.holds_looks && !open.is_empty());
    let reasons = chain(hold.map(|hold| hold.ruling.reason.clone()), open);
    Settlement {
        covers_card,
        looks,
        held_for: is_held.then(|| reasons.filter(|reason| !reason.is_empty()).collect()),
    }
}

fn is_same(saw: &Shown, now: &Shown) -> bool {
    (&saw.submission, &saw.mended) == (&now.submission, &now.mended)
        && (saw.findings.is_none() || saw.findings == now.findings)
}

/// A decision ends a hold if we first read it after the hold, and it stands below the hold in the file.
/// A row that has gone has no line, and so counts as standing above all the others.
fn hold_in_force(rows: &[KnownRow]) -> Option<&KnownRow> {
    let holds = rows
        .iter()
        .enumerate()
        .filter(|(_, row)| row.ruling.is_hold());
    holds.rev().find_map(|(index, hold)| {
        let ends_it = |later: &KnownRow| later.ruling.decides() && later.line >= hold.line;
        (!rows[index..].iter().any(ends_it)).then_some(hold)
    })
}
