//! One run of a program, sorted into trials.

use itertools::Itertools;

use super::answers::{Answers, Input, Point, after_step};
use super::reading::{Line, Meaning, Transcript, words_of};
use crate::assignments::shim::{Log, StopAt};
use crate::marking::{Fault, Place, Witness};
use crate::text::shortened;

#[derive(PartialEq)]
pub enum Ending {
    Finished,
    /// We stopped the program while it was still printing or drawing.
    Endless,
    /// The program ran out of time in silence.
    Hung,
    /// The program crashed. The phrase says how, and begins "it".
    Crashed(String),
}

pub struct Session {
    pub input: Input,
    /// The lines that the program was given.
    pub typed: Vec<String>,
    /// What `rand()` returned and what was called, unless this was the real build.
    pub scripted: Option<(Vec<u8>, Log)>,
    pub transcript: Transcript,
    pub ending: Ending,
    /// The program was stopped for printing too much on stdout.
    pub is_flood: bool,
    /// What the program printed, byte for byte.
    pub output: Vec<u8>,
    /// The lines of the source at [`Self::stop_to_trace`], if the run was repeated with a trace.
    pub place: Place,
}

/// The lines of one trial.
pub struct Trial<'a> {
    pub lines: &'a [Line],
    /// False if the run was stopped during this trial.
    pub is_complete: bool,
}

impl Session {
    pub fn answers(&self) -> Answers {
        self.input.answers
    }

    pub fn stdin(&self) -> String {
        self.typed.join("\n") + "\n"
    }

    pub fn witness(&self) -> Witness {
        Witness::of_run(self.stdin().as_bytes(), &self.output)
    }

    /// As [`Self::witness`], with the lines that were traced if they are those of `stop`.
    pub fn witness_at(&self, stop: StopAt) -> Witness {
        match self.stop_to_trace() == Some(stop) {
            true => self.witness().at(&self.place),
            false => self.witness(),
        }
    }

    /// A fault that this run shows. Its text begins with what we typed.
    pub fn fault(&self, seen: &str, advice: &str) -> Fault {
        Fault::new(format!("{} {seen}", self.tried()), advice).shown_by(self.witness())
    }

    /// As [`Self::fault`], for a fault in a walk, which a student cannot repeat without our draws.
    pub fn walk_fault(&self, seen: &str, advice: &str) -> Fault {
        match self.scripted.is_some() && self.only_draw().is_none() {
            true => self.fault(&format!("We chose what rand() returned. {seen}"), advice),
            false => self.fault(seen, advice),
        }
    }

    /// The place that a trace should show: a crash or a hang, a call of `srand`, a step's second draw, or a wrong step.
    pub fn stop_to_trace(&self) -> Option<StopAt> {
        let (_, log) = self.scripted.as_ref()?;
        match self.ending {
            Ending::Crashed(_) | Ending::Hung => Some(StopAt::End),
            _ if log.seedings > 0 => Some(StopAt::Seeding(1)),
            Ending::Finished if self.step_count() > 0 && log.draws as usize > self.step_count() => {
                Some(StopAt::Draw(2))
            }
            _ => self.has_wrong_first_step().then_some(StopAt::Step(1)),
        }
    }

    pub fn has_wrong_first_step(&self) -> bool {
        let trials = self.trials();
        let first = trials.first().and_then(|trial| trial.steps().next());
        first
            .zip(self.only_draw())
            .is_some_and(|((line, _), draw)| line.is_wrong_step(self.answers().start, draw))
    }

    /// The program took exactly as many draws as a right program, whatever it printed. `None` if we cannot tell.
    pub fn draws_rightly(&self) -> Option<bool> {
        let ((script, log), answers) = (self.scripted.as_ref()?, self.answers());
        let (mut at, mut trials) = (answers.start, 0);
        for draw in script.iter().cycle().take(log.draws as usize) {
            at = after_step(at, *draw);
            if !answers.is_inside(at) {
                (at, trials) = (answers.start, trials + 1);
            }
        }
        Some((at, trials) == (answers.start, answers.trials))
    }

    pub fn is_finished(&self) -> bool {
        self.ending == Ending::Finished
    }

    pub fn has_walk(&self) -> bool {
        !self.transcript.lines.is_empty()
    }

