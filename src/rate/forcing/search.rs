//! The search of one family: follow every assumption, and compare the trails.

use super::{
    Family,
    budget::{Budget, Halt},
    closure::Closure,
    deduction::{Deduction, Evidence, Form},
    follow::Follower,
    network::{CONSTRAINTS, Marks, Network},
    reach::Reach,
    trail::{Fact, Facts, Trail},
};
use crate::{
    grid::set_bits,
    rate::{bitset::BitSet, sets::size},
};

/// What is searched, and how.
#[derive(Clone, Copy)]
pub(super) struct Inquiry<'a, const W: usize> {
    pub(super) network: &'a Network<W>,
    pub(super) marks: &'a Marks<W>,
    /// Of `marks`, if the family [uses it](Family::uses_reach).
    pub(super) reach: &'a Reach<W>,
    /// Of each candidate being true, if the [sieve](super::sieve) has them.
    pub(super) closures: Option<&'a [Closure<W>]>,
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
pub(super) struct Prover<const W: usize> {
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
    /// The deduction to beat, if only one is wanted.
    fn easiest(&self) -> Option<Deduction> {
        self.deductions[0].filter(|_| self.goal == Goal::Easiest)
    }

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

impl<const W: usize> Prover<W> {
    /// The deductions, least first.
    pub(super) fn run(&mut self, inquiry: Inquiry<W>, goal: Goal) -> Result<Vec<Deduction>, Halt> {
        let facts = 2 * inquiry.network.candidates.len();
        self.trails.resize_with(facts.max(self.trails.len()), || None);
        self.followed = BitSet::EMPTY;
        self.best.goal = goal;
        self.best.deductions.clear();
        self.best.deductions.resize(if goal == Goal::All { facts } else { 1 }, None);
        match inquiry.family {
            Family::Nishio(digits) => set_bits(digits).try_for_each(|digit| self.nishio(inquiry, digit))?,
            Family::Multiple => self.multiple(inquiry)?,
            Family::Dynamic(_) => self.dynamic(inquiry)?,
        }
        let mut deductions: Vec<_> = self.best.deductions.iter().flatten().copied().collect();
        deductions.sort_unstable();
        Ok(deductions)
    }

    pub(super) fn evidence<'a>(&'a self, inquiry: Inquiry<'a, W>) -> Evidence<'a, W> {
        Evidence { network: inquiry.network, marks: inquiry.marks, trails: &self.trails }
    }

    pub(super) fn follow(&mut self, inquiry: Inquiry<W>, assumption: Fact) -> Result<&Trail<W>, Halt> {
        // An inference may rest on early facts and yet be found late.
        let rival = self.best.easiest().filter(|_| !inquiry.family.infers());
        // A deduction has a second end. Multiple chains have a third, and none of theirs is an assumption.
        let slack = if inquiry.family == Family::Multiple { 3 } else { 0 };
        let size_limit = rival.map_or(u32::MAX, |rival| rival.complexity - slack);
        let trail = self.trails[assumption.index()].get_or_insert_with(|| Box::new(Trail::new()));
        self.follower.follow(inquiry, assumption, size_limit, trail)?;
        if assumption.holds {
            self.followed |= BitSet::of(assumption.candidate);
        }
        Ok(trail)
    }

    fn nishio(&mut self, inquiry: Inquiry<W>, digit: usize) -> Result<(), Halt> {
        let inquiry = Inquiry { marks: &inquiry.network.digit_alone(digit), ..inquiry };
        // What follows from an assumption that leads to no clash leads to none itself.
        let mut harmless = Facts::NONE;
        let live = inquiry.marks.live;
        for assumption in live.iter().map(Fact::on).chain(live.iter().map(Fact::off)) {
            if !harmless.contains(assumption) {
                self.refute(inquiry, assumption)?;
                let trail = self.evidence(inquiry).trail(assumption);
                if trail.is_complete {
                    harmless = harmless.or(trail.facts());
                }
            }
        }
        Ok(())
    }

    fn multiple(&mut self, inquiry: Inquiry<W>) -> Result<(), Halt> {
        let Inquiry { network, marks, reach, .. } = inquiry;
        for constraint in (0..CONSTRAINTS).filter(|&constraint| size(marks.slots[constraint]) > 2) {
            let off = reach.excluded_by_all(network, marks, constraint);
            // The scale starts from no cell with two candidates, and so misses the regions that begin in one.
            let first = network.member(constraint, marks.slots[constraint]);
            if !off.is_empty() && size(marks.slots[network.homes[first][0].constraint()]) > 2 {
                let mates = off.iter().fold(BitSet::EMPTY, |all, candidate| all | network.cell_mates(candidate));
                let on = (mates & marks.live).iter().filter(|&mate| !network.rivals[mate].meets(marks.live - off));
                self.follow_cases(inquiry, constraint, Facts { on: on.collect(), off })?;
            }
        }
        Ok(())
    }

