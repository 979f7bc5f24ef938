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

    /// The digit for a character, 0 for a dot, and more than 16 for anything else.
    #[inline(always)]
    pub(super) fn digit(self, byte: u8) -> u8 {
        DIGITS[self as usize][usize::from(byte)]
    }

    /// The character for a digit from 1 to 16.
    #[inline(always)]
    pub(crate) fn symbol(self, digit: u8) -> u8 {
        self.alphabet()[usize::from(digit) - 1]
    }

    pub(super) const fn alphabet(self) -> &'static [u8; 16] {
        match self {
            Symbols::Digits => b"123456789ABCDEFG",
            Symbols::Hex => b"0123456789ABCDEF",
            Symbols::Letters => b"ABCDEFGHIJKLMNOP",
        }
    }

    const fn digits(self) -> [u8; 256] {
        let (mut digits, mut digit) = ([u8::MAX; 256], 1);
        digits[b'.' as usize] = 0;
        if matches!(self, Symbols::Digits) {
            digits[b'0' as usize] = 0;
        }
        while digit <= 16 {
            let symbol = self.alphabet()[digit as usize - 1];
            (digits[symbol as usize], digits[symbol.to_ascii_lowercase() as usize]) = (digit, digit);
            digit += 1;
        }
        digits
    }
}

/// Small grids are too short for vector code to beat a table.
static DIGITS: [[u8; 256]; 3] = [Symbols::Digits.digits(), Symbols::Hex.digits(), Symbols::Letters.digits()];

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

crate::as_text::serde_as_text!(Symbols);
