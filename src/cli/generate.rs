use super::{
    Verdict,
    flags::{Running, Writing},
};
use crate::{
    commands::{Generate, Run},
    error::Result,
    grid::Symbols,
};

const AFTER_HELP: &str = "\
Every puzzle has exactly one solution. Puzzle I depends only on the seed, I and the options above.
Ranges include both ends; A.., ..B and a single value work too. For very hard puzzles in bulk, see mine.

Examples:
  sudolane generate -n 1000000 --seed 1 -o train.csv.zst
  sudolane generate -n 1000 --start 5000 --seed 1
  sudolane generate --clues 28..32 --symmetry rotate180 --format pretty
  sudolane generate -n 100 --rating 4.2..6.2 --select puzzle,rating,technique
  sudolane generate -n 100 --depth 1
  sudolane generate -n 10 --technique x-wing
  sudolane generate -n 100 --size 16 --clues 110";

const SELECT_HELP: &str = "Choose and order the columns: puzzle, solution and clues; index, rating, technique, effort and depth are offered too";

/// Make puzzles that have exactly one solution
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP, mut_arg("select", |select| select.help(SELECT_HELP)))]
#[command(mut_arg("size", |size| size.help("The rows of a grid: 4, 6, 8, 9, 10, 12, 14, 15 or 16 [default: 9]")))]
pub(super) struct Args {
    #[command(flatten)]
    generate: Generate,

    /// The characters for digits: 1-9A-G, 0-F or A-P [default: 1-9A-G]
    #[arg(long, value_name = "SET")]
    symbols: Option<Symbols>,

    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    running: Running,
}

impl Args {
    pub fn run(mut self) -> Result<Verdict> {
        let run = self.writing.apply(Run::new([], self.writing.output()).symbols(self.symbols));
        self.generate.options.validate()?;
        settle_seed(&mut self.generate.options.seed, &run)?;
        self.running.run(run, &|run| self.generate.run(run))
    }
}

/// Chooses a seed if there is none. Even a quiet run says which, and first: nothing else could bring its rows back.
pub(super) fn settle_seed(seed: &mut Option<u64>, run: &Run<'_>) -> Result<()> {
    if seed.is_none() {
        let fresh = seed.insert(run.seed_or_fresh(None)?);
        super::tell(format_args!("seed: {fresh}"));
    }
    Ok(())
}
