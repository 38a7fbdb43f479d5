//! The fast path for many short walks from one start. It takes the same draws as the plain walker.
//!
//! 1. Every generator can jump ahead. For glibc's, a word n places on is a weighted sum of 31 words here,
//!    and `rand() % 8` needs only each word's low byte.
//! 2. A start's true mean walk length says about how many draws its walks will take. Slightly fewer than
//!    that are cut into 32 lanes for each thread.
//! 3. Each lane is followed on the guess that a walk begins where the lane does.
//! 4. Each seam is then mended in order. The lane is followed again from both the guessed state and the true
//!    one, and the guessed walks are exchanged for the true ones, until both are in the same state. From
//!    there they agree. If they never meet, the whole lane has been redone, and is still right.
//! 5. The last walks are taken singly, so the next start gets the right draw. A round that overshoots is
//!    thrown away and tried at half the length.
//!
//! Tallies are integers, so the order in which they are added cannot matter.

mod automaton;
mod pairs;
#[cfg(target_arch = "x86_64")]
mod vectors;

use rayon::prelude::*;

use self::automaton::{Automaton, MoveCounts, START, State};
use self::pairs::MAX_STATES;
use super::{Rules, Tally};
use crate::grid::Position;
use crate::rng::{LANES, Lanes, PAIRS_PER_REFILL, Stream};

/// This path first builds a table for the start, so it is used only for at least this many walks.
const MIN_WALKS: u64 = 4096;
/// The table may have one state for every so many walks. The portable loop needs more walks, since
/// it builds a second, larger table.
const WALKS_PER_STATE: u64 = 32;
#[cfg(target_arch = "x86_64")]
const WALKS_PER_STATE_WITH_VECTORS: u64 = 8;
/// The draws that a team, which is the lanes of one thread, takes at each refill.
const DRAWS_PER_REFILL: u64 = 2 * (LANES * PAIRS_PER_REFILL) as u64;
/// Setting up a team is worth its time only with this many draws for each state.
const MIN_TEAM_DRAWS_PER_STATE: u64 = 64;
/// A team with fewer draws than this finishes before another thread has woken.
const MIN_THREAD_DRAWS: u64 = 1 << 18;
/// Keeps a team's counters from overflowing, and progress moving.
const MAX_TEAM_DRAWS: u64 = 1 << 28;
/// A round stops this many deviations short of the draws that the remaining walks should take.
const MARGIN: f64 = 2.0;

/// Gives the same tally as `walks` calls of [`super::plain::walk`].
/// `None`, with nothing drawn, where this way would not be quicker.
pub(super) fn walk_many(
    rules: &Rules,
    start: Position,
    walks: u64,
    stream: &mut impl Stream,
    on_all_cores: bool,
    report: &dyn Fn(u64),
) -> Option<Tally> {
    if walks < MIN_WALKS {
        return None;
    }
    let automaton = Automaton::new(rules, start, max_states(rules, walks))?;
    let min_team_draws =
        DRAWS_PER_REFILL.max(MIN_TEAM_DRAWS_PER_STATE * automaton.rows().len() as u64);

    let (mut tally, mut state, mut round_share) = (Tally::default(), START, 1.0);
    loop {
        let left = (walks - tally.walks()) as f64;
        let safe_draws = (round_share
            * (left * automaton.mean_steps - MARGIN * automaton.sd_steps * left.sqrt()))
            as u64;
        if safe_draws < min_team_draws {
            break;
        }
        // Asking how many threads there are would start them.
        let teams = match safe_draws / MIN_THREAD_DRAWS.max(min_team_draws) {
            busy @ 2.. if on_all_cores => busy.min(rayon::current_num_threads() as u64),
            _ => 1,
        };
        let round = Round {
            automaton: &automaton,
            #[cfg(target_arch = "x86_64")]
            vectors: vectors::Vectors::new(rules, start),
            teams,
            refills: (safe_draws / teams).min(MAX_TEAM_DRAWS) / DRAWS_PER_REFILL,
        };
        let (finished, end, after) = round.run(stream, state);
        if tally.walks() + finished.walks() >= walks {
            // Bad luck, or a poor generator, took the round past the last walk.
            round_share /= 2.0;
            continue;
        }
        *stream = after;
        tally.merge(&finished);
        state = end;
        report(finished.walks());
    }

    let mut counts = automaton.no_counts();
    let mut left = walks - tally.walks();
    report(left);
    while left > 0 {
        state = automaton.advance(state, stream.draw(), &mut counts);
        left -= u64::from(state == START);
    }
    tally.merge(&automaton.tally(&counts));
    Some(tally)
}

