//! Held rows as a source.

use std::sync::Arc;

use super::{Held, take_record};
use crate::{
    error::Result,
    table::{Batch, Parts, Schema, Source, numbers::Types, wire::take_number},
};

/// It is fixed, so that the rows that a summary names do not depend on timing.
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
    fn hand_out(mut self, parts: &mut dyn Parts) -> Result<()> {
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
        let earliest_alike = |file: &Arc<Schema>| files.iter().position(|other| other.has_columns_of(file));
        let kinds: Vec<usize> = files.iter().filter_map(earliest_alike).collect();
        for index in 0..self.buckets.len() {
            let bucket = Arc::new(self.take_bucket(index)?);
            let (mut rest, mut rows) = (&bucket[..], Vec::new());
            while let Some((rank, mut packed)) = take_record(&mut rest) {
                let (file, end) = (take_number(&mut packed) as usize, bucket.len() - rest.len());
                rows.push((rank, file, end - packed.len()..end));
            }
            rows.sort_unstable_by_key(|(rank, file, span)| (*rank, *file, &bucket[span.clone()]));
            // Files with the same columns share batches, or a shuffled folder would have one for each row.
            let largest = rows.iter().map(|row| row.2.len()).max().unwrap_or(1);
            let part_rows = PART_ROWS.min(PART_BYTES.div_ceil(largest));
            for rows in rows.chunk_by(|a, b| kinds[a.1] == kinds[b.1]).flat_map(|run| run.chunks(part_rows)) {
                let kind = kinds[rows[0].1];
                let (files, bucket, rows) = (Arc::clone(&files), Arc::clone(&bucket), rows.to_vec());
                let part = move |batch: &mut Batch| {
                    batch.reset(&files[kind]);
                    batch.unpack(rows.iter().map(|row| &bucket[row.2.clone()]))?;
                    batch.mark_numbers();
                    batch.mixture = Some((files, rows.iter().map(|row| row.1).collect()));
                    Ok(())
                };
                parts.push(Box::new(part), Some((index + 1) as f64 / self.buckets.len() as f64))?;
            }
        }
        Ok(())
    }
}
