//! The runs of a program: on the suite, under the sanitizers, and with scripted draws. This module judges nothing.

mod broken_walk;
mod edges;
mod fit;
mod memory;
mod moves;
mod places;
mod plan;
mod real;
mod refine;
mod refusals;
mod scripted;
mod shim_build;
mod tester;
mod walk;

pub use real::RealBuild;
pub use shim_build::RunContext;

use self::shim_build::ShimBuild;
use super::evidence::{CaseRun, Evidence};
use super::suite::Case;
use crate::assignments::shim::Build;
use crate::marking::MachineError;

/// `cases` are the real build's runs on the scored cases, and `unseen` are cases that no suite has.
pub fn gather(
    mut real: RealBuild,
    has_source: bool,
    cases: Vec<CaseRun>,
    unseen: &[Case],
) -> Result<Evidence, MachineError> {
    let are_right = |runs: &[CaseRun]| {
        runs.iter()
            .all(|case| !case.is_valid() || case.has_right_numbers())
    };
    real.context.mutes = cases.iter().any(|case| case.run.flooded);
    let cases = real.mute_floods(cases)?;
    let valid_unseen = unseen.iter().filter(|case| case.expected.map().is_some());
    let has_right_numbers =
        are_right(&cases) && are_right(&real.mute_floods(real.run_cases(valid_unseen)?)?);
    let mut evidence = Evidence {
        is_unsteady: !has_right_numbers && real.is_unsteady(&cases)?,
        cases,
        has_right_numbers,
        ..Evidence::default()
    };
    let shim = match has_source {
        true => gather_from_source(real.context, unseen, &mut evidence)?,
        false => None,
    };
    // A program that accepts every valid map has earned its refusals of the invalid maps.
    let has_tables = |case: &CaseRun| case.has_a_table() && case.ends_rightly();
    if !evidence.valid_cases().all(has_tables) {
        refusals::check(real, shim.as_ref(), &mut evidence)?;
    }
    Ok(evidence)
}

/// Gives the build that the scripted runs were made with, if there were any.
fn gather_from_source<'a>(
    context: RunContext<'a>,
    unseen: &[Case],
    evidence: &mut Evidence,
) -> Result<Option<ShimBuild<'a>>, MachineError> {
    let sanitized = ShimBuild::open(context, Build::Sanitized)?;
    // A program with nothing to explain needs no further build: the sanitized build logs the calls too.
    let is_right = |case: &CaseRun| case.ends_rightly() && case.layout_faults.is_empty();
    let is_faultless = evidence.has_right_numbers && evidence.cases.iter().all(is_right);
    if let Some(shim) = sanitized.as_ref().ok().filter(|_| is_faultless)
        && memory::is_clean_and_seeded(shim, unseen, evidence)?
    {
        return Ok(None);
    }

    let mut traced = ShimBuild::open(context, Build::Traced)?.ok();
    if let Some(shim) = &mut traced {
        scripted::run(shim, evidence)?;
    }
    let traced = traced.filter(|_| evidence.scripted.is_some());
    evidence.sanitized = Some(match sanitized {
        Ok(shim) => Ok(memory::sanitize(shim, traced.as_ref(), unseen)?),
        Err(why) => Err(why),
    });
    Ok(traced)
}
