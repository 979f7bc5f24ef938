//! Whether puzzles are followed by their labels, in a layout that has no columns of its own.

use super::Sample;
use crate::{
    error::{Error, ErrorKind, Result},
    formats::{
        Reading,
        syntax::{
            Dialect,
            grid_line::{Classifier, GridLine},
            split_note,
        },
    },
    grid::{Finder, is_label_of},
    table::InputLayout,
};

const NAME: &str = "solution";

/// Gives the labels the second column.
pub(super) fn add_label_column(dialect: &mut Dialect) {
    let schema = &mut dialect.schema;
    if let Some(note) = schema.names.get_mut(1) {
        *note = b"column_3".to_vec();
    }
    schema.names.insert(1, NAME.into());
    schema.other_grids.retain(|&column| column > 0);
    for column in &mut schema.other_grids {
        *column += 1;
    }
    (schema.label, dialect.has_following_labels) = (Some(1.into()), true);
}

impl Sample<'_> {
    pub(super) fn plain_lines(self, dialect: Dialect) -> Result<Dialect> {
        if !self.has_following_labels(&dialect) {
            return self.table(dialect);
        }
        let reading = Reading { label_column: None, ..self.reading.clone() };
        Sample { reading: &reading, ..self }.table(dialect).map(|dialect| self.with_labels(dialect))
    }

    /// The rows of a table cannot be paired, so one that has a label under its puzzle is prose.
    pub(super) fn refuse_following_labels(self, dialect: Dialect) -> Result<Dialect> {
        if self.reading.input_format.is_some() || !self.has_following_labels(&dialect) {
            return Ok(dialect);
        }
        let cause = "its puzzles are followed by their solutions; those are paired in free text";
        Err(Error::new(ErrorKind::Input, cause).see("input_format text"))
    }

    pub(super) fn with_labels(self, mut dialect: Dialect) -> Dialect {
        if self.has_following_labels(&dialect) && !dialect.schema.is_empty() {
            add_label_column(&mut dialect);
        }
        dialect
    }

    pub(super) fn has_following_labels(self, dialect: &Dialect) -> bool {
        if self.reading.choose.is_some() || self.reading.label_column.as_ref().is_some_and(|name| name != NAME) {
            return false;
        }
        let (shape, mut cells) = (self.notation.shape, Vec::new());
        match dialect.layout() {
            InputLayout::Lines => {
                let mut grid = vec![0; shape.cells()];
                for line in self.lines() {
                    // The search for a note is slow, and most lines start with a plain grid.
                    let is_plain =
                        line.get(..grid.len()).is_some_and(|start| self.notation.read_plain(start, &mut grid));
                    if is_plain || self.notation.read(split_note(line, self.notation).0, &mut grid).is_ok() {
                        cells.extend_from_slice(&grid);
                    }
                }
            }
            InputLayout::Grids => {
                let classifier = Classifier::new(self.notation, &dialect.drawing);
                for line in self.lines() {
                    if let GridLine::Row(digits) = classifier.classify(line) {
                        cells.extend_from_slice(&digits[..shape.side()]);
                    }
                }
            }
            InputLayout::Text => cells.extend(Finder::new(self.notation).find(self.text).flat_map(|found| found.cells)),
            // Prose such as `Puzzle: ...` reads as a table too.
            InputLayout::Table { delimiter: b' ' | b':' }
                if !dialect.schema.is_named && dialect.schema.label.is_none() =>
            {
                cells.extend(Finder::new(self.notation).find(self.text).flat_map(|found| found.cells));
            }
            _ => {}
        }
        // A grid may start at any line, after a heading or a damaged one.
        let step = if dialect.layout() == InputLayout::Grids { shape.side() } else { shape.cells() };
        cells.windows(2 * shape.cells()).step_by(step).any(|pair| {
            let (puzzle, grid) = pair.split_at(shape.cells());
            is_label_of(grid, puzzle)
        })
    }
}
