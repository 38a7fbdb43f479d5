//! From the printed tables to the verdict on their numbers.

use super::reference::Reference;
use super::verdict::{Difference, Judgement, Numbers};

use crate::assignments::island::diagnosis::{
    Diagnosis, Explanation, FEWEST_NONZERO_CELLS, inconsistency,
};
use crate::assignments::island::model::Mistakes;
use crate::assignments::island::reading::{PerTable, Printed};
use crate::island::{Cell, Quantity};
use crate::rng::Generator;

pub fn judge_numbers(reference: &Reference, printed: PerTable<Option<&[Printed]>>) -> Judgement {
    let whole = printed[0]
        .zip(printed[1])
        .zip(printed[2])
        .map(|((percent, mean), sd)| [percent, mean, sd]);
    // Most outputs are right, and need no search.
    let diagnosis =
        if whole.is_some() && first_difference(reference, printed, Generator::Glibc).is_none() {
            let right = Some(Explanation {
                mistakes: Mistakes::default(),
                generator: Generator::Glibc,
            });
            Diagnosis {
                whole: right,
                tables: [right; 3],
                cut_short: false,
            }
        } else {
            reference.diagnoser.diagnose(&reference.coursework, printed)
        };

    let size = reference.coursework.size;
    let (numbers, reason) = match (diagnosis.whole, whole) {
        (Some(found), _) if !found.mistakes.is_empty() => (Numbers::Wrong, None),
        (Some(found), _) if found.generator == Generator::Glibc => (Numbers::Right, None),
        (Some(_), _) => (Numbers::OtherPlatform, None),
        (None, None) => (
            Numbers::Unreadable,
            Some(format!(
                "the output does not hold three tables of {} by {} numbers",
                size.rows, size.cols
            )),
        ),
        (None, Some(tables)) if uses_known_stream(reference, tables[0], diagnosis) => {
            (Numbers::Wrong, None)
        }
        (None, Some(tables)) => {
            match inconsistency(reference.map(), &reference.coursework, tables) {
                None => (Numbers::OtherStream, None),
                Some(reason) => (
                    Numbers::Wrong,
                    Some(format!("other random numbers do not explain it: {reason}")),
                ),
            }
        }
    };
    let likeliest = diagnosis
        .whole
        .or(diagnosis.tables.into_iter().flatten().next());
    let first_difference = (!numbers.pass()).then(|| {
        first_difference(
            reference,
            printed,
            likeliest.map_or(Generator::Glibc, |found| found.generator),
        )
    });
    Judgement {
        numbers,
        reason,
        diagnosis: Some(diagnosis),
        first_difference: first_difference.flatten(),
        layout: Vec::new(),
        remark: None,
    }
}

/// Whether the percentages owe too much to a platform's own stream for "another stream" to be true.
fn uses_known_stream(reference: &Reference, percents: &[Printed], diagnosis: Diagnosis) -> bool {
    let cells = reference.map().cells().cells();
    let nonzero: Vec<_> = (0..cells.len())
        .filter(|&cell| cells[cell] == Cell::Land && percents[cell].value >= 2.0)
        .collect();
    let mostly_agrees = |generator| {
        let [right, ..] = reference.tables(generator);
        2 * nonzero
            .iter()
            .filter(|&&cell| percents[cell].could_be(right.cells()[cell], Quantity::Escape))
            .count()
            > nonzero.len()
    };
    nonzero.len() >= FEWEST_NONZERO_CELLS
        && (diagnosis.tables[0].is_some() || Generator::C_LIBRARIES.into_iter().any(mostly_agrees))
}

pub fn first_difference(
    reference: &Reference,
    printed: PerTable<Option<&[Printed]>>,
    generator: Generator,
) -> Option<Difference> {
    let tables = reference.tables(generator);
    let size = reference.coursework.size;
    (0..size.cells())
        .flat_map(|cell| (0..tables.len()).map(move |table| (cell, table)))
        .find_map(|(cell, table)| {
            let (quantity, found, right) = (
                Quantity::COURSEWORK[table],
                printed[table]?[cell],
                tables[table].cells()[cell],
            );
            (!found.could_be(right, quantity)).then_some(Difference {
                quantity,
                cell: size.position(cell),
                found,
                right,
                generator,
            })
        })
}
