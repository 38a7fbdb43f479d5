//! What the record remembers of one student's rows, so that it can tell what each row's author saw.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::adjustments::AdjustmentRow;
use super::entry::absent_version;
use crate::marking::intake::Hash;
use crate::marking::{Adjustment, GradeChange, Ruling};

#[derive(Default, Serialize, Deserialize)]
pub struct Review {
    /// What the last published run showed.
    pub shown: Option<Shown>,
    /// Every row that the student has had, in the order that we first read them.
    pub rows: Vec<KnownRow>,
}

/// A result, as a person could see it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Shown {
    pub submission: Option<Hash>,
    pub mended: Option<Hash>,
    /// The outcome of each rule. Release 0.1.0 did not store this.
    pub findings: Option<Hash>,
}

#[derive(Serialize, Deserialize)]
pub struct KnownRow {
    pub ruling: Ruling,
    /// The row as it was typed.
    pub text: String,
    /// `None` once the row has gone from the file.
    pub line: Option<usize>,
    /// The submission that the row was written for. `None` until there is one.
    pub submission: Option<Hash>,
    /// The result that the record had when the row was written.
    pub saw: Option<Shown>,
}

impl Review {
    /// Takes in the student's rows as they are now. Gives the text of each row that has just gone.
    pub fn update(&mut self, rows: Vec<AdjustmentRow>, submission: Option<&Hash>) -> Vec<String> {
        let (mut gone, mut returned) = (Vec::new(), Vec::new());
        let first_hold = rows.iter().position(|row| row.ruling.is_hold());
        for mut known in std::mem::take(&mut self.rows) {
            let now = rows.iter().position(|row| row.ruling == known.ruling);
            // A row that comes back counts as new, if it is a hold or stands below one.
            let is_new = known.line.is_none() && first_hold.is_some() && now >= first_hold;
            if now.is_none() && known.line.is_some() {
                gone.push(known.text.clone());
            }
            known.line = now.map(|at| rows[at].number);
            if is_new {
                returned.push(known);
            } else {
                self.rows.push(known);
            }
        }
        self.rows
            .extend(returned.into_iter().sorted_by_key(|row| row.line));
        for row in rows {
            if self.rows.iter().all(|known| known.ruling != row.ruling) {
                let seen = self.shown.clone().and_then(|shown| shown.submission);
                self.rows.push(KnownRow::new(row, seen, self.shown.clone()));
            }
        }
        for known in &mut self.rows {
            // A grade that was set for an absent student is not meant for later work, but any other row is.
            let may_be_for = |work: &Hash| known.ruling.sets_grade() || *work != absent_version();
            let mut candidates = known.submission.iter().chain(submission);
            known.submission = candidates.find(|work| may_be_for(work)).cloned();
        }
        gone
    }

    /// The rows that are in the file, in the file's order.
    pub fn in_file(&self) -> impl Iterator<Item = &KnownRow> + Clone {
        let rows = self.rows.iter().filter(|row| row.line.is_some());
        rows.sorted_by_key(|row| row.line)
    }

    pub fn adjustment(&self) -> Option<Adjustment> {
        let rulings = self.in_file().map(|row| row.ruling.clone()).collect_vec();
        (!rulings.is_empty()).then_some(Adjustment(rulings))
    }

    pub fn decisions_ever(&self) -> usize {
        self.rows.iter().filter(|row| row.ruling.decides()).count()
    }

    /// Migrates a record of release 0.1.0. That release stored one hash for all of a student's rows, and
    /// the submission that they were for. Staff may have added rows since.
    pub fn recognize(&mut self, rows: &[AdjustmentRow], hash: &Hash, submission: &Hash) -> bool {
        let is_known = |&count: &usize| first_hash_of(&rows[..count]) == *hash;
        let Some(count) = (1..=rows.len()).find(is_known) else {
            return false;
        };
        let saw = (self.shown.clone()).filter(|saw| saw.submission.as_ref() == Some(submission));
        let known = |row| KnownRow::new(row, Some(submission.clone()), saw.clone());
        self.rows = rows[..count].iter().cloned().map(known).collect();
        // A penalty after a 0 shows that work came after the 0 was given. That release took it for a confirmation.
        if let [.., zero, penalty] = &mut self.rows[..]
            && zero.ruling.grade == Some(GradeChange::Set(0.0))
            && !penalty.ruling.decides()
            && !penalty.ruling.is_hold()
        {
            (zero.submission, zero.saw) = (Some(absent_version()), None);
        }
        true
    }
}

impl KnownRow {
    fn new(row: AdjustmentRow, submission: Option<Hash>, saw: Option<Shown>) -> Self {
        Self {
            ruling: row.ruling,
            text: row.text,
            line: Some(row.number),
            submission,
            saw,
        }
    }
}

/// The hash that release 0.1.0 stored. These words are a file format, and must never change.
fn first_hash_of(rows: &[AdjustmentRow]) -> Hash {
    let rulings = rows.iter().map(|row| &row.ruling);
    let grades = rulings.clone().filter_map(|row| match row.grade? {
        GradeChange::Set(grade) => Some(format!("grade set to {grade}")),
        GradeChange::Add(more) if more < 0.0 => Some(format!("{} taken off", -more)),
        GradeChange::Add(more) => Some(format!("{more} added")),
        GradeChange::Hold => None,
    });
    let penalties = rulings.clone().filter_map(|row| row.penalty_percent);
    let penalties = penalties.map(|penalty| format!("a penalty of {penalty}%"));
    let change = grades.chain(penalties).join(", then ");
    let change = match change.trim_start_matches("a ") {
        "" => "no change",
        change => change,
    };
    let told = rulings.filter(|row| !row.is_hold() && !row.reason.is_empty());
    let reasons = told.map(|row| &row.reason).join("\n");
    Hash::of(format!("{change} {reasons}"))
}

#[cfg(test)]
mod tests {
    use super::super::adjustments::{HEADER, read};
    use super::*;

    #[test]
    fn rows_of_the_first_release_are_told_from_those_added_since() {
        let rows = "1,hold,,Secret\n1,add -3,,Rude\n1,,10,Late\n1,50,,New";
        let rows = read(format!("{}\n{rows}", HEADER.join(",")).into(), &[]).unwrap();
        let stored = Hash::of("3 taken off, then a penalty of 10% Rude\nLate");
        let (mut review, submission) = (Review::default(), Hash::of("old"));

        assert!(!review.recognize(&rows[2..], &stored, &submission));
        assert!(review.recognize(&rows, &stored, &submission));
        review.update(rows, Some(&Hash::of("new")));

        let is_old = |row: &KnownRow| row.submission.as_ref() == Some(&submission);
        let are_old = review.rows.iter().map(is_old).collect_vec();
        assert_eq!(are_old, [true, true, true, false]);
    }
}
