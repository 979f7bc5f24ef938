//! The one check of what a run reads against what it writes.

use std::{
    fs::{self, Metadata},
    path::{Path, PathBuf},
    time::SystemTime,
};

use same_file::Handle;

use super::{input::Input, output::Output};
use crate::error::{Error, Result};

/// Every file and folder that a run writes.
#[derive(Clone, Default)]
pub(crate) struct Guard {
    paths: Vec<PathBuf>,
    has_stdout: bool,
}

impl Guard {
    pub fn add(&mut self, output: &Output<'_>) {
        self.paths.extend(output.as_path().map(Path::to_owned));
        self.has_stdout |= output.is_stdout();
    }

    /// Fails if writing would destroy one of these files. No folder may be among them.
    pub fn admit(&self, inputs: &[Input]) -> Result<Stamps> {
        for path in &self.paths {
            let name = path.display();
            if path.is_dir() {
                refuse_inside(path, inputs)?;
            } else if path.is_file() {
                refuse_same(&name, Handle::from_path(path).ok(), inputs)?;
            }
        }
        if self.has_stdout {
            refuse_same(&"stdout", Handle::stdout().ok(), inputs)?;
        }
        let stamp = |input: &Input| Some((input.name.clone(), input.real_path().filter(|path| path.is_file())?));
        Ok(Stamps(inputs.iter().filter_map(stamp).map(|(name, path)| (name, Stamp::of(&path), path)).collect()))
    }
}

fn refuse_same(name: &dyn std::fmt::Display, output: Option<Handle>, inputs: &[Input]) -> Result<()> {
    let is_file = |handle: &Handle| handle.as_file().metadata().as_ref().is_ok_and(Metadata::is_file);
    let Some(output) = output.filter(is_file) else { return Ok(()) };
    match inputs.iter().find(|input| input.identity().as_ref() == Some(&output)) {
        None => Ok(()),
        Some(input) => Err(Error::usage(format_args!(
            "{name}: this is the same file as the input {}, which would be lost; write to another file",
            input.name
        ))),
    }
}

/// A folder is replaced whole.
fn refuse_inside(folder: &Path, inputs: &[Input]) -> Result<()> {
    let real_folder = folder.canonicalize().map_err(|error| Error::io(folder.display(), error))?;
    match inputs.iter().find(|input| input.real_path().is_some_and(|path| path.starts_with(&real_folder))) {
        None => Ok(()),
        Some(input) => Err(Error::usage(format_args!(
            "{}: this folder holds the input {}, which would be lost; write somewhere else",
            folder.display(),
            input.name
        ))),
    }
}

/// How each input stood before it was read.
#[derive(Default)]
pub(crate) struct Stamps(Vec<(String, Option<Stamp>, PathBuf)>);

impl Stamps {
    /// Fails if an input has changed since, so that its rows may be a mixture of old and new.
    pub fn verify(&self) -> Result<()> {
        match self.0.iter().find(|(_, stamp, path)| Stamp::of(path) != *stamp) {
            None => Ok(()),
            Some((name, ..)) => Err(Error::input(name, "this file changed while it was being read; run again")),
        }
    }
}

#[derive(PartialEq)]
struct Stamp {
    bytes: u64,
    modified: Option<SystemTime>,
    /// `cp -p` and `rsync` set the time of modification, but nothing sets that of the last change.
    #[cfg(unix)]
    changed: (i64, i64),
}

impl Stamp {
    fn of(path: &Path) -> Option<Stamp> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        let metadata = fs::metadata(path).ok()?;
        Some(Stamp {
            bytes: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            changed: (metadata.ctime(), metadata.ctime_nsec()),
        })
    }
}
