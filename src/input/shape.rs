//! What detection finds out about a text.

use crate::{ParseError, text::decode};

/// How the puzzles are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Layout {
    #[default]
    Lines,
    /// A delimiter of `b' '` stands for any run of spaces and tabs.
    Table {
        delimiter: u8,
    },
    Json,
    Grids,
}

impl Layout {
    /// The delimiter after which a quote starts a field that may span lines.
    pub(super) fn quoting(self) -> Option<u8> {
        match self {
            Layout::Table { delimiter } if delimiter != b' ' => Some(delimiter),
            _ => None,
        }
    }
}

#[derive(Default)]
pub(crate) struct Shape {
    pub layout: Layout,
    /// The names of the columns, in whatever encoding the file has.
    pub names: Vec<Vec<u8>>,
    /// Whether the file gave the names.
    pub is_named: bool,
    /// The header line, as it stands in the file.
    pub header: Option<Vec<u8>>,
    pub puzzle_column: usize,
    /// The column of solutions, if there is one.
    pub label_column: Option<usize>,
    /// Some other column that holds grids.
    pub spare_grid_column: Option<usize>,
    /// Whether the text has neither a header nor a row.
    pub is_empty: bool,
    /// The bytes before the first row.
    pub(super) preamble: usize,
    /// The lines of the preamble that were taken for titles, with their numbers.
    pub(super) titles: Vec<(u64, Vec<u8>)>,
    /// Text with no puzzle in it has no title or footer either: every line is a bad row.
    pub(super) has_puzzles: bool,
    /// Why no line of this file can be a puzzle.
    pub(super) common_fault: Option<ParseError>,
}

/// One text: a file, or a file in an archive.
pub(crate) struct Source {
    /// Its place among the texts of a run.
    pub index: usize,
    pub name: String,
    pub shape: Shape,
}

/// The column that a user means by a name, in any case, or by a number from 1.
pub(crate) fn find_column(names: &[Vec<u8>], wanted: &str) -> Result<usize, String> {
    let names: Vec<_> = names.iter().map(|name| decode(name)).collect();
    let exact = names.iter().position(|name| name == wanted);
    let loose = || names.iter().position(|name| name.trim().to_lowercase() == wanted.trim().to_lowercase());
    let number = wanted.parse::<usize>().ok().filter(|number| (1..=names.len()).contains(number));
    // Under a header of 0, 1, 2, a number still counts from 1.
    let is_numbered = names.iter().all(|name| name.bytes().all(|byte| byte.is_ascii_digit()));
    let by_number = number.map(|number| number - 1);
    by_number.filter(|_| is_numbered).or(exact).or_else(loose).or(by_number).ok_or_else(|| {
        let listed: Vec<_> = names.iter().take(20).map(|name| crate::text::excerpt(name.as_bytes())).collect();
        format!("there is no column {wanted:?}; the columns are {}", listed.join(", "))
    })
}
