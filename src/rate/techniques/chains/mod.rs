//! Chains of strong and weak links by turns. A chain shows that if its first candidate is false, its last is true, so
//! whatever both of them rule out is false. If the last also rules out the first, the chain is a cycle: every second
//! candidate on it is true, one way round or the other.

mod filters;
mod links;
mod sweep;
mod tree;

pub(in crate::rate) use self::links::Linking;
use self::{
    links::Links,
    tree::{Branch, Tree},
};
use crate::{
    grid::{ALL_DIGITS, set_bits},
    rate::{
        Candidate, Rating, Technique,
        board::{Board, Changes},
        finding::{Effect, Finding, Reason, Removals},
        sets::{Cells, each_cell, only, peers},
    },
};

/// The lowest rating of a mixed chain. A pure chain up to this is taken without a search for mixed ones.
pub(in crate::rate) const MIXED: Rating = Rating(70);
/// No shortest chain comes near this, and its nodes can still be counted in a byte.
const MAX_DEPTH: u8 = 120;

/// The easiest X-chain, X-cycle or Y-cycle.
pub(in crate::rate) fn pure(board: &Board, changes: Changes) -> Option<Finding> {
    let mut easiest = Easiest::new(MIXED);
    for digit in set_bits(changes.digits) {
        let starts = filters::x_starts(board, digit);
        if starts != 0 {
            let links = Links::new(board, Linking::X, 1 << digit);
            for cell in each_cell(starts) {
                easiest.follow(&links, Candidate::new(cell, digit), MAX_DEPTH);
            }
        }
    }
    // The links of a Y-cycle change only when a cell comes down to two candidates, or is filled.
    if changes.cells & (board.cells_with::<2>() | !board.blanks) != 0 {
        let mut links = Links::new(board, Linking::Y, ALL_DIGITS);
        filters::keep_y_rings(&mut links);
        easiest.follow_cycles(&links, &links.linked, MAX_DEPTH);
    }
    easiest.best.map(|(_, finding)| finding)
}

/// The easiest mixed chain or cycle. A long one passes 7.4.
pub(in crate::rate) fn mixed(board: &Board, _: Changes) -> Option<Finding> {
    let links = Links::new(board, Linking::Mixed, ALL_DIGITS);
    // A cycle with more links than the shortest chain has no fewer nodes, so it cannot be easier.
    let (depth, starts) = sweep::shortest_starts(&links)?;
    let mut easiest = Easiest::new(Rating::UNSOLVED);
    let mut ends = [0; 9];
    for start in starts.iter() {
        ends[start.bit()] |= only(start.cell);
    }
    // The open chains of one depth are all rated alike, so one will do.
    easiest.follow(&links, *starts.first()?, depth);
    easiest.follow_cycles(&links, &ends, depth);
    easiest.best.map(|(_, finding)| finding)
}

/// The rating, then the number of nodes. The lowest is preferred.
type Rank = (Rating, u8);

fn rank(base_tenths: u8, nodes: u8) -> Rank {
    (Rating::of_chain(base_tenths, nodes.into()), nodes)
}

struct Easiest {
    tree: Tree,
    ceiling: Rating,
    best: Option<(Rank, Finding)>,
}

impl Easiest {
    fn new(ceiling: Rating) -> Easiest {
        Easiest { tree: Tree::default(), ceiling, best: None }
    }

    fn would_improve(&self, rank: Rank) -> bool {
        self.best.as_ref().map_or(rank.0 <= self.ceiling, |(best, _)| rank < *best)
    }

    /// Weighs the cycles that remove a digit between two of its `ends`.
    fn follow_cycles(&mut self, links: &Links, ends: &[Cells; 9], max_depth: u8) {
        for (digit, &ends) in ends.iter().enumerate() {
            for cell in each_cell(ends).filter(|&cell| filters::may_close(links.board, digit, cell, ends)) {
                self.follow(links, Candidate::new(cell, digit), max_depth);
            }
        }
    }

