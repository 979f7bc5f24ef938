//! The types that an array's values may have.

use std::io;

use super::invalid;

/// What stands for a number that no cell could hold.
pub(super) const NO_DIGIT: u8 = u8::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Boolean,
    Signed,
    Unsigned,
    Float,
    /// Padded with zeros, as is the next.
    Bytes,
    Utf32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Element {
    pub class: Class,
    /// In bytes.
    pub size: usize,
    is_big_endian: bool,
}

impl Element {
    /// Reads NumPy's name for a type, such as `<i8`.
    pub fn parse(descr: &str) -> io::Result<Element> {
        let (letter, count) = descr.trim_start_matches(['<', '>', '|', '=']).split_at_checked(1).unwrap_or_default();
        let (class, size) = match (letter, count.parse().unwrap_or(0)) {
            ("b", 1) => (Class::Boolean, 1),
            ("i", size @ (1 | 2 | 4 | 8)) => (Class::Signed, size),
            ("u", size @ (1 | 2 | 4 | 8)) => (Class::Unsigned, size),
            ("f", size @ (2 | 4 | 8)) => (Class::Float, size),
            ("S", size) => (Class::Bytes, size),
            ("U", length) => (Class::Utf32, usize::saturating_mul(length, 4)),
            ("O", _) => return Err(invalid("this array is pickled; save it as integers or as text, with .astype")),
            _ => return Err(invalid(format!("the array's type is {descr}, which is not integers, floats or text"))),
        };
        Ok(Element { class, size, is_big_endian: descr.starts_with('>') })
    }

    pub fn is_number(self) -> bool {
        matches!(self.class, Class::Signed | Class::Unsigned | Class::Float)
    }

    /// Puts values in this machine's byte order.
    pub fn make_native(self, values: &mut [u8]) {
        let unit = match self.class {
            Class::Bytes => 1,
            Class::Utf32 => 4,
            _ => self.size,
        };
        if self.is_big_endian != cfg!(target_endian = "big") {
            values.chunks_exact_mut(unit).for_each(<[u8]>::reverse);
        }
    }

    /// Each number as a byte, or as [`NO_DIGIT`] if it is not a whole one that fits. NaN is a blank, and so 0.
    pub fn narrow(self, values: &[u8]) -> Vec<u8> {
        fn each<const N: usize>(values: &[u8], narrow: impl Fn([u8; N]) -> Option<u8>) -> Vec<u8> {
            values.as_chunks().0.iter().map(|&value| narrow(value).unwrap_or(NO_DIGIT)).collect()
        }
        let whole = |value: f64| Some(value as u8).filter(|&byte| f64::from(byte) == value || value.is_nan());
        match (self.class, self.size) {
            (Class::Float, 2) => each(values, |value| whole(half_to_f64(u16::from_ne_bytes(value)))),
            (Class::Float, 4) => each(values, |value| whole(f32::from_ne_bytes(value).into())),
            (Class::Float, _) => each(values, |value| whole(f64::from_ne_bytes(value))),
            (Class::Signed, 1) => each(values, |value| i8::from_ne_bytes(value).try_into().ok()),
            (_, 1) => values.to_vec(),
            (_, 2) => each(values, |value| u16::from_ne_bytes(value).try_into().ok()),
            (_, 4) => each(values, |value| u32::from_ne_bytes(value).try_into().ok()),
            _ => each(values, |value| u64::from_ne_bytes(value).try_into().ok()),
        }
    }
}

/// With its bits moved into place, a half differs from a single only in its exponent's bias. Infinities come out as
/// large numbers.
fn half_to_f64(bits: u16) -> f64 {
    if bits & 0x7fff > 0x7c00 {
        return f64::NAN;
    }
    let moved = u32::from(bits & 0x8000) << 16 | u32::from(bits & 0x7fff) << 13;
    f64::from(f32::from_bits(moved)) * 2f64.powi(127 - 15)
}
