//! Copies of rows in disguise.

use crate::{
    Grids, Symmetry,
    error::Result,
    pipeline::Out,
    table::{Batch, Column, Place, Role, Type},
    text::excerpt,
};

pub(super) const COPY: Column = Column::new("copy", Type::Integer).role(Role::Offered);

/// Few enough that their grids are still in the cache when they are written.
const FRAME_ROWS: usize = 512;

/// The rows of a first batch. With many copies there are few, so that progress soon shows.
pub(super) fn first_rows(copies: u32) -> usize {
    (FRAME_ROWS / (copies as usize).max(1)).clamp(1, 32)
}

/// A frame's worth of copies. Copy 0 of a row is the row itself.
pub(super) struct Copies<'a> {
    batch: &'a Batch,
    seed: u64,
    pub rows: Vec<usize>,
    pub numbers: Vec<u64>,
    /// Past the last copy, and where a row has no label, these hold leftovers.
    pub puzzles: Grids,
    pub labels: Grids,
}

impl<'a> Copies<'a> {
    /// Shows `write` some rows, each with its label and followed by its number of copies.
    pub fn for_each_frame<'l>(
        batch: &'a Batch,
        seed: u64,
        originals: impl Iterator<Item = (usize, Option<&'l [u8]>, u64)>,
        mut write: impl FnMut(&Copies<'_>) -> Result<()>,
    ) -> Result<()> {
        let (shape, cells) = (batch.puzzles.shape(), batch.puzzles.shape().cells());
        let grids = || Grids { shape, cells: vec![0; FRAME_ROWS * cells] };
        let mut copies =
            Copies { batch, seed, rows: Vec::new(), numbers: Vec::new(), puzzles: grids(), labels: grids() };
        for (row, label, count) in originals {
            for number in 0..=count {
                let index = copies.rows.len();
                copies.rows.push(row);
                copies.numbers.push(number);
                let symmetry = copies.symmetry(index);
                symmetry.apply_to(&batch.puzzles[row], &mut copies.puzzles.cells[index * cells..][..cells]);
                if let Some(label) = label {
                    symmetry.apply_to(label, &mut copies.labels.cells[index * cells..][..cells]);
                }
                if index + 1 == FRAME_ROWS {
                    write(&copies)?;
                    copies.rows.clear();
                    copies.numbers.clear();
                }
            }
        }
        write(&copies)
    }

    #[inline]
    pub fn symmetry(&self, index: usize) -> Symmetry {
        let puzzles = &self.batch.puzzles;
        Symmetry::for_copy_of(self.seed, puzzles.shape(), &puzzles[self.rows[index]], self.numbers[index])
    }
}

/// Copies repeat the other columns as they are, which is wrong for one that holds grids.
pub(super) fn warn_of_stale_grids(batch: &Batch, out: &mut Out<'_>) {
    let schema = &batch.schema;
    let holds_grids = |&column: &usize| {
        let is_own = [Some(&schema.puzzle), schema.label.as_ref()].iter().flatten().any(|own| own.column == column);
        is_own || schema.other_grids.contains(&column)
    };
    for column in schema.other_columns().filter(holds_grids).filter(|_| batch.is_first) {
        let detail =
            || format!("the grids in column {} are not rearranged in the copies", excerpt(&schema.names[column]));
        out.notice(Place { file: &schema.file, line: 1 }, "warning", detail);
    }
}
