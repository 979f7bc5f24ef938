//! How the grids of one source are written.

use std::{borrow::Cow, fmt, str::FromStr};

use super::{Grid, ParseError, Pencilmarks, Shape, Symbols, cell_value};

/// The shape and the symbols of some grids: all that it takes to read and write them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notation {
    pub(crate) shape: Shape,
    pub(crate) symbols: Symbols,
    /// A way to write a blank, beside the usual ones.
    pub(crate) blank: Option<Blank>,
    /// Whether a grid may be [`Pencilmarks`]. It then reads as the cells that have one candidate.
    pub(crate) has_pencilmarks: bool,
}

impl Notation {
    pub(crate) const CLASSIC: Notation = Notation::new(Shape::CLASSIC);

    pub(crate) const fn new(shape: Shape) -> Notation {
        Notation { shape, symbols: Symbols::Digits, blank: None, has_pencilmarks: false }
    }

    /// Reads one grid in any form, from bytes that may not be UTF-8. On failure the cells are nonsense.
    #[inline]
    pub(crate) fn read(self, text: &[u8], cells: &mut [u8]) -> Result<(), ParseError> {
        debug_assert_eq!(cells.len(), self.shape.cells());
        if self.read_plain(text, cells) { Ok(()) } else { self.read_slowly(text, cells) }
    }

    fn read_slowly(self, text: &[u8], cells: &mut [u8]) -> Result<(), ParseError> {
        if self.has_pencilmarks {
            return self.read_pencilmarks(text).map(|marks| cells.copy_from_slice(&marks.singles().0));
        }
        self.read_decorated(&crate::text::decode(text), cells)
    }

    /// Reads pencilmarks, or else a 9x9 grid of clues.
    pub(crate) fn read_pencilmarks(self, text: &[u8]) -> Result<Pencilmarks, ParseError> {
        let (of_clues, mut grid) = (Notation { has_pencilmarks: false, ..self }, Grid::EMPTY);
        Pencilmarks::parse(text).or_else(|error| of_clues.read(text, &mut grid.0).map(|()| grid.into()).or(Err(error)))
    }

    /// Reads the usual form, a symbol or a dot for each cell, and gives up on anything else.
    #[inline(always)]
    pub(crate) fn read_plain(self, text: &[u8], cells: &mut [u8]) -> bool {
        let side = self.shape.side() as u8;
        match (<&[u8; 81]>::try_from(text), <&mut [u8; 81]>::try_from(&mut *cells)) {
            _ if self.blank.is_some() => false,
            (Ok(text), Ok(cells)) if self.symbols == Symbols::Digits => {
                let mut digits = [0; 81];
                let is_plain =
                    translate(text, &mut digits, side, |byte| if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') });
                *cells = digits;
                is_plain
            }
            _ => text.len() == self.shape.cells() && translate(text, cells, side, |byte| self.symbols.digit(byte)),
        }
    }

    /// Writes a character for each cell. Where 0 is a digit, a blank is never written so, but as a dot.
    #[inline(always)]
    pub(crate) fn write(self, cells: &[u8], blank: u8, text: &mut [u8]) {
        debug_assert_eq!(cells.len(), text.len());
        if let (Ok(cells), Ok(text), Symbols::Digits) =
            (<&[u8; 81]>::try_from(cells), <&mut [u8; 81]>::try_from(&mut *text), self.symbols)
        {
            let mut symbols = [0; 81];
            translate(cells, &mut symbols, u8::MAX, |digit| if digit == 0 { blank } else { digit + b'0' });
            *text = symbols;
        } else {
            let blank = if self.symbols == Symbols::Hex && blank == b'0' { b'.' } else { blank };
            let mut characters = [blank; 2 * Shape::MAX_SIDE];
            characters[1..=Shape::MAX_SIDE].copy_from_slice(self.symbols.alphabet());
            translate(cells, text, u8::MAX, |digit| characters[usize::from(digit) % characters.len()]);
        }
    }

    /// The cells on one line, with `.` for a blank.
    pub(crate) fn to_text(self, cells: &[u8]) -> String {
        let mut text = vec![0; cells.len()];
        self.write(cells, b'.', &mut text);
        String::from_utf8(text).expect("symbols are ASCII")
    }

    /// The digit that a character stands for, with 0 for any of the usual blanks.
    pub(crate) fn cell_value(self, byte: u8) -> Option<u8> {
        let digit = Some(self.symbols.digit(byte)).filter(|&digit| usize::from(digit) <= self.shape.side());
        digit.or_else(|| cell_value(byte).filter(|&digit| digit == 0))
    }

    /// The digit that a number in a list stands for.
    pub(crate) fn number_value(self, number: i64) -> Option<u8> {
        let digit = u8::try_from(number).ok()?.checked_add((self.symbols == Symbols::Hex).into())?;
        (usize::from(digit) <= self.shape.side()).then_some(digit)
    }

    pub(crate) fn with_usual_blanks(self, text: &str) -> Cow<'_, str> {
        // Where it can be 0, `-1.0` is a blank too.
        let usual = if self.symbols == Symbols::Hex { "." } else { "0" };
        self.blank.map_or(text.into(), |blank| text.replace(blank.as_str(), usual).into())
    }
}

