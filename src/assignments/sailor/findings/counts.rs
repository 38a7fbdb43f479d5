//! The number of trials, each one's count of steps, and the average. Each is judged against the program's own walks.

use super::walks::{has_steps, is_scripted};
use crate::assignments::sailor::reading::Meaning;
use crate::assignments::sailor::session::{Ending, Session, quoted};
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
    if !has_steps(sessions) {
        return Finding::Untested;
    }
    // Where steps go unprinted, a count that matches the draws is right.
    let trusts_draws = may_hide_steps && is_scripted(sessions);
    let can_be_counted = |session: &&Session| {
        let differs = |draws| draws as i64 != session.counted_steps();
        !trusts_draws || session.draws().is_some_and(differs)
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
        .min_by(|left, right| left.share().total_cmp(&right.share()))
        .unwrap_or(Finding::Untested)
}

fn wrong_trials(session: &Session, is_whole: bool) -> Option<Finding> {
    let (trials, wanted) = (session.trials(), session.answers().trials);
    // If the program drew as often as the right number of trials needs, we have misread its trials.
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
    let wanted = counted(wanted, "trial");
    let seen = format!("A right program runs {wanted}, numbered from 1. Yours {theirs}.");
    let advice = "Look at where your loop over the trials starts and stops.";
    Some(session.fault(&seen, advice).if_confirmed(!is_misread))
}

fn wrong_count(session: &Session) -> Option<Fault> {
    let trials = session.trials();
    let mut complete = trials
        .iter()
        .zip(1..)
        .filter(|(trial, _)| trial.is_complete);
    complete.find_map(|(trial, number)| {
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
        let seen = format!(
            "Your trial {number} took {}, so a right program prints {}. Yours {theirs}.",
            counted(steps, "step"),
            quoted(&total_line(number, steps))
        );
        Some(session.walk_fault(&seen, advice))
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
    let means = means.as_flattened();
    let is_right = |value: f64| means.iter().any(|mean| (value - mean).abs() < 0.00501);
    let fault = |theirs: &str, advice| {
        let seen = format!(
            "Your trials came to {}, so a right program prints {}. Yours printed {theirs}.",
            counted(sums[0], "step"),
            quoted(&average_line(wanted as u64, &format!("{:.2}", means[0])))
        );
        session.walk_fault(&seen, advice)
    };
    let line = match session.averages().collect::<Vec<_>>()[..] {
        [line] => line,
        [] => return Some(fault("no average", "Print it after the last trial.").into()),
        _ => {
            let advice = "Print it once, after the loop over the trials.";
            return Some(fault("several averages", advice).into());
        }
    };
    let (share, advice) = match &line.meaning {
        Meaning::Average {
            trials: Some(count),
            ..
        } if *count != wanted && *count != trials.len() as i64 => {
            (0.0, "Print the number of trials that was typed.")
        }
        Meaning::Average {
            value: Some(value), ..
        } if value.parse().is_ok_and(is_right) => {
            let share = match value.split_once('.').map(|(_, decimals)| decimals.len()) {
                Some(2) => return Some(Finding::Pass),
                Some(3..) => SHARE_FOR_MORE_DECIMALS,
                _ => 0.0,
            };
            (share, "Print a double with %.2f.")
        }
        _ => (
            0.0,
            "Start the sum at 0, add every trial's count to it, and convert it to double before you divide: \
             dividing two ints drops the fraction. Print it with %.2f.",
        ),
    };
    Some(fault(&quoted(&line.text), advice).earning(share).into())
}
