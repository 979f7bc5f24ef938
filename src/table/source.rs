//! Where rows come from.

use std::{ops::Range, sync::Arc};

use super::{batch::Batch, schema::Schema};
use crate::error::Result;

/// Some rows that a worker can read and parse alone: a range of bytes, a row group, some indices.
///
/// Parts are started in the order in which they were handed out, so one may wait for a word from the one before.
pub(crate) type Part = Box<dyn FnOnce(&mut Batch) -> Result<()> + Send>;

/// Whoever takes the parts of a source.
pub(crate) trait Parts {
    /// The first file that an earlier run has not finished, by its index, and the point of its
    /// [extent](Batch::extent) that was reached. Rows before that are dropped, so a source may as well leave them out.
    fn start(&self) -> (usize, u64);

    /// About how many rows the next part should have. `remaining` is about how many are left, if that is known.
    fn wanted_rows(&mut self, remaining: Option<u64>) -> usize;

    /// Takes a part. `done` is the share of the whole source that ends with it, if that is known.
    fn push(&mut self, part: Part, done: Option<f64>) -> Result<()>;
}

/// All the rows of a run. It runs on a thread of its own, which should leave all that it can to the parts.
pub(crate) trait Source: Send + 'static {
    fn hand_out(self, parts: &mut dyn Parts) -> Result<()>;

    fn boxed(self) -> AnySource
    where
        Self: Sized,
    {
        Box::new(|parts| self.hand_out(parts))
    }
}

/// A [`Source`] of any type, so that the pipeline is compiled once.
pub(crate) type AnySource = Box<dyn FnOnce(&mut dyn Parts) -> Result<()> + Send>;

/// Rows that are nothing but a number, which stands as their line.
pub(crate) struct Indices {
    pub schema: Arc<Schema>,
    pub range: Range<u64>,
    pub max_rows: usize,
}

impl Source for Indices {
    fn hand_out(self, parts: &mut dyn Parts) -> Result<()> {
        let Range { start, end } = self.range;
        let mut next = start.max(parts.start().1);
        loop {
            let remaining = end.saturating_sub(next);
            let rows = remaining.min(parts.wanted_rows(Some(remaining)).min(self.max_rows) as u64);
            let schema = Arc::clone(&self.schema);
            let indices = next..next + rows;
            let part = move |batch: &mut Batch| {
                batch.reset(&schema);
                batch.lines.extend(indices.clone());
                batch.is_first = indices.start == start;
                batch.extent = indices;
                Ok(())
            };
            next += rows;
            let done = (next - start) as f64 / end.saturating_sub(start).max(1) as f64;
            parts.push(Box::new(part), Some(done))?;
            if next >= end {
                return Ok(());
            }
        }
    }
}
