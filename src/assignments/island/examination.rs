//! The runs that need the source: with the sanitizers, and with scripted draws.

use super::calls::{file_name_fault, judge_seed};
use super::conduct::Response;
use super::experiments::{FileForm, Lab, Observation, gentle_run, test_the_walk};
use super::rule::Rule;
use super::sheet::Sheet;
use super::suite::Case;
use super::{Island, sanitizer};
use crate::assignments::shim::{Draws, Log};

use crate::marking::{Bench, Finding, MachineError, Run};
use crate::process::End;
use crate::rng::Generator;

const REAL_DRAWS: Draws = Draws::Library(Generator::Glibc);

pub struct Examination<'a> {
    island: &'a Island,
    bench: &'a Bench<'a>,
    /// The real build's, but for those that only the shim build could show.
    pub responses: Vec<Response<'a>>,
    /// What the shim build did with a map that few faults can spoil.
    pub gentle: Option<(Case, Run)>,
    /// Why the program refuses valid maps, where that is known.
    pub refusal_hint: &'static str,
    /// The experiments had a table to read.
    saw_a_table: bool,
}

impl<'a> Examination<'a> {
    pub fn new(island: &'a Island, bench: &'a Bench, responses: Vec<Response<'a>>) -> Self {
        let saw_a_table = bench.source.is_none() && responses.iter().any(Response::has_a_table);
        Self {
            island,
            bench,
            responses,
            gentle: None,
            refusal_hint: "",
            saw_a_table,
        }
    }

    /// The fault that kept the program from printing a table, if it printed none.
    pub fn hider(&self, sheet: &Sheet) -> Option<Rule> {
        let refuses_valid = self
            .responses
            .iter()
            .any(|response| response.is_valid() && response.refuses);
        let hiders = [Rule::FileName]
            .into_iter()
            .filter(|_| self.gentle.is_none())
            .chain(refuses_valid.then_some(Rule::Validation));
        sheet
            .first_failed(hiders.chain([Rule::Layout, Rule::Memory, Rule::Exit]))
            .filter(|_| !self.saw_a_table)
    }

    pub fn run(
        &mut self,
        source: &[u8],
        numbers_pass: bool,
        sheet: &mut Sheet,
    ) -> Result<(), MachineError> {
        let mut sanitized = self.open(true, source)?;
        if sanitized.is_none() {
            sheet.record(
                Rule::Memory,
                Finding::skipped(
                    "The sanitizers do not work here, with this compiler and this program.",
                ),
            );
        }
        // Most right programs need no third build: the sanitized one logs the calls too.
        if numbers_pass && self.is_right_on_unseen_maps()? {
            self.saw_a_table = true;
            sheet.record_all(Rule::OF_THE_WALK | Rule::FileName, &Finding::PASS);
        }
        let ends_well = self
            .responses
            .iter()
            .all(|response| response.run.status().is_some());
        if let Some(lab) = sanitized.as_ref().filter(|_| self.saw_a_table && ends_well) {
            let log = self.judge_memory(lab, source, sheet)?;
            if let Some(log) = log {
                sheet.record(Rule::Seed, judge_seed(&log, &self.island.coursework));
                return Ok(());
            }
        }

        let Some(mut lab) = self.open(false, source)? else {
            self.give_up(sheet);
            return Ok(());
        };
        self.experiment(&mut lab, sheet)?;
        if let Some(sanitized) = sanitized
            .as_mut()
            .filter(|_| sheet.get(Rule::Memory).is_none())
        {
            (sanitized.form, sanitized.hands_over_map, sanitized.hangs) =
                (lab.form, lab.hands_over_map, lab.hangs);
            self.judge_memory(sanitized, source, sheet)?;
        }
        Ok(())
    }

