//! From the printed tables to the verdict on their numbers.

use itertools::{Itertools, iproduct};

use super::reference::Reference;
use super::verdict::{Difference, Judgement, Numbers};
use crate::assignments::island::diagnosis::{
    Diagnosis, Explanation, FEWEST_NONZERO_CELLS, inconsistency,
};
use crate::assignments::island::model::Mistakes;
use crate::assignments::island::reading::{PerTable, Printed};
use crate::grid::Size;
use crate::island::{Cell, Quantity};
use crate::rng::Generator;

pub fn judge_numbers(reference: &Reference, printed: PerTable<Option<&[Printed]>>) -> Judgement {
    let whole: Option<PerTable<_>> = printed.into_iter().flatten().collect_array();
    // Most outputs are right, and need no search.
    let diagnosis = if is_right_on_linux(reference, printed) {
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

    let Size { rows, cols } = reference.coursework.size;
    let (numbers, reason) = match (diagnosis.whole, whole) {
        (Some(found), _) if !found.mistakes.is_empty() => (Numbers::Wrong, None),
        (Some(found), _) if found.generator == Generator::Glibc => (Numbers::Right, None),
        (Some(_), _) => (Numbers::OtherPlatform, None),
        (None, None) => {
            let reason =
                format!("the output does not hold three tables of {rows} by {cols} numbers");
            (Numbers::Unreadable, Some(reason))
        }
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
    let generator = likeliest.map_or(Generator::Glibc, |found| found.generator);
    let first_difference =
        (!numbers.pass()).then(|| first_difference(reference, printed, generator));
    Judgement {
        numbers,
        reason,
        diagnosis: Some(diagnosis),
        first_difference: first_difference.flatten(),
        layout: Vec::new(),
        remark: None,
    }
}

pub fn is_right_on_linux(reference: &Reference, printed: PerTable<Option<&[Printed]>>) -> bool {
    printed.iter().all(Option::is_some)
        && first_difference(reference, printed, Generator::Glibc).is_none()
}

/// Whether the percentages agree so well with a platform's `rand()` that they cannot come from other random numbers.
fn uses_known_stream(reference: &Reference, percents: &[Printed], diagnosis: Diagnosis) -> bool {
    let cells = reference.map().cells().cells();
    let nonzero: Vec<_> = (0..cells.len())
        .filter(|&cell| cells[cell] == Cell::Land && percents[cell].value >= 2.0)
        .collect();
    let mostly_agrees = |generator| {
        let [right, ..] = reference.tables(generator);
        let agrees =
            |&&cell: &&usize| percents[cell].could_be(right.cells()[cell], Quantity::Escape);
        2 * nonzero.iter().filter(agrees).count() > nonzero.len()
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
    iproduct!(0..size.cells(), 0..tables.len()).find_map(|(cell, table)| {
        let quantity = Quantity::COURSEWORK[table];
        let (found, right) = (printed[table]?[cell], tables[table].cells()[cell]);
        (!found.could_be(right, quantity)).then_some(Difference {
            table,
            cell: size.position(cell),
            found,
            right,
            generator,
        })
    })
}
