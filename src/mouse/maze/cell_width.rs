//! How many characters lie from one post of a drawing to the next.
//!
//! mms always takes 4, but real files also use 2 and 3.

const USUAL: usize = 4;
pub const WIDEST_CELL: usize = 8;
/// In order of preference. A drawing that fits one width also fits its divisors, so those come later.
const WIDTHS: [usize; 7] = [USUAL, WIDEST_CELL, 7, 6, 5, 3, 2];

/// `rows` are a whole drawing, from its north border.
pub fn cell_width(rows: &[Vec<char>]) -> usize {
    let shown = rows.first().and_then(|border| shown_by_posts(border));
    // A wider gap may be two cells with no post drawn between them.
    if let Some(width) = shown.filter(|&width| width <= USUAL) {
        return width;
    }
    let fits = |&width: &usize| {
        rows.get(1).is_some_and(|cells| cells.len() % width == 1)
            && (walls_are_whole(rows, width) || walls_meet_posts(rows, width))
    };
    shown.into_iter().chain(WIDTHS).find(fits).unwrap_or(USUAL)
}

/// `None` where posts look like walls, as in `#########`.
fn shown_by_posts(border: &[char]) -> Option<usize> {
    match *border {
        [post, _, middle, _, next, ..] if next == post && middle != post => Some(USUAL),
        [_, wall, ..] if wall != ' ' => {
            (2..=WIDEST_CELL).find(|&index| border.get(index).is_some_and(|&found| found != wall))
        }
        _ => None,
    }
}

/// Whether every gap between two posts is blank, or drawn as the border above it is.
fn walls_are_whole(rows: &[Vec<char>], width: usize) -> bool {
    rows.iter().step_by(2).all(|row| {
        let mut gaps = row.chunks(width).zip(rows[0].chunks(width));
        gaps.all(|(gap, border)| gap[1..] == border[1..] || gap[1..].iter().all(|&c| c == ' '))
    })
}

/// Whether the character that draws the west border is found only in the posts' columns.
fn walls_meet_posts(rows: &[Vec<char>], width: usize) -> bool {
    rows.iter().skip(1).step_by(2).all(|row| {
        let mut characters = row.iter().enumerate();
        characters.all(|(index, &found)| index % width == 0 || found != row[0])
    })
}
