//! The first runs with the shim: how a program gets its map, and what must be worked round to test its walk.

use super::lab::Lab;
use super::walk;
use crate::assignments::island::evidence::{
    Calls, CaseRun, Evidence, FileForm, FileUse, ScriptedRuns, ShortBuffer, Trial,
};
use crate::assignments::island::suite::Case;
use crate::assignments::shim::{Build, Draws, Log, StopAt};
use crate::marking::{MachineError, Run, Witness};
use crate::process::End;

/// Also adds the calls and the reruns to `evidence`. `None` if the shim does not start.
pub fn run(lab: &mut Lab, evidence: &mut Evidence) -> Result<Option<ScriptedRuns>, MachineError> {
    // This run is waited for, to see how it ends.
    let mut baseline = lab.baseline_run()?;
    let Some(log) = baseline.seen.log.clone() else {
        return Ok(None);
    };
    let file_use = file_use(lab, &log, &baseline)?;
    if matches!(file_use, FileUse::AsksFor { .. }) {
        lab.workarounds.redirects_fopen = true;
        baseline = lab.baseline_run()?;
    }
    let mut short_buffer = None;
    if file_use != FileUse::OpensNone
        && !reads_map(lab, &baseline)
        && baseline.seen.run.end != End::TimedOut
    {
        short_buffer = find_short_buffer(lab, &baseline)?;
        baseline = find_file_form(lab)?.unwrap_or(baseline);
        // The buffer is not the cause if the program reads a file whose lines are as long or longer.
        let length = |form: FileForm| form.file(&baseline.map).len();
        short_buffer.take_if(|_| length(lab.workarounds.form) > length(FileForm::RIGHT));
    }
    if baseline.seen.has_a_table() && baseline.seen.run.status().is_none() {
        baseline.lines = lab.last_lines(
            Some(&lab.workarounds.form.file(&baseline.map)),
            Draws::Script(&baseline.script),
            &baseline.seen.run,
        )?;
    }
    lab.locate(&mut baseline)?;
    let never_ends = |run: &Run| run.end == End::TimedOut || run.flooded;
    lab.workarounds.hangs =
        never_ends(&baseline.seen.run) || evidence.cases.iter().any(|one| never_ends(&one.run));
    evidence.reruns = rerun_cases(lab, &evidence.cases)?;
    evidence.calls = calls(lab, &baseline)?;

    // The sanitizers put a gap round each array, which can absorb a write that crashes any other build.
    let mut sanitized_lab = None;
    if !baseline.seen.has_a_table()
        && baseline.seen.run.end != End::TimedOut
        && let Some(other) = lab.rebuilt(Build::SanitizedWithZeros)?
    {
        let again = other.baseline_run()?;
        if again.seen.has_a_table() {
            evidence.calls = evidence.calls.take().or(calls(&other, &again)?);
            (baseline, sanitized_lab) = (again, Some(other));
        }
    }
    let form = lab.workarounds.form;
    let lab = sanitized_lab.as_mut().unwrap_or(lab);
    lab.workarounds.ends_well = baseline.seen.run.status().is_some() && !lab.workarounds.hangs;
    let has_walk_to_test =
        baseline.seen.has_a_table() && !evidence.has_right_numbers && !evidence.ignores_map();
    let walk = has_walk_to_test.then(|| walk::study(lab)).transpose()?;
    let case = Case::new(
        "a simple map".into(),
        Some(FileForm::RIGHT.file(&baseline.map)),
        lab.coursework(),
    );
    let baseline = CaseRun {
        lines: baseline.lines,
        ..CaseRun::without_numbers(&case, baseline.seen.run, lab.bench.settings)
    };
    Ok(Some(ScriptedRuns {
        file_use,
        form,
        short_buffer,
        baseline,
        walk,
    }))
}

/// `log` is that of `baseline`.
fn file_use(lab: &Lab, log: &Log, baseline: &Trial) -> Result<FileUse, MachineError> {
    let right = &lab.coursework().map_file;
    if log
        .names_read
        .iter()
        .any(|name| name.trim_start_matches("./") == right)
    {
        return Ok(FileUse::Right);
    }
    let with_map = &baseline.seen;
    if with_map.run.end == End::TimedOut && log.names_read.is_empty() {
        return Ok(FileUse::Unknown);
    }
    // A program can find the file by another path, or without fopen.
    let without_map = lab.observe(None, lab.config(Draws::Script(&baseline.script)))?;
    Ok(match log.names_read.first() {
        _ if without_map.run.stdout != with_map.run.stdout && !without_map.has_a_table() => {
            FileUse::Right
        }
        Some(name) => {
            let log = lab.trace_trial(&baseline.map, &baseline.script, StopAt::Opening)?;
            FileUse::AsksFor {
                name: name.clone(),
                lines: lab.line_table(&log)?.last_call(&log),
            }
        }
        None if with_map.run.status().is_some()
            && without_map.run.stdout == with_map.run.stdout =>
        {
            FileUse::OpensNone
        }
        None => FileUse::Unknown,
    })
}

