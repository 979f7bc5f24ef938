//! What the user knows about the inputs, and what the command needs of them.

use encoding_rs::Encoding;

use crate::{
    error::{Error, Result},
    grid::{Blank, Size, Stated, Symbols},
    table::{Fields, Schema},
};

/// A format to read an input in, for when sniffing gets it wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, clap::ValueEnum)]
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

/// How inputs are read. What is left open is found from their content.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize, clap::Args)]
#[serde(default)]
#[non_exhaustive]
pub struct Reading {
    /// The column of puzzles, by name or by number from 1; a.b is a nested key [default: detected]
    #[arg(long, value_name = "NAME")]
    pub column: Option<String>,

    /// The column of solutions, for the commands that need one. By default it is the first of full grids.
    #[arg(skip)]
    pub label_column: Option<String>,

    /// The layout of the input [default: detected]
    #[arg(long, value_name = "NAME")]
    pub input_format: Option<InputFormat>,

    /// The first record is a row, even if it looks like a header
    #[arg(long)]
    pub no_header: bool,

    /// Skip every line that starts with this, even one that holds a grid
    #[arg(long, value_name = "PREFIX", allow_hyphen_values = true)]
    pub comment: Option<String>,

    /// Make each empty row a malformed one, instead of skipping it
    #[arg(long)]
    pub keep_empty: bool,

    /// One more way to write a blank, such as + or -1
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub blank: Option<String>,

    /// The encoding of text that has no byte-order mark, such as windows-1252 or utf-16le [default: UTF-8]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<String>,

    /// Take each puzzle from the text inside its column: the last grid with blanks that continues no other
    #[arg(long)]
    pub extract: bool,

    /// The shape of the grids.
    #[command(flatten)]
    #[serde(flatten)]
    pub size: Size,

    /// The characters for digits: 1-9A-G, 0-F or A-P [default: detected]
    #[arg(long, value_name = "SET")]
    pub symbols: Option<Symbols>,

    /// Set by [`Reading::settled`].
    #[serde(skip)]
    #[arg(skip)]
    pub(crate) stated: Stated,
    #[serde(skip)]
    #[arg(skip)]
    pub(crate) needs: Needs,
    /// For a table of a model's replies, which need hold no grid: what settles its columns from its first rows.
    #[serde(skip)]
    #[arg(skip)]
    pub(crate) choose: Option<Choose>,
}

impl Reading {
    /// Checks the options, and gathers what they state about grids.
    pub(crate) fn settled(&self) -> Result<Reading> {
        if self.comment.as_ref().is_some_and(|prefix| prefix.trim().is_empty()) {
            return Err(Error::usage("a comment must start with something").see("comment"));
        }
        if let (Some(name), None) = (&self.encoding, self.stated_encoding()) {
            let cause = format!("{name:?} is no known encoding; some are windows-1252, shift_jis, gbk and utf-16le");
            return Err(Error::usage(cause).see("encoding"));
        }
        let unusable = |text: &str| Error::usage(format_args!("{text:?} cannot stand for a blank")).see("blank");
        let blank = self.blank.as_deref().map(|text| Blank::new(text).ok_or_else(|| unusable(text))).transpose()?;
        Ok(Reading { stated: Stated { shape: self.size.shape()?, symbols: self.symbols, blank }, ..self.clone() })
    }

    pub(crate) fn stated_encoding(&self) -> Option<&'static Encoding> {
        Encoding::for_label_no_replacement(self.encoding.as_ref()?.as_bytes())
    }

    /// Whether the rows are a model's replies in a stated format. They need hold no grid, so none is a title or a footer.
    pub(crate) fn has_replies(&self) -> bool {
        self.choose.is_some() && self.input_format.is_some()
    }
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
    /// Whether the output tells numbers from text, so that all the rows must be seen before the first is written.
    pub types: bool,
}
