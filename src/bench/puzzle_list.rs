//! The puzzles of a corpus, as clues or as pencilmarks.

use std::ops::Range;

use crate::{
    grid::{Grid, Grids, Notation, Pencilmarks, Shape},
    solver::Puzzles,
    symmetry::Symmetry,
};

#[derive(Clone, Debug)]
pub(super) enum PuzzleList {
    Clues(Grids),
    Pencilmarks(Vec<Pencilmarks>),
}

impl PuzzleList {
    pub fn as_puzzles(&self) -> Puzzles<'_> {
        match self {
            PuzzleList::Clues(grids) => grids.into(),
            PuzzleList::Pencilmarks(marks) => marks[..].into(),
        }
    }

    pub fn shape(&self) -> Shape {
        self.as_puzzles().shape()
    }

    pub fn len(&self) -> usize {
        self.as_puzzles().len()
    }

    /// The puzzles with these indices, which wrap round.
    pub fn select(&self, indices: Range<usize>) -> PuzzleList {
        let indices = indices.map(|index| index % self.len());
        match self {
            PuzzleList::Clues(grids) => {
                let cells = indices.map(|index| &grids[index]).collect::<Vec<_>>().concat();
                PuzzleList::Clues(Grids { shape: grids.shape(), cells })
            }
            PuzzleList::Pencilmarks(marks) => PuzzleList::Pencilmarks(indices.map(|index| marks[index]).collect()),
        }
    }

    /// Each puzzle under a symmetry of its own.
    pub fn shuffled(&self, seed: u64) -> PuzzleList {
        let (shape, mut shuffled) = (self.shape(), self.clone());
        let symmetries = (0..).map(|index| Symmetry::random_of(shape, seed, index));
        match &mut shuffled {
            PuzzleList::Clues(grids) => {
                for (cells, symmetry) in grids.cells.chunks_mut(shape.cells()).zip(symmetries) {
                    let puzzle = cells.to_vec();
                    symmetry.apply_to(&puzzle, cells);
                }
            }
            PuzzleList::Pencilmarks(marks) => {
                for (marks, symmetry) in marks.iter_mut().zip(symmetries) {
                    marks.0 = symmetry.apply_to_candidates(&marks.0);
                }
            }
        }
        shuffled
    }

    /// One puzzle on a line, in `1-9A-G` with `.` for a blank or for a candidate that is gone.
    pub fn text(&self, index: usize) -> String {
        match self {
            PuzzleList::Clues(grids) => grids.grid(index).to_string(),
            PuzzleList::Pencilmarks(marks) => marks[index].to_string(),
        }
    }

    /// Whether a puzzle is this very grid.
    pub fn is_at(&self, index: usize, cells: &[u8]) -> bool {
        matches!(self, PuzzleList::Clues(grids) if grids[index] == *cells)
    }

    pub fn is_solved_by(&self, index: usize, solution: &[u8]) -> bool {
        match self {
            PuzzleList::Clues(grids) => grids.shape().solves(solution, &grids[index]),
            PuzzleList::Pencilmarks(marks) => {
                solution.try_into().is_ok_and(|digits| marks[index].is_solved_by(&Grid(digits)))
            }
        }
    }

    /// Why a grid is not one of a puzzle's solutions.
    pub fn broken_rule(&self, index: usize, solution: &[u8]) -> Option<String> {
        if self.is_solved_by(index, solution) {
            return None;
        }
        Some(match (Notation::new(self.shape()).describe_clash(solution), self) {
            _ if solution.contains(&0) => "its solution has blank cells".to_owned(),
            (Some(clash), _) => format!("in its solution {clash}"),
            (None, PuzzleList::Clues(_)) => "its solution changes a clue".to_owned(),
            (None, PuzzleList::Pencilmarks(_)) => "its solution has a digit that is no candidate".to_owned(),
        })
    }
}
