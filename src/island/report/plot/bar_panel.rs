//! The escapes by number of steps, as bars.

use svg::node::element::Group;

use super::panel::{FIELD_SIDE, Panel};
use super::shapes::{OUTLINE, hex, label, note, rectangle};
use crate::island::report::histogram::Histogram;
use crate::island::report::scale::{Scale, round_step};
use crate::island::report::shading::colour;
use crate::island::report::wording::{short_number, tick_label};
use crate::text::counted;
use crate::walk::Visits;

const MOST_BARS: usize = 50;
const LEAST_HEIGHT: f64 = 200.0;
/// Leaves room for the labels of small percentages.
const INDENT: f64 = 12.0;
const WIDTH: f64 = FIELD_SIDE - INDENT;

/// `height` is the height of the map, which is drawn beside the bars.
pub fn draw(visits: &Visits, height: f64) -> Panel {
    let (histogram, height) = (Histogram::new(visits, MOST_BARS), height.max(LEAST_HEIGHT));
    let scale = Scale::linear(0.0, histogram.tallest());
    let y_of = |percent: f64| (height * (1.0 - scale.share(percent)) * 100.0).round() / 100.0;
    let mut field = Group::new();
    for percent in scale.ticks() {
        let y = y_of(percent);
        field = field
            .add(rectangle(INDENT, y - 0.5, WIDTH, 1.0).set("fill", "#ddd"))
            .add(label(&tick_label(percent), INDENT - 6.0, y, 11.0).set("text-anchor", "end"));
    }

    let slot = WIDTH / histogram.bars.len() as f64;
    let label_width = 8.0 * histogram.last_step.to_string().len() as f64 + 14.0;
    let label_every = round_step((label_width / slot).max(1.0)).round() as usize * histogram.width;
    for (index, bar) in histogram.bars.iter().enumerate() {
        let (x, y) = (INDENT + index as f64 * slot, y_of(bar.percent));
        let shape = rectangle(x + 0.08 * slot, y, 0.84 * slot, height - y);
        field = field.add(shape.set("fill", hex(colour(0.35))));
        if bar.steps.end().is_multiple_of(label_every) {
            // A bar of one step is labelled at its middle, and a wider one where it ends.
            let along = if histogram.width == 1 { 0.5 } else { 1.0 };
            let x = x + along * slot;
            field = field.add(label(&bar.steps.end().to_string(), x, height + 11.0, 11.0));
        }
    }
    field = field.add(rectangle(INDENT, height - 0.5, WIDTH, 1.0).set("fill", OUTLINE));

    let axis = match histogram.width {
        1 => "steps".into(),
        width => format!("steps, {width} to a bar"),
    };
    let legend = Group::new()
        .add(label(&axis, INDENT + WIDTH / 2.0, 14.0, 12.0))
        .add(note(&summary(&histogram), 0.0, 46.0, 11.0));
    let title = "Escapes by number of steps (% of walks)";
    Panel::new(title, field, height, legend)
}

fn summary(histogram: &Histogram) -> String {
    let shown: f64 = histogram.bars.iter().map(|bar| bar.percent).sum();
    let within = format!(
        "{}% escape within {}",
        short_number(shown),
        counted(histogram.last_step, "step")
    );
    match histogram.percent_later {
        later if later > 0.0 => format!("{within}, and {}% later.", short_number(later)),
        _ if shown > 0.0 => format!("{within}."),
        _ => "No walk escapes.".into(),
    }
}
