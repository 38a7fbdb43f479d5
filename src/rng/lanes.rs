//! Reading several stretches of one stream side by side.

use super::Stream;

pub const LANES: usize = 32;
pub const PAIRS_PER_REFILL: usize = 128;

/// Rows with a byte for each lane. A byte holds two draws, as `first % 8 * 8 + second % 8`.
pub type Pairs = [[u8; LANES]; PAIRS_PER_REFILL];

/// The moves of [`LANES`] stretches of a stream.
pub trait Lanes {
    /// Each lane's next pairs. It is always inlined, so that it gets its caller's vector instructions.
    fn refill(&mut self) -> &Pairs;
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
    buffers: [Pairs; 2],
}

impl<S: Stream> From<&[S; LANES]> for Copies<S> {
    fn from(streams: &[S; LANES]) -> Self {
        Self {
            streams: streams.clone(),
            buffers: [[[0; LANES]; PAIRS_PER_REFILL]; 2],
        }
    }
}

impl<S: FillPairs> Lanes for Copies<S> {
    #[inline(always)]
    fn refill(&mut self) -> &Pairs {
        let [mut from, mut to] = self.buffers.each_mut();
        for (stream, pairs) in self
            .streams
            .iter_mut()
            .zip(from.as_flattened_mut().chunks_exact_mut(PAIRS_PER_REFILL))
        {
            stream.fill_pairs(pairs);
        }
        // This transposes the buffer in a way that compiles to vector instructions. Each round
        // interleaves its halves, which moves one bit of the lane's number to the bottom of the index.
        for _ in 0..LANES.ilog2() {
            let (top, bottom) = from.as_flattened().split_at(LANES * PAIRS_PER_REFILL / 2);
            for ((out, top), bottom) in to
                .as_flattened_mut()
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(top)
                .zip(bottom)
            {
                *out = [top % 64, bottom % 64];
            }
            std::mem::swap(&mut from, &mut to);
        }
        from
    }
}
