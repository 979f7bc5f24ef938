use super::{Verdict, flags::Stream};
use crate::error::Result;

const AFTER_HELP: &str = "\
Ratings, on the Sudoku Explainer 1.2.1 scale:
  1.0 to 2.5  singles, and direct patterns that yield one
  2.6 to 4.4  locked candidates, pairs, triples, fish and wings
  4.5 to 6.2  uniqueness patterns, quads and aligned pairs
  6.5 to 7.4  chains and cycles
  7.5+        anything harder

Tables add rating, technique (that of the hardest step), effort (the guesses of a plain search) and status.
A puzzle with no solution or several gets its status instead of a rating.

Examples:
  sudolane rate puzzles.txt
  sudolane rate puzzles.csv -o rated.csv
  sudolane rate puzzles.txt --select line,clues,rating,effort";

/// Rate how hard each puzzle is, for a person and for a search
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Args {
    #[command(flatten)]
    stream: Stream,
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        self.stream.run(|run| run.rate())
    }
}
