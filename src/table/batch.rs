//! Some consecutive rows of one file.

use std::{borrow::Cow, fmt, ops::Range, sync::Arc};

use super::{fields::Fields, schema::Schema, skipped::Skipped};
use crate::{
    grid::{Grids, ParseError, Pencilmarks, append_zeros},
    solver::{Puzzles, Status},
    text::{is_placeholder, trimmed},
};

/// Some consecutive rows of one file. A worker uses the same memory for each batch.
#[derive(Clone, Default)]
pub(crate) struct Batch {
    pub schema: Arc<Schema>,
    /// A grid for each row. The clues of a malformed row's clash, so the column goes to a solver as it is.
    pub puzzles: Grids,
    /// The line on which each row starts. Where there are no lines, this is the row's number.
    pub lines: Vec<u64>,
    pub fields: Fields,
    /// The same values with their types, if the file has them.
    #[cfg(feature = "parquet")]
    pub arrays: Option<arrow_array::RecordBatch>,
    /// Why rows are malformed, by row, in order.
    pub faults: Vec<(usize, String)>,
    pub skipped: Skipped,
    /// The lines that it covers or, if rows [share lines](super::InputLayout::shares_lines), the numbers of its rows from 1.
    pub extent: Range<u64>,
    /// Whether it is the first batch of its file.
    pub is_first: bool,
    /// The bytes of text that it was read from.
    pub size: usize,
    /// Where the rows come from several files with the same columns: all the files, and each row's among them.
    pub mixture: Option<(AllFiles, Vec<usize>)>,
}

type AllFiles = Arc<[Arc<Schema>]>;

/// Where a row starts. It prints as `file:line`, or for a table in memory, whose name ends in `[]`, as `table[index]`.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub file: &'a str,
    pub line: u64,
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.file.strip_suffix("[]") {
            Some(table) => write!(f, "{table}[{}]", self.line.saturating_sub(1)),
            None => write!(f, "{}:{}", self.file, self.line),
        }
    }
}

/// What the rows of a batch give a solver.
pub(crate) enum Givens<'a> {
    Clues(&'a Grids),
    Pencilmarks(Vec<Pencilmarks>),
}

impl Givens<'_> {
    pub fn puzzles(&self) -> Puzzles<'_> {
        match self {
            Givens::Clues(grids) => (*grids).into(),
            Givens::Pencilmarks(marks) => marks[..].into(),
        }
    }
}

impl Batch {
    /// Empties it, for rows of this file.
    pub fn reset(&mut self, schema: &Arc<Schema>) {
        self.schema = Arc::clone(schema);
        self.puzzles.shape = schema.notation.shape;
        self.puzzles.cells.clear();
        self.lines.clear();
        self.fields.clear();
        self.faults.clear();
        #[cfg(feature = "parquet")]
        self.arrays.take();
        (self.skipped, self.extent, self.is_first, self.size, self.mixture) = Default::default();
    }

    /// Adds a row whose fields are in place. `read` fills in its puzzle, or says why it is malformed.
    #[inline(always)]
    pub fn push(&mut self, line: u64, read: impl FnOnce(&Fields, usize, &mut [u8]) -> Result<(), String>) {
        let row = self.lines.len();
        let start = self.puzzles.cells.len();
        self.lines.push(line);
        append_zeros(&mut self.puzzles.cells, self.puzzles.shape.cells());
        if let Err(fault) = read(&self.fields, row, &mut self.puzzles.cells[start..]) {
            self.puzzles.cells[start..].fill(1);
            self.faults.push((row, fault));
        }
    }

    /// Forgets the last row.
    pub fn pop(&mut self) {
        self.lines.pop();
        self.fields.pop_row();
        self.puzzles.cells.truncate(self.lines.len() * self.puzzles.shape.cells());
        self.faults.pop_if(|fault| fault.0 == self.lines.len());
    }

