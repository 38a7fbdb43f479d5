//! The rule `exit`. Any exit status is allowed, since the assignment names none.

use crate::assignments::sailor::session::{Ending, Session, quoted};
use crate::assignments::shim::StopAt;
use crate::marking::{Fault, Finding};

/// `is_derailed` says that another fault can keep a walk from ending.
pub fn exit(sessions: &[&Session], is_derailed: bool) -> Finding {
    let was_tested = sessions
        .iter()
        .any(|session| session.is_finished() && session.has_walk());
    let fault = sessions
        .iter()
        .find_map(|session| wrong_ending(session, is_derailed));
    Finding::of(fault, was_tested)
}

fn wrong_ending(session: &Session, is_derailed: bool) -> Option<Fault> {
    let what = match &session.ending {
        Ending::Finished => return None,
        Ending::Endless if is_derailed => return None,
        _ if is_derailed && session.averages().next().is_none() => return None,
        Ending::Endless => "it went on until we stopped it",
        Ending::Hung => "it was still running at the time limit",
        Ending::Crashed(what) => what,
    };
    let transcript = &session.transcript;
    let last_line = transcript.lines.last().map(|line| &*line.text);
    let last_line = last_line.or(transcript.dialogue.trim().lines().last());
    let advice = match (last_line.map(quoted), &session.ending) {
        (None, _) => "Look at how it starts, and at each scanf.".into(),
        (Some(last), Ending::Crashed(_)) => format!(
            "Look at what it does after printing {last}: a scanf without &, an index past an array's end, or a \
             division by 0."
        ),
        (Some(last), _) => format!("Look at the loop that it is in after printing {last}."),
    };
    let seen = format!("A right program ends after the average. Yours did not: {what}.");
    let fault = session.walk_fault(&seen, &advice);
    Some(fault.shown_by(session.witness_at(StopAt::End)))
}
