//! One run of a program, sorted into trials.

use itertools::Itertools;

use super::answers::{Answers, Input, Point, after_step};
use super::reading::{Line, Meaning, Transcript, words_of};
use crate::assignments::shim::{Log, StopAt};
use crate::marking::{Fault, Place, Witness};
use crate::sailor::SIDES;
use crate::text::shortened;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Ending {
    Finished,
    /// We stopped the program while it was still printing or drawing.
    Endless,
    /// The program ran out of time in silence.
    Hung,
    /// The program crashed, as a phrase says that begins "it".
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
    /// What the program printed, byte for byte.
    pub output: Vec<u8>,
    /// The lines of the source at [`Self::stop_to_trace`], if the run was repeated with a trace.
    pub place: Place,
}

/// The lines of one trial.
pub struct Trial<'a> {
    pub lines: &'a [Line],
    /// False if the run was stopped in it.
    pub is_complete: bool,
}

fn is_start(line: &Line) -> bool {
    matches!(line.meaning, Meaning::Start { .. })
}

fn is_total(line: &Line) -> bool {
    matches!(line.meaning, Meaning::Total { .. })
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

    /// A fault that this run shows.
    pub fn fault(&self, text: impl Into<String>, advice: impl Into<String>) -> Fault {
        Fault::new(text, advice).shown_by(self.witness())
    }

    /// As [`Self::fault`], with the lines that were traced if they are those of `stop`.
    pub fn fault_at(&self, stop: StopAt, text: String, advice: impl Into<String>) -> Fault {
        let mut witness = self.witness();
        if self.stop_to_trace() == Some(stop) {
            witness = witness.at(&self.place);
        }
        Fault::new(text, advice).shown_by(witness)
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
        first.zip(self.only_draw()).is_some_and(|((line, to), draw)| {
            let side = SIDES[usize::from(draw % 4)];
            to != after_step(self.answers().start, draw)
                || matches!(line.meaning, Meaning::Step { name: Some(name), .. } if name != side)
        })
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

    /// For the real build, whose draws we cannot count, its own totals stand in for them.
    pub fn prints_each_draw(&self) -> bool {
        let counted: i64 = self.trials().iter().flat_map(Trial::totals).sum();
        self.draws().map_or(counted, |draws| draws as i64) == self.step_count() as i64
    }

    pub fn averages(&self) -> impl Iterator<Item = &Line> {
        let lines = self.transcript.lines.iter();
        lines.filter(|line| matches!(line.meaning, Meaning::Average { .. }))
    }

    pub fn first_start(&self) -> Option<Point> {
        self.trials().first()?.start()
    }

    /// A start or a total may be printed in the wrong loop, so whichever has the right count divides the trials.
    pub fn trials(&self) -> Vec<Trial<'_>> {
        let lines = &self.transcript.lines;
        let starts = lines.iter().filter(|line| is_start(line)).count();
        let totals = lines.iter().filter(|line| is_total(line)).count();
        let wanted = self.answers().trials as usize;
        let by_totals = starts == 0 || (self.is_finished() && starts != wanted && totals == wanted);
        let groups = lines.chunk_by(|line, next| {
            if by_totals {
                !is_total(line)
            } else {
                !is_start(next)
            }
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
            let ends_with_total = last_line.is_some_and(is_total);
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

    /// As [`Self::tried`], for feedback on a walk, which a student cannot repeat without our draws.
    pub fn tried_walk(&self) -> String {
        match self.scripted {
            Some(_) if self.only_draw().is_none() => {
                format!("{} We chose what rand() returned.", self.tried())
            }
            _ => self.tried(),
        }
    }
}

impl Trial<'_> {
    pub fn starts(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(|line| is_start(line))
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
    format!(
        "\"{}\"",
        shortened(&text.replace('\n', "\\n").replace('\t', "\\t"), 240)
    )
}
