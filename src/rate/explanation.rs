//! The steps that solve a puzzle, for people and for programs.

use std::fmt;

use serde::{Serialize, Serializer, ser::SerializeStruct};

use super::{Rating, Step, Technique, board::Board, difficulty::Hardest, picture::Picture, sets::Digits};
use crate::{grid::Grid, solver::Status};

/// Every step that solves a puzzle, or those before the first that is rated above
/// [`max_rating`](super::Options::max_rating).
///
/// It prints as a numbered line for each step or run of singles, and a last line with the verdict. With `{:#}`, the
/// candidates are drawn before each step that is no single. It is serialised with the keys `rating`, `technique`,
/// `solved`, `reached` and `steps`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub(super) clues: Grid,
    /// Those of each blank before the first step.
    pub(super) candidates: [Digits; 81],
    pub(super) steps: Vec<Step>,
    pub(super) reached: Grid,
    /// There is none if the puzzle is rated above `ceiling`.
    pub(crate) hardest: Option<Hardest>,
    pub(super) ceiling: Rating,
}

impl Explanation {
    /// The steps, in the order in which they are taken.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// [`Unique`](Status::Unique), or [`Harder`](Status::Harder) for a puzzle that has no rating here.
    pub fn status(&self) -> Status {
        if self.hardest.is_some() { Status::Unique } else { Status::Harder }
    }

    /// The puzzle's rating, as [`rate`](super::rate) gives it.
    pub fn rating(&self) -> Option<Rating> {
        self.hardest.map(Hardest::rating)
    }

    /// The technique of the first step with that rating, as [`rate`](super::rate) gives it.
    pub fn technique(&self) -> Option<Technique> {
        self.hardest?.technique()
    }

    /// The rating of the hardest step up to the first that places a digit: the *pearl* rating, EP.
    pub fn pearl(&self) -> Option<Rating> {
        self.hardest.map(Hardest::pearl)
    }

    /// The rating of the first step: the *diamond* rating, ED.
    pub fn diamond(&self) -> Option<Rating> {
        self.hardest.map(Hardest::diamond)
    }

    /// The grid after the last step.
    pub fn reached(&self) -> &Grid {
        &self.reached
    }

    /// Whether the steps fill the grid. If not, the puzzle is [`Harder`](Status::Harder), or is rated 20.0.
    pub fn is_solved(&self) -> bool {
        self.reached.clue_count() == 81
    }

    fn write_verdict(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (grid, blanks) = (self.reached, 81 - self.reached.clue_count());
        match (self.rating(), self.technique()) {
            (Some(rating), Some(technique)) => write!(f, "Solved, and rated {rating} ({technique}): {grid}"),
            (Some(rating), None) if blanks == 0 => write!(f, "The grid is already full, and rated {rating}: {grid}"),
            (Some(rating), None) => write!(f, "Logic runs out with {blanks} blanks left, so rated {rating}: {grid}"),
            (None, _) => write!(f, "The next step is harder than {}, with {blanks} blanks left: {grid}", self.ceiling),
        }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_single = |step: &Step| step.technique().is_single();
        let mut board = f.alternate().then(|| Board::with_candidates(&self.clues, &self.candidates));
        let mut number = 1;
        for run in self.steps.chunk_by(|step, next| is_single(step) && is_single(next)) {
            if let Some(board) = &mut board {
                if !is_single(&run[0]) {
                    writeln!(f, "\n{}", Picture(board))?;
                }
                for step in run {
                    step.finding.effect.apply(board);
                }
            }
            match run {
                [step] => writeln!(f, "{number:>3}. {step}")?,
                singles => write_singles(f, number, singles)?,
            }
            number += run.len();
        }
        self.write_verdict(f)
    }
}

fn write_singles(f: &mut fmt::Formatter<'_>, first: usize, singles: &[Step]) -> fmt::Result {
    let last = first + singles.len() - 1;
    let hardest = singles.iter().map(Step::rating).max().unwrap_or_default();
    write!(f, "{first:>3}-{last}. singles (up to {hardest}):")?;
    for placed in singles.iter().filter_map(Step::placed) {
        write!(f, " {placed}")?;
    }
    writeln!(f)
}

impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Explanation", 5)?;
        fields.serialize_field("rating", &self.rating())?;
        fields.serialize_field("technique", &self.technique())?;
        fields.serialize_field("solved", &self.is_solved())?;
        fields.serialize_field("reached", &format_args!("{}", self.reached))?;
        fields.serialize_field("steps", &self.steps)?;
        fields.end()
    }
}
