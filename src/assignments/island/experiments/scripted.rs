//! The first runs with the shim: how a program gets its map, and what must be worked round to test its walk.

use super::shim_build::ShimBuild;
use super::{places, walk};
use crate::assignments::island::evidence::maps::{FAR_BRIDGE, HAZARDS, TestMaps};
use crate::assignments::island::evidence::{
    Calls, CaseRun, Evidence, FileForm, FileUse, Probe, ScriptedRuns, ShortBuffer, WalkEvidence,
};
use crate::assignments::island::suite::Case;
use crate::assignments::shim::{Build, Draws, Log, StopAt};
use crate::island::Cell;
use crate::marking::{MachineError, Place, Witness};
use crate::process::End;

/// Makes the scripted runs, and adds what they show to `evidence`. Adds nothing if the shim does not start.
pub fn run(shim: &mut ShimBuild, evidence: &mut Evidence) -> Result<(), MachineError> {
    let Some((reading, baseline)) = study_reading(shim)? else {
        return Ok(());
    };
    evidence.reruns = rerun_cases(shim, &evidence.cases)?;
    let refused_letter = find_refused_letter(shim, &evidence.clearest_runs())?;
    let opening = find_opening(shim, &evidence.cases)?;
    evidence.calls = calls(shim, &baseline)?;

    let (mut rescued, baseline) = rescue_with_sanitizers(shim, baseline)?;
    if let Some(sanitized) = &rescued {
        evidence.calls = evidence.calls.take().or(calls(sanitized, &baseline)?);
    }
    let shim = rescued.as_mut().unwrap_or(shim);
    let walk = study_walk(shim, &baseline, evidence)?;
    let (layout, baseline) = study_layout(shim, baseline)?;
    evidence.scripted = Some(ScriptedRuns {
        file_use: reading.file_use,
        form: shim.workarounds.form,
        short_buffer: reading.short_buffer,
        baseline,
        walk,
        refused_letter,
        layout,
        opening,
    });
    Ok(())
}

/// How a program gets its map.
struct MapReading {
    file_use: FileUse,
    short_buffer: Option<ShortBuffer>,
}

/// Sets the workarounds that get the map to the program. Also gives the baseline run under those workarounds.
fn study_reading(shim: &mut ShimBuild) -> Result<Option<(MapReading, Probe)>, MachineError> {
    shim.begin("see how the program gets its map");
    let first = shim.baseline_run()?;
    let Some(log) = &first.log else {
        return Ok(None);
    };
    let file_use = file_use(shim, log, &first)?;
    shim.workarounds.redirects_fopen = matches!(file_use, FileUse::AsksFor { .. });
    let with_map = match shim.workarounds.redirects_fopen {
        true => shim.baseline_run()?,
        false => first,
    };
    let misreads = file_use != FileUse::OpensNone
        && !reads_map(shim, &with_map)
        && with_map.run.end != End::TimedOut;
    let (short_buffer, mut baseline) = match misreads {
        true => study_misreading(shim, with_map)?,
        false => (None, with_map),
    };
    if baseline.has_a_table() && baseline.run.status().is_none() {
        baseline.place = shim.place_of_ending(&baseline)?;
    }
    shim.locate(&mut baseline)?;
    Ok(Some((
        MapReading {
            file_use,
            short_buffer,
        },
        baseline,
    )))
}

/// Looks for a short buffer, and for a form of file that the program can read. Gives the run on that form, or else `failed`.
fn study_misreading(
    shim: &mut ShimBuild,
    failed: Probe,
) -> Result<(Option<ShortBuffer>, Probe), MachineError> {
    let short_buffer = find_short_buffer(shim, &failed)?;
    let baseline = find_file_form(shim)?.unwrap_or(failed);
    // The buffer is not the cause if the program can read a longer form of the file.
    let length = |form: FileForm| form.file(&baseline.given.map).len();
    let reads_longer = length(shim.workarounds.form) > length(FileForm::RIGHT);
    Ok((short_buffer.filter(|_| !reads_longer), baseline))
}

/// Finds the call of `fopen`, if the program mishandles a missing file.
fn find_opening(shim: &ShimBuild, cases: &[CaseRun]) -> Result<Place, MachineError> {
    let mishandles_no_file = |case_run: &CaseRun| {
        case_run.given.file.is_none()
            && !case_run.ends_rightly()
            && case_run.run.end != End::TimedOut
    };
    if !cases.iter().any(mishandles_no_file) {
        return Ok(Place::default());
    }
    Ok(shim
        .call_at(None, shim.real_draws(), StopAt::Opening)?
        .into())
}

