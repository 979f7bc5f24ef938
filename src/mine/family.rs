//! One independent search.

use std::{collections::HashSet, fmt};

use serde::{Deserialize, Serialize};

use super::{Known, Options, known::class_of, options::VERY_HARD};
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
    let start = (known.start_count() > 0).then(|| known.start(random.below(known.start_count())));
    let mut climb = Climb::new(&mut sampler, &mut random, BUDGET);
    match start {
        Some(start) => climb.start_from(start)?,
        None => climb.start_from_new_grids(DRAWS),
    }

    let stall_limit = if goal.resistance.is_some() { STALL_LIMIT } else { STALL_LIMIT_FOR_CLUES };
    let (mut pairs, mut classes) = (Vec::new(), HashSet::new());
    let mut mix = Mix::default();
    let mut is_wanted = |pair: &Pair, resistance| {
        let (class, is_lesser) = (class_of(&classic(&pair.solution)), !options.has_goal() && resistance < VERY_HARD);
        let is_wanted = (!is_lesser || mix.has_room_for_lesser()) && !known.holds(class) && classes.insert(class);
        mix.all += u32::from(is_wanted);
        mix.lesser += u32::from(is_wanted && is_lesser);
        is_wanted
    };
    while pairs.len() < options.family_size()
        && let Some(pair) = climb.next(stall_limit, &mut is_wanted)?
    {
        pairs.push(pair);
    }

    // Neighbours differ in a clue or two, which a model could learn to copy.
    let disguised = |pair: &Pair| {
        let symmetry = Symmetry::draw(Shape::CLASSIC, &mut random);
        Find { puzzle: symmetry.apply(&classic(&pair.puzzle)), solution: symmetry.apply(&classic(&pair.solution)) }
    };
    Ok(Harvest { family, finds: pairs.iter().map(disguised).collect(), work: sampler.work })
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
