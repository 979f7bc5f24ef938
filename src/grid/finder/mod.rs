//! The search for grids in free text: prompts, models' replies, markup and logs.
//!
//! It rests on one rule. A row is as many cells as the grid is wide that stand closer to each other than to what is
//! around them, and a grid is as many such rows that do the same.
//!
//! ```text
//! text ─ scan ─▶ cells between words ─ rows ─▶ rows between prose ─ stack ─▶ grids
//! ```
//!
//! Both stages take a run of items, and cut it at its widest gaps until the pieces have the right size. There are
//! only so many widths, so the time is linear.

mod lines;
mod rows;
mod scan;
mod stack;
#[cfg(test)]
mod tests;
mod tokens;

use std::ops::Range;

use scan::{Scanner, Spot};
use stack::Stack;
use tokens::Alphabet;

use super::{Guess, Notation, Shape, Stated, rules::continues};

/// How many of the latest puzzles in a text a board is compared with. It keeps the time linear.
const RECENT_PUZZLES: usize = 64;

/// A grid in some text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Found<'a> {
    /// The bytes from its first cell to its last.
    pub span: Range<usize>,
    /// Its digits in reading order, with 0 for a blank. They may clash.
    pub cells: &'a [u8],
}

impl Found<'_> {
    pub(crate) fn is_full(&self) -> bool {
        !self.cells.contains(&0)
    }
}

/// Finds the grids of one shape. Keep it between texts, since it reuses its memory.
pub(crate) struct Finder {
    alphabet: Alphabet,
    spots: Vec<Spot>,
    stack: Stack,
}

impl Finder {
    pub(crate) fn new(notation: Notation) -> Finder {
        Finder { alphabet: Alphabet::new(notation), spots: Vec::new(), stack: Stack::new(notation.shape) }
    }

    /// The notation in which these texts hold the most cells of grids, or `None` if they hold no grid.
    pub(crate) fn detect(stated: Stated, texts: &[&[u8]]) -> Option<Guess> {
        let usual = (4..=Shape::MAX_SIDE).filter_map(Shape::with_side);
        let shapes = stated.shape.into_iter().chain(usual.filter(|_| stated.shape.is_none()));
        let mut best = (0, None, Vec::new());
        for notation in shapes.flat_map(|shape| stated.notations(shape)) {
            let (mut finder, mut grids) = (Finder::new(notation), Vec::new());
            for text in texts {
                grids.extend(finder.find(text).map(|found| &text[found.span]));
            }
            let cells = grids.len() * notation.shape.cells();
            if cells > best.0 {
                best = (cells, Some(notation), grids);
            }
        }
        let (_, Some(notation), grids) = best else { return None };
        // Finding a grid does not tell whether its 0 is a digit. Grids in markup are read by the finder alone.
        let guess = Stated { shape: Some(notation.shape), ..stated }.guess(&grids);
        guess.or(Some(Guess { notation, is_plausible: true, rival: None }))
    }

    /// Every grid in the text, in order. A grid with a row too short or too long is passed over whole.
    pub(crate) fn find(&mut self, text: &[u8]) -> impl DoubleEndedIterator<Item = Found<'_>> + use<'_> {
        self.stack.clear();
        let mut scanner = Scanner::new(text, &self.alphabet, &mut self.spots);
        loop {
            let word = scanner.scan_to_word();
            rows::cut(scanner.spots(), self.alphabet.notation.shape, &mut self.stack);
            let Some(word) = word else { return self.stack.finish() };
            self.stack.push_word(word);
        }
    }

    pub(crate) fn finds_any(&mut self, text: &[u8]) -> bool {
        self.find(text).next().is_some()
    }

    /// The last grid that has a blank, or the earlier one that it only continues. An example may stand before a puzzle,
    /// and the steps to its solution after it.
    pub(crate) fn last_puzzle(&mut self, text: &[u8]) -> Option<Found<'_>> {
        let mut puzzles: Vec<Found<'_>> = Vec::new();
        for board in self.find(text).filter(|found| !found.is_full()) {
            let start = puzzles.iter().rev().take(RECENT_PUZZLES).find(|puzzle| continues(board.cells, puzzle.cells));
            puzzles.push(start.cloned().unwrap_or(board));
        }
        puzzles.pop()
    }

    /// The last grid that has no blank.
    pub(crate) fn last_full(&mut self, text: &[u8]) -> Option<Found<'_>> {
        self.find(text).rfind(Found::is_full)
    }
}

/// How far apart two cells or two rows stand. Any number of marks on a line is less than a line break.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Gap {
    /// The lines advanced, where an empty one counts twice.
    lines: u8,
    marks: u8,
}

impl Gap {
    const MOST_LINES: u8 = 7;
    const MOST_MARKS: u8 = 15;
}

/// The widest gap inside a run of items, each of which knows the gap before it.
fn widest_gap<T>(items: &[T], gap: impl Fn(&T) -> Gap) -> Gap {
    items.iter().skip(1).map(gap).max().unwrap_or_default()
}
