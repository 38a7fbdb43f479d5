//! Marks a download into the record of `--out`.

use std::path::Path;

use anyhow::{Result, ensure};

use super::marker::Marker;
use super::out::{OutFiles, tell_notices};
use super::paths::is_within;
use super::report::MarkedClass;
use crate::marking::MarkingState;
use crate::marking::gradebook::{GradeBook, Keyed};
use crate::marking::intake::{Student, Submission, System};
use crate::marking::record::{Enrolled, Marked, Notices, Opened, Policy, SettingValues};
use crate::process::interrupt;

impl Marker<'_> {
    /// The scale of the grades, where the grade book states none.
    pub fn out_of(&self) -> Option<f64> {
        self.args.book.out_of.or(self.definition.out_of)
    }

    /// Also gives what there is to publish, unless marking was interrupted.
    pub fn mark_into(
        &mut self,
        folder: &Path,
    ) -> Result<(MarkedClass, Option<(OutFiles, Marked)>)> {
        let args = self.args;
        args.setup.ensure_sandbox()?;
        for class in args.paths.iter().filter(|_| !args.each) {
            ensure!(
                !is_within(folder, class),
                "--out {} lies in {}, where it would pass for a student; choose another folder",
                folder.display(),
                class.display()
            );
        }
        let book = args.book.read()?;
        let (files, record) = OutFiles::open(folder, self)?;
        let mut roster = book.as_ref().map(GradeBook::roster).unwrap_or_default();
        for student in record.students() {
            roster.add(&student.id, &student.name);
        }
        let download = self.submissions(roster, book.as_ref())?;

        interrupt::defer()?;
        let record = self.enrol(record, &download, book)?;
        let policy = Policy {
            holds_looks: !args.book.no_hold,
            overwrites: args.overwrite,
        };
        let mut notices = Notices::default();
        let (cards, record) = self.examine(record.has_sources(), |examiner, progress| {
            record.mark(examiner, policy, progress, &mut notices)
        })?;
        tell_notices(notices);
        // With no download, the command names all who handed in.
        let named = match download.len() {
            0 => cards.len(),
            count => count,
        };
        let named = cards[..named].iter().flatten();
        let class = MarkedClass {
            named: named
                .filter(|card| card.standing != MarkingState::Absent)
                .count(),
            expected: cards.len(),
            cards: cards.into_iter().flatten().collect(),
        };
        Ok((class, Some(files).zip(record)))
    }

    fn enrol(
        &self,
        record: Opened,
        download: &[Submission],
        book: Option<GradeBook>,
    ) -> Result<Enrolled> {
        let args = self.args;
        let needs_book = |own: &Student| own.group.is_some() && own.system == Some(System::Moodle);
        ensure!(
            book.is_some() || !record.students().any(needs_book),
            "this record has groups, and needs --gradebook to know their members"
        );
        let ids = book.as_ref().map(GradeBook::ids).unwrap_or_default();
        let plan = |class: &[Keyed]| {
            let plan = book.map(|book| args.book.plan(book, class, download.len(), self.out_of()));
            plan.transpose()
        };
        let (toolchain, mut notices) = (self.assignment.toolchain(), Notices::default());
        let mut record = record.enrol(
            download,
            toolchain,
            &ids,
            args.take_older,
            plan,
            &mut notices,
        )?;
        let mut settings = SettingValues::from_iter(self.definition.values());
        settings.extend(args.remembered.settings.clone());
        let noted = record.note_settings(settings, args.remembered.text.as_deref(), &mut notices);
        tell_notices(notices);
        Ok(noted.map(|()| record)?)
    }
}
