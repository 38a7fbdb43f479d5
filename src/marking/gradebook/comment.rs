//! Feedback as the text of a grade book's cell.

use crate::text::shortened;

/// Excel cuts a cell at 32,767 characters, and escaping lengthens the text.
const LONGEST: usize = 12_000;
/// These markers let us find our own feedback in a book that was uploaded and downloaded again.
const PLAIN: (&str, &str) = ("Automatic feedback:", "(End of the automatic feedback)");
const HTML: (&str, &str) = ("<pre>Automatic feedback:", "</pre>");

/// `old` is what the cell holds. Whatever a person wrote there is kept.
pub fn with_feedback(old: &str, feedback: &str, is_html: bool) -> String {
    let ((open, close), line_end) = if is_html {
        (HTML, "<br>")
    } else {
        (PLAIN, "\n")
    };
    // If a person took out the end of our feedback, all the rest may be that person's.
    let around_ours = old
        .rsplit_once(open)
        .and_then(|(before, ours)| Some((before, ours.split_once(close)?.1)));
    let (before, after) = around_ours.unwrap_or((old, ""));
    let mut cell = before.trim_end().to_owned();
    if !cell.is_empty() && !is_html {
        cell += line_end;
    }
    cell += open;
    let mut room = LONGEST;
    for line in feedback.lines() {
        let shown = shortened(line, room);
        cell += line_end;
        cell += &match is_html {
            true => shown
                .replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('>', "&gt;")
                .replace('"', "&quot;"),
            false => shown,
        };
        let Some(rest) = room.checked_sub(line.chars().count() + 1) else {
            break;
        };
        room = rest;
    }
    cell + line_end + close + after
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_persons_comment_is_kept_and_our_earlier_one_is_replaced() {
        let first = with_feedback("<p>Good.</p>", "a < b\n", true);
        assert_eq!(
            first,
            "<p>Good.</p><pre>Automatic feedback:<br>a &lt; b<br></pre>"
        );
        assert_eq!(
            with_feedback(&(first + "Bye."), "c\n", true),
            "<p>Good.</p><pre>Automatic feedback:<br>c<br></pre>Bye."
        );
        let plain = with_feedback("Good.", "a < b\n", false);
        assert_eq!(with_feedback(&plain, "a < b\n", false), plain);
        let without_end = with_feedback("Automatic feedback: Mine.", "a\n", false);
        assert!(with_feedback(&without_end, "b\n", false).contains("Mine."));
    }
}
