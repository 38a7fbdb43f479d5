//! Which keys each level has.

use crate::mouse::play::pace::Pace;

/// Groups of keys, each with the first level that has them.
const KEYS: [(u8, &str); 5] = [
    (0, "wads"),
    (1, "lrmx\n\r"),
    (2, "n"),
    (3, " ftb"),
    (3, Pace::KEYS),
];
/// The first level that shows the hint, the key's name, and what the key does.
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

pub fn has_key(level: u8, key: char) -> bool {
    KEYS.iter()
        .any(|&(first, keys)| first <= level && keys.contains(key))
}

/// Each key of `level`, with what it does.
pub fn hints(level: u8) -> Vec<(&'static str, &'static str)> {
    let offered = HINTS.into_iter().filter(|&(first, ..)| first <= level);
    let mut hints: Vec<_> = offered.map(|(_, key, action)| (key, action)).collect();
    if level == 3 {
        hints.extend(Pace::HINTS.into_iter().chain(OVERLAY_HINTS));
    }
    hints
}
