//! The steps that solve a puzzle, for people and for programs.

use std::fmt;

use serde::{Serialize, Serializer, ser::SerializeStruct};

use super::{
    Candidate, Rating, Technique,
    finding::{Effect, Finding},
    scale::Hardest,
    sets::each_cell,
    wording::{What, Why},
};
use crate::{Cell, Grid};

/// Every step that solves a puzzle, or as many as there are before logic runs out.
///
/// It prints as a numbered line for each step and a last line with the verdict. It is serialised with the keys
/// `rating`, `technique`, `solved`, `reached` and `steps`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub(super) steps: Vec<Step>,
    pub(super) grid: Grid,
    pub(super) hardest: Hardest,
}

impl Explanation {
    /// The steps, in the order in which they are taken.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The puzzle's rating, as [`rate`](super::rate) gives it.
    pub fn rating(&self) -> Rating {
        self.hardest.rating
    }

    /// The technique of the first step with that rating, as [`rate`](super::rate) gives it.
    pub fn technique(&self) -> Option<Technique> {
        self.hardest.technique
    }

    /// The grid after the last step: the solution, unless logic ran out.
    pub fn reached(&self) -> &Grid {
        &self.grid
    }

    /// Whether the steps fill the grid. If not, the puzzle is rated `7.5+`.
    pub fn is_solved(&self) -> bool {
        self.hardest.rating < Rating::BEYOND
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, step) in (1..).zip(&self.steps) {
            writeln!(f, "{number:>3}. {step}")?;
        }
        let (Hardest { rating, technique }, grid) = (self.hardest, self.grid);
        match technique {
            Some(technique) => write!(f, "Solved, and rated {rating} ({technique}): {grid}"),
            None if self.is_solved() => write!(f, "The grid is already full, and rated {rating}: {grid}"),
            None => write!(f, "Logic runs out with {} blanks left, so rated {rating}: {grid}", 81 - grid.clue_count()),
        }
    }
}

impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Explanation", 5)?;
        fields.serialize_field("rating", &self.hardest.rating)?;
        fields.serialize_field("technique", &self.hardest.technique)?;
        fields.serialize_field("solved", &self.is_solved())?;
        fields.serialize_field("reached", &format_args!("{}", self.grid))?;
        fields.serialize_field("steps", &self.steps)?;
        fields.end()
    }
}

/// One deduction. It either places a digit or removes candidates.
///
/// It prints as one line. It is serialised with the keys `technique`, `rating`, `cells`, `placed` (a [`Candidate`] or
/// null), `removed` and `reason`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step(pub(super) Finding);

impl Step {
    /// The kind of deduction.
    pub fn technique(&self) -> Technique {
        self.0.technique
    }

    /// How hard this step is.
    pub fn rating(&self) -> Rating {
        self.0.rating
    }

    /// The cells that make the pattern, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        each_cell(self.0.cells)
    }

    /// The digit that this step places, if it places one.
    pub fn placed(&self) -> Option<Candidate> {
        match self.0.effect {
            Effect::Place(candidate) => Some(candidate),
            Effect::Remove(_) => None,
        }
    }

    /// The candidates that this step removes, by digit and then by cell. Those that a placed digit rules out in its
    /// own cell, row, column and box are not listed.
    pub fn removed(&self) -> impl Iterator<Item = Candidate> {
        let removals = match &self.0.effect {
            Effect::Place(_) => None,
            Effect::Remove(removals) => Some(removals.iter()),
        };
        removals.into_iter().flatten()
    }

    /// Why the step holds, in English. The wording may change between releases.
    pub fn reason(&self) -> String {
        Why(&self.0).to_string()
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}): {}. {}", self.technique(), self.rating(), What(&self.0.effect), Why(&self.0))
    }
}

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Step", 6)?;
        fields.serialize_field("technique", &self.technique())?;
        fields.serialize_field("rating", &self.rating())?;
        fields.serialize_field("cells", &self.cells().map(|cell| cell.to_string()).collect::<Vec<_>>())?;
        fields.serialize_field("placed", &self.placed())?;
        fields.serialize_field("removed", &self.removed().collect::<Vec<_>>())?;
        fields.serialize_field("reason", &format_args!("{}", Why(&self.0)))?;
        fields.end()
    }
}
