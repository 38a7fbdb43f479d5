//! The runs under the sanitizers, which also look for a variable that is used before it has a value.

use super::shim_build::{ShimBuild, Workarounds};
use crate::assignments::island::evidence::maps::TestMaps;
use crate::assignments::island::evidence::{
    Calls, Evidence, FileForm, MemoryFault, Observation, Sanitized,
};
use crate::assignments::island::suite::Case;
use crate::assignments::shim::{Build, ShimConfig};
use crate::marking::{MachineError, Witness};
use crate::process::End;
use crate::text::decode;

/// Runs a program that has shown no fault so far. If these runs are right too, no experiment is needed.
pub fn is_clean_and_seeded(
    shim: &ShimBuild,
    cases: &[Case],
    evidence: &mut Evidence,
) -> Result<bool, MachineError> {
    let mut calls = None;
    for case in cases {
        let seen = observe(shim, case)?;
        let is_valid = case.expected.map().is_some();
        if shim.report_on(&seen).is_some()
            || (is_valid && !case.expected.has_right_numbers(&seen.run.stdout))
        {
            return Ok(false);
        }
        calls = calls.or(seen.log.filter(|_| is_valid));
    }
    let Some(log) = calls.filter(|log| log.seeds_once_with(shim.coursework().seed)) else {
        return Ok(false);
    };
    evidence.calls = Some(Calls {
        log,
        witness: Witness::default(),
    });
    evidence.sanitized = Some(Ok(Sanitized {
        first_fault: None,
        reached_tables: true,
    }));
    Ok(true)
}

/// Looks for the first fault of memory. A variable with no first value holds 0 in `traced`, and a pattern in `shim`.
pub fn sanitize(
    mut shim: ShimBuild,
    traced: Option<&ShimBuild>,
    cases: &[Case],
) -> Result<Sanitized, MachineError> {
    shim.workarounds = Workarounds {
        ends_well: false,
        ..traced.map(|traced| traced.workarounds).unwrap_or_default()
    };
    traced.inspect(|traced| traced.begin("compare with the sanitized run"));
    let (mut found, mut with_zeros) = (Sanitized::default(), None);
    // If no case reaches the tables, two easy maps are tried.
    let coursework = shim.coursework();
    let maps = TestMaps::of_water(coursework.size);
    let easy = [maps.inland(), maps.baseline()].map(|map| {
        let file = Some(FileForm::RIGHT.file(&map));
        Case::new("a small island".into(), file, coursework)
    });
    for (index, case) in cases.iter().chain(&easy).enumerate() {
        if index >= cases.len() && found.reached_tables {
            break;
        }
        let (seen, is_valid_map) = (observe(&shim, case)?, case.expected.map().is_some());
        let report = shim.report_on(&seen);
        let fills_memory = decode(&seen.run.stderr).contains("hard rss limit");
        let never_ends = seen.run.end == End::TimedOut || fills_memory;
        let hangs = never_ends && report.is_none() && !seen.has_a_table();
        if hangs && is_valid_map && !found.reached_tables {
            break;
        }
        let (mut lacks_first_value, mut is_right_with_gaps) = (false, false);
        // An invalid map leaves cells unread, which is a matter for `validation`.
        if let Some(traced) = traced.filter(|_| is_valid_map && seen.log.is_some())
            && (report.is_some() || differ(&observe(traced, case)?, &seen))
        {
            if with_zeros.is_none() {
                with_zeros = shim.rebuilt(Build::SanitizedWithZeros)?;
            }
            if let Some(zeros) = &with_zeros {
                let [first, again] = [observe(zeros, case)?, observe(zeros, case)?];
                is_right_with_gaps = case.expected.has_right_numbers(&first.run.stdout);
                let is_mended = zeros.report_on(&first).is_none()
                    && (report.is_some() || differ(&first, &seen));
                // A program that reads the clock differs between builds too, so each build must give the same output twice.
                lacks_first_value = is_mended
                    && !differ(&first, &again)
                    && (report.is_some() || !differ(&observe(&shim, case)?, &seen));
            }
        }
        let lines = (report.as_ref()).map_or(Vec::new(), |report| report.lines.clone());
        let report = report.filter(|_| !lacks_first_value);
        if lacks_first_value || report.is_some() {
            found.first_fault = Some(MemoryFault {
                case_name: case.name.clone(),
                is_valid_map,
                has_no_file: case.file.is_none(),
                changes_numbers: lacks_first_value || is_right_with_gaps,
                baseline_is_clean: is_valid_map
                    && report.is_some()
                    && shim.report_on(&shim.baseline_run()?).is_none(),
                shows_without_escapes: is_valid_map
                    && report.is_some()
                    && shim
                        .report_on(&shim.run_script(maps.ring(maps.hazard), vec![2])?)
                        .is_some(),
                report: report.map(|report| report.text),
                witness: Witness {
                    lines,
                    ..Witness::of_run(case.file.as_deref().unwrap_or_default(), &seen.run.stdout)
                },
            });
            break;
        }
        found.reached_tables |= is_valid_map && seen.has_a_table();
    }
    Ok(found)
}

fn observe(shim: &ShimBuild, case: &Case) -> Result<Observation<()>, MachineError> {
    let in_form = (case.expected.map()).map(|map| shim.workarounds.form.file(map));
    let file = in_form.as_deref().or(case.file.as_deref());
    let config = ShimConfig {
        reports_lines: true,
        ..shim.config(shim.real_draws())
    };
    shim.observe(file, config)
}

/// If we stopped a run, its output ends anywhere, so only the tables are compared.
fn differ(first: &Observation<()>, other: &Observation<()>) -> bool {
    match first.run.status().and(other.run.status()) {
        Some(_) => first.run.stdout != other.run.stdout,
        None => first.tables != other.tables,
    }
}
