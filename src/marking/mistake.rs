//! The mistakes that can be named, and what to tell a student about each.

use serde::{Serialize, Serializer};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mistake {
    OneStepTooFew,
    OneStepTooMany,
    StepsCountedAsWalks,
    EdgeMoveRefused,
    EdgeStepNotCounted,
    EdgeWraps,
    NorthSouthFlipped,
    DirectionOrder,
    SwappedAxes,
    ReseededPerCell,
    DrawsOnBridge,
    ColumnMajorOrder,
    LastStepNotChecked,
    LengthOffByOne,
    SampleSd,
    MeanOverAllWalks,
    SdOverAllWalks,
    BridgeNot100,
    FractionNotPercentage,
    NanWhenNoEscape,
    IntegerDivision,
}

use Mistake::*;

impl Mistake {
    /// Those that change which draws a walk gets, or where they take it.
    pub const IN_WALKING: [Self; 12] = [
        OneStepTooFew,
        OneStepTooMany,
        StepsCountedAsWalks,
        EdgeMoveRefused,
        EdgeStepNotCounted,
        EdgeWraps,
        NorthSouthFlipped,
        DirectionOrder,
        SwappedAxes,
        ReseededPerCell,
        DrawsOnBridge,
        ColumnMajorOrder,
    ];

    /// Those that change only what is made of the walks.
    pub const IN_ARITHMETIC: [Self; 9] = [
        LastStepNotChecked,
        LengthOffByOne,
        SampleSd,
        MeanOverAllWalks,
        SdOverAllWalks,
        BridgeNot100,
        FractionNotPercentage,
        NanWhenNoEscape,
        IntegerDivision,
    ];

    /// Pairs that one program cannot both make.
    const EXCLUSIVE: [(Self, Self); 4] = [
        (OneStepTooFew, OneStepTooMany),
        (EdgeWraps, EdgeMoveRefused),
        (EdgeWraps, EdgeStepNotCounted),
        (MeanOverAllWalks, SdOverAllWalks),
    ];

    pub fn name(self) -> &'static str {
        self.name_and_advice().0
    }

    pub fn advice(self) -> &'static str {
        self.name_and_advice().1
    }

    fn name_and_advice(self) -> (&'static str, &'static str) {
        match self {
            OneStepTooFew => (
                "one-step-too-few",
                "Your walks stop after 9 steps; check your loop's bound, so that a 10th step is taken.",
            ),
            OneStepTooMany => (
                "one-step-too-many",
                "Your walks may take 11 steps; check your loop's bound, so that it stops after 10.",
            ),
            StepsCountedAsWalks => (
                "steps-counted-as-walks",
                "Each start gets 1000 steps in all; put the loop over steps inside a loop over 1000 walks.",
            ),
            EdgeMoveRefused => (
                "edge-move-refused",
                "A diagonal move into the edge leaves you where you were; limit the row and the column separately, so that you slide along the edge.",
            ),
            EdgeStepNotCounted => (
                "edge-step-not-counted",
                "A move into the edge is not counted; add 1 to the steps even when the explorer stays put.",
            ),
            EdgeWraps => (
                "edge-wraps",
                "A move off one edge comes back on the opposite one; keep the row and the column between 0 and 8 instead of using %.",
            ),
            NorthSouthFlipped => (
                "north-south-flipped",
                "North and south are swapped; row 0 is the top, so north is row - 1.",
            ),
            DirectionOrder => (
                "direction-order",
                "The moves are numbered N, S, W, E, NW, NE, SW, SE; number them clockwise from 0: N, NE, E, SE, S, SW, W, NW.",
            ),
            SwappedAxes => (
                "swapped-axes",
                "North and south change your column, and east and west your row; north and south must change the first index of map[row][col].",
            ),
            ReseededPerCell => (
                "reseeded-per-cell",
                "srand is called again for each start; call it once, at the top of main.",
            ),
            DrawsOnBridge => (
                "draws-on-bridge",
                "You also walk from bridges, which uses up random numbers; call rand() only when the start is land.",
            ),
            ColumnMajorOrder => (
                "column-major-order",
                "You go through the starts a column at a time; make the loop over rows the outer one.",
            ),
            LastStepNotChecked => (
                "last-step-not-checked",
                "A bridge reached on the last step is not counted; test for a bridge before you test for the step limit.",
            ),
            LengthOffByOne => (
                "length-off-by-one",
                "The step that leaves the land is not counted; add 1 to the length before you look at the new cell.",
            ),
            SampleSd => (
                "sample-sd",
                "Your standard deviation divides by N - 1; divide by N, the number of escapes.",
            ),
            MeanOverAllWalks => (
                "mean-over-all-walks",
                "Your mean and deviation include the failed walks; record a length only when the walk reaches a bridge.",
            ),
            SdOverAllWalks => (
                "sd-over-all-walks",
                "Your deviation adds up squares for the failed walks too; add them only for the walks that escaped.",
            ),
            BridgeNot100 => (
                "bridge-not-100",
                "A bridge's probability is 0.00; a start on a bridge has escaped already, so print 100.00.",
            ),
            FractionNotPercentage => (
                "fraction-not-percentage",
                "Your probabilities run from 0 to 1; multiply them by 100.",
            ),
            NanWhenNoEscape => (
                "nan-when-no-escape",
                "You divide by zero where no walk escapes, which prints nan; test for that and print 0.00.",
            ),
            IntegerDivision => (
                "integer-division",
                "An int is divided by an int, which drops the fraction; cast one of them first, as in (double)sum / count.",
            ),
        }
    }
}

impl Serialize for Mistake {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// A set of mistakes. It serializes as a list of names.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Mistakes(u32);

impl Mistakes {
    pub fn has(self, mistake: Mistake) -> bool {
        self.0 >> mistake as u32 & 1 == 1
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Mistake> {
        Mistake::IN_WALKING
            .into_iter()
            .chain(Mistake::IN_ARITHMETIC)
            .filter(move |&mistake| self.has(mistake))
    }

    /// Joined with commas.
    pub fn names(self) -> String {
        self.iter()
            .map(Mistake::name)
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// Every set of at most `most` of `choices` that one program could make, smallest first.
    pub fn subsets(choices: &[Mistake], most: usize) -> Vec<Self> {
        let mut sets = vec![Self::default()];
        for &choice in choices {
            let larger: Vec<_> = sets
                .iter()
                .filter(|set| set.len() < most)
                .map(|set| set.union(choice.into()))
                .collect();
            sets.extend(larger);
        }
        sets.retain(|set| {
            !Mistake::EXCLUSIVE
                .iter()
                .any(|&(one, other)| set.has(one) && set.has(other))
        });
        sets.sort_by_key(|set| set.len());
        sets
    }
}

impl From<Mistake> for Mistakes {
    fn from(mistake: Mistake) -> Self {
        Self(1 << mistake as u32)
    }
}

impl Serialize for Mistakes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn subsets_are_possible_and_smallest_first() {
        let names: Vec<_> = Mistakes::subsets(&[OneStepTooFew, OneStepTooMany, SampleSd], 3)
            .into_iter()
            .map(Mistakes::names)
            .collect();
        let expected = [
            "",
            "one-step-too-few",
            "one-step-too-many",
            "sample-sd",
            "one-step-too-few, sample-sd",
            "one-step-too-many, sample-sd",
        ];
        assert_eq!(names, expected);
    }
}
