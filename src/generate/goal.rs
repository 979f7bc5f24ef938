//! What a search is for.

use std::fmt::Display;

use super::{Options, Pair, Pattern, band::band, pattern::Orbits, resistance::STUCK};
use crate::{
    error::{Error, Result},
    grid::Shape,
    rate::{Rating, Technique},
    span::Span,
};

/// The work after which a puzzle is given up on, at a patience of 1. Its unit is very roughly a microsecond.
const BUDGET: f64 = 8e6;

/// Most climbs to a puzzle that probing cannot solve fail, so one gets this many budgets.
const LONG_CLIMB: u64 = 3;

/// No 9x9 puzzle is known to be deeper.
const DEEPEST: u8 = 3;

/// Some options, checked and worked out.
#[derive(Clone)]
pub(crate) struct Goal {
    pub shape: Shape,
    pub(super) symmetry: Pattern,
    /// The counts of clues that the range and the symmetry allow, in order. Empty if any will do.
    pub(super) clue_counts: Vec<usize>,
    /// Whether every clue that can go must, even if that leaves too few.
    pub is_minimal: bool,
    /// The ratings that both the range and the technique allow.
    pub(super) band: Option<Span<Rating>>,
    pub(super) technique: Option<Technique>,
    pub(super) effort: Option<Span<u64>>,
    pub(super) depth: Option<Span<u8>>,
    /// If hard puzzles are sought: the least [resistance](super::resistance) of one that will do. The search then
    /// steers by resistance.
    pub resistance: Option<u32>,
    /// The work that one puzzle may take.
    pub budget: u64,
}

impl Goal {
    pub fn new(options: &Options) -> Result<Goal> {
        let &Options { symmetry, technique, effort, depth, patience, .. } = options;
        let shape = options.size.shape()?.unwrap_or_default();
        if patience.is_nan() || patience <= 0.0 {
            return Err(Error::usage("the patience must be above 0"));
        }
        if let Some(effort) = effort.filter(Span::is_empty) {
            return Err(Error::usage(format_args!("the range of efforts {effort} is empty")));
        }
        if let Some(depth) = depth.filter(Span::is_empty) {
            return Err(Error::usage(format_args!("the range of depths {depth} is empty")));
        }
        if shape.side() <= 9 && depth.is_some_and(|depth| depth.low > Some(DEEPEST)) {
            return Err(Error::usage(format_args!("no {shape} puzzle is known to have a depth above {DEEPEST}")));
        }
        let clue_counts = options.clues.map_or(Ok(Vec::new()), |clues| clue_counts(clues, shape, symmetry))?;
        let band = band(options, shape)?;
        // Above 9x9, the time of a unit grows with about the fourth power of the cells.
        let budget = (BUDGET * patience / (shape.cells() as f64 / 81.0).powi(4).max(1.0)).ceil() as u64;
        let is_minimal = clue_counts.is_empty();
        let mut goal =
            Goal { shape, symmetry, clue_counts, is_minimal, band, technique, effort, depth, resistance: None, budget };
        goal.resistance = goal.least_resistance();
        if goal.resistance >= Some(STUCK) {
            goal.budget = goal.budget.saturating_mul(LONG_CLIMB);
        }
        Ok(goal)
    }

    fn least_resistance(&self) -> Option<u32> {
        let for_rating = self.band.and_then(|band| resistance_of_rating(band.low?));
        let for_effort = self
            .effort
            .and_then(|effort| effort.low)
            .filter(|&low| low > 0)
            .map(|low| resistance_of_effort(low, self.shape));
        let for_depth = self.depth.filter(|depth| depth.low > Some(0)).map(|_| 0);
        for_rating.max(for_effort).max(for_depth)
    }

    /// The count of clues at which thinning stops.
    pub(super) fn fewest_clues(&self) -> usize {
        if self.is_minimal { 0 } else { self.clue_counts[0] }
    }

    pub(super) fn clue_gap(&self, pair: &Pair) -> usize {
        let (Some(&fewest), Some(&most)) = (self.clue_counts.first(), self.clue_counts.last()) else { return 0 };
        let count = pair.puzzle.clue_count();
        count.abs_diff(count.clamp(fewest, most))
    }

