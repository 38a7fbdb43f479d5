//! The search for the fewest mistakes that reproduce an output, or failing that each of its tables.

use std::cell::LazyCell;
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use crate::assignments::island::model::{
    Arithmetic, DrawSource, Mistake, Mistakes, Simulation, Situation, Tally, Walker, subsets,
};
use crate::assignments::island::reading::{PerTable, Printed};
use crate::island::{Cell, Coursework, Map};
use crate::rng::{Generator, Stream, StreamJob};

const MOST_MISTAKES: usize = 4;
/// Ends a search in about half a second. A search comes near this only if many starts cannot escape,
/// so that wrong candidates last long. A count, unlike a clock, gives one answer everywhere.
const MOST_DRAWS: u64 = 100_000_000;
/// A table with fewer numbers than this for its land could be matched by luck.
pub const FEWEST_NONZERO_CELLS: usize = 6;

static WALKING_SETS: LazyLock<Vec<Mistakes>> =
    LazyLock::new(|| subsets(Mistake::IN_WALKING, MOST_MISTAKES));

/// A program that prints the numbers in question.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Explanation {
    pub mistakes: Mistakes,
    pub generator: Generator,
}

impl Explanation {
    /// Among equally small sets, one on Linux comes first.
    fn improves_on(self, best: Option<Self>) -> bool {
        let rank = |explanation: Self| (explanation.mistakes.len(), explanation.generator as usize);
        best.is_none_or(|best| rank(self) < rank(best))
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Diagnosis {
    pub whole: Option<Explanation>,
    pub tables: PerTable<Option<Explanation>>,
    /// Some of the larger sets of mistakes were not tried.
    pub cut_short: bool,
}

/// A land cell, and the walks from it.
type Start = (usize, Tally);

/// A walker's first start on each platform, once it is needed.
type FirstStarts = [OnceLock<Option<Start>>; Generator::C_LIBRARIES.len()];

/// Explains the outputs for one map.
#[derive(Debug)]
pub struct Diagnoser {
    map: Map,
    /// One for each of [`WALKING_SETS`]. Nearly every candidate fails at its first start, so with these
    /// kept, a class's later outputs need hardly any walks. The list is large, and most maps never need it.
    first_starts: OnceLock<Vec<FirstStarts>>,
    /// The outputs that were wholly explained. Students who make the same mistake print the same numbers.
    explained: Mutex<Vec<(Vec<Printed>, Diagnosis)>>,
}

impl Diagnoser {
    pub fn new(map: Map) -> Self {
        Self {
            map,
            first_starts: OnceLock::new(),
            explained: Mutex::default(),
        }
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    pub fn diagnose(
        &self,
        coursework: &Coursework,
        printed: PerTable<Option<&[Printed]>>,
    ) -> Diagnosis {
        let numbers = printed.map(Option::unwrap_or_default).concat();
        let explained = || {
            self.explained
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        if let Some(&(_, diagnosis)) = explained().iter().find(|(known, _)| *known == numbers) {
            return diagnosis;
        }
        let diagnosis = self.search(coursework, printed);
        // Such an output has all three tables, so its numbers alone identify it.
        if diagnosis.whole.is_some() {
            explained().push((numbers, diagnosis));
        }
        diagnosis
    }

    fn search(&self, coursework: &Coursework, printed: PerTable<Option<&[Printed]>>) -> Diagnosis {
        let mut search = Search::new(&self.map, printed);
        let candidates = search.fitting_all_but_land(&self.map);
        let first_starts = self
            .first_starts
            .get_or_init(|| vec![Default::default(); WALKING_SETS.len()]);
        for (&walking, first_starts) in WALKING_SETS.iter().zip(first_starts) {
            let best = search.diagnosis.whole;
            if best.is_some_and(|best| best.mistakes.len() < walking.len()) {
                break;
            }
            if search.draws > MOST_DRAWS {
                search.diagnosis.cut_short = true;
                break;
            }
            let simulation =
                LazyCell::new(|| Simulation::new(Walker::making(walking, coursework), &self.map));
            for (generator, first_start) in Generator::C_LIBRARIES.into_iter().zip(first_starts) {
                let mut alive = search.worth_trying(&candidates, walking, generator);
                if alive.is_empty() {
                    continue;
                }
                let walk = |each: &mut dyn FnMut(Start) -> bool| {
                    let simulation = &*simulation;
                    generator.seeded(coursework.seed, EachStart { simulation, each });
                };
                let first_only = || {
                    let mut first = None;
                    walk(&mut |start| {
                        first = Some(start);
                        false
                    });
                    first
                };
                let first = first_start.get_or_init(first_only).as_ref();
                if first.is_none_or(|start| search.narrow(&mut alive, start)) {
                    walk(&mut |start| search.narrow(&mut alive, &start));
                }
                for survivor in alive {
                    search.record(survivor);
                }
            }
        }
        search.diagnosis
    }
}

/// Hands a walker's starts to `each`, until `each` returns false.
struct EachStart<'a> {
    simulation: &'a Simulation<'a>,
    each: &'a mut dyn FnMut(Start) -> bool,
}

impl StreamJob for EachStart<'_> {
    type Output = ();

    fn run(self, stream: impl Stream) {
        let source = Seeded {
            first: stream.clone(),
            stream,
        };
        self.simulation
            .run(source, u64::MAX, |start, tally| (self.each)((start, tally)));
    }
}

/// A C library's draws, which begin again at each `srand`.
struct Seeded<S> {
    first: S,
    stream: S,
}

impl<S: Stream> DrawSource for Seeded<S> {
    #[inline]
    fn draw(&mut self, _: Option<Situation>) -> u8 {
        self.stream.draw() as u8
    }

    fn reseed(&mut self) {
        self.stream = self.first.clone();
    }
}

#[derive(Clone, Copy)]
struct Candidate {
    explanation: Explanation,
    arithmetic: Arithmetic,
    /// Which tables it has reproduced so far.
    fits: PerTable<bool>,
}

struct Search<'a> {
    printed: PerTable<Option<&'a [Printed]>>,
    /// False for a table that is nearly all zeros: many different mistakes produce one.
    is_evidence: PerTable<bool>,
    diagnosis: Diagnosis,
    draws: u64,
}

impl<'a> Search<'a> {
    fn new(map: &Map, printed: PerTable<Option<&'a [Printed]>>) -> Self {
        let is_nonzero_land =
            |&(number, &cell): &(&Printed, &Cell)| cell == Cell::Land && number.value != 0.0;
        let is_evidence = printed.map(|table| {
            let numbers = table.unwrap_or_default().iter().zip(map.cells().cells());
            numbers.filter(is_nonzero_land).count() >= FEWEST_NONZERO_CELLS
        });
        Self {
            printed,
            is_evidence,
            diagnosis: Diagnosis::default(),
            draws: 0,
        }
    }

