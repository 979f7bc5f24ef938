use super::{Verdict, flags::Stream};
use crate::{commands::Rate, error::Result, rate::Scale};

const AFTER_HELP: &str = "\
Ratings, on the Sudoku Explainer 1.2.1 scale:
  1.0 to 2.5  singles, and direct patterns that yield one
  2.6 to 4.4  locked candidates, pairs, triples, fish and wings
  4.5 to 6.2  uniqueness patterns, quads and aligned pairs
  6.5 to 7.4  chains and cycles
  7.5+        anything harder, unless --full is given:
  7.5 to 8.7  aligned triplets, nishio, and cell and region forcing chains
  from 8.5    dynamic forcing chains; with patterns from 9.0, and nested from 9.5

Tables add rating, technique (that of the hardest step), effort (the guesses of a plain search) and status.
--select also offers ep (the hardest step up to the first digit placed) and ed (the first step).
A puzzle with no solution or several gets its status instead of a rating.

Examples:
  sudolane rate puzzles.txt
  sudolane rate puzzles.csv -o rated.csv
  sudolane rate puzzles.txt --select line,clues,rating,effort
  sudolane rate hardest.txt --full --select puzzle,rating,ep,ed";

/// Rate how hard each puzzle is, for a person and for a search
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Args {
    #[command(flatten)]
    extent: Extent,

    #[command(flatten)]
    stream: Stream,
}

/// How much of the scale is used.
#[derive(clap::Args)]
pub(super) struct Extent {
    /// Use the whole scale instead of stopping at 7.5+; the hardest puzzles take seconds
    #[arg(long)]
    full: bool,
}

impl Extent {
    pub fn scale(&self) -> Scale {
        if self.full { Scale::Full } else { Scale::Basic }
    }
}

impl Args {
    pub fn run(self) -> Result<Verdict> {
        self.stream.run(|run| Rate::default().scale(self.extent.scale()).run(run))
    }
}
