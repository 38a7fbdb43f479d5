//! The island's rules.

use enumset::{EnumSet, EnumSetType, enum_set, enum_set_union};
use strum::EnumMessage;

use super::mistake::Mistake;

/// In the order that a student should mend them. Each doc comment is shown in the assignment's file.
#[derive(
    Debug,
    PartialOrd,
    Ord,
    EnumSetType,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    EnumMessage,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Rule {
    /// opens the map's file by its name
    FileName,
    /// calls srand once, with the seed, before any draw
    Seed,
    /// takes starts in row order, and walks from land alone
    Starts,
    /// takes the right number of walks from each
    Walks,
    /// maps one draw, % 8, to N, NE ... NW
    Directions,
    /// allows every step, and an escape on the last
    StepLimit,
    /// slides along the edges, and counts those steps
    Edges,
    /// ends a walk on W, D and V, and escapes on B
    Hazards,
    /// computes it rightly from its own walks
    Probability,
    /// computes it rightly from its own walks
    Mean,
    /// computes it rightly from its own walks
    Deviation,
    /// prints 0.00 where nothing escapes
    NoEscape,
    /// has no layout fault
    Layout,
    /// refuses each invalid map, and accepts each valid one
    Validation,
    /// refuses with exactly the error text, and status 1
    ErrorReport,
    /// ends by itself after the tables, with status 0
    Exit,
    /// is clean under the sanitizers
    Memory,
    /// builds without warnings
    Warnings,
    /// has enough comments
    Comments,
    /// matches the real tables on the scored maps
    Numbers,
}

use Rule::*;

impl Rule {
    /// Those that the experiments test.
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

    pub const NEED_THE_SHIM: EnumSet<Self> =
        enum_set_union!(Self::OF_THE_WALK, FileName, Seed, Memory);

    pub fn all_with_weights() -> Vec<(&'static str, f64, &'static str)> {
        let entry = |rule: Self| {
            (
                rule.into(),
                rule.weight(),
                rule.get_documentation().unwrap_or_default(),
            )
        };
        EnumSet::all().iter().map(entry).collect()
    }

    fn weight(self) -> f64 {
        match self {
            FileName | NoEscape | Exit | Warnings | Comments => 3.0,
            Probability | Mean | Deviation | ErrorReport | Memory => 4.0,
            Seed | Starts | Hazards | Layout => 5.0,
            Walks | Directions | StepLimit | Edges => 6.0,
            Numbers => 7.0,
            Validation => 14.0,
        }
    }

    /// The rules that a named mistake can fall under.
    pub fn of_mistake(mistake: Mistake) -> EnumSet<Self> {
        use Mistake as M;
        match mistake {
            M::OneStepTooFew | M::OneStepTooMany | M::LastStepNotChecked => StepLimit.into(),
            M::StepsCountedAsWalks => Walks.into(),
            M::EdgeMoveRefused | M::EdgeStepNotCounted | M::EdgeWraps => Edges.into(),
            M::NorthSouthFlipped | M::DirectionOrder | M::SwappedAxes => Directions.into(),
            M::ReseededPerCell => Seed.into(),
            M::DrawsOnBridge | M::ColumnMajorOrder | M::BridgeNot100 => Starts.into(),
            M::LengthOffByOne | M::MeanOverAllWalks => Mean.into(),
            M::SampleSd | M::SdOverAllWalks => Deviation.into(),
            M::FractionNotPercentage => Probability.into(),
            M::NanWhenNoEscape => NoEscape.into(),
            M::IntegerDivision => Probability | Mean | Deviation,
        }
    }
}