/// Makes room for a grid. With a length that the compiler knows, the usual size needs no call.
#[inline(always)]
pub(crate) fn append_zeros(bytes: &mut Vec<u8>, count: usize) {
    if count == 81 { bytes.extend_from_slice(&[0; 81]) } else { bytes.resize(bytes.len() + count, 0) }
}

/// Maps each byte, and says whether no result is above `limit`. With no early exit, this compiles to a few vector
/// instructions, and to fewer still if `to` is a local array, which cannot overlap `from`.
#[inline(always)]
fn translate(from: &[u8], to: &mut [u8], limit: u8, map: impl Fn(u8) -> u8) -> bool {
    let mut is_above = false;
    for (to, &from) in to.iter_mut().zip(from) {
        *to = map(from);
        is_above |= *to > limit;
    }
    !is_above
}

/// A short text that stands for a blank, such as `+` or `-1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Blank {
    bytes: [u8; Blank::MAX_BYTES],
    length: std::num::NonZeroU8,
}

impl Blank {
    pub(crate) const MAX_BYTES: usize = 12;

    /// `None` if the text is empty or too long.
    pub(crate) fn new(text: &str) -> Option<Blank> {
        let mut bytes = [0; Blank::MAX_BYTES];
        bytes.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        Some(Blank { bytes, length: (text.len() as u8).try_into().ok()? })
    }

    pub(crate) fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length.get().into()]).expect("it was made from a string")
    }
}

impl Symbols {
    /// Writes a character for each cell, with `.` for a blank. `text` must be as long as `cells`.
    #[inline]
    pub fn spell(self, cells: &[u8], text: &mut [u8]) {
        Notation { symbols: self, ..Notation::CLASSIC }.write(cells, b'.', text);
    }
}

impl Grid {
    /// Reads any form that [`FromStr`] does, from bytes that may not be UTF-8.
    #[inline]
    pub(crate) fn parse(text: &[u8]) -> Result<Grid, ParseError> {
        let mut grid = Grid::EMPTY;
        Notation::CLASSIC.read(text, &mut grid.0).map(|()| grid)
    }

    /// The 81 characters, with `.` for a blank.
    #[inline]
    pub(crate) fn to_ascii(self) -> [u8; 81] {
        let mut text = [0; 81];
        self.write_ascii(&mut text);
        text
    }

    /// The same in place.
    #[inline(always)]
    pub(crate) fn write_ascii(&self, text: &mut [u8; 81]) {
        Notation::CLASSIC.write(&self.0, b'.', text);
    }
}

/// Reads 81 cells with `.`, `0`, `_`, `-`, `*` or `x` for a blank. Spaces, commas, bars, brackets and rules may
/// stand between them.
impl FromStr for Grid {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Grid, ParseError> {
        Grid::parse(text.as_bytes())
    }
}

/// Prints the 81 cells on one line, with `.` for a blank.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(str::from_utf8(&self.to_ascii()).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}
