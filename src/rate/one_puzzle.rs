//! One puzzle at a time. Except for [`next_step`], it must have exactly one solution.

use super::{
    Explanation, Hardest, Rating, Step,
    board::Board,
    finding::{Effect, Finding},
    forcing::{Budget, Halt},
    ladder::{Climber, NEED_UNIQUENESS, rungs_up_to},
};
use crate::{
    error::{Error, Result},
    grid::Grid,
    solver::{Puzzles, Status},
};

/// An answer about a puzzle, or the status that keeps it from having one.
pub(crate) type Answer<T> = std::result::Result<T, Status>;

/// The hardest step of one of some 9x9 puzzles. It is [`Harder`](Status::Harder) if that is rated above `ceiling`.
pub(crate) fn hardest_of(
    puzzles: Puzzles<'_>,
    index: usize,
    ceiling: Rating,
    cancelled: &dyn Fn() -> bool,
) -> Result<Answer<Hardest>> {
    let climbed = Climber::new(board_of(puzzles, index), ceiling, &Budget::new(cancelled)).rate();
    Ok(unless_halted(climbed)?.and_then(|hardest| hardest.ok_or(Status::Harder)))
}

/// The hardest step, if it is rated `ceiling` or less.
pub(crate) fn rating_up_to(puzzle: &Grid, ceiling: Rating, cancelled: &dyn Fn() -> bool) -> Result<Option<Hardest>> {
    Ok(hardest_of(Puzzles::Classic(&[*puzzle]), 0, ceiling, cancelled)?.ok())
}

/// The steps of one of some 9x9 puzzles, as far as they are rated `ceiling` or less.
pub(crate) fn explanation_of(
    puzzles: Puzzles<'_>,
    index: usize,
    ceiling: Rating,
    cancelled: &dyn Fn() -> bool,
) -> Result<Answer<Explanation>> {
    let board = board_of(puzzles, index);
    let (clues, candidates) = (board.grid, board.all_options());
    let (mut steps, mut reached) = (Vec::new(), clues);
    let climbed = Climber::new(board, ceiling, &Budget::new(cancelled)).climb(|finding| {
        if let Effect::Place(placed) = finding.effect {
            reached.0[placed.cell.index()] = placed.digit();
        }
        steps.push(Step { finding: finding.clone() });
    });
    Ok(unless_halted(climbed)?.map(|hardest| Explanation { clues, candidates, steps, reached, hardest, ceiling }))
}

/// The easiest step on a board that may have any number of solutions. `candidates` count only for the blanks of
/// `filled`. Unique loops and graves are used only if the board `is_unique`, since they would mislead otherwise.
///
/// There is no step if the board is full or plainly impossible, if the easiest is rated above `ceiling`, or if the
/// work allowed runs out.
pub(crate) fn next_step(
    filled: &Grid,
    candidates: &[u16; 81],
    ceiling: Rating,
    is_unique: bool,
    cancelled: &dyn Fn() -> bool,
) -> Result<Option<Step>> {
    let board = Board::with_candidates(filled, candidates);
    if board.blanks == 0 || board.is_dead_end() {
        return Ok(None);
    }
    let mut rungs = rungs_up_to(ceiling).to_vec();
    rungs.retain(|(label, _)| is_unique || !NEED_UNIQUENESS.contains(label));
    let found = Climber::new(board, ceiling, &Budget::new(cancelled)).with_rungs(&rungs).step(Finding::clone);
    Ok(unless_halted(found)?.unwrap_or(None).map(|finding| Step { finding }))
}

fn board_of(puzzles: Puzzles<'_>, index: usize) -> Board {
    match puzzles {
        Puzzles::Classic(grids) => Board::new(&grids[index]),
        Puzzles::Grids(grids) => Board::new(&Grid(grids[index].try_into().expect("only 9x9 grids are rated"))),
        Puzzles::Pencilmarks(marks) => Board::of_pencilmarks(&marks[index]),
    }
}

/// Running out of work is an answer about the puzzle, and being cancelled is not.
fn unless_halted<T>(result: Result<T, Halt>) -> Result<Answer<T>> {
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(Halt::OutOfWork) => Ok(Err(Status::Undecided)),
        Err(Halt::Cancelled) => Err(Error::interrupted()),
    }
}
