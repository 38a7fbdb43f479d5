//! The island as an assignment: the suite's cases, then the experiments, then the findings.

use std::time::Duration;

use enumset::EnumSet;

use super::evidence::CaseRun;
use super::experiments::{self, RealBuild, RunContext};
use super::findings::{self, Source};
use super::rule::{self, Rule};
use super::score;
use super::settings::MarkingSettings;
use super::suite::{Case, Suite};
use crate::assignments::setup::{C_COMPILER, C_FLAGS, Defaults, Setup};
use crate::assignments::shim::{Build, Builds, Draws, NoShim, ShimConfig, Shims};
use crate::marking::{
    Assessment, Assignment, BuiltSubmission, CaseMark, Finding, Findings, MachineError, Run,
    Runner, Toolchain, abnormal_end,
};
use crate::process::{End, is_memory_limited};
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
    settings: MarkingSettings,
    toolchain: Toolchain,
    suite: Suite,
    unseen: Vec<Case>,
    shims: Shims,
}

impl Assignment for Island {
    fn toolchain(&self) -> &Toolchain {
        &self.toolchain
    }

    fn settings(&self) -> String {
        let cases: Vec<_> = (self.suite.cases.iter())
            .map(|case| (&case.name, &case.file, case.expected.output()))
            .collect();
        format!("{} {:?} {cases:?}", self.setup.settings(), self.settings)
    }

    fn try_tools(&self, runner: &dyn Runner) -> Result<(), MachineError> {
        self.shims
            .toolchain(runner, &self.setup, Build::Sanitized)
            .map(drop)
    }

    fn shortcomings(&self) -> Option<String> {
        let cause = match is_memory_limited() {
            true => {
                "the sanitizers reserve more address space than ulimit -v or -d allows; lift that limit"
            }
            false => "the sanitizers do not work with this compiler and wrapper",
        };
        self.shims
            .lacks(Build::Sanitized)
            .then(|| format!("the rule `memory` is skipped, because {cause}"))
    }

    fn tool_limits(&self) -> Vec<String> {
        self.shims.tool_limits()
    }

    fn assess(&self, submission: &BuiltSubmission) -> Result<Assessment, MachineError> {
        let BuiltSubmission {
            runner,
            source,
            built,
        } = *submission;
        let without_program = |why: &str, cases: Vec<CaseMark>| {
            let finding = Finding::no_program(why, built, &self.setup.source_name);
            Ok(Assessment {
                cases,
                ..Findings::all(EnumSet::<Rule>::all(), &finding).into()
            })
        };
        let program = match &built.program {
            Ok(program) => program,
            Err(why) => {
                let not_run = |case| score::not_run(case, why, &self.settings);
                return without_program(why, self.suite.cases.iter().map(not_run).collect());
            }
        };
        let builds = self.shims.builds_of(source, runner, &self.setup);
        let real = RealBuild {
            context: self.context(&builds),
            program,
        };
        let mut runs = real.run_cases(&self.suite.cases)?;
        let cases = runs
            .iter()
            .map(|case_run| score::case_mark(case_run, &self.settings))
            .collect();
        let did_not_start = |case_run: &CaseRun| matches!(case_run.run.end, End::NotStarted(_));
        if runs.iter().all(did_not_start)
            && let Some((_, why)) = runs.first().and_then(|first| abnormal_end(&first.run))
        {
            return without_program(&why, cases);
        }

        runs.retain(|case_run| score::is_scored(&case_run.given, &self.settings));
        let evidence = experiments::gather(real, source.is_some(), runs, &self.unseen)?;
        let source = source.map(|bytes| Source {
            bytes,
            warnings: &built.warnings,
            name: &self.setup.source_name,
        });
        Ok(Assessment {
            cases,
            ..findings::judge(&evidence, source, &self.settings)
        })
    }
}

impl Island {
    pub fn new(setup: Setup, settings: MarkingSettings, suite: Suite) -> Self {
        Self {
            toolchain: Toolchain::c(setup.compiler.clone(), &setup.source_name),
            unseen: Suite::unseen(&settings.coursework),
            shims: Shims::default(),
            setup,
            settings,
            suite,
        }
    }

    /// Runs `source` on `map`, with `generator` as its `rand()`. The inner error says why it cannot be run.
    pub fn run_as_on(
        &self,
        runner: &dyn Runner,
        source: &[u8],
        map: Option<&[u8]>,
        generator: Generator,
    ) -> Result<Result<Run, String>, MachineError> {
        let builds = self.shims.builds_of(Some(source), runner, &self.setup);
        let program = match builds.get(Build::Plain)? {
            Ok(program) => program,
            Err(NoShim::OnThisMachine) => {
                return Ok(Err("our own rand does not work with this compiler".into()));
            }
            Err(NoShim::ForThisSource) => {
                let why = self.toolchain.compile(runner, source)?.program.err();
                let otherwise = "it does not build with our own rand, srand and fopen";
                return Ok(Err(why.unwrap_or(otherwise.into())));
            }
        };
        let config = ShimConfig::new(Draws::Library(generator), u32::MAX);
        let mut job = program.job("show the output", config, self.setup.limits);
        job.files
            .extend(map.map(|map| self.context(&builds).map_file(map)));
        runner.run(&job).map(Ok)
    }

    /// The suite's first valid map.
    pub fn example(&self) -> Option<&Case> {
        self.suite
            .cases
            .iter()
            .find(|case| case.expected.map().is_some())
    }

    fn context<'a>(&'a self, builds: &'a Builds) -> RunContext<'a> {
        RunContext {
            builds,
            settings: &self.settings,
            mutes: false,
        }
    }
}
