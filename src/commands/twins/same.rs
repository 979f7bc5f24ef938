//! When two rows count as the same.

use super::Link;
use crate::{
    grid::{AnyGrid, Shape},
    symmetry::solution_invariant,
};

/// What makes two rows the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Same {
    /// The same puzzle, cell for cell
    Text,
    /// The same puzzle in any disguise
    Class,
    /// The same solution, as near twins have: in any disguise, but cell for cell at 4x4 and 6x6
    Solution,
}

/// The solved grids of 4x4 are in 2 classes and those of 6x6 in 49, so nearly every grid is another in disguise.
pub(in crate::commands) fn has_few_classes(shape: Shape) -> bool {
    shape.side() <= 6
}

/// How rows are compared: as the user has said, or else by puzzle within a split and by solution across splits.
#[derive(Clone, Copy)]
pub(in crate::commands) struct Comparison(pub Option<Same>);

impl Comparison {
    pub fn within_a_split(self) -> &'static [Link] {
        match self.0 {
            Some(Same::Solution) => &[Link::Puzzle, Link::Solution],
            _ => &[Link::Puzzle],
        }
    }

    /// A puzzle with several solutions may have another label in each split, so puzzles are always compared.
    pub fn across_splits(self) -> &'static [Link] {
        if self.parts_solutions() { &[Link::Puzzle, Link::Group] } else { &[Link::Puzzle, Link::Solution, Link::Group] }
    }

    /// The same for puzzles that have exactly one solution.
    pub fn across_sound_splits(self) -> &'static [Link] {
        if self.parts_solutions() { &[Link::Puzzle, Link::Group] } else { &[Link::Solution, Link::Group] }
    }

    /// Whether one solution may be in two splits.
    pub fn parts_solutions(self) -> bool {
        matches!(self.0, Some(Same::Text | Same::Class))
    }

    /// Whether a row's copies are its twins. If not, they may be those of any other row.
    pub fn sees_through_disguises(self, shape: Shape) -> bool {
        match self.0 {
            Some(Same::Text) => false,
            Some(Same::Class) => true,
            Some(Same::Solution) | None => !has_few_classes(shape),
        }
    }

    /// The grid that a puzzle shares with all that are the same.
    pub(super) fn form_of(self, shape: Shape, puzzle: &[u8]) -> AnyGrid {
        let puzzle = AnyGrid::copy_of(shape, puzzle);
        if self.sees_through_disguises(shape) { puzzle.canonical() } else { puzzle }
    }

    /// A random number that a sound row shares with its twins across splits, and seldom with another row. It is the
    /// same in every release, so that separate exports agree.
    pub fn draw(self, seed: u64, shape: Shape, puzzle: &[u8], solution: &[u8]) -> u64 {
        let draw = |bytes: &[u8]| {
            let key = &mut [0; 8 + Shape::MAX_CELLS][..8 + bytes.len()];
            key[..8].copy_from_slice(&seed.to_le_bytes());
            key[8..].copy_from_slice(bytes);
            xxhash_rust::xxh3::xxh3_64(key)
        };
        if self.parts_solutions() {
            draw(self.form_of(shape, puzzle).digits())
        } else if has_few_classes(shape) {
            draw(solution)
        } else {
            draw(&solution_invariant(shape, solution).to_le_bytes())
        }
    }
}
