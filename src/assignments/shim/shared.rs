//! The file that holds the shim's settings and its log. Its layout is that of the struct in `shim.h`.

use std::fmt;

use crate::marking::{File, Run};
use crate::rng::Generator;

pub const FILE: &str = "shim.dat";
const NAME_BYTES: usize = 256;
const STACK_CALLS: usize = 16;
const EVENTS: usize = 1024;
const SETTING_WORDS: usize = 10;
const COUNT_WORDS: usize = 11;
const WORDS: usize = SETTING_WORDS + COUNT_WORDS + STACK_CALLS + 2 * EVENTS;

/// A script is made of symbols. `rand() % 8` of a symbol's value is `symbol % 8`.
///
/// Symbols 0 to 7 also give that result under `% 9`, under `% 7` (but for 7) and in their top three
/// bits. Symbols 8 to 15 are the numbers 0 to 7 themselves. The rest are other large numbers.
pub const SYMBOLS: u8 = 32;

/// What `rand()` returns.
#[derive(Debug, Clone, Copy)]
pub enum Draws<'a> {
    /// These symbols, repeated for ever whatever the seed.
    Script(&'a [u8]),
    /// What that C library returns.
    Library(Generator),
    /// What glibc returns if every call of `srand` is given this seed.
    Seeded(u32),
}

impl fmt::Display for Draws<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Script(script) => {
                f.write_str("rand() % 8 gives these digits, repeated (each ' is another number with that remainder): ")?;
                let marks = |symbol: u8| "'".repeat(usize::from(symbol / 8));
                (script.iter()).try_for_each(|&symbol| write!(f, "{}{}", symbol % 8, marks(symbol)))
            }
            Self::Library(generator) => write!(f, "as with the rand() of {generator}"),
            Self::Seeded(seed) => write!(f, "as on Linux, with every srand given {seed}"),
        }
    }
}

/// Where a traced run is ended, so that its last events show how it got there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StopAt {
    End,
    /// The limit on draws, which an earlier run reached in time.
    LastDraw,
    /// That call of `rand`, counted from 1.
    Draw(u32),
    /// The end of the step that begins with that call of `rand`: the next call, or some hundreds of events later.
    Step(u32),
    /// That call of `srand`, counted from 1.
    Seeding(u32),
    /// The first `fopen` for reading.
    Opening,
    /// The call that prints that byte of stdout, counted from 0.
    Stdout(usize),
    Stderr(usize),
    /// The first call that is muted.
    Muting,
}

#[derive(Debug, Clone, Copy)]
pub struct ShimConfig<'a> {
    pub draws: Draws<'a>,
    /// The program is ended when it asks for more.
    pub draw_limit: u32,
    /// The file that `fopen` opens for reading, whatever name it is given.
    pub redirect_fopen_to: Option<&'a str>,
    /// Buffered output is quicker, but a crash or a kill loses it.
    pub is_buffered: bool,
    /// A call that has printed after this many different draws is muted.
    pub most_prints: Option<u32>,
    pub trace: Option<StopAt>,
    /// A sanitizer's report names the lines of its calls. Finding them can take a tenth of a second.
    pub reports_lines: bool,
}

impl<'a> ShimConfig<'a> {
    pub fn new(draws: Draws<'a>, draw_limit: u32) -> Self {
        Self {
            draws,
            draw_limit,
            redirect_fopen_to: None,
            is_buffered: false,
            most_prints: None,
            trace: None,
            reports_lines: false,
        }
    }

    pub(super) fn file(self) -> File {
        let (source, script, seed) = match self.draws {
            Draws::Script([]) => (0, &[0][..], None),
            Draws::Script(script) => (0, script, None),
            Draws::Library(generator) => (1 + generator as u32, &[][..], None),
            Draws::Seeded(seed) => (1 + Generator::Glibc as u32, &[][..], Some(seed)),
        };
        let (stop_at, count) = match self.trace {
            None => (0, 0),
            Some(StopAt::End | StopAt::LastDraw) => (1, 0),
            Some(StopAt::Step(count)) => (2, count),
            Some(StopAt::Draw(count)) => (Kind::Draw as u32, count),
            Some(StopAt::Seeding(count)) => (Kind::Seeding as u32, count),
            Some(StopAt::Opening) => (Kind::Opening as u32, 1),
            Some(StopAt::Muting) => (Kind::Muting as u32, 1),
            Some(StopAt::Stdout(at) | StopAt::Stderr(at)) => (Kind::Printing as u32, at as u32 + 1),
        };
        let settings: [u32; SETTING_WORDS] = [
            source,
            script.len() as u32,
            self.draw_limit,
            seed.is_some().into(),
            seed.unwrap_or(0),
            self.is_buffered.into(),
            stop_at,
            count,
            matches!(self.trace, Some(StopAt::Stderr(_))).into(),
            self.most_prints.unwrap_or(0),
        ];
        let mut bytes = settings.map(u32::to_ne_bytes).concat();
        bytes.resize(4 * WORDS + NAME_BYTES, 0);
        let name = self.redirect_fopen_to.unwrap_or_default();
        bytes.extend(name.bytes().take(NAME_BYTES - 1));
        bytes.resize(4 * WORDS + 2 * NAME_BYTES, 0);
        bytes.extend(script);
        File::new(FILE, bytes)
    }
}

