//! The rules about one step: `directions` and `hazards`.

use itertools::Itertools;

use crate::assignments::island::evidence::maps::{compass_name, picture};
use crate::assignments::island::evidence::{Moves, Probe, Trial, WalkEvidence};
use crate::assignments::island::model::{Effect, Spare, Walker};
use crate::grid::Direction;
use crate::island::Cell;
use crate::marking::{Fault, Finding};

pub fn directions(walk: &WalkEvidence, probe: &Probe) -> Finding {
    let fault = (walk
        .moves
        .as_ref()
        .and_then(|moves| wrong_move(moves, probe)))
    .or_else(|| forgotten_move(walk.short_walk.as_ref()?, probe))
    .or_else(|| extra_draws(&walk.fit.as_ref()?.walker));
    Finding::of(fault, walk.moves.is_some())
}

fn wrong_move(moves: &Moves, Probe { sea, .. }: &Probe) -> Option<Fault> {
    if let Some(draw) = moves.uneven_draw {
        let text = format!(
            "We made rand() return several numbers that each leave {draw} when divided by 8. A right program moves {} \
             for all of them. Yours does so for only some.",
            compass_name(Direction::ALL[usize::from(draw)])
        );
        return Some(Fault::new(
            text,
            "Choose the move with rand() % 8, and nothing else.",
        ));
    }
    let draw = (0..8).find(|&draw| moves.ways[draw] != Some(Direction::ALL[draw]))?;
    let right = Direction::ALL[draw];
    let text = format!(
        "With rand() % 8 always {draw}, a right program moves {} onto this bridge:{}\nYours {}. For 0 to 7 it \
         moves {}, where a right one moves N NE E SE S SW W NW.",
        compass_name(right),
        picture(&sea.line(right, &[Cell::Bridge]), sea.centre(), 1),
        moves.ways[draw].map_or(
            "reaches none of the eight neighbours".into(),
            |way| format!("moves {}", compass_name(way))
        ),
        moves
            .ways
            .iter()
            .map(|way| way.map_or("?", Direction::abbreviation))
            .join(" ")
    );
    Some(Fault::new(
        text,
        "Take one rand() % 8 for each step; north is row - 1, and east is column + 1.",
    ))
}

pub fn describe_short_walk((way, trial): &(Direction, Trial), probe: &Probe) -> String {
    format!(
        "With every move {}, a right program reaches this bridge in two steps:{}\nYours does not.",
        compass_name(*way),
        picture(&trial.map, probe.sea.centre(), 2)
    )
}

fn forgotten_move(short_walk: &(Direction, Trial), probe: &Probe) -> Option<Fault> {
    let seen = &short_walk.1.seen;
    let advice = "Each step must begin where the one before ended: check that the new row and column are kept.";
    (seen.has_a_table() && seen.draws() > 3 * probe.all_escape.seen.draws())
        .then(|| Fault::new(describe_short_walk(short_walk, probe), advice))
}

fn extra_draws(walker: &Walker) -> Option<Fault> {
    let how_often = match walker {
        Walker {
            draws_per_step: 2..,
            ..
        } => "twice for each step",
        _ if walker.spare != Spare::None && walker.draws_on.is_empty() => "once more in each walk",
        _ => return None,
    };
    Some(Fault::new(
        format!(
            "We counted the calls of rand(). A right program calls it once for each step. Yours calls it {how_often}."
        ),
        "Keep one rand() % 8 in a variable, and draw only when a step will be taken.",
    ))
}

pub fn hazards(walk: &WalkEvidence, Probe { sea, .. }: &Probe) -> Finding {
    let Some((way, wrong)) = &walk.wrong_effects else {
        return Finding::Untested;
    };
    Finding::unless(wrong.first().map(|&(kind, effect)| {
        let yours = match effect {
            _ if kind == Cell::Bridge => "walks on from it",
            Effect::Escapes => "counts it as an escape",
            Effect::Continues => "walks on, and reaches the bridge",
            _ => "keeps taking steps",
        };
        let text = format!(
            "With every move {}, the first step is onto {}:{}\nA right program ends the walk there. Yours {yours}.",
            compass_name(*way),
            kind.letter(),
            picture(&sea.line(*way, &[kind, Cell::Bridge]), sea.centre(), 2)
        );
        Fault::new(text, "After each step, end the walk on W, D, V or B, and count an escape only on B.")
    }))
}
