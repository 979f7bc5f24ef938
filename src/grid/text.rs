//! The text form of a grid, and the reasons why some text is not one.

use std::{fmt, str::FromStr};

use super::Grid;

/// Why some text, or some array of digits, is not a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// There are no cells at all.
    #[error("the puzzle is empty")]
    Empty,
    /// There are too few or too many cells.
    #[error("{0} cells, not 81")]
    Length(usize),
    /// Digits alone, too few of them, and the first is not 0.
    #[error(
        "{0} cells, not 81. If this was once stored as a number, its leading zeros were stripped; export it as text"
    )]
    StrippedZeros(usize),
    /// A number such as `4.30021E+78`.
    #[error("{0:?} is a number, not 81 cells. A spreadsheet has rounded this column; export it as text")]
    Rounded(String),
    /// A character that is not a digit, a blank or a separator.
    #[error("{character:?} at position {position} is not a digit or a blank")]
    Character {
        /// The character.
        character: char,
        /// Its position in the text, from 1.
        position: usize,
    },
    /// A number that is not a digit.
    #[error("cell {position} holds {value}, not a digit from 0 to 9")]
    Value {
        /// The number.
        value: i64,
        /// Its cell in reading order, from 1.
        position: usize,
    },
    /// There are 81 cells, but they are written in rows that are not all of nine.
    #[error("row {row} has {cells} cells, not 9")]
    Row {
        /// The row, from 1.
        row: usize,
        /// Its number of cells.
        cells: usize,
    },
    /// As many cells as a puzzle with this other side has.
    #[error("{cells} cells, as in a {0}x{0} puzzle; only 9x9 is supported", cells = .0 * .0)]
    OtherSize(usize),
    /// Nine candidates for each cell.
    #[error("729 characters, as in a pencilmark puzzle; only 81 cells of clues are supported")]
    Pencilmarks,
}

/// The digit that a character stands for, with 0 for any of the blanks.
pub(crate) fn cell_value(byte: u8) -> Option<u8> {
    match byte {
        b'0'..=b'9' => Some(byte - b'0'),
        b'.' | b'_' | b'-' | b'*' | b'x' | b'X' => Some(0),
        _ => None,
    }
}

pub(crate) fn is_cell(character: char) -> bool {
    u8::try_from(character).ok().and_then(cell_value).is_some()
}

/// What people put between cells, boxes and rows.
#[inline]
pub(crate) fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | '|' | '!' | '/' | '[' | ']' | '(' | ')' | '\'' | '"' | '\u{feff}' | '\u{200b}')
        || character.is_whitespace()
        || is_box_drawing(character)
}

fn is_box_drawing(character: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&character)
}

/// Whether a line is a rule such as `------+------`. Nine dashes may also be a row of blanks.
pub(crate) fn is_rule(line: &str) -> bool {
    let is_stroke = |c: char| "-=~+_*".contains(c) || is_box_drawing(c) && !"│┃║".contains(c);
    line.chars().any(is_stroke)
        && line.chars().all(|c| is_stroke(c) || is_box_drawing(c) || c.is_whitespace() || "|!:.'".contains(c))
        && line.chars().filter(|&c| c == '.').count() <= 4
}

impl Grid {
    /// Reads the usual form, 81 digits and dots, and gives up on anything else.
    #[inline]
    pub(crate) fn parse_plain(text: &[u8]) -> Option<Grid> {
        let mut grid = Grid::EMPTY;
        grid.read_plain(text.try_into().ok()?).then_some(grid)
    }

    /// The same in place, since a copy would wait for the stores before it. On failure the grid is nonsense.
    #[inline(always)]
    pub(crate) fn read_plain(&mut self, text: &[u8; 81]) -> bool {
        // No early exit, so that this compiles to a few vector instructions.
        let mut highest = 0;
        for (digit, &byte) in self.0.iter_mut().zip(text) {
            *digit = if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
            highest = highest.max(*digit);
        }
        highest <= 9
    }

    /// Reads any form that [`FromStr`] does, from bytes that may not be UTF-8.
    #[inline]
    pub(crate) fn parse(text: &[u8]) -> Result<Grid, ParseError> {
        Grid::parse_plain(text).map_or_else(|| parse_decorated(&crate::text::decode(text)), Ok)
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
        for (byte, &digit) in text.iter_mut().zip(&self.0) {
            *byte = if digit == 0 { b'.' } else { digit + b'0' };
        }
    }
}