/// The sanitizers put a gap round each array, which can absorb a write that crashes any other build.
/// If `baseline` has no tables and the sanitized run has, later runs use the sanitized build.
fn rescue_with_sanitizers<'a>(
    shim: &ShimBuild<'a>,
    baseline: Probe,
) -> Result<(Option<ShimBuild<'a>>, Probe), MachineError> {
    if !baseline.has_a_table()
        && baseline.run.end != End::TimedOut
        && let Some(sanitized) = shim.rebuilt(Build::SanitizedWithZeros)?
    {
        let again = sanitized.baseline_run()?;
        if again.has_a_table() {
            return Ok((Some(sanitized), again));
        }
    }
    Ok((None, baseline))
}

/// Gives `None` if the numbers are right, or if the tables show nothing of the walk.
fn study_walk(
    shim: &mut ShimBuild,
    baseline: &Probe,
    evidence: &Evidence,
) -> Result<Option<WalkEvidence>, MachineError> {
    let never_ends = |case_run: &CaseRun| case_run.run.end == End::TimedOut || case_run.run.flooded;
    shim.workarounds.ends_well =
        baseline.run.status().is_some() && !evidence.cases.iter().any(never_ends);
    let has_walk_to_test =
        baseline.has_a_table() && !evidence.has_right_numbers && !evidence.ignores_map();
    has_walk_to_test.then(|| walk::study(shim)).transpose()
}

/// Gives the call that prints the first misplaced byte, and the baseline run as a case.
fn study_layout(shim: &ShimBuild, baseline: Probe) -> Result<(Place, CaseRun), MachineError> {
    let file = FileForm::RIGHT.file(&baseline.given.map);
    let case = Case::new("a simple map".into(), Some(file), shim.coursework());
    let layout = places::of_layout(shim, &baseline, case.expected.output())?;
    let baseline = CaseRun {
        place: baseline.place,
        ..CaseRun::without_numbers(&case, baseline.run, shim.context.settings)
    };
    Ok((layout, baseline))
}

/// `log` is the baseline run's log.
fn file_use(shim: &ShimBuild, log: &Log, baseline: &Probe) -> Result<FileUse, MachineError> {
    let right = &shim.coursework().map_file;
    let is_right = |name: &String| name.trim_start_matches("./") == right;
    if log.names_read.iter().any(is_right) {
        return Ok(FileUse::Right);
    }
    if baseline.run.end == End::TimedOut && log.names_read.is_empty() {
        return Ok(FileUse::Unknown);
    }
    // A program can find the file by another path, or without fopen.
    let without_map = shim.observe(None, shim.config(Draws::Script(&baseline.given.script)))?;
    Ok(match log.names_read.first() {
        _ if without_map.run.stdout != baseline.run.stdout && !without_map.has_a_table() => {
            FileUse::Right
        }
        Some(name) => FileUse::AsksFor {
            name: name.clone(),
            lines: lines_at(shim, baseline, StopAt::Opening)?,
        },
        None if baseline.run.status().is_some()
            && without_map.run.stdout == baseline.run.stdout =>
        {
            FileUse::OpensNone
        }
        None => FileUse::Unknown,
    })
}

/// Repeats `probe` as far as `stop`, and gives the lines of the last call.
fn lines_at(shim: &ShimBuild, probe: &Probe, stop: StopAt) -> Result<Vec<u32>, MachineError> {
    let log = shim.trace_script(&probe.given.map, &probe.given.script, stop)?;
    Ok(shim.line_table(&log)?.last_call(&log))
}

fn reads_map(shim: &ShimBuild, probe: &Probe) -> bool {
    probe.has_a_table() && !probe.miscopies_map(shim.coursework())
}

/// Looks for a form of file that the program can read, and makes `shim` use that form.
fn find_file_form(shim: &mut ShimBuild) -> Result<Option<Probe>, MachineError> {
    for form in FileForm::OTHERS {
        shim.workarounds.form = form;
        let baseline = shim.baseline_run()?;
        if reads_map(shim, &baseline) {
            return Ok(Some(baseline));
        }
    }
    shim.workarounds.form = FileForm::RIGHT;
    Ok(None)
}

