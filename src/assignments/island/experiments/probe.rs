//! Asks whether the walks from a lone start escape.

use super::lab::Lab;
use crate::assignments::island::evidence::maps::{HAZARDS, Sea};
use crate::assignments::island::evidence::{Probe, Trial};
use crate::grid::Position;
use crate::island::{Cell, Map};
use crate::marking::MachineError;

pub const EVERY_MOVE: [u8; 8] = [0, 1, 2, 3, 4, 5, 6, 7];

pub struct Prober<'a> {
    pub lab: &'a Lab<'a>,
    pub probe: Probe,
}

impl<'a> Prober<'a> {
    /// Looks for a hazard and a table that tell escape from death.
    pub fn calibrate(lab: &'a Lab) -> Result<Self, MachineError> {
        let mut probes = Vec::new();
        for hazard in HAZARDS {
            let sea = Sea {
                size: lab.coursework().size,
                hazard,
            };
            let all_escape = lab.trial(sea.ring(Cell::Bridge), EVERY_MOVE)?;
            let none_escape = lab.trial(sea.ring(hazard), [2])?;
            let is_plain = all_escape.seen.draws() == none_escape.seen.draws()
                && none_escape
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
        probes.sort_by_key(|probe| probe.none_escape.seen.draws());
        for (table, probe) in itertools::iproduct!(0..2, &probes) {
            let prober = Self {
                lab,
                probe: Probe {
                    table: Some(table),
                    ..probe.clone()
                },
            };
            let sea = probe.sea;
            // A table of uninitialized values differs from one run to the next.
            if prober
                .probe
                .shows_escape(&probe.all_escape.seen, sea.centre())
                && !prober.escapes(sea.ring(sea.hazard), sea.centre(), 4)?.0
            {
                return Ok(prober);
            }
        }
        Ok(Self {
            lab,
            probe: probes.swap_remove(0),
        })
    }

    /// Whether the walks from `start` escape when every draw is `draw`, and the run that shows it.
    pub fn escapes(
        &self,
        map: Map,
        start: Position,
        draw: u8,
    ) -> Result<(bool, Trial), MachineError> {
        let trial = self.lab.trial(map, [draw])?;
        Ok((self.probe.shows_escape(&trial.seen, start), trial))
    }
}
