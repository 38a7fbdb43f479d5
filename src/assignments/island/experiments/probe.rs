//! Asks whether the walks from a lone start escape.

use super::lab::{Halt, Lab};
use crate::assignments::island::evidence::maps::{HAZARDS, Sea};
use crate::assignments::island::evidence::{Probe, Trial};
use crate::grid::Position;
use crate::island::{Cell, Map};

pub const EVERY_MOVE: [u8; 8] = [0, 1, 2, 3, 4, 5, 6, 7];

pub struct Prober<'a> {
    pub lab: &'a Lab<'a>,
    pub probe: Probe,
}

impl<'a> Prober<'a> {
    /// Looks for a hazard and a table that tell escape from death.
    pub fn calibrate(lab: &'a Lab) -> Result<Self, Halt> {
        let mut probes = Vec::new();
        for hazard in HAZARDS {
            let sea = Sea {
                size: lab.coursework().size,
                hazard,
            };
            let all_escape = lab.trial(sea.ring(Cell::Bridge), EVERY_MOVE)?;
            let none_escape = [
                lab.trial(sea.ring(hazard), [2])?,
                lab.trial(sea.ring(hazard), [4])?,
            ];
            let is_plain = all_escape.seen.draws() == none_escape[0].seen.draws()
                && none_escape[0]
                    .seen
                    .value(0, sea.centre())
                    .is_some_and(|percent| percent.value == 0.0);
            probes.push(Probe {
                sea,
                table: None,
                all_escape,
                none_escape,
            });
            if is_plain {
                break;
            }
        }
        probes.sort_by_key(|probe| {
            let seen = &probe.none_escape[0].seen;
            (probe.stops_in_first_walks(seen), seen.draws())
        });
        let with_table = |(table, probe): (usize, &Probe)| Probe {
            table: Some(table),
            ..probe.clone()
        };
        // A table of uninitialized values differs from one run to the next.
        let tells_them_apart = |probe: &Probe| {
            let centre = probe.sea.centre();
            probe.shows_escape(&probe.all_escape.seen, centre)
                && !probe.shows_escape(&probe.none_escape[1].seen, centre)
        };
        let working = itertools::iproduct!(0..2, &probes)
            .map(with_table)
            .find(tells_them_apart);
        let mut probe = working.unwrap_or_else(|| probes.swap_remove(0));
        lab.locate(&mut probe.none_escape[0])?;
        Ok(Self { lab, probe })
    }

    /// Whether the walks from `start` escape when every draw is `symbol`, and the run that shows it.
    pub fn escapes(&self, map: Map, start: Position, symbol: u8) -> Result<(bool, Trial), Halt> {
        let trial = self.lab.trial(map, [symbol])?;
        Ok((self.probe.shows_escape(&trial.seen, start), trial))
    }
}
