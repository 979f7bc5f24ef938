//! The rules of the game, for the cells of a grid of any shape.

use super::{Grid, Notation, Shape};

/// The number of cells that hold a digit.
#[inline]
pub(crate) fn clue_count(cells: &[u8]) -> usize {
    cells.iter().map(|&digit| u16::from(digit != 0)).sum::<u16>().into()
}

#[inline]
pub(crate) fn keeps_clues(cells: &[u8], puzzle: &[u8]) -> bool {
    cells.iter().zip(puzzle).fold(true, |kept, (&digit, &clue)| kept & ((clue == 0) | (clue == digit)))
}

/// Whether a grid is `puzzle`, perhaps with more digits. Any grid fits one with no clues, so that proves nothing.
pub(crate) fn continues(cells: &[u8], puzzle: &[u8]) -> bool {
    keeps_clues(cells, puzzle) && clue_count(puzzle) > 0
}

/// Whether one of two grids continues the other.
pub(crate) fn are_related(first: &[u8], second: &[u8]) -> bool {
    continues(first, second) || continues(second, first)
}

/// Whether a grid fills all the blanks of `puzzle`. It may break the rules, as a wrong label does.
#[inline]
pub(crate) fn is_label_of(cells: &[u8], puzzle: &[u8]) -> bool {
    // Nearly every puzzle fails on the first test, which is one vector compare and so easy to predict.
    let starts_full = clue_count(&cells[..16]) == 16;
    starts_full && !cells.contains(&0) && puzzle.contains(&0) && continues(cells, puzzle)
}

impl Shape {
    /// The cells of each row, then of each column, then of each box.
    pub(crate) fn units(self) -> impl Iterator<Item = impl Iterator<Item = usize> + Clone> {
        let side = self.side();
        [(1, side), (side, 1), (self.box_rows(), self.box_columns())].into_iter().flat_map(move |(height, width)| {
            let tops = (0..side).step_by(height);
            let corners = tops.flat_map(move |top| (0..side).step_by(width).map(move |left| top * side + left));
            corners.map(move |corner| (0..height).flat_map(move |row| (corner + row * side..).take(width)))
        })
    }

    /// The first two cells that share a digit and a row, column or box.
    pub(crate) fn clash(self, cells: &[u8]) -> Option<[usize; 2]> {
        if self.is_free_of_clashes(cells) {
            return None;
        }
        self.units().find_map(|unit| {
            let mut holder = [None; Shape::MAX_SIDE + 1];
            unit.filter(|&cell| cells[cell] != 0)
                .find_map(|cell| Some([holder[usize::from(cells[cell])].replace(cell)?, cell]))
        })
    }

    pub(crate) fn is_free_of_clashes(self, cells: &[u8]) -> bool {
        let (mut in_columns, mut repeated) = ([0; Shape::MAX_SIDE], 0);
        for band in cells.chunks_exact(self.side() * self.box_rows()) {
            let mut in_boxes = [0; Shape::MAX_SIDE / 2];
            for row in band.chunks_exact(self.side()) {
                let (mut in_row, mut in_columns) = (0, in_columns.iter_mut());
                for (segment, in_box) in row.chunks(self.box_columns()).zip(&mut in_boxes) {
                    for (&digit, in_column) in segment.iter().zip(&mut in_columns) {
                        let bit = 1u32 << digit;
                        repeated |= bit & (in_row | *in_column | *in_box);
                        (in_row, *in_column, *in_box) = (in_row | bit, *in_column | bit, *in_box | bit);
                    }
                }
            }
        }
        // The lowest bit stands for blanks.
        repeated <= 1
    }

    /// Whether a grid is full and breaks no rule.
    pub(crate) fn is_solved(self, cells: &[u8]) -> bool {
        match cells.try_into() {
            Ok(digits) => Grid(digits).is_valid_and_full(),
            Err(_) => !cells.contains(&0) && self.is_free_of_clashes(cells),
        }
    }

    /// Whether a grid is full, breaks no rule and keeps every clue of `puzzle`.
    pub(crate) fn solves(self, cells: &[u8], puzzle: &[u8]) -> bool {
        keeps_clues(cells, puzzle) && self.is_solved(cells)
    }

    /// A cell's name, such as `r1c12`.
    pub(crate) fn cell_name(self, cell: usize) -> String {
        format!("r{}c{}", cell / self.side() + 1, cell % self.side() + 1)
    }
}

impl Notation {
    /// The first clash in words, as a [`Clash`](super::Clash) prints.
    pub(crate) fn describe_clash(self, cells: &[u8]) -> Option<String> {
        let pair = self.shape.clash(cells)?;
        let [first, second] = pair.map(|cell| self.shape.cell_name(cell));
        Some(format!("the digit {} is in both {first} and {second}", char::from(self.symbols.symbol(cells[pair[0]]))))
    }
}
