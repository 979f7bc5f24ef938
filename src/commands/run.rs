//! The settings that all commands share, and how they become a source, a sink and a pipeline.

use std::{fmt, num::NonZero, ops::ControlFlow, thread};

use serde_json::{Value, json};

use crate::{
    Grids, InstructionSet, Limits, Outcomes, Shape, Status, Symbols,
    error::{Error, Result},
    files::{Input, Output},
    formats::{Files, Format, InputFormat, Needs, Reading, Writing, expand_folders},
    grid::Blank,
    in_memory::with_lanes,
    pipeline::{Hook, Journal, Out, Pipeline, Progress, Summary},
    table::{Batch, Column, Sink, Source},
};

/// More workers than this, and than four for each core, would only use up time and memory.
const MAX_THREADS: usize = 64;

/// The reader cannot be interrupted while it asks whether some rows are a puzzle, so it asks no harder than this.
const PROPER_GUESSES: u64 = 5000;

/// A stream of rows from some inputs to an output, on every core, in order and in bounded memory.
///
/// Set it up, then give it to a command such as [`Solve`](crate::commands::Solve), or call one of its short cuts.
///
/// ```
/// use sudolane::{Format, Input, Limits, Output, Run, SolverKind};
///
/// let table = "id,quiz\n7,2.1....57.65......7...8....5.6.39..........2.8....2.45....9..........1....38749..\n";
/// let mut solved = Vec::new();
/// let summary = Run::new([Input::reader("table", table.as_bytes())], Output::writer(&mut solved))
///     .format(Format::Csv)
///     .select(["id", "status"])
///     .solve(SolverKind::Lanes, Limits::default())?;
/// assert_eq!(solved, b"id,status\n7,unique\n");
/// assert!(!summary.has_faults());
/// # Ok::<(), sudolane::Error>(())
/// ```
#[must_use = "a run does nothing until it is told what to do"]
pub struct Run<'a> {
    pub(crate) inputs: Vec<Input>,
    pub(crate) output: Output<'a>,
    pub(crate) reading: Reading,
    pub(crate) format: Option<Format>,
    pub(crate) select: Option<Vec<String>>,
    pub(crate) threads: usize,
    pub(crate) simd: InstructionSet,
    pub(crate) resume: bool,
    on_progress: Option<Hook<'a>>,
}

/// What a run needs to know about a command.
pub(crate) struct Job {
    pub command: &'static str,
    pub columns: Vec<Column>,
    /// A JSON object of the command's options, for checkpoints. `None` if it cannot be resumed.
    pub options: Option<Value>,
    /// Whether it reads labels, or other columns than it writes.
    pub needs: Needs,
    /// The rows in a batch, until one has been timed. By default, about one for each lane.
    pub first_rows: usize,
    pub only_classic: bool,
    pub takes_pencilmarks: bool,
}

impl Job {
    pub fn new(command: &'static str, columns: &[Column]) -> Job {
        Job {
            command,
            columns: columns.to_vec(),
            options: None,
            needs: Needs::default(),
            first_rows: 32,
            only_classic: false,
            takes_pencilmarks: false,
        }
    }

    /// For a command whose results depend on nothing but their own rows and these options.
    pub fn resumable(self, options: Value) -> Job {
        Job { options: Some(options), ..self }
    }

    /// For a command that refuses every size but 9x9.
    pub fn only_classic(self) -> Job {
        Job { only_classic: true, ..self }
    }

    /// For a command that reads [`Batch::givens`].
    pub fn with_pencilmarks(self) -> Job {
        Job { takes_pencilmarks: true, ..self }
    }

    /// Refuses a file of puzzles that the command does not take.
    fn admit(&self, batch: &Batch) -> Result<()> {
        let (command, notation) = (self.command, batch.schema.notation);
        let cause = match notation.shape {
            _ if notation.has_pencilmarks && !self.takes_pencilmarks => {
                format!("these are pencilmarks, and {command} takes only clues")
            }
            shape if self.only_classic && shape != Shape::CLASSIC => {
                format!("these puzzles are {shape}, and {command} takes only 9x9")
            }
            _ => return Ok(()),
        };
        Err(Error::input(&batch.schema.file, cause))
    }

    /// For a command that looks at other columns than the puzzles, whatever it writes.
    pub fn with_columns(mut self) -> Job {
        self.needs.columns = true;
        self
    }

    pub fn with_labels(mut self, labels: bool) -> Job {
        self.needs.labels = labels;
        self
    }
}

