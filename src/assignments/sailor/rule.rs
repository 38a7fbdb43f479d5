//! The sailor's rules, and their weights.

use enumset::EnumSetType;

use crate::marking::Rubric;

#[derive(Debug, EnumSetType, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Rule {
    CityPrompt,
    StartPrompt,
    TrialsPrompt,
    CityRange,
    StartRange,
    TrialsRange,
    UnreadableInput,
    Seed,
    Directions,
    Border,
    Restart,
    Trials,
    StepCount,
    Average,
    Exit,
    Wording,
    Layout,
}

use Rule::*;

/// The rules are in the order that a student should mend them. Each weighs at least as much as any
/// rule that its fault can hide, so mending a fault never lowers a grade.
#[rustfmt::skip]
pub fn rubric() -> Rubric {
    Rubric::new([
        (CityPrompt,      4.0,  "asks for the city's size, X then Y"),
        (StartPrompt,     4.0,  "asks for the start, X then Y"),
        (TrialsPrompt,    4.0,  "asks for the number of trials"),
        (CityRange,       8.0,  "accepts 2 to 10 blocks each way, and nothing else"),
        (StartRange,      8.0,  "accepts a start inside the border, and nothing else"),
        (TrialsRange,     6.0,  "accepts 1 to 10 trials, and nothing else"),
        (UnreadableInput, 8.0,  "asks again after a line that is not numbers"),
        (Seed,            4.0,  "leaves rand() unseeded"),
        (Directions,      12.0, "maps one draw, % 4, to West, East, North, South"),
        (Border,          10.0, "ends a trial on the border, and only there"),
        (Restart,         6.0,  "begins every trial at the typed start"),
        (Trials,          5.0,  "runs that many trials, numbered from 1"),
        (StepCount,       6.0,  "counts each trial's own steps"),
        (Average,         6.0,  "averages its own counts, to two decimals"),
        (Exit,            3.0,  "ends by itself"),
        (Wording,         4.0,  "prints the assignment's lines, and no others"),
        (Layout,          2.0,  "has the assignment's spaces and line ends"),
    ])
}
