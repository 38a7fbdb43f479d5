//! The order of the experiments: learn what a program does first, then test each rule around that.

use super::answers::{Answers, Question};
use super::checks::Checker;
use super::reading::unspaced;
use super::rule::{Findings, Rule};
use super::session::{Ending, Session, quoted};
use super::subject::{MIXED, Subject};
use super::{counts, prompts, walks, wording};
use crate::marking::{Finding, MachineError};

/// The faults that can keep a walk from ending, and so hide other rules.
const CAN_DERAIL: [Rule; 4] = [Rule::Border, Rule::Directions, Rule::Trials, Rule::Restart];

pub fn examine(mut subject: Subject) -> Result<Findings, MachineError> {
    let mut findings = Findings::default();
    let mut first = subject.first_session()?;
    if subject.habits.asks_for_seed {
        let fault = "A right program asks for the city's size first, and never calls srand. Yours asked for a seed. Take \
                     that question out, with the call of srand.";
        findings.set(Rule::Seed, Finding::fail(fault));
    }
    if let Some(cause) = prompts::judge(&first, &mut findings) {
        findings.block_the_rest(cause);
        return Ok(findings);
    }
    let has_walk = !first.transcript.lines.is_empty();
    let asked_everything = has_walk
        || unspaced(&first.transcript.dialogue).contains(&unspaced(Question::Trials.prompt()));
    let can_be_rerun = match first.ending {
        Ending::Finished => true,
        Ending::Hung => subject.habits.last_word.is_some(),
        Ending::Crashed(_) => asked_everything,
        Ending::Endless => has_walk,
    };
    let mut dialogues = Vec::new();
    if can_be_rerun {
        dialogues = judge_input(&mut subject, &mut first, &mut findings)?;
    }

    let is_worth_walking =
        has_walk && can_be_rerun && (first.ending != Ending::Hung || first.averages().count() == 1);
    let mut sessions = Vec::new();
    if is_worth_walking {
        sessions = run_walks(&subject, &first, &mut findings)?;
    }
    if !has_walk && first.is_finished() {
        no_trials(&first, &mut findings);
    }
    sessions.push(first);
    if is_worth_walking
        && sessions
            .windows(2)
            .all(|pair| pair[0].transcript.lines == pair[1].transcript.lines)
        && sessions.len() > 1
    {
        let fault = "We typed several cities, starts and numbers of trials. A right program walks differently for each. \
                     Yours printed the same trials every time. Use the values that were typed.";
        findings.set(Rule::Trials, Finding::fail(fault));
        findings.block_the_rest(Rule::Trials);
    }
    if has_walk {
        walks::judge(&sessions, &mut findings);
        counts::judge(&sessions, &mut findings);
    }
    wording::judge(&sessions, &dialogues, &mut findings);
    judge_exit(&sessions, &mut findings);
    let causes = [
        Rule::Border,
        Rule::Trials,
        Rule::Exit,
        Rule::Directions,
        Rule::Restart,
        Rule::Wording,
    ];
    if let Some(cause) = findings.first_failed(&causes) {
        findings.block_the_rest(cause);
    }
    Ok(findings)
}

/// Returns the runs in which bad lines were refused.
fn judge_input(
    subject: &mut Subject,
    first: &mut Session,
    findings: &mut Findings,
) -> Result<Vec<Session>, MachineError> {
    let (mut ranges, mut sessions) = judge_ranges(subject, first)?;
    // Reading Y before X looks like several faults. It is one if typing them that way round mends the ranges.
    let may_swap = ranges[Question::Start as usize] != Finding::PASS && first.is_finished();
    for question in [Question::City, Question::Start]
        .into_iter()
        .filter(|_| may_swap)
    {
        let mut swapped = subject.clone();
        swapped.habits.swaps = Some(question);
        let swapped_first = swapped.run(Answers::ORDINARY, &MIXED)?;
        if swapped_first
            .first_start()
            .is_some_and(|start| start != Answers::ORDINARY.start)
        {
            continue;
        }
        let found = judge_ranges(&swapped, &swapped_first)?;
        if found.0[..2] == [Finding::PASS; 2] {
            let fault = format!(
                "For {}, a right program reads X and then Y. Yours works only if Y is typed first, so we typed it first in \
                 the other tests. Look at the order of the variables in your scanf.",
                question.topic()
            );
            findings.overrule(question.prompt_rule(), Finding::fail(fault));
            (*subject, *first, (ranges, sessions)) = (swapped, swapped_first, found);
            break;
        }
    }
    for (question, finding) in Question::ALL.into_iter().zip(ranges) {
        findings.set(question.range_rule(), finding);
    }
    let mut checker = Checker {
        subject,
        first,
        sessions,
    };
    findings.set(Rule::UnreadableInput, checker.unreadable_input()?);
    Ok(checker.sessions)
}

