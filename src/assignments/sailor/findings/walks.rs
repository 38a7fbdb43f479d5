//! The walk itself: the seed, each trial's start, the directions and the border.

use crate::assignments::sailor::answers::{Answers, Point, after_step, are_neighbours, distance};
use crate::assignments::sailor::evidence::Evidence;
use crate::assignments::sailor::session::{Session, Trial, quoted};
use crate::assignments::shim::StopAt;
use crate::grid::Direction;
use crate::marking::{Doubt, Fault, Finding};
use crate::rng::{Generator, Stream, StreamJob};
use crate::sailor::report::step_line;
use crate::sailor::{DEFAULT_SEED, SIDES};
use crate::text::counted;

pub fn has_steps(sessions: &[&Session]) -> bool {
    sessions.iter().any(|session| session.step_count() > 0)
}

fn has_drawn(sessions: &[&Session]) -> bool {
    sessions.iter().any(|session| session.draws() > Some(0))
}

pub fn is_scripted(sessions: &[&Session]) -> bool {
    sessions.iter().any(|session| session.scripted.is_some())
}

/// What the dialogue and the calls of `srand` show of the seed.
pub fn seed_from_calls(evidence: &Evidence, sessions: &[&Session]) -> Finding {
    let text = "A right program asks for the city's size first, and never calls srand. Yours asked for a seed.";
    let advice = "Take that question out, with the call of srand.";
    let asks = (evidence.asks_for_seed)
        .then(|| Fault::new(text, advice).shown_by(evidence.baseline.witness()));
    let calls = || sessions.iter().copied().find_map(wrong_seed);
    Finding::of(asks.or_else(calls), has_drawn(sessions))
}

pub fn restart(sessions: &[&Session]) -> Finding {
    let has_second_trial = sessions.iter().any(|session| session.trials().len() > 1);
    let mut clearest = (sessions.iter().copied())
        .filter(|session| session.scripted.is_some() == is_scripted(sessions));
    let was_tested = has_second_trial && (has_steps(sessions) || has_drawn(sessions));
    Finding::of(clearest.find_map(wrong_start), was_tested)
}

/// The program takes steps and counts them, but prints none.
pub fn no_step_lines(sessions: &[&Session]) -> Option<Fault> {
    let trials = sessions.iter().flat_map(|session| session.trials());
    let counts_steps = trials.flat_map(|trial| trial.totals()).any(|n| n > 1);
    (!has_steps(sessions) && has_drawn(sessions) && counts_steps).then(|| {
        let text = format!(
            "A right program prints a line for each step, such as {}. Yours printed none.",
            quoted(&step_line(Direction::North, [3, 4]))
        );
        Fault::new(text, "Print that line after each move.").shown_by(sessions[0].witness())
    })
}

fn wrong_seed(session: &Session) -> Option<Fault> {
    let (_, log) = session.scripted.as_ref()?;
    let call = match log.seedings {
        0 => return None,
        // A program that never calls srand gets the same seed. In glibc, 0 means 1.
        1 if log.first_seed <= DEFAULT_SEED && log.draws_before_seeding == 0 => return None,
        1 if log.first_seed <= DEFAULT_SEED => "after it had called rand",
        1 => "with a seed of its own",
        _ => "more than once",
    };
    let right = "A right program never calls srand, so that its walks are those of the assignment's examples.";
    let text = format!("{right} Yours called it {call}.");
    let witness = session.witness_at(StopAt::Seeding(1));
    Some(Fault::new(text, "Take that call out.").shown_by(witness))
}

