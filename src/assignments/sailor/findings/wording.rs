//! The words and the spacing of each line. A line's numbers are judged under other rules.

use super::prompts::extra_text;
use crate::assignments::sailor::reading::{Line, Meaning, unspaced};
use crate::assignments::sailor::session::{Ending, Session, quoted};
use crate::grid::Direction;
use crate::marking::{Fault, Finding};
use crate::sailor::report::{average_line, start_line, step_line, total_line};

fn has_lines(walks: &[&Session]) -> bool {
    walks.iter().any(|session| session.has_walk())
}

pub fn wording(walks: &[&Session]) -> Finding {
    Finding::of(
        walks.iter().copied().find_map(wrong_words),
        has_lines(walks),
    )
}

/// `dialogues` are the runs in which bad lines were typed.
pub fn layout(walks: &[&Session], dialogues: &[&Session]) -> Finding {
    if walks.is_empty() {
        return Finding::Untested;
    }
    let spaced = |session: &&Session, (right, theirs): (String, String)| {
        let text = format!(
            "{} A right program prints {}. Yours printed {}.",
            session.tried(),
            quoted(&right),
            quoted(&theirs)
        );
        session.fault(
            text,
            "Only the spaces and line ends differ; \\n is a line end.",
        )
    };
    let in_dialogue = walks
        .iter()
        .chain(dialogues)
        .find_map(|session| Some(spaced(session, dialogue_spacing(session)?)));
    let fault = in_dialogue.or_else(|| {
        walks
            .iter()
            .find_map(|session| Some(spaced(session, line_spacing(session)?)))
    });
    let has_dialogue = walks.iter().any(|session| has_right_dialogue(session));
    Finding::of(fault, has_lines(walks) || has_dialogue)
}

/// The published runs' form of a line, then the forms in the assignment's prose, which has `Start : 1 1` and
/// `total steps : 7`. Empty where the line's own rule deals with it.
fn right_forms(session: &Session, line: &Line) -> Vec<String> {
    match &line.meaning {
        Meaning::Start { trial, at } => {
            let right = start_line(trial.unwrap_or(1), at.unwrap_or(session.answers().start));
            vec![right.clone(), right.replace(':', " :")]
        }
        Meaning::Step { name, to } => vec![step_line(name.unwrap_or(Direction::North), *to)],
        Meaning::Total { trial, steps } => {
            let right = total_line(trial.unwrap_or(1), steps);
            [" =", " :", ":"]
                .map(|sign| right.replace(" =", sign))
                .into()
        }
        Meaning::Average {
            trials,
            value: Some(value),
        } if trials.is_none_or(|count| count == session.answers().trials) => {
            vec![average_line(session.answers().trials as u64, value)]
        }
        _ => Vec::new(),
    }
}

fn has_words_of(line: &Line, forms: &[String]) -> bool {
    forms
        .iter()
        .any(|form| unspaced(form) == unspaced(&line.text))
}

fn wrong_words(session: &Session) -> Option<Fault> {
    if session
        .output
        .iter()
        .any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace())
    {
        let text = "A right program prints plain text. Yours also printed control codes, which a terminal \
            may not show.";
        return Some(session.fault(
            format!("{} {text}", session.tried()),
            "Take out any colours, and check that each string ends with '\\0'.",
        ));
    }
    let wrong_line = session.transcript.lines.iter().find_map(|line| {
        if line.meaning == Meaning::Other {
            return extra_text(session, &line.text);
        }
        let forms = right_forms(session, line);
        let right = forms.first().filter(|_| !has_words_of(line, &forms))?;
        let text = format!(
            "{} A right line has the form {}. Yours printed {}.",
            session.tried(),
            quoted(right.trim()),
            quoted(&line.text)
        );
        Some(session.fault(text, "Copy the words, capitals and signs exactly."))
    });
    wrong_line.or_else(|| {
        let trials = session.trials();
        let (trial, number) = trials
            .iter()
            .zip(1..)
            .find(|(trial, _)| trial.starts().count() != 1)?;
        let (tried, count) = (session.tried(), trial.starts().count());
        let right = quoted(&start_line(number, session.answers().start));
        let text = format!(
            "{tried} A right program prints {right} before that trial's steps. Yours printed {count} such \
             lines."
        );
        Some(session.fault(text, "Look at which loop that printf is in."))
    })
}

fn has_right_dialogue(session: &Session) -> bool {
    unspaced(&session.transcript.dialogue) == unspaced(&session.input.right_dialogue())
}

/// The right text and the program's, around their first difference.
fn dialogue_spacing(session: &Session) -> Option<(String, String)> {
    let (right, theirs) = (session.input.right_dialogue(), &session.transcript.dialogue);
    // Without a start after it, the last prompt's space cannot be told from the spaces that follow.
    let first_line = session.transcript.lines.first();
    let has_start = first_line.is_some_and(|line| matches!(line.meaning, Meaning::Start { .. }));
    if !has_right_dialogue(session)
        || right == *theirs
        || (!has_start && right.trim_end() == theirs.trim_end())
    {
        return None;
    }
    // Each prompt or error ends at a colon or a line end, and takes the spaces after it.
    let mut rest = theirs.as_str();
    right
        .split_inclusive('\n')
        .flat_map(|line| line.split_inclusive(": "))
        .find_map(|piece| {
            let mut visible = rest.char_indices().filter(|(_, c)| !c.is_whitespace());
            let end = visible
                .nth(unspaced(piece).len())
                .map_or(rest.len(), |(at, _)| at);
            let own;
            (own, rest) = rest.split_at(end);
            (own != piece).then(|| (piece.into(), own.into()))
        })
}

fn line_spacing(session: &Session) -> Option<(String, String)> {
    let lines = &session.transcript.lines;
    let spacing = lines.iter().enumerate().find_map(|(index, line)| {
        let forms = right_forms(session, line);
        if !has_words_of(line, &forms) {
            return None;
        }
        let follows_its_like = index > 0 && lines[index - 1].meaning != Meaning::Other;
        let spaced = |form: &String| {
            if follows_its_like {
                format!("\n{form}")
            } else {
                form.trim().into()
            }
        };
        let theirs = format!(
            "{}{}",
            if follows_its_like { &line.gap } else { "" },
            line.text
        );
        (!forms.iter().any(|form| spaced(form) == theirs)).then(|| (spaced(&forms[0]), theirs))
    });
    spacing.or_else(|| {
        let last = lines
            .last()
            .filter(|line| line.meaning != Meaning::Other && session.ending == Ending::Finished)?;
        let gap = &session.transcript.last_gap;
        (gap != "\n").then(|| (format!("{}\n", last.text), format!("{}{gap}", last.text)))
    })
}
