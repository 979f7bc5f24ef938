use super::{Verdict, flags::Stream};
use crate::{
    commands::Trace,
    error::{Error, Result},
    trace::{Logic, Options},
};

const AFTER_HELP: &str = "\
The events are place, guess, remove, conflict and backtrack. A backtrack undoes everything back to and including the
last guess that stands. The search ends at its first solution.

The default format is text, with a line for each event. Tables and jsonl have a row for each puzzle, and add events,
solution and status; the column text is offered too.

Examples:
  sudolane trace puzzles.txt
  sudolane trace puzzles.csv --logic none --seed 1 --max-steps 2000 -o traces.jsonl
  sudolane trace puzzles.csv --select puzzle,text,solution -o thoughts.parquet";

/// Record a whole search for each puzzle, wrong turns included
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Args {
    /// What is inferred between guesses
    #[arg(long, value_name = "NAME", value_enum, default_value_t)]
    logic: Logic,

    /// With --logic all, use the techniques above 7.4 too
    #[arg(long)]
    full: bool,

    /// Vary the choices [default: reading order, and the smallest digit]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Cut a trace after this many events, and mark it undecided
    #[arg(long, value_name = "N", default_value_t = Options::MAX_STEPS)]
    max_steps: u64,

    #[command(flatten)]
    stream: Stream,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        if self.full && self.logic != Logic::All {
            return Err(Error::usage("--full needs --logic all"));
        }
        let options = Options::default().logic(self.logic).full(self.full).seed(self.seed).max_steps(self.max_steps);
        self.stream.run(|run| Trace::new(options).run(run))
    }
}
