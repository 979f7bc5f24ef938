//! Simple chains and cycles as inferences of a nested chain.
//!
//! The ladder wants only the easiest of these, and [`chains`](crate::rate::techniques::chains) finds that. Here every
//! one is used, and which of them removes a candidate first decides the complexity, so ties matter.

use std::{iter, ops::Range};

use super::{
    inference::{Grounds, Inferences, mix},
    network::{Marks, Network},
    reach::Reach,
};
use crate::rate::{
    Rating, Technique,
    bitset::BitSet,
    finding::{Effect, Finding, Reason},
    sets::only,
    techniques::chains::Family,
};

/// A strong link: `off` is false, so `on` is the last of `constraint`.
#[derive(Clone, Copy)]
struct Link {
    off: u16,
    on: u16,
    constraint: u16,
    /// The number of strong links from the source, this one included.
    depth: u16,
    /// The link whose `on` makes `off` false. It means nothing at depth 1.
    parent: u16,
}

/// In the order in which those from one source are found.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    /// If the source is true, it is true.
    Cycle,
    /// If the source is true, it is false.
    Refutation,
    /// If the source is false, it is true.
    Proof,
}

struct Chain<const W: usize> {
    /// The rating, complexity, family, source and form. The lowest is used first.
    rank: (Rating, u16, Family, u16, Form),
    removals: BitSet<W>,
    /// Its links in `paths`, the last first.
    path: Range<usize>,
}

#[derive(Default)]
pub(super) struct SimpleChains<const W: usize> {
    tree: Vec<Link>,
    chains: Vec<Chain<W>>,
    paths: Vec<Link>,
    /// For each candidate, those with which it has a strong link.
    partners: Vec<BitSet<W>>,
    /// The candidates with a strong link of each family.
    linked: [BitSet<W>; 3],
}

/// The working grid, and what simple chains are known to remove from it.
#[derive(Clone, Copy)]
struct Scene<'a, const W: usize> {
    network: &'a Network<'a, W>,
    marks: &'a Marks<W>,
    refuted: BitSet<W>,
}

impl<const W: usize> SimpleChains<W> {
    /// Offers the chains, and gives the work done.
    pub(super) fn infer(
        &mut self,
        network: &Network<W>,
        marks: &Marks<W>,
        reach: &Reach<W>,
        to: &mut Inferences<W>,
    ) -> u64 {
        let scene = Scene { network, marks, refuted: reach.refuted(marks) };
        if scene.refuted.is_empty() {
            return 0;
        }
        self.list_links(scene);
        self.chains.clear();
        self.paths.clear();
        let mut work = 0;
        // For each candidate, the most links that a cycle through it can have and be the first to remove something.
        let mut within_depth = [BitSet::EMPTY; 16];
        for source in scene.refuted.iter() {
            let mut best = None;
            for family in [Family::X, Family::Mixed] {
                let rivals = network.rivals[source];
                let is_better =
                    |depth: u16| best.is_none_or(|best| rating(family, Form::Refutation, 2 * depth + 2) <= best);
                let depth = (1..64).take_while(|&depth| is_better(depth)).last().filter(|&depth| depth < 63);
                if !is_better(1) {
                    continue;
                }
                if let Some(last) = self.grow(scene, family, source, true, depth.unwrap_or(u16::MAX), rivals) {
                    best = Some(self.keep(family, source, Form::Refutation, BitSet::of(source), last));
                    within_depth[usize::from(last.depth + 1).min(15)] |= BitSet::of(source);
                }
                work += self.tree.len();
            }
        }
        for source in self.linked[Family::Mixed as usize].iter() {
            if !(network.rivals[source] & marks.live).meets(marks.live - scene.refuted) {
                for family in [Family::X, Family::Mixed] {
                    if let Some(last) = self.grow(scene, family, source, false, u16::MAX, BitSet::of(source)) {
                        self.keep(family, source, Form::Proof, network.cell_mates(source) & marks.live, last);
                    }
                    work += self.tree.len();
                }
            }
            work += self.find_cycles(scene, reach, source, &within_depth);
        }
        self.chains.sort_by_key(|chain| chain.rank);
        for chain in &self.chains {
            let path = &self.paths[chain.path.clone()];
            to.offer(chain.removals, || chain.grounds(network, path), || chain.finding(network, path));
        }
        3 * work as u64
    }

