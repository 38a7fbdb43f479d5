//! The `rand()` of Microsoft's, Apple's and musl's C libraries: each is a linear congruential generator.

use super::Stream;
use super::lanes::{Copies, FillPairs};

/// `state * multiplier + increment`, modulo 2^64, taken `times` times.
fn repeat_affine(mut state: u64, mut multiplier: u64, mut increment: u64, mut times: u64) -> u64 {
    while times > 0 {
        if times & 1 == 1 {
            state = state.wrapping_mul(multiplier).wrapping_add(increment);
        }
        increment = increment.wrapping_mul(multiplier.wrapping_add(1));
        multiplier = multiplier.wrapping_mul(multiplier);
        times >>= 1;
    }
    state
}

#[derive(Debug, Clone)]
pub struct Msvc(u32);

impl Msvc {
    pub fn new(seed: u32) -> Self {
        Self(seed)
    }
}

impl FillPairs for Msvc {}

impl Stream for Msvc {
    type Lanes = Copies<Self>;

    #[inline]
    fn draw(&mut self) -> u32 {
        self.skip(1);
        self.0 >> 16 & 0x7FFF
    }

    #[inline]
    fn skip(&mut self, draws: u64) {
        self.0 = repeat_affine(self.0.into(), 214_013, 2_531_011, draws) as u32;
    }
}

#[derive(Debug, Clone)]
pub struct Musl(u64);

impl Musl {
    pub fn new(seed: u32) -> Self {
        Self(seed.wrapping_sub(1).into())
    }
}

impl FillPairs for Musl {}

impl Stream for Musl {
    type Lanes = Copies<Self>;

    #[inline]
    fn draw(&mut self) -> u32 {
        self.skip(1);
        (self.0 >> 33) as u32
    }

    #[inline]
    fn skip(&mut self, draws: u64) {
        self.0 = repeat_affine(self.0, 6_364_136_223_846_793_005, 1, draws);
    }
}

/// Park and Miller's "minimal standard" generator.
#[derive(Debug, Clone)]
pub struct MacOs(u32);

impl MacOs {
    const MULTIPLIER: u64 = 16807;
    const PRIME: u64 = 0x7FFF_FFFF;
    const INSTEAD_OF_ZERO: u32 = 123_459_876;

    pub fn new(seed: u32) -> Self {
        Self(seed)
    }
}

impl FillPairs for MacOs {}

impl Stream for MacOs {
    type Lanes = Copies<Self>;

    #[inline]
    fn draw(&mut self) -> u32 {
        let state = if self.0 == 0 {
            Self::INSTEAD_OF_ZERO
        } else {
            self.0
        };
        self.0 = (u64::from(state) * Self::MULTIPLIER % Self::PRIME) as u32;
        self.0
    }

    fn skip(&mut self, draws: u64) {
        // A seed that is a multiple of the prime passes through zero. After two draws none can.
        let mut times = draws.saturating_sub(2);
        for _ in times..draws {
            self.draw();
        }
        let mut factor = Self::MULTIPLIER;
        while times > 0 {
            if times & 1 == 1 {
                self.0 = (u64::from(self.0) * factor % Self::PRIME) as u32;
            }
            factor = factor * factor % Self::PRIME;
            times >>= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Generator;

    fn first<const N: usize>(mut stream: impl Stream) -> [u32; N] {
        std::array::from_fn(|_| stream.draw())
    }

    /// The sequence that every unseeded Visual C++ program prints.
    #[test]
    fn msvc_matches_its_published_values() {
        assert_eq!(first(Msvc::new(1)), [41, 18467, 6334, 26500, 19169]);
    }

    #[test]
    fn msvc_moves_repeat_after_the_stated_period() {
        let moves_from = |draws: u128| {
            let mut stream = Msvc::new(123_456);
            stream.skip(draws as u64);
            first::<30>(stream).map(|draw| draw % 8)
        };
        let period = Generator::Msvc.short_period(8).unwrap();
        assert_eq!(period, 524_288);
        assert_eq!(moves_from(0), moves_from(period));
        assert_ne!(moves_from(0), moves_from(period / 2));
    }

    /// Powers of 16807; the 10,000th is the check value of C++'s `minstd_rand0`.
    #[test]
    fn macos_matches_the_minimal_standard() {
        assert_eq!(first(MacOs::new(1)), [16807, 282_475_249, 1_622_650_073]);
        let mut stream = MacOs::new(1);
        stream.skip(9999);
        assert_eq!(stream.draw(), 1_043_618_065);
        assert_eq!(first(MacOs::new(0x7FFF_FFFF)), [0, 520_932_930]);
    }

    /// Printed by `srand(seed)` and `rand()` of musl 1.2.3.
    #[test]
    fn musl_matches_the_real_library() {
        for (seed, expected) in [
            (0, [2049033599, 2025915578, 1407788582]),
            (1, [0, 740882966, 1616430695]),
            (123456, [83112107, 43828606, 1655487103]),
            (2147483647, [2060675997, 1143819502, 299738925]),
            (2147483648, [654075316, 2019367231, 392158185]),
            (4294967295, [1308150633, 1150367849, 1315369323]),
        ] {
            assert_eq!(first(Musl::new(seed)), expected, "seed {seed}");
        }
    }
}
