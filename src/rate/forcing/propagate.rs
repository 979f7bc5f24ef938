//! Drawing the direct consequences of an assumption, in the order that the scale prescribes.
//!
//! A true candidate makes its rivals false, and a false one makes the last member of a constraint true. True facts
//! are followed at once, and false ones wait in a queue.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{
    network::{Marks, Network},
    trail::{Cause, Derivation, Fact, Trail},
};
use crate::{
    grid::set_bits,
    rate::{bitset::BitSet, sets::size},
};

/// The memory that one propagation after another works in.
pub(super) struct Scratch<const W: usize> {
    queue: Vec<u16>,
    /// For each fact that has been followed, its candidate and those of all that it rests on.
    ancestries: Vec<BitSet<W>>,
}

impl<const W: usize> Scratch<W> {
    pub(super) fn new() -> Self {
        let capacity = BitSet::<W>::CAPACITY;
        Scratch { queue: vec![0; capacity + 1], ancestries: vec![BitSet::EMPTY; capacity] }
    }
}

pub(super) struct Propagation<'a, const W: usize> {
    network: &'a Network<W>,
    pub(super) start: &'a Marks<W>,
    /// The working grid. It loses each false candidate as that is followed, if the propagation is dynamic.
    pub(super) marks: Marks<W>,
    is_dynamic: bool,
    pub(super) trail: &'a mut Trail<W>,
    ancestries: &'a mut [BitSet<W>],
    queue: &'a mut [u16],
    followed: usize,
    queued: usize,
    /// Facts of this size or more are of no use, and nor is anything that rests on one.
    size_limit: u32,
    /// No fact from this place in the queue on is of use.
    useful: usize,
    found: u16,
}

impl<'a, const W: usize> Propagation<'a, W> {
    #[inline(always)]
    pub(super) fn new(
        network: &'a Network<W>,
        start: &'a Marks<W>,
        is_dynamic: bool,
        size_limit: u32,
        trail: &'a mut Trail<W>,
        Scratch { queue, ancestries }: &'a mut Scratch<W>,
    ) -> Self {
        (trail.on, trail.off, trail.clash, trail.is_complete) = (BitSet::EMPTY, BitSet::EMPTY, None, false);
        trail.inferences.clear();
        Propagation {
            network,
            start,
            marks: start.clone(),
            is_dynamic,
            trail,
            ancestries,
            queue,
            followed: 0,
            queued: 0,
            size_limit,
            useful: 0,
            found: 0,
        }
    }

    pub(super) fn facts_found(&self) -> u64 {
        self.found.into()
    }

    /// Each of the methods that draw consequences breaks at a contradiction, or when all that is left is of no use.
    #[inline(always)]
    pub(super) fn assume(&mut self, fact: Fact) -> ControlFlow<()> {
        self.ancestries[fact.candidate] = BitSet::of(fact.candidate);
        if fact.holds {
            self.trail.on = BitSet::of(fact.candidate);
            self.trail.derivations[fact.candidate] = self.derivation(Cause::Assumed, 1);
            self.follow_on(fact.candidate)
        } else {
            self.add_off(fact.candidate, Cause::Assumed, 1)
        }
    }

    /// Queues the removals of the trail's inferences, from the one with index `first` on.
    pub(super) fn add_inferences(&mut self, first: usize) -> ControlFlow<()> {
        for index in first..self.trail.inferences.len() {
            let inference = &self.trail.inferences[index];
            let ancestors = inference.parents.iter().fold(BitSet::EMPTY, |all, parent| all | self.ancestries[parent]);
            for candidate in inference.removals.iter() {
                self.ancestries[candidate] = ancestors | BitSet::of(candidate);
                self.add_off(candidate, Cause::Inferred(index as u16), ancestors.len() as u16 + 1)?;
            }
        }
        Continue(())
    }

    /// Follows the queue to its end.
    #[inline(always)]
    pub(super) fn run(&mut self) -> ControlFlow<()> {
        while self.followed < self.useful {
            self.followed += 1;
            self.follow_off(self.queue[self.followed - 1].into())?;
        }
        if self.followed == self.queued { Continue(()) } else { Break(()) }
    }