    fn open(&self, is_sanitized: bool, source: &[u8]) -> Result<Option<Lab<'a>>, MachineError> {
        self.island
            .shim(self.bench.runner, is_sanitized)?
            .map_or(Ok(None), |shim| {
                Lab::open(self.island, self.bench.runner, shim, source)
            })
    }

    fn give_up(&mut self, sheet: &mut Sheet) {
        self.saw_a_table |= self.responses.iter().any(Response::has_a_table);
        sheet.record_all(Rule::NEED_THE_SHIM, &Finding::skipped("The program does not work with our own rand, srand and fopen in place of the library's."));
        sheet
            .needs_look
            .push("it could not be built or run with scripted draws".into());
    }

    /// Matching every number of these maps leaves no room for a fault in the walk.
    fn is_right_on_unseen_maps(&self) -> Result<bool, MachineError> {
        let Ok(program) = &self.bench.built.program else {
            return Ok(false);
        };
        for case in self
            .island
            .unseen
            .iter()
            .filter(|case| case.expected.map().is_some())
        {
            let job = program.job(
                case.file.as_deref().map(|file| self.island.map_file(file)),
                self.island.setup.limits,
            );
            if !case
                .expected
                .judge(&self.bench.runner.run(&job)?.stdout, false)
                .numbers
                .pass()
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn experiment(&mut self, lab: &mut Lab, sheet: &mut Sheet) -> Result<(), MachineError> {
        let coursework = &self.island.coursework;
        // This run is waited for, to see how it ends.
        let (map, mut seen) = gentle_run(lab)?;
        let Some(log) = seen.log.clone() else {
            self.give_up(sheet);
            return Ok(());
        };
        lab.hangs = seen.run.end == End::TimedOut
            || self
                .responses
                .iter()
                .any(|response| response.run.end == End::TimedOut);
        if let Some(fault) = file_name_fault(lab, &log, &seen)? {
            sheet.fail(Rule::FileName, fault);
            if log.names_read.is_empty() {
                if seen.has_a_table() {
                    sheet.record(Rule::Seed, judge_seed(&log, coursework));
                }
                return Ok(());
            }
            lab.hands_over_map = true;
            seen = gentle_run(lab)?.1;
        } else if !log.names_read.is_empty() || seen.has_a_table() {
            sheet.pass(Rule::FileName);
        }
        if !seen.has_a_table() && seen.run.end != End::TimedOut {
            seen = self.find_file_form(lab)?.unwrap_or(seen);
        }
        for index in 0..self.responses.len() {
            let response = &self.responses[index];
            // A crash or a kill loses what the real build had printed.
            if lab.hands_over_map || (!response.is_valid() && response.run.status().is_none()) {
                let mut run = lab
                    .observe_file(response.case.file.as_deref(), REAL_DRAWS)?
                    .run;
                if !lab.hands_over_map {
                    run.end = response.run.end;
                }
                self.responses[index] = self.island.response(response.case, run);
            }
        }

        if let Some(log) = seen
            .log
            .as_ref()
            .filter(|log| log.draws > 0 || log.seedings > 0 || seen.has_a_table())
        {
            sheet.record(Rule::Seed, judge_seed(log, coursework));
        }
        self.saw_a_table |= seen.has_a_table();
        if seen.has_a_table() && !sheet.undecided().is_disjoint(Rule::OF_THE_WALK) {
            test_the_walk(lab, sheet)?;
        }
        self.gentle = Some((
            Case::new(
                "a simple map".into(),
                Some(lab.form.file(&map).into()),
                coursework,
            ),
            seen.run,
        ));
        Ok(())
    }

    /// Leaves `lab` with a form of file that the program accepts, if there is one.
    fn find_file_form(&mut self, lab: &mut Lab) -> Result<Option<Observation>, MachineError> {
        for &form in &FileForm::ALL[1..] {
            lab.form = form;
            let (_, seen) = gentle_run(lab)?;
            if seen.has_a_table() {
                self.refusal_hint = match form {
                    FileForm::FinalNewline => {
                        " It accepts a map once a newline follows the last row, but the last line needs none."
                    }
                    _ => {
                        " It accepts a map once its lines end in \\r\\n, as on Windows, but they end in \\n alone."
                    }
                };
                return Ok(Some(seen));
            }
        }
        lab.form = FileForm::NoFinalNewline;
        Ok(None)
    }

    /// Gives the log of a run that printed its tables, if there was one.
    fn judge_memory(
        &self,
        lab: &Lab,
        source: &[u8],
        sheet: &mut Sheet,
    ) -> Result<Option<Log>, MachineError> {
        let finding = |seen: &Observation| {
            // A sanitizer that fails before the program starts has found nothing in it.
            seen.log.as_ref()?;
            sanitizer::finding(&seen.run.stderr, &self.island.setup.source_name, source)
        };
        let mut whole_log = None;
        let mut hider = None;
        for case in &self.island.unseen {
            let file = case
                .expected
                .map()
                .map(|map| lab.form.file(map).into_bytes())
                .or(case.file.clone());
            let seen = lab.observe_file(file.as_deref(), REAL_DRAWS)?;
            let Some(found) = finding(&seen) else {
                whole_log = whole_log.or(seen.log.clone().filter(|_| seen.has_a_table()));
                continue;
            };
            let kind = if case.expected.map().is_some() {
                "a valid map"
            } else {
                "an invalid map"
            };
            let found = format!("On {kind} like {}, {found}", case.name);
            // What a broken rule of the walk causes is told there, and not charged as a second fault.
            let cause = sheet.first_failed([
                Rule::Edges,
                Rule::NoEscape,
                Rule::StepLimit,
                Rule::Directions,
                Rule::Walks,
            ]);
            match cause {
                Some(_) if hider.is_some() => {}
                Some(cause)
                    if case.expected.map().is_some() && finding(&gentle_run(lab)?.1).is_none() =>
                {
                    sheet.add(cause, &found);
                    hider = Some(cause);
                }
                _ => {
                    sheet.fail(Rule::Memory, format!("A right program stays inside its arrays, and does nothing that C leaves undefined. {found}"));
                    return Ok(whole_log);
                }
            }
        }
        match hider {
            Some(cause) => sheet.block(Rule::Memory, cause),
            None if whole_log.is_some() => sheet.pass(Rule::Memory),
            None => {}
        }
        Ok(whole_log)
    }
}
