//! The command line, for programs that ship it under their own entry point.

mod augment;
mod bench;
mod canon;
mod check;
mod count;
mod dedup;
mod describe;
mod explain;
mod export;
mod flags;
mod generate;
mod interrupt;
mod keys;
mod manual;
mod minimize;
mod rate;
mod report;
mod sample;
mod score;
mod size;
mod solve;
mod trace;

use std::{
    ffi::OsString,
    io::{self, Write},
    path::Path,
};

use clap::{Parser, Subcommand};

use crate::{ErrorKind, error::Result};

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
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Count(count::Args),
    Rate(rate::Args),
    Explain(explain::Args),
    Trace(trace::Args),
    Generate(generate::Args),
    Minimize(minimize::Args),

    Describe(describe::Args),
    Sample(sample::Args),
    Canon(canon::Args),
    Dedup(dedup::Args),
    Check(check::Args),
    Augment(augment::Args),
    Export(export::Args),
    Score(score::Args),
    Bench(bench::Args),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    fn run(self, program: &Path) -> Result<Verdict> {
        match self {
            Command::Solve(args) => args.run(),
            Command::Count(args) => args.run(),
            Command::Rate(args) => args.run(),
            Command::Explain(args) => args.run(),
            Command::Trace(args) => args.run(),
            Command::Generate(args) => args.run(),
            Command::Minimize(args) => args.run(),

            Command::Describe(args) => args.run(),
            Command::Sample(args) => args.run(),
            Command::Canon(args) => args.run(),
            Command::Dedup(args) => args.run(),
            Command::Check(args) => args.run(),
            Command::Augment(args) => args.run(),
            Command::Export(args) => args.run(),
            Command::Score(args) => args.run(),
            Command::Bench(args) => args.run(program),
            Command::Completions(args) => args.run(),
            Command::Man(args) => args.run(),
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
    let cli = match Cli::try_parse_from(&args) {
        Ok(cli) => cli,
        Err(error) => {
            _ = error.print();
            return if error.use_stderr() { EXIT_FAILURE } else { 0 };
        }
    };
    interrupt::install();
    match cli.command.run(Path::new(&args[0])) {
        Ok(Verdict::Clean) => 0,
        Ok(Verdict::Faults) => EXIT_FAULTS,
        Err(error) if error.kind() == ErrorKind::Io(io::ErrorKind::BrokenPipe) => {
            if error.follows_faults {
                EXIT_FAULTS
            } else {
                0
            }
        }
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
