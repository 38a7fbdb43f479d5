//! The random number generators. What each gives for a seed never changes between versions.

mod chacha;
mod congruential;
mod glibc;
mod lanes;

use serde::Serialize;
use strum::{IntoStaticStr, VariantArray};

pub use chacha::ChaCha;
pub use congruential::{MacOs, Msvc, Musl};
pub use glibc::Glibc;
pub use lanes::{LANES, Lanes, PAIRS_PER_REFILL, Pairs};

/// A sequence of draws, each what a C program gets from one call of `rand()`.
///
/// This is not one of `rand`'s traits because those scramble the seed and take a range from the
/// high bits, where the coursework takes a literal `% 8`.
pub trait Stream: Clone + Send + Sync {
    /// Reads the copies from [`Stream::spread`] side by side.
    type Lanes: Lanes + for<'a> From<&'a [Self; LANES]>;

    fn draw(&mut self) -> u32;

    /// Passes over so many draws, in time that grows with the logarithm of their number.
    fn skip(&mut self, draws: u64);

    /// Passes over [`LANES`] stretches of so many draws, and gives a copy from the start of each.
    fn spread(&mut self, draws: u64) -> [Self; LANES] {
        std::array::from_fn(|_| {
            let copy = self.clone();
            self.skip(draws);
            copy
        })
    }
}

/// Work to do with a [`Stream`] of whichever type, so that the choice is made once and not per draw.
pub trait StreamJob {
    type Output;

    fn run(self, stream: impl Stream) -> Self::Output;
}

/// Which generator to draw from.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, strum::Display, IntoStaticStr, VariantArray, Serialize,
)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Generator {
    Glibc,
    Msvc,
    MacOs,
    Musl,
    ChaCha,
}

impl Generator {
    /// The generators that a student's C library may have.
    pub const C_LIBRARIES: [Self; 4] = [Self::Glibc, Self::Msvc, Self::MacOs, Self::Musl];

    /// The system whose C library has this generator.
    pub const fn platform(self) -> &'static str {
        ["Linux", "Windows", "macOS", "musl Linux", "no C library"][self as usize]
    }

    /// The number of draws after which `rand() % choices` repeats, where a run could get that far.
    /// `choices` is a power of two.
    pub fn short_period(self, choices: u32) -> Option<u128> {
        // Microsoft's lowest output bit is bit 16 of the state, and the state's low k bits have period 2^k.
        (self == Self::Msvc).then_some(u128::from(choices) << 16)
    }

    /// Runs `job` on the stream that `srand(seed)` starts. For ChaCha that is its stream 0.
    pub fn seeded<J: StreamJob>(self, seed: u32, job: J) -> J::Output {
        match self {
            Self::Glibc => job.run(Glibc::new(seed)),
            Self::Msvc => job.run(Msvc::new(seed)),
            Self::MacOs => job.run(MacOs::new(seed)),
            Self::Musl => job.run(Musl::new(seed)),
            Self::ChaCha => job.run(ChaCha::new(seed, 0)),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    struct Jumps {
        head_start: u64,
        distance: u64,
    }

    impl StreamJob for Jumps {
        type Output = ();

        fn run(self, stream: impl Stream) {
            self.check(stream);
        }
    }

    impl Jumps {
        fn check<S: Stream>(self, mut stream: S) {
            for _ in 0..self.head_start {
                stream.draw();
            }
            let (mut jumped, mut stepped) = (stream.clone(), stream.clone());
            jumped.skip(self.distance);
            for _ in 0..self.distance {
                stepped.draw();
            }
            for _ in 0..40 {
                assert_eq!(jumped.draw(), stepped.draw());
            }

            let mut lanes = S::Lanes::from(&stream.clone().spread(self.distance));
            let mut readers: Vec<_> = (0..LANES as u64)
                .map(|lane| {
                    let mut reader = stream.clone();
                    reader.skip(self.distance * lane);
                    reader
                })
                .collect();
            for _ in 0..2 {
                let pairs = lanes.refill();
                for (lane, reader) in readers.iter_mut().enumerate() {
                    for row in pairs {
                        assert_eq!(
                            u32::from(row[lane]),
                            reader.draw() % 8 * 8 + reader.draw() % 8
                        );
                    }
                }
            }
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]
        #[test]
        fn jumps_and_lanes_land_where_single_draws_do(
            generator in prop::sample::select(Generator::VARIANTS),
            seed in prop_oneof![any::<u32>(), Just(0), Just(0x7FFF_FFFF), Just(0xFFFF_FFFE)],
            head_start in prop_oneof![0..3_u64, 0..600_u64],
            distance in prop_oneof![0..4_u64, 0..20_000_u64],
        ) {
            generator.seeded(seed, Jumps { head_start, distance });
        }
    }
}
