//! The puzzles of a range of indices, on one thread.

use std::{fmt, ops::Range};

use super::{
    Options, Pair, Puzzle,
    climb::{Attempt, Climb},
    sampler::Sampler,
};
use crate::{
    Error, Grids, InstructionSet,
    error::Result,
    random::{Purpose, Random},
};

/// The independent draws that an index gets before a local search takes over. It is part of the seeded output.
const DRAWS: usize = 128;

/// When few indices are left, each makes several draws at once, so that about this many keep the lanes busy.
const DRAWS_AT_ONCE: usize = 48;

/// Makes puzzles on the calling thread. It is fastest on ranges of a few hundred or more.
pub struct Generator {
    sampler: Sampler,
}

/// The search for one index's puzzle.
struct Search {
    random: Random,
    /// The first of the draws that came nearest.
    best: Option<Attempt>,
}

impl Search {
    fn is_met(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.shortfall.is_met())
    }
}

impl Generator {
    /// A generator that uses the widest instruction set.
    ///
    /// # Errors
    /// Those of [`Options::validate`].
    pub fn new(options: &Options) -> Result<Generator, Error> {
        Generator::with_simd(options, InstructionSet::default())
    }

    /// A generator that uses the given instruction set, which makes no difference to the puzzles.
    ///
    /// # Errors
    /// Those of [`Options::validate`].
    pub fn with_simd(options: &Options, simd: InstructionSet) -> Result<Generator, Error> {
        options.validate()?;
        Ok(Generator { sampler: Sampler::new(options, simd) })
    }

    /// Appends the 9x9 puzzles with these indices to `puzzles`. `cancelled` is asked many times a second whether to stop.
    ///
    /// # Errors
    /// [`GaveUp`](crate::ErrorKind::GaveUp) if a puzzle is too rare to find, or
    /// [`Interrupted`](crate::ErrorKind::Interrupted). The puzzles before it have then been appended.
    /// [`Usage`](crate::ErrorKind::Usage) if the options ask for another shape.
    pub fn fill(
        &mut self,
        indices: Range<u64>,
        puzzles: &mut Vec<Puzzle>,
        cancelled: impl Fn() -> bool,
    ) -> Result<(), Error> {
        self.sampler.options.require_classic()?;
        self.for_each(indices, &cancelled, &mut |pair| {
            puzzles.push(Puzzle::of(pair.puzzle.digits(), pair.solution.digits()))
        })
    }

    /// [`Generator::fill`] at any shape. Columns of another shape are emptied first.
    ///
    /// # Errors
    /// [`GaveUp`](crate::ErrorKind::GaveUp) or [`Interrupted`](crate::ErrorKind::Interrupted), likewise.
    pub fn fill_grids(
        &mut self,
        indices: Range<u64>,
        puzzles: &mut Grids,
        solutions: &mut Grids,
        cancelled: impl Fn() -> bool,
    ) -> Result<(), Error> {
        self.sampler.options.reshape([puzzles, solutions]);
        self.for_each(indices, &cancelled, &mut |pair| {
            puzzles.cells.extend_from_slice(pair.puzzle.digits());
            solutions.cells.extend_from_slice(pair.solution.digits());
        })
    }

    fn for_each(
        &mut self,
        indices: Range<u64>,
        cancelled: &dyn Fn() -> bool,
        take: &mut dyn FnMut(&Pair),
    ) -> Result<()> {
        let seed = self.sampler.options.seed;
        for batch in batches(indices, self.sampler.options.batch_len()) {
            let begin = |index| Search { random: Random::new(Purpose::Generate, seed, index), best: None };
            let mut searches: Vec<_> = batch.clone().map(begin).collect();
            self.draw_for(searches.iter_mut().collect(), cancelled)?;
            for (index, Search { random, best }) in batch.zip(&mut searches) {
                match best.as_ref().expect("every index gets a draw") {
                    best if best.shortfall.is_met() => take(&best.pair),
                    best => take(&Climb::new(&mut self.sampler, random, cancelled).run(index, *best)?),
                }
            }
        }
        Ok(())
    }

    /// Draws until each search has its puzzle or has had all its draws. Those after the first that will do are ignored,
    /// so it does not matter how many are made at once.
    fn draw_for(&mut self, mut open: Vec<&mut Search>, cancelled: &dyn Fn() -> bool) -> Result<()> {
        let (mut drawn, mut drafts) = (0, Vec::with_capacity(open.len()));
        while !open.is_empty() && drawn < DRAWS {
            if cancelled() {
                return Err(Error::interrupted());
            }
            let each = (DRAWS_AT_ONCE / open.len()).min(3 * drawn).clamp(1, DRAWS - drawn);
            drafts.clear();
            for search in &mut open {
                drafts.extend((0..each).map(|_| self.sampler.draw(&mut search.random)));
            }
            self.sampler.thin(&mut drafts, cancelled)?;
            let mut measures = self.sampler.measure(&drafts, cancelled)?;
            for ((search, drafts), measures) in open.iter_mut().zip(drafts.chunks(each)).zip(measures.chunks_mut(each))
            {
                for (draft, measure) in drafts.iter().zip(measures) {
                    self.sampler.rate(&draft.pair.puzzle, measure, cancelled)?;
                    if search.best.as_ref().is_none_or(|best| measure.shortfall < best.shortfall) {
                        search.best = Some(Attempt { pair: draft.pair, shortfall: measure.shortfall });
                    }
                    if search.is_met() {
                        break;
                    }
                }
            }
            open.retain(|search| !search.is_met());
            drawn += each;
        }
        Ok(())
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator").field("options", &self.sampler.options).finish_non_exhaustive()
    }
}

/// Cuts a range into pieces of `len` indices, and one of what is left.
pub(super) fn batches(indices: Range<u64>, len: usize) -> impl Iterator<Item = Range<u64>> {
    let end = indices.end;
    indices.step_by(len).map(move |start| start..end.min(start.saturating_add(len as u64)))
}
