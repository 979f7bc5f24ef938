//! The search of one family: follow every assumption, and compare the trails.

use super::{
    Family,
    budget::{Budget, Halt},
    deduction::{Deduction, Evidence, Form},
    follow::Follower,
    network::{CONSTRAINTS, Marks, Network},
    reach::Reach,
    trail::{Fact, Trail},
};
use crate::{
    grid::set_bits,
    rate::{bitset::BitSet, sets::size},
};

/// What is searched, and how.
#[derive(Clone, Copy)]
pub(super) struct Task<'a, const W: usize> {
    pub(super) network: &'a Network<'a, W>,
    pub(super) marks: &'a Marks<W>,
    /// Of `marks`, if the family [uses it](Family::uses_reach).
    pub(super) reach: &'a Reach<W>,
    pub(super) family: Family,
    pub(super) budget: &'a Budget<'a>,
    /// Whether the trails must be fit to explain.
    pub(super) keeps_findings: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Goal {
    /// The least deduction. Its complexity bounds the search for a better one.
    #[default]
    Easiest,
    /// The least deduction of each conclusion.
    All,
}

#[derive(Default)]
pub(super) struct Search<const W: usize> {
    follower: Follower<W>,
    trails: Vec<Option<Box<Trail<W>>>>,
    /// The candidates whose being true has been followed in this search.
    followed: BitSet<W>,
    best: Best,
}

#[derive(Default)]
struct Best {
    goal: Goal,
    /// One in all, or one for each fact.
    deductions: Vec<Option<Deduction>>,
}

impl Best {
    #[inline(always)]
    fn of(&mut self, conclusion: Fact) -> &mut Option<Deduction> {
        &mut self.deductions[if self.goal == Goal::All { conclusion.index() } else { 0 }]
    }

    /// `deduction` has the complexity of its own facts. That of its inferences is dear, and added only if it matters.
    #[inline(always)]
    fn offer<const W: usize>(&mut self, evidence: Evidence<W>, family: Family, mut deduction: Deduction) {
        let best = self.of(deduction.conclusion());
        if best.is_none_or(|best| deduction < best) {
            if family.is_nested() {
                deduction.complexity += evidence.nested_complexity(&deduction);
            }
            *best = Some(best.map_or(deduction, |best| best.min(deduction)));
        }
    }
}

impl<const W: usize> Search<W> {
    /// The deductions, least first.
    pub(super) fn run(&mut self, task: Task<W>, goal: Goal) -> Result<Vec<Deduction>, Halt> {
        let facts = 2 * task.network.candidates.len();
        self.trails.resize_with(facts.max(self.trails.len()), || None);
        self.followed = BitSet::EMPTY;
        self.best.goal = goal;
        self.best.deductions.clear();
        self.best.deductions.resize(if goal == Goal::All { facts } else { 1 }, None);
        match task.family {
            Family::Nishio(digits) => set_bits(digits).try_for_each(|digit| self.nishio(task, digit))?,
            Family::Multiple => self.multiple(task)?,
            Family::Dynamic(_) => self.dynamic(task)?,
        }
        let mut deductions: Vec<_> = self.best.deductions.iter().flatten().copied().collect();
        deductions.sort_unstable();
        Ok(deductions)
    }

    pub(super) fn evidence<'a>(&'a self, task: Task<'a, W>) -> Evidence<'a, W> {
        Evidence { network: task.network, marks: task.marks, trails: &self.trails }
    }

    pub(super) fn follow(&mut self, task: Task<W>, assumption: Fact) -> Result<&Trail<W>, Halt> {
        // A deduction has two ends or more. But an inference may rest on early facts and yet be found late.
        let bounds_size = self.best.goal == Goal::Easiest && !task.family.infers();
        let size_limit = self.best.deductions[0].filter(|_| bounds_size).map_or(u32::MAX, |best| best.complexity);
        let trail = self.trails[assumption.index()].get_or_insert_with(|| Box::new(Trail::new()));
        self.follower.follow(task, assumption, size_limit, trail)?;
        Ok(trail)
    }

    fn nishio(&mut self, task: Task<W>, digit: usize) -> Result<(), Halt> {
        let task = Task { marks: &task.network.digit_alone(digit), ..task };
        task.marks.live.iter().try_for_each(|candidate| self.refute(task, Fact::on(candidate)))?;
        self.assume_false(task, task.marks.live)
    }

