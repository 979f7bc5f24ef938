//! What the sources of all the files in a run share: their numbering, their pace and their progress.

use std::sync::Arc;

use crate::{
    error::Result,
    files::Placement,
    formats::{Reading, open::Meter, widening::Widening},
    table::{Batch, Part, Parts, Schema, Skipped, numbers::Types},
};

pub(crate) struct Feed<'a> {
    pub reading: Arc<Reading>,
    pub threads: usize,
    /// What a survey has found, if the output has types.
    pub types: Option<Types>,
    /// Whether files that have types of their own are left out, as in a survey.
    pub wants_only_text: bool,
    pub has_one_file: bool,
    /// That of the file that is being read.
    pub placement: Placement,
    widening: Option<Arc<Widening>>,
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
    /// `sizes` are those of the inputs, where they are known.
    pub fn new(parts: &'a mut dyn Parts, reading: Reading, threads: usize, sizes: &[Option<u64>]) -> Feed<'a> {
        Feed {
            reading: Arc::new(reading),
            threads,
            types: None,
            wants_only_text: false,
            has_one_file: sizes.len() == 1,
            placement: Placement::default(),
            widening: None,
            parts,
            files: 0,
            first: None,
            rows: 0,
            total_bytes: sizes.iter().copied().sum(),
            earlier_bytes: 0,
            current_bytes: 0,
            meter: Arc::default(),
        }
    }

    pub fn begin_input(&mut self, meter: &Arc<Meter>, size: Option<u64>) {
        self.earlier_bytes += std::mem::replace(&mut self.current_bytes, size.unwrap_or(0));
        self.meter = Arc::clone(meter);
    }

    pub fn meter(&self) -> Arc<Meter> {
        Arc::clone(&self.meter)
    }

    /// Gives a file its place in the run. Its parts are read by this schema, and then widened.
    pub fn register(&mut self, schema: Schema) -> Arc<Schema> {
        let schema = Arc::new(Schema { index: self.files, first: self.first.clone(), ..schema });
        self.files += 1;
        self.widening = Widening::of(&schema, &self.placement, self.types.as_ref()).map(Arc::new);
        if self.first.is_none() && !schema.is_empty() {
            self.first = Some(Arc::clone(self.widening.as_ref().map_or(&schema, |widening| &widening.schema)));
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
        let part = match self.widening.clone() {
            Some(widening) => Box::new(move |batch: &mut Batch| part(batch).map(|()| widening.apply(batch))),
            None => part,
        };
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
        self.parts.push(Box::new(part), self.done())
    }

    fn done(&self) -> Option<f64> {
        let position = self.earlier_bytes as f64 + self.meter.position().min(self.current_bytes as f64);
        self.total_bytes.map(|total| position / total.max(1) as f64)
    }
}
