//! A program that gives each start a fixed number of steps always draws equally often. Its step
//! limit and its order of starts show only in its tables.

use super::fit::{Fit, limits_and_orders};
use super::model::{Carry, Model};
use super::statistics::{explained_tables, starts};
use crate::island::Coursework;

/// Many different walks give a table that is nearly all zeros.
const FEWEST_NONZERO: usize = 3;

/// Takes the limit and the order that explain the most tables.
pub fn refine(mut fit: Fit, coursework: &Coursework) -> Fit {
    if fit.model.carry != Carry::Budget {
        return fit;
    }
    let explained = |model: &Model| {
        let predictions: Vec<_> = fit
            .confirmed
            .iter()
            .filter_map(|(trial, _)| Some((&trial.seen, trial.explained_by(model)?)))
            .collect();
        let with = |missed_step| {
            explained_tables(
                &predictions
                    .iter()
                    .flat_map(|(seen, predicted)| starts(seen, predicted, coursework, missed_step))
                    .collect::<Vec<_>>(),
                FEWEST_NONZERO,
            )
        };
        with(None).max(with(Some(model.limit)))
    };
    let scored = limits_and_orders(fit.model).map(|model| (explained(&model), model));
    let (tables, model) = scored
        .min_by_key(|&(tables, _)| std::cmp::Reverse(tables))
        .unwrap_or((0, fit.model));
    fit.is_sure = tables > 0;
    fit.model = model;
    fit.confirmed = fit
        .confirmed
        .into_iter()
        .filter_map(|(trial, _)| {
            trial
                .explained_by(&model)
                .map(|predicted| (trial, predicted))
        })
        .collect();
    fit
}
