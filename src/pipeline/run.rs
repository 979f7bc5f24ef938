//! The settings that all commands share.

use std::{fmt, num::NonZero, ops::ControlFlow, thread};

use crate::{Error, Format, Input, InputFormat, InstructionSet, Output, input::Hints};

/// A stream of rows from some inputs to an output, on every core, in order and in bounded memory.
///
/// Set it up, then call the method that says what to do with each row, such as [`Run::solve`].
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
    pub(crate) hints: Hints,
    pub(crate) format: Option<Format>,
    pub(crate) select: Option<Vec<String>>,
    pub(crate) threads: usize,
    pub(crate) simd: InstructionSet,
    pub(crate) resume: bool,
    pub(super) on_progress: Option<Hook<'a>>,
    /// Lets tests put the cuts between chunks anywhere.
    pub(super) chunk_bytes: Option<usize>,
}

pub(super) type Hook<'a> = Box<dyn FnMut(Progress) -> ControlFlow<()> + 'a>;

/// How far a run has got.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The rows that are finished.
    pub rows: u64,
    /// About what share of the work that is, from 0 to 1, if its size is known.
    pub fraction: Option<f64>,
}

impl<'a> Run<'a> {
    /// A run that reads `inputs` in order.
    pub fn new(inputs: impl IntoIterator<Item = Input>, output: Output<'a>) -> Run<'a> {
        Run {
            inputs: inputs.into_iter().collect(),
            output,
            hints: Hints::default(),
            format: None,
            select: None,
            threads: every_core(),
            simd: InstructionSet::default(),
            resume: false,
            on_progress: None,
            chunk_bytes: None,
        }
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

    /// The layout of the inputs, for when detection gets it wrong.
    pub fn input_format(mut self, format: impl Into<Option<InputFormat>>) -> Run<'a> {
        self.hints.input_format = format.into();
        self
    }

    /// The column of puzzles, by name or by number from 1, for when detection is not enough.
    pub fn column(mut self, column: impl Into<String>) -> Run<'a> {
        self.hints.column = Some(column.into());
        self
    }

    /// The column of solutions, for the commands that need one. By default it is the first of full grids.
    pub fn label_column(mut self, column: impl Into<String>) -> Run<'a> {
        self.hints.label_column = Some(column.into());
        self
    }

    /// The number of workers, besides the reader and the writer. 0, the default, is one for each core. It never
    /// changes the results.
    pub fn threads(self, threads: usize) -> Run<'a> {
        Run { threads: if threads == 0 { every_core() } else { threads }, ..self }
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

    /// A run on the side, with this one's workers and progress hook, and no hints.
    pub(crate) fn aside<'b>(&'b mut self, inputs: impl IntoIterator<Item = Input>, output: Output<'b>) -> Run<'b> {
        let on_progress = self.on_progress.as_mut().map(|hook| Box::new(hook) as Hook<'b>);
        Run { threads: self.threads, simd: self.simd, on_progress, ..Run::new(inputs, output) }
    }

    /// Gives the progress hook its say during work that is outside the pipeline.
    pub(crate) fn report(&mut self, rows: u64) -> Result<(), Error> {
        let is_stopped =
            self.on_progress.as_mut().is_some_and(|hook| hook(Progress { rows, fraction: None }).is_break());
        if is_stopped { Err(Error::interrupted()) } else { Ok(()) }
    }
}

fn every_core() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

impl fmt::Debug for Run<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").field("inputs", &self.inputs).field("output", &self.output).finish_non_exhaustive()
    }
}
