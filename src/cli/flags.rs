//! The flags that commands share, and the run that they describe.

use std::{
    io::{self, IsTerminal},
    num::NonZero,
    path::{Path, PathBuf},
};

use super::{Verdict, advice, generate::settle_seed, report::Reporting};
use crate::{
    commands::{Command, Run},
    error::Result,
    files::{Input, Output},
    formats::{Format, Reading},
    grid::AnyGrid,
    pipeline::Summary,
    solver::InstructionSet,
};

/// The options of a command that turns rows into rows, and the flags that all such commands have.
#[derive(clap::Args)]
pub(super) struct Streaming<T: clap::Args> {
    #[command(flatten)]
    options: T,
    #[command(flatten)]
    stream: Stream,
}

impl<T: clap::Args> Streaming<T> {
    pub fn run(self, command: fn(T) -> Command) -> Result<Verdict> {
        self.stream.run(self.stream.start(), command(self.options))
    }
}

/// The same for one that reads labels.
#[derive(clap::Args)]
pub(super) struct Labelled<T: clap::Args> {
    #[command(flatten)]
    streaming: Streaming<T>,
    #[command(flatten)]
    labels: Labels,
}

impl<T: clap::Args> Labelled<T> {
    pub fn run(self, command: fn(T) -> Command) -> Result<Verdict> {
        let Streaming { options, stream } = self.streaming;
        stream.run(self.labels.apply(stream.start()), command(options))
    }
}

#[derive(clap::Args)]
pub(super) struct Stream {
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub writing: Writing,
    #[command(flatten)]
    pub running: Running,
}

impl Stream {
    fn start(&self) -> Run<'static> {
        self.writing.apply(self.inputs.start(self.writing.output()))
    }

    fn run(&self, run: Run<'_>, mut command: Command) -> Result<Verdict> {
        if let Some(seed) = command.seed_mut() {
            settle_seed(seed, &run)?;
        }
        self.running.run(run, &|run| {
            let run = if command.uses_whole_scale() { advice::mention_max_rating(run) } else { run };
            Ok(command.run(run)?.summary)
        })
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub(super) struct Inputs {
    /// Files or folders of puzzles, read in order; none, or -, is standard input
    #[arg(value_name = "FILE", help_heading = None::<&str>)]
    pub files: Vec<PathBuf>,

    #[command(flatten)]
    pub reading: Reading,
}

impl Inputs {
    pub fn start<'a>(&self, output: Output<'a>) -> Run<'a> {
        if self.files.is_empty() && io::stdin().is_terminal() {
            super::tell("Reading puzzles from the terminal; Ctrl-D ends.");
        }
        let stdin = self.files.is_empty().then(Input::stdin);
        Run::new(self.files.iter().map(|path| input(path)).chain(stdin), output).reading(self.reading.clone())
    }
}

#[derive(clap::Args)]
pub(super) struct Labels {
    /// The column of solutions, by name or by number from 1 [default: the first of full grids]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    label_column: Option<String>,
}

impl Labels {
    pub fn apply<'a>(&self, mut run: Run<'a>) -> Run<'a> {
        run.reading.label_column.clone_from(&self.label_column);
        run
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(super) struct Writing {
    /// Where the results go; .gz or .zst compresses them [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,

    /// The form of the results [default: from the extension of -o, else lines]
    #[arg(long, value_name = "NAME")]
    pub format: Option<Format>,

    /// Choose and order the columns; file, line, clues and detail are offered too
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pub select: Vec<String>,

    /// Keep a checkpoint beside -o, and go on from it after an interruption
    #[arg(long, requires = "output")]
    pub resume: bool,
}

impl Writing {
    pub fn output(&self) -> Output<'static> {
        self.output.as_deref().map_or_else(Output::stdout, output)
    }

    pub fn apply<'a>(&self, run: Run<'a>) -> Run<'a> {
        run.format(self.format).select(&self.select).resume(self.resume)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub(super) struct Running {
    /// Workers, besides the reader and the writer [default: one for each core]
    #[arg(short = 'j', long, value_name = "N")]
    pub threads: Option<NonZero<usize>>,

    /// Use a lower instruction set: avx512, avx2, sse4.2, neon or baseline [default: the widest]
    #[arg(long, value_name = "NAME")]
    pub simd: Option<InstructionSet>,

    /// Write the summary as JSON
    #[arg(long, value_name = "PATH")]
    pub stats: Option<PathBuf>,

    /// No summary and no progress bar; warnings and bad rows still print
    #[arg(short, long)]
    pub quiet: bool,
}

impl Running {
    /// Runs a command, with a progress bar, and reports its summary.
    pub fn run(&self, run: Run<'_>, command: &dyn Fn(Run<'_>) -> Result<Summary>) -> Result<Verdict> {
        let (run, reporting) = self.prepare(run)?;
        let summary = command(run)?;
        reporting.finish(&summary, &summary)?;
        Ok(if summary.has_faults() { Verdict::Faults } else { Verdict::Clean })
    }

    /// Prints a command's own report: on standard output, unless that is taken by `output` or by the summary's JSON.
    pub fn print(&self, report: &dyn std::fmt::Display, output: Option<&Path>) -> Result<()> {
        let is_stdout = |path: &Path| path == Path::new("-") || path == Path::new("/dev/stdout");
        if !output.into_iter().chain(self.stats.as_deref()).any(is_stdout) {
            Output::stdout().outliving_reader().open()?.write(report.to_string().as_bytes())?;
        } else if !self.quiet {
            super::tell(report);
        }
        Ok(())
    }

    /// For a command that has a report of its own.
    pub fn prepare<'a>(&self, run: Run<'a>) -> Result<(Run<'a>, Reporting)> {
        let run = run.threads(self.threads.map_or(0, NonZero::get)).simd(self.simd.unwrap_or_default());
        Reporting::start(run, self.stats.as_deref().map(output), self.quiet)
    }
}

/// An argument that names no file, and is meant as a grid, stands for itself.
pub(super) fn input(path: &Path) -> Input {
    match path.to_str().filter(|text| !path.exists() && is_meant_as_grid(text)) {
        Some(grid) => Input::reader("argument", io::Cursor::new(grid.to_owned())),
        None => Input::from(path.as_os_str().to_owned()),
    }
}

/// A grid that has lost or gained a cell counts too, so that the message says what is wrong with it.
fn is_meant_as_grid(text: &str) -> bool {
    const LONGER_THAN_A_NAME: usize = 64;
    let has_only_cells = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    has_only_cells && text.len() > LONGER_THAN_A_NAME || text.parse::<AnyGrid>().is_ok() && !text.contains('/')
}

pub(super) fn output(path: &Path) -> Output<'static> {
    if path == Path::new("-") { Output::stdout() } else { Output::path(path) }
}
