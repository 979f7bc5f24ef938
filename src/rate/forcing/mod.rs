//! Forcing chains, the techniques from 7.5 on: assume something, and see what follows.
//!
//! A step's complexity is the number of facts in its chains. Those are the first found and not the shortest, so the
//! order of discovery is part of the scale, and these searches keep to it.
//!
//! | File | Job |
//! |---|---|
//! | `network` | Numbers the candidates, and lists which exclude which |
//! | `propagate`, `follow` | Draw the consequences of one assumption into a `trail` |
//! | `patterns`, `simple` | Find an `inference` when nothing follows directly; so does an inner `search` |
//! | `search` | Follows every assumption of a family, and compares the trails for a `deduction` |
//! | `templates`, `reach`, `closure`, `sieve` | Tell without any order which assumptions are worth following |

mod budget;
mod closure;
mod deduction;
mod follow;
mod inference;
mod network;
mod patterns;
mod propagate;
mod reach;
mod search;
mod sieve;
mod simple;
mod templates;
mod trail;

pub(super) use budget::{Budget, Halt};
use closure::Closure;
use deduction::Form;
use network::Network;
use reach::Reach;
use search::{Goal, Inquiry, Prover};
use sieve::{Outlook, Sieve};

use super::{
    Rating, Technique,
    bitset::{BitSet, MAX_WORDS},
    board::Board,
    finding::Finding,
    sets::{Cells, Digits},
    techniques::chains::MIXED,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    /// Contradictions on one digit, which is among these.
    Nishio(Digits),
    /// Chains that never branch, from each member of a constraint.
    Multiple,
    /// Chains that remember what they have ruled out. Level 1 adds patterns, and 2 to 5 add chains within chains.
    Dynamic(u8),
}

impl Family {
    /// The first to have any step gives it, even if a later one has a step that is rated lower.
    fn all(nishio_digits: Digits) -> impl Iterator<Item = Family> {
        [Family::Nishio(nishio_digits), Family::Multiple].into_iter().chain((0..=5).map(Family::Dynamic))
    }

    /// The rating before the bonus for length, in tenths.
    fn base(self) -> u8 {
        match self {
            Family::Nishio(_) => 75,
            Family::Multiple => 80,
            Family::Dynamic(level) => 85 + 5 * level,
        }
    }

    fn technique(self, form: Form) -> Technique {
        match self {
            Family::Nishio(_) => Technique::Nishio,
            Family::Multiple if form == Form::Cell => Technique::CellForcingChain,
            Family::Multiple => Technique::RegionForcingChain,
            Family::Dynamic(0) => Technique::DynamicForcingChain,
            Family::Dynamic(1) => Technique::DynamicPlusForcingChain,
            Family::Dynamic(_) => Technique::NestedForcingChain,
        }
    }

    fn infers(self) -> bool {
        matches!(self, Family::Dynamic(1..))
    }

    fn is_nested(self) -> bool {
        matches!(self, Family::Dynamic(2..))
    }

    fn has_simple_chains(self) -> bool {
        matches!(self, Family::Dynamic(2 | 3))
    }

    /// The families that are searched in turn on a working grid that has no pattern or simple chain.
    fn inner_families(self) -> &'static [Family] {
        match self {
            Family::Dynamic(3) => &[Family::Multiple],
            Family::Dynamic(4) => &[Family::Dynamic(0)],
            Family::Dynamic(5) => &[Family::Dynamic(0), Family::Dynamic(2)],
            _ => &[],
        }
    }

    fn uses_reach(self) -> bool {
        self == Family::Multiple || self.is_nested()
    }
}

/// How much of a step is written out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    /// Its rating, technique and effect.
    Conclusion,
    /// Its chains too, for which nested ones must be followed again.
    Proof,
}

/// The search for forcing chains in one puzzle, step after step.
#[derive(Default)]
pub(super) struct Forcing {
    /// Once the candidates are few enough.
    narrow: Option<Campaign<4>>,
    wide: Option<Campaign<MAX_WORDS>>,
}

impl Forcing {
    /// The step of the first family that has one, among those that can be rated `ceiling` or less. No easier
    /// technique may have a step.
    pub(super) fn find(
        &mut self,
        board: &Board,
        ceiling: Rating,
        detail: Detail,
        budget: &Budget,
    ) -> Result<Option<Finding>, Halt> {
        if board.candidate_count() <= BitSet::<4>::CAPACITY {
            self.wide = None;
            self.narrow.get_or_insert_with(|| Campaign::new(board)).find(board, ceiling, detail, budget)
        } else {
            self.wide.get_or_insert_with(|| Campaign::new(board)).find(board, ceiling, detail, budget)
        }
    }