fn reads_map(lab: &Lab, trial: &Trial) -> bool {
    trial.seen.has_a_table() && !trial.miscopies_map(lab.coursework())
}

/// Leaves `lab` with a form of file that the program reads rightly, if there is one.
fn find_file_form(lab: &mut Lab) -> Result<Option<Trial>, MachineError> {
    for form in FileForm::OTHERS {
        lab.workarounds.form = form;
        let baseline = lab.baseline_run()?;
        if reads_map(lab, &baseline) {
            return Ok(Some(baseline));
        }
    }
    lab.workarounds.form = FileForm::RIGHT;
    Ok(None)
}

fn find_short_buffer(lab: &Lab, baseline: &Trial) -> Result<Option<ShortBuffer>, MachineError> {
    let log = lab.trace_trial(&baseline.map, &baseline.script, StopAt::Draw(1))?;
    let row_and_newline = 2 * lab.coursework().size.cols as u32;
    match log.full_buffer.filter(|&(size, _)| size <= row_and_newline) {
        Some((size, call)) => Ok(Some(ShortBuffer {
            size,
            line: lab.line_table(&log)?.line(call),
        })),
        None => Ok(None),
    }
}

/// `None` if the run ended before the program had reason to seed.
fn calls(lab: &Lab, baseline: &Trial) -> Result<Option<Calls>, MachineError> {
    let seen = &baseline.seen;
    let Some(log) = seen
        .log
        .clone()
        .filter(|log| log.draws > 0 || log.seedings > 0 || seen.has_a_table())
    else {
        return Ok(None);
    };
    let mut lines = Vec::new();
    if log.seedings > 0 && !log.seeds_once_with(lab.coursework().seed) {
        let wrong_call = if log.first_seed == lab.coursework().seed {
            log.seedings.min(2)
        } else {
            1
        };
        let traced =
            lab.trace_trial(&baseline.map, &baseline.script, StopAt::Seeding(wrong_call))?;
        lines = lab.line_table(&traced)?.last_call(&traced);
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
/// Its run stands for a case only if it does what the real build did, or the real build missed the map.
fn rerun_cases(lab: &Lab, cases: &[CaseRun]) -> Result<Vec<CaseRun>, MachineError> {
    let missed_the_map = lab.workarounds.redirects_fopen;
    let refuses_valid = cases.iter().any(|one| one.is_valid() && one.refuses);
    let mut reruns: Vec<CaseRun> = Vec::new();
    for real in cases {
        // One run of each kind is enough to trace, and enough to wait for if it hangs.
        let is_alike =
            |rerun: &CaseRun| rerun.is_valid() == real.is_valid() && rerun.refuses == real.refuses;
        let is_first = !reruns
            .iter()
            .any(|rerun| !rerun.ends_rightly() && is_alike(rerun));
        // It has hung at one place in every rerun, a valid map's too, so more would only cost time.
        let always_hangs = real.run.end == End::TimedOut
            && reruns.iter().any(CaseRun::is_valid)
            && CaseRun::stall_alike(reruns.iter());
        let is_unclear = match real.run.status() {
            None => is_first || !(real.is_valid() || always_hangs),
            Some(_) => real.refuses && (refuses_valid || (is_first && !real.ends_rightly())),
        };
        if !missed_the_map && !is_unclear {
            continue;
        }
        let mut rerun = lab.run_case(&real.case)?;
        let does_the_same = match real.run.status() {
            None => rerun.run.status().is_none(),
            status => rerun.run.status() == status && rerun.run.stdout == real.run.stdout,
        };
        if missed_the_map || does_the_same {
            if is_first
                && !rerun.ends_rightly()
                && (rerun.refuses || (rerun.is_valid() && !rerun.has_a_table()))
            {
                rerun.lines =
                    lab.last_lines(real.case.file.as_deref(), lab.real_draws(), &rerun.run)?;
            }
            reruns.push(rerun);
        }
    }
    Ok(reruns)
}
