//! The characters that stand for digits.

use std::{fmt, str::FromStr};

/// The characters that stand for a grid's digits, named as they run at 16x16. A smaller grid takes the first few.
///
/// Letters are read in either case, and written as capitals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symbols {
    /// `1-9A-G`, where 0 is a blank.
    #[default]
    Digits,
    /// `0-F`, where 0 is the first digit, in lists of numbers too.
    Hex,
    /// `A-P`.
    Letters,
}

impl Symbols {
    pub(crate) const ALL: [Symbols; 3] = [Symbols::Digits, Symbols::Hex, Symbols::Letters];

    /// `1-9A-G`, `0-F` or `A-P`.
    pub const fn name(self) -> &'static str {
        match self {
            Symbols::Digits => "1-9A-G",
            Symbols::Hex => "0-F",
            Symbols::Letters => "A-P",
        }
    }

    /// The digits that `0` and `A` stand for. Among letters, numerals are out of range.
    #[inline(always)]
    const fn origins(self) -> (u8, u8) {
        match self {
            Symbols::Digits => (0, 10),
            Symbols::Hex => (1, 11),
            Symbols::Letters => (100, 1),
        }
    }

    /// The digit for a character, 0 for a dot, and more than 16 for anything else.
    #[inline(always)]
    pub(super) fn digit(self, byte: u8) -> u8 {
        let (zero, a) = self.origins();
        let (numeral, letter) = (byte.wrapping_sub(b'0'), (byte | 0x20).wrapping_sub(b'a'));
        let other = if byte == b'.' { 0 } else { u8::MAX };
        let other = if letter < 16 { letter.wrapping_add(a) } else { other };
        if numeral < 10 { numeral.wrapping_add(zero) } else { other }
    }

    /// The character for a digit from 1 to 16.
    #[inline(always)]
    pub(crate) fn symbol(self, digit: u8) -> u8 {
        let (zero, a) = self.origins();
        digit.wrapping_add(if digit < a { b'0'.wrapping_sub(zero) } else { b'A' - a })
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a [name](Symbols::name), in either case.
impl FromStr for Symbols {
    type Err = String;

    fn from_str(name: &str) -> Result<Symbols, String> {
        let named = Symbols::ALL.into_iter().find(|symbols| symbols.name().eq_ignore_ascii_case(name));
        named.ok_or_else(|| format!("the symbols are 1-9A-G, 0-F or A-P, not {name:?}"))
    }
}
