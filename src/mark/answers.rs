//! Predictions, once they have been read.

use std::{borrow::Cow, fmt};

use super::{
    Tokens,
    reply::{Form, NoAnswer, ReplyReader},
    tokens::place_triples,
};
use crate::{
    error::Error,
    grid::{Grids, Notation, Shape, Symbols},
};

/// The answers in some predictions: for each a grid, perhaps with blanks, some moves, or nothing.
pub struct Answers {
    grids: Grids,
    forms: Vec<Option<Form>>,
    reader: ReplyReader,
}

impl Answers {
    /// No answers yet.
    pub fn new(shape: Shape) -> Answers {
        Answers::with_symbols(shape, Symbols::default())
    }

    /// The same, for replies that write their digits in these symbols.
    pub fn with_symbols(shape: Shape, symbols: Symbols) -> Answers {
        Answers::in_notation(Notation { symbols, ..Notation::new(shape) })
    }

    pub(crate) fn in_notation(notation: Notation) -> Answers {
        Answers { grids: Grids::new(notation.shape), forms: Vec::new(), reader: ReplyReader::new(notation) }
    }

    /// Adds the answer of a reply, in linear time.
    ///
    /// Its thoughts are removed. If an `<answer>` tag or a `\boxed{}` with any content is left, only the last counts: its
    /// grid, blanks and all, or its moves. So does a reply that is nothing but those. Otherwise its last full grid does.
    pub fn push_reply(&mut self, reply: impl AsRef<[u8]>) {
        _ = self.read_reply(reply.as_ref());
    }

    pub(crate) fn read_reply(&mut self, reply: &[u8]) -> Result<(), NoAnswer> {
        let start = self.grids.cells.len();
        self.grids.cells.resize(start + self.shape().cells(), 0);
        let read = self.reader.read(reply, &mut self.grids.cells[start..]);
        self.forms.push(read.as_ref().ok().copied());
        read.map(drop)
    }

    /// Adds an answer that has been read elsewhere, or the lack of one.
    pub(crate) fn push(&mut self, cells: Option<&[u8]>) {
        self.forms.push(cells.map(|_| Form::Grid));
        self.grids.cells.extend_from_slice(cells.unwrap_or_default());
        self.grids.cells.resize(self.len() * self.shape().cells(), 0);
    }

    pub(crate) fn append(&mut self, later: &mut Answers) {
        self.forms.append(&mut later.forms);
        self.grids.cells.append(&mut later.grids.cells);
    }

    /// Adds the rows of an array, and returns what its numbers were taken to mean.
    ///
    /// A row of `width` numbers is a token for each cell, or a triple (row, column, token) for each, in any order.
    /// Without `tokens`, their meaning is told from the highest that is common.
    ///
    /// # Errors
    /// If the rows are neither.
    pub fn push_array(&mut self, values: &[u8], width: usize, tokens: Option<Tokens>) -> Result<Tokens, Error> {
        let (shape, cells) = (self.shape(), self.shape().cells());
        if (width != cells && width != 3 * cells) || !values.len().is_multiple_of(width) {
            return Err(Error::usage(format_args!(
                "a {shape} prediction is {cells} integers or {cells} triples, not {width} integers; \
                 of logits, take the argmax first"
            )));
        }
        let placed = (width > cells).then(|| place_triples(shape, values));
        let values = placed.as_deref().unwrap_or(values);
        let tokens = tokens.unwrap_or_else(|| Tokens::detect(shape, values));
        self.grids.cells.extend(values.iter().map(|&token| tokens.digit(shape, token)));
        self.forms.resize(self.grids.len(), Some(Form::Grid));
        Ok(tokens)
    }

    /// Drops the rows after the first `rows` if they are what fills up a last batch, and says whether they were.
    ///
    /// Padding is any rows but distinct solved grids, which would rather be answers to other puzzles.
    pub fn drop_padding(&mut self, rows: usize) -> bool {
        let is_alone = |row: usize| self.get(row) != self.get(row - 1) && self.get(row) != self.get(row + 1);
        let is_answer = |row: usize| self.get(row).is_some_and(|cells| self.shape().is_solved(cells)) && is_alone(row);
        let is_padded = (1..self.len()).contains(&rows) && !(rows..self.len()).any(is_answer);
        if is_padded {
            self.truncate(rows);
        }
        is_padded
    }

    pub(crate) fn truncate(&mut self, rows: usize) {
        self.forms.truncate(rows);
        self.grids.cells.truncate(rows * self.shape().cells());
    }

    /// The shape of every grid.
    pub fn shape(&self) -> Shape {
        self.grids.shape
    }

    /// The number of predictions.
    pub fn len(&self) -> usize {
        self.forms.len()
    }

    /// Whether there are no predictions.
    pub fn is_empty(&self) -> bool {
        self.forms.is_empty()
    }

    /// The cells of a prediction's answer, if it has one. Moves give only the digits that they place.
    pub fn get(&self, index: usize) -> Option<&[u8]> {
        self.forms.get(index)?.map(|_| &self.grids[index])
    }

    /// The grid that a prediction makes of its puzzle.
    pub(crate) fn grid_for(&self, index: usize, puzzle: &[u8]) -> Option<Cow<'_, [u8]>> {
        let cells = &self.grids[index];
        Some(match self.forms[index]? {
            Form::Grid => cells.into(),
            Form::Moves => {
                cells.iter().zip(puzzle).map(|(&digit, &clue)| if digit == 0 { clue } else { digit }).collect()
            }
        })
    }
}

impl From<Grids> for Answers {
    fn from(grids: Grids) -> Answers {
        let none = Answers::new(grids.shape);
        Answers { forms: vec![Some(Form::Grid); grids.len()], grids, ..none }
    }
}

impl fmt::Debug for Answers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries((0..self.len()).map(|index| self.get(index))).finish()
    }
}
