//! The flags that commands share, and the run that they describe.

use std::{
    io::{self, IsTerminal},
    num::NonZero,
    path::{Path, PathBuf},
};

use super::{Verdict, report::Reporting, size::Size};
use crate::{Error, Format, Input, InputFormat, InstructionSet, Output, Run, Summary, error::Result};

/// The flags of a command that turns rows into rows.
#[derive(clap::Args)]
pub(super) struct Stream {
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub writing: Writing,
    #[command(flatten)]
    pub running: Running,
}

impl Stream {
    pub fn run(self, command: impl FnOnce(Run<'_>) -> Result<Summary>) -> Result<Verdict> {
        self.running.run(self.writing.apply(self.reading.start(self.writing.output())?), command)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub(super) struct Reading {
    /// Files or folders of puzzles, read in order; none, or -, is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    #[command(flatten)]
    pub rules: Rules,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Input")]
pub(super) struct Rules {
    /// The column of puzzles, by name or by number from 1; a.b is a nested key [default: detected]
    #[arg(long, value_name = "NAME")]
    pub column: Option<String>,

    /// The layout of the input [default: detected]
    #[arg(long, value_name = "NAME")]
    pub input_format: Option<InputFormat>,

    /// The first record is a row, even if it looks like a header
    #[arg(long)]
    no_header: bool,

    /// Skip every line that starts with this, even one that holds a grid
    #[arg(long, value_name = "PREFIX", allow_hyphen_values = true)]
    comment: Option<String>,

    /// Make each empty row a malformed one, instead of skipping it
    #[arg(long)]
    keep_empty: bool,

    /// One more way to write a blank, such as + or -1
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    blank: Option<String>,

    /// Take each puzzle from the text inside its column: the last grid with blanks
    #[arg(long)]
    extract: bool,

    #[command(flatten)]
    pub size: Size,
}

impl Rules {
    pub fn apply<'a>(&self, run: Run<'a>) -> Result<Run<'a>> {
        let run = run.shape(self.size.shape()?).symbols(self.size.symbols);
        let run = run.input_format(self.input_format).no_header(self.no_header).keep_empty(self.keep_empty);
        let run = self.column.iter().fold(run.extract(self.extract), Run::column);
        Ok(self.blank.iter().fold(self.comment.iter().fold(run, Run::comment), Run::blank))
    }
}

impl Reading {
    pub fn start<'a>(&self, output: Output<'a>) -> Result<Run<'a>> {
        if self.files.is_empty() && io::stdin().is_terminal() {
            super::tell("Reading puzzles from the terminal; Ctrl-D ends.");
        }
        let stdin = self.files.is_empty().then(Input::stdin);
        self.rules.apply(Run::new(self.files.iter().map(|path| input(path)).chain(stdin), output))
    }

    /// More files that a command reads. They are kept from `--stats` as its own are.
    pub fn other_inputs(&self, paths: &[PathBuf], running: &Running) -> Result<Vec<Input>> {
        let from_stdin = |paths: &[PathBuf]| paths.iter().filter(|path| *path == Path::new("-")).count();
        if from_stdin(paths) > usize::from(!self.files.is_empty() && from_stdin(&self.files) == 0) {
            return Err(Error::usage("standard input can be read only once; name a file"));
        }
        let inputs: Vec<Input> = paths.iter().map(|path| input(path)).collect();
        running.stats.iter().try_for_each(|stats| output(stats).protect(&inputs))?;
        Ok(inputs)
    }
}

#[derive(clap::Args)]
pub(super) struct Labels {
    /// The column of solutions, by name or by number from 1 [default: the first of full grids]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    label_column: Option<String>,
}

impl Labels {
    pub fn apply<'a>(&self, run: Run<'a>) -> Run<'a> {
        self.label_column.iter().fold(run, Run::label_column)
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

    /// No summary and no progress bar; errors still print
    #[arg(short, long)]
    pub quiet: bool,
}

impl Running {
    /// Runs a command, with a progress bar, and reports its summary.
    pub fn run(&self, run: Run<'_>, command: impl FnOnce(Run<'_>) -> Result<Summary>) -> Result<Verdict> {
        let (run, reporting) = self.prepare(run)?;
        let summary = command(run)?;
        reporting.finish(&summary, &summary.to_json())?;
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

pub(super) fn input(path: &Path) -> Input {
    if path == Path::new("-") { Input::stdin() } else { Input::path(path) }
}

pub(super) fn output(path: &Path) -> Output<'static> {
    if path == Path::new("-") { Output::stdout() } else { Output::path(path) }
}
