//! The layouts, and the files that each has.

use super::split::Split;
use crate::grid::Shape;

/// The form of a training set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Layout {
    /// train.csv and test.csv: puzzle, solution and the input's other columns
    Csv,
    /// The same two files as Sudoku-Extreme has them: source, question, answer, rating
    Extreme,
    /// puzzles.npy and solutions.npy, in train/ and test/
    Npy,
    /// The arrays that HRM and TinyRecursiveModels load
    Hrm,
    /// The cells in solving order, as Shah et al. have them
    Steps,
    /// train.jsonl and test.jsonl: question, answer and metadata
    Jsonl,
    /// train.parquet and test.parquet with the input's columns
    #[default]
    Parquet,
    /// train.jsonl and test.jsonl for TRL: prompt and completion messages, puzzle, solution, id and the other columns
    Chat,
    /// train.parquet and test.parquet for verl: the same prompts, with the puzzle as their ground truth
    Verl,
}

/// What a file holds for each example.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Table,
    ExtremeTable,
    JsonLines,
    Parquet,
    Chats,
    Verl,
    /// A byte for each cell: its digit plus this much.
    Puzzles(u8),
    Solutions(u8),
    Steps,
}

impl Content {
    /// The bytes in a row, if the file is an array.
    pub fn array_width(self, shape: Shape) -> Option<u64> {
        match self {
            Content::Puzzles(_) | Content::Solutions(_) => Some(shape.cells() as u64),
            Content::Steps => Some(1 + 81 * 4),
            _ => None,
        }
    }

    pub fn is_array(self) -> bool {
        self.array_width(Shape::CLASSIC).is_some()
    }
}

/// A file that grows as the rows come.
pub(super) struct Part {
    pub name: String,
    pub split: Split,
    pub content: Content,
}

impl Layout {
    pub(super) fn is_parquet(self) -> bool {
        matches!(self, Layout::Parquet | Layout::Verl)
    }

    pub(super) fn has_chats(self) -> bool {
        matches!(self, Layout::Chat | Layout::Verl)
    }

    pub(super) fn parts(self, splits: &[Split]) -> Vec<Part> {
        // A `*` stands for the split.
        let patterns: &[(&str, Content)] = match self {
            Layout::Csv => &[("*.csv", Content::Table)],
            Layout::Extreme => &[("*.csv", Content::ExtremeTable)],
            Layout::Npy => &[("*/puzzles.npy", Content::Puzzles(0)), ("*/solutions.npy", Content::Solutions(0))],
            Layout::Hrm => &[("*/all__inputs.npy", Content::Puzzles(1)), ("*/all__labels.npy", Content::Solutions(1))],
            Layout::Steps => &[("Sudoku-*-data.npy", Content::Steps)],
            Layout::Jsonl => &[("*.jsonl", Content::JsonLines)],
            Layout::Parquet => &[("*.parquet", Content::Parquet)],
            Layout::Chat => &[("*.jsonl", Content::Chats)],
            Layout::Verl => &[("*.parquet", Content::Verl)],
        };
        // `score` marks a model against these.
        let keys = (patterns[0].1.is_array()).then_some(("*.csv", Content::Table));
        let mut parts = Vec::new();
        for split in splits {
            for (name, content) in patterns.iter().copied().chain(keys.filter(|_| !split.is_for_training())) {
                parts.push(Part { name: name.replace('*', split.name()), split: split.clone(), content });
            }
        }
        parts
    }
}
