//! Breadth-first search of what follows from one candidate being false.

use std::iter;

use super::links::{Linking, Links};
use crate::{
    grid::set_bits,
    rate::{
        Candidate,
        sets::{Cells, each_cell, only, peers},
    },
};

/// A strong link of a chain: `off` is false, so `on` is true.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    off: Candidate,
    pub(super) on: Candidate,
    /// The number of strong links from the start, this one included.
    pub(super) depth: u8,
    /// The branch whose `on` makes `off` false. It means nothing at depth 1.
    parent: u16,
}

/// The shortest chain from one start to each candidate that it makes true. One tree serves many starts in turn.
#[derive(Default)]
pub(super) struct Tree {
    pub(super) branches: Vec<Branch>,
    /// For each digit, the cells in which it may still be reached as false, and as true.
    unseen_off: [Cells; 9],
    unseen_on: [Cells; 9],
}

impl Tree {
    pub(super) fn grow(&mut self, links: &Links, start: Candidate, max_depth: u8) {
        self.branches.clear();
        (self.unseen_off, self.unseen_on) = (links.linked, links.linked);
        self.turn_off(links, start, 1, 0);
        let mut parent = 0;
        while let Some(&Branch { on, depth, .. }) = self.branches.get(parent).filter(|next| next.depth < max_depth) {
            if links.linking == Linking::Mixed {
                for digit in set_bits(links.board.options(on.cell) & !(1 << on.bit())) {
                    if self.unseen_off[digit] & only(on.cell) != 0 {
                        self.turn_off(links, Candidate::new(on.cell, digit), depth + 1, parent);
                    }
                }
            }
            for cell in each_cell(self.unseen_off[on.bit()] & peers(on.cell)) {
                self.turn_off(links, Candidate::new(cell, on.bit()), depth + 1, parent);
            }
            parent += 1;
        }
    }

    #[inline(always)]
    fn turn_off(&mut self, links: &Links, off: Candidate, depth: u8, parent: usize) {
        self.unseen_off[off.bit()] &= !only(off.cell);
        links.for_each_strong(off, |on| {
            if self.unseen_on[on.bit()] & only(on.cell) != 0 {
                self.unseen_on[on.bit()] &= !only(on.cell);
                self.branches.push(Branch { off, on, depth, parent: parent as u16 });
            }
        });
    }

    /// The chain from `last` back to the start: true and false candidates by turns.
    pub(super) fn chain_back_from(&self, last: Branch) -> impl Iterator<Item = Candidate> {
        iter::successors(Some(last), |branch| (branch.depth > 1).then(|| self.branches[usize::from(branch.parent)]))
            .flat_map(|branch| [branch.on, branch.off])
    }
}
