//! One independent search.

use std::{collections::HashSet, fmt};

use serde::{Deserialize, Serialize};

use super::{Known, Options, known::class_of, options::VERY_HARD, surroundings::gaps_of};
use crate::{
    as_text::serde_as_text,
    error::{Error, Result},
    generate::{Climb, Pair, Sampler},
    grid::{AnyGrid, Grid, Shape},
    random::{Purpose, Random},
    symmetry::Symmetry,
    workers::Workers,
};

/// The most work that one search does, whatever the patience: about a minute.
const BUDGET: u64 = 60_000_000;

/// The steps that a search from nothing spends on new grids.
const DRAWS: u32 = 4;

/// The steps without progress after which a search is abandoned. A step among sparse puzzles is cheaper, and finds less.
const STALL_LIMIT: u32 = 80;
const STALL_LIMIT_FOR_CLUES: u32 = 800;

/// The families take the puzzles to start from in steps of this prime, which visits them all before any twice. Those
/// that are close in a file are often related.
const STRIDE: u128 = 1_000_000_000_039;

/// The name of one search, such as `s7-a3f90c-12`: the seed, a digest of the other options and of the known puzzles,
/// and its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Family {
    seed: u64,
    digest: u64,
    pub(super) index: u64,
}

impl Family {
    pub(super) fn new(options: &Options, known: &Known, index: u64) -> Family {
        Family { seed: options.seed.unwrap_or(0), digest: options.digest(known), index }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "s{}-{:06x}-{}", self.seed, self.digest >> 40, self.index)
    }
}

/// What one search found, for a [`Merger`](super::Merger). It can be serialised, to travel between machines.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Harvest {
    pub(super) family: Family,
    pub(super) finds: Vec<Find>,
    pub(super) work: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Find {
    pub puzzle: Grid,
    pub solution: Grid,
    /// The merger could work these out, but has only one thread.
    pub gaps: Vec<u64>,
}

serde_as_text!(Grid);

/// Runs the search with this index, on the calling thread. It takes up to some seconds, and may find nothing.
///
/// # Errors
/// Those of [`Options::validate`], or [`Interrupted`](crate::ErrorKind::Interrupted).
pub fn family<'w>(
    options: &Options,
    known: &Known,
    index: u64,
    workers: impl Into<Workers<'w>>,
) -> Result<Harvest, Error> {
    search(options, known, Family::new(options, known, index), &workers.into())
}

fn search(options: &Options, known: &Known, family: Family, workers: &Workers<'_>) -> Result<Harvest> {
    let goal = options.goal()?;
    let mut random = Random::for_options(Purpose::Mine, family.seed, family.digest, family.index);
    let mut sampler = Sampler::new(&goal, workers);
    let mut climb = Climb::new(&mut sampler, &mut random, BUDGET);
    let mut to_pass_over = 0;
    if let count @ 1.. = known.start_count() as u64 {
        let turn = u128::from(family.digest ^ family.seed) + u128::from(family.index) * STRIDE;
        climb.start_from(known.start((turn % u128::from(count)) as usize))?;
        // Searches from one puzzle begin alike, so each passes over as many finds as the earlier ones took.
        to_pass_over = family.index / count * options.family_size() as u64;
    } else {
        climb.start_from_new_grids(DRAWS);
    }

    let stall_limit = if goal.resistance.is_some() { STALL_LIMIT } else { STALL_LIMIT_FOR_CLUES };
    let mut classes = HashSet::new();
    let mut mix = Mix::default();
    let mut is_wanted = |pair: &Pair, resistance| {
        let class = class_of(&classic(&pair.solution));
        let is_lesser = !options.has_goal() && resistance < VERY_HARD;
        let is_wanted = (!is_lesser || mix.has_room_for_lesser()) && !known.holds(class) && classes.insert(class);
        mix.all += u32::from(is_wanted);
        mix.lesser += u32::from(is_wanted && is_lesser);
        is_wanted
    };
    let mut pairs = Vec::new();
    while pairs.len() < options.family_size()
        && let Some(pair) = climb.next(stall_limit, &mut is_wanted)?
    {
        if to_pass_over > 0 {
            to_pass_over -= 1;
        } else {
            pairs.push(pair);
        }
    }

    let mut finds = Vec::new();
    for pair in &pairs {
        // Neighbours differ in a clue or two, which a model could learn to copy.
        let symmetry = Symmetry::draw(Shape::CLASSIC, &mut random);
        let [puzzle, solution] = [&pair.puzzle, &pair.solution].map(|grid| symmetry.apply(&classic(grid)));
        // A disguise changes the order in which steps are found, and now and then the rating.
        if sampler.is_rated_as_asked(&puzzle.into())? {
            finds.push(Find { puzzle, solution, gaps: gaps_of(&puzzle) });
        }
    }
    Ok(Harvest { family, finds, work: sampler.work })
}

/// The puzzles of a family so far, and how many of them are less than [`VERY_HARD`]. Those come with the others at no
/// cost, but some regions hold nothing else.
#[derive(Default)]
struct Mix {
    all: u32,
    lesser: u32,
}

impl Mix {
    /// They may be two in five.
    fn has_room_for_lesser(&self) -> bool {
        5 * (self.lesser + 1) <= 2 * (self.all + 1)
    }
}

fn classic(grid: &AnyGrid) -> Grid {
    grid.to_classic().expect("only 9x9 puzzles are mined")
}
