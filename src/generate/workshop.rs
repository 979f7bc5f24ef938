//! The steps that drawing and climbing share: making drafts, thinning them, and measuring the results.

use super::{
    Options, Pattern, Puzzle,
    cells::Cells,
    options::span,
    solution,
    thin::{self, Draft},
};
use crate::{
    Error, ErrorKind, Grid, InstructionSet, Lanes,
    random::Random,
    rate::{self, Rating},
};

/// Up to here ratings are quick to find, so they are worth finding to steer by even when they are too high.
const QUICK_RATING: Rating = Rating(28);

/// The gap of a rating that is too high and was not worked out.
const FAR_TOO_HARD: u64 = 20;

/// How far a puzzle is from what was asked for. The fields are in order of importance, and those after the first that
/// is not 0 are not measured.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shortfall {
    excess_clues: usize,
    missing_effort: u64,
    rating_gap: u64,
}

impl Shortfall {
    pub fn is_met(self) -> bool {
        self == Shortfall::default()
    }

    pub fn lacks_effort(self) -> bool {
        self.missing_effort > 0
    }
}

#[derive(Clone, Copy)]
pub(super) struct Measured {
    pub puzzle: Puzzle,
    pub shortfall: Shortfall,
    /// What measuring it cost, in the units of [`super::climb`].
    pub work: u64,
}

pub(super) struct Workshop {
    pub options: Options,
    pub orbits: Vec<Cells>,
    pub lanes: Lanes,
    clue_counts: Vec<usize>,
}

impl Workshop {
    pub fn new(options: &Options, simd: InstructionSet) -> Workshop {
        let (orbits, clue_counts) = (options.pattern.orbits(), options.clue_counts());
        Workshop { options: options.clone(), orbits, lanes: Lanes::new(simd), clue_counts }
    }

    /// A new full grid, to be thinned to a count of clues that is drawn from those asked for.
    pub fn draw(&self, random: &mut Random) -> Draft {
        let solution = solution::draw(random);
        let floor =
            if self.clue_counts.is_empty() { 0 } else { self.clue_counts[random.below(self.clue_counts.len())] };
        Draft::new(Puzzle { puzzle: solution, solution }, &self.orbits, floor, random)
    }

    pub fn fewest_clues(&self) -> usize {
        self.clue_counts.first().copied().unwrap_or(0)
    }

    pub fn thin(&mut self, drafts: &mut [Draft]) {
        thin::thin(&mut self.lanes, &self.orbits, drafts);
    }

    /// Measures all but the rating, which is dear and gains nothing from a batch; see [`Workshop::rate`].
    pub fn measure(&mut self, puzzles: impl Iterator<Item = Puzzle>) -> Vec<Measured> {
        let most_clues = self.clue_counts.last().copied().unwrap_or(81);
        let count_clues = |puzzle: Puzzle| {
            let excess_clues = puzzle.puzzle.clue_count().saturating_sub(most_clues);
            Measured { puzzle, shortfall: Shortfall { excess_clues, ..Shortfall::default() }, work: 0 }
        };
        let mut measured: Vec<_> = puzzles.map(count_clues).collect();
        if self.options.min_effort > 0 {
            let mut open: Vec<_> = measured.iter_mut().filter(|each| each.shortfall.is_met()).collect();
            let efforts = self.efforts(&open.iter().map(|each| each.puzzle.puzzle).collect::<Vec<_>>());
            for (each, effort) in open.iter_mut().zip(efforts) {
                each.shortfall.missing_effort = self.options.min_effort.saturating_sub(effort);
                each.work += 8 * (1 + effort);
            }
        }
        measured
    }

    /// Completes a measurement.
    pub fn rate(&self, measured: &mut Measured) {
        let Some(band) = self.options.rating.as_ref().filter(|_| measured.shortfall.is_met()) else { return };
        let ceiling = QUICK_RATING.max(*band.end());
        let rating = rate::rate_unique_up_to(&measured.puzzle.puzzle, ceiling).map(|found| found.rating());
        let gap = |rating: Rating| rating.tenths().abs_diff(rating.clamp(*band.start(), *band.end()).tenths());
        measured.shortfall.rating_gap = rating.map_or(FAR_TOO_HARD, |rating| gap(rating).into());
        measured.work += match rating.unwrap_or(ceiling).tenths() {
            ..=28 => 25,
            29..=62 => 60,
            _ => 250,
        };
    }

    fn efforts(&mut self, puzzles: &[Grid]) -> Vec<u64> {
        let mut efforts = vec![0; puzzles.len()];
        self.lanes.efforts(puzzles, &mut efforts);
        efforts
    }

    /// The error for a puzzle that was not found.
    pub fn give_up(&mut self, index: u64, nearest: &Grid) -> Error {
        let (mut wanted, mut found) = (Vec::new(), vec![format!("{} clues", nearest.clue_count())]);
        if let Some(clues) = &self.options.clues {
            wanted.push(format!("{} clues", span(clues)));
        }
        if let Some(band) = &self.options.rating {
            wanted.push(format!("rating {}", span(band)));
            found.push(format!("rating {}", rate::rate_unique(nearest).rating()));
        }
        if self.options.min_effort > 0 {
            wanted.push(format!("effort {} or more", self.options.min_effort));
            found.push(format!("effort {}", self.efforts(&[*nearest])[0]));
        }
        let (wanted, found) = (wanted.join(" and "), found.join(" and "));
        let minimal = if self.options.clues.is_none() { "minimal " } else { "" };
        let symmetric = if self.options.pattern == Pattern::None { "" } else { "symmetric " };
        let message = format!(
            "gave up on puzzle {index}: {minimal}{symmetric}puzzles with {wanted} are too rare, if there are any. \
             Widen the request, or raise the patience. The nearest found has {found}: {nearest}"
        );
        Error::new(ErrorKind::GaveUp, message)
    }
}
