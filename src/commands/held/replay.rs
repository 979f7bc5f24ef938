//! Held rows as a source.

use std::{io, ops::Range, sync::Arc};

use super::{Held, failed, sorter::Sorted};
use crate::{
    error::Result,
    table::{Batch, Parts, Schema, Source, numbers::Types},
};

/// They are fixed, so that the rows that a summary names do not depend on timing.
const PART_ROWS: usize = 512;
const PART_BYTES: usize = 2 << 20;

impl Held {
    /// Puts the rows under the columns of a file from another run, as if they had followed it. `types` is what they hold
    /// themselves, if the output has types.
    pub fn follow(&mut self, first: &Arc<Schema>, types: Option<&Types>) {
        let follower = |schema: &Arc<Schema>| {
            let types = types.map(|types| types.after(first, schema)).unwrap_or_default();
            Arc::new(Schema { first: Some(Arc::clone(first)), types, ..(**schema).clone() })
        };
        self.files = self.files.iter().map(follower).chain([Arc::clone(first)]).collect();
    }
}

impl Source for Held {
    fn hand_out(self, parts: &mut dyn Parts) -> Result<()> {
        let files: Arc<[Arc<Schema>]> = self.files.as_slice().into();
        // Each file starts with no rows, and the one that names the columns goes first.
        let (leaders, followers): (Vec<_>, Vec<_>) = files.iter().cloned().partition(|file| file.first.is_none());
        for schema in leaders.into_iter().chain(followers) {
            let start = move |batch: &mut Batch| {
                batch.reset(&schema);
                batch.is_first = true;
                Ok(())
            };
            parts.push(Box::new(start), None)?;
        }
        // Files with the same columns share batches, or a shuffled folder would have one for each row.
        let earliest_alike = |file: &Arc<Schema>| files.iter().position(|other| other.has_columns_of(file));
        let kinds: Vec<usize> = files.iter().filter_map(earliest_alike).collect();
        let unreadable = |error| failed(&self.folder, error);
        let mut sorted = self.sorter.finish(self.kept).map_err(unreadable)?;
        let mut done = 0;
        while let Some(first) = sorted.peek().map_err(unreadable)? {
            let kind = kinds[first.file as usize];
            let rows = Rows::take(&mut sorted, |file| kinds[file] == kind).map_err(unreadable)?;
            done += rows.spans.len();
            let files = Arc::clone(&files);
            let part = move |batch: &mut Batch| {
                batch.reset(&files[kind]);
                batch.unpack(rows.spans.into_iter().map(|span| &rows.bytes[span]))?;
                batch.mark_numbers();
                batch.mixture = Some((files, rows.files));
                Ok(())
            };
            parts.push(Box::new(part), Some(done as f64 / self.rows as f64))?;
        }
        Ok(())
    }
}

/// Those of one part.
#[derive(Default)]
struct Rows {
    bytes: Vec<u8>,
    spans: Vec<Range<usize>>,
    files: Vec<usize>,
}

impl Rows {
    /// The next rows, as long as they fit a part and are from files that are alike.
    fn take(sorted: &mut Sorted, is_alike: impl Fn(usize) -> bool) -> io::Result<Rows> {
        let mut rows = Rows::default();
        while rows.spans.len() < PART_ROWS
            && rows.bytes.len() < PART_BYTES
            && let Some(next) = sorted.peek()?.filter(|next| is_alike(next.file as usize))
        {
            let start = rows.bytes.len();
            sorted.take(&mut rows.bytes)?;
            rows.spans.push(start..rows.bytes.len());
            rows.files.push(next.file as usize);
        }
        Ok(rows)
    }
}
