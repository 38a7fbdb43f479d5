//! The judgement of one output, for the student who wrote it.

use std::io::{self, Write};
use std::iter::zip;

use serde_json::json;

use super::diagnosis::{Diagnosis, Explanation, FALSE_ALARM_RATE};
use super::judge::{Difference, Judgement, Numbers};
use super::model::{DEFINITIONS, names};
use crate::island::{Coursework, Quantity};
use crate::rng::Generator;
use crate::text::{Object, capitalized, excerpt, write_json};

pub struct Check<'a> {
    pub judgement: &'a Judgement,
    pub coursework: &'a Coursework,
    /// The arguments that give `trace` the map and the assignment, quoted for a shell.
    pub map: &'a str,
    pub edges_untested: bool,
}

pub fn write_text(out: &mut impl Write, check: &Check) -> io::Result<()> {
    let (judgement, coursework) = (check.judgement, check.coursework);
    writeln!(out, "Numbers: {}", judgement.numbers)?;
    writeln!(out, "  {}.", capitalized(&judgement.headline()))?;
    if judgement.numbers == Numbers::OtherStream {
        writeln!(
            out,
            "  Check that you call srand({}) once, and rand() once for each step, row by row.",
            coursework.seed
        )?;
        writeln!(out, "  {}", test_description())?;
    }
    for mistake in judgement.mistakes().iter() {
        writeln!(out, "\n  {mistake}\n    {}", mistake.advice(coursework))?;
    }

    if let Some(diagnosis) = judgement.partial_diagnosis() {
        if judgement.numbers != Numbers::OtherStream {
            writeln!(out)?;
            for (quantity, explanation) in zip(Quantity::COURSEWORK, diagnosis.tables) {
                write_table_finding(out, coursework, quantity, explanation)?;
            }
        }
        if diagnosis.cut_short {
            writeln!(
                out,
                "  On this map there was no time to try every set of mistakes."
            )?;
        }
        if let Some(difference) = judgement.first_difference {
            writeln!(
                out,
                "\n  The first cell that differs is {}:",
                difference.cell_and_table()
            )?;
            writeln!(
                out,
                "  you print {}, and a right program on {} prints {:.2}.",
                excerpt(&difference.found.to_string()),
                difference.generator.platform(),
                difference.right
            )?;
            match arithmetic_advice(diagnosis) {
                Some(advice) => writeln!(out, "  {advice}")?,
                None => writeln!(
                    out,
                    "  To compare its walks with yours, step by step, run:\n    {}",
                    trace_command(difference, check.map)
                )?,
            }
        }
    }
    if check.edges_untested {
        writeln!(
            out,
            "  This map has no land on its border, so the rule for edges was not tested."
        )?;
    }

    let faults = &judgement.layout;
    match faults.is_empty() {
        true => writeln!(out, "\nLayout: no faults")?,
        false => writeln!(out, "\nLayout: wrong")?,
    }
    for fault in faults {
        writeln!(out, "  {}.", capitalized(fault))?;
    }
    (judgement.remark.iter()).try_for_each(|remark| writeln!(out, "  {remark}"))
}

/// Where the walks are shown to be right, tracing them would not help.
fn arithmetic_advice(diagnosis: Diagnosis) -> Option<String> {
    let are_right = diagnosis
        .tables
        .map(|found| found.is_some_and(|found| found.mistakes.is_empty()));
    let (shown, table) = match are_right {
        [true, true, _] => ("Your walks are right, so look only at the deviation.", 2),
        [true, false, _] => ("The right walks escape, so look at their lengths.", 1),
        [false, true, true] => ("Your walks are right, so look only at the probability.", 0),
        _ => return None,
    };
    Some(textwrap::fill(&format!("{shown} {}", DEFINITIONS[table]), 94).replace('\n', "\n  "))
}

fn write_table_finding(
    out: &mut impl Write,
    coursework: &Coursework,
    quantity: Quantity,
    explanation: Option<Explanation>,
) -> io::Result<()> {
    write!(out, "  {}: ", quantity.title())?;
    let Some(found) = explanation else {
        return writeln!(out, "not reproduced");
    };
    let platform = found.generator.platform();
    if found.mistakes.is_empty() {
        return writeln!(out, "right for {platform}");
    }
    writeln!(out, "this table is reproduced on {platform} by")?;
    for mistake in found.mistakes {
        writeln!(out, "    {mistake}: {}", mistake.advice(coursework))?;
    }
    Ok(())
}

pub fn write_json_report(out: &mut impl Write, check: &Check) -> io::Result<()> {
    let (judgement, coursework) = (check.judgement, check.coursework);
    let tables = judgement.diagnosis.map(|diagnosis| {
        let table = |(quantity, found): (Quantity, Option<Explanation>)| {
            let entry = json!({
                "right": found.is_some_and(|found| found.mistakes.is_empty()),
                "mistakes": names(found.map(|found| found.mistakes).unwrap_or_default()),
                "platform": found.map(|found| found.generator.platform()),
            });
            (<&str>::from(quantity), entry)
        };
        let tables = zip(Quantity::COURSEWORK, diagnosis.tables);
        Object(tables.map(table).collect())
    });
    let generator = judgement.explanation().map(|found| found.generator);
    let report = json!({
        "numbers": judgement.numbers.to_string(),
        "summary": judgement.headline(),
        "platform": generator.map(Generator::platform),
        "rng": generator,
        "mistakes": names(judgement.mistakes()),
        "advice": judgement.mistakes().iter().map(|mistake| mistake.advice(coursework)).collect::<Vec<_>>(),
        "tables": tables,
        "search_complete": judgement.diagnosis.is_none_or(|diagnosis| !diagnosis.cut_short),
        "first_difference": judgement.first_difference.map(|difference| json!({
            "table": <&str>::from(difference.quantity()),
            "row": difference.cell.row,
            "col": difference.cell.col,
            "found": difference.found.value,
            "expected": difference.right,
            "trace": trace_command(difference, check.map),
        })),
        "test": (judgement.numbers == Numbers::OtherStream)
            .then(|| json!({ "description": test_description(), "false_alarm_rate": FALSE_ALARM_RATE })),
        "layout": judgement.layout,
        "remarks": judgement.remark.as_slice(),
        "edges_untested": check.edges_untested,
    });
    write_json(out, &report)
}

fn test_description() -> String {
    format!(
        "The test: each cell and the whole map are as close to the exact answer as chance allows \
         (a right program fails it at most {}% of the time).",
        100.0 * FALSE_ALARM_RATE
    )
}

fn trace_command(difference: Difference, map: &str) -> String {
    let rng = match difference.generator {
        Generator::Glibc => String::new(),
        other => format!(" --rng {other}"),
    };
    let cell = difference.cell;
    format!("island-escape trace {map} --cell {cell} --walk 1-5{rng}")
}
