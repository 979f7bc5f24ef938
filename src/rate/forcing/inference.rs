//! Steps that are taken under an assumption, when nothing follows from it directly any more.

use crate::rate::{bitset::BitSet, finding::Finding};

pub(super) struct Inference<const W: usize> {
    /// The candidates that it removes and no earlier inference does.
    pub(super) removals: BitSet<W>,
    /// The erased candidates without which it would not hold.
    pub(super) parents: BitSet<W>,
    /// What it adds to the complexity of a step that rests on it. A pattern adds nothing.
    pub(super) complexity: u32,
    /// A hash of its chains. A step pays once for an inference that it makes under several assumptions.
    pub(super) identity: u64,
    /// Kept only for the chains that are to be explained.
    pub(super) finding: Option<Box<Finding>>,
}

/// What a search knows of an inference beyond its removals.
pub(super) struct Grounds<const W: usize> {
    /// The members, erased or not, of the constraints that it needs to be as small as they are.
    pub(super) members: BitSet<W>,
    pub(super) complexity: u32,
    pub(super) identity: u64,
}

/// Gathers the inferences that are made on one working grid.
pub(super) struct Inferences<'a, const W: usize> {
    pub(super) list: &'a mut Vec<Inference<W>>,
    /// What the assumption has taken from the grid.
    pub(super) erased: BitSet<W>,
    /// The candidates that are neither erased nor removed by an inference yet.
    pub(super) left: BitSet<W>,
    pub(super) keeps_findings: bool,
}

impl<const W: usize> Inferences<'_, W> {
    /// Takes an inference, unless it removes nothing new or owes nothing to the assumption.
    pub(super) fn offer(
        &mut self,
        removals: BitSet<W>,
        grounds: impl FnOnce() -> Grounds<W>,
        finding: impl FnOnce() -> Finding,
    ) {
        if removals.meets(self.left) {
            let Grounds { members, complexity, identity } = grounds();
            let (removals, parents) = (removals & self.left, members & self.erased);
            if !parents.is_empty() {
                let finding = self.keeps_findings.then(|| Box::new(finding()));
                self.list.push(Inference { removals, parents, complexity, identity, finding });
                self.left -= removals;
            }
        }
    }
}

/// Folds a word into an [identity](Inference::identity).
pub(super) fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}
