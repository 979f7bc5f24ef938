//! The moves that a backtrack could take back.

use super::moves::Placement;
use crate::grid::Shape;

/// The placements that stand, in order, each with a note of its owner's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Trail<T> {
    steps: Vec<(Placement, T)>,
    /// How often each placement stands, so that a backtrack to one that does not costs no search.
    counts: Vec<u32>,
    side: usize,
}

impl<T: Copy> Trail<T> {
    pub fn new(shape: Shape) -> Trail<T> {
        Trail { steps: Vec::new(), counts: vec![0; shape.cells() * shape.side()], side: shape.side() }
    }

    pub fn steps(&self) -> &[(Placement, T)] {
        &self.steps
    }

    pub fn push(&mut self, placement: Placement, note: T) {
        self.steps.push((placement, note));
        *self.count(placement) += 1;
    }

    /// Where a placement last stands.
    pub fn position(&mut self, placement: Placement) -> Option<usize> {
        if *self.count(placement) == 0 {
            return None;
        }
        self.steps.iter().rposition(|step| step.0 == placement)
    }

    /// Keeps only so many steps.
    pub fn truncate(&mut self, length: usize) {
        while self.steps.len() > length
            && let Some((placement, _)) = self.steps.pop()
        {
            *self.count(placement) -= 1;
        }
    }

    fn count(&mut self, Placement { cell, digit }: Placement) -> &mut u32 {
        &mut self.counts[usize::from(cell) * self.side + usize::from(digit) - 1]
    }
}
