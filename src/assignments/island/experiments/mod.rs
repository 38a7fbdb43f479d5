//! The runs of a program: on the suite, under the sanitizers, and with scripted draws. They judge nothing.

mod broken_walk;
mod edges;
mod fit;
mod memory;
mod moves;
mod plan;
mod real;
mod refine;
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
    real: RealBuild,
    source: Option<&[u8]>,
    cases: Vec<CaseRun>,
    unseen: &[Case],
) -> Result<Evidence, MachineError> {
    let are_right = |runs: &[CaseRun]| {
        runs.iter()
            .all(|one| !one.is_valid() || one.has_right_numbers())
    };
    let has_right_numbers = are_right(&cases)
        && are_right(&real.run_cases(unseen.iter().filter(|case| case.expected.map().is_some()))?);
    let mut evidence = Evidence {
        cases,
        has_right_numbers,
        ..Evidence::default()
    };
    evidence.is_unsteady = !has_right_numbers && real.is_unsteady(&evidence.cases)?;

    let shim = source
        .map(|source| gather_from_source(real.context, source, unseen, &mut evidence))
        .transpose()?
        .flatten();
    // A program that gets every valid map right refuses none of them.
    if !has_right_numbers {
        shim.iter()
            .for_each(|shim| shim.begin("try the valid original of a refused map"));
        let refuses = |case: &Case| match &shim {
            Some(shim) => shim.refuses_before_walking(case),
            None => Ok(real.run_case(case)?.refuses),
        };
        let mut unearned = Vec::new();
        for one in evidence
            .clearest_runs()
            .iter()
            .filter(|one| !one.is_valid() && one.refuses)
        {
            if refuses(&one.given.mended(&real.context.settings.coursework))? {
                unearned.push(one.given.name.clone());
            }
        }
        evidence.unearned_refusals = unearned;
    }
    Ok(evidence)
}

/// Gives the build that the scripted runs were made with, if there were any.
fn gather_from_source<'a>(
    context: RunContext<'a>,
    source: &'a [u8],
    unseen: &[Case],
    evidence: &mut Evidence,
) -> Result<Option<ShimBuild<'a>>, MachineError> {
    let sanitized = ShimBuild::open(context, Build::Sanitized, source)?;
    // A program with nothing to explain needs no further build: the sanitized one logs the calls too.
    let is_faultless =
        evidence.has_right_numbers && evidence.cases.iter().all(CaseRun::ends_rightly);
    if let Some(shim) = sanitized.as_ref().ok().filter(|_| is_faultless)
        && memory::is_clean_and_seeded(shim, unseen, evidence)?
    {
        return Ok(None);
    }

    let mut traced = ShimBuild::open(context, Build::Traced, source)?.ok();
    if let Some(shim) = &mut traced {
        evidence.scripted = scripted::run(shim, evidence)?;
    }
    let traced = traced.filter(|_| evidence.scripted.is_some());
    evidence.sanitized = Some(match sanitized {
        Ok(shim) => Ok(memory::sanitize(shim, traced.as_ref(), unseen)?),
        Err(why) => Err(why),
    });
    Ok(traced)
}
