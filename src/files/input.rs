//! Somewhere to read from.

use std::{
    ffi::OsString,
    fmt, fs,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::placement::Placement;
use crate::error::{Error, Result};

/// Somewhere to read puzzles from. Its compression, encoding and format are found from its content.
#[derive(Clone)]
pub struct Input {
    pub(crate) name: String,
    pub(crate) origin: Origin,
    /// Whether it was found in a folder, and not named by the user.
    pub(crate) is_member: bool,
    pub(crate) placement: Placement,
}

#[derive(Clone)]
pub(crate) enum Origin {
    Path(PathBuf),
    Stdin,
    Reader(SharedReader),
    #[cfg(feature = "parquet")]
    Table(Vec<arrow_array::RecordBatch>),
}

/// The clones of an input read on from where any of them stopped.
#[derive(Clone)]
pub(crate) struct SharedReader(Arc<Mutex<dyn Read + Send>>);

impl Read for SharedReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).read(buffer)
    }
}

impl Input {
    /// A file, a named pipe, a device, or a folder, which stands for the data files in it, in natural order.
    pub fn path(path: impl Into<PathBuf>) -> Input {
        let path = path.into();
        Input {
            name: path.display().to_string(),
            origin: Origin::Path(path),
            is_member: false,
            placement: Placement::default(),
        }
    }

    /// Standard input.
    pub fn stdin() -> Input {
        Input { name: "stdin".to_owned(), origin: Origin::Stdin, is_member: false, placement: Placement::default() }
    }

    /// Any reader. Messages call it `name`.
    pub fn reader(name: impl Into<String>, reader: impl Read + Send + 'static) -> Input {
        Input {
            name: name.into(),
            origin: Origin::Reader(SharedReader(Arc::new(Mutex::new(reader)))),
            is_member: false,
            placement: Placement::default(),
        }
    }

    /// Rows in memory: the batches of an Arrow table, which are not copied. Messages call its first row `name[0]`.
    #[cfg(feature = "parquet")]
    pub fn table(name: &str, batches: impl IntoIterator<Item = arrow_array::RecordBatch>) -> Input {
        let origin = Origin::Table(batches.into_iter().collect());
        Input { name: format!("{name}[]"), origin, is_member: false, placement: Placement::default() }
    }

    /// The path, if it was made from one.
    pub fn as_path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Path(path) => Some(path),
            _ => None,
        }
    }

    /// Whether its clones can each be read from the start.
    pub(crate) fn can_be_read_twice(&self) -> bool {
        match &self.origin {
            Origin::Path(path) => path.is_file(),
            #[cfg(feature = "parquet")]
            Origin::Table(_) => true,
            _ => false,
        }
    }

    pub(crate) fn is_stdin(&self) -> bool {
        matches!(self.origin, Origin::Stdin)
    }

    /// Where the file is, with no link on the way.
    pub(super) fn real_path(&self) -> Option<PathBuf> {
        if self.is_stdin() { Path::new("/dev/stdin") } else { self.as_path()? }.canonicalize().ok()
    }

    /// The path, if this is a file that can be read twice.
    pub(crate) fn regular_file(&self) -> Option<&Path> {
        self.as_path().filter(|path| path.is_file())
    }

    /// What tells this file from others, whatever it is called.
    pub(super) fn identity(&self) -> Option<same_file::Handle> {
        match self.origin {
            Origin::Stdin => same_file::Handle::stdin().ok(),
            _ => same_file::Handle::from_path(self.regular_file()?).ok(),
        }
    }

    /// The size in bytes, where it is known. Asking early also finds a mistyped name before any work is done.
    pub(crate) fn size(&self) -> Result<Option<u64>> {
        let Some(path) = self.as_path() else { return Ok(None) };
        let metadata = fs::metadata(path).map_err(|error| Error::io(&self.name, error))?;
        Ok(metadata.is_file().then_some(metadata.len()))
    }
}

/// An argument of the command line: a path, or `-` for standard input.
impl From<OsString> for Input {
    fn from(argument: OsString) -> Input {
        if argument == "-" { Input::stdin() } else { Input::path(argument) }
    }
}

impl Serialize for Input {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.name)
    }
}

impl<'de> Deserialize<'de> for Input {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Input, D::Error> {
        PathBuf::deserialize(deserializer).map(Input::path)
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Input").field(&self.name).finish()
    }
}