    pub fn dialogue_words(&self) -> String {
        words_of(&self.transcript.dialogue)
    }

    /// The draw that the program was given at every step, if there was only one.
    pub fn only_draw(&self) -> Option<u8> {
        match self.scripted.as_ref()?.0[..] {
            [draw] => Some(draw),
            _ => None,
        }
    }

    pub fn draws(&self) -> Option<usize> {
        self.scripted.as_ref().map(|(_, log)| log.draws as usize)
    }

    pub fn step_count(&self) -> usize {
        self.trials()
            .iter()
            .map(|trial| trial.steps().count())
            .sum()
    }

    /// The sum of the totals that the program printed.
    pub fn counted_steps(&self) -> i64 {
        self.trials().iter().flat_map(Trial::totals).sum()
    }

    /// We cannot count the real build's draws, so its printed totals stand in for them.
    pub fn prints_each_draw(&self) -> bool {
        let draws = self.draws().map(|draws| draws as i64);
        draws.unwrap_or_else(|| self.counted_steps()) == self.step_count() as i64
    }

    pub fn averages(&self) -> impl Iterator<Item = &Line> {
        let lines = self.transcript.lines.iter();
        lines.filter(|line| line.is_average())
    }

    pub fn first_start(&self) -> Option<Point> {
        self.trials().first()?.start()
    }

    /// A start or a total may be printed in the wrong loop, so whichever has the right count divides the trials.
    pub fn trials(&self) -> Vec<Trial<'_>> {
        let lines = &self.transcript.lines;
        let starts = lines.iter().filter(|line| line.is_start()).count();
        let totals = lines.iter().filter(|line| line.is_total()).count();
        let wanted = self.answers().trials as usize;
        let by_totals = starts == 0 || (self.is_finished() && starts != wanted && totals == wanted);
        let groups = lines.chunk_by(|line, next| match by_totals {
            true => !line.is_total(),
            false => !next.is_start(),
        });
        let is_of_a_trial =
            |line: &Line| !matches!(line.meaning, Meaning::Average { .. } | Meaning::Other);
        let mut trials: Vec<_> = groups
            .filter(|lines| lines.iter().any(is_of_a_trial))
            .map(|lines| Trial {
                lines,
                is_complete: true,
            })
            .collect();
        if let Some(last) = trials.last_mut() {
            let last_line = last.lines.iter().rfind(|line| is_of_a_trial(line));
            let ends_with_total = last_line.is_some_and(Line::is_total);
            last.is_complete =
                self.is_finished() || (self.ending != Ending::Endless && ends_with_total);
        }
        trials
    }

    /// The first sentence of any feedback.
    pub fn tried(&self) -> String {
        let mut lines = self.typed.iter().map(|line| format!("\"{line}\""));
        let draws = match self.only_draw() {
            Some(draw) => format!(", and made every rand() % 4 give {}", draw % 4),
            None => String::new(),
        };
        format!("We typed the lines {}{draws}.", lines.join(", "))
    }
}

impl Trial<'_> {
    pub fn start_count(&self) -> usize {
        self.lines.iter().filter(|line| line.is_start()).count()
    }

    pub fn start(&self) -> Option<Point> {
        self.lines.iter().find_map(|line| match line.meaning {
            Meaning::Start { at, .. } => at,
            _ => None,
        })
    }

    pub fn steps(&self) -> impl Iterator<Item = (&Line, Point)> {
        self.lines.iter().filter_map(|line| match line.meaning {
            Meaning::Step { to, .. } => Some((line, to)),
            _ => None,
        })
    }

    pub fn path(&self) -> Vec<Point> {
        self.steps().map(|(_, to)| to).collect()
    }

    pub fn totals(&self) -> Vec<i64> {
        let total = |line: &Line| match line.meaning {
            Meaning::Total { steps, .. } => Some(steps),
            _ => None,
        };
        self.lines.iter().filter_map(total).collect()
    }
}

/// A program's text in quotes, with its line ends shown as in C.
pub fn quoted(text: &str) -> String {
    let text = text.replace('\n', "\\n").replace('\t', "\\t");
    format!("\"{}\"", shortened(&text, 240))
}
