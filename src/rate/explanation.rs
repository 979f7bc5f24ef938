//! The steps that solve a puzzle, for people and for programs.

use std::{borrow::Cow, fmt};

use serde::{Serialize, Serializer, ser::SerializeStruct};

use super::{
    Candidate, Rating, Technique,
    chain::Chain,
    difficulty::Hardest,
    finding::{Effect, Finding, Reason},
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

    pub(crate) fn steps_json(&self) -> String {
        serde_json::to_string(&self.steps).expect("steps are plain data")
    }

    /// The puzzle's rating, as [`rate`](super::rate) gives it.
    pub fn rating(&self) -> Rating {
        self.hardest.rating
    }

    /// The technique of the first step with that rating, as [`rate`](super::rate) gives it.
    pub fn technique(&self) -> Option<Technique> {
        self.hardest.technique
    }

    /// The rating of the hardest step up to the first that places a digit: the *pearl* rating, EP.
    pub fn pearl(&self) -> Rating {
        self.hardest.pearl()
    }

    /// The rating of the first step: the *diamond* rating, ED.
    pub fn diamond(&self) -> Rating {
        self.hardest.diamond()
    }

    /// The grid after the last step: the solution, unless logic ran out.
    pub fn reached(&self) -> &Grid {
        &self.grid
    }

    /// Whether the steps fill the grid. If not, the puzzle is rated `7.5+`, or 20.0 on the full scale.
    pub fn is_solved(&self) -> bool {
        self.grid.clue_count() == 81
    }
}

impl AsRef<Hardest> for Explanation {
    fn as_ref(&self) -> &Hardest {
        &self.hardest
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, step) in (1..).zip(&self.steps) {
            writeln!(f, "{number:>3}. {step}")?;
        }
        let (Hardest { rating, technique, .. }, grid) = (self.hardest, self.grid);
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
/// It prints as one line, to which a forcing chain adds one for each link. It is serialised with the keys `technique`,
/// `rating`, `cells`, `placed` (a [`Candidate`] or null), `removed` and `reason`; on the [full](super::Scale::Full)
/// scale also `complexity` and `chains`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) finding: Finding,
    /// Whether it was found on the full scale.
    pub(super) shows_chains: bool,
}

impl Step {
    /// The kind of deduction.
    pub fn technique(&self) -> Technique {
        self.finding.technique
    }

    /// How hard this step is.
    pub fn rating(&self) -> Rating {
        self.finding.rating
    }

    /// The cells that make the pattern, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        each_cell(self.finding.cells)
    }

    /// The digit that this step places, if it places one.
    pub fn placed(&self) -> Option<Candidate> {
        match self.finding.effect {
            Effect::Place(candidate) => Some(candidate),
            Effect::Remove(_) => None,
        }
    }

    /// The candidates that this step removes, by digit and then by cell. Those that a placed digit rules out in its
    /// own cell, row, column and box are not listed.
    pub fn removed(&self) -> impl Iterator<Item = Candidate> {
        let removals = match &self.finding.effect {
            Effect::Place(_) => None,
            Effect::Remove(removals) => Some(removals.iter()),
        };
        removals.into_iter().flatten()
    }

    /// The chains that prove the step: one for each case that it considers. A pattern has none.
    pub fn chains(&self) -> Cow<'_, [Chain]> {
        match &self.finding.reason {
            Reason::Chain(nodes) | Reason::Cycle(nodes) => Cow::Owned(vec![Chain::alternating(nodes)]),
            Reason::Forcing { chains, .. } => Cow::Borrowed(chains),
            _ => Cow::Borrowed(&[]),
        }
    }

    /// The length of the chains as the scale counts it, which sets the rating. A pattern has none.
    pub fn complexity(&self) -> Option<u32> {
        match &self.finding.reason {
            // What a chain removes counts as a node at each end.
            Reason::Chain(nodes) if nodes.first() != nodes.last() => Some(nodes.len() as u32 + 2),
            Reason::Chain(nodes) | Reason::Cycle(nodes) => Some(nodes.len() as u32),
            Reason::Forcing { complexity, .. } => Some(*complexity),
            _ => None,
        }
    }

    /// Why the step holds, in English. The wording may change between releases.
    pub fn reason(&self) -> String {
        Why(&self.finding).to_string()
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}): {}. {}", self.technique(), self.rating(), What(&self.finding.effect), Why(&self.finding))
    }
}

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Step", if self.shows_chains { 8 } else { 6 })?;
        fields.serialize_field("technique", &self.technique())?;
        fields.serialize_field("rating", &self.rating())?;
        fields.serialize_field("cells", &self.cells().map(|cell| cell.to_string()).collect::<Vec<_>>())?;
        fields.serialize_field("placed", &self.placed())?;
        fields.serialize_field("removed", &self.removed().collect::<Vec<_>>())?;
        fields.serialize_field("reason", &format_args!("{}", Why(&self.finding)))?;
        if self.shows_chains {
            fields.serialize_field("complexity", &self.complexity())?;
            fields.serialize_field("chains", &self.chains())?;
        }
        fields.end()
    }
}
