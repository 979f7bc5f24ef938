//! One way to name a property of a row, for filtering, balancing and grouping.

mod filter;
mod properties;
mod value;

use std::fmt;

pub use filter::Filter;
pub(crate) use properties::Properties;
pub(crate) use value::{Bins, KeyValue};

use super::job::Job;
use crate::{
    error::{Error, Result},
    pipeline::Counter,
    table::{Locator, Schema, find_column},
    text::excerpt,
};

pub(super) const FILTERED_OUT: Counter = Counter("filtered_out");

#[cfg(feature = "cli")]
pub(crate) const HELP: &str = "\
A KEY is a column (a.b if nested), or else one that is computed: clues, blanks, status, rating,
technique or effort. computed.rating reaches one that a column hides. KEY:2.6,4.5 cuts a key into
bins, each of which includes its lower edge.";

/// The rows that a command takes.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize, clap::Args)]
#[serde(default)]
#[non_exhaustive]
pub struct Filters {
    /// Only the rows with KEY=VALUE or KEY=A..B, ends included; if repeated, all must hold
    #[arg(long = "where", value_name = "KEY=A..B")]
    #[serde(rename = "where")]
    pub all: Vec<Filter>,

    /// Compute ratings above 7.4 too, which may take seconds for a puzzle
    #[arg(long)]
    pub full: bool,
}

impl Filters {
    pub(super) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// On the full scale, even a few puzzles are worth sharing among the workers.
    pub(super) fn pace<'a>(&self, job: Job<'a>) -> Job<'a> {
        if self.full { Job { first_rows: 1, ..job } } else { job }
    }
}

/// A property of a row: a column of the input (`a.b` if it is nested), or else one of `clues`, `blanks`, `status`,
/// `rating`, `technique` and `effort`, which are computed. `computed.rating` reaches one that a column hides.
///
/// `rating:2.6,4.5` cuts a key into three bins, each of which includes its lower edge. A column's exact name or number
/// wins before `.` or `:` is parsed, so what a key means is settled for each file.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Key(String);

impl From<&str> for Key {
    fn from(text: &str) -> Key {
        Key(text.to_owned())
    }
}

impl From<String> for Key {
    fn from(text: String) -> Key {
        Key(text)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Computed {
    Clues,
    Blanks,
    Status,
    Effort,
    Rating,
    Technique,
}

impl Computed {
    /// The cheapest first.
    const ALL: [Computed; 6] =
        [Computed::Clues, Computed::Blanks, Computed::Status, Computed::Effort, Computed::Rating, Computed::Technique];

    pub fn name(self) -> &'static str {
        ["clues", "blanks", "status", "effort", "rating", "technique"][self as usize]
    }

    /// The key that no column hides.
    pub fn key(self) -> Key {
        Key(format!("computed.{}", self.name()))
    }
}

/// What a key means in one file.
pub(crate) struct Meaning {
    property: Property,
    pub bins: Option<Bins>,
}

enum Property {
    Column(Locator),
    Computed(Computed),
}

impl Key {
    pub(crate) fn meaning_in(&self, schema: &Schema) -> Result<Meaning> {
        let is_column = find_column(&schema.names, &self.0).is_ok();
        let cut = self.0.rsplit_once(':').filter(|_| !is_column);
        if let Some((property, edges)) = cut.and_then(|(name, edges)| Some((property(name, schema)?, edges))) {
            let cause = || format!("in the key {:?}, the edges after the colon must be rising numbers", self.0);
            return Ok(Meaning { property, bins: Some(Bins::parse(edges).ok_or_else(|| Error::usage(cause()))?) });
        }
        property(&self.0, schema).map(|property| Meaning { property, bins: None }).ok_or_else(|| {
            let columns: Vec<_> = schema.names.iter().take(20).map(|name| excerpt(name)).collect();
            let (name, computed) = (cut.map_or(&*self.0, |cut| cut.0), Computed::ALL.map(Computed::name).join(", "));
            let known = format!("the columns are {}, and these can be computed: {computed}", columns.join(", "));
            Error::usage(format_args!("there is no column {name:?}; {known}")).at(&schema.file)
        })
    }
}

fn property(name: &str, schema: &Schema) -> Option<Property> {
    let plain = name.strip_prefix("computed.").unwrap_or(name);
    match Computed::ALL.into_iter().find(|computed| computed.name().eq_ignore_ascii_case(plain)) {
        Some(computed) if find_column(&schema.names, name).is_err() => Some(Property::Computed(computed)),
        _ => schema.locate(name).ok().map(Property::Column),
    }
}
