//! Mined puzzles as the rows of a run. Each family is like a file of its own, with its name.

use std::{
    sync::{Arc, mpsc},
    thread,
};

use super::logbook::Logbook;
use crate::{
    error::{Error, Result},
    mine::{Known, Merger, Mined, Options},
    table::{Batch, Parts, Schema, Source},
    workers::Workers,
};

pub(super) struct Families {
    pub options: Options,
    pub known: Arc<Known>,
    pub logbook: Logbook,
    pub schema: Arc<Schema>,
    pub workers: Workers<'static>,
}

impl Source for Families {
    fn hand_out(self, parts: &mut dyn Parts) -> Result<()> {
        let Families { options, known, logbook, schema, workers } = self;
        let mut merger = Merger::new(&options, &known)?;
        let mut rows = Rows { schema, count: options.count, next: 0, parts };
        if options.count == 0 {
            return rows.push(&[]);
        }
        logbook.replay(&mut |harvest| {
            let is_next = !merger.is_done() && merger.expects(&harvest);
            if is_next {
                rows.hand_out(&merger.add(harvest)?)?;
            }
            Ok(is_next)
        })?;
        // The parts must stay on this thread.
        let (sender, families) = mpsc::sync_channel(0);
        thread::scope(|scope| {
            let mining = scope.spawn(move || {
                let mut send = |mined| sender.send(mined).map_err(|_| Error::interrupted());
                merger.run(&known, &workers, &|harvest| logbook.append(harvest), &mut send)
            });
            for mined in families {
                rows.hand_out(&mined)?;
            }
            mining.join().expect("mining does not panic")
        })
    }
}

struct Rows<'a> {
    schema: Arc<Schema>,
    count: u64,
    /// The number of the next row, which stands as its line.
    next: u64,
    parts: &'a mut dyn Parts,
}

impl Rows<'_> {
    /// Hands out those of one family's puzzles that no earlier run has written.
    fn hand_out(&mut self, family: &[Mined]) -> Result<()> {
        let written = self.parts.start().1.saturating_sub(self.next).min(family.len() as u64);
        self.next += written;
        let mut rest = &family[written as usize..];
        while !rest.is_empty() {
            let some;
            (some, rest) = rest.split_at(self.parts.wanted_rows(Some(self.count - self.next)).clamp(1, rest.len()));
            self.push(some)?;
        }
        Ok(())
    }

    fn push(&mut self, mined: &[Mined]) -> Result<()> {
        let (extent, mined) = (self.next..self.next + mined.len() as u64, mined.to_vec());
        let file = mined.first().map(|first| first.family.to_string()).unwrap_or_default();
        let schema = Arc::new(Schema { file, ..Schema::clone(&self.schema) });
        self.next = extent.end;
        let part = move |batch: &mut Batch| {
            batch.reset(&schema);
            batch.puzzles.cells.extend(mined.iter().flat_map(|each| each.puzzle.digits()));
            batch.lines.extend(extent.clone());
            (batch.is_first, batch.extent) = (extent.start == 0, extent);
            Ok(())
        };
        self.parts.push(Box::new(part), Some(self.next as f64 / self.count.max(1) as f64))
    }
}
