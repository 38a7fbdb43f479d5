//! The rules about the source itself, such as `comments`.

use super::Source;
use crate::marking::{Fault, Finding, Witness, lines_named};
use crate::text::{counted, decode};

const WARNINGS_SHOWN: usize = 3;

pub fn warnings(Source { warnings, name, .. }: Source) -> Finding {
    let shown: String = warnings
        .iter()
        .take(WARNINGS_SHOWN)
        .map(|warning| format!("\n  {warning}"))
        .collect();
    let witness = Witness::default().at_lines(lines_named(warnings, name));
    let count = counted(warnings.len(), "warning");
    let text = format!(
        "A right program builds with no warnings. Yours has {count}. Each gives its line and column:{shown}"
    );
    Finding::unless((!warnings.is_empty()).then(|| Fault::new(text, "").shown_by(witness)))
}

pub fn comments(source: &[u8], lines_per_comment: u32) -> Finding {
    let (code, comments) = count_lines(&decode(source));
    let needed = (code / lines_per_comment as usize).max(1);
    let text = format!(
        "There must be a line of comment for every {lines_per_comment} lines of code. For your {} of code that is {needed}, and you have \
         {comments}.",
        counted(code, "line")
    );
    let advice = "Say what each function and each loop is for.";
    Finding::unless((comments < needed).then(|| Fault::new(text, advice)))
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Code,
    Quotes(char),
    LineComment,
    BlockComment,
}

/// The lines with code, and the lines with a comment that has a word in it. A line can be both.
fn count_lines(source: &str) -> (usize, usize) {
    let (mut within, mut code, mut comments) = (Within::Code, 0, 0);
    for line in crate::text::lines(source) {
        let (mut has_code, mut has_comment) = (false, false);
        let mut characters = line.chars().peekable();
        while let Some(character) = characters.next() {
            match (within, character) {
                (Within::Code, '/') if characters.next_if_eq(&'/').is_some() => {
                    within = Within::LineComment
                }
                (Within::Code, '/') if characters.next_if_eq(&'*').is_some() => {
                    within = Within::BlockComment
                }
                (Within::Code, '"' | '\'') => {
                    (within, has_code) = (Within::Quotes(character), true)
                }
                (Within::Code, _) => has_code |= !character.is_whitespace(),
                (Within::Quotes(_), '\\') => drop(characters.next()),
                (Within::Quotes(quote), _) if character == quote => within = Within::Code,
                (Within::Quotes(_), _) => {}
                (Within::BlockComment, '*') if characters.next_if_eq(&'/').is_some() => {
                    within = Within::Code
                }
                _ => has_comment |= character.is_alphanumeric() || !character.is_ascii(),
            }
        }
        if within != Within::BlockComment {
            within = Within::Code;
        }
        code += usize::from(has_code);
        comments += usize::from(has_comment);
    }
    (code, comments)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_real_comments_with_words_count() {
        let source = "/* one\n * two\n */\nputs(\"// \\\" /* no\");\n\nchar c = '\"'; // three\n//\nint x; /**/ int y;";
        assert_eq!(count_lines(source), (3, 3));
    }
}
