//! The start of a `.npy` file: a Python dictionary with the array's type, order and shape.

use std::io::{self, Read};

use serde::Deserialize;
use serde_json::Value;

use super::{MAGIC, element::Element, invalid, read_exactly};

/// Any shape fits in this much, so the rows can be written before their number is known.
pub(crate) const HEADER_BYTES: usize = 128;

const MAX_HEADER_BYTES: usize = 1 << 16;
const MAX_ROW_BYTES: u64 = 1 << 20;

/// The start of a file of `rows` rows. `descr` is NumPy's name for the type, and no `width` means one dimension.
pub(crate) fn header(descr: &str, rows: u64, width: Option<u64>) -> Vec<u8> {
    const TEXT_BYTES: usize = HEADER_BYTES - 10;
    let width = width.map_or(String::new(), |width| format!(" {width}"));
    let text = format!("{{'descr': '{descr}', 'fortran_order': False, 'shape': ({rows},{width}), }}");
    let text = format!("{text:<0$}\n", TEXT_BYTES - 1);
    [MAGIC, &[1, 0, TEXT_BYTES as u8, 0], text.as_bytes()].concat()
}

#[derive(Clone, Debug)]
pub(super) struct Header {
    pub element: Element,
    /// Whether the first index changes fastest.
    pub is_fortran: bool,
    pub shape: Vec<u64>,
}

#[derive(Deserialize)]
struct Dictionary {
    descr: Value,
    fortran_order: bool,
    shape: Vec<u64>,
}

impl Header {
    pub fn read(reader: &mut dyn Read) -> io::Result<Header> {
        let damaged = || invalid("the header of this NumPy array is damaged");
        let length = match read_exactly(reader, MAGIC.len() + 2)?.strip_prefix(MAGIC) {
            Some([1, _]) => read_exactly(reader, 2)?,
            Some([2 | 3, _]) => read_exactly(reader, 4)?,
            _ => return Err(damaged()),
        };
        let length = length.iter().rfold(0, |length, &byte| length << 8 | usize::from(byte));
        if length > MAX_HEADER_BYTES {
            return Err(damaged());
        }
        let json = as_json(&String::from_utf8_lossy(&read_exactly(reader, length)?));
        let Dictionary { descr, fortran_order, shape } = serde_json::from_str(&json).map_err(|_| damaged())?;
        let descr = descr.as_str().ok_or_else(|| invalid("this is a structured array; save its fields with savez"))?;
        let header = Header { element: Element::parse(descr)?, is_fortran: fortran_order, shape };
        let row_bytes = header.row_shape().iter().try_fold(header.element.size as u64, |n, &side| n.checked_mul(side));
        match row_bytes {
            Some(1..=MAX_ROW_BYTES) if header.shape.len() <= 32 => Ok(header),
            _ => Err(invalid(format!("{}, so a row is empty or has more than 1 MiB", header.describe_shape()))),
        }
    }

    /// An array with no dimensions has one row.
    pub fn rows(&self) -> u64 {
        self.shape.first().copied().unwrap_or(1)
    }

    pub fn row_shape(&self) -> &[u64] {
        self.shape.get(1..).unwrap_or_default()
    }

    /// The number of values in a row.
    pub fn width(&self) -> usize {
        self.row_shape().iter().product::<u64>() as usize
    }

    pub fn row_bytes(&self) -> usize {
        self.width() * self.element.size
    }

    pub fn describe_shape(&self) -> String {
        let sides: Vec<_> = self.shape.iter().map(u64::to_string).collect();
        format!("the array's shape is ({})", sides.join(", "))
    }
}

/// A header is JSON but for these spellings. The `L` follows a number that Python 2 wrote.
fn as_json(python: &str) -> String {
    let spellings = [
        ("'", "\""),
        ("(", "["),
        (")", "]"),
        ("L", ""),
        ("True", "true"),
        ("False", "false"),
        (",]", "]"),
        (",}", "}"),
    ];
    spellings.iter().fold(python.replace(' ', ""), |text, (from, to)| text.replace(from, to))
}
