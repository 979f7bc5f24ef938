//! Order, back-pressure, progress, cancellation and checkpoints. It knows no command and no format.
//!
//! ```text
//! source ──parts──▶ worker: read, work, encode ──pieces──▶ sinks, in order
//! ```

mod checkpoint;
mod crew;
mod ledger;
mod ordered;
mod out;
mod pace;
mod summary;
mod tally;

use std::{ops::Range, sync::Arc, time::Instant};

pub(crate) use checkpoint::{Checkpoint, Journal, Position};
pub(crate) use crew::Crew;
use ordered::{Outlet, Queue};
pub(crate) use out::Out;
use out::Parcel;
use pace::Pace;
pub use summary::Summary;
pub(crate) use tally::Counter;

use crate::{
    error::{ErrorKind, Result},
    files::Stamps,
    solver::InstructionSet,
    table::{AnySource, Batch, Encoder, Part, Parts, Sink},
};

/// How far a run has got.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The rows that are finished.
    pub rows: u64,
    /// About what share of the work that is, from 0 to 1, if its size is known.
    pub fraction: Option<f64>,
}

/// What a command does with each batch.
pub(crate) type Work<'a> = &'a (dyn Fn(&Batch, &mut Out<'_>) -> Result<()> + Sync);

pub(crate) struct Pipeline<'a> {
    pub threads: usize,
    pub simd: InstructionSet,
    /// The rows in a batch, until one has been timed.
    pub first_rows: usize,
    pub journal: Option<Journal>,
    pub stamps: Stamps,
    /// An error from this ends the run.
    pub on_progress: &'a dyn Fn(Progress) -> Result<()>,
}

struct Task {
    part: Part,
    /// The shares of the source that are done before it and after it.
    span: Option<Range<f64>>,
}

impl Pipeline<'_> {
    /// Has `work` answer each batch of the source. If it gives up, the sinks keep what came before.
    pub fn run(self, source: AnySource, work: Work<'_>, mut sinks: Vec<Box<dyn Sink + '_>>) -> Result<Summary> {
        let Pipeline { threads, simd, first_rows, mut journal, stamps, on_progress } = self;
        let (started, pace) = (Instant::now(), Arc::new(Pace::new(threads, first_rows)));
        let (start, tally) = journal.as_ref().map(Journal::start).unwrap_or_default();
        let mut summary = Summary::new(tally, threads, simd);
        summary.warnings.extend(journal.as_mut().and_then(|journal| journal.warning.take()));

        let feeder_pace = Arc::clone(&pace);
        let feed = move |queue: &mut _| source(&mut Feeder { queue, pace: feeder_pace, start, done: 0.0 });

        let (sender, encoders) = crossbeam_channel::unbounded::<Vec<Box<dyn Encoder>>>();
        for _ in 0..threads {
            _ = sender.send(sinks.iter().map(|sink| sink.encoder()).collect());
        }
        let worker = || (Batch::default(), encoders.try_recv().expect("there is a set for each worker"));
        let do_task = |(batch, encoders): &mut (Batch, Vec<_>), task: Task, outlet: &mut Outlet<Parcel>| {
            (task.part)(batch)?;
            let began = Instant::now();
            let end = Position { source: batch.schema.index, line: batch.extent.end };
            let mut out = Out::new(batch, task.span, encoders, outlet, simd);
            if (Position { line: 0, ..end }) < start {
                batch.start_at(if end.source < start.source { u64::MAX } else { start.line });
            }
            let worked = out.begin(batch).and_then(|()| work(batch, &mut out));
            pace.record(batch.len(), began.elapsed());
            if worked.is_ok() { out.reach(batch, batch.len()) } else { out.send(None).and(worked) }
        };

        let (mut fraction, mut has_rows) = (None, start != Position::default());
        let take = |parcel: Option<Parcel>| {
            if let Some(parcel) = parcel {
                summary.absorb(parcel.tally, parcel.ledger);
                for (sink, piece) in sinks.iter_mut().zip(parcel.pieces) {
                    if let Some(piece) = piece {
                        sink.write(piece)?;
                    }
                }
                if let Some((end, done)) = parcel.end {
                    fraction = done.map(|done| done.min(1.0));
                    has_rows = true;
                    if let Some(journal) = journal.as_mut().filter(|_| end > start) {
                        journal.reach(end, sinks[0].fingerprint(), &summary.tally);
                    }
                }
            }
            if let Some(journal) = &mut journal {
                journal.save_if_due()?;
            }
            on_progress(Progress { rows: summary.puzzles(), fraction })
        };

        let help_sinks = |(_, encoders): &mut (Batch, Vec<Box<dyn Encoder>>)| {
            for encoder in encoders.iter_mut() {
                encoder.help_sink();
            }
        };
        let ran = ordered::run(threads, feed, worker, do_task, help_sinks, take);
        // A file that has changed is the cause of whatever else went wrong.
        let ran = stamps.verify().and(ran);
        let keeps_rows = match &ran {
            Ok(()) => true,
            Err(error) => error.kind() == ErrorKind::GaveUp && has_rows,
        };
        if keeps_rows {
            for sink in sinks {
                sink.finish()?;
            }
            if let Some(journal) = journal {
                journal.close();
            }
        }
        summary.seconds = started.elapsed().as_secs_f64();
        match ran {
            Ok(()) => Ok(summary),
            Err(error) if summary.has_faults() => Err(error.after_faults(summary.alerts())),
            Err(error) => Err(error),
        }
    }
}

struct Feeder<'a> {
    queue: &'a mut Queue<Task, Parcel>,
    pace: Arc<Pace>,
    start: Position,
    done: f64,
}

impl Parts for Feeder<'_> {
    fn start(&self) -> (usize, u64) {
        (self.start.source, self.start.line)
    }

    fn wanted_rows(&mut self, remaining: Option<u64>) -> usize {
        self.pace.rows(remaining)
    }

    fn push(&mut self, part: Part, done: Option<f64>) -> Result<()> {
        let span = done.map(|done| std::mem::replace(&mut self.done, done)..done);
        self.queue.push(Task { part, span })
    }
}
