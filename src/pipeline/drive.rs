//! Putting a run together, from its settings to its summary.

use std::{
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Instant,
};

use serde_json::{Map, Value, json};

use super::{
    Buffers, Job, Out, Piece, Progress, Run, Summary,
    feed::{ChunkFeeder, Feeder, Part, Task},
    ordered::{self, Outlet, Queue},
    pace::Pace,
    resume::Resumable,
    tally::{PUZZLES, SKIPPED_LINES, Tally},
    writer::{Destination, Writer},
};
use crate::{
    Format, Input,
    error::{Error, ErrorKind, Result},
    input::{self, Parsed, Rows},
    output::{Encoder, Packer, Packing, Planner},
    text::excerpt,
};

/// About a puzzle for each lane.
const FIRST_CHUNK_BYTES: usize = 2 << 10;

/// Small enough that a chunk, its grids and its results stay near the core.
const MAX_CHUNK_BYTES: usize = 256 << 10;

/// More would only use up memory and process IDs.
const MAX_THREADS: usize = 1024;

impl<'a> Run<'a> {
    /// Has `work` give the results for each chunk of rows. Each worker has a state from `init`.
    pub(crate) fn map_rows<S>(
        self,
        job: Job,
        init: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, Rows<'_>, &mut Out<'_>) -> Result<()> + Sync,
    ) -> Result<Summary> {
        let sizes = self.inputs.iter().map(Input::size).collect::<Result<Vec<_>>>()?;
        let size = sizes.into_iter().sum::<Option<u64>>();
        let bounds = self.chunk_bytes.map_or(1..=MAX_CHUNK_BYTES, |bytes| bytes..=bytes);
        let (hints, pace) = (self.hints.clone(), Pace::new(self.threads, FIRST_CHUNK_BYTES, bounds));
        let (inputs, driver) = self.open(job, pace)?;

        let (bytes_read, buffers) = (Arc::new(AtomicU64::new(0)), driver.feeder.buffers.clone());
        let counter = Arc::clone(&bytes_read);
        let (summary, bytes) = driver.drive(
            move |feeder, queue| input::read(inputs, &hints, &counter, &mut ChunkFeeder::new(feeder, queue, size)),
            || (init(), Parsed::default()),
            |(state, parsed), Part { chunk, first_line }, out| {
                let rows = Rows::parse(&chunk, first_line, parsed);
                out.count(PUZZLES, rows.len() as u64);
                out.count(SKIPPED_LINES, rows.skipped_lines());
                work(state, rows, out)?;
                for (line, text) in chunk.prose.iter().filter(|prose| prose.0 >= first_line) {
                    out.notice(&chunk.source, *line, "skipped", || {
                        format!("{} looks nothing like a puzzle", excerpt(text))
                    });
                }
                out.tally.notices.sort_by_key(|notice| notice.line);
                buffers.give_back(chunk.text);
                Ok(())
            },
            |_| size.map(|size| bytes_read.load(Relaxed) as f64 / size.max(1) as f64),
        )?;
        Ok(Summary { bytes, ..summary })
    }

    /// Has `work` give the results for each batch of indices, of at most `max_batch`. There is no input. If it gives
    /// up, what it wrote before is kept.
    pub(crate) fn produce<S>(
        self,
        job: Job,
        indices: Range<u64>,
        max_batch: usize,
        init: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, Range<u64>, &mut Out<'_>) -> Result<()> + Sync,
    ) -> Result<Summary> {
        if !self.inputs.is_empty() {
            return Err(Error::usage(format_args!("{} takes no input", job.command)));
        }
        let (total, pace) = (indices.end.saturating_sub(indices.start), Pace::new(self.threads, 1, 1..=max_batch));
        let (_, driver) = self.open(job, pace)?;
        let counted_work = |state: &mut S, batch: Range<u64>, out: &mut Out<'_>| {
            out.count(PUZZLES, batch.end - batch.start);
            work(state, batch, out)
        };
        let feed = move |feeder: Feeder, queue: &mut _| feeder.feed_indices(indices, queue);
        Ok(driver.drive(feed, init, counted_work, |rows| Some(rows as f64 / total.max(1) as f64))?.0)
    }

    /// The format that the results will have.
    pub(crate) fn resolved_format(&self) -> Result<Format> {
        let by_default = if self.select.is_some() { Format::Csv } else { Format::Lines };
        let format = self.format.or(self.output.extensions()?.0).unwrap_or(by_default);
        if self.select.is_some() && !format.has_columns() {
            return Err(Error::usage("--select needs a format with columns: csv, tsv or jsonl"));
        }
        Ok(format)
    }

    fn open(self, job: Job, pace: Pace) -> Result<(Vec<Input>, Driver<'a>)> {
        let started = Instant::now();
        if self.threads > MAX_THREADS {
            return Err(Error::usage(format_args!(
                "{} threads are too many; the limit is {MAX_THREADS}",
                self.threads
            )));
        }
        self.output.spare(&self.inputs)?;
        let (format, packing) = (self.resolved_format()?, self.output.extensions()?.1);
        let destination = match self.resume {
            true => Destination::Resumable(Box::new(Resumable::open(&self.output, &self.inputs, self.options(&job)?)?)),
            false => Destination::Plain(self.output.open()?),
        };
        let is_terminal = matches!(&destination, Destination::Plain(sink) if sink.is_terminal);
        let packing = if is_terminal { Packing::Terminal } else { packing };
        let buffers = Buffers::new(8 * self.threads + 8);
        let writer = Writer::new(destination, format, packing, buffers.clone())?;
        let planner = Planner::new(format, job.columns, self.select);
        let feeder = Feeder { planner, pace: Arc::new(pace), buffers, start: writer.start };
        let (threads, simd, on_progress) = (self.threads, self.simd, self.on_progress);
        Ok((self.inputs, Driver { started, threads, simd, packing, feeder, writer, on_progress }))
    }

    /// Everything but the inputs that the results depend on.
    fn options(&self, job: &Job) -> Result<Value> {
        let Some(Value::Object(own)) = &job.options else {
            return Err(Error::usage(format_args!("{} cannot be resumed", job.command)));
        };
        let mut options = json!(self.hints);
        options["command"] = json!(job.command);
        options["format"] = json!(self.resolved_format()?);
        options["select"] = json!(self.select);
        own.iter().for_each(|(key, value)| options[key] = value.clone());
        Ok(options)
    }
}

