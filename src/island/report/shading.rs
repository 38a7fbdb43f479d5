//! Colours for values, shared by the terminal and the plot.

use anstyle::{Ansi256Color, RgbColor, Style};
use colorous::Color;

use crate::island::Table;

/// Viridis, which rises steadily in lightness and so reads the same with any colour vision.
#[derive(Debug, Clone, Copy)]
pub struct Scale {
    /// The value at the light end. The dark end is zero.
    pub top: f64,
    /// A round number that goes into `top` at most five times.
    step: f64,
}

impl Scale {
    pub fn of(table: &Table) -> Self {
        let largest = if table.quantity.is_percent() {
            100.0
        } else {
            table.largest().max(1.0)
        };
        let mut steps =
            (0..20).flat_map(|power| [0.5, 1.0, 2.0].map(|digit| digit * 10_f64.powi(power)));
        let step = steps.find(|step| 5.0 * step >= largest).unwrap_or(largest);
        Self {
            top: (largest / step).ceil() * step,
            step,
        }
    }

    /// The values to label, from zero to the top.
    pub fn ticks(self) -> impl Iterator<Item = f64> {
        (0..=5)
            .map(move |count| f64::from(count) * self.step)
            .take_while(move |&value| value <= self.top)
    }

    pub fn colour(self, value: f64) -> Color {
        colorous::VIRIDIS.eval_continuous(value / self.top)
    }
}

/// Black or white, whichever reads better on `background`.
pub fn ink_on(background: Color) -> Color {
    let linear = |channel: u8| (f64::from(channel) / 255.0).powf(2.2);
    let luminance = 0.2126 * linear(background.r)
        + 0.7152 * linear(background.g)
        + 0.0722 * linear(background.b);
    let level = if luminance > 0.18 { 0 } else { 255 };
    Color {
        r: level,
        g: level,
        b: level,
    }
}

/// The colours that a terminal can show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Palette {
    Indexed,
    TrueColour,
}

impl Palette {
    /// Sets both the background and the ink, so the terminal's own theme does not matter.
    pub(super) fn style(self, background: Color) -> Style {
        let background = self.nearest(background);
        Style::new()
            .bg_color(Some(self.code(background)))
            .fg_color(Some(self.code(ink_on(background))))
    }

    fn nearest(self, colour: Color) -> Color {
        match self {
            Self::TrueColour => colour,
            Self::Indexed => {
                let [r, g, b] = colour
                    .into_array()
                    .map(|channel| CUBE_LEVELS[cube_index(channel)]);
                Color { r, g, b }
            }
        }
    }

    fn code(self, colour: Color) -> anstyle::Color {
        match self {
            Self::TrueColour => RgbColor(colour.r, colour.g, colour.b).into(),
            Self::Indexed => {
                let [r, g, b] = colour.into_array().map(|channel| cube_index(channel) as u8);
                Ansi256Color(16 + 36 * r + 6 * g + b).into()
            }
        }
    }
}

/// Each channel's levels in the colour cube of a 256-colour terminal.
const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];

fn cube_index(channel: u8) -> usize {
    (0..CUBE_LEVELS.len())
        .min_by_key(|&index| CUBE_LEVELS[index].abs_diff(channel))
        .unwrap_or(0)
}
