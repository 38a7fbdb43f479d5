//! The plain walker: it states the rules, and every fast path is tested against it.

use super::{Ending, Rules};
use crate::grid::{Direction, Position};
use crate::rng::Stream;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Step {
    /// Counted from 1 within its walk.
    pub number: u64,
    /// What the generator gave.
    pub draw: u32,
    pub direction: Direction,
    pub to: Position,
}

/// One walk from an open cell: how it ended, and after how many steps. `watch` may stop it.
#[inline]
pub(super) fn walk<E>(
    rules: &Rules,
    start: Position,
    stream: &mut impl Stream,
    mut watch: impl FnMut(Step) -> Result<(), E>,
) -> Result<(Ending, u64), E> {
    let (mut at, mut steps) = (start, 0);
    while steps < rules.limit.or_max() {
        let draw = stream.draw();
        let direction = rules.moves[draw as usize % 8];
        at = rules.after(at, direction);
        steps += 1;
        watch(Step {
            number: steps,
            draw,
            direction,
            to: at,
        })?;
        if let Some(exit) = rules.exits[at] {
            return Ok((Ending::Reached(exit), steps));
        }
    }
    Ok((Ending::OutOfSteps, steps))
}
