//! Copies of rows in disguise.

use std::collections::BTreeMap;

use super::other_grids::{OTHER_GRIDS, OtherGrids};
use crate::{
    error::Result,
    grid::Grids,
    symmetry::Symmetry,
    table::{Batch, Column, Frame, Origin, Role, Type},
};

pub(super) const COPY: Column = Column::new("copy", Type::Integer).role(Role::Offered);

/// Few enough that their grids are still in the cache when they are written.
const FRAME_ROWS: usize = 512;

/// If so many disguises of a row are all barred, its copy is the row as it is.
const ATTEMPTS: u64 = 1000;

/// The rows of a first batch. With many copies there are few, so that progress soon shows.
pub(super) fn first_rows(copies: u32) -> usize {
    (FRAME_ROWS / (copies as usize).max(1)).clamp(1, 32)
}

/// A row to be written, and then copied.
pub(super) struct Original<'a> {
    pub row: usize,
    pub label: Option<&'a [u8]>,
    pub copies: u64,
}

/// Whether a puzzle and its label may not be written, since they are held out.
pub(super) type IsBarred<'a> = &'a dyn Fn(&[u8], Option<&[u8]>) -> bool;

/// A frame's worth of copies. Copy 0 of a row is the row itself.
pub(super) struct Copies {
    pub rows: Vec<usize>,
    pub numbers: Vec<u64>,
    pub symmetries: Vec<Symmetry>,
    /// Past the last copy, and where a row has no label, these hold leftovers.
    pub puzzles: Grids,
    pub labels: Grids,
}

impl Copies {
    /// Shows `write` some rows, each followed by its copies. A copy that is barred is drawn again.
    pub fn for_each_frame<'l>(
        batch: &Batch,
        seed: u64,
        originals: impl Iterator<Item = Original<'l>>,
        is_barred: Option<IsBarred<'_>>,
        mut write: impl FnMut(&Copies) -> Result<()>,
    ) -> Result<()> {
        let (shape, cells) = (batch.puzzles.shape(), batch.puzzles.shape().cells());
        let grids = || Grids { shape, cells: vec![0; FRAME_ROWS * cells] };
        let mut copies =
            Copies { rows: Vec::new(), numbers: Vec::new(), symmetries: Vec::new(), puzzles: grids(), labels: grids() };
        for Original { row, label, copies: count } in originals {
            for number in 0..=count {
                let index = copies.rows.len();
                let new_puzzle = &mut copies.puzzles.cells[index * cells..][..cells];
                let new_label = &mut copies.labels.cells[index * cells..][..cells];
                let mut attempt = 0;
                let symmetry = loop {
                    // No copy's own number reaches the upper half.
                    let draw = if attempt < ATTEMPTS { attempt << 32 | number } else { 0 };
                    let symmetry = Symmetry::for_copy_of(seed, shape, &batch.puzzles[row], draw);
                    symmetry.apply_to(&batch.puzzles[row], new_puzzle);
                    if let Some(label) = label {
                        symmetry.apply_to(label, new_label);
                    }
                    if draw == 0 || !is_barred.is_some_and(|barred| barred(new_puzzle, label.and(Some(new_label)))) {
                        break symmetry;
                    }
                    attempt += 1;
                };
                copies.rows.push(row);
                copies.numbers.push(number);
                copies.symmetries.push(symmetry);
                if index + 1 == FRAME_ROWS {
                    write(&copies)?;
                    copies.rows.clear();
                    copies.numbers.clear();
                    copies.symmetries.clear();
                }
            }
        }
        write(&copies)
    }

    /// The symmetry that made a copy, unless that is the row itself.
    pub fn disguise(&self, index: usize) -> Option<&Symmetry> {
        (self.numbers[index] > 0).then(|| &self.symmetries[index])
    }

    /// Rearranges the grids in the other columns of a frame, whose first result is the copy at `first`.
    pub fn with_other_grids<'a>(&self, first: usize, frame: Frame<'a>) -> Result<Frame<'a>> {
        if !frame.projection.wants(OTHER_GRIDS) {
            return Ok(frame);
        }
        let (batch, mut values) = (frame.batch, BTreeMap::new());
        let mut grids = OtherGrids::new(batch.schema.notation);
        for origin in &frame.projection.origins {
            let &Origin::Either(OTHER_GRIDS, column) = origin else { continue };
            for index in 0..frame.len() {
                let (row, Some(symmetry)) = (self.rows[first + index], self.disguise(first + index)) else { continue };
                let value = grids.in_copy(batch, row, column, symmetry).map_err(|error| error.at(batch.place(row)))?;
                values.insert((column, index), value);
            }
        }
        Ok(frame.fill_over(OTHER_GRIDS, |column, index| values.get(&(column, index)).cloned().unwrap_or_default()))
    }
}
