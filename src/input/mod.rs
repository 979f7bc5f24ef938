//! From bytes to rows.
//!
//! The reader thread [`unpack`]s each input, [`detect`]s its [`Shape`] and [`cut`]s it into chunks of whole records.
//! Workers turn a chunk into [`Rows`], and a row into [`Fields`] only if its other columns are wanted.

mod binary;
mod cut;
mod detect;
mod feed;
mod fields;
mod grid_lines;
mod grids;
mod json;
mod looks;
mod plain;
mod records;
mod rows;
mod shape;
mod split;
mod unpack;

use std::{
    fmt, fs,
    io::Read,
    path::{Path, PathBuf},
    sync::{Arc, atomic::AtomicU64},
};

pub(crate) use cut::{Chunk, Consumer};
pub(crate) use fields::{Fields, Kind};
pub(crate) use looks::resembles_puzzle;
pub(crate) use rows::{Parsed, Row, Rows};
pub(crate) use shape::{Layout, Shape, Source, find_column};

use crate::error::{Error, Result};

/// Somewhere to read puzzles from. Its compression, encoding and layout are found from its content.
pub struct Input {
    name: String,
    origin: Origin,
}

enum Origin {
    Path(PathBuf),
    Stdin,
    Reader(Box<dyn Read + Send>),
}

impl Input {
    /// A file, a named pipe or a device.
    pub fn path(path: impl Into<PathBuf>) -> Input {
        let path = path.into();
        Input { name: path.display().to_string(), origin: Origin::Path(path) }
    }

    /// Standard input.
    pub fn stdin() -> Input {
        Input { name: "stdin".to_owned(), origin: Origin::Stdin }
    }

    /// Any reader. Messages call it `name`.
    pub fn reader(name: impl Into<String>, reader: impl Read + Send + 'static) -> Input {
        Input { name: name.into(), origin: Origin::Reader(Box::new(reader)) }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The path, if this is a file that can be read twice.
    pub(crate) fn regular_file(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Path(path) if path.is_file() => Some(path),
            _ => None,
        }
    }

    /// What tells this file from others, whatever it is called.
    pub(crate) fn identity(&self) -> Option<same_file::Handle> {
        match self.origin {
            Origin::Stdin => same_file::Handle::stdin().ok(),
            _ => same_file::Handle::from_path(self.regular_file()?).ok(),
        }
    }

    /// The size in bytes, where it is known. Asking early also finds a mistyped name before any work is done.
    pub(crate) fn size(&self) -> Result<Option<u64>> {
        let Origin::Path(path) = &self.origin else { return Ok(None) };
        let metadata = fs::metadata(path).map_err(|error| Error::io(&self.name, error))?;
        if metadata.is_dir() {
            return Err(Error::input(&self.name, "this is a folder; name the files in it"));
        }
        Ok(metadata.is_file().then_some(metadata.len()))
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Input").field(&self.name).finish()
    }
}

/// A layout to read an input in, for when detection gets it wrong.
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
}

/// What the user knows about the inputs.
#[derive(Clone, Default, serde::Serialize)]
pub(crate) struct Hints {
    pub input_format: Option<InputFormat>,
    pub column: Option<String>,
    pub label_column: Option<String>,
}

/// Hands every chunk of the inputs to `consumer`, in order. `bytes_read` follows the progress through the files.
pub(crate) fn read(
    inputs: Vec<Input>,
    hints: &Hints,
    bytes_read: &Arc<AtomicU64>,
    consumer: &mut impl Consumer,
) -> Result<()> {
    let mut index = 0;
    for input in inputs {
        unpack::for_each_text(input, bytes_read, &mut |mut feed| {
            let shape = detect::shape_of(&mut feed, hints)?;
            let source = Arc::new(Source { index, name: feed.name.clone(), shape });
            index += 1;
            consumer.begin(&source)?;
            cut::into_chunks(feed, &source, consumer)
        })?;
    }
    Ok(())
}
