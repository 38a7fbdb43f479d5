//! The runs under the sanitizers.

use super::lab::Lab;
use crate::assignments::island::evidence::{Observation, Sanitized, SanitizerReport, sanitizer};
use crate::assignments::island::suite::Case;
use crate::assignments::shim::Draws;
use crate::marking::MachineError;

/// Stops at the first report.
pub fn sanitize(lab: &Lab, source: &[u8], cases: &[Case]) -> Result<Sanitized, MachineError> {
    let report = |seen: &Observation| {
        // A sanitizer that fails before the program starts has found nothing in it.
        seen.log.as_ref()?;
        sanitizer::finding(&seen.run.stderr, lab.source_name(), source)
    };
    let mut found = Sanitized::default();
    for case in cases {
        let map = case.expected.map();
        let file = map.map(|map| lab.workarounds.form.file(map).into_bytes());
        let seen = lab.observe_file(file.or(case.file.clone()).as_deref(), Draws::LINUX)?;
        if let Some(text) = report(&seen) {
            found.first_report = Some(SanitizerReport {
                case_name: case.name.clone(),
                is_valid_map: map.is_some(),
                text,
                spares_baseline: map.is_some() && report(&lab.baseline_run()?.seen).is_none(),
            });
            break;
        }
        if found.clean_run.is_none() && seen.has_a_table() {
            found.clean_run = seen.log;
        }
    }
    Ok(found)
}