    fn printed_at(&self, cell: usize) -> PerTable<Printed> {
        let missing = Printed {
            value: f64::NAN,
            decimals: 0,
        };
        self.printed
            .map(|table| table.map_or(missing, |values| values[cell]))
    }

    /// The tables that `candidate` will be said to explain, if it also fits their remaining cells.
    fn claims(&self, candidate: &Candidate) -> PerTable<bool> {
        let is_credible = candidate.fits == [true; 3] || candidate.explanation.mistakes.is_empty();
        std::array::from_fn(|table| {
            candidate.fits[table] && (is_credible || self.is_evidence[table])
        })
    }

    fn keep_if_fitting(
        &self,
        candidates: &mut Vec<Candidate>,
        fits: impl Fn(Arithmetic) -> PerTable<bool>,
    ) {
        candidates.retain_mut(|candidate| {
            let here = fits(candidate.arithmetic);
            candidate.fits = std::array::from_fn(|table| candidate.fits[table] && here[table]);
            self.claims(candidate).contains(&true)
        });
    }

    /// No walker changes what is printed for a start that is not land, so those are tested once.
    fn fitting_all_but_land(&self, map: &Map) -> Vec<Candidate> {
        let candidate = |arithmetic: Arithmetic| Candidate {
            explanation: Explanation {
                mistakes: arithmetic.mistakes,
                generator: Generator::Glibc,
            },
            arithmetic,
            fits: self.printed.map(|table| table.is_some()),
        };
        let mut candidates = Arithmetic::all(MOST_MISTAKES)
            .into_iter()
            .map(candidate)
            .collect();
        let mut tested = Vec::new();
        for (cell, &kind) in map.cells().cells().iter().enumerate() {
            let printed = self.printed_at(cell);
            if kind != Cell::Land && !tested.contains(&(kind, printed)) {
                tested.push((kind, printed));
                self.keep_if_fitting(&mut candidates, |arithmetic| {
                    arithmetic.fits_without_walks(kind, printed)
                });
            }
        }
        candidates
    }

    fn worth_trying(
        &self,
        candidates: &[Candidate],
        walking: Mistakes,
        generator: Generator,
    ) -> Vec<Candidate> {
        candidates
            .iter()
            .map(|&candidate| Candidate {
                explanation: Explanation {
                    mistakes: walking.union(candidate.arithmetic.mistakes),
                    generator,
                },
                ..candidate
            })
            .take_while(|candidate| candidate.explanation.mistakes.len() <= MOST_MISTAKES)
            .filter(|candidate| candidate.explanation.improves_on(self.diagnosis.whole))
            .collect()
    }

    /// Drops each candidate that this start proves wrong, and says whether any is left.
    fn narrow(&mut self, alive: &mut Vec<Candidate>, (cell, tally): &Start) -> bool {
        // Testing a candidate takes about as long as this many draws.
        self.draws += (tally.escaped + tally.died + tally.stranded).total + 10 * alive.len() as u64;
        let printed = self.printed_at(*cell);
        self.keep_if_fitting(alive, |arithmetic| arithmetic.fits_walks(tally, printed));
        !alive.is_empty()
    }

    fn record(&mut self, survivor: Candidate) {
        let claims = self.claims(&survivor);
        let whole = (&mut self.diagnosis.whole, claims == [true; 3]);
        for (best, claimed) in self.diagnosis.tables.iter_mut().zip(claims).chain([whole]) {
            if claimed && survivor.explanation.improves_on(*best) {
                *best = Some(survivor.explanation);
            }
        }
    }
}
