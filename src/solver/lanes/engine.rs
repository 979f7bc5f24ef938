//! Backtracking on many stacks at once. What is searched for is up to a [`Driver`].
//!
//! A busy stack is either *ready* for a round of inference, or *stuck* and waiting for a cell to guess in. The
//! kernel serves one kind at a time, so that no lane pays for a pick that it does not need.

use std::ops::ControlFlow;

use super::{
    driver::{Branching, Driver, Ending, Plan, Report, Root, Solution},
    kernel::{Inference, Kernel, Verdicts},
    learner::Learner,
    matching::strike_unmatched,
    stacks::{Group, MAX_STACKS, STACKS_PER_LANE, StackSet, Stacks, ground, members},
};
use crate::{Error, Shape, error::Result};

/// The rounds between two questions whether to stop: about a millisecond.
const POLL_INTERVAL: u32 = 1 << 9;

/// The search in one of the driver's slots.
#[derive(Clone, Copy, Default)]
struct Search {
    plan: Plan,
    guesses: u64,
    /// The count of guesses at which to give up, or to restart.
    deadline: u64,
    /// The stack position from which no solution has come yet, so that a restart from there repeats none.
    barren_from: usize,
    has_solution: bool,
    /// Until it meets a dead end or outlasts a second solution, a search may be about to end, and is not shared.
    worth_sharing: bool,
    learning: bool,
    shared: bool,
    stacks: StackSet,
}

pub(super) struct Engine<const N: usize> {
    kernel: Box<dyn Kernel<N>>,
    pub shape: Shape,
    lane_count: usize,
    scale: u32,
    stacks: Stacks<N>,
    ready: StackSet,
    stuck: StackSet,
    /// The stacks that still hold the board from which their search began.
    at_root: StackSet,
    slot_of: [u8; MAX_STACKS],
    searches: [Search; MAX_STACKS],
    learners: Box<[Learner<N>; MAX_STACKS]>,
}

impl<const N: usize> Engine<N> {
    pub fn new(kernel: Box<dyn Kernel<N>>) -> Box<Engine<N>> {
        Box::new(Engine {
            lane_count: kernel.lane_count(),
            shape: kernel.shape(),
            scale: kernel.scale(),
            stacks: Stacks::new(kernel.shape().cells()),
            kernel,
            ready: 0,
            stuck: 0,
            at_root: 0,
            slot_of: [0; MAX_STACKS],
            searches: [Search::default(); MAX_STACKS],
            learners: Box::new([Learner::NEW; MAX_STACKS]),
        })
    }

    /// Runs searches until the driver has no more.
    pub fn run<D: Driver>(&mut self, driver: &mut D, cancelled: &dyn Fn() -> bool) -> Result<()> {
        (self.ready, self.stuck) = (0, 0);
        for stack in 0..STACKS_PER_LANE * self.lane_count {
            if !self.start(stack, stack, None, driver) {
                break;
            }
        }
        let mut rounds = 0u32;
        while self.ready | self.stuck != 0 {
            rounds = rounds.wrapping_add(1);
            if rounds.is_multiple_of(POLL_INTERVAL) && cancelled() {
                return Err(Error::interrupted());
            }
            if self.stuck != 0 && (self.ready.count_ones() as usize) < self.lane_count {
                self.guess(D::INFERENCE);
            }
            self.share_with_idle_stacks();

            let group = self.stacks.seat(self.ready, self.lane_count);
            let verdicts = self.kernel.propagate(D::INFERENCE, &mut self.stacks.boards, &group.seating);
            let (solved, dead) = (group.stacks_in(verdicts.solved), group.stacks_in(verdicts.dead));
            let unguessed = (solved | dead) & self.at_root;
            self.finish_unguessed(unguessed, solved, driver);

            let (solved, dead) = (solved & !unguessed, dead & !unguessed);
            let given_up = self.queue_for_guess(self.spent(&group, &verdicts, D::INFERENCE));
            let satisfied = self.record(solved, driver);
            let exhausted = self.backtrack(dead, solved & !satisfied);
            self.finish(exhausted, satisfied, given_up, driver);
        }
        Ok(())
    }

