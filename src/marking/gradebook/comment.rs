//! Feedback as the text of a grade book's cell.

use crate::text::shortened;

/// Excel cuts a cell at 32,767 characters, and escaping lengthens the text.
const LONGEST: usize = 12_000;
/// These markers let us find our own feedback in a book that was uploaded and downloaded again.
const BEGINNING: &str = "Automatic feedback:";
const END: &str = "(End of the automatic feedback)";

/// How a system holds a comment.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Text,
    Html,
    /// Moodle's export has no tags, entities or line ends.
    HtmlExportedAsText,
}

fn as_html(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// Whether the cell has this very feedback already.
pub fn has_feedback(cell: &str, feedback: &str) -> bool {
    let squeezed = |text: &str| String::from_iter(text.split_whitespace());
    let ours = [Form::Text, Form::Html].map(|form| squeezed(&with_feedback("", feedback, form)));
    let cell = squeezed(cell);
    ours.iter().any(|ours| cell.contains(ours))
}

/// What a person wrote before our feedback, and after it.
fn around_ours(old: &str, is_html: bool) -> Option<(&str, &str)> {
    let (before, ours) = old.rsplit_once(BEGINNING)?;
    if let Some(before) = before.strip_suffix("<pre>") {
        return Some((before, ours.split_once("</pre>")?.1));
    }
    if let Some((_, after)) = ours.split_once(END) {
        return Some((before, after));
    }
    // Moodle's export drops the tags, and the first release to write feedback wrote no END. That
    // release's feedback ended with the compiler's command, if there was one.
    let after_command = ours
        .rsplit_once("Built by ")
        .and_then(|(_, rest)| rest.split_once(" -lm").or(rest.split_once(".java")));
    let is_whole = is_html && ours.trim_start().starts_with("Feedback for ");
    is_whole.then_some((before, after_command.unwrap_or_default().1))
}

/// `old` is what the cell holds. Whatever a person wrote there is kept.
pub fn with_feedback(old: &str, feedback: &str, form: Form) -> String {
    let is_html = form != Form::Text;
    // A book that still has our tags is our own upload, and is escaped already.
    let is_exported =
        form == Form::HtmlExportedAsText && !old.contains(&format!("<pre>{BEGINNING}"));
    let theirs = |words: &str| {
        if is_exported {
            as_html(words)
        } else {
            words.into()
        }
    };
    let [open, line_end, close] = if is_html {
        ["<pre>", "<br>", "</pre>"]
    } else {
        ["", "\n", ""]
    };
    let (mut before, mut after) = (old, String::new());
    while let Some((earlier, later)) = around_ours(before, is_html) {
        before = earlier;
        after.insert_str(0, &theirs(later));
    }
    let mut cell = theirs(before.trim_end());
    if !cell.is_empty() && !is_html {
        cell += line_end;
    }
    cell = cell + open + BEGINNING;
    let mut room = LONGEST;
    for line in feedback.lines() {
        let shown = shortened(line, room);
        cell += line_end;
        cell += &if is_html { as_html(&shown) } else { shown };
        let Some(rest) = room.checked_sub(line.chars().count() + 1) else {
            break;
        };
        room = rest;
    }
    cell + line_end + END + close + &after
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_persons_comment_is_kept_and_our_earlier_one_is_replaced() {
        let first = with_feedback("<p>Good.</p>", "a < b\n", Form::Html);
        assert_eq!(
            first,
            "<p>Good.</p><pre>Automatic feedback:<br>a &lt; b<br>(End of the automatic feedback)</pre>"
        );
        assert_eq!(
            with_feedback(&(first + "Bye."), "c\n", Form::Html),
            "<p>Good.</p><pre>Automatic feedback:<br>c<br>(End of the automatic feedback)</pre>Bye."
        );
        let plain = with_feedback("Good.", "a < b\n", Form::Text);
        assert_eq!(with_feedback(&plain, "a < b\n", Form::Text), plain);
        let without_end = with_feedback("Automatic feedback: Mine.", "a\n", Form::Text);
        assert!(with_feedback(&without_end, "b\n", Form::Text).contains("Mine."));
    }

    #[test]
    fn our_feedback_is_found_after_moodle_has_dropped_its_tags() {
        let without_end =
            "Automatic feedback:Feedback for AGrade: 1Built by cc, as: cc a.c -o a -lm";
        let with_end = format!("{without_end}{END}");
        for ours in [without_end, &with_end, &without_end.repeat(2)] {
            assert_eq!(
                with_feedback(
                    &format!("Use <math.h>{ours}R&D"),
                    "c",
                    Form::HtmlExportedAsText
                ),
                format!("Use &lt;math.h&gt;<pre>Automatic feedback:<br>c<br>{END}</pre>R&amp;D")
            );
        }
    }
}
