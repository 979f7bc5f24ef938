//! Breadth-first search over the strong and weak links of a working grid.

use std::{iter, mem, ops::Range};

use crate::rate::{
    bitset::BitSet,
    forcing::{
        network::{Marks, Network},
        trail::Fact,
    },
    techniques::chains::Linking,
};

/// The strong links of a working grid.
pub(super) struct StrongLinks<'a, const W: usize> {
    pub(super) network: &'a Network<W>,
    pub(super) marks: &'a Marks<W>,
    /// For each candidate, those with which it has a strong link.
    pub(super) partners: &'a [BitSet<W>],
    in_unit: BitSet<W>,
    in_cell: BitSet<W>,
}

impl<'a, const W: usize> StrongLinks<'a, W> {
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
        StrongLinks { network, marks, partners, in_unit, in_cell }
    }

    /// The candidates with a strong link of `linking`.
    pub(super) fn linked(&self, linking: Linking) -> BitSet<W> {
        match linking {
            Linking::X => self.in_unit,
            Linking::Y => self.in_cell,
            Linking::Mixed => self.in_unit | self.in_cell,
        }
    }

    /// Adds a hop to each candidate with which `off` has a strong link of `linking`, but for those that are `known`.
    #[inline(always)]
    fn hops_from(&self, linking: Linking, off: usize, mut known: BitSet<W>, hops: &mut Vec<Hop>) {
        for &home in &self.network.homes[off][linking.homes()] {
            if let Some(on) = self.network.partner(self.marks, home).filter(|&on| !known.contains(on)) {
                hops.push(Hop { off: off as u16, on: on as u16, constraint: home.constraint() as u16 });
                known |= BitSet::of(on);
            }
        }
    }
}

/// A strong link of a chain: `off` is false, so `on` is the last of `constraint`.
#[derive(Clone, Copy, Default)]
pub(super) struct Hop {
    pub(super) off: u16,
    pub(super) on: u16,
    pub(super) constraint: u16,
}

/// For each candidate, the hops that can follow its being true, in the order of the scale. One grid is searched from
/// dozens of roots, so each list is made once, when it is first needed.
#[derive(Default)]
struct Hops<const W: usize> {
    all: Vec<Hop>,
    ranges: Vec<Range<usize>>,
    listed: BitSet<W>,
}

impl<const W: usize> Hops<W> {
    #[inline(always)]
    fn after(&mut self, links: &StrongLinks<W>, linking: Linking, on: usize) -> &[Hop] {
        if !self.listed.contains(on) {
            self.list(links, linking, on);
        }
        &self.all[self.ranges[on].clone()]
    }

    #[inline(never)]
    fn list(&mut self, links: &StrongLinks<W>, linking: Linking, on: usize) {
        let (network, first) = (links.network, self.all.len());
        let mut offs = network.rivals[on] & links.linked(linking);
        if linking == Linking::X {
            offs -= network.cell_mates(on);
        }
        for off in in_order(offs, network.ordered_rivals(on)) {
            links.hops_from(linking, off.into(), BitSet::of(on), &mut self.all);
        }
        self.ranges[on] = first..self.all.len();
        self.listed |= BitSet::of(on);
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Twig {
    pub(super) hop: Hop,
    /// The number of hops from the root, this one included.
    pub(super) depth: u16,
    /// The twig whose `on` makes this one's `off` false. It means nothing at depth 1.
    pub(super) parent: u16,
}

/// The first chain that is found from one fact to each candidate that it makes true.
#[derive(Default)]
pub(super) struct Paths<const W: usize> {
    /// The first `len` are the tree.
    twigs: Vec<Twig>,
    len: usize,
    /// By linking.
    hops: [Hops<W>; 3],
    first_hops: Vec<Hop>,
    /// The twigs of every tree so far.
    pub(super) work: u64,
}

impl<const W: usize> Paths<W> {
    /// Forgets the last grid.
    pub(super) fn reset(&mut self) {
        self.twigs.resize(BitSet::<W>::CAPACITY + 1, Twig::default());
        for hops in &mut self.hops {
            hops.all.clear();
            hops.ranges.resize(BitSet::<W>::CAPACITY, 0..0);
            hops.listed = BitSet::EMPTY;
        }
    }

    /// Grows the tree anew. It stops at the first twig that makes one of `goals` true, and gives that.
    pub(super) fn grow(
        &mut self,
        links: &StrongLinks<W>,
        linking: Linking,
        root: Fact,
        max_depth: u16,
        goals: BitSet<W>,
    ) -> Option<Twig> {
        let (lists, twigs) = (&mut self.hops[linking as usize], &mut self.twigs[..]);
        let mut is_seen = [[false; 64]; W];
        let is_seen = is_seen.as_flattened_mut();
        is_seen[root.candidate] = root.holds;
        let mut hops = if root.holds {
            lists.after(links, linking, root.candidate)
        } else {
            self.first_hops.clear();
            links.hops_from(linking, root.candidate, BitSet::EMPTY, &mut self.first_hops);
            &self.first_hops
        };
        let (mut depth, mut parent, mut len) = (1, 0, 0);
        for next in 0.. {
            self.work += 1;
            for &hop in hops {
                let twig = Twig { hop, depth, parent };
                if goals.contains(hop.on.into()) {
                    return Some(twig);
                }
                // Whether a candidate is new cannot be predicted, so this does not branch on it.
                twigs[len] = twig;
                len += usize::from(!mem::replace(&mut is_seen[usize::from(hop.on)], true));
            }
            let Some(twig) = twigs[..len].get(usize::from(next)).filter(|twig| twig.depth < max_depth) else { break };
            (hops, depth, parent) = (lists.after(links, linking, twig.hop.on.into()), twig.depth + 1, next);
        }
        self.len = len;
        None
    }

    /// Adds to `closers` each twig that would make the root true again. The tree must have met no goal.
    pub(super) fn closers(&mut self, links: &StrongLinks<W>, linking: Linking, root: usize, closers: &mut Vec<Twig>) {
        for (parent, &before) in (0..).zip(&self.twigs[..self.len]) {
            if links.network.rivals[usize::from(before.hop.on)].meets(links.partners[root]) {
                let hops = self.hops[linking as usize].after(links, linking, before.hop.on.into());
                for &hop in hops.iter().filter(|hop| usize::from(hop.on) == root) {
                    if path_back(&self.twigs, before).all(|earlier| earlier.off != hop.off) {
                        closers.push(Twig { hop, depth: before.depth + 1, parent });
                    }
                }
            }
        }
    }

    pub(super) fn back_from(&self, last: Twig) -> impl Iterator<Item = Hop> {
        path_back(&self.twigs, last)
    }
}

fn path_back(twigs: &[Twig], last: Twig) -> impl Iterator<Item = Hop> {
    iter::successors(Some(last), |twig| (twig.depth > 1).then(|| twigs[usize::from(twig.parent)])).map(|twig| twig.hop)
}

/// The members of `set`, which are all in `order`, in that order. Few are, so this does not branch on each.
#[inline(always)]
fn in_order<const W: usize>(set: BitSet<W>, order: &[u16]) -> impl Iterator<Item = u16> {
    let places = |places: u32, &candidate: &u16| places << 1 | u32::from(set.contains(candidate.into()));
    let places = if set.is_empty() { 0 } else { order.iter().rfold(0, places) };
    crate::grid::set_bits(places).map(|place| order[place])
}
