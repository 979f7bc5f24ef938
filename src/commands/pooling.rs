//! Keeping the splits of a dataset from being pooled unseen.

use std::sync::OnceLock;

use crate::{
    error::{Error, Result},
    pipeline::Out,
    table::{Batch, Layout, Origin},
    text::excerpt,
};

const POOLED: &str = "this output would not say which is which. Write a table with the column split, \
                      or take one with sample --where split=NAME, or mix them on purpose with sample --pool";

/// Lets through the rows of only one split.
#[derive(Default)]
pub(super) struct OneSplit(OnceLock<Vec<u8>>);

impl OneSplit {
    /// Refuses a second split, unless the output has the column. `whole_lines` says that it has each row's whole line.
    pub fn unless_told_apart(&self, batch: &Batch, rows: &[usize], whole_lines: bool, out: &Out<'_>) -> Result<()> {
        let schema = &batch.schema;
        let Some(column) = schema.split_column() else { return Ok(()) };
        let is_in_line = !schema.is_one_of_splits && !matches!(schema.layout, Layout::Text | Layout::Typed);
        let is_in_table = out.frame_of(batch, &[]).projection.origins.contains(&Origin::Input(column));
        if is_in_table || whole_lines && is_in_line { Ok(()) } else { self.admit(batch, rows, POOLED) }
    }

    /// Refuses a second split, for this reason.
    pub fn admit(&self, batch: &Batch, rows: &[usize], reason: &str) -> Result<()> {
        for split in rows.iter().filter_map(|&row| batch.split(row)) {
            let first = self.0.get_or_init(|| split.to_vec());
            if **first != *split {
                let mut names = [excerpt(first), excerpt(&split)];
                names.sort();
                return Err(Error::usage(format_args!(
                    "the input has the splits {}, and {reason}",
                    names.join(" and ")
                )));
            }
        }
        Ok(())
    }
}
