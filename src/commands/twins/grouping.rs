//! Groups of related rows, such as the families that `mine` finds.

use crate::{
    commands::keys::{Filters, Key, Properties},
    error::Result,
    pipeline::Out,
    table::{Batch, Schema},
};

const FAMILY: &str = "family";

/// Which rows are related, and so belong in one split. By default it is those of a `family`, if there is such a column.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize, clap::Args)]
#[serde(default)]
#[non_exhaustive]
pub struct Grouping {
    /// Rows with the same value of this key belong in one split [default: family, if there is such a column]
    #[arg(long, value_name = "KEY")]
    pub group: Option<Key>,

    /// Treat a column called family like any other
    #[arg(long, conflicts_with = "group")]
    pub no_group: bool,
}

impl Grouping {
    pub(in crate::commands) const NONE: Grouping = Grouping { group: None, no_group: true };

    pub(in crate::commands) fn key(&self) -> Key {
        self.group.clone().unwrap_or_else(|| FAMILY.into())
    }

    /// Whether the rows of this file are in groups.
    pub(in crate::commands) fn applies_to(&self, schema: &Schema) -> bool {
        !self.no_group && !schema.is_empty() && self.key().meaning_in(schema).is_ok()
    }

    /// A key that was asked for must be in the run's own inputs, though not in the files that they are compared with.
    pub(in crate::commands) fn require_in(&self, schema: &Schema) -> Result<()> {
        match &self.group {
            Some(key) if !schema.is_empty() => key.meaning_in(schema).map(drop),
            _ => Ok(()),
        }
    }

    /// The group of each row, if it has a value. There are none at all if the file has no groups.
    pub(in crate::commands) fn groups(&self, batch: &Batch, out: &mut Out<'_>) -> Result<Vec<Option<String>>> {
        if !self.applies_to(&batch.schema) {
            return Ok(Vec::new());
        }
        let (rows, no_filters) = (Vec::from_iter(batch.rows()), Filters::default());
        let mut properties = Properties::new(batch, &no_filters, out.workers());
        let values = properties.values(&self.key(), &rows)?;
        properties.report(out);
        Ok(values.iter().map(|value| (!value.is_missing()).then(|| value.to_string())).collect())
    }
}
