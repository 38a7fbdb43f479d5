//! Which keys each level has.

use super::rules::Action;
use crate::mouse::play::pace::{Pace, PaceChange};
use crate::mouse::solver::Hand;

/// Each with the first level that has it.
const HINTS: [(u8, &str, &str); 10] = [
    (0, "w", "forward"),
    (0, "a", "left"),
    (0, "d", "right"),
    (0, "s", "turn round"),
    (0, "arrows", "the same"),
    (1, "l r", "hug left/right wall"),
    (1, "m", "show maze"),
    (1, "x", "restart after a crash"),
    (2, "n", "hide unseen"),
    (3, "space", "solver's move"),
];
const OVERLAY_HINTS: [(&str, &str); 3] =
    [("f", "flood values"), ("t", "trail"), ("b", "best route")];

/// `None` for a key that `level` does not have.
pub fn action(key: char, level: u8) -> Option<Action> {
    Some(match (key, level) {
        ('w', _) => Action::Forward,
        ('a', _) => Action::Turn { eighths: -2 },
        ('d', _) => Action::Turn { eighths: 2 },
        ('s', _) => Action::Turn { eighths: 4 },
        ('l', 1..) => Action::Hug(Hand::Left),
        ('r', 1..) => Action::Hug(Hand::Right),
        ('m', 1..) => Action::ShowWholeMaze(true),
        ('x' | '\n' | '\r', 1..) => Action::Restart,
        ('n', 2..) => Action::ShowWholeMaze(false),
        (' ', 3..) => Action::SolverMove,
        ('f', 3..) => Action::ToggleFloodValues,
        ('t', 3..) => Action::ToggleTrail,
        ('b', 3..) => Action::ToggleBestRoute,
        (_, 3..) => Action::Pace(PaceChange::for_key(key)?),
        _ => return None,
    })
}

/// Each key of `level`, with what it does.
pub fn hints(level: u8) -> Vec<(&'static str, &'static str)> {
    let offered = HINTS.into_iter().filter(|&(first, ..)| first <= level);
    let mut hints: Vec<_> = offered.map(|(_, key, action)| (key, action)).collect();
    if level == 3 {
        hints.extend(Pace::KEYS.into_iter().chain(OVERLAY_HINTS));
    }
    hints
}