    fn list_links(&mut self, Scene { network, marks, .. }: Scene<W>) {
        self.partners.clear();
        self.partners.resize(network.candidates.len(), BitSet::EMPTY);
        let [mut in_unit, mut in_cell] = [BitSet::EMPTY; 2];
        for constraint in marks.strong_links().iter() {
            let (pair, slots) = (network.members[constraint] & marks.live, marks.slots[constraint]);
            for member in [slots, slots & (slots - 1)].map(|slots| network.member(constraint, slots)) {
                self.partners[member] |= pair - BitSet::of(member);
            }
            *(if constraint < 81 { &mut in_cell } else { &mut in_unit }) |= pair;
        }
        self.linked = [in_unit, in_cell, in_unit | in_cell];
    }

    /// Keeps the cycles that the search from `source` closes.
    fn find_cycles(
        &mut self,
        scene: Scene<W>,
        reach: &Reach<W>,
        source: usize,
        within_depth: &[BitSet<W>; 16],
    ) -> usize {
        let (network, excluded) = (scene.network, reach.excludes[source]);
        // What a cycle removes is false whether the source is true or not.
        let if_false = self.partners[source].iter().fold(BitSet::EMPTY, |all, other| all | reach.excludes[other]);
        let targets = excluded & if_false & scene.refuted;
        let Some(depth) = within_depth.iter().rposition(|within| within.meets(targets)) else { return 0 };
        let can_close = |partner: usize| {
            let closers = (network.rivals[partner] & self.linked[Family::Mixed as usize]) - BitSet::of(source);
            closers.iter().any(|closer| (self.partners[closer] - BitSet::of(partner)).meets(excluded))
        };
        if !self.partners[source].iter().any(can_close) {
            return 0;
        }
        let mut work = 0;
        for family in [Family::X, Family::Y, Family::Mixed] {
            if !self.linked[family as usize].contains(source) {
                continue;
            }
            let max_depth = if family == Family::Mixed && depth < 15 { depth as u16 - 1 } else { u16::MAX };
            self.grow(scene, family, source, true, max_depth, BitSet::EMPTY);
            work += self.tree.len();
            let homes = &network.homes[source][family.homes()];
            let mut closing = [(0, 0); 4];
            let partners =
                homes.iter().filter_map(|&home| Some((network.partner(scene.marks, home)?, home.constraint())));
            let count = closing.iter_mut().zip(partners).map(|(place, partner)| *place = partner).count();
            let ends: BitSet<W> = closing[..count].iter().map(|&(partner, _)| partner).collect();
            for parent in 0..self.tree.len() {
                let link = self.tree[parent];
                let ends = ends & network.rivals[usize::from(link.on)];
                if ends.is_empty() {
                    continue;
                }
                for &off in network.ordered_rivals(link.on.into()).iter().filter(|&&off| ends.contains(off.into())) {
                    if self.path_back_from(link).all(|link| link.off != off) {
                        let constraint =
                            closing.iter().find(|link| link.0 == usize::from(off)).map_or(0, |link| link.1 as u16);
                        let last =
                            Link { off, on: source as u16, constraint, depth: link.depth + 1, parent: parent as u16 };
                        let removals = self.cycle_removals(scene, last);
                        if !removals.is_empty() {
                            self.keep(family, source, Form::Cycle, removals, last);
                        }
                    }
                }
            }
        }
        work
    }

    /// The candidates in other cells that see their digit whichever way round the cycle goes.
    fn cycle_removals(&self, Scene { network, refuted, .. }: Scene<W>, last: Link) -> BitSet<W> {
        let [mut one_way, mut other_way, mut own] = [BitSet::EMPTY; 3];
        for link in self.path_back_from(last) {
            one_way |= network.rivals[usize::from(link.on)];
            other_way |= network.rivals[usize::from(link.off)];
            for node in [link.on, link.off] {
                own |= network.members[network.homes[usize::from(node)][0].constraint()];
            }
        }
        (one_way & other_way & refuted) - own
    }

