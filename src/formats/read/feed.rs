//! What the sources of all the files in a run share: their numbering, their pace and their progress.

use std::sync::Arc;

use crate::{
    error::Result,
    formats::{Reading, open::Meter},
    table::{Batch, Part, Parts, Schema, Skipped},
};

pub(crate) struct Feed<'a> {
    pub reading: Arc<Reading>,
    #[cfg_attr(not(feature = "parquet"), expect(dead_code))]
    pub threads: usize,
    parts: &'a mut dyn Parts,
    files: usize,
    first: Option<Arc<Schema>>,
    rows: u64,
    /// The sizes of all the inputs, of those that are finished, and of the one that is being read.
    total_bytes: Option<u64>,
    earlier_bytes: u64,
    current_bytes: u64,
    meter: Arc<Meter>,
}

impl<'a> Feed<'a> {
    pub fn new(parts: &'a mut dyn Parts, reading: Reading, threads: usize, total_bytes: Option<u64>) -> Feed<'a> {
        let (files, first, rows, earlier_bytes, current_bytes, meter) = Default::default();
        Feed {
            reading: Arc::new(reading),
            threads,
            parts,
            files,
            first,
            rows,
            total_bytes,
            earlier_bytes,
            current_bytes,
            meter,
        }
    }

    pub fn begin_input(&mut self, meter: &Arc<Meter>, size: Option<u64>) {
        self.earlier_bytes += std::mem::replace(&mut self.current_bytes, size.unwrap_or(0));
        self.meter = Arc::clone(meter);
    }

    pub fn meter(&self) -> Arc<Meter> {
        Arc::clone(&self.meter)
    }

    /// Gives a file its place in the run.
    pub fn register(&mut self, schema: Schema) -> Arc<Schema> {
        let schema = Arc::new(Schema { index: self.files, first: self.first.clone(), ..schema });
        self.files += 1;
        if !schema.is_empty() {
            self.first.get_or_insert_with(|| Arc::clone(&schema));
        }
        schema
    }

    /// About how many rows the next part should have.
    pub fn wanted_rows(&mut self) -> usize {
        let remaining =
            self.done().filter(|&done| done > 0.0).map(|done| (self.rows as f64 * (1.0 / done - 1.0)) as u64);
        self.parts.wanted_rows(remaining)
    }

    /// Hands out a part of about so many rows.
    pub fn push(&mut self, rows: usize, part: Part) -> Result<()> {
        self.rows += rows as u64;
        self.parts.push(part, self.done())
    }

    /// Has the summary name a file that is not read.
    pub fn pass_over(&mut self, name: &str, reason: &'static str) -> Result<()> {
        let schema = Arc::new(Schema { index: self.files, file: name.to_owned(), ..Schema::default() });
        let part = move |batch: &mut Batch| {
            batch.reset(&schema);
            batch.skipped = Skipped::file(reason);
            Ok(())
        };
        self.push(0, Box::new(part))
    }

    fn done(&self) -> Option<f64> {
        let position = self.earlier_bytes as f64 + self.meter.position().min(self.current_bytes as f64);
        self.total_bytes.map(|total| position / total.max(1) as f64)
    }
}
