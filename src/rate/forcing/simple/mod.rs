//! Simple chains and cycles as inferences of a nested chain.
//!
//! The ladder wants only the easiest of these, and [`chains`](crate::rate::techniques::chains) finds that. Here every
//! one is used, and which of them removes a candidate first decides the complexity, so ties matter.

mod tree;

use std::{mem, ops::Range};

use self::tree::{Hop, Paths, StrongLinks, Twig};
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
    techniques::chains::{Linking, MIXED},
};

/// The work of one twig, beside that of one fact.
const WORK_OF_TWIG: u64 = 3;

/// In the order in which those from one source are found.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Upshot {
    /// If the source is true, it is true.
    Cycle,
    /// If the source is true, it is false.
    Refutation,
    /// If the source is false, it is true.
    Proof,
}

/// Chains are compared by these, in this order, and the lowest is used first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    rating: Rating,
    complexity: u16,
    linking: Linking,
    source: u16,
    upshot: Upshot,
}

struct Ranked<const W: usize> {
    rank: Rank,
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
    chains: Vec<Ranked<W>>,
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
        let (links, found) = (&StrongLinks::new(network, marks, &mut self.partners), &mut self.found);
        found.tree.reset();
        found.refuted_by_x = BitSet::EMPTY;
        found.chains.clear();
        found.paths.clear();
        found.by_cycle_depth.clear();
        for source in refuted.iter() {
            found.refute(links, source);
        }
        for source in links.linked(Linking::Mixed).iter() {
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
    fn refute(&mut self, links: &StrongLinks<W>, source: usize) {
        let mut cycle_depth = 0;
        for linking in [Linking::X, Linking::Mixed] {
            if let Some(last) = self.tree.grow(links, linking, Fact::on(source), u16::MAX, links.network.rivals[source])
            {
                if linking == Linking::X {
                    self.refuted_by_x |= BitSet::of(source);
                }
                if self.keep(linking, source, Upshot::Refutation, BitSet::of(source), last) < MIXED {
                    break;
                }
                cycle_depth = usize::from(last.depth) + 1;
            }
        }
        self.by_cycle_depth.resize(self.by_cycle_depth.len().max(cycle_depth + 1), BitSet::EMPTY);
        self.by_cycle_depth[cycle_depth] |= BitSet::of(source);
    }

    fn prove(&mut self, links: &StrongLinks<W>, source: usize) {
        for linking in [Linking::X, Linking::Mixed] {
            if let Some(last) = self.tree.grow(links, linking, Fact::off(source), u16::MAX, BitSet::of(source)) {
                self.keep(linking, source, Upshot::Proof, links.network.cell_mates(source) & links.marks.live, last);
            }
        }
    }

    fn close_cycles(&mut self, links: &StrongLinks<W>, reach: &Reach<W>, source: usize) {
        let (network, partners, if_true) = (links.network, links.partners[source], reach.excludes[source]);
        // What a cycle removes is false whether the source is true or not.
        let targets = if_true & partners.iter().fold(BitSet::EMPTY, |all, partner| all | reach.excludes[partner]);
        let Some(depth) = self.by_cycle_depth.iter().rposition(|refuted| refuted.meets(targets)) else { return };
        let can_close = |partner: usize| {
            let closers = (network.rivals[partner] & links.linked(Linking::Mixed)) - BitSet::of(source);
            closers.iter().any(|closer| (links.partners[closer] - BitSet::of(partner)).meets(if_true))
        };
        if partners.iter().any(can_close) {
            let x_depth = if targets.meets(self.refuted_by_x) { u16::MAX } else { 0 };
            for (linking, depth) in [(Linking::X, x_depth), (Linking::Y, u16::MAX), (Linking::Mixed, depth as u16)] {
                if depth > 1 && links.linked(linking).contains(source) {
                    self.tree.grow(links, linking, Fact::on(source), depth - 1, BitSet::EMPTY);
                    self.keep_cycles(links, linking, source);
                }
            }
        }
    }

    /// Keeps the cycles that one more strong link makes of the tree's chains.
    fn keep_cycles(&mut self, links: &StrongLinks<W>, linking: Linking, source: usize) {
        let mut closers = mem::take(&mut self.closers);
        self.tree.closers(links, linking, source, &mut closers);
        for last in closers.drain(..) {
            let removals = self.cycle_removals(links.network, last) & links.marks.live;
            if !removals.is_empty() {
                self.keep(linking, source, Upshot::Cycle, removals, last);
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

    fn keep(&mut self, linking: Linking, source: usize, upshot: Upshot, removals: BitSet<W>, last: Twig) -> Rating {
        let complexity = 2 * last.depth + if upshot == Upshot::Refutation { 2 } else { 0 };
        let (first, rating) = (self.paths.len(), Rating::of_chain(technique(linking, upshot).1, complexity.into()));
        self.paths.extend(self.tree.back_from(last));
        let rank = Rank { rating, complexity, linking, source: source as u16, upshot };
        self.chains.push(Ranked { rank, removals, path: first..self.paths.len() });
        rating
    }
}

fn technique(linking: Linking, upshot: Upshot) -> (Technique, u8) {
    if upshot == Upshot::Cycle { linking.cycle() } else { linking.chain().expect("open chains are X or mixed") }
}

impl<const W: usize> Ranked<W> {
    fn grounds(&self, network: &Network<W>, path: &[Hop]) -> Grounds<W> {
        let Rank { complexity, source, upshot, .. } = self.rank;
        let (mut members, mut identity) = (BitSet::EMPTY, mix(source.into(), (upshot as u64) << 16));
        for (link, before) in path.iter().zip(path.iter().cycle().skip(1)) {
            members |= network.members[usize::from(link.constraint)];
            // The scale walks a cycle backwards too, and takes its weak links for strong ones then.
            if upshot == Upshot::Cycle {
                members |= network.members[network.shared(before.on.into(), link.off.into())];
            }
            identity = mix(identity, u64::from(link.off) << 16 | u64::from(link.on));
        }
        Grounds { members, complexity: complexity.into(), identity }
    }

    fn finding(&self, network: &Network<W>, path: &[Hop]) -> Finding {
        let Rank { rating, linking, upshot, .. } = self.rank;
        let nodes = path.iter().rev().flat_map(|link| [link.off, link.on]);
        let nodes: Vec<_> = nodes.map(|node| network.candidates[usize::from(node)]).collect();
        Finding {
            technique: technique(linking, upshot).0,
            rating,
            cells: nodes.iter().fold(0, |cells, node| cells | only(node.cell)),
            reason: if upshot == Upshot::Cycle { Reason::Cycle(nodes) } else { Reason::Chain(nodes) },
            effect: Effect::Remove(network.removals(self.removals)),
        }
    }
}
