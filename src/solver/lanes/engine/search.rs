//! The state of one search, and when it changes its course.

use crate::{
    grid::Shape,
    solver::lanes::{
        driver::{Branching, Ending, Plan, Report},
        stacks::{StackSet, ground},
    },
};

/// The guesses that reading order gets on a board that only looks ambiguous. The empty grid takes about 50.
const TRIAL_OF_READING_ORDER: u64 = 64;

/// The search in one of the driver's slots. Until its first guess, only the plan means anything.
#[derive(Clone, Copy, Default)]
pub(super) struct Search {
    pub plan: Plan,
    pub guesses: u64,
    /// The count of guesses at which to give up, or to restart.
    pub deadline: u64,
    /// The stack position from which no solution has come yet, so that a restart from there repeats none.
    pub barren_from: usize,
    has_solution: bool,
    /// Until it meets a dead end or outlasts a second solution, a search may be about to end, and is not shared.
    pub worth_sharing: bool,
    pub learning: bool,
    pub shared: bool,
    pub stacks: StackSet,
}

impl Search {
    /// A search that is about to make its first guess.
    #[inline]
    pub fn new(plan: Plan, stack: usize) -> Search {
        let mut search = Search { plan, barren_from: ground(stack), stacks: 1 << stack, ..Search::default() };
        search.allow(plan.patience.into());
        search
    }

    /// Sets the deadline this many guesses ahead, unless the branching has a budget of its own.
    #[inline]
    pub fn allow(&mut self, budget: u64) {
        let budget = match self.plan.branching {
            Branching::Cell | Branching::Split => budget,
            Branching::ReadingOrderOnTrial => TRIAL_OF_READING_ORDER,
            Branching::Plain | Branching::ReadingOrder => u64::MAX,
        };
        self.deadline = self.guesses.saturating_add(budget).min(self.plan.max_guesses);
    }

    #[inline]
    pub fn is_in_order(&self) -> bool {
        matches!(self.plan.branching, Branching::ReadingOrder | Branching::ReadingOrderOnTrial)
    }

    /// Reading order that goes well takes less than a guess for each cell.
    #[inline]
    pub fn is_in_trouble(&self, shape: Shape) -> bool {
        self.learning || self.is_in_order() && self.guesses >= shape.cells() as u64
    }

    #[inline]
    pub fn wants_help(&self) -> bool {
        self.plan.may_share && self.worth_sharing && !self.learning && !self.is_in_order()
    }

    /// Notes that the board at this position had a solution.
    #[inline]
    pub fn note_solution(&mut self, position: usize) {
        self.barren_from = position;
        // When the first solution comes depends on sharing, and a unique puzzle's tree must not.
        if std::mem::replace(&mut self.has_solution, true) {
            // Splits shorten the way to a dead end. Among many solutions a cell does as well, and costs less.
            if self.plan.branching == Branching::Split {
                self.plan.branching = Branching::Cell;
            }
            self.allow(self.plan.patience.into());
            (self.learning, self.worth_sharing) = (false, true);
        }
    }

    #[inline]
    pub fn report(&self, ending: Ending) -> Report {
        Report { ending, guesses: self.guesses, shared: self.shared }
    }
}
