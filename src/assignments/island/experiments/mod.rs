//! The runs of a program: on the suite, under the sanitizers, and with scripted draws. They judge nothing.

mod edges;
mod fit;
mod lab;
mod memory;
mod moves;
mod plan;
mod probe;
mod real;
mod refine;
mod scripted;
mod stall;
mod walk;

pub use lab::Workbench;
pub use real::RealBuild;

use self::lab::Lab;
use super::evidence::{CaseRun, Evidence};
use super::suite::Case;
use crate::assignments::shim::Build;
use crate::marking::MachineError;

/// `cases` are the real build's runs on the scored cases, and `unseen` are some that no suite has.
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

    let lab = source
        .map(|source| gather_from_source(real.bench, source, unseen, &mut evidence))
        .transpose()?
        .flatten();
    // A program that gets every valid map right refuses none of them.
    if !has_right_numbers {
        let refuses = |case: &Case| match &lab {
            Some(lab) => lab.refuses_before_walking(case),
            None => Ok(real.run_case(case)?.refuses),
        };
        let mut unearned = Vec::new();
        for one in evidence
            .clearest_runs()
            .iter()
            .filter(|one| !one.is_valid() && one.refuses)
        {
            if refuses(&one.case.mended(&real.bench.settings.coursework))? {
                unearned.push(one.case.name.clone());
            }
        }
        evidence.unearned_refusals = unearned;
    }
    Ok(evidence)
}

/// Gives the lab of the scripted runs, if there were any.
fn gather_from_source<'a>(
    bench: Workbench<'a>,
    source: &'a [u8],
    unseen: &[Case],
    evidence: &mut Evidence,
) -> Result<Option<Lab<'a>>, MachineError> {
    let sanitized = Lab::open(bench, Build::Sanitized, source)?;
    // A program with nothing to explain needs no further build: the sanitized one logs the calls too.
    let is_faultless =
        evidence.has_right_numbers && evidence.cases.iter().all(CaseRun::ends_rightly);
    if let Some(lab) = sanitized.as_ref().ok().filter(|_| is_faultless)
        && memory::is_clean_and_seeded(lab, unseen, evidence)?
    {
        return Ok(None);
    }

    let mut traced = Lab::open(bench, Build::Traced, source)?.ok();
    if let Some(lab) = &mut traced {
        evidence.scripted = scripted::run(lab, evidence)?;
    }
    let traced = traced.filter(|_| evidence.scripted.is_some());
    evidence.sanitized = Some(match sanitized {
        Ok(lab) => Ok(memory::sanitize(lab, traced.as_ref(), unseen)?),
        Err(why) => Err(why),
    });
    Ok(traced)
}