fn judge_ranges(
    subject: &Subject,
    first: &Session,
) -> Result<(Vec<Finding>, Vec<Session>), MachineError> {
    let mut checker = Checker {
        subject,
        first,
        sessions: Vec::new(),
    };
    let ranges = Question::ALL
        .into_iter()
        .map(|question| checker.range(question))
        .collect::<Result<_, _>>()?;
    Ok((ranges, checker.sessions))
}

/// Leaves out the runs whose answers the program refused.
fn run_walks(
    subject: &Subject,
    first: &Session,
    findings: &mut Findings,
) -> Result<Vec<Session>, MachineError> {
    let mut experiments = walks::experiments();
    if subject.scripted.is_none() {
        experiments.dedup_by_key(|(answers, _)| *answers);
    }
    let (mut sessions, mut subject) = (Vec::new(), subject.clone());
    for (answers, script) in experiments {
        let session = subject.run(answers, &script)?;
        subject.habits.hangs |= session.ending == Ending::Hung;
        if session.dialogue_words() != first.dialogue_words() {
            if !findings.any_failed(&Question::ALL.map(Question::range_rule))
                && findings.needs_look.is_empty()
            {
                let why = format!(
                    "its dialogue changes for the good answers {}",
                    session.typed.join(", ")
                );
                findings.needs_look.push(why);
            }
            continue;
        }
        let is_repeatable =
            session.scripted.is_some() && session.is_finished() && first.ending != Ending::Hung;
        sessions.push(session);
        if is_repeatable && walks::ALSO_ON_THE_REAL_BUILD.contains(&answers) {
            sessions.push(subject.run_real(answers)?);
        }
    }
    Ok(sessions)
}

fn no_trials(first: &Session, findings: &mut Findings) {
    let fault = format!(
        "{} A right program then prints each trial's start, steps and total, and the average. We found none of these in \
         your output. Add the loop over the trials, and check that it starts.",
        first.tried()
    );
    findings.set(Rule::Trials, Finding::fail(fault));
    let last_line = first
        .transcript
        .dialogue
        .trim_end()
        .rsplit(':')
        .next()
        .unwrap_or_default();
    if last_line.contains(|c: char| c.is_ascii_digit()) {
        findings
            .needs_look
            .push("it prints numbers that we cannot read as trials".into());
    }
}

/// Any exit status is allowed, since the assignment names none.
fn judge_exit(sessions: &[Session], findings: &mut Findings) {
    let is_derailed = findings.any_failed(&CAN_DERAIL);
    let fault = sessions.iter().find_map(|session| {
        let has_average = session.averages().next().is_some();
        let what = match &session.ending {
            Ending::Finished => return None,
            Ending::Endless if is_derailed => return None,
            _ if is_derailed && !has_average => return None,
            Ending::Endless => "it went on until we stopped it",
            Ending::Hung => "it was still running at the time limit",
            Ending::Crashed(what) => what,
        };
        let transcript = &session.transcript;
        let last = transcript.lines.last().map(|line| &*line.text).or(transcript.dialogue.trim().lines().last());
        let advice = match (last, &session.ending) {
            (None, _) => "Look at how it starts, and at each scanf.".into(),
            (Some(last), Ending::Crashed(_)) => format!(
                "Look at what it does after printing {}: a scanf without &, an index past an array's end, or a division by 0.",
                quoted(last)
            ),
            (Some(last), _) => format!("Look at the loop that it is in after printing {}.", quoted(last)),
        };
        Some(format!("{} A right program ends after the average. Yours did not: {what}. {advice}", session.tried_walk()))
    });
    let was_tested = sessions
        .iter()
        .any(|session| session.is_finished() && !session.transcript.lines.is_empty());
    findings.judge(Rule::Exit, fault, was_tested);
}
