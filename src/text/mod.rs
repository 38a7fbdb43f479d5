//! From bytes to lines, and from values to text that is safe to print.

mod decimal;
mod decode;
mod escape;
mod read;
mod scanner;
mod structured;

pub use decimal::push_two_decimals;
pub use decode::{decode, lines};
pub use escape::{defuse_csv, describe_char, escaped, excerpt, printable, shortened};
pub use read::{ReadError, is_read_me, read_file, read_limited, visible_entries};
pub use scanner::{ScanError, Scanner};
pub use structured::{Object, write_csv, write_json};

/// `1 row`, `2 rows`.
pub fn counted<N: std::fmt::Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let plural = if count == N::from(1) { "" } else { "s" };
    format!("{count} {noun}{plural}")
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
