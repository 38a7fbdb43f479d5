//! The program being marked, and how we run it.

use std::sync::LazyLock;

use anstream::adapter::strip_str;

use super::answers::{Answers, Input, Question, are_neighbours};
use super::evidence::Evidence;
use super::reading::{Transcript, asks_for_trials};
use super::session::{Ending, Session};
use crate::assignments::setup::Setup;
use crate::assignments::shim::{
    Arrow, Build, Builds, Draws, LineTable, Log, SYMBOLS, ShimConfig, ShimProgram, Step, StopAt,
};
use crate::marking::{Job, MachineError, Place, Program, Runner, abnormal_end};
use crate::process::End;
use crate::rng::{Glibc, Stream};
use crate::sailor::DEFAULT_SEED;
use crate::sailor::dialogue::UNREADABLE;

/// Both are several times what a right program needs in any of our runs.
const DRAW_LIMIT: u32 = 1500;
const OUTPUT_LIMIT: usize = 48 << 10;

/// Draws with no pattern, from all of the shim's kinds of value.
pub static MIXED: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut stream = Glibc::new(2);
    (0..DRAW_LIMIT)
        .map(|_| (stream.draw() % u32::from(SYMBOLS)) as u8)
        .collect()
});

/// The faults that we work around, so that each is charged only under its own rule.
#[derive(Debug, Clone, Default)]
pub struct Workarounds {
    /// The program asks for a seed first, as the 2018 edition does.
    pub asks_for_seed: bool,
    /// The program reads Y before X at this question.
    pub swaps: Option<Question>,
    /// The program prints the error for unreadable input even when all is well.
    pub always_complains: bool,
    pub hangs: bool,
    pub floods: bool,
    /// The output of a program that hangs is read only as far as the line that holds this word.
    pub last_word: Option<String>,
}

#[derive(Clone)]
pub struct Subject<'a> {
    pub runner: &'a dyn Runner,
    pub real: &'a Program,
    /// The program's build against the shim.
    pub scripted: Option<&'a ShimProgram>,
    pub setup: &'a Setup,
    pub workarounds: Workarounds,
}

