//! The table of Sudoku-Extreme, whose `rating` counts the backtracks of another solver.

use std::{io::Write, path::Path};

use crate::{
    formats::{write_field, write_loose},
    table::{Batch, Schema},
};

/// Efforts, each with the rating that the same share of that dataset's puzzles reach.
const SCALE: [(u64, u64); 8] = [(0, 0), (1, 1), (4, 2), (40, 5), (68, 11), (120, 30), (175, 51), (305, 105)];

/// Straight lines join the points of the scale, and the last goes on.
pub(super) fn rating_of_effort(effort: u64) -> u64 {
    let above = SCALE.partition_point(|&(known, _)| known <= effort).min(SCALE.len() - 1);
    let ((low_effort, low), (high_effort, high)) = (SCALE[above - 1], SCALE[above]);
    low + (effort - low_effort).saturating_mul(high - low) / (high_effort - low_effort)
}

/// The columns of an input that are kept in such a table.
pub(super) struct ExtremeColumns {
    source: Option<usize>,
    /// Only in a file that has all four columns is it on that scale.
    pub rating: Option<usize>,
}

impl ExtremeColumns {
    pub fn of(schema: &Schema) -> ExtremeColumns {
        let column = |name: &str| schema.names.iter().position(|own| own.eq_ignore_ascii_case(name.as_bytes()));
        let has_others = ["source", "question", "answer"].iter().all(|name| column(name).is_some());
        ExtremeColumns { source: column("source"), rating: column("rating").filter(|_| has_others) }
    }

    /// Where the input lacks a column, the row has the name of its file, or `rating`.
    pub fn write_row(&self, batch: &Batch, row: usize, grids: [&[u8]; 2], rating: u64, bytes: &mut Vec<u8>) {
        let notation = batch.schema.notation;
        match self.source {
            Some(column) => write_field(batch.fields.get(row, column), notation, b',', bytes),
            None => {
                let name = Path::new(batch.place(row).file).file_name().unwrap_or_default();
                write_loose(name.as_encoded_bytes(), b',', bytes);
            }
        }
        for grid in grids {
            let start = bytes.len();
            bytes.resize(start + grid.len() + 1, b',');
            notation.write(grid, b'.', &mut bytes[start..][..grid.len()]);
        }
        match self.rating {
            Some(column) => write_field(batch.fields.get(row, column), notation, b',', bytes),
            None => _ = write!(bytes, "{rating},"),
        }
        bytes.pop();
        bytes.push(b'\n');
    }
}
