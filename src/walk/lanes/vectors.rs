//! The inner loop for AVX2: a lane's row, column and step count are one byte each of three vectors.
//!
//! It has no table of states to miss the cache with. The grid is held as rows of bits, which a
//! byte shuffle looks up, and that limits it to 16x16 cells and 15 steps.

use std::arch::x86_64::*;

use super::automaton::{Automaton, State};
use crate::grid::Position;
use crate::rng::{LANES, Lanes};
use crate::walk::tally::Sums;
use crate::walk::{Ending, Exit, Rules, Tally};

/// The number of entries that a byte shuffle can index.
const TABLE: usize = 16;
/// Within this many pairs of draws, the total length of the walks that end fits in a byte.
const PAIRS_PER_FLUSH: usize = 64;

/// A value of this type exists only if the processor and the rules suit this loop.
pub struct Vectors<'a> {
    rules: &'a Rules,
    start: Position,
}

impl<'a> Vectors<'a> {
    pub fn new(rules: &'a Rules, start: Position) -> Option<Self> {
        Self::suit(rules).then_some(Self { rules, start })
    }

    pub fn suit(rules: &Rules) -> bool {
        let size = rules.exits.size();
        let fits = size.rows.max(size.cols) <= TABLE && rules.limit.or_max() < TABLE as u64;
        fits && is_x86_feature_detected!("avx2")
    }

    /// Does what [`super::pairs::follow`] does.
    #[allow(unsafe_code, reason = "AVX2 halves the time of the whole run")]
    pub fn follow(
        &self,
        automaton: &Automaton,
        lanes: &mut impl Lanes,
        refills: u64,
    ) -> (Tally, [State; LANES]) {
        // Each kind of exit costs the same, so the usual two have a loop of their own.
        let mut exits = self.rules.exits.cells().iter().flatten();
        let has_two_kinds = exits.all(|&exit| matches!(exit, Exit::First | Exit::Second));
        // SAFETY: `new` found that the processor has AVX2.
        unsafe {
            if has_two_kinds {
                self.run::<2>(automaton, lanes, refills)
            } else {
                self.run::<4>(automaton, lanes, refills)
            }
        }
    }

