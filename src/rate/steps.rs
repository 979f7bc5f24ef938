//! The ways in for the rest of the crate. Except for [`next_step`], the puzzle must have exactly one solution.

use super::{
    Explanation, Hardest, Rating, Scale, Step,
    board::Board,
    finding::Finding,
    forcing::{Budget, Halt},
    ladder::{Climber, NEED_UNIQUENESS, rungs_up_to},
};
use crate::{Error, Grid, Puzzles, error::Result};

/// The hardest step if it is rated `ceiling` or less, on the full scale if that is above `7.5+`.
pub(crate) fn rating_up_to(puzzle: &Grid, ceiling: Rating, cancelled: &dyn Fn() -> bool) -> Result<Option<Hardest>> {
    let budget = Budget::new(cancelled);
    let hardest = unless_halted(Climber::new(Board::new(puzzle), ceiling, &budget).climb(|_| ()))?;
    Ok(hardest.filter(|hardest| hardest.technique.is_some() || puzzle.clue_count() == 81 || ceiling == Rating::BEYOND))
}

/// The hardest step of one of some 9x9 puzzles, unless it takes too much work to find.
pub(crate) fn hardest_of(
    puzzles: Puzzles<'_>,
    index: usize,
    scale: Scale,
    cancelled: &dyn Fn() -> bool,
) -> Result<Option<Hardest>> {
    unless_halted(Climber::new(board_of(puzzles, index), scale.top(), &Budget::new(cancelled)).climb(|_| ()))
}

/// The steps of one of some 9x9 puzzles, unless they take too much work to find.
pub(crate) fn explanation_of(
    puzzles: Puzzles<'_>,
    index: usize,
    scale: Scale,
    cancelled: &dyn Fn() -> bool,
) -> Result<Option<Explanation>> {
    let (budget, mut steps) = (Budget::new(cancelled), Vec::new());
    let mut climber = Climber::new(board_of(puzzles, index), scale.top(), &budget);
    let hardest =
        climber.climb(|finding| steps.push(Step { finding: finding.clone(), shows_chains: scale == Scale::Full }));
    Ok(unless_halted(hardest)?.map(|hardest| Explanation { steps, grid: climber.grid(), hardest }))
}

/// The techniques that [`next_step`] may use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Logic {
    /// Those above 7.4 too.
    pub(crate) full: bool,
    /// Unique loops and graves too. They mislead if there are several solutions.
    pub(crate) unique: bool,
}

/// The easiest step on a board that may have any number of solutions. `candidates` count only for the blanks of
/// `filled`. There is no step if the board is full or plainly impossible, or if logic or the work allowed runs out.
pub(crate) fn next_step(
    filled: &Grid,
    candidates: &[u16; 81],
    logic: Logic,
    cancelled: &dyn Fn() -> bool,
) -> Result<Option<Step>> {
    let board = Board::with_candidates(filled, candidates);
    if board.blanks == 0 || board.is_dead_end() {
        return Ok(None);
    }
    let (ceiling, budget) = (if logic.full { Scale::Full } else { Scale::Basic }.top(), Budget::new(cancelled));
    let mut rungs = rungs_up_to(ceiling).to_vec();
    rungs.retain(|(label, _)| logic.unique || !NEED_UNIQUENESS.contains(label));
    let finding = unless_halted(Climber::new(board, ceiling, &budget).with_rungs(&rungs).step(Finding::clone))?;
    Ok(finding.flatten().map(|finding| Step { finding, shows_chains: logic.full }))
}

fn board_of(puzzles: Puzzles<'_>, index: usize) -> Board {
    match puzzles {
        Puzzles::Classic(grids) => Board::new(&grids[index]),
        Puzzles::Grids(grids) => Board::new(&Grid(grids[index].try_into().expect("only 9x9 grids are rated"))),
        Puzzles::Pencilmarks(marks) => Board::of_pencilmarks(&marks[index]),
    }
}

/// Running out of work is an answer about the puzzle, and being cancelled is not.
fn unless_halted<T>(result: Result<T, Halt>) -> Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Halt::OutOfWork) => Ok(None),
        Err(Halt::Cancelled) => Err(Error::interrupted()),
    }
}
