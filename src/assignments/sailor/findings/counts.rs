//! The number of trials, each one's count of steps, and the average. Each is judged against the program's own walks.

use crate::assignments::sailor::reading::Meaning;
use crate::assignments::sailor::session::{Ending, Session, Trial, quoted};
use crate::marking::{Fault, Finding};
use crate::sailor::report::{average_line, total_line};
use crate::text::counted;

/// The share that is earned by a right average with more decimals than two.
const SHARE_FOR_MORE_DECIMALS: f64 = 0.5;

/// A run that hangs or crashes after its average has still shown everything.
fn is_whole(session: &&Session) -> bool {
    session.is_finished() || (session.ending != Ending::Endless && session.averages().count() == 1)
}

pub fn trials(sessions: &[&Session]) -> Finding {
    let all = || sessions.iter().copied();
    (all().filter(is_whole))
        .find_map(|session| wrong_trials(session, true))
        .or_else(|| all().find_map(|session| wrong_trials(session, false)))
        .unwrap_or(Finding::of(None, sessions.iter().any(is_whole)))
}

/// `may_hide_steps` says that another fault may keep some steps from being printed.
pub fn step_count(sessions: &[&Session], may_hide_steps: bool) -> Finding {
    if sessions.iter().all(|session| session.step_count() == 0) {
        return Finding::Untested;
    }
    let is_scripted = sessions.iter().any(|session| session.scripted.is_some());
    let can_be_counted = |session: &&Session| {
        let counted: i64 = session.trials().iter().flat_map(Trial::totals).sum();
        // Where steps go unprinted, a count that matches the draws is right.
        !(may_hide_steps
            && is_scripted
            && session.draws().is_none_or(|draws| draws as i64 == counted))
    };
    let was_tested = sessions
        .iter()
        .any(|session| session.trials().iter().any(|trial| trial.is_complete));
    let mut countable = sessions.iter().copied().filter(can_be_counted);
    Finding::of(countable.find_map(wrong_count), was_tested)
}

/// The worst finding among the runs.
pub fn average(sessions: &[&Session], step_count: &Finding) -> Finding {
    (sessions.iter().copied().filter(is_whole))
        .filter_map(|session| average_in(session, *step_count == Finding::Pass))
        .min_by(|one, other| one.share().total_cmp(&other.share()))
        .unwrap_or(Finding::Untested)
}

fn wrong_trials(session: &Session, is_whole: bool) -> Option<Finding> {
    let (trials, wanted) = (session.trials(), session.answers().trials);
    // Where its draws are those of the right number of trials, we have misread them.
    let is_misread = trials.len() as i64 != wanted && session.draws_rightly() == Some(true);
    let theirs = if trials.len() as i64 > wanted && !is_whole {
        "ran more trials than that".into()
    } else if trials.len() as i64 != wanted && is_whole {
        format!("ran {}", trials.len())
    } else {
        trials.iter().zip(1..).find_map(|(trial, number)| {
            let steps_taken = trial.steps().count() as i64;
            let line = trial.lines.iter().find(|line| match line.meaning {
                // A total that is wrong as well is charged under step-count.
                Meaning::Total { steps, .. } if steps != steps_taken => false,
                Meaning::Start { trial, .. } | Meaning::Total { trial, .. } => {
                    trial.is_some_and(|printed| printed != number)
                }
                _ => false,
            })?;
            Some(format!("printed {} in trial {number}", quoted(&line.text)))
        })?
    };
    let (tried, wanted) = (session.tried(), counted(wanted, "trial"));
    let text = format!("{tried} A right program runs {wanted}, numbered from 1. Yours {theirs}.");
    let advice = "Look at where your loop over the trials starts and stops.";
    Some(session.fault(text, advice).if_confirmed(!is_misread))
}

fn wrong_count(session: &Session) -> Option<Fault> {
    let trials = session.trials();
    let complete = trials
        .iter()
        .zip(1..)
        .filter(|(trial, _)| trial.is_complete);
    complete.into_iter().find_map(|(trial, number)| {
        let steps = trial.steps().count();
        let (theirs, advice) = match trial.totals()[..] {
            [total] if total == steps as i64 => return None,
            [total] => (
                format!("printed {total}"),
                "Set the count to 0 when each trial begins, and add 1 for each step.",
            ),
            [] => (
                "printed no total".into(),
                "Print it inside the loop over the trials, after the steps.",
            ),
            _ => (
                "printed several totals".into(),
                "Print it once, after the loop that takes the steps.",
            ),
        };
        let text = format!(
            "{} Your trial {number} took {}, so a right program prints {}. Yours {theirs}.",
            session.tried_walk(),
            counted(steps, "step"),
            quoted(&total_line(number, steps))
        );
        Some(session.fault(text, advice))
    })
}

/// `None` if no step was taken, since an average of 0 shows nothing.
fn average_in(session: &Session, counts_are_right: bool) -> Option<Finding> {
    let (trials, wanted) = (session.trials(), session.answers().trials);
    let totals: Vec<_> = trials
        .iter()
        .filter_map(|trial| trial.totals().pop())
        .collect();
    let (counted_steps, printed_steps) = (totals.iter().sum::<i64>(), session.step_count() as i64);
    if counted_steps == 0 && printed_steps == 0 {
        return None;
    }
    // With wrong counts or a wrong number of trials, the average may fairly come from either figure.
    let sums = if counts_are_right {
        [counted_steps; 2]
    } else if totals.len() == trials.len() {
        [counted_steps, printed_steps]
    } else {
        [printed_steps, counted_steps]
    };
    let means =
        sums.map(|sum| [wanted as f64, trials.len() as f64].map(|count| sum as f64 / count));
    let is_right = |value: &str| {
        let is_near = |mean: &f64| {
            value
                .parse()
                .is_ok_and(|value: f64| (value - mean).abs() < 0.00501)
        };
        means.as_flattened().iter().any(is_near)
    };
    let decimals = |value: &str| {
        value
            .split_once('.')
            .map_or(0, |(_, decimals)| decimals.len())
    };
    let lines: Vec<_> = session.averages().collect();
    let printed = || quoted(&lines[0].text);
    let (share, theirs, advice) = match lines.iter().map(|line| &line.meaning).collect::<Vec<_>>()[..]
    {
        [] => (0.0, "no average".into(), "Print it after the last trial."),
        [
            Meaning::Average {
                trials: Some(count),
                ..
            },
        ] if *count != wanted && *count != trials.len() as i64 => {
            (0.0, printed(), "Print the number of trials that was typed.")
        }
        [
            Meaning::Average {
                value: Some(value), ..
            },
        ] if is_right(value) => {
            let share = match decimals(value) {
                2 => return Some(Finding::Pass),
                3.. => SHARE_FOR_MORE_DECIMALS,
                _ => 0.0,
            };
            (share, printed(), "Print a double with %.2f.")
        }
        [_] => (
            0.0,
            printed(),
            "Start the sum at 0, add every trial's count to it, and convert it to double before you divide: \
             dividing two ints drops the fraction. Print it with %.2f.",
        ),
        _ => (
            0.0,
            "several averages".into(),
            "Print it once, after the loop over the trials.",
        ),
    };
    let text = format!(
        "{} Your trials came to {}, so a right program prints {}. Yours printed {theirs}.",
        session.tried_walk(),
        counted(sums[0], "step"),
        quoted(&average_line(wanted as u64, &format!("{:.2}", means[0][0])))
    );
    Some(session.fault(text, advice).earning(share).into())
}
