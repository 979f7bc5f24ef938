//! The solving order of Shah et al., "Causal Language Modeling Can Elicit Search and Reasoning Capabilities on Logic
//! Puzzles", which knows seven strategies and numbers them.

use super::{
    board::Board,
    finding::Effect,
    ladder::{Ladder, Rung},
    techniques::{locked, singles, subsets, unique_loop, wings},
};
use crate::grid::{Cell, Grid};

/// The strategies in the order of their codes, which is the order in which they are tried.
const STRATEGIES: [Rung; 8] = [
    (2, singles::naked),
    (3, singles::hidden),
    (4, subsets::naked::<2>),
    (5, subsets::naked::<3>),
    (6, locked::pointing),
    (6, locked::claiming),
    (7, wings::xy),
    (8, unique_loop::plain_rectangle),
];

/// A blank that has been filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    pub(crate) cell: Cell,
    /// From 1 to 9.
    pub(crate) digit: u8,
    /// The highest code among the strategies applied since the blank before was filled. So it is 2 or 3 for a single
    /// that was there for the taking, and 4 to 8 for one that candidates had to be removed for.
    pub(crate) strategy: u8,
}

/// The blanks of a puzzle with exactly one solution, in the order in which the strategies fill them, if they do.
pub(crate) fn solving_order(puzzle: &Grid) -> Option<Vec<Placement>> {
    let mut ladder = Ladder::<{ STRATEGIES.len() }>::new(Board::new(puzzle));
    let (mut order, mut strategy) = (Vec::with_capacity(81 - puzzle.clue_count()), 0);
    while !ladder.is_solved() {
        ladder.step(&STRATEGIES, |code, finding| {
            strategy = code.max(strategy);
            if let Effect::Place(placed) = finding.effect {
                order.push(Placement { cell: placed.cell, digit: placed.digit(), strategy });
                strategy = 0;
            }
        })?;
    }
    Some(order)
}
