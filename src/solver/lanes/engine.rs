//! Backtracking in every lane at once. What is searched for is up to a [`Driver`].

use std::ops::ControlFlow;

use fearless_simd::Level;

use super::{
    board::Board,
    driver::{Branching, Driver, Ending, Plan, Report, Root, Solution},
    kernel::{Inference, Kernel, LaneSet, MAX_LANES, Verdicts},
    learner::{Learner, PATIENCE},
    stacks::Stacks,
};
use crate::grid::set_bits;

/// A search is shared only once it has met a dead end or two: most easy ones end before that would pay.
const GUESSES_BEFORE_SHARING: u64 = 2;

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
    learning: bool,
    shared: bool,
    lanes: LaneSet,
}

pub(crate) struct Engine {
    level: Level,
    kernel: Box<Kernel>,
    stacks: Stacks,
    lane_count: usize,
    busy: LaneSet,
    slot_of: [usize; MAX_LANES],
    searches: [Search; MAX_LANES],
    learners: Box<[Learner; MAX_LANES]>,
}

impl Engine {
    pub(super) fn new(level: Level) -> Engine {
        let kernel = Kernel::new(level);
        Engine {
            level,
            lane_count: kernel.lane_count(),
            kernel,
            stacks: Stacks::new(),
            busy: 0,
            slot_of: [0; MAX_LANES],
            searches: [Search::default(); MAX_LANES],
            learners: Box::new([Learner::NEW; MAX_LANES]),
        }
    }

    /// Runs searches until the driver has no more.
    pub fn run<D: Driver>(&mut self, driver: &mut D) {
        self.busy = 0;
        for lane in 0..self.lane_count {
            self.start(lane, lane, None, driver);
        }
        while self.busy != 0 {
            let verdicts = self.kernel.propagate(D::INFERENCE, &mut self.stacks.boards, &self.stacks.tops);
            let (solved, dead) = (verdicts.solved & self.busy, verdicts.dead & self.busy);
            let given_up = self.guess(self.stuck::<D>(&verdicts), D::INFERENCE);
            let satisfied = self.record(solved, driver);
            let exhausted = self.backtrack(dead | solved & !satisfied);
            self.finish(exhausted, satisfied, given_up, driver);
            self.share_with_idle_lanes();
        }
    }

    #[inline]
    fn start(&mut self, lane: usize, slot: usize, report: Option<Report>, driver: &mut impl Driver) {
        let root = Root { level: self.level, board: self.stacks.reset(lane) };
        let Some(plan) = driver.next(slot, report, root) else { return };
        let deadline = plan.deadline_after(0, PATIENCE);
        self.searches[slot] = Search { plan, deadline, barren_from: lane, lanes: 1 << lane, ..Search::default() };
        self.slot_of[lane] = slot;
        self.busy |= 1 << lane;
    }

    /// The lanes that need a guess. The first guess waits until inference is spent; later ones are more eager.
    #[inline]
    fn stuck<D: Driver>(&self, verdicts: &Verdicts) -> LaneSet {
        let open = self.busy & !(verdicts.solved | verdicts.dead);
        let mut stuck = open & verdicts.settled;
        if D::INFERENCE == Inference::Tuned {
            for lane in set_bits(open & verdicts.nearly_settled & !stuck) {
                stuck |= LaneSet::from(self.searches[self.slot_of[lane]].guesses > 0) << lane;
            }
        }
        stuck
    }

    /// Makes a guess in each stuck lane. Returns the lanes that may not.
    fn guess(&mut self, stuck: LaneSet, inference: Inference) -> LaneSet {
        let picks = match inference {
            _ if stuck == 0 => return 0,
            Inference::Tuned => self.kernel.pick(),
            Inference::Exhaustive => self.kernel.pick_plainly(),
        };
        let mut given_up = 0;
        for lane in set_bits(stuck) {
            let slot = self.slot_of[lane];
            let (search, board) = (&mut self.searches[slot], self.stacks.top(lane));
            if search.guesses == search.deadline {
                given_up |= LaneSet::from(!self.restart(lane, slot)) << lane;
                continue;
            }
            let with_lowest_digit = |cell: usize| (cell, board.0[cell] & board.0[cell].wrapping_neg());
            let (cell, digit) = match search.plan.branching {
                _ if search.learning => self.learners[slot].choose(board),
                Branching::Best | Branching::Plain => with_lowest_digit(picks[lane].into()),
                Branching::ReadingOrder => with_lowest_digit(board.first_open_cell()),
            };
            search.guesses += 1;
            self.stacks.push(lane, cell, digit);
        }
        given_up
    }

