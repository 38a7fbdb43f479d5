//! Finds the submissions and marks them: the steps that are the same with and without a record.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use strum::VariantArray;

use super::paths::is_within;
use super::report::MarkedClass;
use super::{Args, Format, gradescope};
use crate::assignments::{Definition, Kind};
use crate::cli::output::{OutputFile, warn};
use crate::cli::progress::with_progress;
use crate::marking::gradebook::GradeBook;
use crate::marking::intake::{Intake, Roster, Submission};
use crate::marking::record::Opened;
use crate::marking::{Assignment, Examiner, MachineError, ReportCard, RunLog};
use crate::process::interrupt;
use crate::progress::Progress;

pub struct Marker<'a> {
    pub args: &'a Args,
    pub definition: Definition,
    pub assignment: Box<dyn Assignment>,
    /// The inputs and the record.
    private_paths: Vec<PathBuf>,
    pub log: RunLog,
    pub log_file: Option<OutputFile>,
}

impl<'a> Marker<'a> {
    pub fn new(args: &'a Args) -> Result<Self> {
        let (setup, definition) = (&args.setup, args.setup.definition()?);
        let others = [
            &setup.assignment,
            &setup.suite,
            &definition.suite,
            &args.book.gradebook,
            &args.out,
        ];
        let private_paths = args.paths.iter().chain(others.into_iter().flatten());
        let private_paths = private_paths.cloned().collect_vec();
        let (mut log, mut log_file) = Default::default();
        if let Some(path) = &args.log {
            for input in &private_paths {
                ensure!(
                    !is_within(path, input),
                    "--log {} would write over or into {}; choose another file",
                    path.display(),
                    input.display()
                );
            }
            log = RunLog::new().context("cannot make a temporary file for --log")?;
            log_file = Some(OutputFile::open(path)?);
        }
        Ok(Self {
            args,
            assignment: setup.assignment(definition.clone())?,
            definition,
            private_paths,
            log,
            log_file,
        })
    }

    /// Opens the record, and keeps students' code from reading the downloads that earlier commands gave to the record.
    pub fn open_record(&mut self, folder: &Path) -> Result<Opened> {
        let (kind, name) = (self.definition.kind, &self.definition.setup.source_name);
        let record = Opened::new(folder, &kind.to_string(), name)?;
        for path in record.origins() {
            // A relative path most likely started from here, or from the course's folder.
            self.private_paths
                .extend([path.into(), folder.join("..").join(path)]);
        }
        Ok(record)
    }

    /// `roster` has the students who are known beforehand.
    pub fn submissions(&self, roster: Roster, book: Option<&GradeBook>) -> Result<Vec<Submission>> {
        let Args { paths, each, .. } = self.args;
        let toolchain = self.assignment.toolchain();
        let is_gradescope = self.args.format == Format::Gradescope;
        let (mut intake, mut turns) = (Intake { toolchain, roster }, Vec::new());
        let parts = match *each || is_gradescope {
            true => Vec::from_iter((!paths.is_empty()).then_some(&paths[..])),
            false => intake.turns(paths),
        };
        for paths in parts {
            let mut found = match each {
                _ if is_gradescope => gradescope::one_submission(&intake, paths, *each)?,
                true => intake.each(paths)?,
                false => intake.classes(paths)?,
            };
            found.warnings.iter().for_each(warn);
            if let Some(book) = book {
                found.submissions = book.with_members(found.submissions);
            }
            for Submission { student, .. } in &found.submissions {
                intake.roster.add(&student.id, &student.name);
            }
            turns.push(found.submissions);
        }
        let class = intake.joined(turns);
        ensure!(
            paths.is_empty() || !class.is_empty(),
            "found no submissions; give a source such as {}, an executable, or a folder or zip of them",
            toolchain.source_name
        );
        self.warn_of_another_assignment(&class);
        Ok(class)
    }

    /// The first few submissions are enough to show a mix-up.
    fn warn_of_another_assignment(&self, class: &[Submission]) {
        let (kind, sample) = (self.definition.kind, &class[..class.len().min(20)]);
        let count = |name: &str| sample.iter().filter(|own| own.has_file_named(name)).count();
        let own = count(&self.assignment.toolchain().source_name);
        let others = Kind::VARIANTS.iter().filter(|&&other| other != kind);
        for other in others.filter(|other| count(other.source_name()) > own) {
            let name = other.source_name();
            warn(format_args!(
                "{name} is the {other}'s file, and is being marked as the {kind}; give --assignment {other}"
            ));
        }
    }

    /// Prepares the tools, and does `mark` with them.
    pub fn examine<T: Send>(
        &mut self,
        has_sources: bool,
        mark: impl FnOnce(&Examiner, Progress) -> Result<T, MachineError> + Send,
    ) -> Result<T> {
        let assignment = &mut self.assignment;
        let runner = &(self.args.setup).runner(assignment.toolchain(), &self.private_paths);
        let prepare = || {
            assignment.prepare(runner)?;
            assignment.toolchain().describe(runner)
        };
        let compiler = match has_sources.then(prepare).transpose() {
            Err(_) if interrupt::requested() => None,
            compiler => compiler?,
        };
        let examiner = Examiner {
            assignment: &**assignment,
            rubric: &self.definition.setup.rubric,
            runner,
            log: &self.log,
            limits: self.definition.setup.limits,
            has_sources,
            compiler: compiler.as_deref(),
            wrapper: runner.wrapper(),
        };
        let marked =
            (self.args.threads).start(|| with_progress(|progress| mark(&examiner, progress)))??;
        assignment.shortcomings().into_iter().for_each(warn);
        assignment.tool_limits().into_iter().for_each(warn);
        Ok(marked)
    }

    pub fn mark_without_record(&mut self) -> Result<MarkedClass> {
        // With `--out`, this is an appeal. Opening the record hides its downloads from the student's code.
        if let Some(folder) = &self.args.out {
            self.open_record(folder)?;
        }
        let download = self.submissions(Roster::default(), None)?;
        if download.len() > 1 {
            self.args.setup.ensure_sandbox()?;
        }
        interrupt::defer()?;
        let toolchain = self.assignment.toolchain();
        let has_sources = download.iter().any(|own| own.may_need_compiler(toolchain));
        let cards = self.examine(has_sources, |examiner, progress| {
            cards_of(&download, examiner, progress)
        })?;
        Ok(MarkedClass {
            named: cards.len(),
            expected: download.len(),
            cards,
        })
    }
}

/// An interruption leaves some students without a card.
fn cards_of(
    download: &[Submission],
    examiner: &Examiner,
    progress: Progress,
) -> Result<Vec<ReportCard>, MachineError> {
    let class = download
        .iter()
        .map(|own| (own, examiner.open_log(&own.student)));
    let class = class.collect_vec();
    let examined = examiner.examine_all(&class, progress, |(submission, log), examine| {
        let (handed_in, receipt) = submission.open(examiner.assignment.toolchain())?;
        Ok((examine(handed_in, log)?, Some(receipt)))
    })?;
    let cards = examined
        .into_iter()
        .map(|((own, _), examination, receipt)| {
            let receipt = receipt.unwrap_or_else(|| own.receipt.clone());
            ReportCard::new(&own.student, receipt, examination, examiner.rubric)
        });
    Ok(cards.collect())
}
