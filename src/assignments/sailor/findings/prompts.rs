//! The prompts, as the run on ordinary answers shows them.

use crate::assignments::sailor::answers::Question;
use crate::assignments::sailor::dialogue::{asked_too_early, prompts, refusal};
use crate::assignments::sailor::evidence::Evidence;
use crate::assignments::sailor::rule::Rule;
use crate::assignments::sailor::session::{Session, quoted};
use crate::marking::{Fault, Finding};

/// What the program printed where a question belongs.
struct Place<'a> {
    has_prompt: bool,
    /// The previous question's prompt was found too, or this is the first question.
    follows_a_prompt: bool,
    /// The text from the last prompt that was found to the next.
    text: &'a str,
}

fn place(question: Question, baseline: &Session) -> Place<'_> {
    let mut dialogue = &*baseline.transcript.dialogue;
    if let Some((_, at)) = refusal(baseline).filter(|_| !baseline.has_walk()) {
        dialogue = &dialogue[..at];
    }
    let found = prompts(baseline).map(|span| span.filter(|&(_, end)| end <= dialogue.len()));
    let (earlier, later) = found.split_at(question as usize);
    let begins = earlier.iter().flatten().last().map_or(0, |&(_, end)| end);
    let next = later.iter().flatten().next();
    let ends = next.map_or(dialogue.len(), |&(at, _)| at);
    Place {
        has_prompt: later[0].is_some(),
        follows_a_prompt: earlier.last().is_none_or(Option::is_some),
        text: dialogue.get(begins..ends).unwrap_or_default().trim(),
    }
}

pub fn prompt(question: Question, evidence: &Evidence) -> Finding {
    let (baseline, topic) = (&evidence.baseline, question.topic());
    let (early, place) = (asked_too_early(baseline), place(question, baseline));
    let was_cut_short =
        !baseline.has_walk() && (refusal(baseline).is_some() || !baseline.is_finished());
    let (text, advice) = if early == Some(question) {
        let right =
            "A right program asks for the city's size, then the start, then the number of trials.";
        let text = format!("{right} Yours asked for {topic} too early.");
        (text, "Put the questions in that order.")
    } else if evidence.reads_y_first == Some(question) {
        let text = format!(
            "For {topic}, a right program reads X and then Y. Yours works only if Y is typed first, so we typed it \
             first in the other tests."
        );
        (text, "Look at the order of the variables in your scanf.")
    } else if early.is_some() || place.has_prompt {
        return Finding::of(None, early.is_none());
    } else if was_cut_short && (!place.follows_a_prompt || place.text.is_empty()) {
        return Finding::Untested;
    } else {
        let printed = match place.text {
            "" => "nothing".into(),
            text => quoted(text),
        };
        let (tried, right) = (baseline.tried(), quoted(question.prompt()));
        let text = format!(
            "{tried} A right program asks for {topic} with {right}. Yours printed {printed} there."
        );
        (text, "Copy the prompt exactly.")
    };
    Finding::Fail(Fault::new(text, advice).shown_by(baseline.witness()))
}

/// A failure if the program refused one of the ordinary answers with the error of `rule`.
pub fn refused_good_answer(rule: Rule, baseline: &Session) -> Finding {
    let refused = refusal(baseline)
        .filter(|&(refused, _)| refused == rule && asked_too_early(baseline).is_none());
    Finding::fail_or_untested(refused.map(|(_, at)| {
        let error = baseline.transcript.dialogue[at..].lines().next();
        let error = quoted(error.unwrap_or_default());
        let seen = format!("A right program accepts them all. Yours printed {error}.");
        let advice = "Look at the condition that decides whether an answer is bad.";
        baseline.fault(&seen, advice)
    }))
}

/// The first text before, between or after the prompts.
pub fn text_among_prompts(baseline: &Session) -> Option<Fault> {
    if refusal(baseline).is_some() || asked_too_early(baseline).is_some() {
        return None;
    }
    let places = Question::ALL.map(|question| place(question, baseline));
    let before = (places.iter())
        .filter(|place| place.has_prompt && place.follows_a_prompt)
        .map(|place| place.text);
    let last = prompts(baseline)[2].filter(|_| baseline.has_walk());
    before
        .chain(last.map(|(_, end)| &baseline.transcript.dialogue[end..]))
        .find_map(|text| extra_text(baseline, text))
}

pub fn extra_text(session: &Session, text: &str) -> Option<Fault> {
    let text = Some(text.trim()).filter(|text| !text.is_empty())?;
    let right = "A right program prints only the assignment's prompts and lines.";
    let seen = format!("{right} Yours also printed {}.", quoted(text));
    Some(session.fault(&seen, "Take that out."))
}
