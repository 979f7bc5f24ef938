//! What the user knows about the inputs, and what the command needs of them.

use crate::{
    error::Result,
    grid::{Shape, Stated},
    table::{Fields, Schema},
};

/// A format to read an input in, for when sniffing gets it wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum InputFormat {
    /// A puzzle on each line, perhaps with a note after it
    Lines,
    /// A table, whatever separates its columns
    Table,
    /// A table with commas
    Csv,
    /// A table with tabs
    Tsv,
    /// JSON Lines
    Jsonl,
    /// Nine lines for each puzzle
    Grid,
    /// A JSON document
    Json,
    /// Every grid that is found in free text
    Text,
}

/// Checkpoints store the settings, under these names.
#[derive(Clone, Default, serde::Serialize)]
pub(crate) struct Reading {
    pub input_format: Option<InputFormat>,
    pub column: Option<String>,
    pub label_column: Option<String>,
    pub no_header: bool,
    pub comment: Option<String>,
    pub keep_empty: bool,
    pub blank: Option<String>,
    pub extract: bool,
    /// Settled when the run starts.
    #[serde(skip)]
    pub stated: Stated,
    #[serde(skip)]
    pub needs: Needs,
    /// Whether a puzzle has exactly one solution. Where grids of several lines touch and one line is missing, nothing
    /// else may show which grid lacks it.
    #[serde(skip)]
    pub is_proper: Option<fn(Shape, &[u8]) -> bool>,
    /// For a table of a model's replies, which need hold no grid: what settles its columns from its first rows.
    #[serde(skip)]
    pub choose: Option<Choose>,
}

type Choose = fn(&mut Schema, &Fields, usize, &Reading) -> Result<()>;

/// The less that is needed, the sooner a stream's first row can be answered.
#[derive(Clone, Copy, Default)]
pub(crate) struct Needs {
    pub labels: bool,
    /// Whether the output names its columns before the first row.
    pub header: bool,
    /// Whether any column but the puzzle's will be looked at.
    pub columns: bool,
}
