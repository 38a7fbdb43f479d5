//! The rules about one step: `directions` and `hazards`.

use crate::assignments::island::evidence::maps::{compass_name, picture};
use crate::assignments::island::evidence::{Controls, Moves, WalkEvidence, WrongEffect, WrongMove};
use crate::assignments::island::model::{Effect, Spare, Walker};
use crate::grid::Direction;
use crate::island::Cell;
use crate::marking::{Fault, Finding};

pub fn directions(walk: &WalkEvidence, controls: &Controls, right: &Walker) -> Finding {
    let Some(moves) = &walk.moves else {
        return Finding::Untested;
    };
    let wrong = moves
        .first_wrong
        .as_ref()
        .filter(|wrong| wrong.symbol >= 8 || moves.ways != right.moves);
    let ways = wrong.map_or(Finding::Pass, |wrong| {
        wrong_move(wrong, moves, controls).if_confirmed(wrong.is_confirmed)
    });
    let extra = walk.fit().and_then(|fit| {
        let (probe, _) = fit.confirmed.first()?;
        let witness = probe.witness().at_lines(walk.draw_lines.clone());
        Some(extra_draws(&fit.walker)?.shown_by(witness))
    });
    // With no fit, a count of draws that is not the right one may be this rule's fault.
    let draws_once = controls.all_escape.draws() == walk.stray_draws() + u64::from(right.walks);
    ways.and(Finding::of(extra, walk.fit().is_some() || draws_once))
}

fn wrong_move(wrong: &WrongMove, moves: &Moves, controls: &Controls) -> Fault {
    let (symbol, probe) = (wrong.symbol, &wrong.probe);
    let remainder = symbol % 8;
    let right_way = Direction::ALL[usize::from(remainder)];
    let right = compass_name(right_way);
    let fault = if symbol >= 8 {
        let text = format!(
            "We made rand() return several numbers that each leave {remainder} when divided by 8. A right \
             program moves {right} for all of them. Yours does so for only some."
        );
        Fault::new(text, "Choose the move with rand() % 8, and nothing else.")
    } else {
        let yours = match wrong.way {
            Some(way) => format!("moves {}", compass_name(way)),
            None if controls.shows_breakdown(probe) => {
                format!("prints no tables: {}", probe.ending())
            }
            None => "reaches none of the eight neighbours".into(),
        };
        let ways = moves
            .ways
            .map(|way| way.map_or("?", Direction::abbreviation));
        let text = format!(
            "With rand() % 8 always {remainder}, a right program moves {right} onto this bridge:{}\nYours \
             {yours}. For 0 to 7 it moves {}, but a right program moves N NE E SE S SW W NW.",
            picture(&probe.given.map, controls.maps.centre(), 1),
            ways.join(" ")
        );
        let (down, across) = right_way.offset();
        let alike = (0..remainder).find(|&draw| moves.ways[usize::from(draw)] == wrong.way);
        let repeats_after_4 = moves.ways[..4] == moves.ways[4..];
        let suspects_modulus =
            wrong.differs_for_same_remainder || (repeats_after_4 && wrong.way.is_some());
        let advice = match alike.filter(|_| suspects_modulus) {
            Some(draw) => format!(
                "Draw {remainder} acts as draw {draw}, so look at the %: it must be rand() % 8."
            ),
            None => {
                format!("Draw {remainder} must add {down} to the row, and {across} to the column.")
            }
        };
        Fault::new(text, advice)
    };
    fault.shown_by(probe.witness())
}

fn extra_draws(walker: &Walker) -> Option<Fault> {
    let how_often = match walker.draws_per_step.iter().max()? {
        _ if walker.draws_per_step == [2; 8] => "twice for each step".into(),
        most @ 2.. => format!("up to {most} times for one step"),
        _ if walker.spare != Spare::None && walker.draws_on.is_empty() => {
            "once more in each walk".into()
        }
        _ => return None,
    };
    let tried = "We counted the calls of rand(). A right program calls it once for each step.";
    let text = format!("{tried} Yours calls it {how_often}.");
    let advice = "Keep one rand() % 8 in a variable, and draw only when a step will be taken.";
    Some(Fault::new(text, advice))
}

pub fn hazards(walk: &WalkEvidence, controls: &Controls) -> Finding {
    let Some(wrong_effects) = &walk.wrong_effects else {
        return Finding::Untested;
    };
    let finding = |wrong: &WrongEffect| {
        let (cell, effect, probe) = (wrong.cell, wrong.effect, &wrong.probe);
        // A map that is refused before any walk is a matter for `validation`.
        if effect.is_none() && probe.draws() == 0 {
            return Finding::Untested;
        }
        let yours = match effect {
            None => format!("prints no tables: {}", probe.ending()),
            _ if cell == Cell::Bridge => "walks on from it".into(),
            Some(Effect::Escapes) => "counts it as an escape".into(),
            Some(Effect::Continues) => "walks on, and reaches the bridge".into(),
            _ => "keeps taking steps".into(),
        };
        let text = format!(
            "With every move {}, the first step is onto {}:{}\nA right program ends the walk there. Yours {yours}.",
            compass_name(wrong.way),
            cell.letter(),
            picture(&probe.given.map, controls.maps.centre(), 2)
        );
        let advice =
            "After each step, end the walk on W, D, V or B, and count an escape only on B.";
        // Only the count of draws shows a bounce, and other slips add draws too.
        let is_shown = effect != Some(Effect::Bounces) || walk.fit().is_some();
        Fault::new(text, advice)
            .shown_by(probe.witness())
            .if_confirmed(wrong.is_confirmed && is_shown)
    };
    wrong_effects
        .iter()
        .map(finding)
        .fold(Finding::Pass, Finding::and)
}
