//! glibc's `rand()`: `word[i] = word[i - 31] + word[i - 3]`, without its lowest bit.

use super::{LANES, Lanes, PAIRS_PER_REFILL, Pairs, Stream};

const LONG_LAG: usize = 31;
const SHORT_LAG: usize = 3;
/// A power of two, so that wrapping round is a mask.
const RING: usize = 32;
/// Below this many draws, taking them is quicker than jumping.
const SHORTEST_JUMP: u64 = 4096;

/// The last 31 words, oldest first.
type Window = [u32; LONG_LAG];

#[derive(Debug, Clone)]
pub struct Glibc {
    ring: [u32; RING],
    next: usize,
}

impl Glibc {
    pub fn new(seed: u32) -> Self {
        let mut window = [seed.max(1); LONG_LAG];
        for index in 1..LONG_LAG {
            // glibc reads the seed as signed here.
            let previous = i64::from(window[index - 1] as i32);
            window[index] = (16807 * previous).rem_euclid(0x7FFF_FFFF) as u32;
        }
        window.rotate_left(SHORT_LAG);
        let mut stream = Self::from_window(window);
        stream.skip(310);
        stream
    }

    fn from_window(window: Window) -> Self {
        let mut ring = [0; RING];
        ring[..LONG_LAG].copy_from_slice(&window);
        Self {
            ring,
            next: LONG_LAG,
        }
    }

    fn window(&self) -> Window {
        std::array::from_fn(|index| self.ring[(self.next + RING - LONG_LAG + index) % RING])
    }
}

impl Stream for Glibc {
    type Lanes = ByteLanes;

    #[inline]
    fn draw(&mut self) -> u32 {
        let back = |lag: usize| self.ring[(self.next + RING - lag) % RING];
        let word = back(LONG_LAG).wrapping_add(back(SHORT_LAG));
        self.ring[self.next % RING] = word;
        self.next = (self.next + 1) % RING;
        word >> 1
    }

    fn skip(&mut self, draws: u64) {
        if draws < SHORTEST_JUMP {
            for _ in 0..draws {
                self.draw();
            }
        } else {
            *self = Self::from_window(Jump::over(draws).apply(&self.window()));
        }
    }

    fn spread(&mut self, draws: u64) -> [Self; LANES] {
        let jump = Jump::over(draws);
        std::array::from_fn(|_| {
            std::mem::replace(self, Self::from_window(jump.apply(&self.window())))
        })
    }
}

/// The recurrence is linear, so a word n places on is a weighted sum of 31 words here.
/// The weights are the coefficients of x^n modulo x^31 - x^28 - 1.
struct Jump([u32; LONG_LAG]);

impl Jump {
    fn over(draws: u64) -> Self {
        let mut jump = Self([0; LONG_LAG]);
        jump.0[0] = 1;
        for bit in (0..u64::BITS - draws.leading_zeros()).rev() {
            // Square, and multiply by x where the bit is set.
            let mut padded = [0; 3 * LONG_LAG];
            padded[LONG_LAG + (draws >> bit & 1) as usize - 1..][..LONG_LAG]
                .copy_from_slice(&jump.0);
            jump.0.reverse();
            let mut halves = [jump.weigh(&padded), jump.weigh(&padded[LONG_LAG..])];
            let product = halves.as_flattened_mut();
            for power in (LONG_LAG..product.len()).rev() {
                for lag in [SHORT_LAG, LONG_LAG] {
                    product[power - lag] = product[power - lag].wrapping_add(product[power]);
                }
            }
            jump.0 = halves[0];
        }
        jump
    }

    fn apply(&self, window: &Window) -> Window {
        let mut words = [0; 2 * LONG_LAG - 1];
        words[..LONG_LAG].copy_from_slice(window);
        for index in LONG_LAG..words.len() {
            words[index] = words[index - LONG_LAG].wrapping_add(words[index - SHORT_LAG]);
        }
        self.weigh(&words)
    }

    /// The weighted sum of each of the first 31 runs of 31 terms.
    fn weigh(&self, terms: &[u32]) -> Window {
        let mut sums = [0_u32; LONG_LAG];
        for (&weight, terms) in self.0.iter().zip(terms.windows(LONG_LAG)) {
            for (sum, term) in sums.iter_mut().zip(terms) {
                *sum = sum.wrapping_add(weight.wrapping_mul(*term));
            }
        }
        sums
    }
}

/// `rand() % 8` is bits 1 to 3 of a word, and carries only go up, so a lane needs just each word's
/// low byte. One vector addition then advances every lane.
pub struct ByteLanes {
    words: [[u8; LANES]; LONG_LAG + 2 * PAIRS_PER_REFILL],
    pairs: Pairs,
}

impl From<&[Glibc; LANES]> for ByteLanes {
    fn from(streams: &[Glibc; LANES]) -> Self {
        let mut words = [[0; LANES]; LONG_LAG + 2 * PAIRS_PER_REFILL];
        for (lane, stream) in streams.iter().enumerate() {
            for (row, word) in words[2 * PAIRS_PER_REFILL..]
                .iter_mut()
                .zip(stream.window())
            {
                row[lane] = word as u8;
            }
        }
        Self {
            words,
            pairs: [[0; LANES]; PAIRS_PER_REFILL],
        }
    }
}

impl Lanes for ByteLanes {
    #[inline(always)]
    fn refill(&mut self) -> &Pairs {
        self.words.copy_within(2 * PAIRS_PER_REFILL.., 0);
        let sum = |a: [u8; LANES], b: [u8; LANES]| {
            std::array::from_fn(|lane| a[lane].wrapping_add(b[lane]))
        };
        // The three latest words stay in registers, since reading one back from memory would stall.
        let [mut oldest, mut older, mut newest] = [3, 2, 1].map(|lag| self.words[LONG_LAG - lag]);
        for (index, pair) in self.pairs.iter_mut().enumerate() {
            let (first, second) = (
                sum(self.words[2 * index], oldest),
                sum(self.words[2 * index + 1], older),
            );
            (
                self.words[2 * index + LONG_LAG],
                self.words[2 * index + 1 + LONG_LAG],
            ) = (first, second);
            (oldest, older, newest) = (newest, first, second);
            *pair = std::array::from_fn(|lane| first[lane] << 2 & 0o70 | second[lane] >> 1 & 0o07);
        }
        &self.pairs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Printed by `srand(seed)` and `rand()` of glibc 2.36.
    #[test]
    fn matches_the_real_library() {
        for (seed, expected) in [
            (0, [1804289383, 846930886, 1681692777]),
            (1, [1804289383, 846930886, 1681692777]),
            (123456, [1303402199, 1406886723, 391888296]),
            (2147483647, [1065668062, 2142264300, 1066566375]),
            (2147483648, [1336741213, 1210407648, 1447044896]),
            (4294967295, [254925627, 1205188300, 366127624]),
        ] {
            let mut stream = Glibc::new(seed);
            assert_eq!(expected.map(|_| stream.draw()), expected, "seed {seed}");
        }
    }
}
