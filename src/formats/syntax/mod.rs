//! What lines, records and fields are, in each format of text. Sniffing and reading share these rules.

pub(super) mod document;
pub(super) mod grid_line;
pub(super) mod json;
pub(super) mod line;
pub(super) mod names;
pub(super) mod records;
mod split;

pub(super) use split::{Splitter, cell_in_field, fields_of, split_note};

use grid_line::Drawing;

use crate::table::{InputLayout, Schema, Skipped};

/// How one text is written: all that sniffing finds out.
#[derive(Clone, Default)]
pub(super) struct Dialect {
    pub schema: Schema,
    /// The number of fields in a record of a table.
    pub width: usize,
    /// The first field of each grid that has a field for every cell.
    pub spread_grids: Vec<usize>,
    /// Whether a JSON list is a row's fields, and not its grid.
    pub has_lists: bool,
    /// Whether a JSON document's rows are inside its top-level values, and not those values themselves.
    pub has_containers: bool,
    /// Whether a JSON document may have an array or an object for each column.
    pub may_have_columns: bool,
    pub drawing: Drawing,
    /// Whether puzzles are followed by their labels, which then fill the second column.
    pub has_following_labels: bool,
    /// Text with no puzzle in it has no title or footer either: every line is a bad row.
    pub has_puzzles: bool,
    /// Whether the one row that was sampled shows which column holds the puzzles, and which the labels.
    pub is_evident: bool,
    pub has_evident_labels: bool,
    /// How many of the sampled records could be read, as a grid or as a row of one.
    pub sound_rows: usize,
    pub preamble: Preamble,
    /// The usual size of a row.
    pub row_bytes: usize,
}

/// What stands before the first row.
#[derive(Clone, Default)]
pub(super) struct Preamble {
    pub bytes: usize,
    pub lines: u64,
    pub skipped: Skipped,
}

impl Dialect {
    pub fn layout(&self) -> InputLayout {
        self.schema.layout
    }
}
