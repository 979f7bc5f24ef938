//! What is known about all the rows of one file.

use std::sync::Arc;

use super::column::Type;
use crate::{
    error::{Error, Result},
    grid::Notation,
    text::{decode, excerpt},
};

/// The name of the column that says which split a row is in.
pub(crate) const SPLIT: &str = "split";

/// How a file lays out its rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum InputLayout {
    /// A puzzle on each line, perhaps with a note.
    #[default]
    Lines,
    /// A delimiter of `b' '` stands for any run of spaces and tabs.
    Table {
        delimiter: u8,
    },
    JsonLines,
    JsonDocument,
    /// A line for each row of a grid.
    Grids,
    /// Grids anywhere in free text.
    Text,
    /// Parquet, Arrow or NumPy.
    Typed,
}

impl InputLayout {
    pub fn is_json(self) -> bool {
        matches!(self, InputLayout::JsonLines | InputLayout::JsonDocument)
    }

    /// Whether several rows may start on one line.
    pub fn shares_lines(self) -> bool {
        matches!(self, InputLayout::JsonDocument | InputLayout::Text)
    }
}

/// A column, or a key that is nested in it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Locator {
    pub column: usize,
    pub path: Vec<String>,
}

impl From<usize> for Locator {
    fn from(column: usize) -> Locator {
        Locator { column, path: Vec::new() }
    }
}

/// One file, or one member of an archive.
#[derive(Clone, Default)]
pub(crate) struct Schema {
    /// Its place among the files of a run.
    pub index: usize,
    pub file: String,
    pub layout: InputLayout,
    /// Whether the file holds one column after another, which have been turned into rows.
    pub is_transposed: bool,
    pub notation: Notation,
    /// The names of the columns, in whatever encoding the file has. There are none if it has no header and no row.
    pub names: Vec<Vec<u8>>,
    /// Whether the file gave the names.
    pub is_named: bool,
    /// The header line, as it stands in the file.
    pub header: Option<Vec<u8>>,
    pub puzzle: Locator,
    /// Whether the puzzle is found inside its column's text.
    pub extracts: bool,
    /// The solutions, if the file has them.
    pub label: Option<Locator>,
    /// Whether the label is the last column, and a key that no row has shown yet. A row may well lack it.
    pub awaits_label: bool,
    /// The other columns that hold grids, perhaps inside their text.
    pub other_grids: Vec<usize>,
    /// The types of the columns, if the file has them.
    #[cfg(feature = "parquet")]
    pub arrow: Option<arrow_schema::SchemaRef>,
    /// For each column that is a dictionary, its values, in their order.
    #[cfg(feature = "parquet")]
    pub categories: Vec<Option<arrow_array::ArrayRef>>,
    /// The columns with values that reading has changed, and what those are. They may not be written.
    pub lossy: Vec<(usize, &'static str)>,
    /// What each column holds in every row, if the file is text and the output has types.
    pub types: Vec<Type>,
    /// How many of the last columns stand for names in the file's path, and are no part of its records.
    pub path_columns: usize,
    /// Whether the names of the run's files give more than one split, and which they give this file.
    pub is_one_of_splits: bool,
    pub split: Option<String>,
    /// The first file of the run that has columns, unless that is this one.
    pub first: Option<Arc<Schema>>,
}

impl Schema {
    /// Whether the file has neither a header nor a row.
    pub fn is_empty(&self) -> bool {
        self.names.is_empty() && !self.is_named
    }

    /// Whether the rows of another file are read and written just as this one's are.
    pub fn has_columns_of(&self, other: &Schema) -> bool {
        #[cfg(feature = "parquet")]
        if self.arrow.as_ref().map(|own| own.fields()) != other.arrow.as_ref().map(|own| own.fields()) {
            return false;
        }
        let traits = |it: &Schema| (it.layout, it.notation, it.is_named, it.extracts, it.awaits_label, it.path_columns);
        traits(self) == traits(other)
            && (&self.names, &self.puzzle, &self.label) == (&other.names, &other.puzzle, &other.label)
    }

    /// The columns that are neither the puzzles nor the labels, though they may hold those among other things.
    pub fn other_columns(&self) -> impl Iterator<Item = usize> {
        let own = [Some(&self.puzzle).filter(|_| !self.extracts), self.label.as_ref()];
        (0..self.names.len()).filter(move |&column| !own.contains(&Some(&column.into())))
    }

    /// Whether a column is the puzzles or the labels, or has been seen to hold other grids.
    pub fn holds_grids(&self, column: usize) -> bool {
        let is_label = self.label.as_ref().is_some_and(|label| label.column == column);
        self.puzzle.column == column || is_label || self.other_grids.contains(&column)
    }

    /// The column called `split`, which is the file's own or comes from its path.
    pub fn split_column(&self) -> Option<usize> {
        self.names.iter().rposition(|name| name.trim_ascii().eq_ignore_ascii_case(SPLIT.as_bytes()))
    }

    /// The name of this column, if it is the awaited label.
    pub fn awaited_key(&self, column: usize) -> Option<&[u8]> {
        (self.awaits_label && column + 1 == self.names.len()).then(|| &self.names[column][..])
    }

    /// The column that a user means, by [`find_column`], or a key inside it, as in `a.b`.
    pub fn locate(&self, wanted: &str) -> Result<Locator> {
        let whole = find_column(&self.names, wanted).map(Locator::from);
        let nested = wanted.rmatch_indices('.').find_map(|(dot, _)| {
            let column = find_column(&self.names, &wanted[..dot]).ok()?;
            Some(Locator { column, path: wanted[dot + 1..].split('.').map(str::to_owned).collect() })
        });
        whole.or_else(|error| nested.ok_or(error))
    }

    /// What a user would call a column, or a key inside it.
    pub fn name_of(&self, locator: &Locator) -> String {
        let name = self.names.get(locator.column).map(|name| decode(name).into_owned()).unwrap_or_default();
        locator.path.iter().fold(name, |name, key| format!("{name}.{key}"))
    }
}

/// The column that a user means by a name, in any case, or by a number from 1.
pub(crate) fn find_column(names: &[Vec<u8>], wanted: &str) -> Result<usize> {
    let texts: Vec<_> = names.iter().map(|name| decode(name)).collect();
    let exact = texts.iter().position(|name| name == wanted);
    let loose = || texts.iter().position(|name| name.trim().to_lowercase() == wanted.trim().to_lowercase());
    let by_number = wanted.parse::<usize>().ok().filter(|number| (1..=names.len()).contains(number)).map(|n| n - 1);
    // Under a header of 0, 1, 2, a number still counts from 1.
    let is_numbered = names.iter().flatten().all(u8::is_ascii_digit);
    by_number.filter(|_| is_numbered).or(exact).or_else(loose).or(by_number).ok_or_else(|| {
        let listed: Vec<_> = names.iter().take(20).map(|name| excerpt(name)).collect();
        Error::usage(format_args!("there is no column {wanted:?}; the columns are {}", listed.join(", ")))
    })
}
