//! The stages of the experiments on the walk.
//!
//! Each stage learns something that the later ones are designed around, so that one slip is charged to one rule.
//!
//! 1. Maps with no land show the constants, and whether the program works on our map at all.
//! 2. `probe` finds a table that tells an escape from a death. Failing that, `stall` looks for the cause.
//! 3. `moves` finds which way each draw leads, and what each kind of cell does.
//! 4. `fit` finds the loops, from the count of draws. `refine` adds what only the tables show.
//! 5. `edges` tests the border, with all of that known.

use super::lab::{Halt, Lab};
use super::probe::{EVERY_MOVE, Prober};
use super::{edges, fit, moves, refine, stall};
use crate::assignments::island::evidence::maps::{FAR_BRIDGE, Sea};
use crate::assignments::island::evidence::{Trial, WalkEvidence};
use crate::assignments::island::model::{Spare, Walker};
use crate::assignments::shim::StopAt;
use crate::grid::Position;
use crate::island::Cell;
use crate::marking::MachineError;

pub fn study(lab: &mut Lab) -> Result<WalkEvidence, MachineError> {
    let mut evidence = WalkEvidence::default();
    match run_stages(lab, &mut evidence) {
        Err(Halt::Machine(error)) => Err(error),
        Ok(()) | Err(Halt::TooManyTimeOuts) => Ok(evidence),
    }
}

fn run_stages(lab: &mut Lab, evidence: &mut WalkEvidence) -> Result<(), Halt> {
    let size = lab.coursework().size;
    let no_land = [Cell::Water, Cell::Volcano].map(|hazard| Sea { size, hazard }.no_land());
    let mut idle = lab.trial(no_land[0].clone(), EVERY_MOVE)?;
    evidence.transposed = find_transposition(lab, &idle)?;
    if evidence.transposed.is_some() {
        lab.workarounds.is_transposed = true;
        idle = lab.trial(idle.map, EVERY_MOVE)?;
    }
    evidence.idle = vec![idle, lab.trial(no_land[1].clone(), [2])?];
    evidence.misreads_map =
        evidence.transposed.is_none() && evidence.idle.iter().all(|idle| misreads(idle, lab));
    evidence.is_displaced = !evidence.misreads_map && evidence.idle.iter().all(is_displaced);
    if evidence.misreads_map || evidence.is_displaced {
        return Ok(());
    }
    if evidence.idle_draws() > 0 {
        evidence.draw_lines = draw_lines(lab, &evidence.idle[0], 1)?;
    }

    let prober = Prober::calibrate(lab)?;
    evidence.probe = Some(prober.probe.clone());
    if prober.probe.table.is_none() {
        evidence.stall = Some(stall::no_escape_shows(&prober, evidence.idle_draws())?);
        return Ok(());
    }
    study_walks(&prober, evidence)
}

fn study_walks(prober: &Prober, evidence: &mut WalkEvidence) -> Result<(), Halt> {
    let (lab, idle_draws) = (prober.lab, evidence.idle_draws());
    let (moves, draws_per_step) = moves::learn_moves(prober, idle_draws)?;
    let mut walker = Walker {
        moves: moves.ways,
        draws_per_step,
        ..Walker::right(lab.coursework())
    };
    evidence.moves = Some(moves);
    let Some(across_land) = moves::find_two_steps(prober, &walker)? else {
        evidence.stall = Some(stall::no_second_step(prober, &walker, idle_draws)?);
        return Ok(());
    };

    let wrong_effects = moves::learn_effects(prober, &walker, across_land, idle_draws)?;
    for wrong in &wrong_effects {
        walker.effects[wrong.cell as usize] = wrong.effect.unwrap_or(walker.effect(wrong.cell));
    }
    evidence.wrong_effects = Some(wrong_effects);

    let mut fitted = fit::fit(prober, walker, across_land, &evidence.idle[0])?;
    match &mut fitted {
        Ok(fit) => {
            refine::by_tables(prober, fit)?;
            walker = fit.walker;
        }
        Err(unexplained) => lab.locate(unexplained)?,
    }
    evidence.fit = Some(fitted);
    if idle_draws == 0 && (walker.draws_per_step != [1; 8] || walker.spare != Spare::None) {
        let most = (0..8)
            .max_by_key(|&draw| walker.draws_per_step[usize::from(draw)])
            .unwrap_or(0);
        let trial = Trial {
            script: vec![most],
            ..prober.probe.all_escape.clone()
        };
        evidence.draw_lines = draw_lines(lab, &trial, 2)?;
    }
    evidence.edges = edges::study(prober, &walker, evidence.fit())?;
    Ok(())
}

/// The lines of a trial's first `last` calls of `rand()`, the latest first.
fn draw_lines(lab: &Lab, trial: &Trial, last: u32) -> Result<Vec<u32>, MachineError> {
    let log = lab.trace_trial(&trial.map, &trial.script, StopAt::Draw(last))?;
    let table = lab.line_table(&log)?;
    Ok([table.draws(&log), table.last_call(&log)].concat())
}

/// Its copy of the map differs from ours, and its probabilities do not follow ours either.
fn misreads(trial: &Trial, lab: &Lab) -> bool {
    let Trial { map, seen, .. } = trial;
    let bridges_show = map.size().positions().all(|at| {
        seen.value(0, at)
            .is_none_or(|percent| (percent.value > 0.0) == (map.cells()[at] == Cell::Bridge))
    });
    !bridges_show && trial.miscopies_map(lab.coursework())
}

/// A bridge has lost its 100, and only as many hazards as there are bridges have gained one.
fn is_displaced(Trial { map, seen, .. }: &Trial) -> bool {
    let is_100 = |at: &Position| {
        seen.value(0, *at)
            .is_some_and(|percent| percent.value == 100.0)
    };
    let (bridges, hazards): (Vec<_>, Vec<_>) = map
        .size()
        .positions()
        .partition(|&at| map.cells()[at] == Cell::Bridge);
    !bridges.iter().all(is_100)
        && (1..=bridges.len()).contains(&hazards.into_iter().filter(is_100).count())
}

/// A bridge's probability in the mirrored cell suggests it. A land cell's numbers there confirm it.
fn find_transposition(lab: &Lab, idle: &Trial) -> Result<Option<Trial>, Halt> {
    let mirrored = |at: Position| Position::new(at.col, at.row);
    let is_zero = |trial: &Trial, table, at| {
        trial
            .seen
            .value(table, at)
            .map(|printed| printed.value == 0.0)
    };
    let has_moved = |trial: &Trial, at| {
        is_zero(trial, 0, at) == Some(true) && is_zero(trial, 0, mirrored(at)) == Some(false)
    };
    let size = idle.map.size();
    if size.rows != size.cols || !has_moved(idle, FAR_BRIDGE) {
        return Ok(None);
    }
    let start = Position::new(1, 3);
    let trial = lab.trial(Sea::of_water(size).ring_at(start, Cell::Bridge), EVERY_MOVE)?;
    Ok((has_moved(&trial, start) && is_zero(&trial, 1, start) != Some(false)).then_some(trial))
}
