//! An output that is open for writing.

use std::{
    fs::{self, File},
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use super::{Output, Staged, Target};
use crate::error::{Error, Result};

pub(crate) struct Sink<'a> {
    name: String,
    pub is_terminal: bool,
    route: Route<'a>,
}

enum Route<'a> {
    Through(Box<dyn Write + 'a>),
    Staged(Staged),
}

impl<'a> Output<'a> {
    pub(crate) fn open(self) -> Result<Sink<'a>> {
        let (name, regular_file) = (self.name(), self.regular_file()?);
        let failed = |error| Error::io(&name, error);
        let stdout = || (io::stdout().is_terminal(), Route::Through(Box::new(io::stdout())));
        let (is_terminal, route) = match (self.0, regular_file) {
            (_, Some(path)) => (false, Route::Staged(Staged::file(path).map_err(failed)?)),
            (Target::Stdout, _) => stdout(),
            (Target::Path(path), _) if path == Path::new("/dev/stdout") => stdout(),
            (Target::Path(path), _) => {
                let file = File::options().append(true).open(path).map_err(failed)?;
                (file.is_terminal(), Route::Through(Box::new(file)))
            }
            (Target::Writer(writer), _) => (false, Route::Through(writer)),
        };
        Ok(Sink { name, is_terminal, route })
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

impl Sink<'_> {
    /// Writes at once, so that a program at the other end of a pipe is not kept waiting.
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let written = match &mut self.route {
            Route::Through(writer) => writer.write_all(bytes).and_then(|()| writer.flush()),
            Route::Staged(staged) => staged.write_all(bytes),
        };
        written.map_err(|error| Error::io(&self.name, error))
    }

    /// Puts a file in its place. Without this, it is thrown away.
    pub fn commit(self) -> Result<()> {
        match self.route {
            Route::Through(_) => Ok(()),
            Route::Staged(staged) => staged.commit().map_err(|error| Error::io(&self.name, error)),
        }
    }
}
