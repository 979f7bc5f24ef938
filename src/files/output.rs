//! Somewhere to write to.

use std::{
    cell::Cell,
    fmt,
    fs::{self, File},
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use super::{destination::Destination, staged::Staged};
use crate::error::{Error, Result};

/// Somewhere to write results.
pub struct Output<'a> {
    target: Target<'a>,
    outlives_reader: bool,
}

enum Target<'a> {
    Path(PathBuf),
    Stdout,
    /// It is taken when the output is opened.
    Writer(Cell<Option<Box<dyn Write + 'a>>>),
    /// Likewise.
    #[cfg(feature = "parquet")]
    Table(Cell<Option<&'a mut Vec<arrow_array::RecordBatch>>>),
}

impl<'a> Output<'a> {
    /// A file, which appears whole or not at all. Its extension gives the default format, and `.gz` or `.zst`
    /// compresses it. Devices, named pipes and symbolic links are written through.
    pub fn path(path: impl Into<PathBuf>) -> Output<'a> {
        Output { target: Target::Path(path.into()), outlives_reader: false }
    }

    /// Standard output.
    pub fn stdout() -> Output<'a> {
        Output { target: Target::Stdout, outlives_reader: false }
    }

    /// Any writer. It is used on the calling thread, and needs no buffer.
    pub fn writer(writer: impl Write + 'a) -> Output<'a> {
        Output { target: Target::Writer(Cell::new(Some(Box::new(writer)))), outlives_reader: false }
    }

    /// Rows in memory: Arrow batches are added to `table`, with the columns and the types that Parquet would get.
    #[cfg(feature = "parquet")]
    pub fn table(table: &'a mut Vec<arrow_array::RecordBatch>) -> Output<'a> {
        Output { target: Target::Table(Cell::new(Some(table))), outlives_reader: false }
    }

    /// Nowhere, for a run whose summary is all that is wanted.
    pub fn discard() -> Output<'a> {
        Output::writer(io::sink())
    }

    /// Makes it no error for the reader of a pipe to leave. What is written after that is thrown away.
    #[cfg(feature = "cli")]
    pub(crate) fn outliving_reader(self) -> Output<'a> {
        Output { outlives_reader: true, ..self }
    }

    pub(crate) fn name(&self) -> String {
        match &self.target {
            Target::Path(path) => path.display().to_string(),
            Target::Stdout => "stdout".to_owned(),
            _ => "the output".to_owned(),
        }
    }

    pub(crate) fn is_stdout(&self) -> bool {
        matches!(self.target, Target::Stdout)
    }

    #[cfg(feature = "parquet")]
    pub(crate) fn is_table(&self) -> bool {
        matches!(self.target, Target::Table(_))
    }

    pub(crate) fn as_path(&self) -> Option<&Path> {
        match &self.target {
            Target::Path(path) => Some(path),
            _ => None,
        }
    }

    pub(crate) fn open(&self) -> Result<Destination<'a>> {
        let name = self.name();
        let regular_file = self.regular_file()?;
        let failed = |error| Error::io(&name, error);
        let stdout = || Destination::through(&name, io::stdout().is_terminal(), io::stdout());
        let mut destination = match (&self.target, regular_file) {
            (_, Some(path)) => Destination::staged(&name, Staged::file(path).map_err(failed)?),
            (Target::Stdout, _) => stdout(),
            (Target::Path(path), _) if path == Path::new("/dev/stdout") => stdout(),
            (Target::Path(path), _) => {
                let file = File::options().append(true).open(path).map_err(failed)?;
                Destination::through(&name, file.is_terminal(), file)
            }
            (Target::Writer(writer), _) => {
                Destination::through(&name, false, writer.take().expect("a run opens its output once"))
            }
            #[cfg(feature = "parquet")]
            (Target::Table(table), _) => Destination::table(&name, table.take().expect("a run opens its output once")),
        };
        destination.outlives_reader = self.outlives_reader;
        Ok(destination)
    }

    /// The file to make or replace, after following links. `None` if the output is to be written through.
    pub(crate) fn regular_file(&self) -> Result<Option<PathBuf>> {
        let Some(path) = self.as_path() else { return Ok(None) };
        if path.is_dir() || path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            return Err(Error::usage(format_args!("{}: this is a folder; name a file in it", self.name())));
        }
        follow_links(path).map_err(|error| Error::io(self.name(), error))
    }
}

fn follow_links(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => return Ok(None),
        // Renaming over a file would not ask whether it may be written.
        Ok(_) => drop(File::options().write(true).open(path)?),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(error),
    }
    let mut path = std::path::absolute(path)?;
    loop {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            return Err(io::ErrorKind::InvalidFilename.into());
        };
        let folder = folder.canonicalize()?;
        if folder.starts_with("/proc") || folder == Path::new("/dev/fd") {
            // A file that some process has open, and may be appending to.
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(Some(folder.join(name))),
        }
    }
}

impl fmt::Debug for Output<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Output").field(&self.name()).finish()
    }
}
