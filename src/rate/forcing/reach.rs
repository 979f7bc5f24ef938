//! What each candidate rules out by simple chains of any length.
//!
//! This keeps no paths, so it is cheap, and it tells the ordered searches which few assumptions lead anywhere. Erasing
//! a candidate breaks no chain between two that stay, so a working grid only adds its new links to those of the board.

use super::network::{CONSTRAINTS, Marks, Network};
use crate::rate::{bitset::BitSet, sets::size};

#[derive(Clone, Default)]
pub(super) struct Reach<const W: usize> {
    /// For each candidate, those that are false if it is true. The relation is symmetric. Only what it says of live
    /// candidates counts.
    pub(super) excludes: Vec<BitSet<W>>,
    /// The constraints whose links have been added.
    links: BitSet<6>,
}

impl<const W: usize> Reach<W> {
    /// With no strong link yet.
    pub(super) fn new(network: &Network<W>) -> Self {
        Reach { excludes: network.rivals.clone(), links: BitSet::EMPTY }
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.excludes.clone_from(&other.excludes);
        self.links = other.links;
    }

    /// Adds the strong links that have appeared, and gives the candidates that exclude themselves through those: all
    /// that simple chains and cycles have come to remove.
    pub(super) fn update(&mut self, network: &Network<W>, marks: &Marks<W>) -> BitSet<W> {
        let new = marks.strong_links() - self.links;
        self.links |= new;
        let mut refuted = BitSet::EMPTY;
        for constraint in new.iter() {
            let slots = marks.slots[constraint];
            let (one, other) = (network.member(constraint, slots), network.member(constraint, slots & (slots - 1)));
            refuted |= self.link(one, other, marks.live);
        }
        refuted
    }

    /// One of the two is true, so whatever excludes one excludes all that the other does. Gives what both exclude.
    #[inline(always)]
    fn link(&mut self, one: usize, other: usize, live: BitSet<W>) -> BitSet<W> {
        let (mut by_one, mut by_other) = (self.excludes[one] & live, self.excludes[other] & live);
        // A chain may come back over the link, if an end excludes itself.
        if by_one.contains(one) {
            by_one |= by_other;
        }
        if by_other.contains(other) {
            by_other |= by_one;
        }
        for candidate in by_one.iter() {
            self.excludes[candidate] |= by_other;
        }
        for candidate in by_other.iter() {
            self.excludes[candidate] |= by_one;
        }
        by_one & by_other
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

    /// All that multiple chains remove, and at times more.
    pub(super) fn excluded_by_any_constraint(&self, network: &Network<W>, marks: &Marks<W>) -> BitSet<W> {
        let wide = (0..CONSTRAINTS).filter(|&constraint| size(marks.slots[constraint]) > 2);
        wide.fold(BitSet::EMPTY, |all, constraint| all | self.excluded_by_all(network, marks, constraint))
    }
}
