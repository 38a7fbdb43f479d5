//! The checks on input: each range at both bounds, and lines that are not numbers.
//!
//! Each run is compared with the program's own dialogue for good answers, so a wrong prompt is not charged again.

use crate::assignments::sailor::answers::Question;
use crate::assignments::sailor::dialogue::{has_right_words, recovers};
use crate::assignments::sailor::evidence::Evidence;
use crate::assignments::sailor::reading::words_of;
use crate::assignments::sailor::session::{Ending, Session, quoted};
use crate::marking::{Fault, Finding};

/// The share that is earned by refusing the right lines with the wrong words.
const SHARE_FOR_WRONG_WORDS: f64 = 0.5;

pub fn unreadable(evidence: &Evidence) -> Finding {
    let advice = "Check the value that scanf returns. After a failure, read and drop the rest of the line before you \
                  ask again.";
    let fault = worst_refusal(&evidence.unreadable, &evidence.baseline, advice);
    Finding::of(fault, !evidence.unreadable.is_empty())
}

/// The runs in which bad lines were typed and refused. Their spacing is judged under `layout`.
pub fn recovered_runs(evidence: &Evidence) -> Vec<&Session> {
    let beyond = evidence.ranges.iter().flat_map(|runs| &runs.beyond);
    beyond
        .chain(&evidence.unreadable)
        .filter(|session| recovers(session, &evidence.baseline))
        .collect()
}

pub fn range(question: Question, evidence: &Evidence) -> Finding {
    let Some(runs) = evidence.ranges.get(question as usize) else {
        return Finding::Untested;
    };
    let baseline = &evidence.baseline;
    let advice = "Look at the bounds in your test, and at the loop that repeats this question.";
    let fault = runs.refused_bound(baseline).map(|session| {
        let printed = difference(session, baseline).lines().next();
        let seen = format!(
            "A right program accepts \"{}\" for {}. Yours printed {}.",
            session.answers().line(question),
            question.topic(),
            quoted(printed.unwrap_or_default())
        );
        session.fault(&seen, "Look at the bounds in your test.")
    });
    let fault = fault.or_else(|| worst_refusal(&runs.beyond, baseline, advice));
    Finding::unless(fault)
}

fn worst_refusal(sessions: &[Session], baseline: &Session, advice: &str) -> Option<Fault> {
    let faults = sessions
        .iter()
        .filter_map(|session| wrong_refusal(session, baseline, advice));
    faults.min_by(|left, right| left.share.total_cmp(&right.share))
}

/// `session` is a run in which bad lines were typed before a good answer.
fn wrong_refusal(session: &Session, baseline: &Session, advice: &str) -> Option<Fault> {
    let (question, _) = *session.input.bad_lines.as_ref()?;
    let right = session.input.right_refusals(question);
    let fault = |yours: String, advice: &str| {
        let (topic, right) = (question.topic(), quoted(&right));
        let seen =
            format!("For {topic}, a right program prints {right}, and reads again. Yours {yours}.");
        session.fault(&seen, advice)
    };
    let printed = quoted(difference(session, baseline));
    if recovers(session, baseline) {
        let advice = "Print the prompt again, after exactly those errors.";
        return (!has_right_words(session, baseline, question)).then(|| {
            fault(format!("read again, but printed {printed}"), advice)
                .earning(SHARE_FOR_WRONG_WORDS)
        });
    }
    let is_long =
        session.transcript.dialogue.len() > 10 * right.len() + baseline.transcript.dialogue.len();
    let yours = match &session.ending {
        _ if goes_straight_on(session, baseline, question) => {
            "printed no error, and went on".into()
        }
        Ending::Crashed(what) => format!("crashed: {what}"),
        Ending::Hung => "was still running at the time limit".into(),
        Ending::Endless if is_long => format!("printed {printed} and so on, until we stopped it"),
        _ if difference(session, baseline).is_empty() => "ended there".into(),
        _ => format!("printed {printed}, and did not go on with the good answers"),
    };
    Some(fault(yours, advice))
}

/// Whether the dialogue is the usual one as far as the next prompt.
fn goes_straight_on(session: &Session, baseline: &Session, question: Question) -> bool {
    let (words, usual) = (session.dialogue_words(), baseline.dialogue_words());
    let next = Question::ALL
        .get(question as usize + 1)
        .map(|next| words_of(next.prompt()));
    let end_of_next = next.and_then(|next| Some(usual.find(&next)? + next.len()));
    words == usual || end_of_next.is_some_and(|end| words.starts_with(&usual[..end]))
}

/// What this dialogue has that the usual one does not, in whole words.
fn difference<'a>(session: &'a Session, baseline: &Session) -> &'a str {
    let mut rest = &*session.transcript.dialogue;
    let mut usual = &*baseline.transcript.dialogue;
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
