//! The island's rules, and their weights.

use enumset::{EnumSet, EnumSetType, enum_set};

use super::model::Mistake;
use super::reading::PerTable;
use crate::marking::Rubric;

#[derive(Debug, Hash, EnumSetType, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Rule {
    FileName,
    Seed,
    Starts,
    Walks,
    Directions,
    StepLimit,
    Edges,
    Hazards,
    Probability,
    Mean,
    Deviation,
    NoEscape,
    Layout,
    Validation,
    ErrorReport,
    Exit,
    Memory,
    Warnings,
    Comments,
    Numbers,
}

use Rule::*;

/// The rules are in the order that a student should mend them.
#[rustfmt::skip]
pub fn rubric() -> Rubric {
    Rubric::new([
        (FileName,    3.0,  "opens the map's file by its name"),
        (Seed,        5.0,  "calls srand once, with the seed, before any draw"),
        (Starts,      5.0,  "takes starts in row order, and walks from land alone"),
        (Walks,       6.0,  "takes the right number of walks from each"),
        (Directions,  6.0,  "maps one draw, % 8, to N, NE ... NW"),
        (StepLimit,   6.0,  "allows every step, and an escape on the last"),
        (Edges,       6.0,  "slides along the edges, and counts those steps"),
        (Hazards,     5.0,  "ends a walk on W, D and V, and escapes on B"),
        (Probability, 4.0,  "computes it rightly from its own walks"),
        (Mean,        4.0,  "computes it rightly from its own walks"),
        (Deviation,   4.0,  "computes it rightly from its own walks"),
        (NoEscape,    3.0,  "prints 0.00 where nothing escapes"),
        (Layout,      5.0,  "has no layout fault"),
        (Validation,  14.0, "refuses each invalid map, and accepts each valid one"),
        (ErrorReport, 4.0,  "refuses with exactly the error text, and status 1"),
        (Exit,        3.0,  "ends by itself after the tables, with status 0"),
        (Memory,      4.0,  "is clean under the sanitizers"),
        (Warnings,    3.0,  "builds without warnings"),
        (Comments,    3.0,  "has enough comments"),
        (Numbers,     7.0,  "matches the real tables on the scored maps"),
    ])
}

impl Rule {
    /// The rules that the experiments test.
    pub const OF_THE_WALK: EnumSet<Self> = enum_set!(
        Starts
            | Walks
            | Directions
            | StepLimit
            | Edges
            | Hazards
            | Probability
            | Mean
            | Deviation
            | NoEscape
    );

    pub const OF_TABLE: PerTable<Self> = [Probability, Mean, Deviation];

    /// The rules that a mistake can fall under.
    pub fn of_mistake(mistake: Mistake) -> EnumSet<Self> {
        use Mistake as M;
        match mistake {
            M::OneStepTooFew | M::OneStepTooMany | M::LastStepNotChecked => StepLimit.into(),
            M::StepsCountedAsWalks => Walks.into(),
            M::EdgeMoveRefused | M::EdgeStepNotCounted | M::EdgeWraps => Edges.into(),
            M::NorthSouthFlipped | M::DirectionOrder | M::SwappedAxes => Directions.into(),
            M::ReseededPerCell => Seed.into(),
            M::DrawsOnBridge | M::ColumnMajorOrder | M::BridgeNot100 => Starts.into(),
            M::FractionNotPercentage | M::CountNotPercentage => Probability.into(),
            M::LengthOffByOne | M::StartCountedAsStep => Mean.into(),
            M::MeanOverAllWalks | M::MeanDividedByWalks | M::FailuresInTheTotal => Mean.into(),
            M::SampleSd | M::SdOverAllWalks | M::SdDividedByWalks => Deviation.into(),
            M::VarianceNotRooted | M::SdNotDivided => Deviation.into(),
            M::NanWhenNoEscape => NoEscape.into(),
            M::IntegerDivision => Probability | Mean | Deviation,
        }
    }
}
