//! What a command gives its results to.

use std::{mem, sync::Arc};

use super::{
    checkpoint::Position,
    ledger::Ledger,
    ordered::Outlet,
    tally::{Counter, Tally},
};
use crate::{
    error::Result,
    table::{Batch, Column, Encoder, Frame, Piece, Place, Projection, Skip, Skipped},
};

/// A batch that has encoded more than this hands it on before its next frame.
const PIECE_BYTES: usize = 1 << 20;

/// Some results on their way to the sinks.
pub(super) struct Parcel {
    /// One for each sink.
    pub pieces: Vec<Option<Piece>>,
    pub tally: Tally,
    pub ledger: Ledger,
    /// For the last of a batch, where that ends, and the share of the source that is then done.
    pub end: Option<(Position, Option<f64>)>,
}

/// The results of one batch. Methods that name no sink mean the first.
pub(crate) struct Out<'a> {
    encoders: &'a mut [Box<dyn Encoder>],
    projections: Vec<Arc<Projection>>,
    outlet: &'a mut Outlet<Parcel>,
    tally: Tally,
    ledger: Ledger,
}

impl<'a> Out<'a> {
    pub(super) fn new(batch: &Batch, encoders: &'a mut [Box<dyn Encoder>], outlet: &'a mut Outlet<Parcel>) -> Out<'a> {
        Out { encoders, projections: Vec::new(), outlet, tally: Tally::default(), ledger: Ledger::of(batch) }
    }

    pub(super) fn begin(&mut self, batch: &Batch) -> Result<()> {
        let Skipped { counts, named } = &batch.skipped;
        self.count(Counter::SKIPPED_LINES, counts.iter().sum::<u64>() - counts[Skip::File as usize]);
        for (_, line, text) in named.iter().filter(|each| matches!(each.0, Skip::Title | Skip::Footer)) {
            let place = Place { file: &batch.schema.file, line: *line };
            self.notice(place, "skipped", || format!("{text} looks nothing like a puzzle"));
        }
        let opens_output = batch.is_first && batch.schema.first.is_none() && !batch.schema.is_empty();
        self.count(Counter::PUZZLES, batch.len() as u64);
        let begun = self.encoders.iter_mut().map(|encoder| encoder.begin(&batch.schema, opens_output));
        self.projections = begun.collect::<Result<_>>()?;
        Ok(())
    }

    /// A frame with a result for each row of the batch.
    pub fn frame<'v>(&self, batch: &'v Batch) -> Frame<'v> {
        Frame::new(batch, None, Arc::clone(&self.projections[0]))
    }

    /// A frame with a result for each of these rows, which may repeat.
    pub fn frame_of<'v>(&self, batch: &'v Batch, rows: &'v [usize]) -> Frame<'v> {
        self.frame_for(0, batch, rows)
    }

    pub fn frame_for<'v>(&self, sink: usize, batch: &'v Batch, rows: &'v [usize]) -> Frame<'v> {
        Frame::new(batch, Some(rows), Arc::clone(&self.projections[sink]))
    }

    /// Writes a frame. A command with many results for each row writes several, of a few thousand each.
    pub fn write(&mut self, frame: Frame<'_>) -> Result<()> {
        self.write_to(0, frame)
    }

    pub fn write_to(&mut self, sink: usize, frame: Frame<'_>) -> Result<()> {
        if self.encoders[sink].pending_bytes() > PIECE_BYTES {
            self.send(None)?;
        }
        self.encoders[sink].encode(&frame)
    }

    /// Whether a column will be written, so that a costly one can be left out.
    pub fn wants(&self, column: Column) -> bool {
        self.projections.iter().any(|projection| projection.wants(column))
    }

    /// Whether the run has ended, so that a slow batch may as well.
    pub fn has_stopped(&self) -> bool {
        self.outlet.has_stopped()
    }

    /// The same, to be asked while results are being written.
    pub fn stop_signal(&self) -> impl Fn() -> bool + use<> {
        self.outlet.stop_signal()
    }

    /// Adds to a count in the summary.
    pub fn count(&mut self, counter: impl Into<Counter>, count: u64) {
        self.tally.add(counter.into().0, count);
    }

    /// Has the summary name a line, if it is among the first few of its kind.
    #[cold]
    pub fn notice(&mut self, place: Place<'_>, kind: &str, detail: impl FnOnce() -> String) {
        self.tally.notice(place, kind, detail);
    }

    /// Runs `action` after that of the batch before, and before that of the next. A command that calls this must do so
    /// once for every batch, even one with no rows.
    pub fn in_order<T>(&mut self, action: impl FnOnce() -> T) -> T {
        let _turn = self.outlet.take_turn();
        action()
    }

    /// Hands on what has been written.
    pub(super) fn send(&mut self, end: Option<(Position, Option<f64>)>) -> Result<()> {
        let pieces = self.encoders.iter_mut().map(|encoder| encoder.take()).collect::<Result<_>>()?;
        self.tally.notices.sort_by_key(|notice| notice.line);
        self.outlet.send(Parcel { pieces, tally: mem::take(&mut self.tally), ledger: mem::take(&mut self.ledger), end })
    }
}
