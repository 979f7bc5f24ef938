//! One deduction, for people and for programs.

use std::{borrow::Cow, fmt};

use serde::{Serialize, Serializer, ser::SerializeStruct};

use super::{
    Candidate, Rating, Technique,
    chain::Chain,
    finding::{Effect, Finding, Reason},
    sets::each_cell,
    wording::{What, Why},
};
use crate::grid::Cell;

/// One deduction. It either places a digit or removes candidates.
///
/// It prints as one line, to which a forcing chain adds one for each link. It is serialised with the keys `technique`,
/// `rating`, `cells`, `placed` (a [`Candidate`] or null), `removed`, `reason`, `complexity` and `chains`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) finding: Finding,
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
        let mut fields = serializer.serialize_struct("Step", 8)?;
        fields.serialize_field("technique", &self.technique())?;
        fields.serialize_field("rating", &self.rating())?;
        fields.serialize_field("cells", &self.cells().map(|cell| cell.to_string()).collect::<Vec<_>>())?;
        fields.serialize_field("placed", &self.placed())?;
        fields.serialize_field("removed", &self.removed().collect::<Vec<_>>())?;
        fields.serialize_field("reason", &format_args!("{}", Why(&self.finding)))?;
        fields.serialize_field("complexity", &self.complexity())?;
        fields.serialize_field("chains", &self.chains())?;
        fields.end()
    }
}
