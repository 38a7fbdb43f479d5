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

/// Viridis as near as 256 colours come while each shade stays lighter than the last.
const INDEXED_RAMP: [u8; 11] = [53, 54, 24, 30, 36, 71, 77, 113, 149, 184, 226];
/// So many of those take white ink.
const DARK_SHADES: usize = 4;

impl Palette {
    /// Sets both the background and the ink, so the terminal's own theme does not matter.
    pub(super) fn style(self, scale: Scale, value: f64) -> Style {
        let (background, ink) = match self {
            Self::TrueColour => {
                let code = |Color { r, g, b }| RgbColor(r, g, b).into();
                (code(scale.colour(value)), code(ink_on(scale.colour(value))))
            }
            Self::Indexed => {
                let (black, white, last) = (16, 231, INDEXED_RAMP.len() - 1);
                let shade = ((value / scale.top * last as f64).round() as usize).min(last);
                let ink = if shade < DARK_SHADES { white } else { black };
                (
                    Ansi256Color(INDEXED_RAMP[shade]).into(),
                    Ansi256Color(ink).into(),
                )
            }
        };
        Style::new().bg_color(Some(background)).fg_color(Some(ink))
    }
}
