use super::{
    Verdict,
    flags::{Running, Writing},
    generate::settle_seed,
};
use crate::{
    commands::{Mine, Run},
    error::Result,
};

const AFTER_HELP: &str = "\
With no goal, the puzzles are as hard as the hard part of Sudoku-Extreme. --clues, --rating and --depth set other goals.
Every puzzle is 9x9, unique and minimal, and no two share a solution in any disguise. They depend only on the seed, the
options above and those files.

The puzzles of one search are a family, and are related. Write a table, so that export can keep each family in one split.

Examples:
  sudolane mine -n 10000 --seed 1 -o hard.csv
  sudolane mine -n 10000 --from hardest.txt --against test.csv -o more.csv
  sudolane mine -n 1000 --clues 18
  sudolane mine -n 100 --rating 10.5.. --select puzzle,rating,family";

const SELECT_HELP: &str = "Choose and order the columns: puzzle, solution, clues and family; rating, technique, effort and depth are offered too";

/// Find very hard puzzles, or ones with very few clues, in bulk
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP, mut_arg("select", |select| select.help(SELECT_HELP)))]
pub(super) struct Args {
    #[command(flatten)]
    mine: Mine,

    /// The column of puzzles in those files, by name or by number from 1 [default: detected]
    #[arg(long, value_name = "NAME")]
    column: Option<String>,

    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    running: Running,
}

impl Args {
    pub fn run(mut self) -> Result<Verdict> {
        let mut run = self.writing.apply(Run::new([], self.writing.output()));
        run.reading.column = self.column;
        self.mine.options.validate()?;
        settle_seed(&mut self.mine.options.seed, &run)?;
        self.running.run(run, &|run| self.mine.run(run))
    }
}
