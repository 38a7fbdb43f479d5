//! The prompts, as the run on ordinary answers shows them.

use super::answers::Question;
use super::reading::{unspaced, words_of};
use super::rule::{Findings, Rule};
use super::session::{Session, quoted};
use crate::marking::Finding;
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

/// Returns the rule whose fault kept the program from reaching its trials, if the dialogue shows one.
pub fn judge(first: &Session, findings: &mut Findings) -> Option<Rule> {
    let has_walk = !first.transcript.lines.is_empty();
    let mut dialogue = &*first.transcript.dialogue;
    let found = Question::ALL.map(|question| find(dialogue, question.prompt()));
    if let Some(early) = asked_too_early(&found) {
        let fault = format!(
            "A right program asks for the city's size, then the start, then the number of trials. Yours asked for {} \
             too early. Put the questions in that order.",
            early.topic()
        );
        findings.set(early.prompt_rule(), Finding::fail(fault));
        return Some(early.prompt_rule());
    }
    let refusal = refusal(first);
    if let Some((rule, at)) = refusal {
        let fault = format!(
            "{} A right program accepts them all. Yours printed {}. Look at the condition that decides whether an \
             answer is bad.",
            first.tried(),
            quoted(dialogue[at..].lines().next().unwrap_or_default())
        );
        findings.set(rule, Finding::fail(fault));
        if !has_walk {
            dialogue = &dialogue[..at];
        }
    }

    let was_cut_short = !has_walk && (refusal.is_some() || !first.is_finished());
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
            findings.set(rule, Finding::PASS);
            if follows_a_prompt && refusal.is_none() {
                findings.fail_if(Rule::Wording, extra_text(text));
            }
        } else if !was_cut_short || (follows_a_prompt && !text.trim().is_empty()) {
            let printed = if text.trim().is_empty() {
                "nothing".into()
            } else {
                quoted(text.trim())
            };
            let fault = format!(
                "A right program asks for {} with {}. Yours printed {printed} there. Copy the prompt exactly.",
                question.topic(),
                quoted(question.prompt())
            );
            findings.set(rule, Finding::fail(fault));
        }
    }
    if let (Some((_, end)), None) = (found[2], refusal) {
        findings.fail_if(
            Rule::Wording,
            extra_text(&dialogue[end..]).filter(|_| has_walk),
        );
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
fn refusal(first: &Session) -> Option<(Rule, usize)> {
    let dialogue = &first.transcript.dialogue;
    let mut signs = vec![(Rule::UnreadableInput, dialogue.find(UNREADABLE))];
    for question in Question::ALL {
        for check in question.checks(first.answers().city) {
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
        if first.transcript.lines.is_empty()
            && first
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

pub fn extra_text(text: &str) -> Option<String> {
    let text = text.trim();
    (!text.is_empty()).then(|| {
        format!(
            "A right program prints only the assignment's prompts and lines. Yours also printed {}. Take that out.",
            quoted(text)
        )
    })
}
