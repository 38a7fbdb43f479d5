//! The stages of the experiments on the walk.
//!
//! Later stages allow for the faults that earlier stages found, so that one slip is charged to one rule.
//!
//! 1. Maps with no land show the constants, and whether the program works on our map at all.
//! 2. `tester` finds a table that tells an escape from a death. Failing that, `broken_walk` looks for the cause.
//! 3. `moves` finds which way each draw leads, and what each kind of cell does.
//! 4. `fit` finds the loops, from the count of draws. `refine` adds what only the tables show.
//! 5. `edges` tests the border, with all of that known.
//! 6. `places` finds the line behind each fault.

use itertools::{Itertools, iproduct};

use super::places::{self, Steps};
use super::shim_build::{Halt, ShimBuild};
use super::tester::{EVERY_MOVE, Tester};
use super::{broken_walk, edges, fit, moves, refine};
use crate::assignments::island::evidence::maps::{FAR_BRIDGE, TestMaps};
use crate::assignments::island::evidence::{Probe, WalkEvidence};
use crate::assignments::island::model::{Spare, Walker};
use crate::assignments::shim::StopAt;
use crate::grid::Position;
use crate::island::{Cell, Map};
use crate::marking::MachineError;

const OFF_DIAGONAL: Position = Position::new(1, 3);

pub fn study(shim: &mut ShimBuild) -> Result<WalkEvidence, MachineError> {
    let mut evidence = WalkEvidence::default();
    match run_stages(shim, &mut evidence) {
        Err(Halt::Machine(error)) => Err(error),
        Ok(()) | Err(Halt::TooManyTimeOuts) => Ok(evidence),
    }
}

fn run_stages(shim: &mut ShimBuild, evidence: &mut WalkEvidence) -> Result<(), Halt> {
    let size = shim.coursework().size;
    let no_land = [Cell::Water, Cell::Volcano].map(|hazard| TestMaps { size, hazard }.no_land());
    shim.begin("try maps with no land");
    let mut landless = shim.probe(no_land[0].clone(), EVERY_MOVE)?;
    evidence.transposed = find_transposition(shim, &landless)?;
    if let Some(probe) = &mut evidence.transposed {
        let mean_is_mirrored = probe.number(1, OFF_DIAGONAL).is_none_or(|mean| mean == 0.0);
        shim.workarounds.transposes = [true, mean_is_mirrored, mean_is_mirrored];
        if !mean_is_mirrored {
            probe.place = places::of_number(shim, probe, 0, 0)?;
        }
        landless = shim.probe(landless.given.map, EVERY_MOVE)?;
    }
    evidence.runs_without_land = vec![landless, shim.probe(no_land[1].clone(), [2])?];
    let runs = &evidence.runs_without_land;
    evidence.misreads_map =
        evidence.transposed.is_none() && runs.iter().all(|run| misreads(run, shim));
    evidence.is_displaced = !evidence.misreads_map && runs.iter().all(is_displaced);
    if evidence.misreads_map || evidence.is_displaced {
        return Ok(());
    }
    if evidence.stray_draws() > 0 {
        evidence.draw_lines = draw_lines(shim, &no_land[0], &EVERY_MOVE, 1)?;
        evidence.draws_its_starts = draws_its_starts(shim)?;
    }
    let landless = &mut evidence.runs_without_land[0];
    if let Some((table, at)) = first_wrong_constant(landless).filter(|_| landless.draws() == 0) {
        landless.place = places::of_number(shim, landless, table, size.index(at))?;
    }

    shim.begin("tell an escape from a death");
    let tester = Tester::calibrate(shim)?;
    evidence.controls = Some(tester.controls.clone());
    let steps = Steps {
        shim,
        maps: tester.controls.maps,
        strays: evidence.stray_draws(),
    };
    evidence.broken = broken_walk::never_ends_early(&tester, &steps)?;
    if evidence.broken.is_none() && tester.controls.table.is_none() {
        evidence.broken = Some(broken_walk::no_escape_shows(&tester, &steps)?);
    }
    match evidence.broken {
        Some(_) => Ok(()),
        None => study_walks(&tester, &steps, evidence),
    }
}

/// Tests whether the program chooses its starts with `rand()`. With one draw repeated, only one cell then gets a result.
fn draws_its_starts(shim: &ShimBuild) -> Result<bool, Halt> {
    let size = shim.coursework().size;
    let only_start = |draw| {
        let probe = shim.probe(TestMaps::of_water(size).bridges_with([]), [draw])?;
        let is_set = |&at: &Position| probe.number(0, at) > Some(0.0);
        Ok::<_, Halt>(size.positions().filter(is_set).exactly_one().ok())
    };
    let starts = only_start(2)?.zip(only_start(4)?);
    Ok(starts.is_some_and(|(first, second)| first != second))
}

