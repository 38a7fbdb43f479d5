//! Telling a title from a mistyped first row. Dropping a row would change every number, so a line
//! that could be either is a row.

use super::row::{either_case, is_separator};

pub fn is_title(line: &str, next_row: &str) -> bool {
    let width = symbols(next_row).count();
    let length = symbols(line).count();
    let cell_letters = symbols(line)
        .filter(|&symbol| either_case(symbol).is_some())
        .count();
    let is_all_cells = |run: &&str| run.chars().all(|symbol| either_case(symbol).is_some());
    let in_runs_of_cells: usize = line
        .split(|c: char| !c.is_alphanumeric())
        .filter(is_all_cells)
        .map(str::len)
        .sum();

    let spaced_like_a_row = words(line).all(|word| word.chars().nth(1).is_none());
    let holds_half_a_row = 2 * in_runs_of_cells >= width.max(3);
    let nearly_all_cells = 5 * cell_letters >= 4 * length;
    // Such as "Bad World".
    let is_a_phrase = mixes_cases(line)
        && words(line).count() > 1
        && words(line).count() != words(next_row).count();
    let about_a_row_of_cells =
        length.abs_diff(width) <= 2 && 2 * cell_letters > length.min(width) && !is_a_phrase;
    let written_like_the_next_row =
        length == width && words(next_row).count() == 1 && is_code(line);
    !(spaced_like_a_row
        || holds_half_a_row
        || nearly_all_cells
        || about_a_row_of_cells
        || written_like_the_next_row)
}

/// What to add to the advice on an error in the first line, in case that line is a title.
pub fn advice(line: &str, next_row: &str) -> &'static str {
    let has_other_symbols = symbols(line).any(|symbol| either_case(symbol).is_none());
    if is_title(line, next_row) {
        ". This line looks like a title, which --lenient skips"
    } else if has_other_symbols && mixes_cases(line) {
        ". If this line is a title, delete it: it is too like a row to be skipped"
    } else {
        ""
    }
}

fn mixes_cases(line: &str) -> bool {
    line.chars().any(char::is_uppercase) && line.chars().any(char::is_lowercase)
}

fn symbols(line: &str) -> impl Iterator<Item = char> {
    line.chars().filter(|&character| !is_separator(character))
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|word| !word.is_empty())
}

/// One run of letters and digits in a single case, unlike `Island` or `Map:`.
fn is_code(line: &str) -> bool {
    words(line).count() == 1 && symbols(line).all(char::is_alphanumeric) && !mixes_cases(line)
}

#[cfg(test)]
mod tests {
    use super::is_title;

    #[test]
    fn words_are_titles() {
        for line in [
            "Map:",
            "Island",
            "Level 1",
            "Map B",
            "Wild Wild West",
            "Bad World",
            "# my map",
            "Map,,,,,,,,",
            "island_map.txt",
        ] {
            assert!(is_title(line, "B L L V L L L L B"), "{line}");
        }
        assert!(is_title("Map:", "LLBW"));
    }

    #[test]
    fn mistyped_rows_are_not() {
        for line in [
            "B W W X B W B W W",
            "B W WX B B W B W W",
            "X X X X X X X X X",
            "B W W",
            "BWW8BWBWW",
            "B W W B B W B W W # first",
            "XXXXXXXXX",
            "9 9",
            "B.W.W.B.B.W.B.W.W",
            "Map: BWWBBWBWW",
            "BWWBBWBWW #row1",
        ] {
            assert!(!is_title(line, "BLLVLLLLB"), "{line}");
        }
        for (line, next_row) in [("LX", "LB"), ("Ll1w", "LBLL"), ("Llxw", "L B L L")] {
            assert!(!is_title(line, next_row), "{line}");
        }
    }
}
