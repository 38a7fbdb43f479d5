//! The runs that need the source: with the sanitizers, and with scripted draws. They judge nothing.

mod edges;
mod fit;
mod lab;
mod memory;
mod moves;
mod plan;
mod probe;
mod refine;
mod walk;

pub use lab::{Lab, Workbench};

use super::evidence::{
    CaseRun, Evidence, FileForm, FileUse, Observation, Scripted, ScriptedRuns, Trial,
};
use super::suite::Case;
use crate::assignments::shim::{Draws, Log};
use crate::marking::MachineError;
use crate::process::End;

/// Adds to the evidence of the real build's runs.
pub fn run(
    bench: Workbench,
    source: &[u8],
    unseen: &[Case],
    evidence: &mut Evidence,
) -> Result<(), MachineError> {
    let mut sanitized = Lab::open(bench, true, source)?;
    let ends_well = evidence.cases.iter().all(|one| one.run.status().is_some());
    // Most right programs need no third build: the sanitized one logs the calls too.
    if let Some(lab) = sanitized
        .as_ref()
        .filter(|_| evidence.has_right_numbers && ends_well)
    {
        let found = evidence
            .sanitized
            .insert(memory::sanitize(lab, source, unseen)?);
        evidence.calls.clone_from(&found.clean_run);
        if evidence.calls.is_some() {
            return Ok(());
        }
    }

    evidence.scripted = Scripted::Impossible;
    let Some(mut lab) = Lab::open(bench, false, source)? else {
        return Ok(());
    };
    if let Some(runs) = run_scripted(&mut lab, evidence)? {
        evidence.scripted = Scripted::Done(Box::new(runs));
    }
    if let Some(sanitized) = &mut sanitized {
        sanitized.workarounds = lab.workarounds;
        evidence.sanitized = Some(memory::sanitize(sanitized, source, unseen)?);
    }
    Ok(())
}

/// `None` if the shim does not start.
fn run_scripted(
    lab: &mut Lab,
    evidence: &mut Evidence,
) -> Result<Option<ScriptedRuns>, MachineError> {
    // This run is waited for, to see how it ends.
    let mut baseline = lab.baseline_run()?;
    let Some(log) = baseline.seen.log.clone() else {
        return Ok(None);
    };
    let runs = evidence.cases.iter().map(|one| &one.run);
    lab.workarounds.hangs = runs
        .chain([&baseline.seen.run])
        .any(|run| run.end == End::TimedOut);

    let file_use = file_use(lab, &log, &baseline.seen)?;
    if file_use == FileUse::OpensNone {
        evidence.calls = baseline.seen.has_a_table().then_some(log);
        return Ok(Some(ScriptedRuns {
            file_use,
            form: lab.workarounds.form,
            baseline: None,
            walk: None,
        }));
    }
    if matches!(file_use, FileUse::AsksFor(_)) {
        lab.workarounds.redirects_fopen = true;
        baseline = lab.baseline_run()?;
    }
    if !baseline.seen.has_a_table() && baseline.seen.run.end != End::TimedOut {
        baseline = find_file_form(lab)?.unwrap_or(baseline);
    }
    evidence.reruns = rerun_cases(lab, &evidence.cases)?;

    let Trial { map, seen, .. } = baseline;
    let has_a_table = seen.has_a_table();
    evidence.calls = seen
        .log
        .filter(|log| log.draws > 0 || log.seedings > 0 || has_a_table);
    let form = lab.workarounds.form;
    let case = Case::new(
        "a simple map".into(),
        Some(form.file(&map).into()),
        lab.coursework(),
    );
    Ok(Some(ScriptedRuns {
        file_use,
        form,
        baseline: Some(CaseRun::without_numbers(&case, seen.run, lab.settings())),
        walk: (has_a_table && !evidence.has_right_numbers)
            .then(|| walk::study(lab))
            .transpose()?,
    }))
}

/// `with_map` is a run on a valid map, and `log` is its log.
fn file_use(lab: &Lab, log: &Log, with_map: &Observation) -> Result<FileUse, MachineError> {
    let right = &lab.coursework().map_file;
    if log
        .names_read
        .iter()
        .any(|name| name.trim_start_matches("./") == right)
    {
        return Ok(FileUse::Right);
    }
    // A program can find the file by another path, or without fopen.
    let without_map = lab.observe_file(None, Draws::Script(&[0]))?;
    let needs_map = without_map.run.stdout != with_map.run.stdout && !without_map.has_a_table();
    Ok(match log.names_read.first() {
        Some(_) if needs_map => FileUse::Right,
        Some(name) => FileUse::AsksFor(name.clone()),
        None if needs_map && with_map.has_a_table() => FileUse::Right,
        None if !needs_map && with_map.run.status().is_some() => FileUse::OpensNone,
        None if with_map.has_a_table() => FileUse::Right,
        None => FileUse::Unknown,
    })
}

/// Leaves `lab` with a form of file that the program accepts, if there is one.
fn find_file_form(lab: &mut Lab) -> Result<Option<Trial>, MachineError> {
    for form in FileForm::OTHERS {
        lab.workarounds.form = form;
        let baseline = lab.baseline_run()?;
        if baseline.seen.has_a_table() {
            return Ok(Some(baseline));
        }
    }
    lab.workarounds.form = FileForm::default();
    Ok(None)
}

/// A crash or a kill loses what the real build had printed, and the shim build loses nothing.
fn rerun_cases(lab: &Lab, cases: &[CaseRun]) -> Result<Vec<CaseRun>, MachineError> {
    let missed_the_map = lab.workarounds.redirects_fopen;
    let is_unclear =
        |real: &&CaseRun| missed_the_map || (!real.is_valid() && real.run.status().is_none());
    let rerun = |real: &CaseRun| {
        let mut run = lab
            .observe_file(real.case.file.as_deref(), Draws::LINUX)?
            .run;
        if !missed_the_map {
            run.end = real.run.end;
        }
        Ok(CaseRun::without_numbers(&real.case, run, lab.settings()))
    };
    cases.iter().filter(is_unclear).map(rerun).collect()
}