    #[target_feature(enable = "avx2")]
    fn run<const KINDS: usize>(
        &self,
        automaton: &Automaton,
        lanes: &mut impl Lanes,
        refills: u64,
    ) -> (Tally, [State; LANES]) {
        let Self { rules, start } = *self;
        let (size, limit, zero) = (
            rules.exits.size(),
            rules.limit.or_max(),
            _mm256_setzero_si256(),
        );
        let splat = |value: usize| _mm256_set1_epi8(value as i8);
        let downs = table(|choice| rules.moves[choice % 8].offset().0 as u8);
        let rights = table(|choice| rules.moves[choice % 8].offset().1 as u8);
        let squares = table(|steps| (steps * steps) as u8);
        // For columns 0 to 7 and for 8 to 15: each column's bit, and each row's bits for each kind.
        let column_bits = [0, 1].map(|half| table(|col| u8::from(col / 8 == half) << (col % 8)));
        let row_bits: [_; KINDS] = std::array::from_fn(|kind| {
            let is_kind = |at| size.contains(at) && rules.exits[at] == Some(Exit::ALL[kind]);
            [0, 8].map(|first| {
                table(|row| {
                    (0..8)
                        .map(|bit| u8::from(is_kind(Position::new(row, first + bit))) << bit)
                        .sum()
                })
            })
        });

        let (mut row, mut col, mut steps) = (splat(start.row), splat(start.col), zero);
        let mut tally = Tally::default();
        let (mut totals, mut all_out_of_steps) = ([[zero; 3]; KINDS], zero);
        for _ in 0..refills {
            for pairs in lanes.refill().chunks_exact(PAIRS_PER_FLUSH) {
                // A true mask is -1, so subtracting a mask counts.
                // `not_ended` counts the steps that miss each kind of exit.
                let (mut not_ended, mut lengths, mut out_of_steps) =
                    ([zero; KINDS], [zero; KINDS], zero);
                for pair in pairs {
                    let pair = load(pair);
                    for choices in [_mm256_srli_epi16(pair, 3), pair] {
                        let choices = _mm256_and_si256(choices, splat(7));
                        row = clamped(
                            _mm256_add_epi8(row, _mm256_shuffle_epi8(downs, choices)),
                            splat(size.rows - 1),
                        );
                        col = clamped(
                            _mm256_add_epi8(col, _mm256_shuffle_epi8(rights, choices)),
                            splat(size.cols - 1),
                        );
                        steps = _mm256_add_epi8(steps, splat(1));

                        let (west, east) = (
                            _mm256_shuffle_epi8(column_bits[0], col),
                            _mm256_shuffle_epi8(column_bits[1], col),
                        );
                        let mut open = splat(0xFF);
                        for kind in 0..KINDS {
                            let in_west =
                                _mm256_and_si256(_mm256_shuffle_epi8(row_bits[kind][0], row), west);
                            let in_east =
                                _mm256_and_si256(_mm256_shuffle_epi8(row_bits[kind][1], row), east);
                            let elsewhere = _mm256_cmpeq_epi8(in_west, in_east);
                            let length = _mm256_andnot_si256(elsewhere, steps);
                            not_ended[kind] = _mm256_sub_epi8(not_ended[kind], elsewhere);
                            lengths[kind] = _mm256_add_epi8(lengths[kind], length);
                            totals[kind][2] =
                                widened_sum(totals[kind][2], _mm256_shuffle_epi8(squares, length));
                            open = _mm256_and_si256(open, elsewhere);
                        }
                        let at_limit = _mm256_cmpeq_epi8(steps, splat(limit as usize));
                        out_of_steps =
                            _mm256_sub_epi8(out_of_steps, _mm256_and_si256(at_limit, open));
                        let goes_on = _mm256_andnot_si256(at_limit, open);
                        row = _mm256_blendv_epi8(splat(start.row), row, goes_on);
                        col = _mm256_blendv_epi8(splat(start.col), col, goes_on);
                        steps = _mm256_and_si256(steps, goes_on);
                    }
                }
                all_out_of_steps = widened_sum(all_out_of_steps, out_of_steps);
                for kind in 0..KINDS {
                    totals[kind][0] = widened_sum(
                        totals[kind][0],
                        _mm256_sub_epi8(splat(2 * PAIRS_PER_FLUSH), not_ended[kind]),
                    );
                    totals[kind][1] = widened_sum(totals[kind][1], lengths[kind]);
                }
            }
        }

        tally.record(
            Ending::OutOfSteps,
            limit,
            words(all_out_of_steps).iter().sum(),
        );
        for (exit, totals) in Exit::ALL.into_iter().zip(totals) {
            let [walks, steps, squared_steps] =
                totals.map(|total| words(total).iter().sum::<u64>());
            tally.add(
                Ending::Reached(exit),
                Sums {
                    walks,
                    steps: steps.into(),
                    squared_steps: squared_steps.into(),
                },
            );
        }
        let byte = |vector, lane: usize| words(vector)[lane / 8].to_le_bytes()[lane % 8];
        let state = |lane| {
            automaton.state_at(
                Position::new(byte(row, lane).into(), byte(col, lane).into()),
                byte(steps, lane).into(),
            )
        };
        (tally, std::array::from_fn(state))
    }
}

#[target_feature(enable = "avx2")]
fn load(bytes: &[u8; LANES]) -> __m256i {
    let word = |index: usize| i64::from_le_bytes(bytes.as_chunks().0[index]);
    _mm256_setr_epi64x(word(0), word(1), word(2), word(3))
}

#[target_feature(enable = "avx2")]
fn words(vector: __m256i) -> [u64; 4] {
    [
        _mm256_extract_epi64::<0>(vector),
        _mm256_extract_epi64::<1>(vector),
        _mm256_extract_epi64::<2>(vector),
        _mm256_extract_epi64::<3>(vector),
    ]
    .map(i64::cast_unsigned)
}

/// A shuffle looks in each half of a vector separately, so both hold the table.
#[target_feature(enable = "avx2")]
fn table(entry: impl Fn(usize) -> u8) -> __m256i {
    load(&std::array::from_fn(|index| entry(index % TABLE)))
}

#[target_feature(enable = "avx2")]
fn clamped(indices: __m256i, last: __m256i) -> __m256i {
    _mm256_min_epi8(_mm256_max_epi8(indices, _mm256_setzero_si256()), last)
}

/// Adds each run of eight bytes to one of four 64-bit totals.
#[target_feature(enable = "avx2")]
fn widened_sum(totals: __m256i, bytes: __m256i) -> __m256i {
    _mm256_add_epi64(totals, _mm256_sad_epu8(bytes, _mm256_setzero_si256()))
}
