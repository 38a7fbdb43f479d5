//! Where in an output something stands, so that a trace can find the call that printed it.

use std::iter::zip;

use super::Printed;

/// Each word and each line end, with its offset.
fn words(output: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let is_space = u8::is_ascii_whitespace;
    let pieces = output.chunk_by(move |byte, next| !is_space(byte) && !is_space(next));
    let placed = pieces.scan(0, |end, piece| {
        *end += piece.len();
        Some((*end - piece.len(), piece))
    });
    placed.filter(move |(_, piece)| piece[0] == b'\n' || !is_space(&piece[0]))
}

fn number(word: &[u8]) -> Option<(Printed, &str)> {
    Printed::split_off(str::from_utf8(word).ok()?)
}

/// The offset of the first byte that departs from the layout of `right`. Values, letters and widths may differ.
pub fn first_misplaced_byte(output: &[u8], right: &str) -> Option<usize> {
    let mut wanted = words(right.as_bytes()).map(|(_, word)| word);
    let is_letter = |word: &[u8]| matches!(word, [b'A'..=b'Z']);
    words(output).find_map(|(at, word)| {
        let right = wanted.next().unwrap_or(b"\n");
        match (number(word), number(right)) {
            _ if word == right || (is_letter(word) && is_letter(right)) => None,
            (Some((found, rest)), Some((right, _))) if found.decimals == right.decimals => {
                (!rest.is_empty()).then(|| at + word.len() - rest.len())
            }
            _ => Some(at + first_wrong_byte(word, right)),
        }
    })
}

/// The offset of the first byte that differs from `right`, or of the last byte if `printed` is only too short.
pub fn first_wrong_byte(printed: &[u8], right: &[u8]) -> usize {
    let same = zip(printed, right).take_while(|(found, wanted)| found == wanted);
    same.count().min(printed.len().saturating_sub(1))
}

/// The offset of a table's number, counted through all three tables. `None` unless there are `count` numbers.
pub fn offset_of_number(output: &[u8], index: usize, count: usize) -> Option<usize> {
    let numbers = words(output).filter(|(_, word)| number(word).is_some());
    let offsets: Vec<_> = numbers.map(|(at, _)| at).collect();
    offsets
        .get(index)
        .copied()
        .filter(|_| offsets.len() == count)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_misplaced_byte_ignores_values_and_widths() {
        let at = |output: &str| first_misplaced_byte(output.as_bytes(), "Map:\nL\n\n1.00 2.00\n");
        assert_eq!(at("Map: \r\nB\n\n  37.50 nan \n\n"), None);
        assert_eq!(at("Map\nL"), Some(2));
        assert_eq!(at("Map:\nL\n1.00"), Some(7));
        assert_eq!(at("Map:\nL\n\n1.00, 2.00"), Some(12));
        assert_eq!(at("Map:\nL\n\n1.00 2.00\nDone"), Some(18));
    }
}
