use super::{Verdict, flags::Stream, rate::Extent};
use crate::{commands::Explain, error::Result};

const AFTER_HELP: &str = "\
Each step is the easiest on offer; r2c7 is the cell in row 2, column 7. For a puzzle rated 7.5+, the steps end
where logic runs out. With --full they go on, and a forcing chain has a numbered line for each link.

The default format is text, with a line for each step; grid and pretty draw the puzzle above it. Tables and jsonl
have a row for each puzzle, and add rating, technique, solved, reached (the last grid), steps and status.

Examples:
  sudolane explain puzzles.txt
  sudolane explain hardest.txt --full
  sudolane explain --format pretty < grid.txt
  sudolane explain puzzles.csv -o steps.jsonl";

/// List the logical steps that solve each puzzle
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Args {
    #[command(flatten)]
    extent: Extent,

    #[command(flatten)]
    stream: Stream,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        self.stream.run(|run| Explain::default().scale(self.extent.scale()).run(run))
    }
}