/// The table and the cell of the first wrong number, on a map with no land.
fn first_wrong_constant(probe: &Probe) -> Option<(usize, Position)> {
    let map = &probe.given.map;
    iproduct!(0..3, map.size().positions()).find(|&(table, at)| {
        let is_certain = (table, map.cells()[at]) == (0, Cell::Bridge);
        let right = if is_certain { 100.0 } else { 0.0 };
        probe.number(table, at).is_some_and(|found| found != right)
    })
}

fn study_walks(tester: &Tester, steps: &Steps, evidence: &mut WalkEvidence) -> Result<(), Halt> {
    let (shim, stray_draws) = (tester.shim, evidence.stray_draws());
    shim.begin("find which way each draw leads");
    let (moves, draws_per_step) = moves::learn_moves(tester, stray_draws)?;
    let mut walker = Walker {
        moves: moves.ways,
        draws_per_step,
        ..Walker::right(shim.coursework())
    };
    evidence.moves = Some(moves);
    let Some(across_land) = moves::find_two_steps(tester, &walker)? else {
        evidence.broken = Some(broken_walk::no_second_step(tester, steps, &walker)?);
        return Ok(());
    };

    shim.begin("find what each kind of cell does");
    let wrong_effects = moves::learn_effects(tester, &walker, across_land, stray_draws)?;
    for wrong in &wrong_effects {
        walker.effects[wrong.cell as usize] = wrong.effect.unwrap_or(walker.effect(wrong.cell));
    }
    evidence.wrong_effects = Some(wrong_effects);

    shim.begin("find the loops, from the count of draws");
    let mut fitted = fit::fit(tester, walker, across_land, &evidence.runs_without_land[0])?;
    match &mut fitted {
        Ok(fit) => {
            refine::by_tables(tester, fit)?;
            walker = fit.walker;
        }
        Err(unexplained) => shim.locate(unexplained)?,
    }
    evidence.fit = Some(fitted);
    if stray_draws == 0 && (walker.draws_per_step != [1; 8] || walker.spare != Spare::None) {
        let most = (0..8)
            .max_by_key(|&draw| walker.draws_per_step[usize::from(draw)])
            .unwrap_or(0);
        evidence.draw_lines = draw_lines(shim, &tester.controls.all_escape.given.map, &[most], 2)?;
    }
    shim.begin("try the edges");
    evidence.edges = edges::study(tester, &walker, evidence.fit())?;
    shim.begin("find the lines");
    steps.locate(evidence, &walker)
}

/// The lines of the first `last` calls of `rand()`, the latest first.
fn draw_lines(
    shim: &ShimBuild,
    map: &Map,
    script: &[u8],
    last: u32,
) -> Result<Vec<u32>, MachineError> {
    let log = shim.trace_script(map, script, StopAt::Draw(last))?;
    let table = shim.line_table(&log)?;
    Ok([table.draws(&log), table.last_call(&log)].concat())
}

/// Whether both the printed map and the probabilities differ from our map.
fn misreads(probe: &Probe, shim: &ShimBuild) -> bool {
    let map = &probe.given.map;
    let bridges_show = map.size().positions().all(|at| {
        let is_bridge = map.cells()[at] == Cell::Bridge;
        probe
            .number(0, at)
            .is_none_or(|percent| (percent > 0.0) == is_bridge)
    });
    !bridges_show && probe.miscopies_map(shim.coursework())
}

/// Whether the bridges' 100.00 is printed in other cells.
fn is_displaced(probe: &Probe) -> bool {
    let map = &probe.given.map;
    let is_100 = |&at: &Position| probe.number(0, at) == Some(100.0);
    let (bridges, hazards): (Vec<_>, Vec<_>) = map
        .size()
        .positions()
        .partition(|&at| map.cells()[at] == Cell::Bridge);
    !bridges.iter().all(is_100)
        && (1..=bridges.len()).contains(&hazards.into_iter().filter(is_100).count())
}

/// Tests whether the tables are mirrored: first with a bridge's probability, and then with a land cell's.
fn find_transposition(shim: &ShimBuild, landless: &Probe) -> Result<Option<Probe>, Halt> {
    let mirrored = |at: Position| Position::new(at.col, at.row);
    let is_zero = |probe: &Probe, at| probe.number(0, at).map(|percent| percent == 0.0);
    let has_moved = |probe: &Probe, at| {
        is_zero(probe, at) == Some(true) && is_zero(probe, mirrored(at)) == Some(false)
    };
    let size = landless.given.map.size();
    if size.rows != size.cols || !has_moved(landless, FAR_BRIDGE) {
        return Ok(None);
    }
    let probe = shim.probe(
        TestMaps::of_water(size).ring_at(OFF_DIAGONAL, Cell::Bridge),
        EVERY_MOVE,
    )?;
    Ok(has_moved(&probe, OFF_DIAGONAL).then_some(probe))
}
