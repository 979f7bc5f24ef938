//! An output that is open for writing.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::PathBuf,
};

use super::{
    digest::{Digest, Fingerprint},
    staged::{Staged, sync_if_replacing},
};
use crate::error::{Error, Result};

pub(crate) struct Destination<'a> {
    pub name: String,
    pub is_terminal: bool,
    /// Whether it holds any bytes, from an earlier run too.
    pub has_bytes: bool,
    pub(super) outlives_reader: bool,
    route: Route<'a>,
}

enum Route<'a> {
    Through(Box<dyn Write + 'a>),
    Staged(Staged),
    Partial {
        file: File,
        written: Box<Digest>,
        path: PathBuf,
        final_path: PathBuf,
    },
    #[cfg(feature = "parquet")]
    Table(&'a mut Vec<arrow_array::RecordBatch>),
}

impl<'a> Destination<'a> {
    /// A writer that gets each write at once.
    pub fn through(name: &str, is_terminal: bool, writer: impl Write + 'a) -> Destination<'a> {
        Destination {
            name: name.to_owned(),
            is_terminal,
            has_bytes: false,
            outlives_reader: false,
            route: Route::Through(Box::new(writer)),
        }
    }

    pub fn staged(name: &str, file: Staged) -> Destination<'a> {
        Destination {
            name: name.to_owned(),
            is_terminal: false,
            has_bytes: false,
            outlives_reader: false,
            route: Route::Staged(file),
        }
    }

    #[cfg(feature = "parquet")]
    pub fn table(name: &str, table: &'a mut Vec<arrow_array::RecordBatch>) -> Destination<'a> {
        Destination { route: Route::Table(table), ..Destination::through(name, false, io::sink()) }
    }

    /// The table in memory that it stands for, or else itself.
    #[cfg(feature = "parquet")]
    pub fn into_table(self) -> Result<&'a mut Vec<arrow_array::RecordBatch>, Box<Destination<'a>>> {
        match self.route {
            Route::Table(table) => Ok(table),
            _ => Err(Box::new(self)),
        }
    }

    /// A file that outlasts an interruption at `path`, where it already holds what has been `written`.
    pub fn partial(file: File, written: Digest, path: PathBuf, final_path: PathBuf) -> Destination<'a> {
        let name = path.display().to_string();
        let has_bytes = written.bytes > 0;
        let route = Route::Partial { file, written: Box::new(written), path, final_path };
        Destination { name, is_terminal: false, has_bytes, outlives_reader: false, route }
    }

    /// Writes at once, so that a program at the other end of a pipe is not kept waiting.
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.has_bytes |= !bytes.is_empty();
        let written = match &mut self.route {
            Route::Through(writer) => writer.write_all(bytes).and_then(|()| writer.flush()),
            Route::Staged(staged) => staged.write_all(bytes),
            Route::Partial { file, written, .. } => file.write_all(bytes).and_then(|()| written.write_all(bytes)),
            #[cfg(feature = "parquet")]
            Route::Table(_) => return Err(Error::usage("these results are no table; write them to a file")),
        };
        match written {
            Err(error) if self.outlives_reader && error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written.map_err(|error| Error::io(&self.name, error)),
        }
    }

    /// Writes over the first bytes, for a format whose header depends on all the rest.
    pub fn rewrite_start(&mut self, bytes: &[u8]) -> Result<()> {
        match &mut self.route {
            Route::Staged(staged) => staged.rewrite_start(bytes).map_err(|error| Error::io(&self.name, error)),
            _ => Err(Error::usage("this format can only be written to a regular file").at(&self.name)),
        }
    }

    /// What a partial file holds so far.
    pub fn fingerprint(&self) -> Option<Fingerprint> {
        match &self.route {
            Route::Partial { written, .. } => Some(written.fingerprint()),
            _ => None,
        }
    }

    /// Puts a file in its place. Without this, a staged one is thrown away.
    pub fn commit(self) -> Result<()> {
        let committed: io::Result<()> = match self.route {
            Route::Through(_) => Ok(()),
            #[cfg(feature = "parquet")]
            Route::Table(_) => Ok(()),
            Route::Staged(staged) => staged.commit(),
            Route::Partial { path, final_path, .. } => {
                sync_if_replacing(&path, &final_path).and_then(|()| fs::rename(path, final_path))
            }
        };
        committed.map_err(|error| Error::io(&self.name, error))
    }
}
