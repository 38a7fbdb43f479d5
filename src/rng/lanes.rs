//! Reading several stretches of one stream side by side.

use super::Stream;

pub const LANES: usize = 16;
pub const PAIRS_PER_REFILL: usize = 256;

/// A buffer of moves for each of [`LANES`] stretches of a stream.
pub trait Lanes {
    /// Replaces each lane's pairs with its next [`PAIRS_PER_REFILL`].
    fn refill(&mut self);

    /// Two draws as `first % 8 * 8 + second % 8`.
    fn pair(&self, lane: usize, index: usize) -> u8;
}

/// A stream that can write its next draws as pairs.
pub trait FillPairs: Stream {
    /// Only the low six bits of each byte count.
    fn fill_pairs(&mut self, pairs: &mut [u8]) {
        for pair in pairs {
            *pair = (self.draw() % 8 * 8 + self.draw() % 8) as u8;
        }
    }
}

/// Lanes that are plain copies of a stream.
pub struct Copies<S> {
    streams: [S; LANES],
    pairs: [[u8; PAIRS_PER_REFILL]; LANES],
}

impl<S: Stream> From<&[S; LANES]> for Copies<S> {
    fn from(streams: &[S; LANES]) -> Self {
        Self {
            streams: streams.clone(),
            pairs: [[0; PAIRS_PER_REFILL]; LANES],
        }
    }
}

impl<S: FillPairs> Lanes for Copies<S> {
    fn refill(&mut self) {
        for (stream, pairs) in self.streams.iter_mut().zip(&mut self.pairs) {
            stream.fill_pairs(pairs);
            pairs.iter_mut().for_each(|pair| *pair %= 64);
        }
    }

    #[inline]
    fn pair(&self, lane: usize, index: usize) -> u8 {
        self.pairs[lane][index]
    }
}
