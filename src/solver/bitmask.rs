//! Scalar bitmask backtracking.

use std::ops::ControlFlow;

use super::{
    Limits, Outcome, Solver,
    placed::{Placed, Tally},
    solve_each,
};
use crate::{
    Grid,
    grid::{ALL_DIGITS, UNITS},
};

/// Scalar bitmask backtracking: naked and hidden singles, then the cell with the fewest candidates.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bitmask;

impl Solver for Bitmask {
    fn solve_batch(&mut self, puzzles: &[Grid], limits: Limits, outcomes: &mut [Outcome]) {
        solve_each(puzzles, outcomes, |puzzle| {
            let mut tally = Tally::new(limits);
            if let Some(placed) = Placed::new(puzzle) {
                let _ = search(placed, fewest_candidates, &mut tally);
                if tally.solutions > 1 {
                    // In reading order, the first solution is the smallest.
                    let _ = search(placed, |placed| placed.first_blank(0), &mut tally);
                }
            }
            tally.outcome()
        });
    }
}

fn fewest_candidates(placed: &Placed) -> Option<usize> {
    (0..81).filter(|&cell| placed.is_blank(cell)).min_by_key(|&cell| placed.candidates(cell).count_ones())
}

fn search(mut placed: Placed, choose: fn(&Placed) -> Option<usize>, tally: &mut Tally) -> ControlFlow<()> {
    if place_singles(&mut placed).is_none() {
        return ControlFlow::Continue(());
    }
    let Some(cell) = choose(&placed) else { return tally.record(&placed.grid) };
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
    let mut candidates = [0; 81];
    while place_naked_singles(placed, &mut candidates)? || place_hidden_singles(placed, &candidates)? {}
    Some(())
}

fn place_naked_singles(placed: &mut Placed, candidates: &mut [u16; 81]) -> Option<bool> {
    let mut progressed = false;
    for (cell, candidates) in candidates.iter_mut().enumerate() {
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

fn place_hidden_singles(placed: &mut Placed, candidates: &[u16; 81]) -> Option<bool> {
    let mut progressed = false;
    for (index, unit) in UNITS.iter().enumerate() {
        let cells = unit.map(usize::from);
        let (once, twice) = cells
            .iter()
            .fold((0, 0), |(once, twice), &cell| (once | candidates[cell], twice | once & candidates[cell]));
        if once | placed.used[index] != ALL_DIGITS {
            return None;
        }
        let hidden = once & !twice & !placed.used[index];
        for cell in cells.into_iter().filter(|&cell| candidates[cell] & hidden != 0) {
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
