//! Somewhere to read from.

use std::{
    fmt, fs,
    io::Read,
    path::{Path, PathBuf},
};

use crate::error::{Error, Result};

/// Somewhere to read puzzles from. Its compression, encoding and format are found from its content.
pub struct Input {
    pub(crate) name: String,
    pub(crate) origin: Origin,
    /// Whether it was found in a folder, and not named by the user.
    pub(crate) is_member: bool,
}

pub(crate) enum Origin {
    Path(PathBuf),
    Stdin,
    Reader(Box<dyn Read + Send>),
}

impl Input {
    /// A file, a named pipe, a device, or a folder, which stands for the data files in it, in name order.
    pub fn path(path: impl Into<PathBuf>) -> Input {
        let path = path.into();
        Input { name: path.display().to_string(), origin: Origin::Path(path), is_member: false }
    }

    /// Standard input.
    pub fn stdin() -> Input {
        Input { name: "stdin".to_owned(), origin: Origin::Stdin, is_member: false }
    }

    /// Any reader. Messages call it `name`.
    pub fn reader(name: impl Into<String>, reader: impl Read + Send + 'static) -> Input {
        Input { name: name.into(), origin: Origin::Reader(Box::new(reader)), is_member: false }
    }

    pub(crate) fn as_path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::Path(path) => Some(path),
            _ => None,
        }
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

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Input").field(&self.name).finish()
    }
}
