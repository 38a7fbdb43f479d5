//! From the evidence to one finding for each rule. Nothing here runs a program.
//!
//! The rules are judged in the order of a run, so each can allow for the faults before it.

mod counts;
mod ending;
mod input;
mod prompts;
mod walks;
mod wording;

use enumset::EnumSet;

use super::answers::Question;
use super::dialogue::stuck_at;
use super::evidence::Evidence;
use super::rule::Rule::{self, *};
use super::session::Session;
use crate::marking::{Assessment, Doubt, Fault, Finding, Findings};

/// A fault under one of these rules can keep a program from showing the rest of its trials.
const HIDE_TRIALS: [Rule; 6] = [Border, Trials, Exit, Directions, Restart, Wording];

pub fn judge(evidence: &Evidence) -> Assessment {
    let baseline = &evidence.baseline;
    let sessions: Vec<_> = evidence.walks.iter().chain([baseline]).collect();
    let same_trials = same_trials_every_time(&sessions);
    let stopped_at = stuck_at(baseline).or(same_trials.as_ref().map(|_| Trials));
    let sessions = stopped_at.map_or(&sessions[..], |_| &[]);
    let found = find(evidence, sessions, same_trials);

    let hidden = Finding::hidden_by(stopped_at.or(found.first_failed(HIDE_TRIALS)));
    let explained = |rule| (rule, found.get(rule).clone().or(hidden.clone()));
    let changed = (evidence.changed_dialogue.as_ref())
        .filter(|_| !found.any_failed(Question::ALL.map(Question::range_rule)))
        .map(|session| session.typed.join(", "));
    let reasons = [
        (evidence.is_unsteady).then(|| "it printed something else when a run was repeated".into()),
        changed.map(|typed| format!("its dialogue changes for the good answers {typed}")),
    ];
    Assessment {
        findings: EnumSet::<Rule>::all().iter().map(explained).collect(),
        needs_look: reasons.into_iter().flatten().collect(),
        ..Assessment::default()
    }
}

/// What each rule's own evidence shows. `sessions` are the runs on good answers that can be judged.
fn find(evidence: &Evidence, sessions: &[&Session], same_trials: Option<Fault>) -> Findings {
    let baseline = &evidence.baseline;
    let refused = |rule| prompts::refused_good_answer(rule, baseline);
    let questions = Question::ALL.into_iter().flat_map(|question| {
        let range = refused(question.range_rule()).or(input::range(question, evidence));
        [
            (question.prompt_rule(), prompts::prompt(question, evidence)),
            (question.range_rule(), range),
        ]
    });
    let unreadable = refused(UnreadableInput).or(input::unreadable(evidence));

    let walked = if baseline.has_walk() { sessions } else { &[] };
    let seeding = walks::seed_from_calls(evidence, walked);
    let restart = walks::restart(walked);
    let no_step_lines = walks::no_step_lines(walked);
    let paths = walks::Paths::new(no_step_lines.as_ref().map_or(walked, |_| &[]), &restart);
    let directions = paths.directions(&seeding);
    let border = paths.border(&directions);
    let may_hide_steps = directions.fault().or(border.fault()).is_some();
    let step_count = counts::step_count(walked, may_hide_steps);
    let trials = match same_trials {
        None if !sessions.is_empty() && !baseline.has_walk() && baseline.is_finished() => {
            no_trials(baseline)
        }
        fault => Finding::fail_or_untested(fault).or(counts::trials(walked)),
    };
    let is_derailed = [&border, &directions, &trials, &restart]
        .iter()
        .any(|finding| finding.fault().is_some());
    let wording =
        Finding::fail_or_untested(prompts::text_among_prompts(baseline).or(no_step_lines));
    let recovered = input::recovered_runs(evidence);
    Findings::from_iter(questions).with([
        (UnreadableInput, unreadable),
        (Seed, seeding.or(paths.seed_from_directions(&directions))),
        (Directions, directions),
        (Border, border),
        (Restart, restart),
        (Trials, trials),
        (Average, counts::average(walked, &step_count)),
        (StepCount, step_count),
        (Exit, ending::exit(sessions, is_derailed)),
        (Wording, wording.or(wording::wording(sessions))),
        (Layout, wording::layout(sessions, &recovered)),
    ])
}

fn same_trials_every_time(sessions: &[&Session]) -> Option<Fault> {
    let is_same = |session: &&Session| session.transcript.lines == sessions[0].transcript.lines;
    let seen = "Yours printed the same trials as for every other city, start and number of trials.";
    (sessions.len() > 1 && sessions.iter().all(is_same))
        .then(|| sessions[0].fault(seen, "Use the values that were typed."))
}

fn no_trials(baseline: &Session) -> Finding {
    let right = "A right program then prints each trial's start, steps and total, and the average.";
    let after_prompts = baseline.transcript.dialogue.rsplit(':').next();
    if after_prompts.is_some_and(|text| text.contains(|c: char| c.is_ascii_digit())) {
        let tried = baseline.tried();
        let text = format!("{tried} {right} We could not read your numbers as trials.");
        return Doubt::new(text, baseline.witness()).into();
    }
    let seen = format!("{right} We found none of these in your output.");
    let advice = "Add the loop over the trials, and check that it starts.";
    baseline.fault(&seen, advice).into()
}
