//! Reading a sanitizer's report.

use itertools::chain;

use crate::marking::line_named;
use crate::text::{decode, lines, shortened};

const LONGEST_QUOTE: usize = 150;

#[derive(Debug, PartialEq, Eq)]
pub struct Report {
    pub text: String,
    pub is_out_of_range: bool,
    /// The line of the student's source where it happened, and then those of the calls that led there.
    pub lines: Vec<u32>,
}

impl Report {
    /// The first report in `stderr`, if there is one.
    pub fn read(stderr: &[u8], source_name: &str) -> Option<Self> {
        let stderr = decode(stderr);
        let is_first_line = |line: &&str| {
            line.contains(": runtime error: ") || line.contains("ERROR: AddressSanitizer: ")
        };
        let mut report = lines(&stderr).skip_while(|line| !is_first_line(line));
        let first = report.next()?;
        let text = match first.split_once(": runtime error: ") {
            Some((_, what)) => what.into(),
            None => {
                let (_, message) = first.split_once("AddressSanitizer: ")?;
                let kind = message.split_whitespace().next()?;
                match kind {
                    "attempting" => "a second free, or a free of what malloc did not give".into(),
                    _ => format!("{} ({kind})", meaning(kind)),
                }
            }
        };
        let is_frame = |line: &&str| line.trim_start().starts_with('#');
        let stack = report
            .skip_while(|line| !is_frame(line) && !is_first_line(line))
            .take_while(is_frame);
        Some(Self {
            is_out_of_range: first.contains("out of bounds") || first.contains("buffer-"),
            text: shortened(&text, LONGEST_QUOTE),
            lines: chain([first], stack)
                .filter_map(|line| line_named(line, source_name))
                .collect(),
        })
    }
}

fn meaning(kind: &str) -> &'static str {
    match kind {
        _ if kind.ends_with("buffer-overflow") || kind.ends_with("buffer-underflow") => {
            "a read or write outside an array"
        }
        _ if kind.contains("use-after") => "a use of memory that is gone",
        "SEGV" => "a use of a bad pointer",
        "FPE" => "a division by zero",
        "stack-overflow" => "too much on the stack",
        _ => "a misuse of memory",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_is_tied_to_its_source_line() {
        let read = |stderr: &str| {
            Report::read(stderr.as_bytes(), "a.c").map(|report| (report.text, report.lines))
        };
        assert_eq!(
            read("a.c:2:6: runtime error: index 9 out of bounds\n"),
            Some(("index 9 out of bounds".into(), vec![2]))
        );
        let address = "==1==ERROR: AddressSanitizer: heap-buffer-overflow on address\nREAD of size 1\n \
                       #0 0x1 in walk /x/a.c:2\n #1 0x2 in main /x/a.c:7\n\nallocated by\n #0 0x3 in main /x/a.c:5\n";
        let expected = "a read or write outside an array (heap-buffer-overflow)";
        assert_eq!(read(address), Some((expected.into(), vec![2, 7])));
        assert_eq!(read("debug output"), None);
    }
}
