//! From the evidence to one finding for each rule. Nothing here runs a program.
//!
//! The rules are judged in the order of a run, so each can allow for the faults before it.

mod counts;
mod ending;
pub mod input;
pub mod prompts;
mod walks;
mod wording;

use super::answers::Question;
use super::evidence::Evidence;
use super::rule::Rule;
use super::session::Session;
use crate::marking::{Assessment, Blocks, Doubt, Fault, Finding};

pub fn judge(evidence: &Evidence) -> Assessment {
    let baseline = &evidence.baseline;
    let mut assessment = Assessment::default();
    let Assessment {
        findings,
        needs_look,
        ..
    } = &mut assessment;
    if evidence.is_unsteady {
        needs_look.push("it printed something else when a run was repeated".into());
    }
    if evidence.asks_for_seed {
        let text = "A right program asks for the city's size first, and never calls srand. Yours asked for a seed.";
        findings.set(
            Rule::Seed,
            baseline.fault(text, "Take that question out, with the call of srand."),
        );
    }
    if let Some(cause) = prompts::judge(baseline, findings) {
        findings.stopped_by([cause]);
        return assessment;
    }
    input::judge(evidence, findings);
    if let Some(session) = &evidence.changed_dialogue
        && !findings.any_failed(Question::ALL.map(Question::range_rule))
    {
        needs_look.push(format!(
            "its dialogue changes for the good answers {}",
            session.typed.join(", ")
        ));
    }

    let sessions: Vec<_> = evidence.walks.iter().chain([baseline]).collect();
    if let Some(fault) = same_trials_every_time(&sessions) {
        findings.set(Rule::Trials, fault);
        return assessment;
    }
    if baseline.has_walk() {
        walks::judge(&sessions, findings);
        counts::judge(&sessions, findings);
    } else if baseline.is_finished() {
        findings.set(Rule::Trials, no_trials(baseline));
    }
    wording::judge(&sessions, &input::recovered_runs(evidence), findings);
    let exit = ending::exit(&sessions, findings);
    findings.set(Rule::Exit, exit);
    assessment
}

fn same_trials_every_time(sessions: &[&Session]) -> Option<Fault> {
    let is_same = |session: &&Session| session.transcript.lines == sessions[0].transcript.lines;
    let text = "We typed several cities, starts and numbers of trials. A right program walks differently for each. \
                Yours printed the same trials every time.";
    (sessions.len() > 1 && sessions.iter().all(is_same)).then(|| {
        sessions[0]
            .fault(text, "Use the values that were typed.")
            .blocking(Blocks::Everything)
    })
}

fn no_trials(baseline: &Session) -> Finding {
    let right = format!(
        "{} A right program then prints each trial's start, steps and total, and the average.",
        baseline.tried()
    );
    let after_prompts = baseline
        .transcript
        .dialogue
        .trim_end()
        .rsplit(':')
        .next()
        .unwrap_or_default();
    if after_prompts.contains(|c: char| c.is_ascii_digit()) {
        return Doubt::new(
            format!("{right} We could not read your numbers as trials."),
            baseline.witness(),
        )
        .into();
    }
    let advice = "Add the loop over the trials, and check that it starts.";
    baseline
        .fault(
            format!("{right} We found none of these in your output."),
            advice,
        )
        .into()
}
