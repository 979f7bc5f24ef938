//! Bytes in a legacy encoding pass through a table, but most formats hold only text.

use super::{Batch, Frame, Origin};
use crate::{
    error::{Error, Result},
    text::excerpt,
};

impl Frame<'_> {
    /// Checks that whatever is to be written of the input is UTF-8.
    pub fn require_text(&self) -> Result<()> {
        for name in &self.projection.names {
            require_text(name, &self.batch.schema.file)?;
        }
        let is_written = |column: usize| {
            let is_source =
                |origin: &Origin| matches!(*origin, Origin::Input(input) | Origin::Either(_, input) if input == column);
            self.projection.carried.is_some() || self.projection.origins.iter().any(is_source)
        };
        (0..self.len()).try_for_each(|index| self.batch.require_text(self.row_of()(index), &is_written))
    }
}

impl Batch {
    /// The same for some columns of one row.
    pub fn require_text(&self, row: usize, is_needed: &dyn Fn(usize) -> bool) -> Result<()> {
        // Rows that a command has made have no fields.
        if self.schema.names.is_empty() || self.fields.record(row).is_ascii() {
            return Ok(());
        }
        for column in (0..self.fields.width(row)).filter(|&column| is_needed(column)) {
            require_text(self.fields.get(row, column).raw, &self.place(row))?;
        }
        Ok(())
    }
}

fn require_text(bytes: &[u8], place: &dyn std::fmt::Display) -> Result<()> {
    if str::from_utf8(bytes).is_ok() {
        return Ok(());
    }
    let cause = format!("{} is not UTF-8; name the encoding of the file, such as windows-1252", excerpt(bytes));
    Err(Error::input(place, cause).see("encoding"))
}
