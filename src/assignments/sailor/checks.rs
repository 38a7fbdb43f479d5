//! The checks on input: each range at both bounds, and lines that are not numbers.
//!
//! Each run is compared with the program's own dialogue for good answers, so a wrong prompt is not charged again.

use super::answers::{Answers, BadLine, Input, Question, line_of};
use super::reading::{unspaced, words_of};
use super::session::{Ending, Session, quoted};
use super::subject::{MIXED, Subject};
use crate::marking::{Finding, MachineError};
use crate::sailor::dialogue::{UNREADABLE, errors};

/// For refusing the right lines with the wrong words.
const SHARE_FOR_WRONG_WORDS: f64 = 0.5;

pub struct Checker<'a> {
    pub subject: &'a Subject<'a>,
    /// The run on ordinary answers.
    pub first: &'a Session,
    /// The runs so far, whose spacing is judged later.
    pub sessions: Vec<Session>,
}

impl Checker<'_> {
    pub fn range(&mut self, question: Question) -> Result<Finding, MachineError> {
        let checks = question.checks(Answers::ORDINARY.city);
        let bad_line = |values: &Vec<i64>| BadLine {
            typed: line_of(values),
            errors: errors(&checks, values),
        };
        let attempts = values_to_refuse(question)
            .iter()
            .map(|lines| lines.iter().map(bad_line).collect())
            .collect();
        let advice = "Look at the bounds in your test, and at the loop that repeats this question.";
        let first_run = self.sessions.len();
        let finding = self.refusals(question, attempts, advice)?;
        if finding.share == 0.0 {
            return Ok(finding);
        }
        // A later question may refuse its own answer in these runs, so only the place of this one's errors counts.
        let place_of_errors = self.shared_length(&self.sessions[first_run]);
        for answers in answers_to_accept(question) {
            let session = self.subject.run(answers, &MIXED)?;
            if session.dialogue_words() != self.first.dialogue_words()
                && self.shared_length(&session) == place_of_errors
            {
                return Ok(Finding::fail(format!(
                    "{} A right program accepts \"{}\" for {}. Yours printed {}. Look at the bounds in your test.",
                    session.tried(),
                    answers.line(question),
                    question.topic(),
                    quoted(self.difference(&session).lines().next().unwrap_or_default())
                )));
            }
        }
        Ok(finding)
    }

    pub fn unreadable_input(&mut self) -> Result<Finding, MachineError> {
        let advice = "Check the value that scanf returns. After a failure, read and drop the rest of the line before \
                      you ask again.";
        let mut worst = Finding::PASS;
        for question in Question::ALL {
            let mut attempts = vec![vec!["four"], vec!["not sure 4 3"], vec!["?", "x y"]];
            if question != Question::Trials {
                attempts.push(vec!["4 x"]);
            }
            let bad_line = |typed: &&str| BadLine {
                typed: typed.to_string(),
                errors: format!("{UNREADABLE}\n"),
            };
            let attempts = attempts
                .iter()
                .map(|lines| lines.iter().map(bad_line).collect())
                .collect();
            let finding = self.refusals(question, attempts, advice)?;
            if finding.share == 0.0 {
                return Ok(finding);
            } else if finding.share < worst.share {
                worst = finding;
            }
        }
        Ok(worst)
    }

    /// Each attempt is a run in which those lines are typed before the good answer.
    fn refusals(
        &mut self,
        question: Question,
        attempts: Vec<Vec<BadLine>>,
        advice: &str,
    ) -> Result<Finding, MachineError> {
        let mut finding = Finding::PASS;
        for lines in attempts {
            let right: String = lines
                .iter()
                .map(|line| format!("{}{}", line.errors, question.prompt()))
                .collect();
            let expected = format!(
                "For {}, a right program prints {}, and reads again.",
                question.topic(),
                quoted(&right)
            );
            let input = Input {
                answers: Answers::ORDINARY,
                bad_lines: Some((question, lines)),
            };
            let session = self.subject.run(input, &MIXED)?;
            let printed = quoted(self.difference(&session));
            let feedback = |theirs: String, advice| {
                format!("{} {expected} {theirs}. {advice}", session.tried())
            };
            if !self.recovers(&session, question) {
                let theirs = match &session.ending {
                    _ if self.goes_straight_on(&session, question) => {
                        "Yours printed no error, and went on".into()
                    }
                    Ending::Crashed(what) => format!("Yours crashed: {what}"),
                    Ending::Hung => "Yours was still running at the time limit".into(),
                    Ending::Endless
                        if session.transcript.dialogue.len()
                            > 10 * right.len() + self.first.transcript.dialogue.len() =>
                    {
                        format!("Yours printed {printed} and so on, until we stopped it")
                    }
                    _ if self.difference(&session).is_empty() => "Yours ended there".into(),
                    _ => {
                        format!("Yours printed {printed}, and did not go on with the good answers")
                    }
                };
                return Ok(Finding::fail(feedback(theirs, advice)));
            }
            if finding == Finding::PASS && self.has_right_words(&session, question).is_none() {
                let advice = "Print the prompt again, after exactly those errors.";
                finding = Finding {
                    share: SHARE_FOR_WRONG_WORDS,
                    ..Finding::fail(feedback(
                        format!("Yours read again, but printed {printed}"),
                        advice,
                    ))
                };
            }
            self.sessions.push(session);
        }
        Ok(finding)
    }

    /// Whether it said something about the bad lines, and then went on as if only the good ones had been typed.
    fn recovers(&self, session: &Session, question: Question) -> bool {
        let (words, usual) = (session.dialogue_words(), self.first.dialogue_words());
        let asks_as_usual = |other: Question| {
            let prompt = words_of(other.prompt());
            other == question || words.matches(&prompt).count() == usual.matches(&prompt).count()
        };
        // The first run may have hung, where this one was stopped early.
        let ends_as_usual = self.first.ending == Ending::Hung
            || (session.ending == self.first.ending
                && (!session.is_finished() || session.trials().len() == self.first.trials().len()));
        words.len() > usual.len()
            && Question::ALL.into_iter().all(asks_as_usual)
            && session.first_start() == self.first.first_start()
            && ends_as_usual
    }

    /// Whether its dialogue is the usual one as far as the next prompt.
    fn goes_straight_on(&self, session: &Session, question: Question) -> bool {
        let (words, usual) = (session.dialogue_words(), self.first.dialogue_words());
        let next = Question::ALL
            .get(question as usize + 1)
            .map(|next| words_of(next.prompt()));
        let end_of_next = next.and_then(|next| Some(usual.find(&next)? + next.len()));
        words == usual || end_of_next.is_some_and(|end| words.starts_with(&usual[..end]))
    }

    /// `Some` if the dialogue is the usual one, with the errors and the prompt again for each bad line.
    fn has_right_words(&self, session: &Session, question: Question) -> Option<()> {
        let lines = session.input.bad_lines_at(question);
        let printed = unspaced(&session.transcript.dialogue);
        lines
            .iter()
            .all(|line| printed.contains(&unspaced(&line.errors)))
            .then_some(())?;

        let (words, usual) = (session.dialogue_words(), self.first.dialogue_words());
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
        words
            .match_indices(errors.first()?)
            .find_map(|(place, _)| fits_at(place))
    }

    fn shared_length(&self, session: &Session) -> usize {
        let (words, usual) = (session.dialogue_words(), self.first.dialogue_words());
        words
            .bytes()
            .zip(usual.bytes())
            .take_while(|(own, usual)| own == usual)
            .count()
    }

    /// What this dialogue has that the usual one does not, in whole words.
    fn difference<'a>(&self, session: &'a Session) -> &'a str {
        let mut rest = &*session.transcript.dialogue;
        let mut usual = &*self.first.transcript.dialogue;
        // The start's errors begin with the same word as its prompt, so whole prompts are matched.
        for piece in usual.split_inclusive([':', '\n']) {
            let Some(after) = rest.strip_prefix(piece) else {
                break;
            };
            (rest, usual) = (after, &usual[piece.len()..]);
        }
        rest.strip_suffix(usual.trim_start())
            .unwrap_or(rest)
            .trim_start()
    }
}

