//! NumPy's `.npy` files.

use std::io::{self, Read};

use npyz::{DType, Endianness, NpyFile, Order, TypeChar};

pub(super) const MAGIC: &[u8; 6] = b"\x93NUMPY";

/// Any shape fits in this much, so the rows can be written before their number is known.
pub(super) const HEADER_BYTES: usize = 128;

/// The start of a file of `rows` rows. `descr` is NumPy's name for the type, and no `width` means one dimension.
pub(super) fn header(descr: &str, rows: u64, width: Option<u64>) -> Vec<u8> {
    const TEXT_BYTES: usize = HEADER_BYTES - 10;
    let width = width.map_or(String::new(), |width| format!(" {width}"));
    let text = format!("{{'descr': '{descr}', 'fortran_order': False, 'shape': ({rows},{width}), }}");
    let text = format!("{text:<0$}\n", TEXT_BYTES - 1);
    [MAGIC.as_slice(), &[1, 0, TEXT_BYTES as u8, 0], text.as_bytes()].concat()
}

/// Reads an array of integers of shape (N, 81) or (N, 9, 9). A value that does not fit in a byte becomes 255.
pub(super) fn read_grids(reader: impl Read) -> io::Result<Vec<[u8; 81]>> {
    let invalid = |cause: String| io::Error::new(io::ErrorKind::InvalidData, cause);
    let file = NpyFile::new(reader).map_err(|_| invalid("the header of this NumPy array is damaged".to_owned()))?;
    let (shape, order) = (file.shape().to_vec(), file.order());
    let (&[rows, 81] | &[rows, 9, 9]) = shape.as_slice() else {
        let hint = "it must be (N, 81) or (N, 9, 9). If these are logits, save their argmax";
        let sides: Vec<_> = shape.iter().map(u64::to_string).collect();
        return Err(invalid(format!("the array's shape is ({}), but {hint}", sides.join(", "))));
    };
    let integer = Integer::of(&file.dtype()).ok_or_else(|| {
        invalid(format!("the array's type is {}, not an integer; convert it with .astype(int)", file.dtype().descr()))
    })?;

    let (mut reader, mut bytes, mut grids) = (file.into_inner(), vec![0; 81 * integer.size], Vec::new());
    for _ in 0..rows {
        reader.read_exact(&mut bytes).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => invalid(format!("the array is cut short; it should have {rows} rows")),
            _ => error,
        })?;
        grids.push(std::array::from_fn(|cell| integer.as_byte(&bytes[cell * integer.size..][..integer.size])));
    }
    Ok(if order == Order::Fortran { from_fortran_order(&grids, shape.len() == 3) } else { grids })
}

struct Integer {
    size: usize,
    /// The place of the least significant byte.
    lowest: usize,
}

impl Integer {
    fn of(dtype: &DType) -> Option<Integer> {
        let DType::Plain(kind) = dtype else { return None };
        let size = kind.num_bytes().filter(|size| (1..=8).contains(size))?;
        let lowest = if kind.endianness() == Endianness::Big { size - 1 } else { 0 };
        matches!(kind.type_char(), TypeChar::Int | TypeChar::Uint).then_some(Integer { size, lowest })
    }

    fn as_byte(&self, bytes: &[u8]) -> u8 {
        let sum: u32 = bytes.iter().map(|&byte| u32::from(byte)).sum();
        if sum == u32::from(bytes[self.lowest]) { bytes[self.lowest] } else { u8::MAX }
    }
}

/// In Fortran's order, the first index changes fastest.
fn from_fortran_order(stored: &[[u8; 81]], is_square: bool) -> Vec<[u8; 81]> {
    let (values, rows) = (stored.as_flattened(), stored.len());
    let plane = |cell: usize| if is_square { cell % 9 * 9 + cell / 9 } else { cell };
    (0..rows).map(|row| std::array::from_fn(|cell| values[plane(cell) * rows + row])).collect()
}
