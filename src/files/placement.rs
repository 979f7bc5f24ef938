//! What a file's place among others says about its rows.

use std::path::PathBuf;

#[derive(Clone, Debug, Default)]
pub(crate) struct Placement {
    /// Whether the names of the files give more than one split.
    pub is_one_of_splits: bool,
    /// Which of those it is in, if its own names say.
    pub split: Option<String>,
    /// The columns that the names stand for: Hive's partitions, and then the split.
    pub columns: Vec<PathColumn>,
    /// The array beside it that holds its solutions.
    pub labels: Option<PathBuf>,
    /// Whether it is such an array, and so has no rows of its own.
    pub is_labels: bool,
}

/// A column that has one value in all the rows of a file.
#[derive(Clone, Debug)]
pub(crate) struct PathColumn {
    pub name: String,
    pub value: Option<String>,
    /// Whether its value is an integer in every file that has one.
    pub is_integer: bool,
}

impl Placement {
    /// The same for a member of an archive that is itself placed so.
    pub fn inside(mut self, archive: &Placement) -> Placement {
        self.is_one_of_splits |= archive.is_one_of_splits;
        self.split = self.split.or_else(|| archive.split.clone());
        for column in &archive.columns {
            if !self.columns.iter().any(|own| own.name == column.name) {
                self.columns.push(column.clone());
            }
        }
        self
    }
}
