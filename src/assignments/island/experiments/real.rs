//! The runs of the real build.

use super::shim_build::{RunContext, ShimBuild};
use crate::assignments::island::evidence::CaseRun;
use crate::assignments::island::suite::Case;
use crate::assignments::shim::{Build, Draws, StopAt};
use crate::marking::{MachineError, Program, Run};
use crate::process::{End, has_fixed_addresses};
use crate::rng::Generator;

/// Where addresses are random, a program may behave alike in many runs by chance.
const REPEATS_WITH_RANDOM_ADDRESSES: usize = 12;
/// Cases are no longer retried after this many in which only the real build hangs.
const HANGS_OF_REAL_BUILD_ALONE: usize = 2;

#[derive(Clone, Copy)]
pub struct RealBuild<'a> {
    pub context: RunContext<'a>,
    pub program: &'a Program,
}

impl RealBuild<'_> {
    pub fn run_cases<'c>(
        self,
        cases: impl IntoIterator<Item = &'c Case>,
    ) -> Result<Vec<CaseRun>, MachineError> {
        let runs = cases.into_iter().map(|case| self.run_case(case));
        let mut runs = runs.collect::<Result<Vec<_>, _>>()?;
        self.check_time_outs(&mut runs)?;
        Ok(runs)
    }

    /// Checks each run that we cut short against the shim build, whose progress we can see. If the shim build ends,
    /// the real build is run again with its whole time limit.
    fn check_time_outs(self, runs: &mut [CaseRun]) -> Result<(), MachineError> {
        let mut hangs_left = HANGS_OF_REAL_BUILD_ALONE;
        for case_run in runs
            .iter_mut()
            .filter(|case_run| case_run.run.was_cut_short)
        {
            let Ok(shim) = ShimBuild::open(self.context, Build::Traced)? else {
                break;
            };
            shim.begin("check a run that was cut short");
            let watched = shim.run_case(&case_run.given)?;
            if watched.run.end != End::TimedOut && !watched.ran_out_of_draws() {
                let run = self.run(&case_run.given, true)?;
                hangs_left -= usize::from(run.end == End::TimedOut);
                *case_run = CaseRun::new(&case_run.given, run, self.context.settings);
            }
            // A program that hangs before it opens a file does so on every map.
            let opens_none = watched.log.is_some_and(|log| log.names_read.is_empty());
            if hangs_left == 0 || (opens_none && case_run.run.was_cut_short) {
                break;
            }
        }
        Ok(())
    }

    /// Repeats each run that printed too much, with the call at fault muted. The repeat counts if muting was enough.
    pub fn mute_floods(self, mut runs: Vec<CaseRun>) -> Result<Vec<CaseRun>, MachineError> {
        for case_run in runs.iter_mut().filter(|case_run| case_run.run.flooded) {
            let Ok(shim) = ShimBuild::open(self.context, Build::Traced)? else {
                break;
            };
            shim.begin("repeat a case, with its flood muted");
            let (file, draws) = (
                case_run.given.file.as_deref(),
                Draws::Library(Generator::Glibc),
            );
            let run = shim.run(file, shim.config(draws))?;
            let mut muted = CaseRun::new(&case_run.given, run, self.context.settings);
            if muted.is_muted() && !muted.run.flooded && !muted.ran_out_of_draws() {
                muted.place = shim.call_at(file, draws, StopAt::Muting)?.into();
                *case_run = muted;
            }
        }
        Ok(runs)
    }

    pub fn run_case(self, case: &Case) -> Result<CaseRun, MachineError> {
        let run = self.run(case, false)?;
        Ok(CaseRun::new(case, run, self.context.settings))
    }

    /// Whether a repeated run on a valid map comes out differently. Maps with wrong numbers are tried first.
    pub fn is_unsteady(self, runs: &[CaseRun]) -> Result<bool, MachineError> {
        let can_be_repeated = |case_run: &&CaseRun| {
            case_run.is_valid()
                && case_run.run.end != End::TimedOut
                && !case_run.run.flooded
                && !case_run.is_muted()
        };
        let mut runs: Vec<_> = runs.iter().filter(can_be_repeated).collect();
        runs.sort_by_key(|case_run| case_run.has_right_numbers());
        let repeats = if has_fixed_addresses() {
            1
        } else {
            REPEATS_WITH_RANDOM_ADDRESSES
        };
        for first in runs.iter().cycle().take(repeats) {
            let again = self.run(&first.given, false)?;
            if (again.end, &again.stdout) != (first.run.end, &first.run.stdout) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn run(self, case: &Case, gets_full_time: bool) -> Result<Run, MachineError> {
        let map = case.file.as_deref().map(|file| self.context.map_file(file));
        let (purpose, builds) = (format!("run the case {}", case.name), self.context.builds);
        let mut job = self.program.job(purpose, map, builds.setup.limits);
        job.gets_full_time = gets_full_time;
        builds.runner.run(&job)
    }
}