impl<'a> Run<'a> {
    /// A run that reads `inputs` in order.
    pub fn new(inputs: impl IntoIterator<Item = Input>, output: Output<'a>) -> Run<'a> {
        let (reading, format, select, simd, resume, on_progress) = Default::default();
        let (inputs, threads) = (inputs.into_iter().collect(), every_core());
        Run { inputs, output, reading, format, select, threads, simd, resume, on_progress }
    }

    /// The form of the results. By default the output's extension gives it, and failing that it is
    /// [`Format::Lines`], or [`Format::Csv`] if columns are selected.
    pub fn format(self, format: impl Into<Option<Format>>) -> Run<'a> {
        Run { format: format.into(), ..self }
    }

    /// Chooses and orders the output's columns.
    pub fn select(self, columns: impl IntoIterator<Item = impl Into<String>>) -> Run<'a> {
        let columns: Vec<String> = columns.into_iter().map(Into::into).collect();
        Run { select: Some(columns).filter(|columns| !columns.is_empty()), ..self }
    }

    /// The format of the inputs, for when sniffing gets it wrong.
    pub fn input_format(mut self, format: impl Into<Option<InputFormat>>) -> Run<'a> {
        self.reading.input_format = format.into();
        self
    }

    /// The column of puzzles, by name or by number from 1, or a key inside it, as in `meta.puzzle`.
    pub fn column(mut self, column: impl Into<String>) -> Run<'a> {
        self.reading.column = Some(column.into());
        self
    }

    /// The column of solutions, for the commands that need one. By default it is the first of full grids.
    pub fn label_column(mut self, column: impl Into<String>) -> Run<'a> {
        self.reading.label_column = Some(column.into());
        self
    }

    /// Says that the first record is a row, whatever it looks like.
    pub fn no_header(mut self, no_header: bool) -> Run<'a> {
        self.reading.no_header = no_header;
        self
    }

    /// Skips every line that starts with `prefix`, even one that holds a grid.
    pub fn comment(mut self, prefix: impl Into<String>) -> Run<'a> {
        self.reading.comment = Some(prefix.into());
        self
    }

    /// Makes each empty row a malformed one, and does not skip it. pandas and polars write a null row that way.
    pub fn keep_empty(mut self, keep_empty: bool) -> Run<'a> {
        self.reading.keep_empty = keep_empty;
        self
    }

    /// One more way to write a blank, such as `+` or `-1`.
    pub fn blank(mut self, text: impl Into<String>) -> Run<'a> {
        self.reading.blank = Some(text.into());
        self
    }

    /// The shape of the grids. By default each file's size is found from its first rows, and its boxes are wide.
    pub fn shape(mut self, shape: impl Into<Option<Shape>>) -> Run<'a> {
        self.reading.stated.shape = shape.into();
        self
    }

    /// The symbols in which grids are read and written. By default each file's are found from its first rows.
    pub fn symbols(mut self, symbols: impl Into<Option<Symbols>>) -> Run<'a> {
        self.reading.stated.symbols = symbols.into();
        self
    }

    /// Takes each row's puzzle from the text inside its column, such as a prompt: the last grid with blanks.
    pub fn extract(mut self, extract: bool) -> Run<'a> {
        self.reading.extract = extract;
        self
    }

    /// The number of workers, besides the reader and the writer. 0, the default, is one for each core. At most 64 are
    /// started, or four for each core if that is more. It never changes the results.
    pub fn threads(self, threads: usize) -> Run<'a> {
        let cores = every_core();
        Run { threads: if threads == 0 { cores } else { threads.min(MAX_THREADS.max(4 * cores)) }, ..self }
    }

    /// An instruction set other than the widest. It never changes the results.
    pub fn simd(self, simd: InstructionSet) -> Run<'a> {
        Run { simd, ..self }
    }

    /// Keeps a checkpoint beside the output file, and goes on from one that is there. It needs inputs and an output
    /// that are regular files, and fails if the inputs or options have changed.
    pub fn resume(self, resume: bool) -> Run<'a> {
        Run { resume, ..self }
    }

    /// Calls `hook` on the calling thread, at least twenty times a second. If it breaks, the run ends with
    /// [`ErrorKind::Interrupted`](crate::ErrorKind::Interrupted).
    pub fn on_progress(self, hook: impl FnMut(Progress) -> ControlFlow<()> + 'a) -> Run<'a> {
        Run { on_progress: Some(Box::new(hook)), ..self }
    }
}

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

    fn journal(&self, job: &Job, inputs: &[Input]) -> Result<Option<(Journal, crate::files::Destination<'static>)>> {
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
        resumed: Option<(Journal, crate::files::Destination<'static>)>,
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

fn every_core() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

impl fmt::Debug for Run<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").field("inputs", &self.inputs).field("output", &self.output).finish_non_exhaustive()
    }
}
