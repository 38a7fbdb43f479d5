//! Whether a refusal of an invalid map comes from a check of the map.

use super::real::RealBuild;
use super::shim_build::ShimBuild;
use crate::assignments::island::evidence::{CaseRun, Evidence};
use crate::assignments::island::suite::Case;
use crate::marking::MachineError;

/// A refusal counts only if the program accepts the map's valid twin: the same map with its error mended.
pub fn check(
    real: RealBuild,
    shim: Option<&ShimBuild>,
    evidence: &mut Evidence,
) -> Result<(), MachineError> {
    shim.inspect(|shim| shim.begin("try the valid twin of a refused map"));
    let mut refusals: Vec<_> = evidence.clearest_runs().into_iter().cloned().collect();
    refusals.retain(|refusal| !refusal.is_valid() && refusal.refuses);
    for refusal in refusals {
        let twin = refusal.given.mended(&real.context.settings.coursework);
        let is_earned = match shim {
            Some(shim) if refusal.draws() > 0 => {
                let rerun = with_accepted_twin(shim, &refusal.given, &twin)?;
                let is_earned = rerun.is_some();
                // The first rerun of a case is the one that is judged.
                evidence.reruns.splice(..0, rerun);
                is_earned
            }
            // A program that has begun to walk has accepted its map, so one draw is enough.
            Some(shim) => is_told_apart(&refusal, &shim.run_case_within(&twin, 1)?),
            None => is_told_apart(&refusal, &real.run_case(&twin)?),
        };
        if !is_earned {
            evidence.unearned_refusals.push(refusal.given.name);
        }
    }
    Ok(())
}

fn is_told_apart(invalid: &CaseRun, twin: &CaseRun) -> bool {
    let [first, second] =
        [invalid, twin].map(|case| (case.run.end, &case.run.stdout, &case.run.stderr));
    twin.draws() > 0 || !(twin.refuses || first == second)
}

/// A fault of the walk can make a program refuse a valid map. So we replace more and more land in both maps,
/// until the program accepts the valid twin. Then we try the invalid map.
fn with_accepted_twin(
    shim: &ShimBuild,
    invalid: &Case,
    twin: &Case,
) -> Result<Option<CaseRun>, MachineError> {
    let coursework = shim.coursework();
    for margin in [0, 1, coursework.size.rows] {
        let [invalid, twin] = [invalid, twin].map(|case| case.without_land(margin, coursework));
        if !shim.run_case(&twin)?.refuses {
            return shim.run_case(&invalid).map(Some);
        }
    }
    Ok(None)
}
