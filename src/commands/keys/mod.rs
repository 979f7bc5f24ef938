//! One way to name a property of a row, for filtering, balancing and grouping.

mod computed;
mod filter;
mod namesake;
mod properties;
mod value;

use std::fmt;

pub(crate) use computed::Computed;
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
A KEY is a column (a.b if nested), or one that is computed: clues, blanks, status, effort, depth, rating or
technique. A column with such a name must hold those values; column.rating reads it unchecked, which is
quick, and computed.rating ignores it.
KEY:2.6,4.5 cuts a key into bins, each of which includes its lower edge. A filter on the rating also takes
easy, medium, hard and extreme.";

/// The rows that a command takes.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize, clap::Args)]
#[serde(default)]
#[non_exhaustive]
pub struct Filters {
    /// Only the rows with KEY=VALUE or KEY=A..B, ends included; if repeated, all must hold
    #[arg(long = "where", value_name = "KEY=A..B")]
    #[serde(rename = "where")]
    pub all: Vec<Filter>,
}

impl Filters {
    pub(super) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// A filter may need a rating, and then even a few puzzles are worth sharing among the workers.
    pub(super) fn pace<'a>(&self, job: Job<'a>) -> Job<'a> {
        if self.is_empty() { job } else { Job { first_rows: 1, ..job } }
    }
}

/// A property of a row: a column of the input (`a.b` if it is nested), or one of `clues`, `blanks`, `status`,
/// `effort`, `depth`, `rating` and `technique`, which are computed. Where a column has such a name and other values, the
/// two are `column.rating` and `computed.rating`, and the bare name is refused.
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

/// What a key means in one file.
pub(crate) struct Meaning {
    property: Property,
    pub bins: Option<Bins>,
}

enum Property {
    Column(Locator),
    Computed(Computed),
    /// A column with the name of a computed key, which must hold its values.
    Both(Locator, Computed),
}

impl Property {
    fn computed(&self) -> Option<Computed> {
        match *self {
            Property::Column(_) => None,
            Property::Computed(computed) | Property::Both(_, computed) => Some(computed),
        }
    }

    fn is_stored(&self) -> bool {
        !matches!(self, Property::Computed(_))
    }
}

impl Key {
    /// Whether it is the rating or the technique, with no bins.
    #[cfg(feature = "cli")]
    pub(super) fn needs_exact_rating(&self) -> bool {
        Computed::named(self.0.strip_prefix("computed.").unwrap_or(&self.0)).is_some_and(Computed::is_rated)
    }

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
    let column = |name: &str| find_column(&schema.names, name).ok().map(Locator::from);
    let computed = Computed::named(name);
    match (column(name), computed) {
        (Some(column), Some(computed)) if computed.exists_at(schema.notation.shape) => {
            Some(Property::Both(column, computed))
        }
        (Some(column), _) => Some(Property::Column(column)),
        (None, Some(computed)) => Some(Property::Computed(computed)),
        (None, None) => {
            let computed = name.strip_prefix("computed.").and_then(Computed::named).map(Property::Computed);
            let stored = name.strip_prefix("column.").and_then(column).or_else(|| schema.locate(name).ok());
            computed.or(stored.map(Property::Column))
        }
    }
}
