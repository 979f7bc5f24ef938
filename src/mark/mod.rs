//! Marking a model's answers, in memory.
//!
//! ```
//! use sudolane::{Grid, Grids, Lanes, mark::{Answers, Marks, score}};
//!
//! let puzzle: Grid = "2.1....57.65......7...8....5.6.39..........2.8....2.45....9..........1....38749..".parse()?;
//! let solution = *sudolane::solve(&puzzle).solution().unwrap();
//! let puzzles = Grids::from_iter([puzzle, puzzle]);
//!
//! let mut answers = Answers::new(puzzles.shape());
//! answers.push_reply(format!("<think>Hmm.</think> It is <answer>{solution}</answer>."));
//! answers.push_reply("I give up.");
//!
//! let marks = score(&mut Lanes::default(), &puzzles, &answers, None, || false)?;
//! assert_eq!(marks[0].valid(), 1.0);
//! assert_eq!(marks.into_iter().sum::<Marks>().parsed(), 0.5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answers;
mod marks;
#[cfg(test)]
mod mutations;
mod reply;
#[cfg(test)]
mod tests;
mod tokens;

pub use answers::Answers;
pub use marks::Marks;
pub use tokens::Tokens;

use crate::{Error, Grids, Lanes, Limits, Outcomes};

/// The marks of each answer, against its puzzle's label.
///
/// A puzzle whose label is missing or not full is solved. If it has no solution, its marks count nothing. `cancelled`
/// is asked many times a second whether to stop.
///
/// # Errors
/// If the three differ in length or in shape, or if it is cancelled.
pub fn score(
    lanes: &mut Lanes,
    puzzles: &Grids,
    answers: &Answers,
    labels: Option<&Grids>,
    cancelled: impl Fn() -> bool,
) -> Result<Vec<Marks>, Error> {
    let (shape, rows) = (puzzles.shape(), puzzles.len());
    let mut labels = labels.cloned().unwrap_or_else(|| Grids { shape, cells: vec![0; puzzles.cells.len()] });
    for (what, count, other) in
        [("predictions", answers.len(), answers.shape()), ("labels", labels.len(), labels.shape)]
    {
        if count != rows {
            return Err(Error::usage(format_args!("there are {count} {what} for {rows} puzzles")));
        } else if other != shape {
            return Err(Error::usage(format_args!("the {what} are {other} grids, and the puzzles {shape}")));
        }
    }
    complete_labels(lanes, puzzles, &mut labels, cancelled)?;
    let mark = |row: usize| match &labels[row] {
        [0, ..] => Marks::default(),
        label => Marks::of(shape, &puzzles[row], label, answers.get(row)),
    };
    Ok((0..rows).map(mark).collect())
}

/// Replaces each label that is not full with its puzzle's solution, or with blanks.
fn complete_labels(
    lanes: &mut Lanes,
    puzzles: &Grids,
    labels: &mut Grids,
    cancelled: impl Fn() -> bool,
) -> Result<(), Error> {
    let missing: Vec<usize> = (0..labels.len()).filter(|&row| labels[row].contains(&0)).collect();
    let (mut unsolved, mut outcomes) = (Grids::new(puzzles.shape), Outcomes::default());
    missing.iter().for_each(|&row| unsolved.cells.extend_from_slice(&puzzles[row]));
    lanes.solve_all(&unsolved, Limits::default(), &mut outcomes, cancelled)?;
    for (&row, solution) in missing.iter().zip(outcomes.solutions().iter()) {
        labels.cells[row * solution.len()..][..solution.len()].copy_from_slice(solution);
    }
    Ok(())
}