    /// Searches breadth first from the source being true or false, for the first link that makes one of `goals` true.
    fn grow(
        &mut self,
        Scene { network, marks, .. }: Scene<W>,
        family: Family,
        source: usize,
        holds: bool,
        max_depth: u16,
        goals: BitSet<W>,
    ) -> Option<Link> {
        let tree = &mut self.tree;
        tree.clear();
        let (mut unseen_off, mut seen_on) = (self.linked[family as usize], BitSet::<W>::EMPTY);
        if family == Family::X {
            unseen_off &= network.with_digit(network.candidates[source].bit());
        }
        let (mut next, mut depth, mut parent) = (source, 1, 0);
        let alone = [source as u16];
        let (mut offs, mut fresh) = (&alone[..], BitSet::of(source));
        if holds {
            seen_on = BitSet::of(source);
            (offs, fresh) = (network.ordered_rivals(next), network.rivals[next] & unseen_off);
        }
        let mut expanded = 0;
        loop {
            if !fresh.is_empty() {
                unseen_off -= fresh;
                let (mut list, mut count) = ([0; 32], 0);
                for &off in offs {
                    list[count % 32] = off;
                    count += usize::from(fresh.contains(off.into()));
                }
                for &off in &list[..count] {
                    for &home in &network.homes[usize::from(off)][family.homes()] {
                        if let Some(on) = network.partner(marks, home).filter(|&on| !seen_on.contains(on)) {
                            seen_on |= BitSet::of(on);
                            let link = Link { off, on: on as u16, constraint: home.constraint() as u16, depth, parent };
                            if goals.contains(on) {
                                return Some(link);
                            }
                            tree.push(link);
                        }
                    }
                }
            }
            let link = tree.get(expanded).filter(|link| link.depth < max_depth)?;
            (next, depth, parent) = (link.on.into(), link.depth + 1, expanded as u16);
            (offs, fresh) = (network.ordered_rivals(next), network.rivals[next] & unseen_off);
            expanded += 1;
        }
    }

    fn path_back_from(&self, last: Link) -> impl Iterator<Item = Link> {
        path_back_from(&self.tree, last)
    }

    fn keep(&mut self, family: Family, source: usize, form: Form, removals: BitSet<W>, last: Link) -> Rating {
        let complexity = 2 * last.depth + if form == Form::Refutation { 2 } else { 0 };
        let (first, rating) = (self.paths.len(), rating(family, form, complexity));
        self.paths.extend(path_back_from(&self.tree, last));
        let rank = (rating, complexity, family, source as u16, form);
        self.chains.push(Chain { rank, removals, path: first..self.paths.len() });
        rating
    }
}

fn path_back_from(tree: &[Link], last: Link) -> impl Iterator<Item = Link> {
    iter::successors(Some(last), |link| (link.depth > 1).then(|| tree[usize::from(link.parent)]))
}

fn technique(family: Family, form: Form) -> (Technique, u8) {
    if form == Form::Cycle { family.cycle() } else { family.chain().expect("open chains are X or mixed") }
}

fn rating(family: Family, form: Form, complexity: u16) -> Rating {
    Rating::of_chain(technique(family, form).1, complexity.into())
}

impl<const W: usize> Chain<W> {
    fn grounds(&self, network: &Network<W>, path: &[Link]) -> Grounds<W> {
        let (_, complexity, _, source, form) = self.rank;
        let (mut members, mut identity) = (BitSet::EMPTY, mix(source.into(), (form as u64) << 16));
        for (link, before) in path.iter().zip(path.iter().cycle().skip(1)) {
            members |= network.members[usize::from(link.constraint)];
            // The scale walks a cycle backwards too, and takes its weak links for strong ones then.
            if form == Form::Cycle {
                members |= network.members[network.shared(before.on.into(), link.off.into())];
            }
            identity = mix(identity, u64::from(link.off) << 16 | u64::from(link.on));
        }
        Grounds { members, complexity: complexity.into(), identity }
    }

    fn finding(&self, network: &Network<W>, path: &[Link]) -> Finding {
        let (rating, _, family, _, form) = self.rank;
        let nodes = path.iter().rev().flat_map(|link| [link.off, link.on]);
        let nodes: Vec<_> = nodes.map(|node| network.candidates[usize::from(node)]).collect();
        Finding {
            technique: technique(family, form).0,
            rating,
            cells: nodes.iter().fold(0, |cells, node| cells | only(node.cell)),
            reason: if form == Form::Cycle { Reason::Cycle(nodes) } else { Reason::Chain(nodes) },
            effect: Effect::Remove(network.removals(self.removals)),
        }
    }
}
