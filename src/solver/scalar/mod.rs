//! The three solvers that take one puzzle at a time, in plain code.

pub(super) mod bitmask;
pub(super) mod naive;
mod placed;
pub(super) mod singles;
mod tally;

use super::{Limits, Outcome, Puzzles, outcomes::Answers};
use crate::{
    error::{Error, Result},
    grid::Grid,
};
use placed::{Placed, Rules};
use tally::Tally;

/// One solver's way from the clues to the solutions.
pub(super) type Method = fn(Placed, &mut Tally);

pub(super) fn solve_all(
    method: Method,
    puzzles: Puzzles,
    limits: Limits,
    answers: &mut (impl Answers + ?Sized),
    cancelled: &dyn Fn() -> bool,
) -> Result<()> {
    let mut rules = Rules::new(puzzles.shape());
    for index in 0..puzzles.len() {
        let mut tally = Tally::new(limits, answers.solution_mut(index), cancelled);
        if let Some(placed) = Placed::new(&mut rules, puzzles.givens(index)) {
            method(placed, &mut tally);
        }
        if tally.is_cancelled() {
            return Err(Error::interrupted());
        }
        let (status, guesses) = (tally.status(), tally.guesses);
        answers.conclude(index, status, guesses);
    }
    Ok(())
}

fn solve_batch(method: Method, puzzles: &[Grid], limits: Limits, outcomes: &mut [Outcome]) {
    assert_eq!(puzzles.len(), outcomes.len(), "one outcome for each puzzle");
    solve_all(method, puzzles.into(), limits, outcomes, &|| false).expect("nothing cancels it");
}
