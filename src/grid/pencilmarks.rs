//! Puzzles that give each cell's candidates instead of clues.

use std::{fmt, str::FromStr};

use super::{
    ALL_DIGITS, Grid, ParseError, Shape, is_separator,
    text::{runs, without_rules},
};

/// A 9x9 puzzle that gives the candidates of each cell, also called a Sukaku.
///
/// It prints as 729 characters, nine for each cell: its candidates in their places, and dots for the rest.
///
/// ```
/// let marks: sudolane::Pencilmarks = format!("1.3......{}", "123456789".repeat(80)).parse()?;
/// assert_eq!(marks.masks()[0], 0b101);
/// # Ok::<(), sudolane::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pencilmarks(pub(crate) [u16; 81]);

impl Pencilmarks {
    /// The puzzle with these sets of candidates, in reading order. Bit `d - 1` of a set stands for the digit `d`.
    /// `None` if a higher bit is set.
    pub fn from_masks(masks: [u16; 81]) -> Option<Pencilmarks> {
        masks.iter().all(|&mask| mask <= ALL_DIGITS).then_some(Pencilmarks(masks))
    }

    /// The sets of candidates, as [`from_masks`](Pencilmarks::from_masks) takes them.
    pub fn masks(&self) -> &[u16; 81] {
        &self.0
    }

    /// Whether a grid is full, breaks no rule and has a candidate in every cell.
    pub fn is_solved_by(&self, grid: &Grid) -> bool {
        grid.is_valid_and_full() && self.0.iter().zip(grid.0).all(|(mask, digit)| mask >> (digit - 1) & 1 == 1)
    }

    /// The cells that have one candidate.
    pub(crate) fn singles(&self) -> Grid {
        Grid(self.0.map(single))
    }

    /// The lists of candidates in one line of a grid, however many there are.
    pub(crate) fn parse_row(line: &str) -> Option<Vec<u16>> {
        lists_in(line).map(|list| listed_digits(list.as_bytes())).collect()
    }

    /// Reads any form that [`FromStr`] does, from bytes that may not be UTF-8.
    pub(crate) fn parse(text: &[u8]) -> Result<Pencilmarks, ParseError> {
        if let Some(Ok(marks)) = (text.len() == 729).then(|| from_cells(text.chunks(9), placed_digits)) {
            return Ok(marks);
        }
        let text = without_rules(&crate::text::decode(text));
        let bracketed: Vec<&str> = text.split('[').skip(1).filter_map(|rest| Some(rest.split_once(']')?.0)).collect();
        let packed: String = runs(&text).collect();
        let lists: Vec<&str> = lists_in(&text).collect();
        match (bracketed.len(), packed.len(), lists.len()) {
            (81, ..) => from_cells(bracketed.iter().map(|list| list.as_bytes()), listed_digits),
            (_, 729, _) => from_cells(packed.as_bytes().chunks(9), placed_digits),
            (.., 81) => from_cells(lists.iter().map(|list| list.as_bytes()), listed_digits),
            (.., 0) => Err(ParseError::Empty),
            (.., 41..=160) => Err(ParseError::Length { shape: Shape::CLASSIC, cells: lists.len() }),
            _ => Err(ParseError::PencilmarkLength(packed.chars().count())),
        }
    }
}

/// The digit in a set that has one, or else 0.
pub(crate) fn single(mask: u16) -> u8 {
    if mask.is_power_of_two() { mask.ilog2() as u8 + 1 } else { 0 }
}

fn lists_in(text: &str) -> impl Iterator<Item = &str> {
    runs(text).flat_map(|run| run.split(':')).filter(|list| !list.is_empty())
}

fn from_cells<'a>(
    cells: impl Iterator<Item = &'a [u8]>,
    read: impl Fn(&[u8]) -> Option<u16>,
) -> Result<Pencilmarks, ParseError> {
    let mut masks = [0; 81];
    for (index, (mask, cell)) in masks.iter_mut().zip(cells).enumerate() {
        let text = || crate::text::decode(cell).chars().take(20).collect();
        *mask = read(cell).ok_or_else(|| ParseError::Candidates { text: text(), position: index + 1 })?;
    }
    Ok(Pencilmarks(masks))
}

/// Reads `1.3.....9`. A digit out of its place is refused, since `010000000` may well mean 2.
fn placed_digits(cell: &[u8]) -> Option<u16> {
    let (mut mask, mut is_sound) = (0, true);
    for (place, &byte) in cell.iter().enumerate() {
        let is_candidate = byte == b'1' + place as u8;
        mask |= u16::from(is_candidate) << place;
        is_sound &= is_candidate | (byte == b'.') | (byte == b'0');
    }
    is_sound.then_some(mask)
}

/// Reads `139` or `1, 3, 9`. SudoCue puts `u` before a digit that the player has placed.
fn listed_digits(cell: &[u8]) -> Option<u16> {
    let mut digits = cell.strip_prefix(b"u").unwrap_or(cell).iter().filter(|&&byte| !is_separator(byte.into()));
    digits.try_fold(0, |mask, &byte| {
        let bit = matches!(byte, b'1'..=b'9').then(|| 1 << (byte - b'1'))?;
        (mask & bit == 0).then_some(mask | bit)
    })
}

/// A clue is its cell's only candidate, and a blank has all nine.
impl From<Grid> for Pencilmarks {
    fn from(grid: Grid) -> Pencilmarks {
        Pencilmarks(grid.0.map(|digit| if digit == 0 { ALL_DIGITS } else { 1 << (digit - 1) }))
    }
}

/// Reads 729 characters with `.` or `0` for an absent candidate, or 81 lists such as `139` or `[1, 3, 9]`. Spaces,
/// bars and rules may stand between them.
impl FromStr for Pencilmarks {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Pencilmarks, ParseError> {
        Pencilmarks::parse(text.as_bytes())
    }
}

impl fmt::Display for Pencilmarks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cell = |mask: u16| (0..9).map(move |place| if mask >> place & 1 == 1 { b'1' + place } else { b'.' });
        f.pad(&self.0.into_iter().flat_map(cell).map(char::from).collect::<String>())
    }
}

impl fmt::Debug for Pencilmarks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pencilmarks({self})")
    }
}