fn wrong_start(session: &Session) -> Option<Fault> {
    let (trials, typed) = (session.trials(), session.answers().start);
    let first_path = trials.first()?.path();
    let theirs = trials.iter().zip(1..).find_map(|(trial, number)| {
        if let Some(start) = trial.start().filter(|&start| start != typed) {
            let start = shown(start);
            return Some(format!("Your trial {number} printed {start} as its start"));
        }
        let path = trial.path();
        let differs = match session.scripted {
            Some(_) => session.only_draw().is_some() && trial.is_complete && path != first_path,
            // Without our draws, the first step shows where a trial really began.
            None => {
                let is_regular =
                    |path: &[Point]| !path.is_empty() && has_only_single_steps(typed, path);
                let begins_elsewhere = match path.first() {
                    Some(&step) => distance(typed, step) > 2,
                    None => trial.totals() == [0],
                };
                trial.is_complete && is_regular(&first_path) && begins_elsewhere
            }
        };
        differs.then(|| match path.first().copied().map(shown) {
            Some(step) => format!("The first step of your trial {number} went to {step}"),
            None => format!("Your trial {number} took no step"),
        })
    })?;
    let typed = shown(typed);
    let seen = format!("A right program begins every trial at {typed}. {theirs}.");
    let advice = "Keep the typed start in variables of its own, and copy both X and Y from them \
                  when each trial begins.";
    Some(session.walk_fault(&seen, advice))
}

/// The steps that a program printed, in all of its runs.
pub struct Paths<'a> {
    sessions: &'a [&'a Session],
    /// If trials do not restart, only the first of each run is judged.
    trials_each: usize,
    /// Each run's first step is next to its printed start. This matters only where that is not the typed start.
    begins_where_printed: bool,
}

impl<'s> Paths<'s> {
    pub fn new(sessions: &'s [&'s Session], restart: &Finding) -> Self {
        Self {
            sessions,
            trials_each: restart.fault().map_or(usize::MAX, |_| 1),
            begins_where_printed: sessions.iter().all(|session| {
                let first = session
                    .trials()
                    .first()
                    .and_then(|trial| trial.start().zip(trial.path().first().copied()));
                first.is_none_or(|(start, step)| are_neighbours(start, step))
            }),
        }
    }

    /// Each trial that can be judged, with the point that it began at.
    fn trials<'a>(&self, session: &'a Session) -> impl Iterator<Item = (Trial<'a>, Point)> {
        let trials = session.trials().into_iter().take(self.trials_each);
        trials.map(|trial| {
            let printed = trial.start().filter(|_| self.begins_where_printed);
            (trial, printed.unwrap_or(session.answers().start))
        })
    }

    pub fn directions(&self, seeding: &Finding) -> Finding {
        let sessions = || self.sessions.iter().copied();
        let with_our_draws =
            |session: &Session| self.wrong_step(session, &session.scripted.as_ref()?.0);
        if let Some(fault) = sessions().find_map(with_our_draws) {
            return fault.into();
        }
        let mut real =
            sessions().filter(|session| session.scripted.is_none() && seeding.fault().is_none());
        let Some(fault) = real.find_map(|session| self.wrong_unseeded_step(session)) else {
            let mut trials = sessions().flat_map(|session| self.trials(session));
            return Finding::of(None, trials.any(|(trial, _)| !trial.path().is_empty()));
        };
        let text = format!(
            "{} We could not choose what its rand() returns, so its seed or its directions may be the cause.",
            fault.text
        );
        Doubt::new(text, fault.witness).into()
    }

    /// Where the calls of `srand` cannot be seen, the seed stands or falls with the directions.
    pub fn seed_from_directions(&self, directions: &Finding) -> Finding {
        match directions {
            Finding::Undecided(_) => directions.clone(),
            Finding::Pass if !is_scripted(self.sessions) => Finding::Pass,
            _ => Finding::Untested,
        }
    }

    /// The real build may have any C library's rand(), and is at fault only if it fits none.
    fn wrong_unseeded_step(&self, session: &Session) -> Option<Fault> {
        let draws =
            |generator: Generator| generator.seeded(DEFAULT_SEED, FirstDraws(session.step_count()));
        let faults =
            Generator::C_LIBRARIES.map(|generator| self.wrong_step(session, &draws(generator)));
        let [first, others @ ..] = faults;
        first.filter(|_| others.iter().all(Option::is_some))
    }

    fn wrong_step(&self, session: &Session, draws: &[u8]) -> Option<Fault> {
        let mut draws = draws.iter().cycle().map(|draw| draw % 4);
        for ((trial, mut from), number) in self.trials(session).zip(1..) {
            for ((line, to), draw) in trial.steps().zip(&mut draws) {
                if line.is_wrong_step(from, draw) {
                    let seen = format!(
                        "At {} in trial {number}, the next rand() % 4 was {draw}, so a right program prints {}. \
                         Yours printed {}.",
                        shown(from),
                        quoted(step_line(SIDES[usize::from(draw)], after_step(from, draw)).trim()),
                        quoted(&line.text)
                    );
                    return Some(step_fault(session, seen));
                }
                from = to;
            }
            // A trial that ends early may have used a draw that it did not print.
            if session.answers().is_inside(from) {
                break;
            }
        }
        None
    }

    pub fn border(&self, directions: &Finding) -> Finding {
        let moves_wrongly = *directions != Finding::Pass;
        // A program that draws as often as a right program in every run stops at the border, whatever we read.
        let draws_rightly = is_scripted(self.sessions)
            && (self.sessions.iter()).all(|session| session.draws_rightly() != Some(false));
        let mut was_tested = false;
        for session in self.sessions {
            let prints_each_draw = session.prints_each_draw();
            for ((trial, start), number) in self.trials(session).zip(1..) {
                let path = trial.path();
                // Wrong directions still show where it stops, as long as it prints where it really is.
                if !moves_wrongly || (prints_each_draw && has_only_single_steps(start, &path)) {
                    if let Some(fault) = wrong_stop(session, &trial, start, number) {
                        return fault.if_confirmed(!draws_rightly);
                    }
                    was_tested |= trial.is_complete && !path.is_empty();
                }
                was_tested |=
                    session.answers() == Answers::CENTRE && trial.is_complete && path.len() == 3;
            }
        }
        Finding::of(None, was_tested)
    }
}

