//! Solving as a person does: always with the first technique on a list that has something to offer.

use super::{
    Hardest, Rating,
    board::{Board, Changes},
    finding::Finding,
    techniques::{aligned_pair, chains, fish, grave, locked, singles, subsets, unique_loop, wings},
};
use crate::Grid;

/// A technique's search. It may count on the rungs before it having found nothing, and need look only at what has
/// changed since it last found nothing itself.
pub(super) type Search = fn(&Board, Changes) -> Option<Finding>;

/// The techniques in the order of the scale, each with the lowest rating that it gives, in tenths.
pub(super) const SCALE: [(u8, Search); 24] = [
    (10, singles::last_cell),
    (12, singles::hidden),
    (17, locked::direct_pointing),
    (20, subsets::direct_hidden::<2>),
    (23, singles::naked),
    (25, subsets::direct_hidden::<3>),
    (26, locked::pointing),
    (28, locked::claiming),
    (30, subsets::naked::<2>),
    (32, fish::find::<2>),
    (34, subsets::hidden::<2>),
    (36, subsets::naked::<3>),
    (38, fish::find::<3>),
    (40, subsets::hidden::<3>),
    (42, wings::xy),
    (44, wings::xyz),
    (45, unique_loop::find),
    (50, subsets::naked::<4>),
    (52, fish::find::<4>),
    (54, subsets::hidden::<4>),
    (56, grave::find),
    (62, aligned_pair::find),
    (65, chains::pure),
    (70, chains::mixed),
];

/// A puzzle on its way to being solved with a list of up to `N` searches.
pub(super) struct Ladder<const N: usize> {
    pub(super) board: Board,
    unsearched: [Changes; N],
}

impl<const N: usize> Ladder<N> {
    pub(super) fn new(puzzle: &Grid) -> Ladder<N> {
        Ladder { board: Board::new(puzzle), unsearched: [Changes::ALL; N] }
    }

    pub(super) fn is_solved(&self) -> bool {
        self.board.blanks == 0
    }

    /// Takes the step of the first search that finds one, and gives it with that search's label. The rungs must be
    /// the same on every call.
    pub(super) fn step(&mut self, rungs: &[(u8, Search)]) -> Option<(u8, Finding)> {
        // Changes are handed on as rungs fail, so that a single costs nothing for the many rungs beyond it.
        let mut changes = self.board.take_changes();
        for (&(label, search), unsearched) in rungs.iter().zip(&mut self.unsearched) {
            unsearched.add(changes);
            changes = *unsearched;
            if let Some(finding) = search(&self.board, changes) {
                finding.effect.apply(&mut self.board);
                return Some((label, finding));
            }
            *unsearched = Changes::default();
        }
        None
    }
}

/// Takes the easiest step until the grid is full or there is none up to `ceiling`, and shows each to `observe`.
/// Gives the grid reached, and the hardest step if that grid is full.
pub(super) fn climb(puzzle: &Grid, ceiling: Rating, mut observe: impl FnMut(Finding)) -> (Grid, Option<Hardest>) {
    let rungs = &SCALE[..SCALE.partition_point(|&(tenths, _)| tenths <= ceiling.tenths())];
    let mut ladder = Ladder::<{ SCALE.len() }>::new(puzzle);
    let mut hardest = Hardest::default();
    while !ladder.is_solved() {
        match ladder.step(rungs) {
            Some((_, finding)) if finding.rating <= ceiling => {
                if finding.rating > hardest.rating {
                    hardest = Hardest { rating: finding.rating, technique: Some(finding.technique) };
                }
                observe(finding);
            }
            _ => return (ladder.board.grid, None),
        }
    }
    (ladder.board.grid, Some(hardest))
}
