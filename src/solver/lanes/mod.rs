//! The lane solver: one puzzle in each SIMD lane, all going through the same straight-line code.
//!
//! The [`kernel`] infers, the [`engine`] guesses and backtracks, and a [`Driver`] says what to search for.

mod board;
mod count;
mod driver;
mod effort;
mod engine;
mod frontier;
mod kernel;
mod learner;
mod matching;
mod settle;
mod skim;
mod solve;
mod stacks;
#[cfg(test)]
mod tests;

use std::{fmt, ops::ControlFlow};

pub(crate) use driver::{Branching, Driver, Ending, Plan, Report, Root, SLOTS, Solution};
pub(crate) use effort::VIEWS;

use super::{InstructionSet, Limits, Outcome, Outcomes, Puzzles, Solver};
use crate::{
    error::Error,
    grid::{Grid, Shape},
};
use count::List;
use effort::Effort;
use engine::Engine;
use frontier::Frontier;
use kernel::{classic, shaped};
use solve::Solve;

/// The default solver: one puzzle in each SIMD lane. It is fastest on batches of a few hundred or more.
///
/// It allocates only when it is made, and when the shape changes. Its outcomes, guesses included, depend on neither the
/// instruction set nor the other puzzles in the batch.
pub struct Lanes {
    simd: InstructionSet,
    classic: Box<Engine<{ classic::PADDED_CELLS }>>,
    frontier: Frontier,
    /// The engines for the latest shapes below and above 9x9.
    small: Option<Box<Engine<{ classic::PADDED_CELLS }>>>,
    large: Option<Box<Engine<{ Shape::MAX_CELLS }>>>,
}

impl Lanes {
    /// A solver that uses the given instruction set. [`Lanes::default`] uses the widest.
    pub fn new(simd: InstructionSet) -> Lanes {
        Lanes {
            simd,
            classic: Engine::new(classic::native(simd.level)),
            frontier: Frontier::new(simd.level),
            small: None,
            large: None,
        }
    }

    pub(crate) fn instruction_set(&self) -> InstructionSet {
        self.simd
    }