/// `seen` tells of the first wrong step.
fn step_fault(session: &Session, mut seen: String) -> Fault {
    let steps = session.step_count();
    if let Some(draws) = session.draws()
        && draws != steps
        && session.is_finished()
    {
        let (draws, steps) = (counted(draws, "time"), counted(steps, "step"));
        seen += &format!(" It called rand() {draws} for {steps}.");
    }
    let advice = "Call rand() once for each step: 0 is West (X - 1), 1 East (X + 1), 2 North (Y + 1) \
                  and 3 South (Y - 1). Move first, then print.";
    let stop = match session.has_wrong_first_step() && session.draws() <= Some(steps) {
        true => StopAt::Step(1),
        false => StopAt::Draw(2),
    };
    let fault = session.walk_fault(&seen, advice);
    fault.shown_by(session.witness_at(stop))
}

fn wrong_stop(session: &Session, trial: &Trial, start: Point, number: usize) -> Option<Fault> {
    let answers = session.answers();
    let path: Vec<_> = [start].into_iter().chain(trial.path()).collect();
    let last = path.len() - 1;
    let theirs = match path.iter().position(|&point| !answers.is_inside(point)) {
        Some(border) if border < last => format!(
            "reached {} and went on to {}",
            shown(path[border]),
            shown(path[border + 1])
        ),
        None if trial.is_complete && last == 0 => "ended without a step".into(),
        None if trial.is_complete => format!(
            "ended at {} after {}",
            shown(path[last]),
            counted(last, "step")
        ),
        _ => return None,
    };
    let [width, height] = answers.city;
    let seen = format!(
        "A right trial ends with the first step that makes X 0 or {width}, or Y 0 or {height}. \
         Your trial {number} {theirs}."
    );
    let advice = "Look at the condition of the loop that takes the steps.";
    Some(session.walk_fault(&seen, advice))
}

/// That many draws, each `% 4`.
struct FirstDraws(usize);

impl StreamJob for FirstDraws {
    type Output = Vec<u8>;

    fn run(self, mut stream: impl Stream) -> Vec<u8> {
        (0..self.0).map(|_| (stream.draw() % 4) as u8).collect()
    }
}

fn has_only_single_steps(start: Point, path: &[Point]) -> bool {
    let mut steps = std::iter::once(&start).chain(path).zip(path);
    steps.all(|(&from, &to)| are_neighbours(from, to))
}

fn shown([x, y]: Point) -> String {
    format!("({x}, {y})")
}