/// What a program called.
#[derive(Debug, Clone, Default)]
pub struct Log {
    pub draws: u32,
    /// The shim ended the program at its limit on draws.
    pub ran_out_of_draws: bool,
    /// The number of calls of `srand`.
    pub seedings: u32,
    pub first_seed: u32,
    pub draws_before_seeding: u32,
    /// The first few names given to `fopen` for reading.
    pub names_read: Vec<String>,
    /// The shim muted a call that printed again and again.
    pub has_muted: bool,
    /// The shim ended the program, because muted calls went on without end.
    pub prints_for_ever: bool,
    /// The rest is empty unless the run was traced. These are the last events, oldest first.
    pub events: Vec<Event>,
    /// The addresses of the calls that had not returned, innermost first.
    pub stack: Vec<u32>,
    /// The size and the address of the first `fgets` that filled its buffer before the line's end.
    pub full_buffer: Option<(u32, u32)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Event {
    pub kind: Kind,
    pub address: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::FromRepr)]
#[repr(u32)]
pub enum Kind {
    Draw = 3,
    Seeding,
    Opening,
    Printing,
    Muting,
    /// The program began a stretch of code with no branch in it.
    Block,
    Equal,
    Unequal,
    /// One of its own functions was called from this address.
    Call,
    /// That function returned to this address.
    Return,
}

impl Log {
    pub fn seeds_once_with(&self, seed: u32) -> bool {
        (self.seedings, self.first_seed, self.draws_before_seeding) == (1, seed, 0)
    }

    /// `None` if the shim did not start.
    pub fn of(run: &Run) -> Option<Self> {
        let bytes = &run.kept.iter().find(|file| file.name == FILE)?.bytes;
        let words = bytes
            .as_chunks()
            .0
            .first_chunk::<WORDS>()?
            .map(u32::from_ne_bytes);
        let ([_, _, draw_limit, ..], rest) = words.split_first_chunk::<SETTING_WORDS>()?;
        let (&counts, rest) = rest.split_first_chunk::<COUNT_WORDS>()?;
        let [
            has_started,
            draws,
            seedings,
            first_seed,
            draws_before_seeding,
            size,
            call,
            has_muted,
            prints_for_ever,
            depth,
            count,
        ] = counts;
        let (stack, events) = rest.split_at(STACK_CALLS);
        let event = |number: usize| {
            let [kind, address] = events.as_chunks().0[number % EVENTS];
            Some(Event {
                kind: Kind::from_repr(kind)?,
                address,
            })
        };
        let names = String::from_utf8_lossy(bytes.get(4 * WORDS..4 * WORDS + NAME_BYTES)?);
        let (depth, count) = (depth as usize, count as usize);
        // A program that we stop for printing too much gets a little further, by a varying amount.
        let [draws, seedings] = match run.flooded {
            true => [draws.min(1), seedings.min(2)],
            false => [draws, seedings],
        };
        (has_started == 1).then(|| Self {
            has_muted: has_muted == 1,
            prints_for_ever: prints_for_ever == 1,
            draws,
            ran_out_of_draws: draws == *draw_limit && !run.flooded,
            seedings,
            first_seed,
            draws_before_seeding,
            names_read: names
                .trim_end_matches('\0')
                .lines()
                .map(String::from)
                .collect(),
            events: (count.saturating_sub(EVENTS)..count)
                .filter_map(event)
                .collect(),
            stack: (0..depth)
                .rev()
                .take(STACK_CALLS)
                .map(|level| stack[level % STACK_CALLS])
                .collect(),
            full_buffer: (size > 0).then_some((size, call)),
        })
    }
}
