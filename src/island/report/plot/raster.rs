//! A large field as an embedded PNG with one byte a pixel.

use std::io;

use base64::Engine;
use colorous::Color;
use svg::node::element::Image;

use super::panel::Frame;
use crate::grid::{Position, Size};

/// A larger map has several cells to a pixel, which bounds the picture's size.
const MAX_PIXELS_A_SIDE: usize = 1024;

/// `pixel` gives the index in `palette` for a square block of cells.
pub fn image(
    frame: Frame,
    palette: &[Color],
    pixel: impl Fn(&mut dyn Iterator<Item = Position>) -> u8,
) -> io::Result<Image> {
    let block = frame
        .size
        .rows
        .max(frame.size.cols)
        .div_ceil(MAX_PIXELS_A_SIDE);
    let size = Size::new(
        frame.size.rows.div_ceil(block),
        frame.size.cols.div_ceil(block),
    );
    // Some viewers blur an enlarged image whatever it asks for, so a small one is enlarged here.
    let zoom = frame.cell.ceil() as usize;
    let shown = Size::new(size.rows * zoom, size.cols * zoom);
    let cells_of = |at: Position| {
        let corner = Position::new(at.row / zoom * block, at.col / zoom * block);
        let within = Size::new(
            block.min(frame.size.rows - corner.row),
            block.min(frame.size.cols - corner.col),
        );
        within
            .positions()
            .map(move |offset| Position::new(corner.row + offset.row, corner.col + offset.col))
    };
    let pixels: Vec<u8> = shown
        .positions()
        .map(|at| pixel(&mut cells_of(at)))
        .collect();

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, shown.cols as u32, shown.rows as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.set_palette(
        palette
            .iter()
            .flat_map(|colour| colour.into_array())
            .collect::<Vec<_>>(),
    );
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;

    Ok(Image::new()
        .set("width", frame.width)
        .set("height", frame.height)
        .set("preserveAspectRatio", "none")
        .set(
            "href",
            format!(
                "data:image/png;base64,{}",
                base64::engine::general_purpose::STANDARD.encode(file)
            ),
        ))
}
