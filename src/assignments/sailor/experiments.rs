//! The order of the experiments: learn what a program does first, then test each rule around that.

use itertools::Itertools;

use super::answers::{Answers, BadLine, Input, Question};
use super::dialogue;
use super::evidence::{Evidence, RangeRuns};
use super::plan::{ALSO_ON_THE_REAL_BUILD, answers_to_accept, values_to_refuse, walks_to_try};
use super::reading::asks_for_trials;
use super::session::{Ending, Session};
use super::subject::{MIXED, Subject};
use crate::marking::MachineError;
use crate::sailor::dialogue::{UNREADABLE, errors};

pub fn run(mut subject: Subject) -> Result<Evidence, MachineError> {
    let mut evidence = Evidence {
        baseline: subject.baseline_run()?,
        is_unsteady: false,
        asks_for_seed: subject.workarounds.asks_for_seed,
        reads_y_first: None,
        ranges: Vec::new(),
        unreadable: Vec::new(),
        walks: Vec::new(),
        changed_dialogue: None,
    };
    let baseline = &evidence.baseline;
    let can_be_rerun = match baseline.ending {
        Ending::Finished => true,
        Ending::Hung => subject.workarounds.last_word.is_some(),
        Ending::Crashed(_) => baseline.has_walk() || asks_for_trials(&baseline.transcript.dialogue),
        Ending::Endless => baseline.has_walk(),
    };
    if !can_be_rerun || dialogue::stuck_at(baseline).is_some() {
        return Ok(evidence);
    }
    let shows_walks = baseline.has_walk()
        && (baseline.ending != Ending::Hung || baseline.averages().count() == 1);

    if subject.scripted.is_some() && baseline.is_finished() {
        evidence.is_unsteady = subject.run(Answers::ORDINARY, &MIXED)?.output != baseline.output;
    }
    evidence.ranges = try_ranges(&subject, baseline)?;
    try_y_first(&mut subject, &mut evidence)?;
    evidence.unreadable = try_bad_lines(&subject, &evidence.baseline, unreadable_inputs())?;
    if shows_walks {
        try_walks(subject, &mut evidence)?;
    }
    Ok(evidence)
}

fn try_ranges(subject: &Subject, baseline: &Session) -> Result<Vec<RangeRuns>, MachineError> {
    let try_range = |question: Question| {
        let checks = question.checks(Answers::ORDINARY.city);
        let bad_line = |values: &Vec<i64>| BadLine {
            typed: values.iter().join(" "),
            errors: errors(&checks, values),
        };
        let runs = values_to_refuse(question);
        let inputs = runs
            .iter()
            .map(|lines| Input::with_bad_lines(question, lines.iter().map(bad_line)));
        let beyond = try_bad_lines(subject, baseline, inputs)?;
        let mut at_bounds = Vec::new();
        let recovers = |session| dialogue::recovers(session, baseline);
        if beyond.iter().all(recovers) {
            for answers in answers_to_accept(question) {
                at_bounds.push(subject.run(answers, &MIXED)?);
            }
        }
        Ok(RangeRuns { beyond, at_bounds })
    };
    Question::ALL.into_iter().map(try_range).collect()
}

fn unreadable_inputs() -> impl Iterator<Item = Input> {
    const ATTEMPTS: [&[&str]; 4] = [&["four"], &["not sure 4 3"], &["?", "x y"], &["4 x"]];
    let bad_line = |&typed: &&str| BadLine {
        typed: typed.into(),
        errors: format!("{UNREADABLE}\n"),
    };
    Question::ALL.into_iter().flat_map(move |question| {
        // The trials question skips the last attempt, whose 4 is a good answer there.
        let attempts = &ATTEMPTS[..ATTEMPTS.len() - usize::from(question == Question::Trials)];
        attempts
            .iter()
            .map(move |lines| Input::with_bad_lines(question, lines.iter().map(bad_line)))
    })
}

/// Stops after a run that does not recover, since each of those may cost the whole time limit.
fn try_bad_lines(
    subject: &Subject,
    baseline: &Session,
    inputs: impl Iterator<Item = Input>,
) -> Result<Vec<Session>, MachineError> {
    let mut sessions = Vec::new();
    for input in inputs {
        let session = subject.run(input, &MIXED)?;
        let recovers = dialogue::recovers(&session, baseline);
        sessions.push(session);
        if !recovers {
            break;
        }
    }
    Ok(sessions)
}

/// Reading Y before X looks like several faults. It is one fault if typing Y first mends the ranges.
fn try_y_first(subject: &mut Subject, evidence: &mut Evidence) -> Result<(), MachineError> {
    let holds = |question: Question, ranges: &[RangeRuns], baseline: &Session| {
        ranges[question as usize].are_right(question, baseline)
    };
    if !evidence.baseline.is_finished()
        || holds(Question::Start, &evidence.ranges, &evidence.baseline)
    {
        return Ok(());
    }
    let pairs = [Question::City, Question::Start];
    for question in pairs {
        let mut swapped = subject.clone();
        swapped.workarounds.swaps = Some(question);
        let baseline = swapped.run(Answers::ORDINARY, &MIXED)?;
        let start = baseline.first_start();
        if start.is_some_and(|start| start != Answers::ORDINARY.start) {
            continue;
        }
        let ranges = try_ranges(&swapped, &baseline)?;
        let is_mended = |question| holds(question, &ranges, &baseline);
        if pairs.into_iter().all(is_mended) {
            *subject = swapped;
            (evidence.baseline, evidence.ranges, evidence.reads_y_first) =
                (baseline, ranges, Some(question));
            break;
        }
    }
    Ok(())
}

fn try_walks(mut subject: Subject, evidence: &mut Evidence) -> Result<(), MachineError> {
    let mut walks = walks_to_try();
    if subject.scripted.is_none() {
        walks.dedup_by_key(|(answers, _)| *answers);
    }
    for (answers, script) in walks {
        let session = subject.run(answers, &script)?;
        subject.workarounds.hangs |= session.ending == Ending::Hung;
        if session.dialogue_words() != evidence.baseline.dialogue_words() {
            evidence.changed_dialogue.get_or_insert(session);
            continue;
        }
        let is_repeatable = session.scripted.is_some()
            && session.is_finished()
            && evidence.baseline.ending != Ending::Hung;
        evidence.walks.push(session);
        if is_repeatable && ALSO_ON_THE_REAL_BUILD.contains(&answers) {
            evidence.walks.push(subject.run_real(answers)?);
        }
    }
    Ok(())
}
