//! A conclusion that is drawn from one or more trails.

use super::{
    Family,
    inference::{Grounds, mix},
    network::{Marks, Network, unit_of},
    trail::{Cause, End, Fact, Trail},
};
use crate::rate::{
    Rating,
    bitset::BitSet,
    chain::{Chain, Link, Rule},
    finding::{Cases, Effect, Finding, Reason},
    sets::only,
};

/// In the order of preference among deductions of equal complexity.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Form {
    /// The conclusion follows from the source being true, and from it being false.
    Double,
    /// It follows from each candidate of the source's cell.
    Cell,
    /// It follows from each place of the source's digit in a unit.
    Region,
    /// Its opposite leads to a clash.
    Contradiction,
}

/// The fields are in order of importance, and the least deduction is the one that the scale takes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Deduction {
    pub(super) complexity: u32,
    pub(super) form: Form,
    /// The candidate of the first assumption.
    pub(super) source: u16,
    /// Which of the source's homes has its members assumed in turn.
    pub(super) home: u8,
    /// Whether the first assumption is that the source is false.
    pub(super) assumes_off: bool,
    pub(super) is_removal: bool,
    /// When the first trail found the conclusion.
    pub(super) order: u16,
    /// The candidate of the conclusion.
    pub(super) target: u16,
}

impl Deduction {
    pub(super) fn conclusion(&self) -> Fact {
        Fact { candidate: self.target.into(), holds: !self.is_removal }
    }
}

/// The trails of one search, by the [index](Fact::index) of their assumptions.
#[derive(Clone, Copy)]
pub(super) struct Evidence<'a, const W: usize> {
    pub(super) network: &'a Network<W>,
    pub(super) marks: &'a Marks<W>,
    pub(super) trails: &'a [Option<Box<Trail<W>>>],
}

