//! Marking the whole record, with no runs for a student whose stored result still holds.

use std::path::PathBuf;

use itertools::Itertools;

use super::enrolment::Work;
use super::folder::Hash;
use super::results::{StoredResult, file_of};
use super::{ADJUSTMENTS, Record, RecordError, VERSION};
use crate::marking::examiner::Examine;
use crate::marking::intake::{HandedIn, MOST_LISTED};
use crate::marking::{Examination, Examiner, MachineError, ReportCard, Standing};
use crate::process::{CommandLine, interrupt};
use crate::progress::Progress;
use crate::text::{counted, listed};

/// Each mark with the index of its entry, in order. After an interruption, some are missing.
pub type Marked = Vec<(usize, ReportCard)>;

/// The students who have one and the same program, which is examined once.
struct Task {
    depends_on: Hash,
    students: Vec<usize>,
}

#[derive(Default)]
struct Done {
    marks: Marked,
    reused: usize,
    /// Some reused result was made under another `--wrap`.
    has_other_wrapper: bool,
    /// The copies that were kept of damaged results.
    damaged: Vec<PathBuf>,
}

impl From<RecordError> for MachineError {
    fn from(error: RecordError) -> Self {
        Self(error.to_string())
    }
}

impl Record {
    pub fn has_sources(&self) -> bool {
        !self.decisions.mended.is_empty() || self.entries.iter().any(|entry| entry.work.is_source())
    }

    pub fn mark_all(
        &mut self,
        examiner: &Examiner,
        progress: Progress,
    ) -> Result<Marked, MachineError> {
        let own_build = std::env::current_exe().and_then(std::fs::read);
        let own_build = own_build
            .map_err(|error| MachineError(format!("cannot read our own program: {error}")))?;
        let settings = Hash::of([&own_build, examiner.assignment.settings().as_bytes()].concat());
        let (mut all, mut tasks) = (Done::default(), Vec::new());
        for index in 0..self.entries.len() {
            let mended = self
                .decisions
                .mended
                .get(&index)
                .map(|mended| Work::Source(Hash::of(&mended.what)));
            match mended.as_ref().unwrap_or(&self.entries[index].work) {
                Work::Absent => all.marks.push(self.scored(
                    index,
                    Examination::none(Standing::Absent),
                    examiner,
                )),
                &Work::Carried(grade) => {
                    let standing = if grade.is_some() {
                        Standing::Marked
                    } else {
                        Standing::NoProgram
                    };
                    let (index, mark) = self.scored(index, Examination::none(standing), examiner);
                    all.marks.push((
                        index,
                        ReportCard {
                            carried_grade: grade,
                            ..mark
                        },
                    ));
                }
                work => {
                    let compiler = examiner.compiler.filter(|_| work.is_source());
                    tasks.push((
                        Hash::of(format!("{settings:?} {compiler:?} {work:?}")),
                        index,
                    ));
                }
            }
        }
        let expected = tasks.len();
        let tasks = tasks
            .into_iter()
            .into_group_map()
            .into_iter()
            .map(|(depends_on, students)| Task {
                depends_on,
                students,
            });
        let tasks = tasks.sorted_by_key(|task| task.students[0]).collect_vec();

        for (task, done) in examiner.try_each(&tasks, progress, |task, examine| {
            self.work_on(task, examiner, examine)
        })? {
            let done = done.unwrap_or_else(|error| {
                let unmarked = |&index| self.scored(index, error.clone().into(), examiner);
                Done {
                    marks: task.students.iter().map(unmarked).collect(),
                    ..Done::default()
                }
            });
            all.marks.extend(done.marks);
            all.damaged.extend(done.damaged);
            all.reused += done.reused;
            all.has_other_wrapper |= done.has_other_wrapper;
        }
        if self.had_index {
            self.news.facts.push(format!(
                "Reused {} of {}",
                all.reused,
                counted(expected, "result")
            ));
        }
        if all.has_other_wrapper {
            self.news.warnings.push(
                "results that were made with another --wrap are reused; \
                 if that one was at fault, delete results/"
                    .into(),
            );
        }
        if !all.damaged.is_empty() {
            self.news.warnings.push(format!(
                "a result that was damaged or edited is marked again, and is kept as {}; to change a grade, \
                 use {ADJUSTMENTS}",
                listed(all.damaged.iter().map(|path| path.display()), MOST_LISTED)
            ));
        }
        all.marks.sort_by_key(|&(index, _)| index);
        Ok(all.marks)
    }

    fn work_on(
        &self,
        task: &Task,
        examiner: &Examiner,
        examine: Examine,
    ) -> Result<Done, MachineError> {
        let (mut done, mut reusable, mut to_write) = (Done::default(), None, Vec::new());
        for &index in &task.students {
            let entry = &self.entries[index];
            let name = file_of(&entry.stem);
            match StoredResult::read(&self.folder, &name)? {
                Some(stored)
                    if stored.depends_on == task.depends_on
                        && !examiner.can_improve_on(&stored.examination)? =>
                {
                    to_write.extend((stored.entry != *entry).then_some(entry));
                    reusable = Some((stored.examination, stored.wrapper));
                    done.reused += 1;
                }
                Some(_) => to_write.push(entry),
                None => {
                    done.damaged.extend(self.folder.keep(&name)?);
                    to_write.push(entry);
                }
            }
        }
        let own_wrapper = examiner.wrapper.map(CommandLine::in_full);
        let (examination, wrapper) = match reusable {
            Some(stored) => stored,
            None => (examine(self.program_of(task)?)?, own_wrapper.clone()),
        };
        done.has_other_wrapper = wrapper != own_wrapper;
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
        done.marks = task
            .students
            .iter()
            .map(|&index| self.scored(index, examination.clone(), examiner))
            .collect();
        Ok(done)
    }

    /// Any of the students' copies will do, if it is whole.
    fn program_of(&self, task: &Task) -> Result<HandedIn, RecordError> {
        for index in &task.students {
            if let Some(mended) = self.decisions.mended.get(index) {
                return Ok(HandedIn::Source(mended.what.clone()));
            }
            let entry = &self.entries[*index];
            match (&entry.work, self.whole_source(entry)?) {
                (Work::Missing(why), _) => return Ok(HandedIn::Missing(why.clone())),
                (Work::Executable { name, .. }, Some(bytes)) => {
                    return Ok(HandedIn::Executable {
                        name: crate::marking::intake::safe_file_name(name),
                        bytes,
                    });
                }
                (_, Some(bytes)) => return Ok(HandedIn::Source(bytes)),
                (_, None) => {}
            }
        }
        let name = self.source_file(&self.entries[task.students[0]]);
        Err(self.folder.error(
            &name,
            "it is missing or was changed; give this student's download again".into(),
        ))
    }

    fn scored(
        &self,
        index: usize,
        examination: Examination,
        examiner: &Examiner,
    ) -> (usize, ReportCard) {
        let entry = &self.entries[index];
        let mut receipt = entry.receipt.clone();
        // Whoever mended a copy has settled which file is the program.
        if self.decisions.mended.contains_key(&index) {
            receipt.needs_look.clear();
        }
        (
            index,
            ReportCard::new(&entry.student, receipt, examination, examiner.rubric),
        )
    }
}
