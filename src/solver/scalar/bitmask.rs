//! Scalar bitmask backtracking.

use std::ops::ControlFlow;

use super::{Placed, Tally, placed::MAX_CELLS};
use crate::{
    grid::Grid,
    solver::{Limits, Outcome, Solver},
};

/// Scalar bitmask backtracking: naked and hidden singles, then the cell with the fewest candidates.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bitmask;

impl Solver for Bitmask {
    fn solve_batch(&mut self, puzzles: &[Grid], limits: Limits, outcomes: &mut [Outcome]) {
        super::solve_batch(solve, puzzles, limits, outcomes);
    }
}

pub(in crate::solver) fn solve(placed: Placed, tally: &mut Tally) {
    let _ = search(placed, fewest_candidates, tally);
    if tally.solutions > 1 {
        // In reading order, the first solution is the smallest.
        let _ = search(placed, |placed| placed.first_blank(0), tally);
    }
}

fn fewest_candidates(placed: &Placed) -> Option<usize> {
    (0..placed.digits().len())
        .filter(|&cell| placed.is_blank(cell))
        .min_by_key(|&cell| placed.candidates(cell).count_ones())
}

fn search(mut placed: Placed, choose: fn(&Placed) -> Option<usize>, tally: &mut Tally) -> ControlFlow<()> {
    if place_singles(&mut placed).is_none() {
        return ControlFlow::Continue(());
    }
    let Some(cell) = choose(&placed) else { return tally.record(placed.digits()) };
    let mut candidates = placed.candidates(cell);
    while candidates != 0 {
        let mut branch = placed;
        branch.place(cell, tally.take_lowest(&mut candidates)?);
        search(branch, choose, tally)?;
    }
    ControlFlow::Continue(())
}

/// Places singles until there are none. `None` is a dead end, here and below.
fn place_singles(placed: &mut Placed) -> Option<()> {
    // Stale entries only ever hold too many candidates, so what is deduced from them is sound.
    let mut candidates = [0; MAX_CELLS];
    while place_naked_singles(placed, &mut candidates)? || place_hidden_singles(placed, &candidates)? {}
    Some(())
}

fn place_naked_singles(placed: &mut Placed, candidates: &mut [u16; MAX_CELLS]) -> Option<bool> {
    let mut progressed = false;
    for (cell, candidates) in candidates[..placed.digits().len()].iter_mut().enumerate() {
        *candidates = 0;
        if placed.is_blank(cell) {
            match placed.candidates(cell) {
                0 => return None,
                only if only.is_power_of_two() => {
                    placed.place(cell, only);
                    progressed = true;
                }
                several => *candidates = several,
            }
        }
    }
    Some(progressed)
}

fn place_hidden_singles(placed: &mut Placed, candidates: &[u16; MAX_CELLS]) -> Option<bool> {
    let mut progressed = false;
    for (index, unit) in placed.rules.units().enumerate() {
        let cells = unit.iter().map(|&cell| usize::from(cell));
        let (once, twice) = cells
            .clone()
            .fold((0, 0), |(once, twice), cell| (once | candidates[cell], twice | once & candidates[cell]));
        if once | placed.used[index] != placed.rules.all_digits {
            return None;
        }
        let hidden = once & !twice & !placed.used[index];
        if hidden == 0 {
            continue;
        }
        for cell in cells.filter(|&cell| candidates[cell] & hidden != 0) {
            let bit = candidates[cell] & hidden;
            if !bit.is_power_of_two() || !placed.is_blank(cell) || placed.candidates(cell) & bit == 0 {
                return None;
            }
            placed.place(cell, bit);
            progressed = true;
        }
    }
    Some(progressed)
}
