//! When two rows count as the same.

use super::{classes::GridHash, labels::Labels};
use crate::{
    Lanes, Shape,
    error::Result,
    pipeline::Out,
    symmetry::{canonical, has_canonical_form},
    table::{Batch, Place},
};

/// What makes two rows the same. Above 9x9 no disguise is seen through, and the summary says so.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Same {
    /// The same puzzle, cell for cell
    Text,
    /// The same puzzle in any disguise
    #[default]
    Class,
    /// The same solution in any disguise, as near twins have
    Solution,
}

impl Same {
    /// Writes the grid that a row shares with all that are the same. One with no solution of its own stands for its
    /// class, since the smallest of several solutions depends on the disguise.
    pub(super) fn form(self, shape: Shape, puzzle: &[u8], solution: Option<&[u8]>, form: &mut [u8]) {
        match (self, solution) {
            (Same::Text, _) => form.copy_from_slice(puzzle),
            (Same::Solution, Some(solution)) => canonical(shape, solution, form),
            _ => canonical(shape, puzzle, form),
        }
    }

    /// The hash of each row's [form](Same::form). A malformed row has none.
    pub(super) fn hashes<'a>(
        self,
        batch: &Batch,
        solution: impl Fn(usize) -> Option<&'a [u8]>,
    ) -> Vec<Option<GridHash>> {
        let (shape, mut form) = (batch.puzzles.shape(), vec![0; batch.puzzles.shape().cells()]);
        let hash = |row| {
            self.form(shape, batch.puzzle(row).ok()?, solution(row), &mut form);
            Some(GridHash::of(&form))
        };
        batch.rows().map(hash).collect()
    }

    /// The same for a caller that has no solutions. They are found if they are needed and the labels lack them.
    pub(super) fn solve_and_hash(
        self,
        batch: &Batch,
        lanes: &mut Lanes,
        out: &Out<'_>,
    ) -> Result<Vec<Option<GridHash>>> {
        let solve = || Labels::of(batch).into_solutions(lanes, || out.has_stopped());
        let solutions = (self == Same::Solution).then(solve).transpose()?;
        Ok(self.hashes(batch, |row| solutions.as_ref()?.get(row)))
    }

    pub(super) fn warn(self, batch: &Batch, out: &mut Out<'_>) {
        if self != Same::Text {
            warn_if_formless(batch, out, "they are compared as text");
        }
    }
}

/// Says once for each file what follows if its grids have no canonical form.
pub(super) fn warn_if_formless(batch: &Batch, out: &mut Out<'_>, consequence: &str) {
    if batch.is_first && !has_canonical_form(batch.puzzles.shape()) {
        let detail = || format!("grids above 9x9 have no canonical form here, so {consequence}");
        out.notice(Place { file: &batch.schema.file, line: 1 }, "warning", detail);
    }
}
