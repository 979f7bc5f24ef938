//! The lines of a file of grids: those that are part of some puzzle, and what parts them.

use crate::{
    formats::syntax::grid_line::{GridLine, RowDigits},
    grid::{Notation, Shape},
    table::Skip,
};

/// The lines before a row. They compare by how firmly they part what is around them.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Parting {
    pub has_label: bool,
    pub empty_lines: u8,
    rules: u8,
    has_comment: bool,
}

pub(super) const TOUCHING: Parting = Parting { has_label: false, empty_lines: 0, rules: 0, has_comment: false };

impl Parting {
    /// What stands after the last line of a text.
    pub const END: Parting = Parting { has_label: true, ..TOUCHING };

    /// Adds a line, and says why it is skipped.
    pub fn widen(&mut self, line: &GridLine) -> Skip {
        let (more, kind) = match line {
            GridLine::Empty => (Parting { empty_lines: 1, ..TOUCHING }, Skip::Empty),
            GridLine::Comment => (Parting { has_comment: true, ..TOUCHING }, Skip::Comment),
            GridLine::Rule => (Parting { rules: 1, ..TOUCHING }, Skip::Decoration),
            _ => (Parting { has_label: true, ..TOUCHING }, Skip::Decoration),
        };
        *self = self.then(more);
        kind
    }

    pub fn then(self, next: Parting) -> Parting {
        Parting {
            has_label: self.has_label | next.has_label,
            empty_lines: self.empty_lines.saturating_add(next.empty_lines),
            rules: self.rules.saturating_add(next.rules),
            has_comment: self.has_comment | next.has_comment,
        }
    }
}

/// A line that is part of some puzzle.
#[derive(Default)]
pub(super) struct Strip {
    pub gap: Parting,
    pub line: u64,
    pub cells: StripCells,
}

pub(super) enum StripCells {
    Row(RowDigits),
    /// A spreadsheet's empty row, which may be part of a grid or stand between two.
    EmptyFields,
    /// The cells that have one candidate, and the candidates of all.
    Candidates(Box<(RowDigits, [u16; 9])>),
    /// Its text, and what is wrong with it.
    BadRow(Box<(Vec<u8>, String)>),
    Puzzle(Box<[u8]>),
}

const BLANK_ROW: RowDigits = [0; Shape::MAX_SIDE];

impl Default for StripCells {
    fn default() -> StripCells {
        StripCells::Row(BLANK_ROW)
    }
}

impl Strip {
    pub fn moved_by(self, lines: u64) -> Strip {
        Strip { line: self.line.wrapping_add(lines), ..self }
    }

    pub fn text(&self, notation: Notation) -> Vec<u8> {
        match &self.cells {
            StripCells::BadRow(bad) => bad.0.clone(),
            StripCells::Puzzle(text) => text.to_vec(),
            _ => notation.to_text(&self.row().unwrap_or(&BLANK_ROW)[..notation.shape.side()]).into_bytes(),
        }
    }

    #[inline]
    pub fn row(&self) -> Option<&RowDigits> {
        match &self.cells {
            StripCells::Row(row) => Some(row),
            StripCells::EmptyFields => Some(&BLANK_ROW),
            StripCells::Candidates(row) => Some(&row.0),
            _ => None,
        }
    }

    pub fn is_puzzle(&self) -> bool {
        matches!(self.cells, StripCells::Puzzle(_))
    }

    pub fn is_bad(&self) -> bool {
        matches!(self.cells, StripCells::BadRow(_))
    }

    pub fn is_empty(&self) -> bool {
        matches!(self.cells, StripCells::EmptyFields)
    }

    /// Whether the strips are a grid's rows, which then fill the cells.
    pub fn join(strips: &[Strip], shape: Shape, cells: &mut [u8]) -> bool {
        let fill = |(strip, cells): (&Strip, &mut [u8])| strip.row().map(|row| copy_row(row, cells));
        strips.len() == shape.side() && strips.iter().zip(cells.chunks_mut(shape.side())).try_for_each(fill).is_some()
    }
}

/// With a length that the compiler knows, the usual copy needs no call.
#[inline(always)]
fn copy_row(row: &RowDigits, cells: &mut [u8]) {
    match <&mut [u8; 9]>::try_from(&mut *cells) {
        Ok(cells) => cells.copy_from_slice(&row[..9]),
        Err(_) => cells.copy_from_slice(&row[..cells.len()]),
    }
}
