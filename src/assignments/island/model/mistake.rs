//! The mistakes that the model can make, and what to tell a student about each.

use enumset::{EnumSet, EnumSetType, enum_set};

use crate::island::Coursework;

#[derive(Debug, EnumSetType, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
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
    #[strum(to_string = "bridge-not-100")]
    BridgeNot100,
    FractionNotPercentage,
    NanWhenNoEscape,
    IntegerDivision,
    // Only scripted runs look for the rest, and reports give their advice without their names.
    CountNotPercentage,
    StartCountedAsStep,
    MeanDividedByWalks,
    FailuresInTheTotal,
    VarianceNotRooted,
    SdDividedByWalks,
    SdNotDivided,
}

use Mistake::*;

impl Mistake {
    /// The mistakes that change which draws a walk gets, or where they take it.
    pub const IN_WALKING: Mistakes = enum_set!(
        OneStepTooFew
            | OneStepTooMany
            | StepsCountedAsWalks
            | EdgeMoveRefused
            | EdgeStepNotCounted
            | EdgeWraps
            | NorthSouthFlipped
            | DirectionOrder
            | SwappedAxes
            | ReseededPerCell
            | DrawsOnBridge
            | ColumnMajorOrder
    );

    /// The named mistakes that change only the arithmetic on the walks.
    pub const IN_ARITHMETIC: Mistakes = enum_set!(
        LastStepNotChecked
            | LengthOffByOne
            | SampleSd
            | MeanOverAllWalks
            | SdOverAllWalks
            | BridgeNot100
            | FractionNotPercentage
            | NanWhenNoEscape
            | IntegerDivision
    );

    /// Pairs that one program cannot both make.
    const EXCLUSIVE: [(Self, Self); 4] = [
        (OneStepTooFew, OneStepTooMany),
        (EdgeWraps, EdgeMoveRefused),
        (EdgeWraps, EdgeStepNotCounted),
        (MeanOverAllWalks, SdOverAllWalks),
    ];

    pub fn advice(self, coursework: &Coursework) -> String {
        let Coursework { walks, steps, .. } = coursework;
        let advice: &str = match self {
            OneStepTooFew => &format!(
                "Your walks stop one step early; look at each test that can end a walk, and allow \
                 all {steps} steps."
            ),
            OneStepTooMany => &format!(
                "Your walks may take a step too many; look at the test that ends a walk, and stop \
                 after {steps}."
            ),
            StepsCountedAsWalks => &format!(
                "Each start gets {walks} steps in all; put the loop over steps inside a loop over \
                 {walks} walks."
            ),
            EdgeMoveRefused => {
                "A diagonal move into the edge leaves you where you were; limit the row and the \
                 column separately, so that you slide along the edge."
            }
            EdgeStepNotCounted => {
                "A move into the edge is not counted; add 1 to the steps even when the explorer \
                 stays put."
            }
            EdgeWraps => {
                "A move off one edge comes back on the opposite one; keep the row and the column \
                 on the map instead of using %."
            }
            NorthSouthFlipped => {
                "North and south are swapped; row 0 is the top, so north is row - 1."
            }
            DirectionOrder => {
                "The moves are numbered N, S, W, E, NW, NE, SW, SE; number them clockwise from 0: \
                 N, NE, E, SE, S, SW, W, NW."
            }
            SwappedAxes => {
                "North and south change your column, and east and west your row; north and south \
                 must change the first index of map[row][col]."
            }
            ReseededPerCell => {
                "srand is called again for each start; call it once, at the top of main."
            }
            DrawsOnBridge => {
                "You also walk from bridges, which uses up random numbers; call rand() only when \
                 the start is land."
            }
            ColumnMajorOrder => {
                "You go through the starts a column at a time; make the loop over rows the outer \
                 one."
            }
            LastStepNotChecked => {
                "A bridge reached on the last step is not counted; test for a bridge before you \
                 test for the step limit."
            }
            LengthOffByOne => {
                "The step that leaves the land is not counted; add 1 to the length before you \
                 look at the new cell."
            }
            SampleSd => {
                "Your standard deviation divides by N - 1; divide by N, the number of escapes."
            }
            MeanOverAllWalks => {
                "Your mean and deviation include the failed walks; record a length only when the \
                 walk reaches a bridge."
            }
            SdOverAllWalks => {
                "Your deviation adds up squares for the failed walks too; add them only for the \
                 walks that escaped."
            }
            BridgeNot100 => {
                "A bridge's probability is 0.00; a start on a bridge has escaped already, so \
                 print 100.00."
            }
            FractionNotPercentage => "Your probabilities run from 0 to 1; multiply them by 100.",
            NanWhenNoEscape => {
                "You divide by zero where no walk escapes, which prints nan; test for that and \
                 print 0.00."
            }
            IntegerDivision => {
                "An int is divided by an int, which drops the fraction; cast one of them first, \
                 as in (double)escapes / walks or (double)sum / count."
            }
            CountNotPercentage => {
                "That is the number of escapes: divide it by the number of walks, and multiply by \
                 100."
            }
            StartCountedAsStep => "Each length is 1 too large: the start is not a step.",
            MeanDividedByWalks | SdDividedByWalks => {
                "You divide by the number of walks; divide by the number of escapes."
            }
            FailuresInTheTotal => {
                "Your total includes the failed walks; add a length only when the walk reaches a \
                 bridge."
            }
            VarianceNotRooted => "That is the variance: take its square root.",
            SdNotDivided => {
                "Divide the sum of squares by the number of escapes before you take the root."
            }
        };
        advice.into()
    }
}

pub type Mistakes = EnumSet<Mistake>;

pub fn names(mistakes: Mistakes) -> Vec<&'static str> {
    mistakes.iter().map(Into::into).collect()
}

/// Every set of at most `most` of `choices` that one program could make, smallest first.
pub fn subsets(choices: Mistakes, most: usize) -> Vec<Mistakes> {
    let mut sets = vec![Mistakes::empty()];
    for choice in choices {
        let larger: Vec<_> = sets
            .iter()
            .filter(|set| set.len() < most)
            .map(|&set| set | choice)
            .collect();
        sets.extend(larger);
    }
    for (first, second) in Mistake::EXCLUSIVE {
        sets.retain(|set| !set.is_superset(first | second));
    }
    sets.sort_by_key(Mistakes::len);
    sets
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn subsets_are_possible_and_smallest_first() {
        let names: Vec<_> = subsets(OneStepTooFew | OneStepTooMany | SampleSd, 3)
            .into_iter()
            .map(|set| names(set).join(", "))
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
