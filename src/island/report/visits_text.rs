//! Where the walks from one start go, for a reader. The summary comes last, so that it stays on
//! the screen after large grids.

use std::io::{self, Write};

use super::histogram::Histogram;
use super::layer::{Layer, RARE_VISITS};
use super::shading::Palette;
use super::text::{PERCENT_WIDTH, widest_value, write_layer};
use super::wording::{short_number, visits_caption};
use crate::grid::Position;
use crate::island::Cell;
use crate::island::visits::VisitResults;
use crate::text::counted;

const MOST_BARS: usize = 20;
const LONGEST_BAR: f64 = 40.0;
/// At most this many bridges are named, and as many hazards.
const MOST_NAMED: usize = 5;

/// With a palette, each cell that has a value is shaded by it.
pub fn write(
    out: &mut impl Write,
    results: &VisitResults,
    heatmap: Option<Palette>,
) -> io::Result<()> {
    let walks = results.walks;
    writeln!(out, "{}", visits_caption(walks))?;
    if walks.start_cell() != Cell::Land {
        let (start, cell) = (walks.start, walks.start_cell());
        writeln!(
            out,
            "Cell {start} is {cell}, not land: every walk ends there at once."
        )?;
    }
    write_grids(out, results, heatmap)?;
    write_lengths(out, results)?;
    write_endings(out, results)?;
    write_likeliest(out, results, "bridges", |cell| cell == Cell::Bridge)?;
    write_likeliest(out, results, "hazards", |cell| {
        !matches!(cell, Cell::Bridge | Cell::Land)
    })
}

fn write_grids(
    out: &mut impl Write,
    results: &VisitResults,
    heatmap: Option<Palette>,
) -> io::Result<()> {
    let [visits, ends] = Layer::of_visits(results);
    let (map, window) = (visits.map, visits.window);
    if window.size != map.size() {
        writeln!(out, "The grids show {window}.")?;
        writeln!(
            out,
            "Each other cell has under {RARE_VISITS:e} visits a walk."
        )?;
    }
    writeln!(out, "\nMap:")?;
    for row in window.rows() {
        let line: String = row.flat_map(|at| [map.cells()[at].letter(), ' ']).collect();
        writeln!(out, "{}", line.trim_end())?;
    }
    for (layer, width) in [(visits, widest_value(&visits)), (ends, PERCENT_WIDTH)] {
        writeln!(out, "\n{} ({}):", layer.title, layer.unit)?;
        write_layer(out, &layer, width, heatmap)?;
    }
    Ok(())
}

fn write_lengths(out: &mut impl Write, results: &VisitResults) -> io::Result<()> {
    let histogram = Histogram::new(&results.visits, MOST_BARS);
    let tallest = histogram.tallest();
    writeln!(out, "\nEscapes by number of steps:")?;
    let mut rows = Vec::new();
    for bar in histogram.bars.iter().filter(|_| tallest > 0.0) {
        let label = match bar.steps.clone().into_inner() {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        };
        rows.push((label, bar.percent, LONGEST_BAR * bar.percent / tallest));
    }
    if histogram.percent_later > 0.0 {
        let label = format!("over {}", histogram.last_step);
        rows.push((label, histogram.percent_later, 0.0));
    }
    let Some(width) = rows.iter().map(|(label, ..)| label.len()).max() else {
        return writeln!(out, "  none");
    };
    for (label, percent, length) in rows {
        let bar = "#".repeat(length.round() as usize);
        let line = format!("  {label:>width$} {}  {bar}", percentage(percent));
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

fn write_endings(out: &mut impl Write, results: &VisitResults) -> io::Result<()> {
    let mut totals = [0.0; Cell::ALL.len()];
    for (_, cell, percent) in ends(results) {
        totals[cell as usize] += percent;
    }
    // A walk is in one more cell than it takes steps.
    let mean_steps = (results.visits.mean.cells().iter().sum::<f64>() - 1.0).max(0.0);
    writeln!(
        out,
        "\nHow the walks end, after {mean_steps:.2} steps on average:"
    )?;
    for (cell, ending) in [
        (Cell::Bridge, "escape"),
        (Cell::Water, "in water"),
        (Cell::Dinosaur, "at a dinosaur"),
        (Cell::Volcano, "at a volcano"),
        (Cell::Land, "out of energy"),
    ] {
        writeln!(out, " {}  {ending}", percentage(totals[cell as usize]))?;
    }
    Ok(())
}

fn write_likeliest(
    out: &mut impl Write,
    results: &VisitResults,
    plural: &str,
    is_wanted: impl Fn(Cell) -> bool,
) -> io::Result<()> {
    // Cells that are equally likely may differ by rounding, which must not decide their order.
    let rank = |percent: f64| percent.to_bits().saturating_add(1 << 19) >> 20;
    let mut likeliest: Vec<(Position, Cell, f64)> = Vec::new();
    let (mut others, mut others_percent) = (0_u64, 0.0);
    for end in ends(results).filter(|&(_, cell, _)| is_wanted(cell)) {
        let place = likeliest.partition_point(|named| rank(named.2) >= rank(end.2));
        likeliest.insert(place, end);
        for (_, _, percent) in likeliest.drain(MOST_NAMED.min(likeliest.len())..) {
            (others, others_percent) = (others + 1, others_percent + percent);
        }
    }

    writeln!(out, "\nLikeliest {plural}:")?;
    if likeliest.is_empty() {
        writeln!(out, "  none is reached")?;
    }
    for (at, cell, percent) in likeliest {
        writeln!(out, " {}  {at} {cell}", percentage(percent))?;
    }
    if others > 0 {
        let others = counted(others, "other");
        writeln!(out, " {}  {others}", percentage(others_percent))?;
    }
    Ok(())
}

/// Each cell where some walk ends, with the percentage that do.
fn ends(results: &VisitResults) -> impl Iterator<Item = (Position, Cell, f64)> {
    let cells = results.walks.map.cells();
    let positions = cells.size().positions();
    positions
        .map(|at| (at, cells[at], results.visits.end_percent[at]))
        .filter(|&(_, _, percent)| percent > 0.0)
}

fn percentage(percent: f64) -> String {
    format!("{:>PERCENT_WIDTH$}%", short_number(percent))
}