    /// Starts again, better informed, on the part of the tree that has given no solution. False if it may not.
    #[cold]
    fn restart(&mut self, lane: usize, slot: usize) -> bool {
        let (search, learner) = (&mut self.searches[slot], &mut self.learners[slot]);
        if search.shared || search.guesses == search.plan.max_guesses {
            return false;
        }
        if !search.learning {
            (*learner, search.learning) = (Learner::NEW, true);
        }
        learner.restart();
        search.deadline = search.plan.deadline_after(search.guesses, learner.budget);
        self.stacks.merge_down_to(lane, search.barren_from);
        true
    }

    /// Shows the driver each solution. Returns the lanes whose search it wants no more of.
    #[inline]
    fn record(&mut self, solved: LaneSet, driver: &mut impl Driver) -> LaneSet {
        let mut satisfied = 0;
        for lane in set_bits(solved) {
            let slot = self.slot_of[lane];
            match driver.found(slot, Solution { level: self.level, board: self.stacks.top(lane) }) {
                ControlFlow::Break(()) => satisfied |= 1 << lane,
                ControlFlow::Continue(()) => {
                    let search = &mut self.searches[slot];
                    search.barren_from = self.stacks.tops[lane];
                    // When the first solution comes depends on sharing, and a unique puzzle's tree must not.
                    if std::mem::replace(&mut search.has_solution, true) {
                        search.deadline = search.plan.deadline_after(search.guesses, PATIENCE);
                        search.learning = false;
                    }
                }
            }
        }
        satisfied
    }

    /// Moves each lane on to its latest alternative. Returns those that have none.
    #[inline]
    fn backtrack(&mut self, lanes: LaneSet) -> LaneSet {
        let mut exhausted = 0;
        for lane in set_bits(lanes) {
            exhausted |= LaneSet::from(!self.stacks.pop(lane)) << lane;
            let slot = self.slot_of[lane];
            let search = &mut self.searches[slot];
            search.barren_from = search.barren_from.min(self.stacks.tops[lane]);
            if search.learning {
                self.learners[slot].blame_last_guess();
            }
        }
        exhausted
    }

    /// Reports the searches that are over, and starts the next in their place.
    #[inline]
    fn finish(&mut self, exhausted: LaneSet, satisfied: LaneSet, given_up: LaneSet, driver: &mut impl Driver) {
        let mut ended = exhausted | satisfied | given_up;
        while let Some(lane) = set_bits(ended).next() {
            let slot = self.slot_of[lane];
            let search = &mut self.searches[slot];
            let (ending, leaving) = match search.lanes {
                lanes if lanes & satisfied != 0 => (Ending::Satisfied, lanes),
                lanes if lanes & given_up != 0 => (Ending::OutOfGuesses, lanes),
                lanes => (Ending::Exhausted, lanes & exhausted),
            };
            ended &= !leaving;
            self.busy &= !leaving;
            search.lanes &= !leaving;
            if search.lanes == 0 {
                let report = Report { ending, guesses: search.guesses, shared: search.shared };
                self.start(lane, slot, Some(report), driver);
            }
        }
    }

    /// At the end of a batch, or for a lone puzzle, idle lanes take over alternatives from busy ones.
    #[inline]
    fn share_with_idle_lanes(&mut self) {
        let mut idle = set_bits(!self.busy & LaneSet::MAX >> (MAX_LANES - self.lane_count)).peekable();
        if idle.peek().is_none() {
            return;
        }
        for lane in set_bits(self.busy) {
            let slot = self.slot_of[lane];
            let search = &mut self.searches[slot];
            if search.plan.may_share && !search.learning && search.guesses >= GUESSES_BEFORE_SHARING {
                while self.stacks.has_alternatives(lane) {
                    let Some(helper) = idle.next() else { return };
                    self.stacks.hand_over(lane, helper);
                    self.slot_of[helper] = slot;
                    self.busy |= 1 << helper;
                    search.lanes |= 1 << helper;
                    search.shared = true;
                }
            }
        }
    }
}
