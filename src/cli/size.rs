//! The flags that state the size and the symbols of grids.

use crate::{Error, Shape, Symbols, error::Result};

#[derive(Clone, Copy, clap::Args)]
pub(super) struct Size {
    /// The rows of a grid: 4, 6, 8, 9, 10, 12, 14, 15 or 16 [default: detected]
    #[arg(long, value_name = "N", value_parser = parse_size)]
    size: Option<Shape>,

    /// The rows and columns of a box, such as 3x2 [default: nearly square, and wide]
    #[arg(long = "box", value_name = "RxC", value_parser = parse_box)]
    boxes: Option<Shape>,

    /// The characters for digits: 1-9A-G, 0-F or A-P [default: detected]
    #[arg(long, value_name = "SET")]
    pub symbols: Option<Symbols>,
}

impl Size {
    pub fn shape(self) -> Result<Option<Shape>> {
        match (self.size, self.boxes) {
            (Some(size), Some(boxes)) if size.side() != boxes.side() => {
                Err(Error::usage(format_args!("--box {} makes a {boxes} grid, not {size}", boxes.boxes())))
            }
            (size, boxes) => Ok(boxes.or(size)),
        }
    }
}

fn parse_size(text: &str) -> Result<Shape, &'static str> {
    let side = text.split_once(['x', 'X']).filter(|(rows, columns)| rows == columns).map_or(text, |sides| sides.0);
    side.parse().ok().and_then(Shape::with_side).ok_or("the sizes are 4, 6, 8, 9, 10, 12, 14, 15 and 16")
}

fn parse_box(text: &str) -> Result<Shape, &'static str> {
    let sides = text.split_once(['x', 'X']).and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok()));
    let hint = "give rows by columns, such as 3x2: at least 2 of each, and at most 16 cells";
    sides.and_then(|(rows, columns)| Shape::new(rows, columns)).ok_or(hint)
}