/// A run whose output is open.
struct Driver<'a> {
    started: Instant,
    threads: usize,
    simd: crate::InstructionSet,
    packing: Packing,
    feeder: Feeder,
    writer: Writer<'a>,
    on_progress: Option<super::run::Hook<'a>>,
}

impl Driver<'_> {
    /// Gives the summary, and the total size of the tasks. `fraction` turns the rows so far into a share of the work.
    fn drive<W: Send + 'static, S>(
        self,
        feed: impl FnOnce(Feeder, &mut Queue<Task<W>, Piece>) -> Result<()> + Send + 'static,
        init: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, W, &mut Out<'_>) -> Result<()> + Sync,
        fraction: impl Fn(u64) -> Option<f64>,
    ) -> Result<(Summary, u64)> {
        let Driver { started, threads, simd, packing, feeder, mut writer, mut on_progress } = self;
        let (pace, buffers) = (Arc::clone(&feeder.pace), feeder.buffers.clone());
        let do_task =
            |(state, encoder, packer): &mut (S, Encoder, Packer), task: Task<W>, outlet: &mut Outlet<Piece>| {
                let began = Instant::now();
                encoder.bytes.extend_from_slice(&task.header);
                let (tally, statuses) = <(Tally, _)>::default();
                let mut out = Out { plan: &task.plan, encoder, packer, outlet, buffers: &buffers, tally, statuses };
                let done = work(state, task.work, &mut out);
                pace.record(task.size, began.elapsed());
                out.send(done.is_ok().then_some((task.end, task.size))).and(done)
            };
        let take = |piece: Option<Piece>| {
            piece.map_or(Ok(()), |piece| writer.take(piece))?;
            writer.save_checkpoint_if_due()?;
            let rows = writer.tally.count(PUZZLES);
            let progress = Progress { rows, fraction: fraction(rows).map(|share| share.min(1.0)) };
            let is_stopped = on_progress.as_mut().is_some_and(|hook| hook(progress).is_break());
            if is_stopped { Err(Error::interrupted()) } else { Ok(()) }
        };
        let worker = || (init(), Encoder::default(), Packer::new(packing));
        if let Err(error) = ordered::run(threads, move |queue| feed(feeder, queue), worker, do_task, take) {
            if error.kind() == ErrorKind::GaveUp && writer.units > 0 {
                writer.commit()?;
            }
            return Err(error);
        }
        let (resumed_rows, bytes, units) = (writer.resumed_rows, writer.text_size, writer.units);
        let (tally, seconds) = (writer.commit()?, started.elapsed().as_secs_f64());
        Ok((Summary { tally, resumed_rows, bytes, seconds, threads, simd, extras: Map::new() }, units))
    }
}
