//! Which assumptions can lead anywhere.
//!
//! On a hard board only a few in a hundred take part in any deduction. The [`Closure`] of each holds all that its trail
//! would, and tells those few for a small part of the cost.

use super::{closure::Closure, network::Network, reach::Reach};
use crate::rate::bitset::BitSet;

/// The levels of dynamic chains that have closures. From level 4 on, too many assumptions fail for them to pay.
const LEVELS: usize = 4;

#[derive(Default)]
pub(super) struct Sieve<const W: usize> {
    /// For each level that has been asked for, the closure of each candidate being true.
    levels: [Vec<Closure<W>>; LEVELS],
}

impl<const W: usize> Sieve<W> {
    /// The closures of a level, if it has any. Those of the levels below must have been asked for on this board.
    pub(super) fn closures(&mut self, network: &Network<W>, reach: &Reach<W>, level: u8) -> Option<&[Closure<W>]> {
        let (below, rest) = self.levels.split_at_mut_checked(level.into())?;
        let (below, closures) = (below.last(), rest.first_mut()?);
        if closures.is_empty() {
            *closures = match below {
                Some(below) if level >= 2 => below.iter().map(|each| each.with_chains(network, reach, level)).collect(),
                _ => assume_each(network, level),
            };
        }
        for candidate in network.marks.live.iter() {
            closures[candidate].erase(network, network.ruled_out, level);
        }
        Some(closures)
    }
}

fn assume_each<const W: usize>(network: &Network<W>, level: u8) -> Vec<Closure<W>> {
    let assume = |candidate: usize| {
        let mut closure = Closure::of_board(network);
        closure.has_clash = !network.marks.live.contains(candidate);
        closure.erase(network, network.rivals[candidate], level);
        closure
    };
    (0..network.candidates.len()).map(assume).collect()
}

/// How far the contradictions of dynamic+ chains take a puzzle, if all are used at once.
pub(super) struct Outlook<const W: usize> {
    board: Closure<W>,
    closures: Vec<Closure<W>>,
}

impl<const W: usize> Outlook<W> {
    const LEVEL: u8 = 1;

    pub(super) fn new(network: &Network<W>) -> Self {
        Outlook { board: Closure::of_board(network), closures: assume_each(network, Self::LEVEL) }
    }

    /// Whether they solve it.
    pub(super) fn is_solved(&mut self, network: &Network<W>) -> bool {
        let mut gone = network.ruled_out;
        while !self.board.has_clash {
            self.board.erase(network, gone, Self::LEVEL);
            gone |= network.marks.live - self.board.marks.live;
            for candidate in (self.board.marks.live - self.board.on).iter() {
                self.closures[candidate].erase(network, gone, Self::LEVEL);
                if self.closures[candidate].has_clash {
                    gone |= BitSet::of(candidate);
                }
            }
            if !gone.meets(self.board.marks.live) {
                break;
            }
        }
        self.board.is_solved()
    }
}
