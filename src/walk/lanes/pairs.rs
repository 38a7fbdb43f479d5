//! The portable inner loop: two moves per table look-up, in many lanes whose look-ups overlap.

use super::automaton::{Automaton, START, State};
use crate::rng::{LANES, Lanes, Pairs};
use crate::walk::Tally;

pub const MAX_STATES: usize = 1 << 13;
/// This many lanes' states fit in registers.
const GROUP: usize = 8;

/// The low half is the next state times 8, which a processor scales to an index in one instruction.
/// The high half counts visits, so that a look-up touches one place in memory.
type Entry = u32;
const ONE_VISIT: Entry = 1 << 16;

/// Follows every lane from [`START`] through so many refills, which hold under 2^32 pairs in all.
/// Gives the walks finished, and the state that each lane ends in.
pub fn follow(
    automaton: &Automaton,
    lanes: &mut impl Lanes,
    refills: u64,
) -> (Tally, [State; LANES]) {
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
        let pairs = lanes.refill();
        for (group, states) in states.as_chunks_mut().0.iter_mut().enumerate() {
            follow_group(&mut table, &mut wraps, pairs, group, states);
        }
    }

    let mut counts = automaton.no_counts();
    for (first, &middle) in rows.as_flattened().iter().enumerate() {
        let (entries, wraps) = (&table[8 * first..][..8], &wraps[8 * first..][..8]);
        let visits: [u64; 8] = std::array::from_fn(|second| {
            (u32::from(wraps[second]) << 16 | entries[second] >> 16).into()
        });
        counts.as_flattened_mut()[first] += visits.iter().sum::<u64>();
        counts[usize::from(middle)]
            .iter_mut()
            .zip(visits)
            .for_each(|(count, visits)| *count += visits);
    }
    (automaton.tally(&counts), states)
}

/// `wraps` counts how often each entry's visits have passed through zero.
#[inline(never)]
fn follow_group(
    table: &mut [Entry],
    wraps: &mut [u16],
    pairs: &Pairs,
    group: usize,
    states: &mut [State; GROUP],
) {
    #[cold]
    fn rarely() {}

    let wraps = &mut wraps[..table.len()];
    let mut scaled = states.map(|state| usize::from(state) * 8);
    for pairs in pairs {
        for (scaled, &pair) in scaled.iter_mut().zip(&pairs.as_chunks::<GROUP>().0[group]) {
            let index = *scaled * 8 + usize::from(pair);
            let entry = table[index].wrapping_add(ONE_VISIT);
            table[index] = entry;
            *scaled = (entry % ONE_VISIT) as usize;
            if entry < ONE_VISIT {
                rarely();
                wraps[index] += 1;
            }
        }
    }
    *states = scaled.map(|scaled| (scaled / 8) as State);
}
