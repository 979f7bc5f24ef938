//! A sink for each format.

mod json;
mod lines;
mod pack;
mod table;
mod text;

use std::path::Path;

pub(crate) use pack::Packing;
pub(crate) use table::{write_field, write_loose};
use text::TextSink;

use super::npy::NpySink;
use crate::{
    error::{Error, Result},
    files::{Destination, Output},
    table::{Column, Role, Sink, Type},
};

/// Files of these kinds are opened by programs that would not read any of our formats. Other names get plain lines.
const FOREIGN_EXTENSIONS: &str = "zip bz2 xz lz4 br 7z rar tar tgz \
    xlsx xlsm xls ods doc docx odt rtf ppt pptx pdf ps epub tex html htm xhtml xml yaml yml toml ipynb \
    svg png jpg jpeg gif webp bmp tif tiff \
    npz arrow feather ipc orc avro h5 hdf5 pkl pickle pt pth safetensors tfrecord mat rds db sqlite sqlite3 duckdb";

/// Whether a lower-case extension is one of those.
pub(crate) fn is_foreign(extension: &str) -> bool {
    FOREIGN_EXTENSIONS.split(' ').any(|foreign| foreign == extension)
}

/// The form of the results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// The result alone, one on each line
    Lines,
    /// The input's columns, then the results, with commas
    Csv,
    /// The same with tabs
    Tsv,
    /// The same as a JSON object on each line
    Jsonl,
    /// Nine lines of spaced digits
    Grid,
    /// A boxed grid
    Pretty,
    /// The columns of a table, with their types
    Parquet,
    /// The resulting grids alone, as a NumPy array
    Npy,
}

impl Format {
    pub(crate) fn has_columns(self) -> bool {
        self.has_header() || self == Format::Jsonl
    }

    /// Whether the columns are named once, for all the rows.
    pub(crate) fn has_header(self) -> bool {
        matches!(self, Format::Csv | Format::Tsv | Format::Parquet)
    }

    pub(crate) fn is_text(self) -> bool {
        !matches!(self, Format::Parquet | Format::Npy)
    }
}

/// How results are written.
#[derive(Clone)]
pub(crate) struct Writing {
    pub format: Format,
    pub packing: Packing,
    /// The command's columns.
    pub columns: Vec<Column>,
    pub select: Option<Vec<String>>,
}

impl Writing {
    /// Settles what the user has left open by the output's name.
    pub fn new(output: &Output<'_>, format: Option<Format>, select: Option<Vec<String>>) -> Result<Writing> {
        let name = output.as_path().and_then(Path::file_name).unwrap_or_default().to_string_lossy().to_lowercase();
        let mut extensions = name.split('.').skip(1).collect::<Vec<_>>();
        let packing = match extensions.pop_if(|last| matches!(*last, "gz" | "zst" | "zstd")) {
            Some("gz") => Packing::Gzip,
            Some(_) => Packing::Zstd,
            None => Packing::Plain,
        };
        let by_name = match extensions.pop() {
            Some("csv") => Format::Csv,
            Some("tsv" | "tab") => Format::Tsv,
            Some("jsonl" | "ndjson" | "json") => Format::Jsonl,
            Some("parquet" | "pq") => Format::Parquet,
            Some("npy") => Format::Npy,
            Some(other) if is_foreign(other) => {
                let cause =
                    format!("cannot write .{other}; use .txt, .csv, .tsv, .jsonl, .parquet or .npy (for grids)");
                return Err(Error::usage(cause).at(output.name()));
            }
            #[cfg(feature = "parquet")]
            _ if output.is_table() => Format::Parquet,
            _ if select.is_some() => Format::Csv,
            _ => Format::Lines,
        };
        let format = format.unwrap_or(by_name);
        if select.is_some() && !format.has_columns() {
            return Err(Error::usage("only a format with columns, such as csv, can have them selected").see("select"));
        }
        if !format.is_text() && !matches!(packing, Packing::Plain) {
            return Err(Error::usage("only text can be compressed as a whole").at(output.name()));
        }
        Ok(Writing { format, packing, columns: Vec::new(), select })
    }

    /// Writes a report, which is no rows of an input.
    pub fn write_whole(&self, mut destination: Destination<'_>, mut bytes: Vec<u8>) -> Result<()> {
        pack::Packer::new(self.packing).pack(&mut bytes).map_err(|error| Error::io("compressing", error))?;
        destination.write(&bytes)?;
        destination.commit()
    }

    pub fn sink<'a>(self, destination: Destination<'a>) -> Result<Box<dyn Sink + 'a>> {
        let gives_grids = self
            .columns
            .iter()
            .find(|column| column.role != Role::Offered)
            .is_none_or(|first| first.kind == Type::Grid);
        let cause = match self.format {
            format if format.is_text() => return Ok(Box::new(TextSink::new(self, destination)?)),
            _ if destination.is_terminal => "this format is not for a terminal; write it to a file",
            Format::Npy if gives_grids => return Ok(Box::new(NpySink::new(destination)?)),
            Format::Npy => "an array holds grids, and this command gives none; use .parquet or .csv",
            #[cfg(feature = "parquet")]
            _ => {
                return Ok(match destination.into_table() {
                    Ok(table) => Box::new(super::memory::TableSink::new(self, table)),
                    Err(file) => Box::new(super::parquet::ParquetSink::new(self.columns, self.select, *file)),
                });
            }
            #[cfg(not(feature = "parquet"))]
            _ => "Parquet needs the Cargo feature `parquet`",
        };
        Err(Error::usage(cause).at(&destination.name))
    }
}
