//! The options that state the size of grids.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use super::Shape;
use crate::error::Error;

const SIZES: &str = "the sizes are 4, 6, 8, 9, 10, 12, 14, 15 and 16";
const BOXES: &str = "give rows by columns, such as 3x2: at least 2 of each, and at most 16 cells";

/// A [`Shape`], by its side or by its boxes, or neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct Size {
    /// The rows of a grid: 4, 6, 8, 9, 10, 12, 14, 15 or 16 [default: detected]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = parse_size))]
    pub size: Option<usize>,

    /// The rows and columns of a box, such as 3x2 [default: nearly square, and wide]
    #[cfg_attr(feature = "clap", arg(long = "box", value_name = "RxC", value_parser = parse_boxes))]
    #[serde(rename = "box", deserialize_with = "deserialize_boxes")]
    pub boxes: Option<Shape>,
}

impl Size {
    /// The shape, if one is stated.
    ///
    /// # Errors
    /// If there is no such size, or the boxes make another.
    pub fn shape(self) -> Result<Option<Shape>, Error> {
        match (self.size, self.boxes) {
            (Some(size), Some(boxes)) if size != boxes.side() => {
                let cause = format!("boxes of {} make a {boxes} grid, not {size}x{size}", boxes.boxes());
                Err(Error::usage(cause).see("box"))
            }
            (Some(size), None) => Shape::with_side(size).map(Some).ok_or_else(|| Error::usage(SIZES).see("size")),
            (_, boxes) => Ok(boxes),
        }
    }
}

impl From<Option<Shape>> for Size {
    fn from(boxes: Option<Shape>) -> Size {
        Size { size: None, boxes }
    }
}

/// Both ways to state a shape are stored as its boxes.
impl Serialize for Size {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("box", self.shape().map_err(serde::ser::Error::custom)?.map(Shape::boxes))])
    }
}

#[cfg(feature = "clap")]
fn parse_size(text: &str) -> Result<usize, &'static str> {
    let side = text.split_once(['x', 'X']).filter(|(rows, columns)| rows == columns).map_or(text, |sides| sides.0);
    side.parse().ok().filter(|&side| Shape::with_side(side).is_some()).ok_or(SIZES)
}

fn parse_boxes(text: &str) -> Result<Shape, &'static str> {
    let sides = text.split_once(['x', 'X']).and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok()));
    sides.and_then(|(rows, columns)| Shape::new(rows, columns)).ok_or(BOXES)
}

/// Takes `"3x2"` or `[3, 2]`.
fn deserialize_boxes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Shape>, D::Error> {
    let text = match Value::deserialize(deserializer)? {
        Value::Null => return Ok(None),
        Value::String(text) => text,
        Value::Array(sides) if sides.len() == 2 => format!("{}x{}", sides[0], sides[1]),
        other => other.to_string(),
    };
    parse_boxes(&text).map(Some).map_err(|hint| de::Error::custom(format_args!("{text} is no box; {hint}")))
}
