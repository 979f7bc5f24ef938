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
//! | `reach` | Tells without any order which assumptions are worth following |

mod budget;
mod deduction;
mod follow;
mod inference;
mod network;
mod patterns;
mod propagate;
mod reach;
mod search;
mod simple;
mod trail;

pub(super) use budget::{Budget, Halt};
use deduction::Form;
use network::Network;
use reach::Reach;
use search::{Goal, Search, Task};

use super::{
    Rating, Technique,
    bitset::{BitSet, MAX_WORDS},
    board::Board,
    finding::Finding,
    sets::{Cells, Digits},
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

    /// Whether all that follows from an assumption follows from a stronger one too. Multiple chains miss some regions
    /// in which a cell has come down to two candidates.
    fn is_monotone(self) -> bool {
        self != Family::Dynamic(3)
    }
}

/// The search for forcing chains in one puzzle, step after step.
#[derive(Default)]
pub(super) struct Forcing {
    /// For each digit, the places that it had when Nishio last found nothing.
    without_nishio: [Cells; 9],
    narrow: Search<4>,
    wide: Option<Search<MAX_WORDS>>,
}

impl Forcing {
    /// The step of the first family that has one, among those that can be rated `ceiling` or less. No easier
    /// technique may have a step.
    pub(super) fn find(&mut self, board: &Board, ceiling: Rating, budget: &Budget) -> Result<Option<Finding>, Halt> {
        let changed = (0..9).filter(|&digit| board.places[digit] != self.without_nishio[digit]);
        let digits = changed.map(|digit| 1 << digit).sum();
        let candidates: u32 = board.places.iter().map(|places| places.count_ones()).sum();
        let found = if candidates as usize <= BitSet::<4>::CAPACITY {
            easiest(&mut self.narrow, board, digits, ceiling, budget)?
        } else {
            easiest(self.wide.get_or_insert_default(), board, digits, ceiling, budget)?
        };
        if found.as_ref().is_some_and(|found| found.technique != Technique::Nishio) {
            self.without_nishio = board.places;
        }
        Ok(found)
    }
}

fn easiest<const W: usize>(
    search: &mut Search<W>,
    board: &Board,
    nishio_digits: Digits,
    ceiling: Rating,
    budget: &Budget,
) -> Result<Option<Finding>, Halt> {
    let (network, mut reach) = (&Network::new(board), Reach::default());
    let marks = &network.marks;
    for family in Family::all(nishio_digits).take_while(|family| Rating::exact(family.base()) <= ceiling) {
        if family == Family::Multiple {
            reach.reset(network, marks);
        }
        let task = Task { network, marks, reach: &reach, family, budget, keeps_findings: false };
        let Some(deduction) = search.run(task, Goal::Easiest)?.pop() else { continue };
        if family.infers() {
            for assumption in search.evidence(task).assumptions(&deduction).collect::<Vec<_>>() {
                search.follow(Task { keeps_findings: true, ..task }, assumption)?;
            }
        }
        return Ok(Some(search.evidence(task).finding(family, &deduction)));
    }
    Ok(None)
}