/// If the program refuses a valid map, finds the letter that makes it refuse.
fn find_refused_letter(shim: &ShimBuild, runs: &[&CaseRun]) -> Result<Option<Cell>, MachineError> {
    let is_refused = runs
        .iter()
        .any(|case_run| case_run.is_valid() && case_run.refuses_before_walking());
    let maps = TestMaps::of_water(shim.coursework().size);
    let accepts = |cell| {
        let map = maps.bridges_with([(maps.centre(), Cell::Land), (FAR_BRIDGE, cell)]);
        Ok::<_, MachineError>(shim.run_script(map, vec![4])?.has_a_table())
    };
    if is_refused && accepts(Cell::Bridge)? {
        for hazard in HAZARDS {
            if !accepts(hazard)? {
                return Ok(Some(hazard));
            }
        }
    }
    Ok(None)
}

fn find_short_buffer(
    shim: &ShimBuild,
    baseline: &Probe,
) -> Result<Option<ShortBuffer>, MachineError> {
    let log = shim.trace_script(&baseline.given.map, &baseline.given.script, StopAt::Draw(1))?;
    let row_and_newline = 2 * shim.coursework().size.cols as u32;
    match log.full_buffer.filter(|&(size, _)| size <= row_and_newline) {
        Some((size, call)) => Ok(Some(ShortBuffer {
            size,
            line: shim.line_table(&log)?.line(call),
        })),
        None => Ok(None),
    }
}

/// `None` if the run ended before the program had reason to seed.
fn calls(shim: &ShimBuild, baseline: &Probe) -> Result<Option<Calls>, MachineError> {
    shim.begin("see how the program seeds and ends");
    let shows_calls = |log: &Log| log.draws > 0 || log.seedings > 0 || baseline.has_a_table();
    let Some(log) = baseline.log.clone().filter(shows_calls) else {
        return Ok(None);
    };
    let mut lines = Vec::new();
    if log.seedings > 0 && !log.seeds_once_with(shim.coursework().seed) {
        let begins_rightly = log.first_seed == shim.coursework().seed;
        let wrong_call = log.seedings.min(if begins_rightly { 2 } else { 1 });
        lines = lines_at(shim, baseline, StopAt::Seeding(wrong_call))?;
    }
    Ok(Some(Calls {
        log,
        witness: Witness {
            lines,
            ..baseline.witness()
        },
    }))
}

/// The shim build loses no output in a crash, counts the draws before a refusal, and can name lines.
/// A rerun is used only if it matches the real run, or if that run missed the map.
fn rerun_cases(shim: &ShimBuild, cases: &[CaseRun]) -> Result<Vec<CaseRun>, MachineError> {
    shim.begin("repeat a case that ended badly");
    let missed_the_map = shim.workarounds.redirects_fopen;
    let refuses_valid = cases
        .iter()
        .any(|case_run| case_run.is_valid() && case_run.refuses);
    let mut reruns: Vec<CaseRun> = Vec::new();
    for real in cases {
        // Only the first failing run of each kind is traced, or waited for if it hangs.
        let is_alike =
            |rerun: &CaseRun| rerun.is_valid() == real.is_valid() && rerun.refuses == real.refuses;
        let is_first = !reruns
            .iter()
            .any(|rerun| !rerun.ends_rightly() && is_alike(rerun));
        // If every rerun has hung at one place, on a valid map too, more reruns would only cost time.
        let always_hangs = real.run.end == End::TimedOut
            && reruns.iter().any(CaseRun::is_valid)
            && CaseRun::break_down_alike(reruns.iter());
        let is_unclear = match real.run.status() {
            None => is_first || !(real.is_valid() || always_hangs),
            Some(_) => real.refuses && (refuses_valid || (is_first && !real.ends_rightly())),
        };
        if !missed_the_map && !is_unclear {
            continue;
        }
        let mut rerun = shim.run_case(&real.given)?;
        let does_the_same = match real.run.status() {
            None => rerun.run.status().is_none(),
            status => rerun.run.status() == status && rerun.run.stdout == real.run.stdout,
        };
        if missed_the_map || does_the_same {
            if is_first
                && !rerun.ends_rightly()
                && (rerun.refuses || (rerun.is_valid() && !rerun.has_a_table()))
            {
                rerun.place = places::of_ending(shim, &rerun)?;
            }
            reruns.push(rerun);
        }
    }
    Ok(reruns)
}
