//! From [`Enrolled`] to [`Marked`]: a stored result is reused while it holds, and the rest are made afresh.

use std::collections::HashMap;

use itertools::Itertools;
use rayon::prelude::*;

use super::entry::Work;
use super::results::{StoredResult, file_of};
use super::{
    ADJUSTMENTS, Enrolled, Marked, Notices, Policy, RecordError, Store, StudentRecord, VERSION,
};
use crate::marking::examiner::Examine;
use crate::marking::intake::{HandedIn, Hash, Stem, safe_file_name};
use crate::marking::{
    Examination, Examiner, MachineError, MarkingState, ReportCard, Rubric, StudentLog,
};
use crate::process::{CommandLine, interrupt};
use crate::progress::Progress;
use crate::text::counted;

const REUSED: &str = "The stored result was reused, so nothing was run. \
    For a log, mark this student's file in sources/.";

/// The students who have the same program, which is examined once.
struct Task<'a> {
    depends_on: Hash,
    students: Vec<(&'a StudentRecord, StudentLog<'a>)>,
}

impl Task<'_> {
    fn cards(&self, examination: Examination, rubric: &Rubric) -> Vec<(Stem, ReportCard)> {
        let copies = std::iter::repeat_n(examination, self.students.len());
        let students = self.students.iter().map(|(student, _)| student);
        let cards = students.zip(copies);
        cards
            .map(|(own, copy)| (own.entry.stem.clone(), own.card(copy, rubric)))
            .collect()
    }
}

/// What became of stored results.
#[derive(Default)]
struct Reuse {
    count: usize,
    /// Some reused result was made under another `--wrap`.
    has_other_wrapper: bool,
    /// The paths of the copies that were kept of damaged results.
    damaged: Vec<String>,
}

impl From<RecordError> for MachineError {
    fn from(error: RecordError) -> Self {
        Self(error.to_string())
    }
}

impl Enrolled {
    pub fn has_sources(&self) -> bool {
        let mut students = self.students.iter();
        students.any(|student| student.work_to_mark().is_source())
    }

    /// Gives each student's card, in order. An interruption leaves some students without a card.
    pub fn mark(
        self,
        examiner: &Examiner,
        policy: Policy,
        progress: Progress,
        notices: &mut Notices,
    ) -> Result<(Vec<Option<ReportCard>>, Option<Marked>), MachineError> {
        let own_build = std::env::current_exe().and_then(std::fs::read);
        let mut own_build = own_build
            .map_err(|error| MachineError(format!("cannot read our own program: {error}")))?;
        own_build.extend(examiner.assignment.settings().as_bytes());
        let settings = Hash::of(own_build);
        let (mut cards, mut programs) = (HashMap::new(), Vec::new());
        for student in &self.students {
            let work = student.work_to_mark();
            let log = examiner.open_log(&student.entry.student);
            let (standing, grade) = match work {
                Work::Absent => (MarkingState::Absent, None),
                Work::Carried(None) => (MarkingState::NoProgram, None),
                Work::Carried(grade) => (MarkingState::Marked, grade),
                _ => {
                    let compiler = examiner.compiler.filter(|_| work.is_source());
                    let depends_on = Hash::of(format!("{settings:?} {compiler:?} {work:?}"));
                    programs.push((depends_on, (student, log)));
                    continue;
                }
            };
            let mut card = student.card(Examination::none(standing), examiner.rubric);
            card.carried_grade = grade;
            cards.insert(student.entry.stem.clone(), card);
        }
        let expected = counted(programs.len(), "result");
        let order = programs.iter().map(|(hash, _)| hash.clone()).collect_vec();
        let mut groups = programs.into_iter().into_group_map();
        let task = |depends_on| {
            Some(Task {
                students: groups.remove(&depends_on)?,
                depends_on,
            })
        };
        let tasks = order.into_iter().filter_map(task).collect_vec();

        let examined = examiner.examine_all(&tasks, progress, |task, examine| {
            self.store.result_of(task, examiner, examine)
        })?;
        // Only the threads that made the findings can reuse their memory, so those threads make the cards.
        let made = examined
            .into_par_iter()
            .map(|(task, examination, reuse)| (task.cards(examination, examiner.rubric), reuse));
        let mut all = Reuse::default();
        for (own_cards, reuse) in made.collect::<Vec<_>>() {
            cards.extend(own_cards);
            all.damaged.extend(reuse.damaged);
            all.count += reuse.count;
            all.has_other_wrapper |= reuse.has_other_wrapper;
        }
        if self.store.had_index {
            let fact = format!("Reused {} of {expected}", all.count);
            notices.facts.push(fact);
        }
        if all.has_other_wrapper {
            let warning = "results that were made with another --wrap are reused; \
                if that wrapper was at fault, delete results/";
            notices.warnings.push(warning.into());
        }
        notices.warn_of(
            "a result that was damaged or edited is marked again, and is kept as",
            &all.damaged,
            &format!("; to change a grade, use {ADJUSTMENTS}"),
        );
        Ok(self.settle(cards, policy)?)
    }
}