    /// Solves puzzles of any shape or form, and puts their answers in place of those in `outcomes`.
    ///
    /// `cancelled` is asked many times a second whether to stop, even within one puzzle.
    ///
    /// ```
    /// use sudolane::{Grid, Grids, Lanes, Limits, Outcomes, Status};
    ///
    /// let (puzzles, mut outcomes) = (Grids::from_iter([Grid::EMPTY]), Outcomes::default());
    /// Lanes::default().solve_all(&puzzles, Limits::default(), &mut outcomes, || false)?;
    /// assert_eq!(outcomes.statuses(), [Status::Multiple]);
    /// assert_eq!(outcomes.solutions()[0][..9], [1, 2, 3, 4, 5, 6, 7, 8, 9]);
    /// # Ok::<(), sudolane::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Interrupted`](crate::ErrorKind::Interrupted) if it is cancelled. `outcomes` is then empty.
    pub fn solve_all<'a>(
        &mut self,
        puzzles: impl Into<Puzzles<'a>>,
        limits: Limits,
        outcomes: &mut Outcomes,
        cancelled: impl Fn() -> bool,
    ) -> Result<(), Error> {
        let puzzles = puzzles.into();
        outcomes.refill(puzzles, |outcomes| match puzzles.shape() {
            Shape::CLASSIC => self.solve_classic(puzzles, limits, outcomes, &cancelled),
            shape => {
                self.run_shaped(shape, &mut Solve::new(puzzles, &[], 0..puzzles.len(), limits, outcomes), &cancelled)
            }
        })
    }

    /// Sets `counts` to the number of solutions of each puzzle, or `limit` if it has at least that many. A puzzle that
    /// would take more than `max_guesses` gets `None`.
    ///
    /// # Errors
    /// [`Interrupted`](crate::ErrorKind::Interrupted) if it is cancelled. `counts` is then empty.
    pub fn count_all<'a>(
        &mut self,
        puzzles: impl Into<Puzzles<'a>>,
        limit: u64,
        max_guesses: Option<u64>,
        counts: &mut Vec<Option<u64>>,
        cancelled: impl Fn() -> bool,
    ) -> Result<(), Error> {
        let puzzles = puzzles.into();
        counts.resize(puzzles.len(), None);
        self.count(puzzles, limit, max_guesses, counts, &cancelled).inspect_err(|_| counts.clear())
    }

    /// Shows the cells of each solution of puzzle number `index` to `visit`, in no particular order, until it breaks.
    ///
    /// # Errors
    /// [`Interrupted`](crate::ErrorKind::Interrupted) if it is cancelled.
    ///
    /// # Panics
    /// If there is no such puzzle.
    pub fn list_solutions<'a>(
        &mut self,
        puzzles: impl Into<Puzzles<'a>>,
        index: usize,
        mut visit: impl FnMut(&[u8]) -> ControlFlow<()>,
        cancelled: impl Fn() -> bool,
    ) -> Result<(), Error> {
        let puzzles = puzzles.into();
        let shape = puzzles.shape();
        self.run(shape, &mut List { shape, puzzle: Some(puzzles.givens(index)), visit: &mut visit }, cancelled)
    }

    /// Sets `efforts` to the effort of each puzzle. None may have several solutions, since the whole tree is searched.
    pub(crate) fn efforts_all<'a>(
        &mut self,
        puzzles: impl Into<Puzzles<'a>>,
        efforts: &mut Vec<u64>,
        cancelled: impl Fn() -> bool,
    ) -> Result<(), Error> {
        let puzzles = puzzles.into();
        efforts.resize(puzzles.len(), 0);
        self.plain_guesses(puzzles, VIEWS, efforts, cancelled)?;
        for each in efforts {
            effort::average(each);
        }
        Ok(())
    }

    /// The guesses behind each puzzle's effort, added up over the first `views` symmetries.
    pub(crate) fn plain_guesses<'a>(
        &mut self,
        puzzles: impl Into<Puzzles<'a>>,
        views: usize,
        totals: &mut [u64],
        cancelled: impl Fn() -> bool,
    ) -> Result<(), Error> {
        let puzzles = puzzles.into();
        self.run(puzzles.shape(), &mut Effort::new(puzzles, views, totals), cancelled)
    }

    /// Runs a driver's searches, whose puzzles all have this shape. The 9x9 engine is compiled for each driver. The
    /// others are shared, to keep the build short.
    pub(crate) fn run(
        &mut self,
        shape: Shape,
        driver: &mut impl Driver,
        cancelled: impl Fn() -> bool,
    ) -> Result<(), Error> {
        match shape {
            Shape::CLASSIC => self.classic.run(driver, &cancelled),
            _ => self.run_shaped(shape, driver as &mut dyn Driver, &cancelled),
        }
    }

    fn run_shaped(
        &mut self,
        shape: Shape,
        driver: &mut (impl Driver + ?Sized),
        cancelled: &dyn Fn() -> bool,
    ) -> Result<(), Error> {
        if shape.side() < 9 {
            engine_for(shape, self.simd, &mut self.small).run(driver, cancelled)
        } else {
            engine_for(shape, self.simd, &mut self.large).run(driver, cancelled)
        }
    }
}

fn engine_for<const N: usize>(shape: Shape, simd: InstructionSet, kept: &mut Option<Box<Engine<N>>>) -> &mut Engine<N> {
    kept.take_if(|engine| engine.shape != shape);
    kept.get_or_insert_with(|| Engine::new(shaped::native(simd.level, shape)))
}

impl Solver for Lanes {
    fn solve_batch(&mut self, puzzles: &[Grid], limits: Limits, outcomes: &mut [Outcome]) {
        assert_eq!(puzzles.len(), outcomes.len(), "one outcome for each puzzle");
        self.solve_classic(puzzles.into(), limits, outcomes, &|| false).expect("nothing cancels it");
    }
}

impl Default for Lanes {
    fn default() -> Lanes {
        Lanes::new(InstructionSet::default())
    }
}

impl fmt::Debug for Lanes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lanes").field("simd", &self.simd.name()).finish_non_exhaustive()
    }
}
