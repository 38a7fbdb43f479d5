//! The words and the spacing of each line. A line's numbers are judged under other rules.

use super::prompts::extra_text;
use crate::assignments::sailor::reading::{Line, Meaning, unspaced};
use crate::assignments::sailor::session::{Session, Trial, quoted};
use crate::grid::Direction;
use crate::marking::{Fault, Finding};
use crate::sailor::report::{average_line, start_line, step_line, total_line};

fn has_lines(walks: &[&Session]) -> bool {
    walks.iter().any(|session| session.has_walk())
}

pub fn wording(walks: &[&Session]) -> Finding {
    let fault = walks.iter().copied().find_map(wrong_words);
    Finding::of(fault, has_lines(walks))
}

/// `dialogues` are the runs in which bad lines were typed.
pub fn layout(walks: &[&Session], dialogues: &[&Session]) -> Finding {
    if walks.is_empty() {
        return Finding::Untested;
    }
    let each_walk = || walks.iter().copied();
    let fault = (each_walk().chain(dialogues.iter().copied()))
        .find_map(dialogue_spacing)
        .or_else(|| each_walk().find_map(line_spacing));
    let has_dialogue = each_walk().any(has_right_dialogue);
    Finding::of(fault, has_lines(walks) || has_dialogue)
}

fn spacing_fault(session: &Session, right: &str, theirs: &str) -> Fault {
    let (right, theirs) = (quoted(right), quoted(theirs));
    let seen = format!("A right program prints {right}. Yours printed {theirs}.");
    let advice = "Only the spaces and line ends differ; \\n is a line end.";
    session.fault(&seen, advice)
}

/// The forms that a line may take: first that of the published runs, then those of the assignment's prose, which has
/// `Start : 1 1` and `total steps : 7`. Empty for a line that another rule judges.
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
    let is_control = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    if session.output.iter().any(is_control) {
        let seen = "A right program prints plain text. Yours also printed control codes, which a terminal \
            may not show.";
        let advice = "Take out any colours, and check that each string ends with '\\0'.";
        return Some(session.fault(seen, advice));
    }
    let wrong_line = session.transcript.lines.iter().find_map(|line| {
        if line.meaning == Meaning::Other {
            return extra_text(session, &line.text);
        }
        let forms = right_forms(session, line);
        let right = forms.first().filter(|_| !has_words_of(line, &forms))?;
        let (right, theirs) = (quoted(right.trim()), quoted(&line.text));
        let seen = format!("A right line has the form {right}. Yours printed {theirs}.");
        Some(session.fault(&seen, "Copy the words, capitals and signs exactly."))
    });
    wrong_line.or_else(|| {
        let trials = session.trials();
        let mut counts = trials.iter().map(Trial::start_count).zip(1..);
        let (count, number) = counts.find(|&(count, _)| count != 1)?;
        let right = quoted(&start_line(number, session.answers().start));
        let seen = format!(
            "A right program prints {right} before that trial's steps. Yours printed {count} such lines."
        );
        Some(session.fault(&seen, "Look at which loop that printf is in."))
    })
}

fn has_right_dialogue(session: &Session) -> bool {
    unspaced(&session.transcript.dialogue) == unspaced(&session.input.right_dialogue())
}

/// The fault shows the first prompt or error whose spacing is wrong.
fn dialogue_spacing(session: &Session) -> Option<Fault> {
    let (right, theirs) = (session.input.right_dialogue(), &session.transcript.dialogue);
    // Without a start after it, the last prompt's space cannot be told from the spaces that follow.
    let has_start = session.transcript.lines.first().is_some_and(Line::is_start);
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
            (own != piece).then(|| spacing_fault(session, piece, own))
        })
}

fn line_spacing(session: &Session) -> Option<Fault> {
    let lines = &session.transcript.lines;
    let spacing = lines.iter().enumerate().find_map(|(index, line)| {
        let forms = right_forms(session, line);
        if !has_words_of(line, &forms) {
            return None;
        }
        // The gap is judged only after another line of the walk.
        let has_own_gap = index > 0 && lines[index - 1].meaning != Meaning::Other;
        let spaced = |form: &String| match has_own_gap {
            true => format!("\n{form}"),
            false => form.trim().into(),
        };
        let gap = if has_own_gap { &line.gap } else { "" };
        let theirs = format!("{gap}{}", line.text);
        let is_right = forms.iter().any(|form| spaced(form) == theirs);
        (!is_right).then(|| spacing_fault(session, &spaced(&forms[0]), &theirs))
    });
    spacing.or_else(|| {
        let Line { text, meaning, .. } = lines.last()?;
        let gap = &session.transcript.last_gap;
        (*meaning != Meaning::Other && session.is_finished() && gap != "\n")
            .then(|| spacing_fault(session, &format!("{text}\n"), &format!("{text}{gap}")))
    })
}
