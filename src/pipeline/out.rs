//! What a command gives its results to.

use std::{mem, ops::Range, sync::Arc};

use super::{
    checkpoint::Position,
    ledger::Ledger,
    ordered::Outlet,
    tally::{Counter, Tally},
};
use crate::{
    error::Result,
    solver::InstructionSet,
    table::{Batch, Column, Encoder, Frame, Piece, Place, Projection, Skip},
    workers::{Loan, Workers},
};

/// A batch that has encoded more than this hands it on before its next frame.
const PIECE_BYTES: usize = 1 << 20;

/// Some results on their way to the sinks.
pub(super) struct Parcel {
    /// One for each sink.
    pub pieces: Vec<Option<Piece>>,
    pub tally: Tally,
    pub ledger: Ledger,
    /// If they end where a row does: that place, and the share of the source that is then done.
    pub end: Option<(Position, Option<f64>)>,
}

/// The results of one batch. Methods that name no sink mean the first.
pub(crate) struct Out<'a> {
    encoders: &'a mut [Box<dyn Encoder>],
    projections: Vec<Arc<Projection>>,
    outlet: &'a mut Outlet<Parcel>,
    simd: InstructionSet,
    tally: Tally,
    ledger: Ledger,
    /// The shares of the source that are done before the batch and after it.
    span: Option<Range<f64>>,
    /// The rows that have been counted, and the line at which they end.
    reached: (usize, u64),
}

impl<'a> Out<'a> {
    pub(super) fn new(
        batch: &Batch,
        span: Option<Range<f64>>,
        encoders: &'a mut [Box<dyn Encoder>],
        outlet: &'a mut Outlet<Parcel>,
        simd: InstructionSet,
    ) -> Out<'a> {
        let (tally, ledger) = (Tally::default(), Ledger::of(batch));
        Out { encoders, projections: Vec::new(), outlet, simd, tally, ledger, span, reached: (0, 0) }
    }

    pub(super) fn begin(&mut self, batch: &Batch) -> Result<()> {
        let counts = batch.skipped.counts;
        self.count(Counter::SKIPPED_LINES, counts.iter().sum::<u64>() - counts[Skip::File as usize]);
        let opens_output = batch.is_first && batch.schema.first.is_none() && !batch.schema.is_empty();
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

    pub fn write_to(&mut self, sink: usize, mut frame: Frame<'_>) -> Result<()> {
        while let Some(front) = frame.split_off_front() {
            self.encode(sink, &front)?;
        }
        self.encode(sink, &frame)
    }

    fn encode(&mut self, sink: usize, frame: &Frame<'_>) -> Result<()> {
        if self.encoders[sink].pending_bytes() > PIECE_BYTES {
            self.send(None)?;
        }
        self.encoders[sink].encode(frame)
    }

    /// Whether a column will be written, so that a costly one can be left out.
    pub fn wants(&self, column: Column) -> bool {
        self.projections.iter().any(|projection| projection.wants(column))
    }

    /// This thread, for a batch function. It is stopped when the run ends.
    pub fn workers(&self) -> Workers<'static> {
        Workers::default().threads(1).simd(self.simd).stop_when(self.outlet.stop_signal())
    }

    pub fn lanes(&self) -> Loan {
        Workers::default().simd(self.simd).lanes()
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

    /// Hands on the results of the rows before this one, so that the progress and a checkpoint include them.
    pub(super) fn reach(&mut self, batch: &Batch, row: usize) -> Result<()> {
        let end_line = batch.lines.get(row).copied().unwrap_or(u64::MAX);
        let (first_row, first_line) = mem::replace(&mut self.reached, (row, end_line));
        self.count(Counter::PUZZLES, (row - first_row) as u64);
        let named = batch.skipped.named.iter().filter(|each| (first_line..end_line).contains(&each.1));
        for (_, line, text) in named.filter(|each| matches!(each.0, Skip::Title | Skip::Footer)) {
            let place = Place { file: &batch.schema.file, line: *line };
            self.notice(place, "skipped", || format!("{text} looks nothing like a puzzle"));
        }
        let share_left = (batch.len() - row) as f64 / batch.len().max(1) as f64;
        let done = self.span.as_ref().map(|span| span.end - share_left * (span.end - span.start));
        self.send(Some((Position { source: batch.schema.index, line: batch.point_of(row) }, done)))
    }

    /// Hands on what has been written.
    pub(super) fn send(&mut self, end: Option<(Position, Option<f64>)>) -> Result<()> {
        let pieces = self.encoders.iter_mut().map(|encoder| encoder.take()).collect::<Result<_>>()?;
        self.tally.notices.sort_by_key(|notice| notice.line);
        self.outlet.send(Parcel { pieces, tally: mem::take(&mut self.tally), ledger: mem::take(&mut self.ledger), end })
    }
}
