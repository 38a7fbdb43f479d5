//! What the runs of one sailor showed. `experiments` gathers it, and `findings` judges it.

use super::answers::Question;
use super::session::Session;

pub struct Evidence {
    /// The run on ordinary answers, which the others are compared with.
    pub baseline: Session,
    /// The baseline run printed something else when it was repeated with the same draws.
    pub is_unsteady: bool,
    pub asks_for_seed: bool,
    /// The program works only if Y is typed before X at this question.
    pub reads_y_first: Option<Question>,
    /// There is an entry for each question, or none if the program cannot be run again and again.
    pub ranges: Vec<RangeRuns>,
    /// The runs in which lines that are not numbers were typed.
    pub unreadable: Vec<Session>,
    /// The runs that test the walk, without those whose good answers changed the dialogue.
    pub walks: Vec<Session>,
    /// The first run that was left out of `walks`.
    pub changed_dialogue: Option<Session>,
}

/// The runs that test one question's range.
pub struct RangeRuns {
    /// Values beyond the range were typed first. These end with the first run that did not recover.
    pub beyond: Vec<Session>,
    /// The values at the range's bounds were typed.
    pub at_bounds: Vec<Session>,
}
