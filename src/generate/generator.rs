//! The puzzles of a range of indices, on one thread.

use std::{fmt, ops::Range};

use super::{
    Options, Puzzle,
    climb::Climb,
    workshop::{Measured, Workshop},
};
use crate::{
    Error, InstructionSet,
    error::Result,
    random::{Purpose, Random},
};

/// The independent draws that an index gets before a local search takes over. It is part of the seeded output.
const DRAWS: usize = 128;

/// When few indices are left, each makes several draws at once, so that about this many keep the lanes busy.
const DRAWS_AT_ONCE: usize = 48;

/// Makes puzzles on the calling thread. It is fastest on ranges of a few hundred or more.
pub struct Generator {
    workshop: Workshop,
}

/// The search for one index's puzzle.
struct Quest {
    random: Random,
    /// The first of the draws that came nearest.
    best: Option<Measured>,
}

impl Quest {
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
        Ok(Generator { workshop: Workshop::new(options, simd) })
    }

    /// Appends the puzzles with these indices to `puzzles`. `cancelled` is asked many times a second whether to stop.
    ///
    /// # Errors
    /// [`GaveUp`](crate::ErrorKind::GaveUp) if a puzzle is too rare to find, or
    /// [`Interrupted`](crate::ErrorKind::Interrupted). The puzzles before it have then been appended.
    pub fn fill(
        &mut self,
        indices: Range<u64>,
        puzzles: &mut Vec<Puzzle>,
        cancelled: impl Fn() -> bool,
    ) -> Result<(), Error> {
        batches(indices, self.workshop.options.batch_len())
            .try_for_each(|batch| self.fill_batch(batch, puzzles, &cancelled))
    }

    fn fill_batch(&mut self, batch: Range<u64>, puzzles: &mut Vec<Puzzle>, cancelled: &dyn Fn() -> bool) -> Result<()> {
        let seed = self.workshop.options.seed;
        let begin = |index| Quest { random: Random::new(Purpose::Generate, seed, index), best: None };
        let mut quests: Vec<_> = batch.clone().map(begin).collect();
        self.draw_for(quests.iter_mut().collect(), cancelled)?;
        for (index, quest) in batch.zip(&mut quests) {
            let best = quest.best.expect("every index gets a draw");
            puzzles.push(match quest.is_met() {
                true => best.puzzle,
                false => Climb::new(&mut self.workshop, &mut quest.random).run(index, best, cancelled)?,
            });
        }
        Ok(())
    }

    /// Draws until each quest is met or has had all its draws. Those after the first that meets it are ignored, so it
    /// does not matter how many are made at once.
    fn draw_for(&mut self, mut open: Vec<&mut Quest>, cancelled: &dyn Fn() -> bool) -> Result<()> {
        let (mut drawn, mut drafts) = (0, Vec::with_capacity(open.len()));
        while !open.is_empty() && drawn < DRAWS {
            if cancelled() {
                return Err(Error::interrupted());
            }
            let each = (DRAWS_AT_ONCE / open.len()).min(3 * drawn).clamp(1, DRAWS - drawn);
            drafts.clear();
            for quest in &mut open {
                drafts.extend((0..each).map(|_| self.workshop.draw(&mut quest.random)));
            }
            self.workshop.thin(&mut drafts);
            let mut measured = self.workshop.measure(drafts.iter().map(|draft| draft.puzzle));
            for (quest, draws) in open.iter_mut().zip(measured.chunks_mut(each)) {
                for draw in draws {
                    self.workshop.rate(draw);
                    if quest.best.is_none_or(|best| draw.shortfall < best.shortfall) {
                        quest.best = Some(*draw);
                    }
                    if quest.is_met() {
                        break;
                    }
                }
            }
            open.retain(|quest| !quest.is_met());
            drawn += each;
        }
        Ok(())
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator").field("options", &self.workshop.options).finish_non_exhaustive()
    }
}

/// Cuts a range into pieces of `len` indices, and one of what is left.
pub(super) fn batches(indices: Range<u64>, len: usize) -> impl Iterator<Item = Range<u64>> {
    let end = indices.end;
    indices.step_by(len).map(move |start| start..end.min(start.saturating_add(len as u64)))
}