/// Each item is the lines of one run.
fn values_to_refuse(question: Question) -> Vec<Vec<Vec<i64>>> {
    let ordinary = Answers::ORDINARY;
    let good = match question {
        Question::City => vec![6, 4],
        Question::Start => vec![3, 4],
        Question::Trials => vec![2],
    };
    let checks = question.checks(ordinary.city);
    let below: Vec<_> = checks
        .iter()
        .map(|check| check.allowed.start() - 1)
        .collect();
    let above: Vec<_> = checks.iter().map(|check| check.allowed.end() + 1).collect();
    let mut runs = Vec::new();
    for axis in 0..good.len() {
        for value in [below[axis], above[axis], -3, above[axis] + 14] {
            let mut values = good.clone();
            values[axis] = value;
            runs.push(vec![values]);
        }
    }
    runs.push(vec![below.clone()]);
    runs.push(vec![below.clone(), above, below]);
    runs
}

/// Every bound, with ordinary answers before this question.
fn answers_to_accept(question: Question) -> Vec<Answers> {
    let ordinary = Answers::ORDINARY;
    match question {
        Question::City => [[2, 6], [6, 2], [10, 6], [6, 10], [2, 2], [10, 10]]
            .map(|city| Answers::new(city, [1, 1], ordinary.trials))
            .into(),
        Question::Start => [
            ([8, 7], [1, 3]),
            ([8, 7], [3, 1]),
            ([8, 7], [7, 3]),
            ([8, 7], [3, 6]),
            ([9, 3], [8, 2]),
            ([3, 9], [2, 8]),
        ]
        .map(|(city, start)| Answers::new(city, start, ordinary.trials))
        .into(),
        Question::Trials => [1, 2, 9, 10]
            .map(|trials| Answers { trials, ..ordinary })
            .into(),
    }
}
