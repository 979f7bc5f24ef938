//! Simple chains and cycles as inferences of a nested chain.
//!
//! The ladder wants only the easiest of these, and [`chains`](crate::rate::techniques::chains) finds that. Here every
//! one is used, and which of them removes a candidate first decides the complexity, so ties matter.

mod tree;

use std::{mem, ops::Range};

use self::tree::{Hop, Links, Paths, Twig};
use super::{
    inference::{Grounds, Inferences, mix},
    network::{Marks, Network},
    reach::Reach,
    trail::Fact,
};
use crate::rate::{
    Rating, Technique,
    bitset::BitSet,
    finding::{Effect, Finding, Reason},
    sets::only,
    techniques::chains::{Family, MIXED},
};

/// The work of one twig, beside that of one fact.
const WORK_OF_TWIG: u64 = 3;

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
    /// Its hops in `paths`, the last first.
    path: Range<usize>,
}

#[derive(Default)]
pub(super) struct SimpleChains<const W: usize> {
    found: Found<W>,
    partners: Vec<BitSet<W>>,
}

#[derive(Default)]
struct Found<const W: usize> {
    tree: Paths<W>,
    closers: Vec<Twig>,
    /// The candidates that a chain on their digit alone refutes.
    refuted_by_x: BitSet<W>,
    chains: Vec<Chain<W>>,
    paths: Vec<Hop>,
    /// The refuted candidates, by the most strong links that a mixed cycle can have and be the first to remove them.
    by_cycle_depth: Vec<BitSet<W>>,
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
        let refuted = reach.refuted(marks);
        if refuted.is_empty() {
            return 0;
        }
        let (links, found) = (&Links::new(network, marks, &mut self.partners), &mut self.found);
        found.tree.reset();
        found.refuted_by_x = BitSet::EMPTY;
        found.chains.clear();
        found.paths.clear();
        found.by_cycle_depth.clear();
        refuted.iter().for_each(|source| found.refute(links, source));
        for source in links.linked(Family::Mixed).iter() {
            if !network.rivals[source].meets(marks.live - refuted) {
                found.prove(links, source);
            }
            found.close_cycles(links, reach, source);
        }
        found.chains.sort_by_key(|chain| chain.rank);
        for chain in &found.chains {
            let path = &found.paths[chain.path.clone()];
            to.offer(chain.removals, || chain.grounds(network, path), || chain.finding(network, path));
        }
        WORK_OF_TWIG * mem::take(&mut found.tree.work)
    }
}

impl<const W: usize> Found<W> {
    fn refute(&mut self, links: &Links<W>, source: usize) {
        let mut cycle_depth = 0;
        for family in [Family::X, Family::Mixed] {
            if let Some(last) = self.tree.grow(links, family, Fact::on(source), u16::MAX, links.network.rivals[source])
            {
                if family == Family::X {
                    self.refuted_by_x |= BitSet::of(source);
                }
                if self.keep(family, source, Form::Refutation, BitSet::of(source), last) < MIXED {
                    break;
                }
                cycle_depth = usize::from(last.depth) + 1;
            }
        }
        self.by_cycle_depth.resize(self.by_cycle_depth.len().max(cycle_depth + 1), BitSet::EMPTY);
        self.by_cycle_depth[cycle_depth] |= BitSet::of(source);
    }

    fn prove(&mut self, links: &Links<W>, source: usize) {
        for family in [Family::X, Family::Mixed] {
            if let Some(last) = self.tree.grow(links, family, Fact::off(source), u16::MAX, BitSet::of(source)) {
                self.keep(family, source, Form::Proof, links.network.cell_mates(source) & links.marks.live, last);
            }
        }
    }

    fn close_cycles(&mut self, links: &Links<W>, reach: &Reach<W>, source: usize) {
        let (network, partners, if_true) = (links.network, links.partners[source], reach.excludes[source]);
        // What a cycle removes is false whether the source is true or not.
        let targets = if_true & partners.iter().fold(BitSet::EMPTY, |all, partner| all | reach.excludes[partner]);
        let Some(depth) = self.by_cycle_depth.iter().rposition(|refuted| refuted.meets(targets)) else { return };
        let can_close = |partner: usize| {
            let closers = (network.rivals[partner] & links.linked(Family::Mixed)) - BitSet::of(source);
            closers.iter().any(|closer| (links.partners[closer] - BitSet::of(partner)).meets(if_true))
        };
        if partners.iter().any(can_close) {
            let x_depth = if targets.meets(self.refuted_by_x) { u16::MAX } else { 0 };
            for (family, depth) in [(Family::X, x_depth), (Family::Y, u16::MAX), (Family::Mixed, depth as u16)] {
                if depth > 1 && links.linked(family).contains(source) {
                    self.tree.grow(links, family, Fact::on(source), depth - 1, BitSet::EMPTY);
                    self.keep_cycles(links, family, source);
                }
            }
        }
    }

    /// Keeps the cycles that one more strong link makes of the tree's chains.
    fn keep_cycles(&mut self, links: &Links<W>, family: Family, source: usize) {
        let mut closers = mem::take(&mut self.closers);
        self.tree.closers(links, family, source, &mut closers);
        for last in closers.drain(..) {
            let removals = self.cycle_removals(links.network, last) & links.marks.live;
            if !removals.is_empty() {
                self.keep(family, source, Form::Cycle, removals, last);
            }
        }
        self.closers = closers;
    }

    /// The candidates in other cells that see their digit whichever way round the cycle goes.
    fn cycle_removals(&self, network: &Network<W>, last: Twig) -> BitSet<W> {
        let (mut seen, mut in_cells) = ([BitSet::EMPTY; 2], BitSet::EMPTY);
        for hop in self.tree.back_from(last) {
            for (seen, node) in seen.iter_mut().zip([hop.on, hop.off].map(usize::from)) {
                *seen |= network.rivals[node];
                in_cells |= network.cell_mates(node) | BitSet::of(node);
            }
        }
        (seen[0] & seen[1]) - in_cells
    }

    fn keep(&mut self, family: Family, source: usize, form: Form, removals: BitSet<W>, last: Twig) -> Rating {
        let complexity = 2 * last.depth + if form == Form::Refutation { 2 } else { 0 };
        let (first, rating) = (self.paths.len(), Rating::of_chain(technique(family, form).1, complexity.into()));
        self.paths.extend(self.tree.back_from(last));
        let rank = (rating, complexity, family, source as u16, form);
        self.chains.push(Chain { rank, removals, path: first..self.paths.len() });
        rating
    }
}

fn technique(family: Family, form: Form) -> (Technique, u8) {
    if form == Form::Cycle { family.cycle() } else { family.chain().expect("open chains are X or mixed") }
}

impl<const W: usize> Chain<W> {
    fn grounds(&self, network: &Network<W>, path: &[Hop]) -> Grounds<W> {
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

    fn finding(&self, network: &Network<W>, path: &[Hop]) -> Finding {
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
