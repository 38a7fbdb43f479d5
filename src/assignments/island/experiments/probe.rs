//! Asks whether the walks from a lone start escape.
//!
//! With one land cell and one repeated draw, every walk is the same. The answer then depends on
//! neither the number of walks, the order of the starts nor the arithmetic.

use super::lab::{Lab, Observation};
use super::maps::{HAZARDS, Sea, picture};
use crate::assignments::island::reading::Printed;
use crate::assignments::island::rule::Rule;
use crate::assignments::island::sheet::Sheet;
use crate::grid::Position;
use crate::island::{Cell, Map};
use crate::marking::{MachineError, mishap};

pub const EVERY_MOVE: &[u8] = &[0, 1, 2, 3, 4, 5, 6, 7];

pub struct Probe<'a> {
    pub lab: &'a Lab<'a>,
    /// Of a hazard that ends this program's walks, if any does.
    pub sea: Sea,
    /// The table that shows whether walks escape: the probability, or failing that the mean.
    table: usize,
    /// A land cell with bridges all round.
    pub all_escape: Observation,
    /// A land cell with the sea all round.
    pub none_escape: Observation,
}

impl<'a> Probe<'a> {
    /// Finds a table that tells escape from death. If there is none, `sheet` is told why.
    pub fn calibrate(lab: &'a Lab, sheet: &mut Sheet) -> Result<Option<Self>, MachineError> {
        let mut probes = Vec::new();
        for hazard in HAZARDS {
            let sea = Sea {
                size: lab.coursework().size,
                hazard,
            };
            let all_escape = lab.observe(&sea.ring(Cell::Bridge), EVERY_MOVE)?;
            let none_escape = lab.observe(&sea.ring(hazard), &[2])?;
            let is_plain = all_escape.draws() == none_escape.draws()
                && none_escape
                    .value(0, sea.centre())
                    .is_some_and(|percent| percent.value == 0.0);
            probes.push(Self {
                lab,
                sea,
                table: 0,
                all_escape,
                none_escape,
            });
            if is_plain {
                break;
            }
        }
        probes.sort_by_key(|probe| probe.none_escape.draws());
        let count = probes.len();
        for (table, index) in (0..2).flat_map(|table| (0..count).map(move |index| (table, index))) {
            probes[index].table = table;
            let probe = &probes[index];
            let centre = probe.sea.centre();
            // A table of uninitialized values differs from one run to the next.
            if probe.shows_escape(&probe.all_escape, centre)
                && !probe
                    .escapes(&probe.sea.ring(probe.sea.hazard), centre, 4)?
                    .0
            {
                return Ok(Some(probes.swap_remove(index)));
            }
        }
        probes[0].explain_silence(sheet);
        Ok(None)
    }

    fn explain_silence(&self, sheet: &mut Sheet) {
        let (centre, walks) = (self.sea.centre(), self.lab.coursework().walks);
        let Some(percent) = self.all_escape.value(0, centre) else {
            return;
        };
        let tried = format!(
            "We put bridges all round a land cell:{}\n",
            picture(&self.sea.ring(Cell::Bridge), centre, 1)
        );
        let (draws, sea) = (self.all_escape.draws(), self.sea.hazard);
        if draws == 0 {
            sheet.fail(Rule::Walks, format!("{tried}A right program takes {walks} walks from it, and calls rand() for each step. Yours never calls rand(). Check that land cells reach your loop over walks."));
        } else if draws > self.none_escape.draws() && self.none_escape.has_a_table() {
            sheet.fail(Rule::Hazards, format!("{tried}A right program ends each walk there after one step, as an escape. Yours walks on, and prints a probability of {percent}. End the walk as soon as it is on a B."));
        } else if percent.value == 100.0 && self.none_escape.value(0, centre) == Some(percent) {
            sheet.fail(Rule::Hazards, format!("We put {sea} all round a land cell. A right program lets no walk escape, and prints 0.00. Yours prints {percent}. Count an escape only on a B."));
        } else if percent.value != 100.0 {
            sheet.fail(Rule::Probability, format!("{tried}Every walk escapes, so a right program prints 100.00. Yours prints {percent}. Check that each escape is counted, from a count that starts at 0, and that the result is stored."));
        }
    }

    pub fn shows_escape(&self, seen: &Observation, start: Position) -> bool {
        // Not a number, and a crash, are what some programs give where nothing escapes.
        let number = |printed: Option<Printed>| {
            printed
                .map(|printed| printed.value)
                .filter(|value| value.is_finite())
        };
        number(seen.value(self.table, start)).is_some_and(|value| {
            value != number(self.none_escape.value(self.table, self.sea.centre())).unwrap_or(0.0)
        })
    }

    /// True if most walks escape, and not only a few.
    pub fn shows_fully(&self, seen: &Observation, start: Position) -> bool {
        let value = |seen: &Observation, at| {
            seen.value(self.table, at)
                .map_or(0.0, |printed| printed.value)
        };
        self.shows_escape(seen, start)
            && value(seen, start) > 0.75 * value(&self.all_escape, self.sea.centre())
    }

    /// With every draw `symbol`.
    pub fn escapes(
        &self,
        map: &Map,
        start: Position,
        symbol: u8,
    ) -> Result<(bool, Observation), MachineError> {
        let seen = self.lab.observe(map, &[symbol])?;
        Ok((self.shows_escape(&seen, start), seen))
    }

    /// Why there are no tables, as a sentence. `None` if there are, or if it is only that nothing escaped.
    pub fn breakdown(&self, seen: &Observation) -> Option<String> {
        if seen.draws() == u64::from(self.lab.draw_limit()) {
            return Some("Yours keeps calling rand(), and never finishes.".into());
        }
        let is_new = !seen.has_a_table()
            && (self.none_escape.has_a_table() || seen.run.end != self.none_escape.run.end);
        is_new.then(|| {
            mishap(&seen.run).map_or("Yours prints no tables.".into(), |(_, what)| {
                format!("Yours printed no tables: {what}.")
            })
        })
    }
}
