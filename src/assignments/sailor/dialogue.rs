//! What a run's questions and errors show. The experiments choose their next run by this, and the findings judge it.

use super::answers::Question;
use super::evidence::RangeRuns;
use super::reading::{unspaced, words_of};
use super::rule::Rule;
use super::session::{Ending, Session};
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

/// Where each question's prompt begins and ends in the dialogue.
pub fn prompts(session: &Session) -> [Option<(usize, usize)>; 3] {
    Question::ALL.map(|question| find(&session.transcript.dialogue, question.prompt()))
}

/// The broken rule that keeps the program from reaching its trials, if the dialogue shows one.
pub fn stuck_at(baseline: &Session) -> Option<Rule> {
    let refused = refusal(baseline).filter(|_| !baseline.has_walk());
    let early = asked_too_early(baseline).map(Question::prompt_rule);
    early.or(refused.map(|(rule, _)| rule))
}

pub fn asked_too_early(baseline: &Session) -> Option<Question> {
    let found = prompts(baseline);
    Question::ALL.into_iter().find(|&question| {
        let mut earlier = found[..question as usize].iter().flatten();
        found[question as usize].is_some_and(|own| earlier.any(|&other| own < other))
    })
}

/// The first sign that a good answer was refused: the rule at fault, and the place in the dialogue.
pub fn refusal(baseline: &Session) -> Option<(Rule, usize)> {
    let dialogue = &baseline.transcript.dialogue;
    let mut signs = vec![(Rule::UnreadableInput, dialogue.find(UNREADABLE))];
    for question in Question::ALL {
        let rule = question.range_rule();
        for check in question.checks(baseline.answers().city) {
            let opening = check.error.split(|c: char| c.is_ascii_digit()).next();
            let found = find(dialogue, opening.unwrap_or_default());
            signs.push((rule, found.map(|(at, _)| at)));
        }
        let prompt = words_of(question.prompt());
        if !baseline.has_walk() && baseline.dialogue_words().matches(&prompt).count() > 1 {
            let again = find(dialogue, question.prompt())
                .and_then(|(_, end)| Some(end + find(&dialogue[end..], question.prompt())?.0));
            signs.push((rule, again));
        }
    }
    signs
        .into_iter()
        .filter_map(|(rule, at)| Some((rule, at?)))
        .min_by_key(|&(_, at)| at)
}

/// Whether the program said something about the bad lines, and then went on as if only the good ones had been typed.
pub fn recovers(session: &Session, baseline: &Session) -> bool {
    let (words, usual) = (session.dialogue_words(), baseline.dialogue_words());
    let asks_as_usual = |other: Question| {
        let prompt = words_of(other.prompt());
        !session.input.bad_lines_at(other).is_empty()
            || words.matches(&prompt).count() == usual.matches(&prompt).count()
    };
    // The baseline run may have hung, where this run was read only in part.
    let ends_as_usual = baseline.ending == Ending::Hung
        || (session.ending == baseline.ending
            && (!session.is_finished() || session.trials().len() == baseline.trials().len()));
    words.len() > usual.len()
        && Question::ALL.into_iter().all(asks_as_usual)
        && session.first_start() == baseline.first_start()
        && ends_as_usual
}

/// Whether the dialogue is the usual one, with the errors and the prompt again for each bad line.
pub fn has_right_words(session: &Session, baseline: &Session, question: Question) -> bool {
    let lines = session.input.bad_lines_at(question);
    let printed = unspaced(&session.transcript.dialogue);
    let has_errors = lines
        .iter()
        .all(|line| printed.contains(&unspaced(&line.errors)));

    let (words, usual) = (session.dialogue_words(), baseline.dialogue_words());
    let errors: Vec<_> = lines.iter().map(|line| words_of(&line.errors)).collect();
    let fits_at = |place: usize| {
        let (before, after) = usual.split_at_checked(place)?;
        let added = words.strip_prefix(before)?.strip_suffix(after)?;
        let (_, again) = added.rsplit_once(errors.last()?)?;
        let prompt = words_of(question.prompt());
        let is_its_prompt =
            before.ends_with(again) && (again.contains(&prompt) || !usual.contains(&prompt));
        let right: String = errors
            .iter()
            .map(|error| format!("{error}{again}"))
            .collect();
        (added == right && (again == prompt || is_its_prompt)).then_some(())
    };
    let mut places = errors
        .iter()
        .take(1)
        .flat_map(|first| words.match_indices(first));
    has_errors && places.any(|(place, _)| fits_at(place).is_some())
}

fn shared_length(session: &Session, baseline: &Session) -> usize {
    let (words, usual) = (session.dialogue_words(), baseline.dialogue_words());
    words
        .bytes()
        .zip(usual.bytes())
        .take_while(|(own, usual)| own == usual)
        .count()
}

impl RangeRuns {
    /// The first run in which a value at a bound was refused.
    pub fn refused_bound(&self, baseline: &Session) -> Option<&Session> {
        // A later question may refuse its own answer too, so only the place of this question's errors counts.
        let place = |session| shared_length(session, baseline);
        self.at_bounds.iter().find(|session| {
            session.dialogue_words() != baseline.dialogue_words()
                && Some(place(session)) == self.beyond.first().map(place)
        })
    }

    pub fn are_right(&self, question: Question, baseline: &Session) -> bool {
        let is_right =
            |session| recovers(session, baseline) && has_right_words(session, baseline, question);
        self.refused_bound(baseline).is_none() && self.beyond.iter().all(is_right)
    }
}
