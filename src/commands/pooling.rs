//! Keeping the splits of a dataset from being pooled unseen.

use std::sync::OnceLock;

use crate::{
    error::{Error, Result},
    pipeline::Out,
    table::{Batch, InputLayout, Origin},
};

const POOLED: &str = "this output would not say which is which. Write a table with the column split, \
                      or take one with sample --where split=NAME, or mix them on purpose with sample --pool";

/// Lets through the rows of only one split.
pub(super) struct OneSplit {
    /// Whether every row will come, so that the names of the files already tell.
    takes_every_row: bool,
    first: OnceLock<Vec<u8>>,
}

impl OneSplit {
    pub fn new(takes_every_row: bool) -> OneSplit {
        OneSplit { takes_every_row, first: OnceLock::new() }
    }

    /// Refuses a second split, unless the output has the column. `whole_lines` says that it has each row's whole line.
    pub fn unless_told_apart(&self, batch: &Batch, rows: &[usize], whole_lines: bool, out: &Out<'_>) -> Result<()> {
        let schema = &batch.schema;
        let Some(column) = schema.split_column() else { return Ok(()) };
        let is_in_line = !schema.is_one_of_splits && !matches!(schema.layout, InputLayout::Text | InputLayout::Typed);
        let is_in_table = out.frame_of(batch, &[]).projection.origins.contains(&Origin::Input(column));
        if is_in_table || whole_lines && is_in_line { Ok(()) } else { self.admit(batch, rows, POOLED) }
    }

    /// Refuses a second split, for this reason.
    pub fn admit(&self, batch: &Batch, rows: &[usize], reason: &str) -> Result<()> {
        let differs = |split: &[u8]| self.first.get_or_init(|| split.to_vec()) != split;
        let mut splits = rows.iter().filter_map(|&row| batch.split(row));
        if self.takes_every_row && batch.schema.is_one_of_splits || splits.any(|split| differs(&split)) {
            return Err(Error::usage(format_args!("the input has several splits, and {reason}")));
        }
        Ok(())
    }
}
