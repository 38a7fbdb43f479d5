//! Completes a fit from the tables, where the count of draws shows too little.

use std::cmp::Reverse;

use super::fit::limits_and_orders;
use super::plan::Plan;
use super::shim_build::Halt;
use super::tester::Tester;
use crate::assignments::island::evidence::tables::explained_tables;
use crate::assignments::island::evidence::{Fit, LastStep};
use crate::assignments::island::model::{Carry, Walker};
use crate::island::Coursework;

/// A table with fewer numbers above zero could come from many different walkers.
const FEWEST_NONZERO: usize = 3;

pub fn by_tables(tester: &Tester, fit: &mut Fit) -> Result<(), Halt> {
    let coursework = tester.shim.coursework();
    let written_for = fit.walker;
    // A program that gives each start a fixed number of steps draws equally often with any limit and order.
    if fit.walker.carry == Carry::Budget {
        let mut best = (
            0,
            Fit {
                is_sure: false,
                ..fit.clone()
            },
        );
        for walker in limits_and_orders(written_for) {
            let mut other = refitted(fit, walker);
            let tables = choose_last_step(&mut other, coursework, FEWEST_NONZERO);
            if tables > best.0 {
                best = (tables, other);
            }
            if tables == 3 {
                break;
            }
        }
        *fit = best.1;
    }
    choose_last_step(fit, coursework, 1);

    let map = tester.controls.maps.inland();
    let script = Plan::new(tester, fit.first_seed)
        .by_other_routes()
        .script(&written_for, &map);
    let repeat = tester.shim.probe(map, script)?;
    fit.repeat = repeat
        .explained_by(&fit.walker)
        .map(|predicted| (repeat, predicted));
    Ok(())
}

fn refitted(fit: &Fit, walker: Walker) -> Fit {
    let probes = fit.confirmed.iter().map(|(probe, _)| probe);
    Fit {
        walker,
        confirmed: probes
            .filter_map(|probe| Some((probe.clone(), probe.explained_by(&walker)?)))
            .collect(),
        repeat: None,
        ..*fit
    }
}

/// Chooses the `LastStep` that explains the most tables, and gives the count of those tables.
fn choose_last_step(fit: &mut Fit, coursework: &Coursework, fewest_nonzero: usize) -> usize {
    let scored = [LastStep::Right, LastStep::Missed, LastStep::AlwaysEscapes].map(|last_step| {
        fit.last_step = last_step;
        (
            explained_tables(&fit.starts(coursework), fewest_nonzero),
            last_step,
        )
    });
    let tables;
    (tables, fit.last_step) = scored
        .into_iter()
        .min_by_key(|&(tables, _)| Reverse(tables))
        .unwrap_or(scored[0]);
    tables
}
