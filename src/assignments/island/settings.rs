//! What staff set for the island, beside the build and the limits.

use crate::island::Coursework;

#[derive(Debug, Clone)]
pub struct MarkingSettings {
    pub coursework: Coursework,
    pub lines_per_comment: u32,
    pub score_debatable: bool,
    pub exact_layout: bool,
}

#[cfg(test)]
impl MarkingSettings {
    pub const DEFAULT: &Self = &Self {
        coursework: Coursework::DEFAULT,
        lines_per_comment: 10,
        score_debatable: false,
        exact_layout: false,
    };
}
