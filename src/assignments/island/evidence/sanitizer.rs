//! Reading a sanitizer's report.

use crate::text::{decode, lines, shortened};

const LONGEST_QUOTE: usize = 150;

/// What went wrong and on which line of `source`, if `stderr` holds a report.
pub fn finding(stderr: &[u8], source_name: &str, source: &[u8]) -> Option<String> {
    let report = decode(stderr);
    let (start, what) = if let Some((start, _)) = report.match_indices(": runtime error: ").next() {
        (
            report[..start].rfind('\n').unwrap_or(0),
            lines(&report[start..])
                .next()?
                .split_once("error: ")?
                .1
                .to_owned(),
        )
    } else {
        let start = report.find("ERROR: AddressSanitizer: ")?;
        let kind = report[start..].split_whitespace().nth(2)?;
        (start, format!("{} ({kind})", meaning(kind)))
    };
    let place = report[start..]
        .split(&format!("{source_name}:"))
        .nth(1)
        .and_then(|rest| {
            let number: usize = rest
                .split(|c: char| !c.is_ascii_digit())
                .next()?
                .parse()
                .ok()?;
            let line = shortened(
                lines(&decode(source)).nth(number.checked_sub(1)?)?.trim(),
                LONGEST_QUOTE,
            );
            Some(format!(", at line {number}:\n  {line}"))
        });
    Some(format!(
        "the sanitizer found this: {}{}",
        shortened(&what, LONGEST_QUOTE),
        place.unwrap_or(".".into())
    ))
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
        let read = |stderr: &str| finding(stderr.as_bytes(), "a.c", b"int x;\n  map[9] = 1;\n");
        assert_eq!(
            read("a.c:2:6: runtime error: index 9 out of bounds\n").unwrap(),
            "the sanitizer found this: index 9 out of bounds, at line 2:\n  map[9] = 1;"
        );
        let address = "==1==ERROR: AddressSanitizer: heap-buffer-overflow on address\n #0 0x1 in main /x/a.c:2\n";
        assert!(
            read(address)
                .unwrap()
                .contains("outside an array (heap-buffer-overflow), at line 2:")
        );
        assert_eq!(read("debug output"), None);
    }
}
