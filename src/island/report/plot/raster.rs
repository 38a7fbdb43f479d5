//! A large field as an embedded PNG with one byte a pixel.

use std::io;

use base64::Engine;
use colorous::Color;
use svg::node::element::Image;

use super::panel::Frame;
use crate::grid::{Grid, Position, Size, Window};

/// A larger map has several cells to a pixel, which bounds the picture's size.
pub const MAX_PIXELS_A_SIDE: usize = 1024;

/// `pixel` gives the index in `palette` for a square block of cells, or `None` to leave it clear.
pub fn image(
    frame: Frame,
    most_pixels_a_side: usize,
    palette: &[Color],
    pixel: impl Fn(Window) -> Option<u8>,
) -> io::Result<Image> {
    let cells = frame.window.size;
    let block = cells.rows.max(cells.cols).div_ceil(most_pixels_a_side);
    let size = Size::new(cells.rows.div_ceil(block), cells.cols.div_ceil(block));
    let clear = palette.len() as u8;
    let blocks = Grid::from_fn(size, |at| {
        let (row, col) = (at.row * block, at.col * block);
        let extent = Size::new(block.min(cells.rows - row), block.min(cells.cols - col));
        pixel(frame.window.part(Position::new(row, col), extent)).unwrap_or(clear)
    });
    // Some viewers blur an enlarged image whatever it asks for, so a small one is enlarged here.
    let zoom = (frame.cell * block as f64).ceil() as usize;
    let shown = Size::new(size.rows * zoom, size.cols * zoom);
    let pixels = Grid::from_fn(shown, |at| {
        blocks[Position::new(at.row / zoom, at.col / zoom)]
    });

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, shown.cols as u32, shown.rows as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_filter(png::Filter::NoFilter);
    let colours = palette.iter().flat_map(|colour| colour.into_array());
    encoder.set_palette(colours.chain([u8::MAX; 3]).collect::<Vec<_>>());
    let opacities = palette.iter().map(|_| u8::MAX);
    encoder.set_trns(opacities.chain([0]).collect::<Vec<_>>());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.cells())?;
    writer.finish()?;

    let data = base64::engine::general_purpose::STANDARD.encode(file);
    Ok(Image::new()
        .set("width", frame.width)
        .set("height", frame.height)
        .set("preserveAspectRatio", "none")
        .set("href", format!("data:image/png;base64,{data}")))
}
