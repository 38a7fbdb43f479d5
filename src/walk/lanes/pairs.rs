//! The inner loop: two moves per table look-up, in many lanes whose look-ups overlap.

use super::automaton::{Automaton, MoveCounts, START, State};
use crate::rng::{LANES, Lanes, PAIRS_PER_REFILL};

pub const MAX_STATES: usize = 1 << 13;
/// This many lanes' states fit in registers.
const GROUP: usize = 8;

/// The low half is the next state times 8, which a processor scales to an index in one instruction.
/// The high half counts visits, so that a look-up touches one place in memory.
type Entry = u32;
const ONE_VISIT: Entry = 1 << 16;

/// Follows every lane from [`START`] through so many refills, which hold under 2^32 pairs in all.
/// Gives the moves made, and the state that each lane ends in.
pub fn follow(
    automaton: &Automaton,
    lanes: &mut impl Lanes,
    refills: u64,
) -> (MoveCounts, [State; LANES]) {
    let rows = automaton.rows();
    // At `state * 64 + first * 8 + second`.
    let table: Vec<_> = rows
        .as_flattened()
        .iter()
        .map(|&middle| rows[usize::from(middle)].map(|last| Entry::from(last) * 8))
        .collect();
    let mut table = table.into_flattened();
    let mut wraps = vec![0; table.len()];
    let mut states = [START; LANES];
    for _ in 0..refills {
        lanes.refill();
        let (low, high) = states.split_at_mut(GROUP);
        follow_group::<0>(&mut table, &mut wraps, lanes, low);
        follow_group::<GROUP>(&mut table, &mut wraps, lanes, high);
    }

    let mut counts = automaton.no_counts();
    for (first, (entries, &middle)) in table
        .as_chunks::<8>()
        .0
        .iter()
        .zip(rows.as_flattened())
        .enumerate()
    {
        let wraps = &wraps[8 * first..][..8];
        let visits: [i64; 8] = std::array::from_fn(|second| {
            i64::from(u32::from(wraps[second]) << 16 | entries[second] >> 16)
        });
        counts.as_flattened_mut()[first] += visits.iter().sum::<i64>();
        counts[usize::from(middle)]
            .iter_mut()
            .zip(visits)
            .for_each(|(count, visits)| *count += visits);
    }
    (counts, states)
}

/// `wraps` counts how often each entry's visits have passed through zero.
#[inline(never)]
fn follow_group<const FIRST_LANE: usize>(
    table: &mut [Entry],
    wraps: &mut [u16],
    lanes: &impl Lanes,
    states: &mut [State],
) {
    let wraps = &mut wraps[..table.len()];
    let mut scaled: [usize; GROUP] = std::array::from_fn(|lane| usize::from(states[lane]) * 8);
    for pair in 0..PAIRS_PER_REFILL {
        for (lane, scaled) in scaled.iter_mut().enumerate() {
            let index = *scaled * 8 + usize::from(lanes.pair(FIRST_LANE + lane, pair));
            let entry = table[index].wrapping_add(ONE_VISIT);
            table[index] = entry;
            *scaled = (entry % ONE_VISIT) as usize;
            if entry < ONE_VISIT {
                wraps[index] += 1;
            }
        }
    }
    states
        .iter_mut()
        .zip(scaled)
        .for_each(|(state, scaled)| *state = (scaled / 8) as State);
}