impl<'a, const W: usize> Evidence<'a, W> {
    #[inline(always)]
    pub(super) fn trail(self, assumption: Fact) -> &'a Trail<W> {
        self.trails[assumption.index()].as_ref().expect("the assumption has been followed")
    }

    /// The constraint whose members are assumed in turn, if there is one.
    fn constraint(self, deduction: &Deduction) -> Option<usize> {
        let home = self.network.homes[usize::from(deduction.source)][usize::from(deduction.home)];
        matches!(deduction.form, Form::Cell | Form::Region).then(|| home.constraint())
    }

    pub(super) fn assumptions(self, deduction: &Deduction) -> impl Iterator<Item = Fact> + use<'a, W> {
        let (source, constraint) = (deduction.source.into(), self.constraint(deduction));
        let sides = match deduction.form {
            Form::Double => [Some(Fact::on(source)), Some(Fact::off(source))],
            Form::Contradiction => [Some(deduction.conclusion().opposite()), None],
            Form::Cell | Form::Region => [None, None],
        };
        let slots = constraint.map_or(0, |constraint| self.marks.slots[constraint]);
        sides.into_iter().flatten().chain(self.network.members_at(constraint.unwrap_or(0), slots).map(Fact::on))
    }

    /// The ends that a deduction has in one of its trails: the two facts that clash, or the conclusion.
    fn ends_in(trail: &Trail<W>, deduction: &Deduction) -> impl Iterator<Item = End> + use<W> {
        let clash = trail.clash.filter(|_| deduction.form == Form::Contradiction);
        let known = clash.map_or(deduction.target.into(), |(fact, _)| fact.candidate);
        [trail.end_at(known)].into_iter().chain(clash)
    }

    /// Visits each end, with its trail and its ancestors.
    fn for_each_end(self, deduction: &Deduction, mut visit: impl FnMut(&'a Trail<W>, End, BitSet<W>)) {
        for trail in self.assumptions(deduction).map(|assumption| self.trail(assumption)) {
            Self::ends_in(trail, deduction)
                .for_each(|end| visit(trail, end, trail.ancestors(self.network, self.marks, end)));
        }
    }

    /// The sum of the complexities of the distinct inferences that a deduction rests on.
    pub(super) fn nested_complexity(self, deduction: &Deduction) -> u32 {
        let mut inferences = Vec::new();
        self.for_each_end(deduction, |trail, end, ancestors| {
            for cause in trail.causes(end, ancestors) {
                if let Cause::Inferred(index) = cause {
                    let inference = &trail.inferences[usize::from(index)];
                    inferences.push((inference.identity, inference.complexity));
                }
            }
        });
        inferences.sort_unstable();
        inferences.dedup();
        inferences.iter().map(|&(_, complexity)| complexity).sum()
    }

    /// What a deduction removes when it is an inference of an outer chain.
    pub(super) fn removals(self, deduction: &Deduction) -> BitSet<W> {
        let target = deduction.target.into();
        if deduction.is_removal { BitSet::of(target) } else { self.network.cell_mates(target) & self.marks.live }
    }

    pub(super) fn grounds(self, deduction: &Deduction) -> Grounds<W> {
        let mut members = self.constraint(deduction).map_or(BitSet::EMPTY, |cases| self.network.members[cases]);
        let mut identity = 0u64;
        self.for_each_end(deduction, |trail, end, ancestors| {
            for cause in trail.causes(end, ancestors) {
                if let Cause::LastIn(constraint) = cause {
                    members |= self.network.members[usize::from(constraint)];
                }
            }
            let facts = (ancestors & trail.on).0.into_iter().chain((ancestors & trail.off).0);
            identity = identity.wrapping_add(facts.fold(end.0.index() as u64, mix));
        });
        Grounds { members, complexity: deduction.complexity, identity }
    }

    /// The deduction written out. The trails must have kept the findings of their inferences.
    pub(super) fn finding(self, family: Family, deduction: &Deduction) -> Finding {
        let chains = self.assumptions(deduction).map(|fact| self.chain(self.trail(fact), deduction)).collect();
        self.finding_with(chains, family, deduction)
    }

    /// The same with these chains, which may be none if nobody will ask why.
    pub(super) fn finding_with(self, chains: Vec<Chain>, family: Family, deduction: &Deduction) -> Finding {
        let (source, target) = (deduction.source, deduction.target);
        let [source, target] = [source, target].map(|number| self.network.candidates[usize::from(number)]);
        let cases = match (deduction.form, self.constraint(deduction).and_then(unit_of)) {
            (Form::Contradiction, _) => Cases::Contradiction,
            (Form::Double, _) => Cases::Candidate(source),
            (_, None) => Cases::Cell(source.cell),
            (_, Some(unit)) => Cases::Unit { unit, digit: source.bit() },
        };
        Finding {
            technique: family.technique(deduction.form),
            rating: Rating::of_chain(family.base(), deduction.complexity),
            cells: chains.iter().flat_map(Chain::links).fold(0, |cells, link| cells | only(link.candidate().cell)),
            effect: match deduction.is_removal {
                true => Effect::Remove([target].into_iter().collect()),
                false => Effect::Place(target),
            },
            reason: Reason::Forcing { cases, complexity: deduction.complexity, chains },
        }
    }

    /// The facts of a trail that a deduction needs, in the order in which they were found.
    fn chain(self, trail: &Trail<W>, deduction: &Deduction) -> Chain {
        let (network, marks) = (self.network, self.marks);
        let mut facts: Vec<_> = Self::ends_in(trail, deduction).collect();
        let ancestors = facts.iter().fold(BitSet::EMPTY, |all, &end| all | trail.ancestors(network, marks, end));
        facts.extend(ancestors.iter().map(|candidate| trail.end_at(candidate)));
        facts.sort_by_key(|(_, derivation)| derivation.order);
        facts.dedup_by_key(|(_, derivation)| derivation.order);
        let link = |(place, &(fact, derivation)): (usize, &End)| {
            let parents = trail.parents(network, marks, (fact, derivation));
            let rule = match derivation.cause {
                Cause::Assumed => Rule::Assumption,
                Cause::Rival(_) => Rule::Excluded,
                Cause::LastIn(constraint) => unit_of(constraint.into()).map_or(Rule::LastCandidate, Rule::LastPlace),
                Cause::Inferred(index) => {
                    Rule::nested(*trail.inferences[usize::from(index)].finding.clone().expect("findings were kept"))
                }
            };
            let from = (0..place).filter(|&earlier| parents.contains(facts[earlier].0.candidate)).collect();
            Link { candidate: network.candidates[fact.candidate], holds: fact.holds, rule, from }
        };
        Chain(facts.iter().enumerate().map(link).collect())
    }
}
