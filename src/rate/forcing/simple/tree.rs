//! Breadth-first search over the strong and weak links of a working grid.

use std::iter;

use crate::rate::{
    bitset::BitSet,
    forcing::{
        network::{Marks, Network},
        trail::Fact,
    },
    techniques::chains::Family,
};

/// The strong links of a working grid.
pub(super) struct Links<'a, const W: usize> {
    pub(super) network: &'a Network<W>,
    pub(super) marks: &'a Marks<W>,
    /// For each candidate, those with which it has a strong link.
    pub(super) partners: &'a [BitSet<W>],
    in_unit: BitSet<W>,
    in_cell: BitSet<W>,
}

impl<'a, const W: usize> Links<'a, W> {
    pub(super) fn new(network: &'a Network<W>, marks: &'a Marks<W>, partners: &'a mut Vec<BitSet<W>>) -> Self {
        partners.clear();
        partners.resize(network.candidates.len(), BitSet::EMPTY);
        let [mut in_unit, mut in_cell] = [BitSet::EMPTY; 2];
        for constraint in marks.strong_links().iter() {
            let pair = network.members[constraint] & marks.live;
            for member in network.members_at(constraint, marks.slots[constraint]) {
                partners[member] |= pair - BitSet::of(member);
            }
            *(if constraint < 81 { &mut in_cell } else { &mut in_unit }) |= pair;
        }
        Links { network, marks, partners, in_unit, in_cell }
    }

    /// The candidates with a strong link of `family`.
    pub(super) fn linked(&self, family: Family) -> BitSet<W> {
        match family {
            Family::X => self.in_unit,
            Family::Y => self.in_cell,
            Family::Mixed => self.in_unit | self.in_cell,
        }
    }

    /// The strong links of `family` that a candidate has, as the other candidate and the constraint.
    #[inline(always)]
    pub(super) fn of(&self, family: Family, candidate: usize) -> impl Iterator<Item = (usize, usize)> {
        let homes = self.network.homes[candidate][family.homes()].iter();
        homes.filter_map(|&home| Some((self.network.partner(self.marks, home)?, home.constraint())))
    }
}

/// A strong link of a chain: `off` is false, so `on` is the last of `constraint`.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub(super) off: u16,
    pub(super) on: u16,
    pub(super) constraint: u16,
    /// The number of strong links from the root, this one included.
    pub(super) depth: u16,
    /// The branch whose `on` makes `off` false. It means nothing at depth 1.
    pub(super) parent: u16,
}

/// The first chain that is found from one fact to each candidate that it makes true.
#[derive(Default)]
pub(super) struct Tree {
    pub(super) branches: Vec<Branch>,
    /// The branches of every tree so far.
    pub(super) work: u64,
}

impl Tree {
    /// Grows the tree anew. It stops at the first branch that makes one of `goals` true, and gives that.
    pub(super) fn grow<const W: usize>(
        &mut self,
        links: &Links<W>,
        family: Family,
        root: Fact,
        max_depth: u16,
        goals: BitSet<W>,
    ) -> Option<Branch> {
        let network = links.network;
        self.branches.clear();
        let mut unseen_off = links.linked(family);
        if family == Family::X {
            unseen_off &= network.with_digit(network.candidates[root.candidate].bit());
        }
        let alone = [root.candidate as u16];
        let (mut seen_on, mut order, mut offs) = match root.holds {
            true => {
                (BitSet::of(root.candidate), network.ordered_rivals(root.candidate), network.rivals[root.candidate])
            }
            false => (BitSet::<W>::EMPTY, &alone[..], BitSet::of(root.candidate)),
        };
        let (mut depth, mut parent) = (1, 0);
        for next in 0.. {
            self.work += 1;
            let fresh = offs & unseen_off;
            unseen_off -= fresh;
            for off in in_order(fresh, order) {
                for (on, constraint) in links.of(family, off.into()) {
                    if !seen_on.contains(on) {
                        seen_on |= BitSet::of(on);
                        let branch = Branch { off, on: on as u16, constraint: constraint as u16, depth, parent };
                        if goals.contains(on) {
                            return Some(branch);
                        }
                        self.branches.push(branch);
                    }
                }
            }
            let branch = self.branches.get(usize::from(next)).filter(|branch| branch.depth < max_depth)?;
            (order, offs) = (network.ordered_rivals(branch.on.into()), network.rivals[usize::from(branch.on)]);
            (depth, parent) = (branch.depth + 1, next);
        }
        None
    }

    pub(super) fn path_back_from(&self, last: Branch) -> impl Iterator<Item = Branch> {
        iter::successors(Some(last), |branch| (branch.depth > 1).then(|| self.branches[usize::from(branch.parent)]))
    }
}

/// The members of `set`, which are all in `order`, in that order. Few are, so this does not branch on each.
#[inline(always)]
pub(super) fn in_order<const W: usize>(set: BitSet<W>, order: &[u16]) -> impl Iterator<Item = u16> {
    let places = |places: u32, &candidate: &u16| places << 1 | u32::from(set.contains(candidate.into()));
    let places = if set.is_empty() { 0 } else { order.iter().rfold(0, places) };
    crate::grid::set_bits(places).map(|place| order[place])
}
