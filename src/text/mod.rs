//! From bytes to lines, and from values to text that is safe to print.

mod decimal;
mod decode;
mod escape;
mod read;
mod scanner;
pub mod sheet;
mod structured;
pub mod utf16;
mod write;

pub use decimal::push_two_decimals;
pub use decode::{decode, lines};
pub use escape::{defuse_csv, describe_char, escaped, excerpt, printable, shortened};
pub use read::{ReadError, is_read_me, read_file, read_limited, visible_entries};
pub use scanner::{ScanError, Scanner};
pub use structured::{Object, write_csv, write_json};
pub use write::{draft_of, replace_file};

/// `1 row`, `2 rows`.
pub fn counted<N: std::fmt::Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let plural = if count == N::from(1) { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// The first `most` items, and then one such as "3 more" if any are left.
pub fn first_few(items: impl IntoIterator<Item = impl ToString>, most: usize) -> Vec<String> {
    let mut items = items.into_iter();
    let mut shown: Vec<_> = items
        .by_ref()
        .take(most)
        .map(|item| item.to_string())
        .collect();
    match items.count() {
        0 => {}
        rest => shown.push(format!("{rest} more")),
    }
    shown
}

/// `a, b`, or with more than `most` items `a, b and 3 more`.
pub fn listed(items: impl IntoIterator<Item = impl ToString>, most: usize) -> String {
    match &first_few(items, most)[..] {
        [shown @ .., rest] if shown.len() == most => format!("{} and {rest}", shown.join(", ")),
        all => all.join(", "),
    }
}

pub fn capitalized(sentence: &str) -> String {
    let mut characters = sentence.chars();
    characters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(characters)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_list_is_cut_and_counted() {
        assert_eq!(
            [0, 2, 5].map(|count| listed(0..count, 2)),
            ["", "0, 1", "0, 1 and 3 more"]
        );
    }
}