    #[inline]
    fn slot(&self, stack: usize) -> usize {
        usize::from(self.slot_of[stack]) % MAX_STACKS
    }

    #[inline]
    fn solution(&self, stack: usize) -> Solution<'_> {
        Solution { codec: &*self.kernel, board: &self.stacks.top(stack).0 }
    }

    /// Begins the driver's next search, if it has one.
    #[inline(always)]
    fn start(&mut self, stack: usize, slot: usize, report: Option<Report>, driver: &mut impl Driver) -> bool {
        let root = Root { codec: &*self.kernel, board: &mut self.stacks.reset(stack).0 };
        let Some(mut plan) = driver.next(slot, report, root) else { return false };
        plan.patience = plan.patience.saturating_mul(self.scale);
        let (deadline, barren_from) = (plan.deadline_after(0, plan.patience.into()), ground(stack));
        self.searches[slot] = Search { plan, deadline, barren_from, stacks: 1 << stack, ..Search::default() };
        self.slot_of[stack] = slot as u8;
        self.ready |= 1 << stack;
        self.at_root |= 1 << stack;
        true
    }

    /// The short way out for searches that inference alone has decided, which in an easy file is all of them.
    #[inline]
    fn finish_unguessed(&mut self, stacks: StackSet, solved: StackSet, driver: &mut impl Driver) {
        self.ready &= !stacks;
        for stack in members(stacks) {
            let slot = self.slot(stack);
            let satisfied = solved >> stack & 1 != 0 && driver.found(slot, self.solution(stack)).is_break();
            let ending = if satisfied { Ending::Satisfied } else { Ending::Exhausted };
            self.start(stack, slot, Some(Report { ending, guesses: 0, shared: false }), driver);
        }
    }

    /// The stacks that need a guess. The first guess waits until inference is spent; later ones are more eager.
    #[inline]
    fn spent(&self, group: &Group, verdicts: &Verdicts, inference: Inference) -> StackSet {
        let open = !(verdicts.solved | verdicts.dead);
        let eager = if inference == Inference::Tuned { verdicts.nearly_settled & !verdicts.settled } else { 0 };
        group.stacks_in(open & verdicts.settled) | group.stacks_in(open & eager) & !self.at_root
    }

    /// Grants each stack a guess, and makes those that need no pick. Returns the stacks that may not guess.
    #[inline]
    fn queue_for_guess(&mut self, spent: StackSet) -> StackSet {
        let (mut given_up, mut stuck) = (0, 0);
        for stack in members(spent) {
            let slot = self.slot(stack);
            let search = &mut self.searches[slot];
            if search.guesses == search.deadline {
                given_up |= StackSet::from(!self.restart(stack, slot)) << stack;
                continue;
            }
            // Reading order that goes well takes less than a guess for each cell.
            let is_lost =
                search.plan.branching == Branching::ReadingOrder && search.guesses >= self.shape.cells() as u64;
            if (search.learning || is_lost)
                && self.shape.side() > 9
                && strike_unmatched(self.shape, &mut self.stacks.boards[self.stacks.tops[stack]].0)
            {
                continue;
            }
            search.guesses += 1;
            if search.learning {
                let (cell, digit) = self.learners[slot].choose(&self.stacks.top(stack).0[..self.shape.cells()]);
                self.stacks.push(stack, cell, digit);
            } else if search.plan.branching == Branching::ReadingOrder {
                self.guess_lowest_digit(stack, self.stacks.top(stack).first_open_cell());
            } else {
                stuck |= 1 << stack;
            }
        }
        self.at_root &= !spent;
        self.ready &= !stuck;
        self.stuck |= stuck;
        given_up
    }

    /// Makes the guesses of as many stuck stacks as there are lanes.
    fn guess(&mut self, inference: Inference) {
        let group = self.stacks.seat(self.stuck, self.lane_count);
        let cells = self.kernel.pick(inference, &self.stacks.boards, &group.seating);
        for (stack, cell) in members(group.stacks).zip(cells) {
            self.guess_lowest_digit(stack, cell.into());
        }
        self.stuck &= !group.stacks;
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
        if !search.learning {
            (*learner, search.learning) = (Learner::NEW, true);
        }
        learner.restart();
        search.deadline = search.plan.deadline_after(search.guesses, learner.budget.saturating_mul(self.scale.into()));
        self.stacks.merge_down_to(stack, search.barren_from);
        true
    }

    /// Shows the driver each solution. Returns the stacks whose search it wants no more of.
    #[inline]
    fn record(&mut self, solved: StackSet, driver: &mut impl Driver) -> StackSet {
        let mut satisfied = 0;
        for stack in members(solved) {
            let slot = self.slot(stack);
            match driver.found(slot, self.solution(stack)) {
                ControlFlow::Break(()) => satisfied |= 1 << stack,
                ControlFlow::Continue(()) => {
                    let search = &mut self.searches[slot];
                    search.barren_from = self.stacks.tops[stack];
                    // When the first solution comes depends on sharing, and a unique puzzle's tree must not.
                    if std::mem::replace(&mut search.has_solution, true) {
                        search.deadline = search.plan.deadline_after(search.guesses, search.plan.patience.into());
                        (search.learning, search.worth_sharing) = (false, true);
                    }
                }
            }
        }
        satisfied
    }

    /// Moves each stack on to its latest alternative. Returns those that have none.
    #[inline]
    fn backtrack(&mut self, dead: StackSet, solved: StackSet) -> StackSet {
        let mut exhausted = 0;
        for stack in members(dead | solved) {
            exhausted |= StackSet::from(!self.stacks.pop(stack)) << stack;
            let slot = self.slot(stack);
            let search = &mut self.searches[slot];
            search.barren_from = search.barren_from.min(self.stacks.tops[stack]);
            search.worth_sharing |= dead >> stack & 1 != 0;
            if search.learning {
                self.learners[slot].blame_last_guess();
            }
        }
        exhausted
    }

    /// Reports the searches that are over, and starts the next in their place.
    #[inline]
    fn finish(&mut self, exhausted: StackSet, satisfied: StackSet, given_up: StackSet, driver: &mut impl Driver) {
        let mut ended = exhausted | satisfied | given_up;
        while let Some(stack) = members(ended).next() {
            let slot = self.slot(stack);
            let search = &mut self.searches[slot];
            let (ending, leaving) = match search.stacks {
                stacks if stacks & satisfied != 0 => (Ending::Satisfied, stacks),
                stacks if stacks & given_up != 0 => (Ending::OutOfGuesses, stacks),
                stacks => (Ending::Exhausted, stacks & exhausted),
            };
            ended &= !leaving;
            self.ready &= !leaving;
            self.stuck &= !leaving;
            search.stacks &= !leaving;
            if search.stacks == 0 {
                let report = Report { ending, guesses: search.guesses, shared: search.shared };
                self.start(stack, slot, Some(report), driver);
            }
        }
    }

    /// At the end of a batch, or for a lone puzzle, idle stacks take over alternatives from busy ones.
    #[inline]
    fn share_with_idle_stacks(&mut self) {
        let busy = self.ready | self.stuck;
        let all = StackSet::MAX >> (MAX_STACKS - STACKS_PER_LANE * self.lane_count);
        if busy == all {
            return;
        }
        let mut idle = members(all & !busy);
        for stack in members(busy) {
            let slot = self.slot(stack);
            let search = &mut self.searches[slot];
            if search.plan.may_share && search.worth_sharing && !search.learning {
                while self.stacks.has_alternatives(stack) {
                    let Some(helper) = idle.next() else { return };
                    self.stacks.hand_over(stack, helper);
                    self.slot_of[helper] = slot as u8;
                    self.ready |= 1 << helper;
                    self.at_root &= !(1 << helper);
                    search.stacks |= 1 << helper;
                    search.shared = true;
                }
            }
        }
    }
}
