//! The island as an assignment: the suite's cases, then the experiments, then the findings.

use std::time::Duration;

use enumset::EnumSet;

use super::evidence::{CaseRun, Evidence};
use super::experiments::{self, Lab, Workbench};
use super::findings::{self, Source};
use super::rule::{self, Rule};
use super::score;
use super::settings::Settings;
use super::suite::{Case, Suite};
use crate::assignments::setup::{C_COMPILER, C_FLAGS, Defaults, Setup};
use crate::assignments::shim::{Draws, Shims};
use crate::marking::{
    Assessment, Assignment, BuiltSubmission, CaseMark, File, Finding, Findings, Job, MachineError,
    Program, Run, Runner, Toolchain, abnormal_end,
};
use crate::process::End;
use crate::rng::Generator;

pub(in crate::assignments) const DEFAULTS: Defaults = Defaults {
    source_name: "coursework.c",
    compiler: C_COMPILER,
    flags: C_FLAGS,
    time_limit: Duration::from_secs(2),
    rubric: rule::rubric,
};

pub struct Island {
    setup: Setup,
    settings: Settings,
    toolchain: Toolchain,
    suite: Suite,
    unseen: Vec<Case>,
    shims: Shims,
}

impl Assignment for Island {
    fn toolchain(&self) -> &Toolchain {
        &self.toolchain
    }

    fn assess(&self, submission: &BuiltSubmission) -> Result<Assessment, MachineError> {
        let BuiltSubmission {
            runner,
            source,
            built,
        } = *submission;
        let program = match &built.program {
            Ok(program) => program,
            Err(why) => {
                let cases = self
                    .suite
                    .cases
                    .iter()
                    .map(|case| score::not_run(case, why, &self.settings));
                return Ok(without_program(why, cases.collect()));
            }
        };
        let mut runs = self.run_cases(runner, program, &self.suite.cases)?;
        let cases = runs
            .iter()
            .map(|one| score::case_mark(one, &self.settings))
            .collect();
        if runs
            .iter()
            .all(|one| matches!(one.run.end, End::NotStarted(_)))
            && let Some((_, why)) = runs.first().and_then(|first| abnormal_end(&first.run))
        {
            return Ok(without_program(&why, cases));
        }

        runs.retain(|one| score::is_scored(&one.case, &self.settings));
        let mut evidence = Evidence {
            cases: runs,
            ..Evidence::default()
        };
        if let Some(source) = source {
            evidence.has_right_numbers = have_right_numbers(&evidence.cases) && {
                let valid = self
                    .unseen
                    .iter()
                    .filter(|case| case.expected.map().is_some());
                have_right_numbers(&self.run_cases(runner, program, valid)?)
            };
            experiments::run(self.workbench(runner), source, &self.unseen, &mut evidence)?;
        }
        let source = source.map(|bytes| Source {
            bytes,
            warnings: &built.warnings,
        });
        Ok(Assessment {
            cases,
            ..findings::judge(&evidence, source, &self.settings)
        })
    }
}

fn have_right_numbers(runs: &[CaseRun]) -> bool {
    runs.iter()
        .all(|one| !one.is_valid() || one.has_right_numbers())
}

fn without_program(why: &str, cases: Vec<CaseMark>) -> Assessment {
    let findings = Findings::all(EnumSet::<Rule>::all(), &Finding::no_program(why));
    Assessment {
        cases,
        ..findings.into()
    }
}

impl Island {
    pub fn new(setup: Setup, settings: Settings, suite: Suite) -> Self {
        Self {
            toolchain: Toolchain::c(setup.compiler.clone(), &setup.source_name),
            unseen: Suite::unseen(&settings.coursework),
            shims: Shims::default(),
            setup,
            settings,
            suite,
        }
    }

    /// What `source` does with `map` where `rand()` is that of `generator`. The error says why it cannot be run.
    pub fn run_as_on(
        &self,
        runner: &dyn Runner,
        source: &[u8],
        map: Option<&[u8]>,
        generator: Generator,
    ) -> Result<Result<Run, String>, MachineError> {
        Ok(match Lab::open(self.workbench(runner), false, source)? {
            Some(mut lab) => {
                lab.draw_limit = u32::MAX;
                Ok(lab.observe_file(map, Draws::Library(generator))?.run)
            }
            None => {
                let why = self.toolchain.compile(runner, source)?.program.err();
                Err(why.unwrap_or(
                    "our own rand does not work with this compiler and this program".into(),
                ))
            }
        })
    }

    /// The suite's first valid map.
    pub fn example(&self) -> Option<&Case> {
        self.suite
            .cases
            .iter()
            .find(|case| case.expected.map().is_some())
    }

    fn workbench<'a>(&'a self, runner: &'a dyn Runner) -> Workbench<'a> {
        Workbench {
            runner,
            setup: &self.setup,
            settings: &self.settings,
            shims: &self.shims,
        }
    }

    fn run_cases<'a>(
        &self,
        runner: &dyn Runner,
        program: &Program,
        cases: impl IntoIterator<Item = &'a Case>,
    ) -> Result<Vec<CaseRun>, MachineError> {
        let mut has_hung = false;
        let run_case = |case: &Case| {
            let map = case
                .file
                .as_ref()
                .map(|file| File::new(&*self.settings.coursework.map_file, file));
            let run = runner.run(&Job {
                confirms_time_out: !has_hung,
                ..program.job(map, self.setup.limits)
            })?;
            has_hung |= run.end == End::TimedOut;
            Ok(CaseRun::new(case, run, &self.settings))
        };
        cases.into_iter().map(run_case).collect()
    }
}
