//! What each candidate rules out by simple chains of any length.
//!
//! This keeps no paths, so it is cheap, and it tells the ordered searches which few assumptions lead anywhere. Erasing
//! a candidate breaks no chain between two that stay, so a working grid only adds its new links to those of the board.

use super::network::{Marks, Network};
use crate::rate::bitset::BitSet;

#[derive(Default)]
pub(super) struct Reach<const W: usize> {
    /// For each candidate, those that are false if it is true. The relation is symmetric. Only what it says of live
    /// candidates counts.
    pub(super) excludes: Vec<BitSet<W>>,
    /// The constraints whose links have been added.
    links: BitSet<6>,
}

impl<const W: usize> Reach<W> {
    pub(super) fn reset(&mut self, network: &Network<W>, marks: &Marks<W>) {
        self.excludes.clone_from(&network.rivals);
        self.links = BitSet::EMPTY;
        self.update(network, marks);
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.excludes.clone_from(&other.excludes);
        self.links = other.links;
    }

    /// Adds the strong links that have appeared.
    pub(super) fn update(&mut self, network: &Network<W>, marks: &Marks<W>) {
        let new = marks.strong_links() - self.links;
        self.links |= new;
        for constraint in new.iter() {
            let slots = marks.slots[constraint];
            self.link(network.member(constraint, slots), network.member(constraint, slots & (slots - 1)), marks.live);
        }
    }

    /// One of the two is true, so whatever excludes one excludes all that the other does.
    #[inline(always)]
    fn link(&mut self, one: usize, other: usize, live: BitSet<W>) {
        let (mut by_one, mut by_other) = (self.excludes[one] & live, self.excludes[other] & live);
        // A chain may come back over the link, if an end excludes itself.
        if by_one.contains(one) {
            by_one |= by_other;
        }
        if by_other.contains(other) {
            by_other |= by_one;
        }
        by_one.iter().for_each(|candidate| self.excludes[candidate] |= by_other);
        by_other.iter().for_each(|candidate| self.excludes[candidate] |= by_one);
    }

    /// The candidates that exclude themselves: all that simple chains and cycles remove.
    pub(super) fn refuted(&self, marks: &Marks<W>) -> BitSet<W> {
        let mut refuted = BitSet::EMPTY;
        for (candidate, excludes) in self.excludes.iter().enumerate() {
            refuted |= *excludes & BitSet::of(candidate);
        }
        refuted & marks.live
    }

    /// The candidates that every member of `constraint` excludes.
    #[inline(always)]
    pub(super) fn excluded_by_all(&self, network: &Network<W>, marks: &Marks<W>, constraint: usize) -> BitSet<W> {
        let members = network.members_at(constraint, marks.slots[constraint]);
        members.fold(marks.live, |common, member| common & self.excludes[member])
    }
}
