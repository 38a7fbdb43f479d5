//! Text from a user or another program must stay text wherever it is shown.

fn is_control(character: char) -> bool {
    // The ranges reorder text on a screen, or are forbidden in XML.
    character.is_control()
        || matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
}

/// One line without control codes.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|c| if c == '\t' || c == '\n' { ' ' } else { c })
        .filter(|&c| !is_control(c))
        .collect()
}

/// Without the escape sequences that colour text on a terminal.
pub fn without_colours(text: &str) -> String {
    let mut parts = text.split("\x1b[");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    plain.extend(parts.map(|part| {
        part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';')
            .strip_prefix('m')
            .unwrap_or(part)
    }));
    plain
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
        '!'..='~' => format!("'{character}'"),
        _ if character.is_alphanumeric() => format!("'{character}' ({code})"),
        _ => format!("the character {code}"),
    }
}

/// Safe as an XML attribute or as an element's text.
pub fn escape_xml(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\n' => escaped.push_str("&#10;"),
            _ if is_control(character) => {}
            _ => escaped.push(character),
        }
    }
    escaped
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
        assert_eq!(printable("a\x1b[2J\u{9b}b\tc\u{202E}"), "a[2Jb c");
        assert_eq!(
            escape_xml("<a b=\"&\">\0\n"),
            "&lt;a b=&quot;&amp;&quot;&gt;&#10;"
        );
        assert_eq!(defuse_csv("=1+1"), "'=1+1");
        assert_eq!(defuse_csv("plain"), "plain");
    }

    #[test]
    fn a_look_alike_shows_its_code() {
        assert_eq!(describe_char('\u{412}'), "'\u{412}' (U+0412)");
        assert_eq!(describe_char('\0'), "the character U+0000");
    }
}
