//! ChaCha with eight rounds, cut into three-bit draws.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::Stream;
use super::lanes::{Copies, FillPairs};

const DRAWS_PER_WORD: u64 = 8;

/// Each byte of the key stream gives two draws: bits 3 to 5, then bits 0 to 2.
///
/// The key is the seed as four little-endian bytes, followed by zeros.
#[derive(Debug, Clone)]
pub struct ChaCha {
    source: ChaCha8Rng,
    /// The word that the next draw comes from, unless `taken` is at the start of one.
    word: u32,
    taken: u64,
}

impl ChaCha {
    pub fn new(seed: u32, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..4].copy_from_slice(&seed.to_le_bytes());
        let mut source = ChaCha8Rng::from_seed(key);
        source.set_stream(stream);
        Self {
            source,
            word: 0,
            taken: 0,
        }
    }
}

impl FillPairs for ChaCha {
    fn fill_pairs(&mut self, pairs: &mut [u8]) {
        let whole_words =
            self.taken.is_multiple_of(DRAWS_PER_WORD) && pairs.len().is_multiple_of(4);
        if whole_words {
            self.source.fill_bytes(pairs);
            self.taken += 2 * pairs.len() as u64;
        } else {
            pairs.fill_with(|| (self.draw() * 8 + self.draw()) as u8);
        }
    }
}

impl Stream for ChaCha {
    type Lanes = Copies<Self>;

    #[inline]
    fn draw(&mut self) -> u32 {
        let within = self.taken % DRAWS_PER_WORD;
        if within == 0 {
            self.word = self.source.next_u32();
        }
        self.taken += 1;
        self.word >> [3, 0, 11, 8, 19, 16, 27, 24][within as usize] & 7
    }

    fn skip(&mut self, draws: u64) {
        self.taken = self.taken.wrapping_add(draws);
        self.source
            .set_word_pos((self.taken / DRAWS_PER_WORD).into());
        if !self.taken.is_multiple_of(DRAWS_PER_WORD) {
            self.word = self.source.next_u32();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// ChaCha8's key stream for an all-zero key and nonce is a published test vector.
    #[test]
    fn draws_are_the_low_bits_of_the_key_stream() {
        let mut stream = ChaCha::new(0, 0);
        for byte in [
            0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6, 0x7f, 0x5b, 0xb8, 0xe8,
        ] {
            assert_eq!([stream.draw(), stream.draw()], [byte / 8 % 8, byte % 8]);
        }
    }
}