    fn multiple(&mut self, task: Task<W>) -> Result<(), Halt> {
        let Task { network, marks, reach, .. } = task;
        for constraint in (0..CONSTRAINTS).filter(|&constraint| size(marks.slots[constraint]) > 2) {
            if !reach.excluded_by_all(network, marks, constraint).is_empty() {
                // The scale starts from no cell with two candidates, and so misses the regions that begin in one.
                let first = network.member(constraint, marks.slots[constraint]);
                if size(marks.slots[network.homes[first][0].constraint()]) > 2 {
                    for member in ((network.members[constraint] & marks.live) - self.followed).iter() {
                        self.follow(task, Fact::on(member))?;
                        self.followed |= BitSet::of(member);
                    }
                    self.compare_members(task, constraint);
                }
            }
        }
        Ok(())
    }

    fn dynamic(&mut self, task: Task<W>) -> Result<(), Halt> {
        let Task { network, marks, .. } = task;
        let mut open = BitSet::EMPTY;
        for cell in (0..81).filter(|&cell| size(marks.slots[cell]) > 1) {
            open |= network.members[cell] & marks.live;
            for candidate in network.members_at(cell, marks.slots[cell]) {
                self.refute(task, Fact::on(candidate))?;
                for home in network.homes[candidate] {
                    let slots = marks.slots[home.constraint()];
                    let is_last_of_several = slots > home.slot && slots < 2 * home.slot;
                    if is_last_of_several {
                        self.compare_members(task, home.constraint());
                    }
                }
            }
        }
        self.assume_false(task, open)
    }

    /// Follows the falsity of those `candidates` for which it may lead somewhere. Their truth has been followed.
    fn assume_false(&mut self, task: Task<W>, candidates: BitSet<W>) -> Result<(), Halt> {
        for candidate in candidates.iter() {
            let has_double = size(task.marks.slots[task.network.homes[candidate][0].constraint()]) > 2;
            let evidence = self.evidence(task);
            // Whatever follows from a candidate being false follows from each of its rivals being true.
            let rivals = (task.network.rivals[candidate] & task.marks.live).iter();
            let rivals = rivals.map(|rival| evidence.trail(Fact::on(rival))).filter(|trail| trail.is_complete);
            let own = evidence.trail(Fact::on(candidate));
            let (mut may_clash, mut on, mut off) = (true, own.on, own.off);
            for trail in rivals.filter(|_| task.family.is_monotone()) {
                (may_clash, on, off) = (false, on & trail.on, off & trail.off);
            }
            if may_clash || has_double && !(on | off).is_empty() {
                self.refute(task, Fact::off(candidate))?;
                if has_double {
                    self.compare(task, Form::Double, candidate, 0);
                }
            }
        }
        Ok(())
    }

    /// Follows an assumption, and offers its opposite if it ends in a clash.
    fn refute(&mut self, task: Task<W>, assumption: Fact) -> Result<(), Halt> {
        let trail = self.follow(task, assumption)?;
        let Some((fact, derivation)) = trail.clash else { return Ok(()) };
        let complexity = u32::from(derivation.size + trail.derivations[fact.candidate].size);
        let (source, holds) = (assumption.candidate as u16, assumption.holds);
        let deduction = Deduction {
            complexity,
            form: Form::Contradiction,
            source,
            home: 0,
            assumes_off: !holds,
            is_removal: holds,
            order: 0,
            target: source,
        };
        let evidence = Evidence { network: task.network, marks: task.marks, trails: &self.trails };
        self.best.offer(evidence, task.family, deduction);
        Ok(())
    }

    fn compare_members(&mut self, task: Task<W>, constraint: usize) {
        let first = task.network.member(constraint, task.marks.slots[constraint]);
        let home = task.network.homes[first].iter().take_while(|home| home.constraint() != constraint).count();
        self.compare(task, if home == 0 { Form::Cell } else { Form::Region }, first, home as u8);
    }

    /// Offers the facts that all the trails of such a deduction have in common.
    fn compare(&mut self, task: Task<W>, form: Form, source: usize, home: u8) {
        let evidence = Evidence { network: task.network, marks: task.marks, trails: &self.trails };
        let (source, assumes_off) = (source as u16, false);
        let blank =
            Deduction { complexity: 0, form, source, home, assumes_off, is_removal: false, order: 0, target: 0 };
        let (mut on, mut off) = (task.marks.live, task.marks.live);
        let (mut derivations, mut count) = ([&[][..]; 9], 0);
        for assumption in evidence.assumptions(&blank) {
            let trail = evidence.trail(assumption);
            (on, off, derivations[count]) = (on & trail.on, off & trail.off, &trail.derivations[..]);
            count += 1;
        }
        for target in (on | off).iter() {
            let complexity = derivations[..count].iter().map(|trail| u32::from(trail[target].size)).sum();
            let (is_removal, order) = (off.contains(target), derivations[0][target].order);
            let deduction = Deduction { complexity, is_removal, order, target: target as u16, ..blank };
            self.best.offer(evidence, task.family, deduction);
        }
    }
}
