//! The prompts, as the run on ordinary answers shows them.

use crate::assignments::sailor::answers::Question;
use crate::assignments::sailor::reading::{unspaced, words_of};
use crate::assignments::sailor::rule::Rule;
use crate::assignments::sailor::session::{Session, quoted};
use crate::marking::{Fault, Finding, Findings};
use crate::sailor::dialogue::UNREADABLE;

/// Where `wanted` is in `text`, whatever the spacing of either.
fn find(text: &str, wanted: &str) -> Option<(usize, usize)> {
    let places: Vec<_> = (text.char_indices())
        .filter(|(_, c)| !c.is_whitespace())
        .flat_map(|(at, c)| at..at + c.len_utf8())
        .collect();
    let wanted = unspaced(wanted);
    let at = unspaced(text).find(&wanted)?;
    Some((places[at], places[at + wanted.len() - 1] + 1))
}

/// The dialogue shows a fault that keeps the program from reaching its trials.
pub fn is_stuck(baseline: &Session) -> bool {
    let found =
        Question::ALL.map(|question| find(&baseline.transcript.dialogue, question.prompt()));
    asked_too_early(&found).is_some() || (!baseline.has_walk() && refusal(baseline).is_some())
}

/// Returns the rule whose fault kept the program from reaching its trials, if the dialogue shows one.
pub fn judge(baseline: &Session, findings: &mut Findings) -> Option<Rule> {
    let has_walk = baseline.has_walk();
    let mut dialogue = &*baseline.transcript.dialogue;
    let found = Question::ALL.map(|question| find(dialogue, question.prompt()));
    if let Some(early) = asked_too_early(&found) {
        let text = format!(
            "A right program asks for the city's size, then the start, then the number of trials. Yours asked for {} \
             too early.",
            early.topic()
        );
        findings.set_if_untested(
            early.prompt_rule(),
            baseline.fault(text, "Put the questions in that order."),
        );
        return Some(early.prompt_rule());
    }
    let refusal = refusal(baseline);
    if let Some((rule, at)) = refusal {
        let text = format!(
            "{} A right program accepts them all. Yours printed {}.",
            baseline.tried(),
            quoted(dialogue[at..].lines().next().unwrap_or_default())
        );
        findings.set_if_untested(
            rule,
            baseline.fault(
                text,
                "Look at the condition that decides whether an answer is bad.",
            ),
        );
        if !has_walk {
            dialogue = &dialogue[..at];
        }
    }

    let was_cut_short = !has_walk && (refusal.is_some() || !baseline.is_finished());
    let found = found.map(|span| span.filter(|&(_, end)| end <= dialogue.len()));
    for question in Question::ALL {
        let (earlier, later) = found.split_at(question as usize);
        let begins = earlier.iter().flatten().last().map_or(0, |&(_, end)| end);
        let ends = later
            .iter()
            .flatten()
            .next()
            .map_or(dialogue.len(), |&(at, _)| at);
        let text = dialogue.get(begins..ends).unwrap_or_default();
        let follows_a_prompt = earlier.last().is_none_or(Option::is_some);
        let rule = question.prompt_rule();
        if found[question as usize].is_some() {
            findings.set_if_untested(rule, Finding::Pass);
            if follows_a_prompt && refusal.is_none() {
                findings.set_if_untested(
                    Rule::Wording,
                    Finding::fail_or_untested(extra_text(baseline, text)),
                );
            }
        } else if !was_cut_short || (follows_a_prompt && !text.trim().is_empty()) {
            let printed = if text.trim().is_empty() {
                "nothing".into()
            } else {
                quoted(text.trim())
            };
            let text = format!(
                "A right program asks for {} with {}. Yours printed {printed} there.",
                question.topic(),
                quoted(question.prompt())
            );
            findings.set_if_untested(rule, baseline.fault(text, "Copy the prompt exactly."));
        }
    }
    if let (Some((_, end)), None) = (found[2], refusal) {
        let fault = extra_text(baseline, &dialogue[end..]).filter(|_| has_walk);
        findings.set_if_untested(Rule::Wording, Finding::fail_or_untested(fault));
    }
    refusal.map(|(rule, _)| rule).filter(|_| !has_walk)
}

fn asked_too_early(found: &[Option<(usize, usize)>; 3]) -> Option<Question> {
    Question::ALL.into_iter().find(|&question| {
        let mut earlier = found[..question as usize].iter().flatten();
        found[question as usize].is_some_and(|own| earlier.any(|&other| own < other))
    })
}

/// The first sign that a good answer was refused: the rule at fault, and the place in the dialogue.
fn refusal(baseline: &Session) -> Option<(Rule, usize)> {
    let dialogue = &baseline.transcript.dialogue;
    let mut signs = vec![(Rule::UnreadableInput, dialogue.find(UNREADABLE))];
    for question in Question::ALL {
        for check in question.checks(baseline.answers().city) {
            let opening = check
                .error
                .split(|c: char| c.is_ascii_digit())
                .next()
                .unwrap_or_default();
            signs.push((
                question.range_rule(),
                find(dialogue, opening).map(|(at, _)| at),
            ));
        }
        if !baseline.has_walk()
            && baseline
                .dialogue_words()
                .matches(&words_of(question.prompt()))
                .count()
                > 1
        {
            let again = find(dialogue, question.prompt())
                .and_then(|(_, end)| Some(end + find(&dialogue[end..], question.prompt())?.0));
            signs.push((question.range_rule(), again));
        }
    }
    signs
        .into_iter()
        .filter_map(|(rule, at)| Some((rule, at?)))
        .min_by_key(|&(_, at)| at)
}

pub fn extra_text(session: &Session, text: &str) -> Option<Fault> {
    let text = Some(text.trim()).filter(|text| !text.is_empty())?;
    let right = "A right program prints only the assignment's prompts and lines.";
    Some(session.fault(
        format!("{right} Yours also printed {}.", quoted(text)),
        "Take that out.",
    ))
}
