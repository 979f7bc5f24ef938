//! How the settings of a run become a source, a sink and a pipeline.

use serde_json::{Value, json};

use super::{job::Job, run::Run};
use crate::{
    Grids, InstructionSet, Limits, Outcomes, Shape, Status,
    error::{Error, Result},
    files::{Destination, Input, Output},
    formats::{Files, Needs, Reading, Writing, expand_folders},
    grid::Blank,
    in_memory::with_lanes,
    pipeline::{Hook, Journal, Out, Pipeline, Progress, Summary},
    table::{Batch, Sink, Source},
};

/// The reader cannot be interrupted while it asks whether some rows are a puzzle, so it asks no harder than this.
const PROPER_GUESSES: u64 = 5000;

impl<'a> Run<'a> {
    /// Has `work` answer each batch of the inputs. Each worker has a state from `init`.
    pub(crate) fn stream<S>(
        mut self,
        mut job: Job,
        init: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, &Batch, &mut Out<'_>) -> Result<()> + Sync,
    ) -> Result<Summary> {
        let format = self.writing()?.format;
        job.needs.header |= format.has_header() || self.select.is_some();
        job.needs.columns |= format.has_columns();
        let files = self.files(job.needs)?;
        self.output.protect(&files.inputs)?;
        let journal = self.journal(&job, &files.inputs)?;
        self.write(job, journal, files, init, work)
    }

    /// The same for a source that is not the inputs, of which there must be none.
    pub(crate) fn produce<S>(
        self,
        job: Job,
        source: impl Source,
        init: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, &Batch, &mut Out<'_>) -> Result<()> + Sync,
    ) -> Result<Summary> {
        if !self.inputs.is_empty() {
            return Err(Error::usage(format_args!("{} takes no input", job.command)));
        }
        let journal = self.journal(&job, &[])?;
        self.write(job, journal, source, init, work)
    }

    /// [`Run::stream`] for a command that brings its own sinks, or has none, and leaves the output alone. It cannot be
    /// resumed, and the summary says so if that was asked for.
    pub(crate) fn stream_to<S>(
        &mut self,
        job: Job,
        sinks: Vec<Box<dyn Sink + '_>>,
        init: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, &Batch, &mut Out<'_>) -> Result<()> + Sync,
    ) -> Result<Summary> {
        let files = self.files(job.needs)?;
        self.output.protect(&files.inputs)?;
        self.produce_to(job, files, sinks, init, work)
    }