    /// Weighs the chains and cycles that begin with `start` being false.
    fn follow(&mut self, links: &Links, start: Candidate, max_depth: u8) {
        let board = links.board;
        let (cycle, chain) = (links.linking.cycle(), links.linking.chain());
        let useful_depths = (2..=max_depth).take_while(|&depth| self.would_improve(rank(cycle.1, 2 * depth)));
        let Some(max_depth) = useful_depths.last() else { return };
        self.tree.grow(links, start, max_depth);
        for index in 0..self.tree.branches.len() {
            let last = self.tree.branches[index];
            let closes = last.on.bit() == start.bit() && peers(start.cell) & only(last.on.cell) != 0;
            let removes = chain.is_some() && have_common_rival(board, start, last.on);
            if last.depth == 1 || !(closes || removes) {
                continue;
            }
            let (technique, rank_as_cycle) = (cycle.0, rank(cycle.1, 2 * last.depth));
            if !self.would_improve(rank_as_cycle) {
                break;
            }
            if closes {
                let effect = cycle_removals(board, &self.tree, last).effect();
                self.keep(technique, rank_as_cycle, last, Reason::Cycle, effect);
            }
            if let Some((technique, base_tenths)) = chain.filter(|_| removes) {
                // The scale counts the removed candidate as a node at each end.
                let rank_as_chain = rank(base_tenths, 2 * last.depth + 2);
                if self.would_improve(rank_as_chain) {
                    let effect = common_rivals(board, start, last.on).effect();
                    self.keep(technique, rank_as_chain, last, Reason::Chain, effect);
                }
            }
        }
    }

    fn keep(
        &mut self,
        technique: Technique,
        rank: Rank,
        last: Branch,
        reason: fn(Vec<Candidate>) -> Reason,
        effect: Option<Effect>,
    ) {
        let Some(effect) = effect else { return };
        let mut chain: Vec<_> = self.tree.chain_back_from(last).collect();
        chain.reverse();
        let cells = chain.iter().fold(0, |cells, node| cells | only(node.cell));
        self.best = Some((rank, Finding { technique, rating: rank.0, cells, reason: reason(chain), effect }));
    }
}

/// Whether [`common_rivals`] has any, without the cost of listing them.
fn have_common_rival(board: &Board, one: Candidate, other: Candidate) -> bool {
    if one.bit() == other.bit() {
        one.cell != other.cell && board.places[one.bit()] & peers(one.cell) & peers(other.cell) != 0
    } else if one.cell == other.cell {
        board.options(one.cell) != 1 << one.bit() | 1 << other.bit()
    } else {
        peers(one.cell) & only(other.cell) != 0
            && board.options(one.cell) & 1 << other.bit() | board.options(other.cell) & 1 << one.bit() != 0
    }
}

/// The candidates that both rule out, given that there are some.
fn common_rivals(board: &Board, one: Candidate, other: Candidate) -> Removals {
    if one.bit() == other.bit() {
        Removals::of(board, 1 << one.bit(), peers(one.cell) & peers(other.cell))
    } else if one.cell == other.cell {
        Removals::of(board, ALL_DIGITS & !(1 << one.bit() | 1 << other.bit()), only(one.cell))
    } else {
        Removals::of(board, 1 << other.bit(), only(one.cell)).and(board, 1 << one.bit(), only(other.cell))
    }
}

/// The candidates off the cycle that see their digit whichever way round it goes. The scale leaves those in the
/// cycle's own cells to open chains.
fn cycle_removals(board: &Board, tree: &Tree, last: Branch) -> Removals {
    let (mut seen, mut cells) = ([[0; 2]; 9], 0);
    for (position, node) in tree.chain_back_from(last).enumerate() {
        seen[node.bit()][position % 2] |= peers(node.cell);
        cells |= only(node.cell);
    }
    (0..9).fold(Removals::default(), |all, digit| all.and(board, 1 << digit, seen[digit][0] & seen[digit][1] & !cells))
}
