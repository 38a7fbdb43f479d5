//! Asks whether the walks from a lone start escape.

use super::shim_build::{Halt, ShimBuild};
use crate::assignments::island::evidence::maps::{HAZARDS, TestMaps};
use crate::assignments::island::evidence::{Controls, Probe};
use crate::grid::Position;
use crate::island::{Cell, Map};

pub const EVERY_MOVE: [u8; 8] = [0, 1, 2, 3, 4, 5, 6, 7];

/// A build, with the control runs that show how its tables report an escape.
pub struct Tester<'a> {
    pub shim: &'a ShimBuild<'a>,
    pub controls: Controls,
}

impl<'a> Tester<'a> {
    /// Looks for a hazard that ends this program's walks, and for a table that shows whether walks escape.
    pub fn calibrate(shim: &'a ShimBuild) -> Result<Self, Halt> {
        let mut tried = Vec::new();
        for hazard in HAZARDS {
            let maps = TestMaps {
                size: shim.coursework().size,
                hazard,
            };
            let all_escape = shim.probe(maps.ring(Cell::Bridge), EVERY_MOVE)?;
            let none_escape = [
                shim.probe(maps.ring(hazard), [2])?,
                shim.probe(maps.ring(hazard), [4])?,
            ];
            let is_plain = all_escape.draws() == none_escape[0].draws()
                && none_escape[0].number(0, maps.centre()) == Some(0.0);
            tried.push(Controls {
                maps,
                table: None,
                all_escape,
                none_escape,
            });
            if is_plain {
                break;
            }
        }
        tried.sort_by_key(|controls| {
            let seen = &controls.none_escape[0];
            (controls.stops_in_first_walks(seen), seen.draws())
        });
        let with_table = |(table, controls): (usize, &Controls)| Controls {
            table: Some(table),
            ..controls.clone()
        };
        // A table of uninitialized values differs in every run, so a second run with no escapes must agree with the first.
        let tells_them_apart = |controls: &Controls| {
            let centre = controls.maps.centre();
            controls.shows_escape(&controls.all_escape, centre)
                && !controls.shows_escape(&controls.none_escape[1], centre)
        };
        let working = itertools::iproduct!(0..2, &tried)
            .map(with_table)
            .find(tells_them_apart);
        let mut controls = working.unwrap_or_else(|| tried.swap_remove(0));
        shim.locate(&mut controls.none_escape[0])?;
        Ok(Self { shim, controls })
    }

    /// Whether the walks from `start` escape when every draw is `symbol`, and the run that shows it.
    pub fn escapes(&self, map: Map, start: Position, symbol: u8) -> Result<(bool, Probe), Halt> {
        let probe = self.shim.probe(map, [symbol])?;
        Ok((self.controls.shows_escape(&probe, start), probe))
    }
}