    #[inline(always)]
    fn derivation(&mut self, cause: Cause, size: u16) -> Derivation {
        self.found += 1;
        Derivation { cause, size, order: self.found }
    }

    #[inline(always)]
    fn add_off(&mut self, candidate: usize, cause: Cause, size: u16) -> ControlFlow<()> {
        let derivation = self.derivation(cause, size);
        if self.trail.on.contains(candidate) {
            self.trail.clash = Some((Fact::off(candidate), derivation));
            return Break(());
        }
        self.trail.off |= BitSet::of(candidate);
        self.trail.derivations[candidate] = derivation;
        self.queue[self.queued] = candidate as u16;
        self.queued += 1;
        if u32::from(size) < self.size_limit {
            self.useful = self.queued;
        }
        Continue(())
    }

    #[inline(always)]
    fn follow_on(&mut self, candidate: usize) -> ControlFlow<()> {
        let (cause, size) = (Cause::Rival(candidate as u16), self.trail.derivations[candidate].size + 1);
        let fresh = (self.network.rivals[candidate] & self.start.live) - self.trail.off;
        let rivals = self.network.ordered_rivals(candidate);
        if fresh.meets(self.trail.on) {
            let mut fresh = rivals.iter().map(|&rival| rival.into()).filter(|&rival| fresh.contains(rival));
            return fresh.try_for_each(|rival| self.add_off(rival, cause, size));
        }
        // With no clash ahead, the same can be done without a branch for each rival.
        let (first, mut queued) = (self.queued, self.queued);
        for &rival in rivals {
            self.queue[queued] = rival;
            queued += usize::from(fresh.contains(rival.into()));
        }
        for place in first..queued {
            self.trail.derivations[usize::from(self.queue[place])] = self.derivation(cause, size);
        }
        self.trail.off |= fresh;
        self.queued = queued;
        if u32::from(size) < self.size_limit {
            self.useful = queued;
        }
        Continue(())
    }

    #[inline(always)]
    fn follow_off(&mut self, candidate: usize) -> ControlFlow<()> {
        let homes = self.network.homes[candidate];
        let left = homes.map(|home| self.marks.slots[home.constraint()] & !home.slot);
        if self.is_dynamic {
            for (home, left) in homes.iter().zip(left) {
                self.marks.slots[home.constraint()] = left;
            }
            self.marks.live -= BitSet::of(candidate);
            if let Cause::Rival(rival) = self.trail.derivations[candidate].cause {
                self.ancestries[candidate] = self.ancestries[usize::from(rival)] | BitSet::of(candidate);
            }
        }
        let is_forced = |home: usize| u8::from(size(left[home]) == 1) << home;
        let (mut forced, mut count) = ([0; 4], 0);
        for home in set_bits(is_forced(0) | is_forced(1) | is_forced(2) | is_forced(3)) {
            let constraint = homes[home].constraint();
            let last = self.network.member(constraint, left[home]);
            if !self.trail.on.contains(last) {
                self.add_on(last, constraint, left[home], candidate)?;
                forced[count] = last;
                count += 1;
            }
        }
        for &last in &forced[..count] {
            self.follow_on(last)?;
        }
        Continue(())
    }

    /// `candidate` is in `slot`, and is the last of `constraint` now that `parent` is false.
    #[inline(always)]
    fn add_on(&mut self, candidate: usize, constraint: usize, slot: u16, parent: usize) -> ControlFlow<()> {
        let mut size = self.trail.derivations[parent].size + 1;
        let mut ancestors = BitSet::EMPTY;
        if self.is_dynamic {
            for parent in self.network.members_at(constraint, self.start.slots[constraint] & !slot) {
                ancestors |= self.ancestries[parent];
            }
            size = ancestors.len() as u16 + 1;
        }
        let derivation = self.derivation(Cause::LastIn(constraint as u16), size);
        if self.trail.off.contains(candidate) {
            self.trail.clash = Some((Fact::on(candidate), derivation));
            return Break(());
        }
        self.trail.on |= BitSet::of(candidate);
        self.trail.derivations[candidate] = derivation;
        self.ancestries[candidate] = ancestors | BitSet::of(candidate);
        Continue(())
    }
}