    /// Whether it is certain that no step from `board` on is rated above `rating`. The last step that was found must
    /// be the last that was taken.
    pub(super) fn stays_within(&mut self, board: &Board, rating: Rating) -> bool {
        self.narrow.as_mut().is_some_and(|campaign| campaign.stays_within(board, rating))
    }
}

/// The work of finding out whether one assumption is worth following, beside that of one fact.
const WORK_OF_SIFTING: u64 = 30;

/// What is kept from step to step, with sets of `W` words.
struct Campaign<const W: usize> {
    network: Network<W>,
    reach: Reach<W>,
    sieve: Sieve<W>,
    outlook: Option<Outlook<W>>,
    prover: Prover<W>,
    /// For each digit, the places that it had when Nishio last found nothing.
    without_nishio: [Cells; 9],
}

impl<const W: usize> Campaign<W> {
    fn new(board: &Board) -> Self {
        let network = Network::new(board);
        Campaign {
            reach: Reach::new(&network),
            network,
            sieve: Sieve::default(),
            outlook: None,
            prover: Prover::default(),
            without_nishio: [0; 9],
        }
    }

    /// What solves one board leaves a step on each later one, and the easiest step is no harder than that. A chain holds
    /// each candidate once at most, which bounds its rating.
    fn stays_within(&mut self, board: &Board, rating: Rating) -> bool {
        let count = board.candidate_count() as u32;
        let simple_chain = Rating::of_chain(MIXED.tenths(), 2 * count + 2);
        let contradiction = Rating::of_chain(Family::Dynamic(1).base(), 2 * count + 2);
        let nine_cases = Rating::of_chain(Family::Dynamic(0).base(), 9 * count);
        let network = &mut self.network;
        if rating >= contradiction.max(nine_cases) {
            let outlook = self.outlook.get_or_insert_with(|| Outlook::new(network));
            network.catch_up(board);
            outlook.is_solved(network)
        } else if rating >= simple_chain {
            let mut closure = Closure::of_board(network).with_chains(network, &self.reach, 2);
            network.catch_up(board);
            closure.erase(network, network.ruled_out, 2);
            closure.is_solved()
        } else {
            false
        }
    }

    fn find(
        &mut self,
        board: &Board,
        ceiling: Rating,
        detail: Detail,
        budget: &Budget,
    ) -> Result<Option<Finding>, Halt> {
        self.network.catch_up(board);
        let (network, marks, prover) = (&self.network, &self.network.marks, &mut self.prover);
        let mut nishio_digits = 0;
        for (digit, (&places, without_nishio)) in board.places.iter().zip(&mut self.without_nishio).enumerate() {
            if places == *without_nishio || templates::cover(places) {
                *without_nishio = places;
            } else {
                nishio_digits |= 1 << digit;
            }
        }
        let families = Family::all(nishio_digits);
        for family in families.take_while(|family| Rating(family.base()) <= ceiling) {
            if family == Family::Multiple {
                self.without_nishio = board.places;
                self.reach.update(network, marks);
            }
            budget.spend(WORK_OF_SIFTING * marks.live.len() as u64)?;
            let closures = match family {
                Family::Dynamic(level) => self.sieve.closures(network, &self.reach, level),
                Family::Nishio(_) | Family::Multiple => None,
            };
            let reach = &self.reach;
            let inquiry = Inquiry { network, marks, reach, closures, family, budget, keeps_findings: false };
            let found = prover.run(inquiry, Goal::Easiest)?.pop();
            let Some(deduction) = found else { continue };
            if detail == Detail::Conclusion {
                return Ok(Some(prover.evidence(inquiry).finding_with(Vec::new(), family, &deduction)));
            }
            if family.infers() {
                for assumption in prover.evidence(inquiry).assumptions(&deduction).collect::<Vec<_>>() {
                    prover.follow(Inquiry { keeps_findings: true, ..inquiry }, assumption)?;
                }
            }
            return Ok(Some(prover.evidence(inquiry).finding(family, &deduction)));
        }
        Ok(None)
    }
}