impl Subject<'_> {
    /// Runs the program on ordinary answers, and learns from that run what to work round.
    pub fn baseline_run(&mut self) -> Result<Session, MachineError> {
        self.workarounds.always_complains = true;
        let mut first = self.run(Answers::ORDINARY, &MIXED)?;
        if !begins_where_told(&first) {
            let mut seeded = self.clone();
            seeded.workarounds.asks_for_seed = true;
            seeded.workarounds.hangs = first.ending == Ending::Hung;
            let second = seeded.run(Answers::ORDINARY, &MIXED)?;
            if begins_where_told(&second) {
                self.workarounds.asks_for_seed = true;
                first = second;
            }
        }
        if self.scripted.is_some() && first.ending != Ending::Hung {
            // The real build decides if the shim changes the dialogue, or if the steps do not come from rand().
            let real = self.run_real(Answers::ORDINARY)?;
            // The real build buffers its output, so its flood reaches our limit long before the time limit.
            self.workarounds.floods = real.is_flood;
            let ignores_rand = first.draws() == Some(0) && first.step_count() > 0;
            if real.is_finished()
                && (ignores_rand || real.dialogue_words() != first.dialogue_words())
                && real.step_count() > 0
            {
                self.scripted = None;
                first = real;
            }
        }
        self.workarounds.always_complains = first.transcript.dialogue.contains(UNREADABLE);
        self.workarounds.floods |= first.is_flood;
        if first.ending == Ending::Hung {
            self.workarounds.hangs = true;
            self.workarounds.last_word = last_word(&first.transcript);
        }
        // If the trials prompt comes first, it consumes our seed. The run is then repeated without the seed.
        let was_cut_off = asks_for_trials(&String::from_utf8_lossy(&first.output))
            && !asks_for_trials(&first.transcript.dialogue);
        if self.workarounds.asks_for_seed && was_cut_off {
            self.workarounds.asks_for_seed = false;
            return self.run(Answers::ORDINARY, &MIXED);
        }
        Ok(first)
    }

    /// `script` is what `rand()` returns, if there is a build against the shim.
    pub fn run(&self, input: impl Into<Input>, script: &[u8]) -> Result<Session, MachineError> {
        let Some(program) = self.scripted else {
            return self.run_real(input);
        };
        let input = input.into();
        let config = ShimConfig::new(Draws::Script(script), DRAW_LIMIT);
        let job = program.job(input.purpose(), config, self.setup.limits);
        self.run_job(job, input, Some(script))
    }

    /// Finds lines of the source for feedback, by tracing the first run that has each kind of stop.
    pub fn locate(&self, builds: &Builds, evidence: &mut Evidence) -> Result<(), MachineError> {
        let mut done = Vec::new();
        // The runs are in the order that they are judged, so the traced run is the one that feedback shows.
        for session in evidence.walks.iter_mut().chain([&mut evidence.baseline]) {
            let (Some(stop), Some((script, _))) = (session.stop_to_trace(), &session.scripted)
            else {
                continue;
            };
            if done.contains(&stop) {
                continue;
            }
            done.push(stop);
            let Ok(traced) = builds.get(Build::Traced)? else {
                break;
            };
            let trace = |script: &[u8]| {
                let config = ShimConfig {
                    trace: Some(stop),
                    ..ShimConfig::new(Draws::Script(script), DRAW_LIMIT)
                };
                let job = Job {
                    stdin: session.stdin().into(),
                    confirms_time_out: false,
                    ..traced.job("find a line", config, self.setup.limits)
                };
                Ok::<_, MachineError>(Log::of(&self.runner.run(&job)?).unwrap_or_default())
            };
            let log = trace(script)?;
            session.place = match stop {
                StopAt::Step(number) => {
                    let others = (1..4).map(|later| {
                        trace(&[(script[0] + later) % 4]).map(|log| Step::of(&log, number))
                    });
                    let step = Step::of(&log, number);
                    let parting = step.parts_from(&others.collect::<Result<Vec<_>, _>>()?);
                    step.place(builds, parting, Arrow::Branch)?
                }
                StopAt::Draw(_) => LineTable::of(builds, &log)?.draws(&log).into(),
                _ => LineTable::of(builds, &log)?.last_call(&log).into(),
            };
        }
        Ok(())
    }

    pub fn run_real(&self, input: impl Into<Input>) -> Result<Session, MachineError> {
        let input = input.into();
        let job = self.real.job(input.purpose(), [], self.setup.limits);
        self.run_job(job, input, None)
    }

    fn run_job(
        &self,
        job: Job,
        input: Input,
        script: Option<&[u8]>,
    ) -> Result<Session, MachineError> {
        let typed = self.lines_to_type(&input);
        let run = self.runner.run(&Job {
            stdin: (typed.join("\n") + "\n").into(),
            confirms_time_out: !self.workarounds.hangs,
            is_known_to_flood: self.workarounds.floods,
            ..job
        })?;

        let log = Log::of(&run);
        let output = text_of(&run.stdout);
        let (length, ending) = self.cut(&output, &input).unwrap_or_else(|| {
            let ending = match abnormal_end(&run) {
                _ if run.flooded || log.as_ref().is_some_and(|log| log.ran_out_of_draws) => {
                    Ending::Endless
                }
                Some(_) if run.end == End::TimedOut => Ending::Hung,
                Some((_, what)) => Ending::Crashed(what),
                None => Ending::Finished,
            };
            (output.len(), ending)
        });
        let is_flood = run.flooded && output.len() > OUTPUT_LIMIT;
        let mut output = &output[..length];
        if self.workarounds.asks_for_seed {
            let city_prompt = output.find(Question::City.prompt().trim_end());
            let after_seed = city_prompt.or_else(|| Some(output.find([':', '?'])? + 1));
            output = output[after_seed.unwrap_or(0)..].trim_start();
        }
        Ok(Session {
            input,
            typed,
            scripted: script.map(|script| (script.into(), log.unwrap_or_default())),
            transcript: Transcript::read(output),
            ending,
            is_flood,
            output: run.stdout,
            place: Place::default(),
        })
    }

    /// Where to stop reading the output, if before its end, and the ending that the run then has.
    fn cut(&self, output: &str, input: &Input) -> Option<(usize, Ending)> {
        // A program that has refused a good answer runs out of input, and may then hang.
        let may_complain =
            self.workarounds.always_complains || input.right_dialogue().contains(UNREADABLE);
        if let Some(at) = output.find(UNREADABLE).filter(|_| !may_complain) {
            return Some((at + UNREADABLE.len(), Ending::Endless));
        }
        let last_word = self.workarounds.last_word.as_ref();
        if let Some(end) = last_word.and_then(|word| end_of_line_with(output, word)) {
            return Some((end, Ending::Finished));
        }
        (output.len() > OUTPUT_LIMIT).then(|| {
            let kept = &output.as_bytes()[..OUTPUT_LIMIT];
            let last_space = kept.iter().rposition(u8::is_ascii_whitespace);
            let end = last_space.map_or(0, |at| output[..at].rfind('\n').unwrap_or(at) + 1);
            (end, Ending::Endless)
        })
    }

    fn lines_to_type(&self, input: &Input) -> Vec<String> {
        let mut typed = Vec::new();
        if self.workarounds.asks_for_seed {
            typed.push(DEFAULT_SEED.to_string());
        }
        for question in Question::ALL {
            let bad = input.bad_lines_at(question).iter().map(|line| &line.typed);
            for line in bad.chain([&input.answers.line(question)]) {
                typed.push(match line.split_once(' ') {
                    Some((x, y)) if self.workarounds.swaps == Some(question) => format!("{y} {x}"),
                    _ => line.clone(),
                });
            }
        }
        typed
    }
}

/// The program's first trial begins at the ordinary start.
fn begins_where_told(session: &Session) -> bool {
    let start = Answers::ORDINARY.start;
    session
        .trials()
        .first()
        .is_some_and(|trial| match trial.start() {
            Some(printed) => printed == start,
            None => (trial.path().first()).is_some_and(|&step| are_neighbours(start, step)),
        })
}

/// On Windows a program's "\n" arrives as CRLF. Control codes are charged under `wording` alone.
fn text_of(output: &[u8]) -> String {
    strip_str(&String::from_utf8_lossy(output).replace("\r\n", "\n")).to_string()
}

fn end_of_line_with(output: &str, word: &str) -> Option<usize> {
    let at = output.find(word)?;
    Some(at + output[at..].find('\n')? + 1)
}

/// The first word of the average's line. Without an average, that of the walk's first line.
fn last_word(transcript: &Transcript) -> Option<String> {
    let average = transcript.lines.iter().find(|line| line.is_average());
    let line = average.or(transcript.lines.first())?;
    let word = line.text.split_whitespace().next()?;
    (!transcript.dialogue.contains(word)).then(|| word.into())
}
