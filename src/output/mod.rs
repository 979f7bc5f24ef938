//! From results to bytes, and from bytes to their destination.
//!
//! Workers [`encode`] rows by a [`Plan`] and [`pack`] them. The writer thread hands them to a [`Sink`].

mod encode;
mod json;
mod pack;
mod picture;
mod plan;
mod sink;
mod staged;
mod stencil;
mod table;

use std::{
    fmt, fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

pub(crate) use encode::{Encoder, Value};
pub(crate) use pack::{Packer, Packing};
pub(crate) use plan::{Columns, Plan, Planner, free_name};
use same_file::Handle;
pub(crate) use sink::Sink;
#[cfg(feature = "cli")]
pub(crate) use staged::abandon_all_and_exit;
pub(crate) use staged::{Staged, StagedFolder};
pub(crate) use stencil::Stencil;
pub(crate) use table::{write_field, write_loose};

use crate::{
    Input,
    error::{Error, Result},
};

/// The form of the results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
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
}

impl Format {
    pub(crate) fn has_columns(self) -> bool {
        matches!(self, Format::Csv | Format::Tsv | Format::Jsonl)
    }

    /// What stands between two results.
    pub(crate) fn separator(self) -> &'static [u8] {
        if matches!(self, Format::Grid | Format::Pretty) { b"\n" } else { b"" }
    }
}

/// Somewhere to write results.
pub struct Output<'a>(Target<'a>);

enum Target<'a> {
    Path(PathBuf),
    Stdout,
    Writer(Box<dyn Write + 'a>),
}

impl<'a> Output<'a> {
    /// A file, which appears whole or not at all. Its extension gives the default format, and `.gz` or `.zst`
    /// compresses it. Devices, named pipes and symbolic links are written through.
    pub fn path(path: impl Into<PathBuf>) -> Output<'a> {
        Output(Target::Path(path.into()))
    }

    /// Standard output.
    pub fn stdout() -> Output<'a> {
        Output(Target::Stdout)
    }

    /// Any writer. It is used on the calling thread, and needs no buffer.
    pub fn writer(writer: impl Write + 'a) -> Output<'a> {
        Output(Target::Writer(Box::new(writer)))
    }

    /// Nowhere, for a run whose summary is all that is wanted.
    pub fn discard() -> Output<'a> {
        Output::writer(io::sink())
    }

    pub(crate) fn name(&self) -> String {
        match &self.0 {
            Target::Path(path) => path.display().to_string(),
            Target::Stdout => "stdout".to_owned(),
            Target::Writer(_) => "the output".to_owned(),
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn is_stdout(&self) -> bool {
        matches!(self.0, Target::Stdout)
    }

    pub(crate) fn as_path(&self) -> Option<&Path> {
        match &self.0 {
            Target::Path(path) => Some(path),
            _ => None,
        }
    }

    /// The format and the compression that the file's name asks for.
    pub(crate) fn extensions(&self) -> Result<(Option<Format>, Packing)> {
        let name = self.as_path().and_then(Path::file_name).unwrap_or_default().to_string_lossy().to_lowercase();
        let mut extensions = name.split('.').skip(1).collect::<Vec<_>>();
        let packing = match extensions.pop_if(|last| matches!(*last, "gz" | "zst" | "zstd")) {
            Some("gz") => Packing::Gzip,
            Some(_) => Packing::Zstd,
            None => Packing::Plain,
        };
        let format = match extensions.pop() {
            Some("csv") => Some(Format::Csv),
            Some("tsv" | "tab") => Some(Format::Tsv),
            Some("jsonl" | "ndjson" | "json") => Some(Format::Jsonl),
            Some(other @ ("zip" | "bz2" | "xz" | "xlsx" | "xls" | "parquet" | "npy" | "npz")) => {
                let cause = format!("cannot write .{other}; use .txt, .csv, .tsv or .jsonl, perhaps with .gz or .zst");
                return Err(Error::usage(format_args!("{}: {cause}", self.name())));
            }
            _ => None,
        };
        Ok((format, packing))
    }

    /// Fails if writing here would destroy one of `inputs`.
    pub(crate) fn spare<'i>(&self, inputs: impl IntoIterator<Item = &'i Input>) -> Result<()> {
        let identity = match &self.0 {
            Target::Path(path) if path.is_file() => Handle::from_path(path).ok(),
            Target::Stdout => Handle::stdout().ok(),
            _ => None,
        };
        let is_file = |handle: &Handle| handle.as_file().metadata().as_ref().is_ok_and(fs::Metadata::is_file);
        let Some(identity) = identity.filter(is_file) else { return Ok(()) };
        match inputs.into_iter().find(|input| input.identity().as_ref() == Some(&identity)) {
            None => Ok(()),
            Some(input) => Err(Error::usage(format_args!(
                "{}: this is the same file as the input {}, which would be lost; write to another file",
                self.name(),
                input.name()
            ))),
        }
    }
}

impl fmt::Debug for Output<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Output").field(&self.name()).finish()
    }
}
