//! The parts of a fit that the count of draws cannot show, and the tables can.

use std::cmp::Reverse;

use super::fit::limits_and_orders;
use crate::assignments::island::evidence::Fit;
use crate::assignments::island::evidence::tables::explained_tables;
use crate::assignments::island::model::{Carry, Walker};
use crate::island::Coursework;

/// Many different walks give a table that is nearly all zeros.
const FEWEST_NONZERO: usize = 3;

pub fn by_tables(mut fit: Fit, coursework: &Coursework) -> Fit {
    // A program that gives each start a fixed number of steps draws equally often with any limit and order.
    if fit.walker.carry == Carry::Budget {
        let scored = limits_and_orders(fit.walker).map(|walker| {
            let mut other = refitted(&fit, walker);
            let tables = choose_last_step(&mut other, coursework, FEWEST_NONZERO);
            (
                tables,
                Fit {
                    is_sure: tables > 0,
                    ..other
                },
            )
        });
        if let Some((_, best)) = scored.min_by_key(|&(tables, _)| Reverse(tables)) {
            fit = best;
        }
    }
    choose_last_step(&mut fit, coursework, 1);
    fit
}

fn refitted(fit: &Fit, walker: Walker) -> Fit {
    let trials = fit.confirmed.iter().map(|(trial, _)| trial);
    Fit {
        walker,
        confirmed: trials
            .filter_map(|trial| Some((trial.clone(), trial.explained_by(&walker)?)))
            .collect(),
        ..*fit
    }
}

/// Decides whether the last step is missed, by which explains more tables. Gives their number.
fn choose_last_step(fit: &mut Fit, coursework: &Coursework, fewest_nonzero: usize) -> usize {
    let [counted, missed] = [false, true].map(|misses| {
        fit.misses_last_step = misses;
        explained_tables(&fit.starts(coursework), fewest_nonzero)
    });
    fit.misses_last_step = missed > counted;
    counted.max(missed)
}
