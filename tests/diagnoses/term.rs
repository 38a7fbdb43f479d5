//! Seeded terms of ordinary steps and slips, against a plain model of each student's grade.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::scratch::Scratch;

const IDS: [u32; 3] = [101, 102, 103];

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Set(f64),
    Add(f64),
    Penalty(f64),
    Reason,
    Hold,
}

#[derive(Default)]
struct Student {
    /// The number of the newest submission. No submission compiles, so each has 0 and needs a look.
    newest: usize,
    rows: Vec<Row>,
    /// A decision was written after the newest submission came.
    is_settled: bool,
    /// A hold was written, and no decision since. Its row may have gone.
    is_on_hold: bool,
    /// The cell in the learning system.
    in_system: String,
    /// A person typed that cell, and no decision has come since.
    is_persons: bool,
}

impl Student {
    fn is_held(&self, holds_looks: bool, overwrites: bool) -> bool {
        self.is_on_hold || (self.is_persons && !overwrites) || (holds_looks && !self.is_settled)
    }

    fn grade(&self) -> f64 {
        let mut grade = 0.0_f64;
        for row in &self.rows {
            match row {
                Row::Set(new) => grade = *new,
                Row::Add(more) => grade = (grade + more).clamp(0.0, 100.0),
                _ => {}
            }
        }
        for row in &self.rows {
            if let Row::Penalty(percent) = row {
                grade *= 1.0 - percent / 100.0;
            }
        }
        grade
    }
}

struct Term {
    scratch: Scratch,
    class: [Student; 3],
    rows: String,
    /// How many rows and cells have been written, so that each differs from the others.
    written: usize,
    holds_looks: bool,
    /// The name and the text of every file that has been handed in.
    files: Vec<(String, String)>,
}

impl Term {
    /// Gives the path of the new submission, which comes through Canvas or by email.
    fn hand_in(&mut self, index: usize, by_email: bool) -> String {
        let (id, number) = (IDS[index], self.files.len());
        let name = match by_email {
            true => format!("{id}.c"),
            false => format!("s_{id}_{}_coursework.c", 9000 + number),
        };
        (self.class[index].newest, self.class[index].is_settled) = (number, false);
        self.files.push((name, format!("#error version {number}.")));
        self.copy(number, "new")
    }

    fn copy(&self, number: usize, folder: &str) -> String {
        let (name, text) = &self.files[number];
        let path = format!("{folder}{}/{name}", self.files.len());
        self.scratch.write(&path, text);
        path
    }

    fn add_row(&mut self, index: usize, row: Row) {
        self.written += 1;
        let (id, number) = (IDS[index], self.written);
        self.rows += &match row {
            Row::Set(grade) => format!("{id},{grade},,Reason {number}\n"),
            Row::Add(more) => format!("{id},add {more},,Reason {number}\n"),
            Row::Penalty(percent) => format!("{id},,{percent},Reason {number}\n"),
            Row::Reason => format!("{id},,,Reason {number}\n"),
            Row::Hold => format!("{id},hold,,Secret {number}\n"),
        };
        self.scratch.adjust(&self.rows);
        let student = &mut self.class[index];
        student.rows.push(row);
        match row {
            Row::Hold => student.is_on_hold = true,
            Row::Penalty(_) => {}
            _ => {
                (student.is_settled, student.is_on_hold, student.is_persons) = (true, false, false)
            }
        }
    }

    fn lose_the_holds(&mut self) {
        let others = self.rows.lines().filter(|row| !row.contains("hold"));
        self.rows = others.map(|row| format!("{row}\n")).collect();
        self.scratch.adjust(&self.rows);
    }

    /// Downloads the book, marks, and compares the record with the model.
    fn mark(&mut self, arguments: &str) {
        let scratch = &self.scratch;
        let rows = IDS
            .iter()
            .zip(&self.class)
            .map(|(id, own)| format!("S,{id},{}\n", own.in_system));
        let book = format!(
            "Student,ID,Island\nPoints Possible,,100\n{}",
            String::from_iter(rows)
        );
        scratch.write("book.csv", book);
        let ran = scratch.run(&format!("mark {arguments} --out out"));
        let context = format!("{}{ran:?}", self.rows);
        assert_eq!(ran.status, 0, "{context}");
        let feedback = scratch.feedback_zip();
        assert!(feedback.values().all(|text| !text.contains("Secret")));
        for ((id, student), cell) in IDS.iter().zip(&self.class).zip(scratch.grades()) {
            assert_eq!(
                scratch.read(&format!("out/sources/{id}.c")),
                self.files[student.newest].1
            );
            let has_feedback = feedback
                .keys()
                .any(|name| name.contains(&format!("_{id}_")));
            let is_held = student.is_held(self.holds_looks, arguments == "--overwrite");
            assert_eq!(has_feedback, !is_held, "{id}: {context}");
            if is_held {
                // No grade goes out that is provisional, held, or over a person's.
                let upload = scratch.read("out/book.csv");
                assert!(!upload.contains(&format!(",{id},")), "{id}: {context}");
            } else {
                let error = cell.parse::<f64>().unwrap() - student.grade();
                assert!(error.abs() < 0.0051, "{id}: {cell}: {context}");
            }
        }
    }

    fn take_a_step(&mut self, rng: &mut ChaCha8Rng) {
        let (index, amount) = (
            rng.random_range(0..3_u8).into(),
            f64::from(rng.random_range(0..=100)),
        );
        let mut argument = String::new();
        match rng.random_range(0..14) {
            0 => argument = self.hand_in(index, rng.random()),
            1 => {
                argument = self.copy(
                    rng.random_range(0..self.files.len() as u32) as usize,
                    "again",
                )
            }
            2 => self.add_row(index, Row::Set(amount)),
            3 => self.add_row(index, Row::Reason),
            4 => self.add_row(index, Row::Add(amount - 50.0)),
            5 => self.add_row(index, Row::Penalty(amount)),
            6 => self.add_row(index, Row::Hold),
            7 | 8 => {
                for (student, cell) in self.class.iter_mut().zip(self.scratch.grades()) {
                    student.is_persons &= student.in_system == cell;
                    student.in_system = cell;
                }
            }
            9 => self.lose_the_holds(),
            10 => {
                self.holds_looks ^= true;
                argument = if self.holds_looks {
                    "--hold"
                } else {
                    "--no-hold"
                }
                .into();
            }
            11 => argument = "--overwrite".into(),
            _ => {
                self.written += 1;
                // No grade of ours has four decimals.
                self.class[index].in_system = format!("0.{:03}1", self.written);
                self.class[index].is_persons = true;
            }
        }
        self.mark(&argument);
    }
}

#[test]
fn the_book_and_the_feedback_follow_a_plain_model_through_random_terms() {
    for seed in 0..3 {
        let mut term = Term {
            scratch: Scratch::with_small_suite(),
            class: Default::default(),
            rows: String::new(),
            written: 0,
            holds_looks: true,
            files: Vec::new(),
        };
        let first = [0, 1, 2].map(|index| term.hand_in(index, false)).join(" ");
        term.mark(&format!(
            "{first} --suite small --gradebook book.csv --column Island"
        ));
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        for _ in 0..60 {
            term.take_a_step(&mut rng);
        }
    }
}
