//! `OUT.families`: the harvests of a run that can be resumed, a line of JSON for each.
//!
//! Which puzzles are new depends on all that came before, and the output may have left out the columns that tell. So a
//! resumed run goes through the harvests again. Any that are missing here it works out afresh, with the same result.

use std::{
    ffi::OsString,
    fs::{self, File},
    io::{self, BufRead, BufReader, Write},
    path::PathBuf,
};

use crate::{
    commands::run::Run,
    error::{Error, Result},
    mine::Harvest,
};

/// It does nothing for a run that cannot be resumed.
#[derive(Clone)]
pub(super) struct Logbook {
    path: Option<PathBuf>,
}

impl Logbook {
    pub fn beside(run: &Run<'_>) -> Result<Logbook> {
        let output = if run.resume { run.output.regular_file()? } else { None };
        Ok(Logbook {
            path: output.map(|output| OsString::from_iter([output.as_os_str(), ".families".as_ref()]).into()),
        })
    }

    /// Shows each whole harvest to `take`, until it declines one. That one and the rest are deleted.
    pub fn replay(&self, take: &mut dyn FnMut(Harvest) -> Result<bool>) -> Result<()> {
        let Some(path) = self.path.as_ref().filter(|path| path.exists()) else { return Ok(()) };
        let failed = |error| Error::io(path.display(), error);
        let file = File::options().read(true).write(true).open(path).map_err(failed)?;
        let (mut reader, mut line, mut kept) = (BufReader::new(&file), Vec::new(), 0);
        while reader.read_until(b'\n', &mut line).map_err(failed)? > 0
            && line.ends_with(b"\n")
            && let Ok(harvest) = serde_json::from_slice(&line)
            && take(harvest)?
        {
            kept += line.len() as u64;
            line.clear();
        }
        file.set_len(kept).map_err(failed)
    }

    pub fn append(&self, harvest: &Harvest) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let write = || -> io::Result<()> {
            let line = serde_json::to_string(harvest)? + "\n";
            File::options().append(true).create(true).open(path)?.write_all(line.as_bytes())
        };
        write().map_err(|error| Error::io(path.display(), error))
    }

    pub fn remove(&self) {
        if let Some(path) = &self.path {
            _ = fs::remove_file(path);
        }
    }
}