fn parse_decorated(text: &str) -> Result<Grid, ParseError> {
    // `="004..."` keeps a spreadsheet from reading a number.
    let read = read_cells(text.strip_prefix("=\"").unwrap_or(text));
    if read.is_err() && text.contains('\n') {
        return read_cells(&text.lines().filter(|line| !is_rule(line)).collect::<Vec<_>>().join("\n"));
    }
    read.map_err(|error| name_the_cause(text.trim(), error))
}

fn read_cells(text: &str) -> Result<Grid, ParseError> {
    let (mut grid, mut cells) = (Grid::EMPTY, 0);
    // The runs of cells between separators tell `10` in a list from `1` and `0`.
    let (mut runs, mut in_run) = (0, false);
    for (index, character) in text.chars().enumerate() {
        match u8::try_from(character).ok().and_then(cell_value) {
            Some(digit) => {
                if let Some(cell) = grid.0.get_mut(cells) {
                    *cell = digit;
                }
                cells += 1;
                runs += usize::from(!in_run);
                in_run = true;
            }
            None if is_separator(character) => in_run = false,
            None => return Err(ParseError::Character { character, position: index + 1 }),
        }
    }
    match (cells, runs) {
        (0, _) => Err(ParseError::Empty),
        (81, 1) => Ok(grid),
        (81, ..=40 | 81) => uneven_row(text).map_or(Ok(grid), Err),
        (_, 81) => read_numbers(text).and_then(|grid| uneven_row(text).map_or(Ok(grid), Err)),
        (_, 41..) => Err(ParseError::Length(runs)),
        _ => Err(ParseError::Length(cells)),
    }
}

fn runs(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|run| !run.is_empty())
}

/// Reads a list of 81 numbers, some of which take several characters, as `4.0` does.
fn read_numbers(text: &str) -> Result<Grid, ParseError> {
    let mut grid = Grid::EMPTY;
    for (index, (cell, run)) in grid.0.iter_mut().zip(runs(text)).enumerate() {
        let whole = run.split_once('.').filter(|(_, rest)| rest.bytes().all(|byte| byte == b'0'));
        *cell = match (run.as_bytes(), whole.map_or(run, |parts| parts.0).parse::<i64>()) {
            (&[mark], _) => cell_value(mark).unwrap_or(0),
            (_, Ok(digit @ 0..=9)) => digit as u8,
            (_, Ok(value)) => return Err(ParseError::Value { value, position: index + 1 }),
            _ => return Err(ParseError::Length(runs(text).map(str::len).sum())),
        };
    }
    Ok(grid)
}

/// Where a text of 81 cells is in nine rows, the first that is not of nine: a short row and a long one would shift
/// the cells between them.
fn uneven_row(text: &str) -> Option<ParseError> {
    let is_list = runs(text).count() == 81;
    let length = |row: &str| if is_list { runs(row).count() } else { runs(row).map(str::len).sum() };
    let lengths = |breaks: fn(char) -> bool| text.split(breaks).map(length).filter(|&cells| cells > 0);
    let breaks: [fn(char) -> bool; 4] = [|c| c == '\n', |c| "])".contains(c), |c| "/;".contains(c), is_separator];
    let rows = breaks.into_iter().find(|&breaks| lengths(breaks).count() == 9)?;
    lengths(rows).zip(1..).find(|&(cells, _)| cells != 9).map(|(cells, row)| ParseError::Row { row, cells })
}

/// Replaces a general error with a known way in which puzzles get damaged or mistaken.
fn name_the_cause(text: &str, error: ParseError) -> ParseError {
    let is_symbol = |byte: u8| byte.is_ascii_alphanumeric() || cell_value(byte).is_some();
    let is_prose = text.bytes().all(|byte| byte.is_ascii_alphabetic());
    let size = match error {
        ParseError::Length(cells) => cells,
        _ if text.len() > 81 && text.bytes().all(is_symbol) && !is_prose => text.len(),
        _ => 0,
    };
    match size {
        _ if text.contains(['e', 'E']) && is_number(text) => ParseError::Rounded(text.to_owned()),
        16 | 36 | 144 | 256 | 625 => ParseError::OtherSize(size.isqrt()),
        729 => ParseError::Pencilmarks,
        60..81 if !text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit()) => {
            ParseError::StrippedZeros(size)
        }
        _ => error,
    }
}

fn is_number(text: &str) -> bool {
    text.len() < 40 && text.replace(',', ".").parse::<f64>().is_ok()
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
