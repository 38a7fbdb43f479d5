mod book;
mod feedback_zip;
mod gradescope;
mod out;
mod paths;
mod remembered;
mod setup;
mod show;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use itertools::{Itertools, iproduct};
use strum::VariantArray;

use self::book::BookFlags;
use self::out::{OutFiles, tell_news};
use self::paths::is_within;
use self::remembered::Remembered;
use self::setup::SetupFlags;
use super::Status;
use super::flags::Threads;
use super::output::{OutputFile, Stdout, print, tell, warn, warn_if_given};
use super::progress::with_progress;
use crate::assignments::Kind;
use crate::marking::gradebook::{GradeBook, Keyed};
use crate::marking::intake::{Intake, MOST_LISTED, Submission};
use crate::marking::record::{Enrolled, Marked, News, Opened, Settings};
use crate::marking::report;
use crate::marking::report::gradescope::Visibility;
use crate::marking::{Examiner, MachineError, ReportCard, Rubric, RunLog, Standing, Toolchain};
use crate::process::interrupt;
use crate::progress::Progress;
use crate::rng::Generator;
use crate::text::{counted, first_few};

const EXAMPLES: &str = "\
Examples:
  island-escape mark coursework.c
  island-escape mark download.zip --gradebook grades.csv --column Island --out marked
  island-escape mark --out marked
  island-escape mark --each repos/* --format csv > marks.csv";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    Junit,
    Gradescope,
}

/// Build, run and grade submissions
///
/// On Linux, a submission is confined to its own folder. Elsewhere, a class needs --wrap or --no-sandbox.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A source, an executable, or a class: a folder or a zip, as from Blackboard, Canvas or Moodle
    #[arg(required_unless_present = "out", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Take each path as one student's, such as a repository, and not as a class
    #[arg(long)]
    each: bool,
    #[command(flatten)]
    setup: SetupFlags,
    #[command(flatten)]
    book: BookFlags,
    /// Keep the course's record in this folder: results, staff's decisions, feedback and a summary.
    /// A later run brings it up to date, and takes from it any flag that is left out
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write every build and run of each student to this file, with its input and its output
    #[arg(long, value_name = "FILE", conflicts_with = "show_output")]
    log: Option<PathBuf>,
    /// End with status 1 if any grade is below this, from 0 to 100
    #[arg(long, value_name = "GRADE", value_parser = grade)]
    fail_under: Option<f64>,
    /// Instead of marking, show what an island program prints with this platform's rand()
    #[arg(long, value_name = "RNG", conflicts_with_all = ["out", "format", "fail_under", "each", "column"])]
    show_output: Option<Generator>,
    /// How to print the marks
    #[arg(long, default_value = "text")]
    format: Format,
    /// When Gradescope shows the tests [default: visible]
    #[arg(long, value_name = "WHEN", value_parser = gradescope::visibility())]
    visibility: Option<Visibility>,
    #[command(flatten)]
    threads: Threads,
    #[arg(skip)]
    remembered: Remembered,
}

fn grade(text: &str) -> Result<f64, &'static str> {
    let grade = text.parse().ok();
    let grade = grade.filter(|grade| (0.0..=100.0).contains(grade));
    grade.ok_or("give a grade from 0 to 100")
}

/// The first few submissions are enough to show a mix-up.
fn warn_of_another_assignment(kind: Kind, toolchain: &Toolchain, class: &[Submission]) {
    let sample = &class[..class.len().min(20)];
    let count = |name: &str| sample.iter().filter(|own| own.has_file_named(name)).count();
    let own = count(&toolchain.source_name);
    let others = Kind::VARIANTS.iter().filter(|&&other| other != kind);
    for other in others.filter(|other| count(other.source_name()) > own) {
        let name = other.source_name();
        warn(format_args!(
            "{name} is the {other}'s file, and is being marked as the {kind}; give --assignment {other}"
        ));
    }
}

/// Marks a download with no record. An interruption leaves some students without a card.
fn mark_without_record(
    examiner: &Examiner,
    download: &[Submission],
    progress: Progress,
) -> Result<Vec<Option<ReportCard>>, MachineError> {
    let class = Vec::from_iter(
        download
            .iter()
            .map(|own| (own, examiner.block(&own.student))),
    );
    let examined = examiner.examine_all(&class, progress, |(submission, block), examine| {
        let (handed_in, receipt) = submission.open(examiner.assignment.toolchain())?;
        Ok((examine(handed_in, block)?, Some(receipt)))
    })?;
    let cards = examined
        .into_iter()
        .map(|((own, _), examination, receipt)| {
            let receipt = receipt.unwrap_or_else(|| own.receipt.clone());
            ReportCard::new(&own.student, receipt, examination, examiner.rubric)
        });
    Ok(cards
        .map(Some)
        .pad_using(download.len(), |_| None)
        .collect())
}

/// A class that is ready to be reported.
struct MarkedClass {
    /// The download's students come first, and then the rest of the record. An interruption leaves gaps.
    cards: Vec<Option<ReportCard>>,
    /// How many students the download has. With no download, all who handed in count.
    named: usize,
    record: Option<(OutFiles, Marked)>,
    log: Option<(OutputFile, RunLog)>,
    rubric: Rubric,
    out_of: Option<f64>,
}

impl Args {
    /// `words` are the arguments that `self` was parsed from.
    pub fn run(mut self, words: &[OsString]) -> Result<Status> {
        if let Some(generator) = self.show_output {
            return show::show_output(&self.paths, &self.setup, generator);
        }
        let is_gradescope = self.format == Format::Gradescope;
        let visibility = ("--visibility", self.visibility.is_some() && !is_gradescope);
        warn_if_given(&[visibility], "without --format gradescope");
        if is_gradescope && let Some(reason) = gradescope::missing_file(&self.paths) {
            print(|out| report::gradescope::write_zero(out, &reason))?;
            let passes = self.fail_under.is_none_or(|bar| bar == 0.0);
            return Ok(Status::success_if(passes));
        }
        match remembered::recall(&mut self, words).and_then(|()| self.mark()) {
            Ok(marked) => self.report(marked),
            Err(error) if is_gradescope => {
                print(|out| report::gradescope::write_failure(out, &format!("{error:#}")))?;
                Err(error)
            }
            Err(error) => Err(error),
        }
    }

    fn mark(&self) -> Result<MarkedClass> {
        let definition = self.setup.definition()?;
        let (kind, limits) = (definition.kind, definition.setup.limits);
        let out_of = self.book.out_of.or(definition.out_of);
        let rubric = definition.setup.rubric.clone();
        let mut settings = Settings::from_iter(definition.values());
        settings.extend(self.remembered.settings.clone());
        let own_files = self.own_files(&definition.suite);
        let (log_file, log) = self.open_log(&own_files)?;
        self.ensure_sandbox(self.out.is_some())?;
        let mut assignment = self.setup.assignment(definition)?;
        let toolchain = assignment.toolchain();
        let (book, (files, opened)) = match self.is_appeal() {
            true => (None, (None, None)),
            false => (
                self.book.read()?,
                self.open_record(kind, toolchain)?.unzip(),
            ),
        };
        let download = self.submissions(toolchain, book.as_ref(), opened.as_ref())?;
        self.ensure_sandbox(download.len() > 1)?;
        warn_of_another_assignment(kind, toolchain, &download);

        interrupt::defer()?;
        let enrol = |record| self.enrol(record, &download, toolchain, book, out_of, settings);
        let enrolled = opened.map(enrol).transpose()?;
        let has_sources = match &enrolled {
            Some(record) => record.has_sources(),
            None => download.iter().any(|own| own.may_need_compiler(toolchain)),
        };
        let runner = &self.setup.runner(toolchain, &own_files);
        let prepare = || {
            assignment.prepare(runner)?;
            assignment.toolchain().describe(runner)
        };
        let compiler = match has_sources.then(prepare).transpose() {
            Err(_) if interrupt::requested() => None,
            compiler => compiler?,
        };
        let examiner = Examiner {
            assignment: &*assignment,
            rubric: &rubric,
            runner,
            log: &log,
            limits,
            has_sources,
            compiler: compiler.as_deref(),
            wrapper: runner.wrapper(),
        };
        let mut news = News::default();
        let (cards, marked) = self.threads.install(|| {
            with_progress(|progress| match enrolled {
                Some(record) => record.mark(&examiner, self.book.hold, progress, &mut news),
                None => Ok((mark_without_record(&examiner, &download, progress)?, None)),
            })
        })??;
        assignment.shortcomings().into_iter().for_each(warn);
        assignment.why_no_lines().into_iter().for_each(warn);
        tell_news(news);
        let is_absent = |card: &&ReportCard| card.standing == Standing::Absent;
        let with_work = cards.len() - cards.iter().flatten().filter(is_absent).count();
        Ok(MarkedClass {
            named: if download.is_empty() {
                with_work
            } else {
                download.len()
            },
            cards,
            record: files.zip(marked),
            log: log_file.zip(Some(log)),
            rubric,
            out_of,
        })
    }

    /// Whether the command logs a source that the record holds. The record then stays as it is.
    fn is_appeal(&self) -> bool {
        let is_stored = |path: &PathBuf| {
            let mut folders = iproduct!(&self.out, ["sources", "mended"]);
            folders.any(|(out, name)| is_within(path, &out.join(name)))
        };
        self.log.is_some() && !self.paths.is_empty() && self.paths.iter().all(is_stored)
    }

    fn ensure_sandbox(&self, is_for_a_class: bool) -> Result<()> {
        ensure!(
            !(is_for_a_class && self.setup.lacks_sandbox()),
            "this machine has no sandbox (Linux's Landlock), so a submission could read and change your \
             files; give your own sandbox with --wrap, or go without one with --no-sandbox"
        );
        Ok(())
    }

    /// The inputs and the record. `suite` is the folder of cases that the assignment's file names.
    fn own_files(&self, suite: &Option<PathBuf>) -> Vec<PathBuf> {
        let (setup, book) = (&self.setup, &self.book.gradebook);
        let others = [&setup.assignment, &setup.suite, suite, book, &self.out];
        let files = self.paths.iter().chain(others.into_iter().flatten());
        files.cloned().collect()
    }

    fn open_log(&self, own_files: &[PathBuf]) -> Result<(Option<OutputFile>, RunLog)> {
        let Some(path) = &self.log else {
            return Ok(Default::default());
        };
        for input in own_files {
            ensure!(
                !is_within(path, input),
                "--log {} would write over or into {}; choose another file",
                path.display(),
                input.display()
            );
        }
        let log = RunLog::new().context("cannot make a temporary file for --log")?;
        Ok((Some(OutputFile::open(path)?), log))
    }

    fn enrol(
        &self,
        record: Opened,
        download: &[Submission],
        toolchain: &Toolchain,
        book: Option<GradeBook>,
        out_of: Option<f64>,
        settings: Settings,
    ) -> Result<Enrolled> {
        ensure!(
            book.is_some() || record.students().all(|student| student.group.is_none()),
            "this record has groups, and needs --gradebook to know their members"
        );
        let ids = book.as_ref().map(GradeBook::ids).unwrap_or_default();
        let plan = |class: &[Keyed]| {
            let plan = book.map(|book| self.book.plan(book, class, download.len(), out_of));
            plan.transpose()
        };
        let mut news = News::default();
        let mut enrolled = record.enrol(download, toolchain, &ids, plan, &mut news)?;
        enrolled.note_settings(settings, self.remembered.text.as_deref(), &mut news)?;
        tell_news(news);
        Ok(enrolled)
    }

    fn submissions(
        &self,
        toolchain: &Toolchain,
        book: Option<&GradeBook>,
        record: Option<&Opened>,
    ) -> Result<Vec<Submission>> {
        if self.paths.is_empty() {
            return Ok(Vec::new());
        }
        let mut roster = book.map(GradeBook::roster).unwrap_or_default();
        for student in record.into_iter().flat_map(Opened::students) {
            roster.add(&student.id, &student.name);
        }
        let intake = Intake { toolchain, roster };
        let found = match self.format {
            Format::Gradescope => gradescope::one_submission(&intake, &self.paths, self.each)?,
            _ if self.each => intake.each(&self.paths)?,
            _ => intake.classes(&self.paths)?,
        };
        found.warnings.iter().for_each(warn);
        ensure!(
            !found.submissions.is_empty(),
            "found no submissions; give a source such as {}, an executable, or a folder or zip of them",
            toolchain.source_name
        );
        Ok(match book {
            Some(book) => book.with_members(found.submissions),
            None => found.submissions,
        })
    }

    fn open_record(&self, kind: Kind, toolchain: &Toolchain) -> Result<Option<(OutFiles, Opened)>> {
        let Some(folder) = &self.out else {
            warn_if_given(&[("--out-of", self.book.out_of.is_some())], "without --out");
            return Ok(None);
        };
        for class in self.paths.iter().filter(|_| !self.each) {
            ensure!(
                !is_within(folder, class),
                "--out {} lies in {}, where it would pass for a student; choose another folder",
                folder.display(),
                class.display()
            );
        }
        let book = self.book.gradebook.as_deref();
        OutFiles::open(folder, kind, toolchain, book, &self.paths).map(Some)
    }

    fn report(&self, marked: MarkedClass) -> Result<Status> {
        let expected = marked.cards.len();
        let named = marked.cards.iter().take(marked.named).flatten().count();
        let class = marked.cards.into_iter().flatten().collect_vec();
        let printed = print(|out| self.write(out, &class[..named], &class));
        let logged = match marked.log {
            Some((file, log)) if class.len() == expected => file.write(|out| log.write(out)),
            Some(_) => {
                tell("--log was not written, because marking was interrupted");
                Ok(())
            }
            None => Ok(()),
        };
        match marked.record {
            Some((files, record)) => {
                files.publish(record, &class, &marked.rubric, marked.out_of)?
            }
            None if self.out.is_some() && !self.is_appeal() => tell(
                "the finished results are stored in --out; run the same command again to go on",
            ),
            None => {}
        }
        printed.and(logged)?;
        let status = self.status(&class[..named], &class);
        Ok(status.unless_cut_short(class.len(), expected, "submissions"))
    }

    /// Reports the students who were `named`. The figures at the end of a text cover the whole `class`.
    fn write(
        &self,
        out: &mut Stdout,
        named: &[ReportCard],
        class: &[ReportCard],
    ) -> io::Result<()> {
        match (self.format, named.first()) {
            (Format::Text, _) => {
                report::checklist::write(out, named)?;
                report::figures::write(out, class)
            }
            (Format::Json, _) => report::json::write(out, named),
            (Format::Csv, _) => report::csv::write(out, named),
            (Format::Junit, _) => report::junit::write(out, named),
            (Format::Gradescope, Some(only)) => {
                report::gradescope::write(out, only, self.visibility.unwrap_or_default())
            }
            (Format::Gradescope, None) => {
                report::gradescope::write_failure(out, "it was interrupted")
            }
        }
    }

    fn status(&self, named: &[ReportCard], class: &[ReportCard]) -> Status {
        let is_unmarked = |card: &&ReportCard| card.standing == Standing::Unmarked;
        let unmarked = class.iter().filter(is_unmarked).collect_vec();
        if let Some(cause) = unmarked.first().and_then(|first| first.error.as_ref()) {
            let names: Vec<_> = unmarked.iter().map(|card| card.name.as_str()).collect();
            tell(format_args!(
                "{} not marked, because this machine failed: {}",
                counted(names.len(), "submission"),
                first_few(&names, MOST_LISTED).join("; ")
            ));
            tell(format_args!("the first failure: {cause}"));
        }
        let bar = self.fail_under.unwrap_or(0.0);
        let grades = named.iter().filter_map(ReportCard::grade);
        let below = grades.filter(|&grade| grade < bar).count();
        if below > 0 {
            let grades = counted(below, "grade");
            tell(format_args!("{grades} below --fail-under {bar}"));
        }
        Status::success_if(unmarked.is_empty() && below == 0)
    }
}
