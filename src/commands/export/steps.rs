//! The order in which a person would fill in the cells.

use crate::{
    commands::copies::Copies,
    grid::{Grid, clue_count},
    rate::solving_order,
};

/// For each cell, when it is filled and by which strategy. Both are 0 for a given.
pub(super) struct Steps([(u8, u8); 81]);

impl Steps {
    pub fn of(puzzle: &[u8]) -> Option<Steps> {
        let mut cells = [(0, 0); 81];
        for (placement, turn) in solving_order(&Grid(puzzle.try_into().ok()?))?.into_iter().zip(1..) {
            cells[placement.cell.index()] = (turn, placement.strategy);
        }
        Some(Steps(cells))
    }

    /// The array's row for a copy. It takes the steps of its original, so it is never too hard.
    pub fn row(&self, copies: &Copies, index: usize) -> [u8; 1 + 81 * 4] {
        let symmetry = &copies.symmetries[index];
        let mut cells = std::array::from_fn::<_, 81, _>(|cell| (self.0[symmetry.source_of(cell)], cell as u8));
        cells.sort_by_key(|&((turn, _), _)| turn);
        let mut row = [clue_count(&copies.puzzles[index]) as u8; 1 + 81 * 4];
        for (step, ((_, strategy), cell)) in row[1..].chunks_exact_mut(4).zip(cells) {
            step.copy_from_slice(&[cell / 9, cell % 9, copies.labels[index][usize::from(cell)], strategy]);
        }
        row
    }
}
