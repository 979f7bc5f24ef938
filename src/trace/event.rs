//! What happens in a search, and how it is written.

use std::io::Write;

use crate::{
    grid::{Shape, Symbols},
    rate::Technique,
};

/// One step of a search. A cell is its index in reading order. Units count through the rows, the columns and the boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are described together")]
pub enum Event {
    /// A digit follows from the board. It leaves the candidates of its row, column and box, with no further event.
    Place { cell: u8, digit: u8, technique: Technique },
    /// A digit is tried, with the same effect.
    Guess { cell: u8, digit: u8 },
    /// A candidate is ruled out by a technique or, with none, because guessing it has just failed.
    Remove { cell: u8, digit: u8, technique: Option<Technique> },
    /// The board cannot be completed.
    Conflict(Conflict),
    /// Everything is undone, back to and including the last guess that stands, which is this one.
    Backtrack { cell: u8, digit: u8 },
}

/// Why a board cannot be completed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are as in an event")]
pub enum Conflict {
    /// A blank has no candidate.
    NoDigit { cell: u8 },
    /// A digit has no place in a unit.
    NoPlace { unit: u8, digit: u8 },
    /// A clue repeats an earlier one in its row, column or box.
    Clash { cell: u8, digit: u8 },
}

impl Event {
    /// The names of the kinds of event.
    pub const KINDS: [&str; 5] = ["place", "guess", "remove", "conflict", "backtrack"];

    /// The technique of the removal that follows a backtrack.
    pub const FAILED_GUESS: &str = "failed guess";

    /// The index of its kind in [`Event::KINDS`].
    pub fn kind(self) -> usize {
        match self {
            Event::Place { .. } => 0,
            Event::Guess { .. } => 1,
            Event::Remove { .. } => 2,
            Event::Conflict(_) => 3,
            Event::Backtrack { .. } => 4,
        }
    }

    /// The cell, unless the event concerns a unit.
    pub fn cell(self) -> Option<u8> {
        match self {
            Event::Place { cell, .. }
            | Event::Guess { cell, .. }
            | Event::Remove { cell, .. }
            | Event::Backtrack { cell, .. }
            | Event::Conflict(Conflict::NoDigit { cell } | Conflict::Clash { cell, .. }) => Some(cell),
            Event::Conflict(Conflict::NoPlace { .. }) => None,
        }
    }

    /// The unit in which a digit has no place.
    pub fn unit(self) -> Option<u8> {
        if let Event::Conflict(Conflict::NoPlace { unit, .. }) = self { Some(unit) } else { None }
    }

    /// The digit, unless the event is that a cell has none.
    pub fn digit(self) -> Option<u8> {
        match self {
            Event::Place { digit, .. }
            | Event::Guess { digit, .. }
            | Event::Remove { digit, .. }
            | Event::Backtrack { digit, .. }
            | Event::Conflict(Conflict::NoPlace { digit, .. } | Conflict::Clash { digit, .. }) => Some(digit),
            Event::Conflict(Conflict::NoDigit { .. }) => None,
        }
    }

    /// The name of the technique of a placement or a removal, which may be `failed guess`.
    pub fn technique(self) -> Option<&'static str> {
        match self {
            Event::Place { technique, .. } => Some(technique.name()),
            Event::Remove { technique, .. } => Some(technique.map_or(Event::FAILED_GUESS, Technique::name)),
            _ => None,
        }
    }

    pub(super) fn write_json(self, shape: Shape, json: &mut Vec<u8>) {
        json.extend_from_slice(b"{\"event\":\"");
        json.extend_from_slice(Event::KINDS[self.kind()].as_bytes());
        if let Some(cell) = self.cell() {
            json.extend_from_slice(b"\",\"cell\":\"");
            write_cell(shape, cell, json);
        }
        if let Some(unit) = self.unit() {
            json.extend_from_slice(b"\",\"unit\":\"");
            write_unit(shape, unit, json);
        }
        json.push(b'"');
        if let Some(digit) = self.digit() {
            json.extend_from_slice(b",\"digit\":");
            write_number(digit, json);
        }
        if let Some(technique) = self.technique() {
            json.extend_from_slice(b",\"technique\":\"");
            json.extend_from_slice(technique.as_bytes());
            json.push(b'"');
        }
        json.push(b'}');
    }

    /// One line, with no line break.
    pub(super) fn write_text(self, shape: Shape, symbols: Symbols, text: &mut Vec<u8>) {
        let (before, after) = match self {
            Event::Place { .. } => ("place ", " in "),
            Event::Guess { .. } => ("guess ", " in "),
            Event::Remove { .. } => ("remove ", " from "),
            Event::Backtrack { .. } => ("backtrack: take back ", " in "),
            Event::Conflict(Conflict::NoDigit { .. }) => ("conflict: no digit", " fits "),
            Event::Conflict(Conflict::NoPlace { .. }) => ("conflict: ", " has no place in "),
            Event::Conflict(Conflict::Clash { .. }) => ("conflict: ", " is repeated in "),
        };
        text.extend_from_slice(before.as_bytes());
        text.extend(self.digit().map(|digit| symbols.symbol(digit)));
        text.extend_from_slice(after.as_bytes());
        if let Some(cell) = self.cell() {
            write_cell(shape, cell, text);
        }
        if let Some(unit) = self.unit() {
            write_unit(shape, unit, text);
        }
        if let Some(technique) = self.technique() {
            _ = write!(text, " ({technique})");
        }
    }
}

fn write_cell(shape: Shape, cell: u8, text: &mut Vec<u8>) {
    let side = shape.side() as u8;
    text.push(b'r');
    write_number(cell / side + 1, text);
    text.push(b'c');
    write_number(cell % side + 1, text);
}

fn write_unit(shape: Shape, unit: u8, text: &mut Vec<u8>) {
    let side = shape.side() as u8;
    text.extend_from_slice(["row ", "column ", "box "][usize::from(unit / side)].as_bytes());
    write_number(unit % side + 1, text);
}

/// A number up to 19.
fn write_number(number: u8, text: &mut Vec<u8>) {
    if number > 9 {
        text.push(b'1');
    }
    text.push(b'0' + number % 10);
}
