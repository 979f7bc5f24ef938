//! What follows from one assumption, and why.

use super::{
    inference::Inference,
    network::{Marks, Network},
};
use crate::rate::bitset::BitSet;

/// A candidate, by its number, and whether it is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fact {
    pub(super) candidate: usize,
    pub(super) holds: bool,
}

impl Fact {
    pub(super) fn on(candidate: usize) -> Fact {
        Fact { candidate, holds: true }
    }

    pub(super) fn off(candidate: usize) -> Fact {
        Fact { candidate, holds: false }
    }

    pub(super) fn opposite(self) -> Fact {
        Fact { holds: !self.holds, ..self }
    }

    /// A place in a table with two for each candidate.
    pub(super) fn index(self) -> usize {
        2 * self.candidate + usize::from(!self.holds)
    }
}

/// A set of facts.
#[derive(Clone, Copy)]
pub(super) struct Facts<const W: usize> {
    pub(super) on: BitSet<W>,
    pub(super) off: BitSet<W>,
}

impl<const W: usize> Facts<W> {
    pub(super) const NONE: Self = Facts::all_about(BitSet::EMPTY);

    pub(super) const fn all_about(candidates: BitSet<W>) -> Self {
        Facts { on: candidates, off: candidates }
    }

    pub(super) fn contains(&self, fact: Fact) -> bool {
        if fact.holds { self.on.contains(fact.candidate) } else { self.off.contains(fact.candidate) }
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        (self.on | self.off).is_empty()
    }

    #[inline(always)]
    pub(super) fn and(self, other: Self) -> Self {
        Facts { on: self.on & other.on, off: self.off & other.off }
    }

    pub(super) fn or(self, other: Self) -> Self {
        Facts { on: self.on | other.on, off: self.off | other.off }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) enum Cause {
    #[default]
    Assumed,
    /// This rival is true.
    Rival(u16),
    /// The other members of this constraint are false.
    LastIn(u16),
    /// The trail's inference with this index removes it.
    Inferred(u16),
}

/// How a fact was first found. The scale never looks for a shorter way.
#[derive(Clone, Copy, Default)]
pub(super) struct Derivation {
    pub(super) cause: Cause,
    /// The number of facts that it rests on, itself and the assumption included.
    pub(super) size: u16,
    /// Facts that were found later have higher numbers.
    pub(super) order: u16,
}

/// A fact at which a chain ends.
pub(super) type End = (Fact, Derivation);

pub(super) struct Trail<const W: usize> {
    /// The candidates that are known to be true, and false. None is in both.
    pub(super) on: BitSet<W>,
    pub(super) off: BitSet<W>,
    /// For each candidate. It means nothing for those that are not known.
    pub(super) derivations: Vec<Derivation>,
    pub(super) inferences: Vec<Inference<W>>,
    /// The fact that ended the propagation by being the opposite of a known one.
    pub(super) clash: Option<End>,
    /// Whether nothing more follows.
    pub(super) is_complete: bool,
}

impl<const W: usize> Trail<W> {
    pub(super) fn new() -> Self {
        Trail {
            on: BitSet::EMPTY,
            off: BitSet::EMPTY,
            derivations: vec![Derivation::default(); BitSet::<W>::CAPACITY],
            inferences: Vec::new(),
            clash: None,
            is_complete: false,
        }
    }

    #[inline(always)]
    pub(super) fn facts(&self) -> Facts<W> {
        Facts { on: self.on, off: self.off }
    }

    pub(super) fn end_at(&self, candidate: usize) -> End {
        (Fact { candidate, holds: self.on.contains(candidate) }, self.derivations[candidate])
    }

    /// The candidates of the facts from which one follows directly. `start` is where the propagation began.
    pub(super) fn parents(&self, network: &Network<W>, start: &Marks<W>, (fact, derivation): End) -> BitSet<W> {
        match derivation.cause {
            Cause::Assumed => BitSet::EMPTY,
            Cause::Rival(rival) => BitSet::of(rival.into()),
            Cause::LastIn(constraint) => {
                (network.members[usize::from(constraint)] & start.live) - BitSet::of(fact.candidate)
            }
            Cause::Inferred(index) => self.inferences[usize::from(index)].parents,
        }
    }

    /// The candidates of all the facts that one rests on.
    pub(super) fn ancestors(&self, network: &Network<W>, start: &Marks<W>, end: End) -> BitSet<W> {
        let (mut ancestors, mut newest) = (BitSet::EMPTY, self.parents(network, start, end));
        while !newest.is_empty() {
            ancestors |= newest;
            let parents = newest.iter().map(|candidate| self.parents(network, start, self.end_at(candidate)));
            newest = parents.fold(BitSet::EMPTY, |all, parents| all | parents) - ancestors;
        }
        ancestors
    }

    /// The causes of a fact and of its `ancestors`.
    pub(super) fn causes(&self, end: End, ancestors: BitSet<W>) -> impl Iterator<Item = Cause> {
        ancestors.iter().map(|candidate| self.derivations[candidate].cause).chain([end.1.cause])
    }
}
