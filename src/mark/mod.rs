//! Marking a model's answers, in memory.
//!
//! ```
//! use sudolane::{Grid, Grids, Workers, mark::{Answers, Marks, score}};
//!
//! let puzzle: Grid = "2.1....57.65......7...8....5.6.39..........2.8....2.45....9..........1....38749..".parse()?;
//! let solution = *sudolane::solve(&puzzle).solution().unwrap();
//! let puzzles = Grids::from_iter([puzzle, puzzle]);
//!
//! let mut answers = Answers::new(puzzles.shape());
//! answers.push_reply(format!("<think>Hmm.</think> It is <answer>{solution}</answer>."));
//! answers.push_reply("I give up.");
//!
//! let marks = score(&puzzles, &answers, None, Workers::default())?;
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

use std::ops::Range;

pub use answers::Answers;
pub use marks::{Mark, Marks};
pub use tokens::Tokens;

pub use crate::reply::messages::{message_keys, replies_in};
use crate::{
    error::{Error, Result},
    grid::{Grids, Shape, clue_count},
    solver::{Limits, Outcomes},
    workers::{Grain, Workers},
};

const GRAIN: Grain = Grain { least: 64, most: 1024 };

/// The marks of each answer, against its puzzle's label.
///
/// A puzzle whose label is missing or does not solve it is solved instead. If it has no solution, its marks count nothing.
///
/// # Errors
/// If the three differ in length or in shape, or the workers are stopped.
pub fn score<'w>(
    puzzles: &Grids,
    answers: &Answers,
    labels: Option<&Grids>,
    workers: impl Into<Workers<'w>>,
) -> Result<Vec<Marks>, Error> {
    check_fit("predictions", answers.len(), answers.shape(), puzzles)?;
    if let Some(labels) = labels {
        check_fit("labels", labels.len(), labels.shape(), puzzles)?;
    }
    workers.into().collect(puzzles.len(), GRAIN, |rows, workers| score_rows(rows, puzzles, answers, labels, workers))
}

fn check_fit(what: &str, count: usize, shape: Shape, puzzles: &Grids) -> Result<()> {
    if count != puzzles.len() {
        Err(Error::usage(format_args!("there are {count} {what} for {} puzzles", puzzles.len())))
    } else if shape != puzzles.shape() {
        Err(Error::usage(format_args!("the {what} are {shape} grids, and the puzzles {}", puzzles.shape())))
    } else {
        Ok(())
    }
}

fn score_rows(
    rows: Range<usize>,
    puzzles: &Grids,
    answers: &Answers,
    labels: Option<&Grids>,
    workers: &Workers<'_>,
) -> Result<Vec<Marks>> {
    let shape = puzzles.shape();
    let mark = |row: usize, label: &[u8]| {
        Marks::of(shape, &puzzles[row], label, answers.grid_for(row, &puzzles[row]).as_deref())
    };
    let (mut marks, mut unlabelled, mut unsolved) = (vec![Marks::default(); rows.len()], Vec::new(), Grids::new(shape));
    for row in rows.clone() {
        match labels.map(|labels| &labels[row]) {
            Some(label) if shape.solves(label, &puzzles[row]) => marks[row - rows.start] = mark(row, label),
            _ => {
                unlabelled.push(row);
                unsolved.cells.extend_from_slice(&puzzles[row]);
            }
        }
    }
    let mut outcomes = Outcomes::default();
    workers.lanes().solve_all(&unsolved, Limits::default(), &mut outcomes, || workers.has_stopped())?;
    for (index, row) in unlabelled.into_iter().enumerate() {
        let own = &mut marks[row - rows.start];
        if let Some(solution) = outcomes.solution(index) {
            *own = mark(row, solution);
        }
        own.wrong_labels = labels.is_some_and(|labels| clue_count(&labels[row]) > 0).into();
    }
    Ok(marks)
}