    /// Forgets the rows that come before this point of the [extent](Batch::extent).
    pub fn start_at(&mut self, start: u64) {
        let done = match self.schema.layout.shares_lines() {
            true => self.len().min(start.saturating_sub(self.extent.start) as usize),
            false => self.lines.partition_point(|&line| line < start),
        };
        self.lines.drain(..done);
        self.fields.drop_rows(done);
        #[cfg(feature = "parquet")]
        if let Some(arrays) = &mut self.arrays {
            *arrays = arrays.slice(done, arrays.num_rows() - done);
        }
        self.puzzles.cells.drain(..self.puzzles.cells.len().min(done * self.puzzles.shape.cells()));
        self.faults.retain_mut(|fault| fault.0.checked_sub(done).map(|row| fault.0 = row).is_some());
        self.skipped.named.retain(|named| named.1 >= start);
        self.is_first = false;
    }

    /// The point of the [extent](Batch::extent) at which a row starts, or its end if there is no such row.
    pub fn point_of(&self, row: usize) -> u64 {
        match self.lines.get(row) {
            Some(&line) if !self.schema.layout.shares_lines() => line,
            _ => self.extent.end - (self.len() - row) as u64,
        }
    }

    pub fn len(&self) -> usize {
        self.lines.len()
    }

    pub fn rows(&self) -> Range<usize> {
        0..self.len()
    }

    fn file_of(&self, row: usize) -> &Schema {
        self.mixture.as_ref().map_or(&self.schema, |(files, of_rows)| &files[of_rows[row]])
    }

    pub fn place(&self, row: usize) -> Place<'_> {
        Place { file: &self.file_of(row).file, line: self.lines[row] }
    }

    /// The split that a row is in: by the names of its file, as for `datasets`, or else by its column `split`.
    pub fn split(&self, row: usize) -> Option<Cow<'_, [u8]>> {
        match &self.file_of(row).split {
            Some(split) => Some(split.as_bytes().into()),
            None => Some(self.fields.get(row, self.schema.split_column()?).text()).filter(|split| !split.is_empty()),
        }
    }

    /// A row's puzzle, or why the row is malformed.
    #[inline]
    pub fn puzzle(&self, row: usize) -> Result<&[u8], &str> {
        match self.faults.binary_search_by_key(&row, |fault| fault.0) {
            Ok(at) => Err(&self.faults[at].1),
            Err(_) => Ok(&self.puzzles[row]),
        }
    }

    /// The puzzles, with all their candidates if the file has pencilmarks. A malformed row's has no solution.
    pub fn givens(&self) -> Givens<'_> {
        if !self.schema.notation.has_pencilmarks {
            return Givens::Clues(&self.puzzles);
        }
        let read = |row: usize| {
            self.puzzle(row).ok()?;
            self.schema.notation.read_pencilmarks(trimmed(&self.fields.find(row, &self.schema.puzzle).text())).ok()
        };
        Givens::Pencilmarks(self.rows().map(|row| read(row).unwrap_or(Pencilmarks([0; 81]))).collect())
    }

    /// The puzzles of some rows.
    pub fn puzzles_of(&self, rows: &[usize]) -> Grids {
        let cells = rows.iter().map(|&row| &self.puzzles[row]).collect::<Vec<_>>().concat();
        Grids { shape: self.puzzles.shape, cells }
    }

    /// The rows' statuses, given what a solver made of their puzzles.
    pub fn statuses(&self, solved: impl IntoIterator<Item = Status>) -> Vec<Status> {
        let mut statuses: Vec<Status> = solved.into_iter().collect();
        for fault in &self.faults {
            statuses[fault.0] = Status::Malformed;
        }
        statuses
    }

    /// Reads a row's label. It is [`ParseError::Empty`] if the row has none, or a placeholder such as `NA`.
    #[inline]
    pub fn read_label(&self, row: usize, cells: &mut [u8]) -> Result<(), ParseError> {
        let field = self.fields.find(row, self.schema.label.as_ref().ok_or(ParseError::Empty)?);
        let read = field.read_grid(self.schema.notation, cells);
        read.map_err(|error| if is_placeholder(&field.text()) { ParseError::Empty } else { error })
    }
}
