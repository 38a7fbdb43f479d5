//! The ways in which a patrol goes wrong. One slip shows in many tests, and counts as one fault.

use crate::marking::{Cause, Fault};

#[derive(Debug, Clone, Copy, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Slip {
    WrongArguments,
    NoMain,
    FailsBeforeMaze,
    NoMaze,
    FailsOnTheWay,
    Sleeps,
    NeverMoves,
    StopsEarly,
    StopsLate,
    LeavesMaze,
    StaysPut,
    DoesNotClimb,
    LapBeginsInside,
    ClimbsFromEdge,
    WrongTurn,
    Jumps,
    BadEnding,
}

impl Slip {
    pub fn fault(self, text: String) -> Fault {
        let advice = match self {
            Self::WrongArguments => {
                "The arguments are the rows and columns from args, then the typed row and column."
            }
            Self::NoMain => "Add that class and method.",
            Self::FailsBeforeMaze => {
                "Look at how it reads its input. Only the row and the column are typed, and the size is in args."
            }
            Self::NoMaze => {
                "Check that it accepts this size and this start, and moves Chihiro with the Maze's moveTo."
            }
            Self::FailsOnTheWay => "Look at what it does just before that move.",
            Self::Sleeps => "Take out Thread.sleep, or whatever else makes it wait.",
            Self::NeverMoves => "Check that your loop starts: her lap begins where it must end.",
            Self::StopsEarly => {
                "Go on until she is back on the square where she first was on the edge."
            }
            Self::StopsLate => "She must stop on the square where she first was on the edge.",
            Self::LeavesMaze => {
                "That is outside the maze. Rows and columns count from 0, so the last is one less than their number."
            }
            Self::StaysPut => {
                "She was there already. Change the row or the column before each call of moveTo."
            }
            Self::DoesNotClimb => {
                "She is not on an edge yet, so she must go straight up. Look at your test for being on the edge, \
                and at where your climb stops."
            }
            Self::LapBeginsInside => {
                "Your lap is right from a start on the top edge, so look at the climb. Unless she starts on an \
                edge, she must reach row 0 before you save the ending square or begin the lap."
            }
            Self::ClimbsFromEdge => {
                "She starts on an edge, so she does not climb to the top: she goes counterclockwise at once. \
                Look at your test for being on the edge, and at your direction."
            }
            Self::WrongTurn => {
                "Counterclockwise is left along the top, down the left side, right along the bottom and up the \
                right side. Look at how you choose the direction, above all in the corners."
            }
            Self::Jumps => {
                "Each call of moveTo(row, col) must go one square up, down, left or right, with the row first."
            }
            Self::BadEnding => "Look at what it does after the last move.",
        };
        Fault::new(text, advice).caused_by(Cause::slip(self))
    }
}