    /// The same for a source that is not the inputs.
    pub(crate) fn produce_to<S>(
        &mut self,
        job: Job,
        source: impl Source,
        sinks: Vec<Box<dyn Sink + '_>>,
        init: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, &Batch, &mut Out<'_>) -> Result<()> + Sync,
    ) -> Result<Summary> {
        let (threads, first_rows) = (self.threads, job.first_rows);
        let on_progress = self.on_progress.as_mut().map(|hook| Box::new(hook) as Hook<'_>);
        let work =
            |state: &mut S, batch: &Batch, out: &mut Out<'_>| job.admit(batch).and_then(|()| work(state, batch, out));
        let mut summary =
            Pipeline { threads, first_rows, journal: None, on_progress }.run(source, init, work, sinks)?;
        if std::mem::take(&mut self.resume) {
            summary.warnings.push(format!("{} cannot be resumed, and ran from the start", job.command));
        }
        Ok(complete(summary, &job, self.simd))
    }

    /// A run on other files, with this one's workers, progress hook and way to write grids.
    pub(crate) fn beside<'b>(&'b mut self, inputs: impl IntoIterator<Item = Input>, output: Output<'b>) -> Run<'b> {
        let on_progress = self.on_progress.as_mut().map(|hook| Box::new(hook) as Hook<'b>);
        let Reading { comment, blank, stated, .. } = self.reading.clone();
        let reading = Reading { comment, blank, stated, ..Reading::default() };
        Run { reading, threads: self.threads, simd: self.simd, on_progress, ..Run::new(inputs, output) }
    }

    /// Gives the progress hook its say during work that is outside the pipeline.
    pub(crate) fn report(&mut self, rows: u64) -> Result<()> {
        let progress = Progress { rows, fraction: None };
        let is_stopped = self.on_progress.as_mut().is_some_and(|hook| hook(progress).is_break());
        if is_stopped { Err(Error::interrupted()) } else { Ok(()) }
    }

    pub(crate) fn writing(&self) -> Result<Writing> {
        Writing::new(&self.output, self.format, self.select.clone())
    }

    /// Takes the inputs, as a source.
    fn files(&mut self, needs: Needs) -> Result<Files> {
        let mut reading = Reading { needs, is_proper: Some(is_proper), ..self.reading.clone() };
        if let Some(text) = &reading.blank {
            let unusable = || Error::usage(format_args!("{text:?} cannot stand for a blank")).see("blank");
            reading.stated.blank = Some(Blank::new(text).ok_or_else(unusable)?);
        }
        if reading.comment.as_ref().is_some_and(|prefix| prefix.trim().is_empty()) {
            return Err(Error::usage("a comment must start with something").see("comment"));
        }
        let (inputs, passed_over) = expand_folders(std::mem::take(&mut self.inputs))?;
        Ok(Files { inputs, passed_over, reading, threads: self.threads })
    }

    fn journal(&self, job: &Job, inputs: &[Input]) -> Result<Option<(Journal, Destination<'static>)>> {
        if !self.resume {
            return Ok(None);
        }
        let Some(Value::Object(own)) = &job.options else {
            return Err(Error::usage(format_args!("{} cannot be resumed", job.command)).see("resume"));
        };
        if !self.writing()?.format.is_text() {
            return Err(Error::usage("a Parquet or NumPy output cannot be resumed").see("resume"));
        }
        let mut options = json!(self.reading);
        options["command"] = json!(job.command);
        options["format"] = json!(self.writing()?.format);
        options["select"] = json!(self.select);
        self.reading.stated.shape.inspect(|shape| options["box"] = json!(shape.boxes()));
        self.reading.stated.symbols.inspect(|symbols| options["symbols"] = json!(symbols.name()));
        own.iter().for_each(|(key, value)| options[key] = value.clone());
        Journal::open(&self.output, inputs, options).map(Some)
    }

    fn write<S>(
        self,
        job: Job,
        resumed: Option<(Journal, Destination<'static>)>,
        source: impl Source,
        init: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, &Batch, &mut Out<'_>) -> Result<()> + Sync,
    ) -> Result<Summary> {
        let writing = Writing { columns: job.columns.clone(), ..self.writing()? };
        let (journal, destination) = match resumed {
            Some((journal, partial)) => (Some(journal), partial),
            None => (None, self.output.open()?),
        };
        let (threads, first_rows, on_progress) = (self.threads, job.first_rows, self.on_progress);
        let sinks = vec![writing.sink(destination)?];
        let work =
            |state: &mut S, batch: &Batch, out: &mut Out<'_>| job.admit(batch).and_then(|()| work(state, batch, out));
        let summary = Pipeline { threads, first_rows, journal, on_progress }.run(source, init, work, sinks)?;
        Ok(complete(summary, &job, self.simd))
    }
}

fn complete(mut summary: Summary, job: &Job, simd: InstructionSet) -> Summary {
    summary.simd = simd;
    if !job.needs.labels {
        summary.forget_labels();
    }
    summary
}

fn is_proper(shape: Shape, cells: &[u8]) -> bool {
    let (puzzle, mut outcomes) = (Grids { shape, cells: cells.to_vec() }, Outcomes::default());
    let solved = with_lanes(|lanes| {
        lanes.solve_all(&puzzle, Limits::default().max_guesses(PROPER_GUESSES), &mut outcomes, || false)
    });
    solved.is_ok() && outcomes.statuses() == [Status::Unique]
}
