//! Colours for values, shared by the terminal and the plot.

use anstyle::{Ansi256Color, RgbColor, Style};
use colorous::Color;

/// The colour of a value that lies at `share` of its scale. Viridis rises steadily in lightness,
/// and so reads the same with any colour vision.
pub fn colour(share: f64) -> Color {
    colorous::VIRIDIS.eval_continuous(share)
}

pub const fn grey(level: u8) -> Color {
    Color {
        r: level,
        g: level,
        b: level,
    }
}

/// Black or white, whichever reads better on `background`.
pub fn ink_on(background: Color) -> Color {
    let linear = |channel: u8| (f64::from(channel) / 255.0).powf(2.2);
    let luminance = 0.2126 * linear(background.r)
        + 0.7152 * linear(background.g)
        + 0.0722 * linear(background.b);
    grey(if luminance > 0.18 { 0 } else { 255 })
}

/// The colours that a terminal can show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Palette {
    Indexed,
    TrueColour,
}

/// The nearest to viridis in 256 colours, with each shade lighter than the last.
const INDEXED_RAMP: [u8; 11] = [53, 54, 24, 30, 36, 71, 77, 113, 149, 184, 226];
/// This many shades, at the start of the ramp, need white ink.
const DARK_SHADES: usize = 4;

impl Palette {
    /// Sets both the background and the ink, so the terminal's own theme does not matter.
    pub(super) fn style(self, share: f64) -> Style {
        let (background, ink) = match self {
            Self::TrueColour => {
                let code = |Color { r, g, b }| RgbColor(r, g, b).into();
                (code(colour(share)), code(ink_on(colour(share))))
            }
            Self::Indexed => {
                let (black, white, last) = (16, 231, INDEXED_RAMP.len() - 1);
                let shade = (share * last as f64).round() as usize;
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