/// An upper estimate, in bytes, of what [`walk_many`] allocates on each thread.
pub(super) fn memory_needed(rules: &Rules, walks: u64) -> usize {
    const BYTES_PER_STATE: usize = 800;
    if walks < MIN_WALKS {
        return 0;
    }
    BYTES_PER_STATE * max_states(rules, walks)
}

fn max_states(rules: &Rules, walks: u64) -> usize {
    (walks / walks_per_state(rules)).min(MAX_STATES as u64) as usize
}

#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
fn walks_per_state(rules: &Rules) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if vectors::Vectors::suit(rules) {
        return WALKS_PER_STATE_WITH_VECTORS;
    }
    WALKS_PER_STATE
}

/// A stretch of the stream, shared among teams of lanes, a team to a thread.
struct Round<'a> {
    automaton: &'a Automaton,
    #[cfg(target_arch = "x86_64")]
    vectors: Option<vectors::Vectors<'a>>,
    teams: u64,
    refills: u64,
}

impl Round<'_> {
    fn team_draws(&self) -> u64 {
        self.refills * DRAWS_PER_REFILL
    }

    /// The walks finished in the round, and the state and the stream at its end.
    fn run<S: Stream>(&self, stream: &S, mut state: State) -> (Tally, State, S) {
        let lane_draws = self.team_draws() / LANES as u64;
        let guess = |team: u64| {
            let mut stream = stream.clone();
            stream.skip(team * self.team_draws());
            let starts = stream.spread(lane_draws);
            (self.follow(&mut S::Lanes::from(&starts)), starts, stream)
        };
        let guesses: Vec<_> = if self.teams == 1 {
            vec![guess(0)]
        } else {
            (0..self.teams).into_par_iter().map(guess).collect()
        };

        let mut tally = Tally::default();
        let mut seams = Seams {
            automaton: self.automaton,
            guessed: self.automaton.no_counts(),
            actual: self.automaton.no_counts(),
        };
        let mut after = stream.clone();
        for ((finished, ends), starts, team_end) in guesses {
            after = team_end;
            tally.merge(&finished);
            for (lane_start, guessed_end) in starts.into_iter().zip(ends) {
                state = seams
                    .correct(lane_start, lane_draws, state)
                    .unwrap_or(guessed_end);
            }
        }
        tally.remove(&self.automaton.tally(&seams.guessed));
        tally.merge(&self.automaton.tally(&seams.actual));
        (tally, state, after)
    }

    fn follow(&self, lanes: &mut impl Lanes) -> (Tally, [State; LANES]) {
        #[cfg(target_arch = "x86_64")]
        if let Some(vectors) = &self.vectors {
            return vectors.follow(self.automaton, lanes, self.refills);
        }
        pairs::follow(self.automaton, lanes, self.refills)
    }
}

/// The moves at the lanes' beginnings, as they were guessed and as they are.
struct Seams<'a> {
    automaton: &'a Automaton,
    guessed: MoveCounts,
    actual: MoveCounts,
}

impl Seams<'_> {
    /// Follows a lane from the guessed state and from the true one until both are in one state, after
    /// which they agree. If they never are, gives the state that the lane truly ends in.
    fn correct(&mut self, mut stream: impl Stream, draws: u64, mut actual: State) -> Option<State> {
        let mut guessed = START;
        for _ in 0..draws {
            if guessed == actual {
                return None;
            }
            let draw = stream.draw();
            guessed = self.automaton.advance(guessed, draw, &mut self.guessed);
            actual = self.automaton.advance(actual, draw, &mut self.actual);
        }
        Some(actual)
    }
}
