//! The code that a program runs from one draw to the next, and where two such steps part.

use super::shared::{Event, Kind, Log};
use super::{Builds, LineTable};
use crate::marking::{MachineError, Place};

/// The events of one step, beginning with its draw. There are none if the run did not get so far.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Step(Vec<Event>);

/// The addresses at which a wrong step leaves the way of a right step.
#[derive(Debug, Clone, Copy)]
pub struct Parting {
    /// The last test that both steps make.
    pub test: u32,
    /// The code that comes next in the wrong step, unless a right step runs that code too.
    pub own_code: Option<u32>,
}

/// Which line of a parting gets the arrow.
#[derive(Debug, Clone, Copy)]
pub enum Arrow {
    /// The code that only the wrong step runs, if there is any.
    Branch,
    /// As `Branch`, where a right test of the program's may have caught the wrong move.
    Symptom,
    /// The test, with this caption.
    Test(&'static str),
}

impl Step {
    /// `log` is that of a run that was stopped at `StopAt::Step(number)`.
    pub fn of(log: &Log, number: u32) -> Self {
        let steps = log.events.chunk_by(|_, next| next.kind != Kind::Draw);
        let step =
            (log.draws.checked_sub(number)).and_then(|later| steps.rev().nth(later as usize));
        let is_whole = |step: &&[Event]| step.len() > 1 && step[0].kind == Kind::Draw;
        Self(step.filter(is_whole).unwrap_or_default().into())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The index and the address of each block.
    fn blocks(&self) -> impl Iterator<Item = (usize, u32)> {
        let events = self.0.iter().enumerate();
        events.filter_map(|(at, event)| (event.kind == Kind::Block).then_some((at, event.address)))
    }

    /// Compares this step with the right step that it follows furthest. `None` if it follows one all the way.
    pub fn parts_from(&self, right_steps: &[Self]) -> Option<Parting> {
        let first_difference = |right: &Self| {
            let mut pairs = self.blocks().zip(right.blocks());
            pairs.find_map(|(own, theirs)| (own.1 != theirs.1).then_some(own))
        };
        let differences: Option<Vec<_>> = right_steps.iter().map(first_difference).collect();
        let (at, next) = differences?.into_iter().max()?;
        let is_shared = |right: &Self| right.blocks().any(|(_, address)| address == next);
        Some(Parting {
            test: self.0[at - 1].address,
            own_code: (!right_steps.iter().any(is_shared)).then_some(next),
        })
    }

    /// Where this step takes its own way, or else where it begins.
    pub fn place(
        &self,
        builds: &Builds,
        parting: Option<Parting>,
        arrow: Arrow,
    ) -> Result<Place, MachineError> {
        let log = Log {
            events: self.0.clone(),
            ..Log::default()
        };
        let table = LineTable::of(builds, &log)?;
        let (addresses, caption) = match (parting, arrow) {
            (None, _) => (
                [self.0.first().map(|draw| draw.address), None],
                "We could not find the exact line. The step begins here:",
            ),
            (Some(at), Arrow::Test(caption)) => ([Some(at.test), at.own_code], caption),
            (Some(at), Arrow::Symptom) => (
                [at.own_code.or(Some(at.test)), Some(at.test)],
                "The wrong move first differs from a move inland here. This may be only where the fault shows:",
            ),
            (Some(at), Arrow::Branch) if at.own_code.is_some() => (
                [at.own_code, Some(at.test)],
                "The wrong move runs this line, and a right move does not:",
            ),
            (Some(at), Arrow::Branch) => (
                [Some(at.test), None],
                "The wrong move and a right move part at this test:",
            ),
        };
        let lines = addresses.into_iter().filter_map(|at| table.line(at?));
        Ok(Place {
            lines: lines.collect(),
            caption,
        })
    }
}