    /// About the clues of a minimal puzzle: 24 at 9x9, and 93 at 16x16.
    fn typical_clues(&self) -> usize {
        self.shape.cells() * (23 + self.shape.side()) / 107
    }

    fn clues_below_typical(&self) -> usize {
        self.clue_counts.last().map_or(0, |&most| self.typical_clues().saturating_sub(most))
    }

    pub(super) fn has_clues_to_spare(&self) -> bool {
        self.fewest_clues() > self.typical_clues()
    }

    pub(super) fn seeks_few_clues(&self) -> bool {
        self.clues_below_typical() >= 4
    }

    /// Whether a search should find every neighbour. That takes ten times as long as finding those that come easily,
    /// but hard and sparse puzzles have too few of those. Above 9x9 it would take too long.
    pub(super) fn is_thorough(&self) -> bool {
        (self.resistance.is_some() || self.seeks_few_clues())
            && self.symmetry == Pattern::None
            && self.shape.side() <= 9
    }

    /// How many puzzles make a fair share of work for a thread. It has no bearing on what they are.
    pub fn batch_len(&self) -> usize {
        let needs_chains = self.band.is_some_and(|band| band.low >= Some(Rating::exact(75)));
        if self.seeks_few_clues() || self.resistance.is_some() || needs_chains {
            1
        } else if self.clues_below_typical() >= 2
            || self.band.is_some()
            || self.effort.is_some()
            || self.depth.is_some()
        {
            16 / self.shape.cells().div_ceil(81)
        } else if self.shape.side() > 10 {
            128
        } else {
            512
        }
    }
}

/// Few puzzles with this rating resist less. Lower ratings are better steered by themselves.
fn resistance_of_rating(rating: Rating) -> Option<u32> {
    match rating.tenths() {
        ..=90 => None,
        91..=93 => Some(135),
        94..=97 => Some(170),
        98..=103 => Some(1500),
        _ => Some(2600),
    }
}

/// The resistance that goes with an effort in public collections. A puzzle that has the effort and resists less
/// owes it to bad luck with one way of guessing, and is easy for any other. Other sizes have no such yardstick.
pub(super) fn resistance_of_effort(effort: u64, shape: Shape) -> u32 {
    match effort {
        _ if shape != Shape::CLASSIC => 0,
        ..3 => 0,
        3..5 => 100,
        5..8 => 110,
        8..12 => 130,
        12..20 => 170,
        20..60 => 1750,
        60.. => 2800,
    }
}

fn clue_counts(clues: Span<usize>, shape: Shape, symmetry: Pattern) -> Result<Vec<usize>> {
    let (fewest, most) = (fewest_clues(shape), shape.cells() - 1);
    let (low, high) = (clues.low.unwrap_or(fewest), clues.high.unwrap_or(most));
    let size = if shape == Shape::CLASSIC { String::new() } else { format!(" at {shape}") };
    if low.min(high) < fewest {
        return Err(Error::usage(format_args!("no puzzle with fewer than {fewest} clues has a unique solution{size}")));
    } else if low.max(high) > most {
        return Err(Error::usage(format_args!("a puzzle has at most {most} clues{size}")));
    } else if low > high {
        return Err(Error::usage(format_args!("the range of clues {clues} is empty")));
    }
    let is_possible = Orbits::new(shape, symmetry).possible_counts();
    let counts: Vec<_> = (low..=high).filter(|&count| is_possible[count]).collect();
    if counts.is_empty() {
        let nearest = [(fewest..low).rfind(|&n| is_possible[n]), (high..=most).find(|&n| is_possible[n])];
        return Err(Error::usage(format_args!(
            "{symmetry} symmetry cannot have {clues} clues. Try {}.",
            either(nearest)
        )));
    }
    Ok(counts)
}

/// The fewest clues that a puzzle might have.
fn fewest_clues(shape: Shape) -> usize {
    match shape.side() {
        4 => 4,
        6 => 8,
        // McGuire, Tugemann and Civario, 2012.
        9 => 17,
        // Two digits that are never given could trade places.
        side => side - 1,
    }
}

/// The nearest possible values below and above a request.
pub(super) fn either(nearest: [Option<impl Display>; 2]) -> String {
    nearest.iter().flatten().map(ToString::to_string).collect::<Vec<_>>().join(" or ")
}
