//! The stages of the experiments on the walk.
//!
//! Each stage learns something that the later ones are designed around, so that one slip is charged to one rule.

use super::lab::Lab;
use super::probe::{EVERY_MOVE, Prober};
use super::{edges, fit, moves, refine};
use crate::assignments::island::evidence::maps::{FAR_BRIDGE, Sea};
use crate::assignments::island::evidence::{EdgeEvidence, Trial, WalkEvidence};
use crate::assignments::island::model::Walker;
use crate::assignments::island::reading::Reading;
use crate::grid::Position;
use crate::island::{Cell, Coursework};
use crate::marking::MachineError;
use crate::text::decode;

pub fn study(lab: &mut Lab) -> Result<WalkEvidence, MachineError> {
    let no_land = Sea::of_water(lab.coursework().size).no_land();
    let mut idle = lab.trial(no_land.clone(), EVERY_MOVE)?;
    let is_transposed = is_transposed(&idle);
    if is_transposed {
        lab.workarounds.is_transposed = true;
        idle = lab.trial(no_land, EVERY_MOVE)?;
    }
    let mut evidence = WalkEvidence {
        misreads_map: !is_transposed && misreads(&idle, lab.coursework()),
        idle,
        is_transposed,
        probe: None,
        moves: None,
        short_walk: None,
        wrong_effects: None,
        fit: None,
        edges: EdgeEvidence::default(),
        is_complete: false,
    };
    if !evidence.misreads_map {
        let prober = Prober::calibrate(lab)?;
        if prober.probe.table.is_some() {
            study_walks(&prober, &mut evidence)?;
        }
        evidence.probe = Some(prober.probe);
    }
    evidence.is_complete = !lab.gave_up();
    Ok(evidence)
}

fn study_walks(prober: &Prober, evidence: &mut WalkEvidence) -> Result<(), MachineError> {
    let coursework = prober.lab.coursework();
    let moves = moves::learn_moves(prober)?;
    let mut walker = Walker {
        moves: moves.ways,
        ..Walker::right(coursework)
    };
    evidence.moves = Some(moves).filter(|_| !prober.lab.gave_up());

    match moves::find_two_steps(prober, &walker)? {
        Ok((draw, way)) => {
            let wrong = moves::learn_effects(prober, (draw, way), evidence.idle.seen.draws() == 0)?;
            for &(cell, effect) in &wrong {
                walker.effects[cell as usize] = effect;
            }
            evidence.wrong_effects = Some((way, wrong));
            let fit = fit::fit(prober, walker, (draw, way), &evidence.idle)?;
            evidence.fit = fit.map(|fit| refine::by_tables(fit, coursework));
        }
        Err(short_walk) => evidence.short_walk = short_walk,
    }
    let walker = evidence.fit.as_ref().map_or(walker, |fit| fit.walker);
    if walker.known_moves().next().is_some() {
        evidence.edges = edges::study(prober, &walker, evidence.fit.as_ref())?;
    }
    Ok(())
}

/// Its copy of the map differs from ours, and its probabilities do not follow ours either.
fn misreads(Trial { map, seen, .. }: &Trial, coursework: &Coursework) -> bool {
    let copy = Reading::new(&decode(&seen.run.stdout), coursework).map_letters();
    let bridges_show = map.size().positions().all(|at| {
        seen.value(0, at)
            .is_none_or(|percent| (percent.value > 0.0) == (map.cells()[at] == Cell::Bridge))
    });
    let letters = map.cells().cells().iter().map(|cell| cell.letter());
    !bridges_show && !copy.is_empty() && !copy.chars().eq(letters)
}

fn is_transposed(Trial { map, seen, .. }: &Trial) -> bool {
    let percent = |at| seen.value(0, at).map(|printed| printed.value);
    map.size().rows == map.size().cols
        && percent(FAR_BRIDGE) == Some(0.0)
        && percent(Position::new(FAR_BRIDGE.col, FAR_BRIDGE.row)) == Some(100.0)
}
