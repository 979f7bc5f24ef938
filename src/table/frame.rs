//! A command's answer to a batch.

use std::sync::Arc;

use super::{
    batch::Batch,
    column::{Column, Value},
    projection::{Origin, Projection},
};
use crate::grid::clue_count;

/// A row may have any number of results, each of which repeats its fields. No more than this is encoded at once.
const MAX_BYTES: usize = 1 << 20;

/// Some rows of a batch, and the values that a command adds to them. Only those that will be written are computed.
pub(crate) struct Frame<'a> {
    pub batch: &'a Batch,
    pub projection: Arc<Projection>,
    /// The row of the batch that each result belongs to. `None` is each row once.
    rows: Option<&'a [usize]>,
    /// For each column of the projection, the command's values, if it has given any.
    columns: Vec<Vec<Value<'a>>>,
    results: Vec<Value<'a>>,
}

impl<'a> Frame<'a> {
    pub fn new(batch: &'a Batch, rows: Option<&'a [usize]>, projection: Arc<Projection>) -> Frame<'a> {
        let columns = vec![Vec::new(); projection.origins.len()];
        let frame = Frame { batch, projection, rows, columns, results: Vec::new() };
        let row = frame.row_of();
        frame
            .fill(Column::FILE, |index| Value::Text(batch.place(row(index)).file.into()))
            .fill(Column::LINE, |index| Value::Integer(batch.lines[row(index)]))
            .fill(Column::CLUES, |index| {
                batch.puzzle(row(index)).map_or(Value::Null, |puzzle| Value::Integer(clue_count(puzzle) as u64))
            })
    }

    /// Gives a column a value for each result, if it is to be written. One that is not filled is null.
    #[inline]
    pub fn fill(mut self, column: Column, value: impl Fn(usize) -> Value<'a>) -> Frame<'a> {
        let indices = 0..self.len();
        for (values, origin) in self.columns.iter_mut().zip(&self.projection.origins) {
            if origin.column() == Some(column) {
                *values = indices.clone().map(&value).collect();
            }
        }
        self
    }

    /// The same for a column that rewrites several of the input's. `value` gets which one, and then the result.
    pub fn fill_over(mut self, column: Column, value: impl Fn(usize, usize) -> Value<'a>) -> Frame<'a> {
        let indices = 0..self.len();
        for (values, &origin) in self.columns.iter_mut().zip(&self.projection.origins) {
            if let Origin::Either(own, input) = origin
                && own == column
            {
                *values = indices.clone().map(|index| value(input, index)).collect();
            }
        }
        self
    }

    /// Gives what each result is by itself, if the format has no columns.
    #[inline]
    pub fn alone(mut self, value: impl Fn(usize) -> Value<'a>) -> Frame<'a> {
        if !self.has_columns() {
            self.results = (0..self.len()).map(value).collect();
        }
        self
    }

    /// Takes off the first results, if there are more than should be encoded at once.
    pub fn split_off_front(&mut self) -> Option<Frame<'a>> {
        let rows = self.rows.filter(|_| self.has_columns())?;
        let mut bytes = 0;
        let count = rows.iter().position(|&row| {
            let is_full = bytes >= MAX_BYTES;
            bytes += self.batch.fields.size(row);
            is_full
        })?;
        self.rows = Some(&rows[count..]);
        let columns = self.columns.iter_mut().map(|values| values.drain(..count.min(values.len())).collect()).collect();
        let projection = Arc::clone(&self.projection);
        Some(Frame { batch: self.batch, projection, rows: Some(&rows[..count]), columns, results: Vec::new() })
    }

    pub fn has_columns(&self) -> bool {
        !self.columns.is_empty()
    }

    /// The number of results.
    pub fn len(&self) -> usize {
        self.rows.map_or(self.batch.len(), <[usize]>::len)
    }

    /// Gives the row of the batch that a result belongs to.
    #[inline]
    pub fn row_of(&self) -> impl Fn(usize) -> usize + Copy + use<'a> {
        let rows = self.rows;
        move |index| rows.map_or(index, |rows| rows[index])
    }

    /// The command's value for a result, by the column's place in the projection.
    #[inline]
    pub fn value(&self, column: usize, index: usize) -> &Value<'a> {
        self.columns[column].get(index).unwrap_or(&Value::Null)
    }

    /// What [`Frame::alone`] gave.
    pub fn results(&self) -> &[Value<'a>] {
        &self.results
    }
}
