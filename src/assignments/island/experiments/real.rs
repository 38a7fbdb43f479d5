//! The runs of the real build.

use super::shim_build::RunContext;
use crate::assignments::island::evidence::CaseRun;
use crate::assignments::island::suite::Case;
use crate::marking::{MachineError, Program, Run};
use crate::process::{End, has_fixed_addresses};

/// Where addresses are random, a program may behave alike in many runs by chance.
const REPEATS_WITH_RANDOM_ADDRESSES: usize = 12;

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
        cases.into_iter().map(|case| self.run_case(case)).collect()
    }

    pub fn run_case(self, case: &Case) -> Result<CaseRun, MachineError> {
        Ok(CaseRun::new(case, self.run(case)?, self.context.settings))
    }

    /// Repeats runs on valid maps, starting with a map whose numbers were wrong, and says whether any came out differently.
    pub fn is_unsteady(self, runs: &[CaseRun]) -> Result<bool, MachineError> {
        let can_be_repeated =
            |one: &&CaseRun| one.is_valid() && one.run.end != End::TimedOut && !one.run.flooded;
        let mut runs: Vec<_> = runs.iter().filter(can_be_repeated).collect();
        runs.sort_by_key(|one| one.has_right_numbers());
        let repeats = if has_fixed_addresses() {
            1
        } else {
            REPEATS_WITH_RANDOM_ADDRESSES
        };
        for first in runs.iter().cycle().take(repeats) {
            let again = self.run(&first.given)?;
            if (again.end, &again.stdout) != (first.run.end, &first.run.stdout) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn run(self, case: &Case) -> Result<Run, MachineError> {
        let map = case.file.as_deref().map(|file| self.context.map_file(file));
        let purpose = format!("run the case {}", case.name);
        self.context
            .runner
            .run(&self.program.job(purpose, map, self.context.setup.limits))
    }
}
