//! The command line, for programs that ship it under their own entry point.

mod advice;
mod bench;
mod check;
mod describe;
mod export;
mod flags;
mod generate;
mod help;
mod interrupt;
mod manual;
mod mine;
mod numbers;
mod report;
mod score;

use std::{
    ffi::OsString,
    io::{self, Write},
    path::Path,
};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::flags::{Labelled, Streaming};
use crate::{
    commands::{self, Command},
    error::{ErrorKind, Result},
};

const EXIT_FAULTS: u8 = 1;
const EXIT_FAILURE: u8 = 2;
const EXIT_INTERRUPTED: u8 = 130;

const AFTER_HELP: &str = "\
Examples:
  sudolane solve puzzles.csv -o solved.csv
  sudolane generate -n 1000 --seed 1 | sudolane rate
  sudolane help solve

Exit codes:
  0    every row got its result
  1    some row is unsolvable, malformed or undecided, or check found a fault
  2    the run could not start or finish
  130  interrupted";

/// A parallel batch Sudoku engine: solve, generate, rate and export puzzles by the million
#[derive(Parser)]
#[command(name = "sudolane", bin_name = "sudolane", version, after_help = AFTER_HELP, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Call,
}

impl Cli {
    fn with_help() -> clap::Command {
        Cli::command().mut_subcommands(|command| help::arrange(command.mut_args(numbers::allow_negative)))
    }
}

/// A command that turns rows into rows needs nothing here but a variant. The others have a file.
#[derive(Subcommand)]
enum Call {
    /// Solve each puzzle: one result for each row, in order
    #[command(after_help = commands::solve::HELP)]
    Solve(Streaming<commands::Solve>),

    /// Count the solutions of each puzzle, or list them
    #[command(after_help = commands::count::HELP)]
    Count(Streaming<commands::Count>),

    /// Rate how hard each puzzle is, for a person and for a search
    #[command(after_help = commands::rate::HELP)]
    Rate(Streaming<commands::Rate>),

    /// List the logical steps that solve each puzzle
    #[command(after_help = commands::explain::HELP)]
    Explain(Streaming<commands::Explain>),

    /// Record a whole search for each puzzle, wrong turns included
    #[command(after_help = commands::trace::HELP)]
    Trace(Streaming<commands::Trace>),

    Generate(generate::Args),
    Mine(mine::Args),

    /// Remove clues from each puzzle until every one that is left is needed
    #[command(after_help = commands::minimize::HELP)]
    Minimize(Streaming<commands::Minimize>),

    Describe(describe::Args),

    /// Filter, sample and shuffle rows, or convert between formats
    #[command(after_help = format!("{}\n\n{}", commands::keys::HELP, commands::sample::HELP))]
    Sample(Streaming<commands::Sample>),

    /// Give each grid the canonical form that all its disguises share
    #[command(after_help = commands::canon::HELP)]
    Canon(Streaming<commands::Canon>),

    /// Keep the first of each puzzle, whatever disguise its repeats wear
    #[command(after_help = commands::dedup::HELP, mut_arg("resume", |resume| resume.hide(true)))]
    Dedup(Labelled<commands::Dedup>),

    Check(check::Args),

    /// Write each row, then copies of it under random symmetries
    #[command(after_help = commands::augment::HELP)]
    Augment(Labelled<commands::Augment>),

    Export(export::Args),
    Score(score::Args),
    Bench(bench::Args),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Call {
    fn run(self, program: &Path) -> Result<Verdict> {
        match self {
            Call::Solve(args) => args.run(Command::Solve),
            Call::Count(args) => args.run(Command::Count),
            Call::Rate(args) => args.run(Command::Rate),
            Call::Explain(args) => args.run(Command::Explain),
            Call::Trace(args) => args.run(Command::Trace),
            Call::Generate(args) => args.run(),
            Call::Mine(args) => args.run(),
            Call::Minimize(args) => args.run(Command::Minimize),
            Call::Describe(args) => args.run(),
            Call::Sample(args) => args.run(Command::Sample),
            Call::Canon(args) => args.run(Command::Canon),
            Call::Dedup(args) => args.run(Command::Dedup),
            Call::Check(args) => args.run(),
            Call::Augment(args) => args.run(Command::Augment),
            Call::Export(args) => args.run(),
            Call::Score(args) => args.run(),
            Call::Bench(args) => args.run(program),
            Call::Completions(args) => args.run(),
            Call::Man(args) => args.run(),
        }
    }
}

/// How a command that finished has gone.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Clean,
    Faults,
}

/// Runs the command line, and gives its exit code. The first argument is the program's name.
///
/// It takes over Ctrl-C, SIGTERM and SIGHUP, which then remove its unfinished files and end the process.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let args: Vec<OsString> = args.into_iter().map(Into::into).collect();
    let cli = match Cli::with_help().try_get_matches_from(&args).and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => cli,
        Err(error) => {
            match numbers::complaint(&error) {
                Some(complaint) => tell(format_args!("sudolane: {complaint}")),
                None => _ = error.print(),
            }
            return if error.use_stderr() { EXIT_FAILURE } else { 0 };
        }
    };
    interrupt::install();
    match cli.command.run(Path::new(&args[0])) {
        Ok(Verdict::Clean) => 0,
        Ok(Verdict::Faults) => EXIT_FAULTS,
        Err(error) if error.kind() == ErrorKind::Io(io::ErrorKind::BrokenPipe) => match error.earlier_faults {
            Some(faults) => {
                tell(faults.trim_end());
                EXIT_FAULTS
            }
            None => 0,
        },
        Err(error) if error.kind() == ErrorKind::Interrupted => interrupt::end(),
        Err(error) => {
            let flag = error.setting().map(|setting| format!(" (--{})", setting.replace('_', "-")));
            tell(format_args!("sudolane: {error}{}", flag.unwrap_or_default()));
            if error.kind() == ErrorKind::WrongAnswer { EXIT_FAULTS } else { EXIT_FAILURE }
        }
    }
}

/// `eprintln!`, but for its panic when nobody is listening.
fn tell(message: impl std::fmt::Display) {
    _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}
