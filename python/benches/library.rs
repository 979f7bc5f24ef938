//! The yardstick of `overhead.py`: prints the seconds that `solve_batch` takes on a file of raw digits, 81 a puzzle.

use std::{env, error::Error, fs, hint::black_box, time::Instant};

use sudolane::{Grid, solve_batch};

fn main() -> Result<(), Box<dyn Error>> {
    let Some(path) = env::var_os("SUDOLANE_DIGITS") else {
        eprintln!("Run python/benches/overhead.py, which starts this.");
        return Ok(());
    };
    let digits = fs::read(path)?;
    let puzzles = digits.as_chunks().0.iter().map(|&row| Grid::from_digits(row)).collect::<Result<Vec<_>, _>>()?;
    black_box(solve_batch(&puzzles));
    let start = Instant::now();
    let outcomes = solve_batch(&puzzles);
    println!("{}", start.elapsed().as_secs_f64());
    assert!(
        outcomes.iter().zip(&puzzles).all(|(outcome, puzzle)| outcome.solution().is_some_and(|it| it.solves(puzzle)))
    );
    Ok(())
}
