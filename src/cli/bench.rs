use std::{
    fs,
    io::{self, IsTerminal},
    num::NonZero,
    path::{Path, PathBuf},
    time::Duration,
};

use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressFinish};

use super::{Verdict, flags, interrupt, tell};
use crate::{
    bench::{self, Contestant, Corpus, EntryPoint, Options, Report, Watcher},
    commands::{Loaded, Run},
    error::{Error, ErrorKind, Result},
    files::{Destination, Input, Output},
    formats::{Reading, is_foreign},
    solver::{InstructionSet, SolverKind},
    text::printable,
};

const AFTER_HELP: &str = "\
Examples:
  sudolane bench puzzles.txt
  sudolane bench puzzles.txt --solver lanes --threads 1,2 --shuffle 1
  sudolane bench puzzles.txt --library mine=libmine.so
  sudolane bench puzzles.txt --external 'qqwing=qqwing --solve --one-line' -o chart.svg
  sudolane bench puzzles.txt --compare before.json";

const DEFAULT_SYMBOL: &str = "sudoku_solve";

/// Time solvers against each other, and verify every answer
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Args {
    /// Files of puzzles, each timed by itself; none, or -, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten, next_help_heading = "Input")]
    reading: Reading,

    #[command(flatten)]
    contestants: Contestants,
    #[command(flatten)]
    method: Method,
    #[command(flatten)]
    reports: Reports,

    /// How a benchmark starts this program again, to load a library
    #[arg(long, hide = true, exclusive = true)]
    host: Option<PathBuf>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Contestants")]
struct Contestants {
    /// Solvers to time in memory [default: all, or lanes alone with --simd, --threads, --library or --external]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    solver: Vec<SolverKind>,

    /// Instruction sets for lanes: avx512, avx2, sse4.2, neon, baseline [default: the widest]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    simd: Vec<InstructionSet>,

    /// Thread counts [default: 1]
    #[arg(short = 'j', long, value_name = "N,M", value_delimiter = ',')]
    threads: Vec<NonZero<u16>>,

    /// A shared library to time in memory. SYMBOL [default: sudoku_solve] is size_t f(const char *puzzle, size_t limit,
    /// uint32_t configuration, char *solution, size_t *guesses), which counts solutions up to the limit
    #[arg(long, value_name = "NAME=PATH[:SYMBOL]", value_parser = named_entry_point)]
    library: Vec<(String, EntryPoint)>,

    /// Another program, which prints solutions; {} in the command is the file, which is otherwise its standard input
    #[arg(long, value_name = "NAME=COMMAND", value_parser = named_command)]
    external: Vec<(String, String)>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Method")]
struct Method {
    /// Rearrange each puzzle by a random symmetry
    #[arg(long, value_name = "SEED")]
    shuffle: Option<u64>,

    /// Stop at the first solution, without proving that it is the only one
    #[arg(long)]
    first: bool,

    /// Timed rounds after the warm-up
    #[arg(long, value_name = "N", default_value_t = Options::default().rounds)]
    rounds: u32,

    /// The time that each contestant gets on each file
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = seconds)]
    budget: Duration,

    /// Also solve one at a time, for percentiles and the slowest rows
    #[arg(long)]
    latency: bool,

    /// The contestant that ratios refer to [default: the first external program or library, else the first]
    #[arg(long, value_name = "NAME")]
    baseline: Option<String>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
struct Reports {
    /// Write the report as .json, .csv, .md or .svg; may be repeated
    #[arg(short, long, value_name = "PATH")]
    output: Vec<PathBuf>,

    /// The form of the report [default: from the extension of -o, else table]
    #[arg(long, value_name = "NAME")]
    format: Option<Form>,

    /// Show the change in speed since an earlier report
    #[arg(long, value_name = "OLD.json")]
    compare: Option<PathBuf>,

    /// Write the report as JSON
    #[arg(long, value_name = "PATH")]
    stats: Option<PathBuf>,

    /// No progress and no warnings; errors still print
    #[arg(short, long)]
    quiet: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Form {
    Table,
    Json,
    Csv,
    #[value(alias = "md")]
    Markdown,
    Svg,
}

impl Args {
    /// `program` is how this command was called, so that it can be timed like any other.
    pub fn run(mut self, program: &Path) -> Result<Verdict> {
        if let Some(errand) = &self.host {
            return bench::host(errand).map(|()| Verdict::Clean).map_err(|error| Error::io(errand.display(), error));
        }
        if self.files.is_empty() {
            self.files.push("-".into());
        }
        let earlier = self.reports.compare.as_deref().map(read_report).transpose()?;
        let sinks = self.reports.open(&self.files.iter().map(|path| flags::input(path)).collect::<Vec<_>>())?;
        let (corpora, verdict) = self.load()?;
        let contestants = self.contestants.build(program, &self.own_flags()?);

        interrupt::wind_down_first();
        let is_shown = !self.reports.quiet && io::stderr().is_terminal();
        let bar = if is_shown { ProgressBar::new_spinner() } else { ProgressBar::hidden() };
        let status = StatusLine(bar.with_finish(ProgressFinish::AndClear));
        let mut report = bench::run_watched(&corpora, &contestants, &self.method.options(), &status)?;
        drop(status);
        if let Some(earlier) = &earlier {
            report.compare_with(earlier);
        }
        self.reports.write(&report, sinks)?;
        for failure in report.failures() {
            tell(format_args!("sudolane: {}", printable(failure)));
        }
        Ok(if report.failures().next().is_some() { Verdict::Faults } else { verdict })
    }

    /// The flags with which this program does the same work as the other contestants. It gets the puzzles in `1-9A-G`.
    fn own_flags(&self) -> Result<String> {
        let boxes = self.reading.size.shape()?.map(|shape| format!(" --box {}", shape.boxes())).unwrap_or_default();
        Ok(format!("{}{boxes} --symbols 1-9A-G", if self.method.first { " --first" } else { "" }))
    }

    fn load(&self) -> Result<(Vec<Corpus>, Verdict)> {
        let (mut corpora, mut verdict) = (Vec::new(), Verdict::Clean);
        for path in &self.files {
            let run = Run::new([flags::input(path)], Output::discard()).reading(self.reading.clone());
            let (Loaded { grids, pencilmarks, lines, .. }, summary) = run.load()?;
            if summary.has_faults() {
                tell(format_args!("{}Malformed rows are left out.", summary.notices()));
                verdict = Verdict::Faults;
            }
            let name = flags::input(path).name;
            let corpus = if pencilmarks.is_empty() {
                Corpus::of_grids(name, grids)
            } else {
                Corpus::of_pencilmarks(name, pencilmarks)
            };
            corpora.push(corpus.numbered(lines));
        }
        Ok((corpora, verdict))
    }
}

impl Contestants {
    fn build(&self, program: &Path, flags: &str) -> Vec<Contestant> {
        let has_rivals = !self.library.is_empty() || !self.external.is_empty();
        let is_about_lanes = has_rivals || !self.simd.is_empty() || !self.threads.is_empty();
        let by_default = if is_about_lanes { &[SolverKind::Lanes] } else { SolverKind::value_variants() };
        let solvers = if self.solver.is_empty() { by_default } else { &self.solver };
        let counts = or_once(self.threads.iter().map(|count| (usize::from(count.get()), format!("-j{count}"))), 1);
        let sets = or_once(self.simd.iter().map(|&set| (set, format!("-{set}"))), InstructionSet::default());

        let mut contestants = Vec::new();
        for &solver in solvers {
            let sets = if solver == SolverKind::Lanes { &sets[..] } else { &[(sets[0].0, String::new())] };
            for &(set, ref set_suffix) in sets {
                for (threads, suffix) in &counts {
                    let name = format!("{solver}{set_suffix}{suffix}");
                    contestants.push(Contestant::built_in(name, solver, set).threads(*threads));
                }
            }
        }
        contestants.extend(
            self.library.iter().map(|(name, entry_point)| Contestant::library(name, entry_point.clone(), program)),
        );
        contestants.extend(self.external.iter().map(|(name, command)| Contestant::external(name, command)));
        for (threads, suffix) in counts.iter().filter(|_| !self.external.is_empty()) {
            let command = format!("{} solve -q -j {threads}{flags} {{}}", bench::quote(program));
            contestants.push(Contestant::external(format!("sudolane{suffix}"), command).threads(*threads));
        }
        contestants
    }
}

/// The values with the suffixes of their names, or else the default with none.
fn or_once<T>(values: impl ExactSizeIterator<Item = (T, String)>, default: T) -> Vec<(T, String)> {
    if values.len() == 0 { vec![(default, String::new())] } else { values.collect() }
}

impl Method {
    fn options(self) -> Options {
        let Method { shuffle, first, rounds, budget, latency, baseline } = self;
        Options { rounds, budget, first, shuffle, latency, baseline }
    }
}

fn form_by_name(path: &Path) -> Result<Form> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match Form::from_str(&extension, false) {
        Ok(form) => Ok(form),
        Err(_) if is_foreign(&extension) || ["parquet", "npy"].contains(&extension.as_str()) => {
            let cause = format!("cannot write a report as .{extension}; use .txt, .json, .csv, .md or .svg");
            Err(Error::usage(cause).at(path.display()))
        }
        Err(_) => Ok(Form::Table),
    }
}

impl Reports {
    /// Opens the files now, so that a bad name does not waste a run.
    fn open(&self, inputs: &[Input]) -> Result<Vec<(Form, Destination<'static>)>> {
        let paths = if self.output.is_empty() { &[PathBuf::from("-")] } else { &self.output[..] };
        let reports = paths.iter().map(|path| (path, self.format));
        let stats = self.stats.iter().map(|path| (path, Some(Form::Json)));
        let mut sinks = Vec::new();
        for (path, stated) in reports.chain(stats) {
            let by_name = form_by_name(path)?;
            Run::new(inputs.to_vec(), flags::output(path)).admit(&[])?;
            sinks.push((stated.unwrap_or(by_name), flags::output(path).open()?));
        }
        Ok(sinks)
    }

    fn write(&self, report: &Report, sinks: Vec<(Form, Destination<'_>)>) -> Result<()> {
        for (form, mut sink) in sinks {
            let text = match form {
                Form::Table => format!("{report}\n"),
                Form::Json => report.to_json(),
                Form::Csv => report.to_csv(),
                Form::Markdown => report.to_markdown(),
                Form::Svg => report.to_svg(),
            };
            sink.write(text.as_bytes())?;
            sink.commit()?;
        }
        if !self.quiet {
            if !self.output.is_empty() {
                tell(report);
            }
            for warning in &report.warnings {
                tell(format_args!("warning: {}", printable(warning)));
            }
        }
        Ok(())
    }
}

/// It is drawn only between timings.
struct StatusLine(ProgressBar);

impl Watcher for StatusLine {
    fn announce(&self, corpus: &str, stage: &str) {
        self.0.set_message(format!("{}: {stage}", printable(corpus)));
    }

    fn may_go_on(&self) -> Result<()> {
        interrupt::check()
    }
}

fn read_report(path: &Path) -> Result<Report> {
    let text = fs::read_to_string(path).map_err(|error| Error::io(path.display(), error))?;
    Report::from_json(&text).map_err(|error| Error::new(ErrorKind::Input, format_args!("{}: {error}", path.display())))
}

fn named_command(text: &str) -> Result<(String, String), &'static str> {
    let parts = text.split_once('=').filter(|(name, command)| !name.is_empty() && !command.trim().is_empty());
    parts.map(|(name, command)| (name.to_owned(), command.to_owned())).ok_or("write it as NAME=COMMAND")
}

/// A path may hold a colon too, so the symbol is what follows the last one only if it is a name in C.
fn named_entry_point(text: &str) -> Result<(String, EntryPoint), String> {
    let (name, place) = named_command(text).map_err(|_| "write it as NAME=PATH or NAME=PATH:SYMBOL")?;
    let is_symbol =
        |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let (path, symbol) = place.rsplit_once(':').filter(|(_, last)| is_symbol(last)).unwrap_or((&place, DEFAULT_SYMBOL));
    fs::metadata(path).map_err(|error| format!("{path}: {error}"))?;
    Ok((name, EntryPoint { library: path.into(), symbol: symbol.to_owned() }))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds")
}
