//! The puzzles of a range of indices.

use std::ops::Range;

use super::{
    Options, Pair,
    climb::Climb,
    collection::{Collection, Packed},
    goal::Goal,
    sampler::Sampler,
    shortfall::Attempt,
};
use crate::{
    error::{Error, ErrorKind, Result},
    random::{Purpose, Random},
    workers::{Grain, Workers},
};

/// The independent draws that an index gets before a climb takes over. It is part of the seeded output.
const DRAWS: usize = 128;

/// When few indices are left, each makes several draws at once, so that about this many keep the lanes busy.
const DRAWS_AT_ONCE: usize = 48;

/// The steps without progress after which a climb starts again from new grids. Short tries suit near goals and long
/// ones far goals, so each try is half as long again as the last.
const FIRST_STALL_LIMIT: u32 = 16;
const LONGEST_STALL_LIMIT: u32 = 1000;

/// Adds the puzzles with these indices to `out`, in order.
///
/// ```
/// use sudolane::{Shape, Workers, generate::{Options, Packed, generate}};
///
/// let options = Options::new(7).shape(Shape::with_side(6).unwrap()).clues(12..=16);
/// let mut made = Packed::default();
/// generate(&options, 0..100, &mut made, Workers::default().threads(2))?;
/// assert!(made.solutions.grid(99).solves(&made.puzzles.grid(99)));
/// # Ok::<(), sudolane::Error>(())
/// ```
///
/// # Errors
/// Those of [`Options::validate`] and of [`Collection::add`]. [`GaveUp`](ErrorKind::GaveUp) if a puzzle is too rare to
/// find, or [`Interrupted`](ErrorKind::Interrupted); `out` then holds those before it.
pub fn generate<'w>(
    options: &Options,
    indices: Range<u64>,
    out: &mut impl Collection,
    workers: impl Into<Workers<'w>>,
) -> Result<(), Error> {
    generate_into(options, indices, out, &workers.into())
}

fn generate_into(
    options: &Options,
    indices: Range<u64>,
    out: &mut dyn Collection,
    workers: &Workers<'_>,
) -> Result<()> {
    let (goal, digest) = (Goal::new(options)?, options.digest());
    out.add(Packed::new(goal.shape))?;
    let (count, end) = (indices.end.saturating_sub(indices.start), indices.end);
    let grain = Grain { least: goal.batch_len().div_ceil(8), most: goal.batch_len() };
    let len = workers.part_length(count.try_into().unwrap_or(usize::MAX), grain);
    let parts = indices.step_by(len).map(|start| start..end.min(start.saturating_add(len as u64)));
    let make = |indices, workers: &Workers<'_>| {
        let mut generator = Generator { options, digest, sampler: Sampler::new(&goal, workers) };
        let mut made = Packed::new(goal.shape);
        let ending = generator.fill(indices, &mut made);
        Ok((made, ending))
    };
    workers.share(parts, make, |(made, ending)| out.add(made).and(ending))
}

struct Generator<'a> {
    options: &'a Options,
    digest: u64,
    sampler: Sampler<'a>,
}

/// The draws for one index.
struct Draws {
    random: Random,
    /// The first of those that came nearest.
    best: Option<Attempt>,
}

impl Draws {
    fn is_met(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.shortfall.is_met())
    }
}

impl Generator<'_> {
    fn fill(&mut self, indices: Range<u64>, made: &mut Packed) -> Result<()> {
        let seed = self.options.seed.unwrap_or(0);
        let begin =
            |index| Draws { random: Random::for_options(Purpose::Generate, seed, self.digest, index), best: None };
        let mut all: Vec<_> = indices.clone().map(begin).collect();
        self.draw_for(all.iter_mut().collect())?;
        for (index, Draws { random, best }) in indices.zip(&mut all) {
            match best.as_ref().expect("every index gets a draw") {
                best if best.shortfall.is_met() => made.push(&best.pair),
                best => made.push(&self.climb_from(best, random, index)?),
            }
        }
        Ok(())
    }

    /// Draws until each index has its puzzle or has had all its draws. Those after the first that will do are ignored,
    /// so it does not matter how many are made at once.
    fn draw_for(&mut self, mut open: Vec<&mut Draws>) -> Result<()> {
        let (mut drawn, mut drafts) = (0, Vec::with_capacity(open.len()));
        while !open.is_empty() && drawn < DRAWS {
            self.sampler.workers.check()?;
            let each = (DRAWS_AT_ONCE / open.len()).min(3 * drawn).clamp(1, DRAWS - drawn);
            drafts.clear();
            for draws in &mut open {
                drafts.extend((0..each).map(|_| self.sampler.draw(&mut draws.random)));
            }
            self.sampler.thin(&mut drafts)?;
            let mut shortfalls = self.sampler.screen(&drafts, 0)?;
            for ((draws, drafts), shortfalls) in
                open.iter_mut().zip(drafts.chunks(each)).zip(shortfalls.chunks_mut(each))
            {
                for (draft, shortfall) in drafts.iter().zip(shortfalls) {
                    self.sampler.examine(&draft.pair, shortfall)?;
                    if draws.best.as_ref().is_none_or(|best| *shortfall < best.shortfall) {
                        draws.best = Some(Attempt { pair: draft.pair, shortfall: *shortfall });
                    }
                    if draws.is_met() {
                        break;
                    }
                }
            }
            open.retain(|draws| !draws.is_met());
            drawn += each;
        }
        Ok(())
    }

    fn climb_from(&mut self, start: &Attempt, random: &mut Random, index: u64) -> Result<Pair> {
        let goal = self.sampler.goal;
        let mut climb = Climb::new(&mut self.sampler, random, goal.budget);
        climb.start_from(start.pair)?;
        let mut stall_limit = FIRST_STALL_LIMIT;
        while !climb.is_spent() {
            if let Some(pair) = climb.next(stall_limit, &mut |_, _| true)? {
                return Ok(pair);
            }
            stall_limit = LONGEST_STALL_LIMIT.min(stall_limit + stall_limit / 2);
            climb.forget();
            // A near rating is often no nearer to a rare technique, so chance gets as long as the climb does.
            climb.start_from_new_grids(if goal.band.is_some() && goal.resistance.is_none() { stall_limit } else { 1 });
        }
        let nearest = climb.nearest().unwrap_or(*start);
        Err(self.give_up(index, &nearest)?)
    }

    fn give_up(&self, index: u64, nearest: &Attempt) -> Result<Error> {
        let Sampler { goal, .. } = self.sampler;
        let minimal = if goal.is_minimal { "minimal " } else { "" };
        let is_for_mine = goal.shape.side() == 9 && (goal.resistance.is_some() || nearest.shortfall.clue_gap > 0);
        let mine = if is_for_mine { " `sudolane mine` goes further, and finds rare puzzles in bulk." } else { "" };
        let message = format!(
            "gave up on puzzle {index}: {minimal}{} are too rare, if there are any. Widen the request, or raise the \
             patience.{mine} The nearest found has {}",
            self.options.wishes(),
            self.sampler.describe(nearest)?
        );
        Ok(Error::new(ErrorKind::GaveUp, message))
    }
}
