//! Puts a solver of your own through the benchmark harness, beside the built-in ones.
//!
//! ```sh
//! cargo run --release --example custom_solver -- data/easy.txt
//! ```

use std::{env, error::Error, fs};

use sudolane::{
    Bitmask, Grid, Lanes, Limits, Outcome, Singles, Solver, Status,
    bench::{self, Contestant, Corpus, Options},
};

/// Tries the cheapest method first, and searches only where that gets stuck. Does it pay?
struct SinglesFirst;

impl Solver for SinglesFirst {
    fn solve_batch(&mut self, puzzles: &[Grid], limits: Limits, outcomes: &mut [Outcome]) {
        for (puzzle, outcome) in puzzles.iter().zip(outcomes) {
            *outcome = Singles.solve(puzzle, limits);
            if outcome.status() == Status::Undecided {
                // Keeping to the limits is what lets the time budget stop a long search.
                *outcome = Bitmask.solve(puzzle, limits);
            }
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args().nth(1).ok_or("name a file with one puzzle on each line")?;
    let text = fs::read_to_string(&path)?;
    let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let corpus = Corpus::new(path, lines.map(str::parse).collect::<Result<_, _>>()?);

    let contestants = [
        Contestant::solver("bitmask", || Bitmask),
        Contestant::solver("singles-first", || SinglesFirst),
        Contestant::solver("lanes", Lanes::default),
    ];
    let mut options = Options::default();
    options.shuffle = Some(1);

    let report = bench::run(&[corpus], &contestants, &options)?;
    println!("{report}");
    report.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    Ok(())
}
