//! The chains behind a step, as data.

use serde::{Serialize, Serializer, ser::SerializeStruct};

use super::{
    Candidate, Step,
    finding::Finding,
    sets::{common_units, only},
    wording::Unit,
};

/// An assumption, and those of its consequences that a step needs, each after all that it follows from.
///
/// It is serialised as the list of its links.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Chain(pub(super) Vec<Link>);

impl Chain {
    /// The assumption comes first. The last link is the step's conclusion, or contradicts an earlier link.
    pub fn links(&self) -> &[Link] {
        &self.0
    }

    /// The chain of candidates that are false and true by turns.
    pub(super) fn alternating(nodes: &[Candidate]) -> Chain {
        let link = |(index, &candidate): (usize, &Candidate)| {
            let (holds, before) = (index % 2 == 1, index.checked_sub(1));
            let rule = match before.map(|before| nodes[before].cell) {
                None => Rule::Assumption,
                Some(_) if !holds => Rule::Excluded,
                Some(cell) if cell == candidate.cell => Rule::LastCandidate,
                Some(cell) => Rule::LastPlace(common_units(only(cell) | only(candidate.cell)).ilog2() as usize),
            };
            Link { candidate, holds, rule, from: before.into_iter().collect() }
        };
        Chain(nodes.iter().enumerate().map(link).collect())
    }
}

/// One fact of a chain: that a candidate is true, or that it is false.
///
/// It is serialised with the keys `cell`, `digit`, `holds`, `from`, `rule`, `unit` and `step`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub(super) candidate: Candidate,
    pub(super) holds: bool,
    pub(super) rule: Rule,
    pub(super) from: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    Assumption,
    /// A true candidate shares its cell, or its digit and a unit.
    Excluded,
    LastCandidate,
    /// In this unit.
    LastPlace(usize),
    Nested(Box<Step>),
}

impl Rule {
    pub(super) fn nested(finding: Finding) -> Rule {
        Rule::Nested(Box::new(Step { finding }))
    }
}

impl Link {
    /// The candidate that the fact is about.
    pub fn candidate(&self) -> Candidate {
        self.candidate
    }

    /// Whether that candidate is true.
    pub fn holds(&self) -> bool {
        self.holds
    }

    /// The indices of the earlier links from which this follows. The assumption has none.
    pub fn premises(&self) -> &[usize] {
        &self.from
    }

    /// The pattern or inner chain that removes the candidate, if it does not follow from its premises directly.
    pub fn step(&self) -> Option<&Step> {
        if let Rule::Nested(step) = &self.rule { Some(step) } else { None }
    }
}

impl Serialize for Link {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (rule, unit) = match self.rule {
            Rule::Assumption => ("assumption", None),
            Rule::Excluded => ("excluded", None),
            Rule::LastCandidate => ("last candidate", None),
            Rule::LastPlace(unit) => ("last place", Some(Unit(unit).to_string())),
            Rule::Nested(_) => ("step", None),
        };
        let mut fields = serializer.serialize_struct("Link", 7)?;
        fields.serialize_field("cell", &self.candidate.cell.to_string())?;
        fields.serialize_field("digit", &self.candidate.digit())?;
        fields.serialize_field("holds", &self.holds)?;
        fields.serialize_field("from", &self.from)?;
        fields.serialize_field("rule", rule)?;
        fields.serialize_field("unit", &unit)?;
        fields.serialize_field("step", &self.step())?;
        fields.end()
    }
}
