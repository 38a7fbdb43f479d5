//! Text from a user or another program must stay text wherever it is shown.

use anstream::adapter::strip_str;

/// One line without control codes.
pub fn printable(text: &str) -> String {
    strip_str(text)
        .to_string()
        .replace(['\t', '\n'], " ")
        .replace(is_control, "")
}

/// With each control code written out, as in `\u{1b}`.
pub fn escaped(text: &str) -> String {
    let escape = |c: char| {
        if is_control(c) {
            c.escape_default().to_string()
        } else {
            c.into()
        }
    };
    text.chars().map(escape).collect()
}

/// Control codes include those that reorder text on a screen, and those that XML forbids.
fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
}

/// The start of `text`, printable and short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    shortened(text, 60)
}

/// Printable, and cut after so many characters.
pub fn shortened(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((cut, _)) => printable(&text[..cut]) + "...",
        None => printable(text),
    }
}

/// Names a character so that an invisible one or a look-alike can be found.
pub fn describe_char(character: char) -> String {
    let code = format!("U+{:04X}", u32::from(character));
    match character {
        ' ' => "a space".into(),
        '\t' => "a tab".into(),
        '\u{A0}' => "a no-break space".into(),
        char::REPLACEMENT_CHARACTER => "bytes that are not UTF-8 or UTF-16 text".into(),
        '!'..='~' => format!("'{character}'"),
        _ if character.is_alphanumeric() => format!("'{character}' ({code})"),
        _ => format!("the character {code}"),
    }
}

/// A CSV cell that a spreadsheet will not run as a formula.
pub fn defuse_csv(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}")
    } else {
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hostile_text_is_made_harmless() {
        assert_eq!(printable("a\x1b[2J\u{9b}b\tc\u{202E}"), "ab c");
        assert_eq!(defuse_csv("=1+1"), "'=1+1");
        assert_eq!(defuse_csv("plain"), "plain");
    }

    #[test]
    fn a_look_alike_shows_its_code() {
        assert_eq!(describe_char('\u{412}'), "'\u{412}' (U+0412)");
        assert_eq!(describe_char('\0'), "the character U+0000");
    }
}
