//! Backtracking on many stacks at once. What is searched for is up to a [`Driver`].
//!
//! A busy stack is either *ready* for a round of inference, or waits for a guess: a *split*, or failing that a cell.
//! The kernel serves one kind at a time, so that no lane pays for a choice that it does not need.

mod guess;
mod search;

use std::ops::ControlFlow;

use super::{
    driver::{Driver, Ending, Report, Root, Solution},
    kernel::Kernel,
    learner::Learner,
    stacks::{Group, MAX_STACKS, StackSet, Stacks, ground, members, stack_count},
};
use crate::{
    error::{Error, Result},
    grid::Shape,
};
use search::Search;

/// The rounds between two questions whether to stop: about a millisecond.
const POLL_INTERVAL: u32 = 1 << 9;

pub(super) struct Engine<const N: usize> {
    pub kernel: Box<dyn Kernel<N>>,
    pub shape: Shape,
    lane_count: usize,
    scale: u32,
    stacks: Stacks<N>,
    ready: StackSet,
    awaiting_split: StackSet,
    awaiting_cell: StackSet,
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
            awaiting_split: 0,
            awaiting_cell: 0,
            at_root: 0,
            slot_of: [0; MAX_STACKS],
            searches: [Search::default(); MAX_STACKS],
            learners: Box::new([Learner::NEW; MAX_STACKS]),
        })
    }

    /// Runs searches until the driver has no more.
    pub fn run(&mut self, driver: &mut (impl Driver + ?Sized), cancelled: &dyn Fn() -> bool) -> Result<()> {
        self.unqueue(StackSet::MAX);
        for stack in 0..stack_count(self.lane_count) {
            if !self.start(stack, stack, None, driver) {
                break;
            }
        }
        let (inference, is_hasty) = (driver.inference(), driver.is_hasty());
        let mut rounds = 0u32;
        while self.busy() != 0 {
            rounds = rounds.wrapping_add(1);
            if rounds.is_multiple_of(POLL_INTERVAL) && cancelled() {
                return Err(Error::interrupted());
            }
            self.guess_until_lanes_are_full(inference);
            self.share_with_idle_stacks();

            let mut group = Group::default();
            self.stacks.seat(self.ready, self.lane_count, &mut group);
            let verdicts = self.kernel.propagate(inference, &mut self.stacks.boards, &group.seating);
            let (solved, dead) = (group.stacks_in(verdicts.solved), group.stacks_in(verdicts.dead));
            let unguessed = (solved | dead) & self.at_root;
            self.finish_unguessed(unguessed, solved, driver);

            let spent =
                if is_hasty { group.stacks & !(solved | dead) } else { self.spent(&group, &verdicts, inference) };
            self.leave_root(spent, driver);
            let (solved, dead) = (solved & !unguessed, dead & !unguessed);
            let given_up = self.queue_for_guess(spent);
            let satisfied = self.record(solved, driver);
            let exhausted = self.backtrack(dead, solved & !satisfied);
            self.finish(exhausted, satisfied, given_up, driver);
        }
        Ok(())
    }

    #[inline]
    fn busy(&self) -> StackSet {
        self.ready | self.awaiting_split | self.awaiting_cell
    }

    #[inline]
    fn unqueue(&mut self, stacks: StackSet) {
        self.ready &= !stacks;
        self.awaiting_split &= !stacks;
        self.awaiting_cell &= !stacks;
    }

    #[inline]
    fn slot(&self, stack: usize) -> usize {
        usize::from(self.slot_of[stack]) % MAX_STACKS
    }

    #[inline]
    fn solution(&self, stack: usize, is_in_order: bool) -> Solution<'_> {
        Solution { codec: &*self.kernel, board: &self.stacks.top(stack).0, is_in_order }
    }

    /// Begins the driver's next search, if it has one.
    #[inline(always)]
    fn start(
        &mut self,
        stack: usize,
        slot: usize,
        report: Option<Report>,
        driver: &mut (impl Driver + ?Sized),
    ) -> bool {
        let root = Root { codec: &*self.kernel, board: &mut self.stacks.reset(stack).0 };
        let Some(plan) = driver.next(slot, report, root) else { return false };
        self.searches[slot].plan = plan;
        self.slot_of[stack] = slot as u8;
        self.ready |= 1 << stack;
        self.at_root |= 1 << stack;
        true
    }

    /// The short way out for searches that inference alone has decided, which in an easy file is all of them.
    #[inline]
    fn finish_unguessed(&mut self, stacks: StackSet, solved: StackSet, driver: &mut (impl Driver + ?Sized)) {
        for stack in members(stacks) {
            let slot = self.slot(stack);
            let satisfied = solved >> stack & 1 != 0 && driver.found(slot, self.solution(stack, false)).is_break();
            let ending = if satisfied { Ending::Satisfied } else { Ending::Exhausted };
            // The stack is just as a new search needs it.
            let root = Root { codec: &*self.kernel, board: &mut self.stacks.boards[ground(stack)].0 };
            match driver.next(slot, Some(Report { ending, guesses: 0, shared: false }), root) {
                Some(plan) => self.searches[slot].plan = plan,
                None => self.ready &= !(1 << stack),
            }
        }
    }

    /// Shows the driver each solution. Returns the stacks whose search it wants no more of.
    #[inline]
    fn record(&mut self, solved: StackSet, driver: &mut (impl Driver + ?Sized)) -> StackSet {
        let mut satisfied = 0;
        for stack in members(solved) {
            let slot = self.slot(stack);
            match driver.found(slot, self.solution(stack, self.searches[slot].is_in_order())) {
                ControlFlow::Break(()) => satisfied |= 1 << stack,
                ControlFlow::Continue(()) => self.searches[slot].note_solution(self.stacks.tops[stack]),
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
    fn finish(
        &mut self,
        exhausted: StackSet,
        satisfied: StackSet,
        given_up: StackSet,
        driver: &mut (impl Driver + ?Sized),
    ) {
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
            search.stacks &= !leaving;
            let (is_over, report) = (search.stacks == 0, search.report(ending));
            self.unqueue(leaving);
            if is_over {
                self.start(stack, slot, Some(report), driver);
            }
        }
    }

    /// At the end of a batch, or for a lone puzzle, idle stacks take over alternatives from busy ones.
    #[inline]
    fn share_with_idle_stacks(&mut self) {
        let busy = self.busy();
        let all = StackSet::MAX >> (MAX_STACKS - stack_count(self.lane_count));
        if busy == all {
            return;
        }
        let mut idle = members(all & !busy);
        for stack in members(busy & !self.at_root) {
            let slot = self.slot(stack);
            let search = &mut self.searches[slot];
            if search.wants_help() {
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
