//! From a board on which inference is spent to a guess and its alternative.

use super::{Engine, Search};
use crate::solver::lanes::{
    driver::{Branching, Driver},
    kernel::{Inference, Verdicts},
    learner::Learner,
    matching::strike_unmatched,
    stacks::{Group, StackSet, members},
};

impl<const N: usize> Engine<N> {
    /// The stacks that need a guess. The first guess waits until inference is spent; later ones are more eager.
    #[inline]
    pub(super) fn spent(&self, group: &Group, verdicts: &Verdicts, inference: Inference) -> StackSet {
        let open = !(verdicts.solved | verdicts.dead);
        let nearly = if inference == Inference::Tuned { verdicts.nearly_settled } else { verdicts.settled };
        let spent = group.stacks_in(open & nearly);
        if spent & self.at_root == 0 {
            spent
        } else {
            spent & (!self.at_root | group.stacks_in(open & verdicts.settled))
        }
    }

    /// Sets up the searches among these that have made no guess yet.
    #[inline]
    pub(super) fn leave_root(&mut self, stacks: StackSet, driver: &(impl Driver + ?Sized)) {
        for stack in members(stacks & self.at_root) {
            let slot = self.slot(stack);
            let mut plan = self.searches[slot].plan;
            plan.patience = plan.patience.saturating_mul(self.scale);
            plan.branching = driver.branching(slot, plan.branching);
            self.searches[slot] = Search::new(plan, stack);
        }
        self.at_root &= !stacks;
    }

    /// Grants each stack a guess, and makes those that need no pick. Returns the stacks that may not guess.
    #[inline]
    pub(super) fn queue_for_guess(&mut self, spent: StackSet) -> StackSet {
        let (mut given_up, mut awaiting_split, mut awaiting_cell) = (0, 0, 0);
        for stack in members(spent) {
            let slot = self.slot(stack);
            let search = &mut self.searches[slot];
            if search.guesses == search.deadline {
                given_up |= StackSet::from(!self.restart(stack, slot)) << stack;
                continue;
            }
            if self.shape.side() > 9
                && search.is_in_trouble(self.shape)
                && strike_unmatched(self.shape, &mut self.stacks.boards[self.stacks.tops[stack]].0)
            {
                continue;
            }
            search.guesses += 1;
            self.stacks.reserve(stack);
            if search.learning {
                let (cell, digit) = self.learners[slot].choose(&self.stacks.top(stack).0[..self.shape.cells()]);
                self.stacks.push(stack, cell, digit);
            } else if search.is_in_order() {
                self.guess_lowest_digit(stack, self.stacks.top(stack).first_open_cell());
            } else if search.plan.branching == Branching::Split {
                awaiting_split |= 1 << stack;
            } else {
                awaiting_cell |= 1 << stack;
            }
        }
        self.ready &= !(awaiting_split | awaiting_cell);
        self.awaiting_split |= awaiting_split;
        self.awaiting_cell |= awaiting_cell;
        given_up
    }

    /// Serves the longer queue, until every lane has a board or no stack waits.
    #[inline]
    pub(super) fn guess_until_lanes_are_full(&mut self, inference: Inference) {
        while self.ready != self.busy() && (self.ready.count_ones() as usize) < self.lane_count {
            if self.awaiting_split.count_ones() >= self.awaiting_cell.count_ones() {
                self.split();
            } else {
                self.guess_in_cells(inference);
            }
        }
    }

    fn split(&mut self) {
        let mut group = Group::default();
        self.stacks.seat(self.awaiting_split, self.lane_count, &mut group);
        let declined = self.stacks.split(&mut *self.kernel, &group);
        self.awaiting_split &= !group.stacks;
        self.awaiting_cell |= declined;
        self.ready |= group.stacks & !declined;
    }

    fn guess_in_cells(&mut self, inference: Inference) {
        let mut group = Group::default();
        self.stacks.seat(self.awaiting_cell, self.lane_count, &mut group);
        let cells = self.kernel.pick(inference, &self.stacks.boards, &group.seating);
        for (stack, cell) in members(group.stacks).zip(cells) {
            self.guess_lowest_digit(stack, cell.into());
        }
        self.awaiting_cell &= !group.stacks;
        self.ready |= group.stacks;
    }

    #[inline(always)]
    fn guess_lowest_digit(&mut self, stack: usize, cell: usize) {
        let digits = self.stacks.top(stack).0[cell];
        self.stacks.push(stack, cell, digits & digits.wrapping_neg());
    }

    /// Starts again, better informed, on the part of the tree that has given no solution. False if it may not.
    #[cold]
    fn restart(&mut self, stack: usize, slot: usize) -> bool {
        let (search, learner) = (&mut self.searches[slot], &mut self.learners[slot]);
        if search.shared || search.guesses == search.plan.max_guesses {
            return false;
        }
        if search.is_in_order() {
            search.plan.branching = Branching::Split;
            search.allow(search.plan.patience.into());
        } else {
            if !search.learning {
                (*learner, search.learning) = (Learner::NEW, true);
            }
            learner.restart();
            search.allow(learner.budget.saturating_mul(self.scale.into()));
        }
        self.stacks.merge_down_to(stack, search.barren_from);
        true
    }
}
