//! The sailor's rules: their weights, and what blocks what.

use enumset::EnumSetType;

use crate::marking::{Rubric, RuleSpec};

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

/// A fault under one of these can keep a program from showing the rest of its trials.
const WALK: &[Rule] = &[Border, Trials, Exit, Directions, Restart, Wording];

/// A fault under one of these can keep a walk from ending.
pub const CAN_DERAIL: [Rule; 4] = [Border, Directions, Trials, Restart];

/// The rules are in the order that a student should mend them. Each weighs at least as much as any
/// whose fault it can mask, so mending it never lowers a grade.
#[rustfmt::skip]
pub fn rubric() -> Rubric {
    let rule = RuleSpec::new;
    Rubric::new([
        rule(CityPrompt,      4.0,  "asks for the city's size, X then Y",                  WALK),
        rule(StartPrompt,     4.0,  "asks for the start, X then Y",                        WALK),
        rule(TrialsPrompt,    4.0,  "asks for the number of trials",                       WALK),
        rule(CityRange,       8.0,  "accepts 2 to 10 blocks each way, and nothing else",   WALK),
        rule(StartRange,      8.0,  "accepts a start inside the border, and nothing else", WALK),
        rule(TrialsRange,     6.0,  "accepts 1 to 10 trials, and nothing else",            WALK),
        rule(UnreadableInput, 8.0,  "asks again after a line that is not numbers",         WALK),
        rule(Seed,            4.0,  "leaves rand() unseeded",                              WALK),
        rule(Directions,      12.0, "maps one draw, % 4, to West, East, North, South",     WALK),
        rule(Border,          10.0, "ends a trial on the border, and only there",          WALK),
        rule(Restart,         6.0,  "begins every trial at the typed start",               WALK),
        rule(Trials,          5.0,  "runs that many trials, numbered from 1",              WALK),
        rule(StepCount,       6.0,  "counts each trial's own steps",                       WALK),
        rule(Average,         6.0,  "averages its own counts, to two decimals",            WALK),
        rule(Exit,            3.0,  "ends by itself",                                      WALK),
        rule(Wording,         4.0,  "prints the assignment's lines, and no others",        WALK),
        rule(Layout,          2.0,  "has the assignment's spaces and line ends",           WALK),
    ])
}
