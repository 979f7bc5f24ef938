//! The puzzles that are one exchange of clues away from a given one.
//!
//! Take an orbit of clues away and list the solutions. Any orbit whose digits occur in just one of them can go in,
//! and makes that solution unique. So one listing gives many neighbours, and none needs a search of its own.

use std::ops::ControlFlow;

use super::{
    Pair,
    pattern::{Orbit, Orbits},
};
use crate::{
    AnyGrid, Lanes, Shape,
    error::Result,
    solver::lanes::{Driver, Ending, Plan, Report, Root, SLOTS, Solution},
};

/// A set of the solutions in one list.
type Solutions = u64;

/// An orbit whose loss leaves more solutions than this stays: few exchanges would make up for it.
const MOST_SOLUTIONS: usize = Solutions::BITS as usize;

/// A puzzle less one orbit, and its solutions.
struct Gap {
    puzzle: AnyGrid,
    solutions: Vec<AnyGrid>,
}

/// Indices of a gap, one of its solutions, and the orbit that singles it out.
#[derive(Clone, Copy)]
pub(super) struct Exchange {
    gap: u8,
    solution: u8,
    orbit: u8,
}

pub(super) struct Neighbourhood<'a> {
    orbits: &'a [Orbit],
    gaps: Vec<Gap>,
}

impl<'a> Neighbourhood<'a> {
    pub fn of(puzzle: &AnyGrid, orbits: &'a Orbits, lanes: &mut Lanes, cancelled: &dyn Fn() -> bool) -> Result<Self> {
        let without = |orbit: &Orbit| {
            let mut puzzle = *puzzle;
            orbit.cells().for_each(|cell| puzzle.digits_mut()[cell] = 0);
            Gap { puzzle, solutions: Vec::new() }
        };
        let mut gaps: Vec<_> = orbits.all.iter().filter(|orbit| orbit.is_given_in(puzzle)).map(without).collect();
        lanes.run(orbits.shape, &mut Listing { gaps: &mut gaps, started: 0, gap_in: [0; SLOTS] }, cancelled)?;
        for gap in gaps.iter_mut().filter(|gap| gap.solutions.len() <= MOST_SOLUTIONS) {
            // The order in which they were found may change from release to release.
            gap.solutions.sort_unstable_by(|a, b| a.digits().cmp(b.digits()));
        }
        Ok(Neighbourhood { orbits: &orbits.all, gaps })
    }

    /// The number of solutions that were listed, which is a measure of the work done.
    pub fn listed(&self) -> usize {
        self.gaps.iter().map(|gap| gap.solutions.len()).sum()
    }

    pub fn exchanges(&self) -> Vec<Exchange> {
        let mut exchanges = Vec::new();
        for (index, gap) in self.gaps.iter().enumerate().filter(|(_, gap)| gap.solutions.len() <= MOST_SOLUTIONS) {
            let mut holding = vec![[0 as Solutions; Shape::MAX_SIDE + 1]; gap.puzzle.shape().cells()];
            for (number, solution) in gap.solutions.iter().enumerate() {
                let member = 1 << number;
                holding
                    .iter_mut()
                    .zip(solution.digits())
                    .for_each(|(by_digit, &digit)| by_digit[usize::from(digit)] |= member);
            }
            let everything = Solutions::MAX >> (MOST_SOLUTIONS - gap.solutions.len());
            for (index_of_orbit, orbit) in
                self.orbits.iter().enumerate().filter(|(_, orbit)| !orbit.is_given_in(&gap.puzzle))
            {
                let mut unsorted = everything;
                while unsorted != 0 {
                    let number = unsorted.trailing_zeros() as usize;
                    let agreeing_in = |cell: usize| holding[cell][usize::from(gap.solutions[number].digits()[cell])];
                    let alike = orbit.cells().fold(everything, |alike, cell| alike & agreeing_in(cell));
                    if alike.is_power_of_two() {
                        exchanges.push(Exchange {
                            gap: index as u8,
                            solution: number as u8,
                            orbit: index_of_orbit as u8,
                        });
                    }
                    unsorted ^= alike;
                }
            }
        }
        exchanges
    }

    pub fn after(&self, exchange: Exchange) -> Pair {
        let gap = &self.gaps[usize::from(exchange.gap)];
        let (mut puzzle, solution) = (gap.puzzle, gap.solutions[usize::from(exchange.solution)]);
        self.orbits[usize::from(exchange.orbit)]
            .cells()
            .for_each(|cell| puzzle.digits_mut()[cell] = solution.digits()[cell]);
        Pair { puzzle, solution }
    }
}

/// Lists the solutions of each gap, and stops at one too many.
struct Listing<'a> {
    gaps: &'a mut [Gap],
    started: usize,
    gap_in: [usize; SLOTS],
}

impl Driver for Listing<'_> {
    fn next(&mut self, slot: usize, last: Option<Report>, root: Root<'_>) -> Option<Plan> {
        // A shared search cannot get itself off a cliff, so it is done again alone.
        let again = last.is_some_and(|report| report.ending == Ending::OutOfGuesses);
        if !again {
            self.gap_in[slot] = self.started;
            self.started += 1;
        }
        let gap = self.gaps.get_mut(self.gap_in[slot])?;
        gap.solutions.clear();
        root.set(gap.puzzle.digits());
        Some(Plan { may_share: !again, ..Plan::default() })
    }

    fn found(&mut self, slot: usize, solution: Solution<'_>) -> ControlFlow<()> {
        let Gap { puzzle, solutions } = &mut self.gaps[self.gap_in[slot]];
        if solutions.len() <= MOST_SOLUTIONS {
            solutions.push(*puzzle);
            solution.write_to(solutions.last_mut().expect("just pushed").digits_mut());
        }
        if solutions.len() <= MOST_SOLUTIONS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}