impl Store {
    /// Reuses or makes the task's result, and stores a copy for each of the task's students.
    fn result_of(
        &self,
        task: &Task,
        examiner: &Examiner,
        examine: Examine,
    ) -> Result<(Examination, Reuse), MachineError> {
        let (mut reuse, mut reusable, mut to_write) = (Reuse::default(), None, Vec::new());
        for (StudentRecord { entry, .. }, _) in &task.students {
            let name = file_of(&entry.stem);
            match StoredResult::read(&self.folder, &name)? {
                Some(stored)
                    if stored.depends_on == task.depends_on
                        && !examiner.can_improve_on(&stored.examination) =>
                {
                    to_write.extend((stored.entry != *entry).then_some(entry));
                    reusable = Some((stored.examination, stored.wrapper));
                    reuse.count += 1;
                }
                Some(_) => to_write.push(entry),
                None => {
                    reuse.damaged.extend(self.folder.keep(&name)?);
                    to_write.push(entry);
                }
            }
        }
        let own_wrapper = examiner.wrapper.map(CommandLine::in_full);
        let (first, log) = &task.students[0];
        let logs = task.students.iter().map(|(_, log)| log);
        let (examination, wrapper) = if let Some(stored) = reusable {
            logs.for_each(|log| log.note(REUSED));
            stored
        } else {
            let note = format!("See {}, whose program is the same.", first.entry.student);
            logs.skip(1).for_each(|log| log.note(&note));
            (examine(self.program_of(task)?, log)?, own_wrapper.clone())
        };
        reuse.has_other_wrapper = wrapper != own_wrapper;
        // Runs that were cut short have shown nothing.
        for entry in to_write.into_iter().take_while(|_| !interrupt::requested()) {
            let result = StoredResult {
                version: VERSION,
                assignment: self.index.assignment.clone(),
                entry: entry.clone(),
                depends_on: task.depends_on.clone(),
                wrapper: wrapper.clone(),
                examination: examination.clone(),
            };
            result.write(&self.folder)?;
        }
        Ok((examination, reuse))
    }

    /// Any student's copy of the program will do, if that copy is whole.
    fn program_of(&self, task: &Task) -> Result<HandedIn, RecordError> {
        for (StudentRecord { entry, mended, .. }, _) in &task.students {
            if let Some(mended) = mended {
                return Ok(HandedIn::Source(mended.source.clone()));
            }
            match (&entry.work, self.whole_source(entry)?) {
                (Work::Missing(why), _) => return Ok(HandedIn::Missing(why.clone())),
                (Work::Executable { name, .. }, Some(bytes)) => {
                    let name = safe_file_name(name);
                    return Ok(HandedIn::Executable { name, bytes });
                }
                (_, Some(bytes)) => return Ok(HandedIn::Source(bytes)),
                (_, None) => {}
            }
        }
        let name = self.source_file(&task.students[0].0.entry);
        let cause = "it is missing or was changed; give this student's download again";
        Err(self.folder.error(&name, cause))
    }
}

impl StudentRecord {
    /// A mended copy is marked in place of the student's own work.
    fn work_to_mark(&self) -> Work {
        match &self.mended {
            Some(mended) => Work::Source(Hash::of(&mended.source)),
            None => self.entry.work.clone(),
        }
    }

    fn card(&self, examination: Examination, rubric: &Rubric) -> ReportCard {
        let mut receipt = self.entry.receipt.clone();
        // Whoever mended a copy has settled which file is the program.
        if self.mended.is_some() {
            receipt.needs_look.clear();
        }
        ReportCard::new(&self.entry.student, receipt, examination, rubric)
    }
}
