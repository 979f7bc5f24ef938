//! The benchmark harness. No test here asserts how long anything takes.

mod exports;
#[cfg(unix)]
mod externals;
#[cfg(all(unix, feature = "cli"))]
mod libraries;
mod solvers;

use std::time::Duration;

use sudolane::{
    Error, Grid, Limits, Outcome, Solver,
    bench::{self, Contestant, Corpus, Options, Report},
};

/// It yields to naked singles.
const EASY: &str = ".23.56.894.67.91.378.12.45..14.65.973.58.72.489.21.36..31.42.786.29.85.197.53.64.";
const EASY_SOLUTION: &str = "123456789456789123789123456214365897365897214897214365531642978642978531978531642";
const HARD: &str = "........8..3...4...9..2..6.....79.......612...6.5.2.7...8...5...1.....2.4.5.....3";
const AMBIGUOUS: &str = "349618572782359...651742389273895...195476238864231957527164893918523764436987125";
const SMALLER_SOLUTION: &str = "349618572782359416651742389273895641195476238864231957527164893918523764436987125";
const LARGER_SOLUTION: &str = "349618572782359641651742389273895416195476238864231957527164893918523764436987125";
const UNSOLVABLE: &str = "12345678.........9...............................................................";
/// The last cell has no digit left, and a search in reading order would take ages to notice.
const ENDLESS_FOR_NAIVE: &str = "......................................................................9.12345678.";

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

/// The puzzles stand on lines 10, 20, 30 and so on of `set.txt`.
fn corpus(puzzles: &[&str]) -> Corpus {
    Corpus::with_lines("set.txt", (10..).step_by(10).zip(puzzles.iter().map(|text| grid(text))))
}

/// Two rounds, and a budget that a busy machine does not use up.
fn options() -> Options {
    let mut options = Options::default();
    (options.rounds, options.budget) = (2, Duration::from_secs(60));
    options
}

fn run(puzzles: &[&str], contestant: Contestant, options: &Options) -> Result<Report, Error> {
    bench::run(&[corpus(puzzles)], &[contestant], options)
}

/// What put a contestant out. It has no figures, and an honest solver beside it has them all.
fn failure(puzzles: &[&str], contestant: Contestant, options: &Options) -> String {
    let contestants = [contestant, Contestant::solver("honest", || sudolane::Bitmask)];
    let report = bench::run(&[corpus(puzzles)], &contestants, options).unwrap();
    let [failed, honest] = &report.corpora[0].results[..] else { panic!("{report:?}") };
    assert_eq!((failed.finished, failed.best_ns, failed.ratio), (0, None, None));
    assert_eq!((honest.finished, honest.rounds, honest.ratio, &honest.failure), (puzzles.len(), 2, Some(1.0), &None));
    assert!(report.to_markdown().contains("wrong answer") && report.to_svg().contains("failed"));
    report.failures().collect()
}

/// A solver made of a closure.
struct Each<F>(F);

impl<F: FnMut(&Grid, Limits) -> Outcome + Send> Solver for Each<F> {
    fn solve_batch(&mut self, puzzles: &[Grid], limits: Limits, outcomes: &mut [Outcome]) {
        puzzles.iter().zip(outcomes).for_each(|(puzzle, outcome)| *outcome = self.0(puzzle, limits));
    }
}
