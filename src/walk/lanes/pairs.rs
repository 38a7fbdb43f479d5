//! The inner loop: two moves per table look-up, in many lanes whose look-ups overlap.

use super::automaton::{Automaton, MoveCounts, START, State};
use crate::rng::{LANES, Lanes, PAIRS_PER_REFILL};

/// Entries hold a state times 8, which a processor scales to an index in one instruction.
pub const MAX_STATES: usize = 1 << 13;
/// This many lanes' states fit in registers.
const GROUP: usize = 8;

/// Where two moves lead, at `state * 64 + first + second * 8`.
pub struct PairTable<'a> {
    automaton: &'a Automaton,
    next: Vec<u16>,
}

impl<'a> PairTable<'a> {
    pub fn new(automaton: &'a Automaton) -> Self {
        let rows = automaton.rows();
        let mut next = vec![0; rows.len() * 64];
        for (entries, row) in next.as_chunks_mut::<64>().0.iter_mut().zip(rows) {
            for (first, &middle) in row.iter().enumerate() {
                for (second, &last) in rows[usize::from(middle)].iter().enumerate() {
                    entries[first + second * 8] = last * 8;
                }
            }
        }
        Self { automaton, next }
    }

    /// Follows every lane from [`START`] through so many refills, which hold under 2^32 pairs in all.
    /// Gives the moves made, and the state that each lane ends in.
    pub fn follow(&self, lanes: &mut impl Lanes, refills: u64) -> (MoveCounts, [State; LANES]) {
        let mut visits = vec![0_u32; self.next.len()];
        let mut states = [START; LANES];
        for _ in 0..refills {
            lanes.refill();
            for (group, states) in states.as_chunks_mut::<GROUP>().0.iter_mut().enumerate() {
                *states = follow_group(&self.next, &mut visits, lanes, group * GROUP, *states);
            }
        }
        (self.single_moves(&visits), states.map(|state| state / 8))
    }

    fn single_moves(&self, visits: &[u32]) -> MoveCounts {
        let mut counts = self.automaton.no_counts();
        for (state, (visits, row)) in visits
            .as_chunks::<64>()
            .0
            .iter()
            .zip(self.automaton.rows())
            .enumerate()
        {
            for (first, &middle) in row.iter().enumerate() {
                for second in 0..8 {
                    let times = i64::from(visits[first + second * 8]);
                    counts[state][first] += times;
                    counts[usize::from(middle)][second] += times;
                }
            }
        }
        counts
    }
}

#[inline(never)]
fn follow_group(
    next: &[u16],
    visits: &mut [u32],
    lanes: &impl Lanes,
    first_lane: usize,
    states: [u16; GROUP],
) -> [u16; GROUP] {
    let visits = &mut visits[..next.len()];
    let first_lane = first_lane.min(LANES - GROUP);
    let mut states = states.map(usize::from);
    for index in 0..PAIRS_PER_REFILL {
        for (lane, state) in states.iter_mut().enumerate() {
            let entry = *state * 8 + usize::from(lanes.pair(first_lane + lane, index));
            *state = next[entry].into();
            visits[entry] += 1;
        }
    }
    states.map(|state| state as u16)
}
