//! The settings that all commands share.

use std::{
    cell::RefCell,
    fmt,
    num::NonZero,
    ops::{ControlFlow, Range},
    rc::Rc,
    thread,
};

use crate::{
    files::{Guard, Input, Output},
    formats::{Format, InputFormat, Reading},
    grid::{Shape, Symbols},
    pipeline::Progress,
    solver::InstructionSet,
};

/// More workers than this, and than four for each core, would only use up time and memory.
const MAX_THREADS: usize = 64;

/// A stream of rows from some inputs to an output, on every core, in order and in bounded memory.
///
/// Set it up, then give it to a command such as [`Solve`](crate::Solve).
///
/// ```
/// use sudolane::{Format, Input, Output, Run, Solve};
///
/// let table = "id,quiz\n7,2.1....57.65......7...8....5.6.39..........2.8....2.45....9..........1....38749..\n";
/// let mut solved = Vec::new();
/// let run = Run::new([Input::reader("table", table.as_bytes())], Output::writer(&mut solved))
///     .format(Format::Csv)
///     .select(["id", "status"]);
/// let summary = Solve::default().run(run)?;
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
    pub(super) only_rows: Option<Vec<Range<u64>>>,
    pub(super) on_progress: Rc<RefCell<Hook<'a>>>,
    /// The output, and whatever else the caller writes.
    pub(crate) guard: Guard,
}

type Hook<'a> = dyn FnMut(Progress) -> ControlFlow<()> + 'a;

impl<'a> Run<'a> {
    /// A run that reads `inputs` in order.
    pub fn new(inputs: impl IntoIterator<Item = Input>, output: Output<'a>) -> Run<'a> {
        let mut guard = Guard::default();
        guard.add(&output);
        Run {
            inputs: inputs.into_iter().collect(),
            output,
            reading: Reading::default(),
            format: None,
            select: None,
            threads: every_core(),
            simd: InstructionSet::default(),
            resume: false,
            only_rows: None,
            on_progress: Rc::new(RefCell::new(|_| ControlFlow::Continue(()))),
            guard,
        }
    }

    /// All the options for reading at once.
    pub fn reading(self, reading: Reading) -> Run<'a> {
        Run { reading, ..self }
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
        self.reading.size = shape.into().into();
        self
    }

    /// The symbols in which grids are read and written. By default each file's are found from its first rows.
    pub fn symbols(mut self, symbols: impl Into<Option<Symbols>>) -> Run<'a> {
        self.reading.symbols = symbols.into();
        self
    }

    /// Takes each row's puzzle from the text inside its column, such as a prompt: the last grid with blanks.
    pub fn extract(mut self, extract: bool) -> Run<'a> {
        self.reading.extract = extract;
        self
    }

    /// Takes only the rows with these numbers, from 0, so that several runs can share an input. The rows before them
    /// are still read. Such a run cannot be resumed.
    pub fn only_rows(self, ranges: impl IntoIterator<Item = Range<u64>>) -> Run<'a> {
        Run { only_rows: Some(ranges.into_iter().collect()), ..self }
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
        Run { on_progress: Rc::new(RefCell::new(hook)), ..self }
    }

    /// Has `watch` called before the hook that is there.
    #[cfg(feature = "cli")]
    pub(crate) fn also_on_progress(self, mut watch: impl FnMut(Progress) + 'a) -> Run<'a> {
        let hook = Rc::clone(&self.on_progress);
        self.on_progress(move |progress| {
            watch(progress);
            (hook.borrow_mut())(progress)
        })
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