    fn dynamic(&mut self, inquiry: Inquiry<W>) -> Result<(), Halt> {
        let Inquiry { network, marks, closures, .. } = inquiry;
        let cell_size = |candidate: usize| size(marks.slots[network.homes[candidate][0].constraint()]);
        let open: BitSet<W> = marks.live.iter().filter(|&candidate| cell_size(candidate) > 1).collect();
        for candidate in open.iter() {
            if closures.is_none_or(|closures| closures[candidate].has_clash) {
                self.refute(inquiry, Fact::on(candidate))?;
            }
        }
        for constraint in (0..CONSTRAINTS).filter(|&constraint| size(marks.slots[constraint]) > 1) {
            let bounds =
                network.members_at(constraint, marks.slots[constraint]).map(|member| self.bound(inquiry, member));
            let common = bounds.fold(Facts::all_about(marks.live), Facts::and);
            if !common.is_empty() {
                self.follow_cases(inquiry, constraint, common)?;
            }
        }
        for candidate in open.iter() {
            self.assume_false(inquiry, candidate, cell_size(candidate) > 2)?;
        }
        Ok(())
    }

    /// At least the facts in the trail of `candidate` being true, whether or not it has been followed.
    #[inline(always)]
    fn bound(&self, inquiry: Inquiry<W>, candidate: usize) -> Facts<W> {
        match inquiry.closures {
            Some(closures) if !self.followed.contains(candidate) => closures[candidate].facts(inquiry.marks),
            _ => self.evidence(inquiry).trail(Fact::on(candidate)).facts(),
        }
    }

    /// Compares the trails of a constraint's members, which share at most the `common` facts. Each is followed only
    /// while one of those can still make the easiest deduction.
    fn follow_cases(&mut self, inquiry: Inquiry<W>, constraint: usize, mut common: Facts<W>) -> Result<(), Halt> {
        let members = inquiry.network.members[constraint] & inquiry.marks.live;
        for member in (members & self.followed).iter() {
            common = common.and(self.evidence(inquiry).trail(Fact::on(member)).facts());
        }
        for member in (members - self.followed).iter() {
            if !(common.on | common.off).iter().any(|target| self.may_be_easiest(inquiry, members, target)) {
                return Ok(());
            }
            common = common.and(self.follow(inquiry, Fact::on(member))?.facts());
        }
        self.compare_members(inquiry, constraint);
        Ok(())
    }

    /// Whether the chains from these `members` to `target` may be short enough. One not yet known has two facts or more.
    fn may_be_easiest(&self, inquiry: Inquiry<W>, members: BitSet<W>, target: usize) -> bool {
        let size_from = |member: usize| match self.followed.contains(member) {
            true => u32::from(self.evidence(inquiry).trail(Fact::on(member)).derivations[target].size),
            false => 2,
        };
        self.best.easiest().is_none_or(|best| members.iter().map(size_from).sum::<u32>() <= best.complexity)
    }

    /// Follows the falsity of a candidate, if that may end in a clash or, where it `has_double`, in a common fact.
    #[inline(always)]
    fn assume_false(&mut self, inquiry: Inquiry<W>, candidate: usize, has_double: bool) -> Result<(), Halt> {
        let mut common = if has_double { self.bound(inquiry, candidate) } else { Facts::NONE };
        // Whatever follows from a candidate being false follows from each of its rivals being true.
        for rival in (inquiry.network.rivals[candidate] & inquiry.marks.live).iter() {
            if let Some(facts) = self.all_that_follows(inquiry, rival) {
                common = common.and(facts);
                if common.is_empty() {
                    return Ok(());
                }
            }
        }
        self.refute(inquiry, Fact::off(candidate))?;
        if has_double {
            if !self.followed.contains(candidate) {
                self.follow(inquiry, Fact::on(candidate))?;
            }
            self.compare(inquiry, Form::Double, candidate, 0);
        }
        Ok(())
    }

    /// The consequences of `candidate` being true, if they are all known and hold no clash.
    #[inline(always)]
    fn all_that_follows(&self, inquiry: Inquiry<W>, candidate: usize) -> Option<Facts<W>> {
        match inquiry.closures {
            Some(closures) => (!closures[candidate].has_clash).then(|| closures[candidate].facts(inquiry.marks)),
            None => {
                let trail = self.evidence(inquiry).trail(Fact::on(candidate));
                trail.is_complete.then(|| trail.facts())
            }
        }
    }

    /// Follows an assumption, and offers its opposite if it ends in a clash.
    fn refute(&mut self, inquiry: Inquiry<W>, assumption: Fact) -> Result<(), Halt> {
        let trail = self.follow(inquiry, assumption)?;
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
        let evidence = Evidence { network: inquiry.network, marks: inquiry.marks, trails: &self.trails };
        self.best.offer(evidence, inquiry.family, deduction);
        Ok(())
    }

    fn compare_members(&mut self, inquiry: Inquiry<W>, constraint: usize) {
        let first = inquiry.network.member(constraint, inquiry.marks.slots[constraint]);
        let home = inquiry.network.homes[first].iter().take_while(|home| home.constraint() != constraint).count();
        self.compare(inquiry, if home == 0 { Form::Cell } else { Form::Region }, first, home as u8);
    }

    /// Offers the facts that all the trails of such a deduction have in common.
    fn compare(&mut self, inquiry: Inquiry<W>, form: Form, source: usize, home: u8) {
        let evidence = Evidence { network: inquiry.network, marks: inquiry.marks, trails: &self.trails };
        let (source, assumes_off) = (source as u16, false);
        let blank =
            Deduction { complexity: 0, form, source, home, assumes_off, is_removal: false, order: 0, target: 0 };
        let (mut on, mut off) = (inquiry.marks.live, inquiry.marks.live);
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
            self.best.offer(evidence, inquiry.family, deduction);
        }
    }
}
