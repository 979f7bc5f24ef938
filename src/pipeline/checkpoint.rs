//! Runs that can be taken up again. Results go to `OUT.partial`, and `OUT.checkpoint` says how much of it is finished.

use std::{
    ffi::OsString,
    fs::{self, File, TryLockError},
    io::{self, Read, Write},
    path::PathBuf,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::tally::Tally;
use crate::{
    error::{Error, Result},
    files::{Destination, Digest, Fingerprint, Guard, Input, Output, Staged},
};

const FORMAT_VERSION: u64 = 2;
const INTERVAL: Duration = Duration::from_millis(200);

/// The first point of a batch's extent that is not done, in the file with this index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Position {
    pub source: usize,
    pub line: u64,
}

/// Its fields are a file format.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    format_version: u64,
    pub options: Value,
    inputs: Vec<Fingerprint>,
    /// The part of the results that is finished.
    output: Fingerprint,
    pub position: Position,
    tally: Tally,
}

impl Checkpoint {
    /// One of the summary's counts, over the finished rows.
    pub fn count(&self, key: &str) -> u64 {
        self.tally.count(key)
    }
}

/// Gives the options of a checkpoint of an earlier version under today's names, or nothing if its rows would be
/// different today.
type Upgrade<'a> = &'a dyn Fn(&Checkpoint) -> Result<Option<Value>>;

/// The checkpoint of a run in progress.
pub(crate) struct Journal {
    path: PathBuf,
    partial_path: PathBuf,
    checkpoint: Checkpoint,
    saved_at: Option<Instant>,
    /// Why the run has not gone on from the checkpoint that was there.
    pub(super) warning: Option<String>,
}

impl Journal {
    /// Also gives the partial file to write to. `options` is everything, but the inputs, that the results depend on.
    pub fn open<'a>(
        output: &Output<'a>,
        inputs: &[Input],
        options: Value,
        upgrade: Upgrade<'_>,
    ) -> Result<(Journal, Destination<'a>)> {
        let needs_file = || Error::usage("resuming needs an output that is a regular file").see("resume");
        let final_path = output.regular_file()?.ok_or_else(needs_file)?;
        let beside = |suffix: &str| PathBuf::from(OsString::from_iter([final_path.as_os_str(), suffix.as_ref()]));
        let (partial_path, path) = (beside(".partial"), beside(".checkpoint"));
        let mut guard = Guard::default();
        guard.add(&Output::path(&partial_path));
        guard.add(&Output::path(&path));
        guard.admit(inputs)?;
        let inputs = inputs.iter().map(fingerprint).collect::<Result<_>>()?;
        let checkpoint = Checkpoint { format_version: FORMAT_VERSION, options, inputs, ..Checkpoint::default() };

        let failed = |error| Error::io(partial_path.display(), error);
        if !partial_path.exists() {
            _ = fs::remove_file(&path);
        }
        let partial =
            File::options().read(true).write(true).create(true).truncate(false).open(&partial_path).map_err(failed)?;
        if matches!(partial.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(Error::usage(format_args!("{}: another run is writing this file", partial_path.display())));
        }
        Staged::inherit_permissions(&partial, &final_path);
        let mut journal =
            Journal { path, partial_path: partial_path.clone(), checkpoint, saved_at: None, warning: None };
        let written = if journal.path.exists() { journal.restore(&partial, upgrade)? } else { Digest::default() };
        partial.set_len(written.bytes).map_err(failed)?;
        Ok((journal, Destination::partial(partial, written, partial_path, final_path)))
    }

    /// Reads the checkpoint, and the finished part of the results.
    fn restore(&mut self, partial: &File, upgrade: Upgrade<'_>) -> Result<Digest> {
        let path = self.path.display();
        let refuse = |cause: &str| Error::usage(format_args!("cannot resume: {cause}. To start again, delete {path}"));
        let text = fs::read(&self.path).map_err(|error| Error::io(&path, error))?;
        let saved: Value = serde_json::from_slice(&text).unwrap_or_default();
        if saved["format_version"].as_u64().is_some_and(|version| version > FORMAT_VERSION) {
            return Err(refuse("the checkpoint is from a later release"));
        }
        let mut saved =
            Checkpoint::deserialize(saved).map_err(|error| refuse("the checkpoint is damaged").caused_by(error))?;
        if saved.format_version < FORMAT_VERSION {
            let Some(options) = upgrade(&saved)? else {
                self.warning =
                    Some(format!("{path} is from a release that wrote other rows, so the run started again"));
                fs::remove_file(&self.path).map_err(|error| Error::io(&path, error))?;
                return Ok(Digest::default());
            };
            saved = Checkpoint { format_version: FORMAT_VERSION, options, ..saved };
        }
        if saved.inputs != self.checkpoint.inputs {
            return Err(refuse("the input has changed since the checkpoint"));
        }
        if let Some(option) = first_difference(&saved.options, &self.checkpoint.options) {
            return Err(refuse(&format!("the options have changed since the checkpoint ({option})")));
        }
        let finished = Digest::of(partial.take(saved.output.bytes));
        let finished = finished.map_err(|error| Error::io(self.partial_path.display(), error))?;
        if finished.fingerprint() != saved.output {
            return Err(refuse(&format!("{} has changed since the checkpoint", self.partial_path.display())));
        }
        self.checkpoint = saved;
        Ok(finished)
    }

    /// Where the earlier runs got to, and what they counted.
    pub(super) fn start(&self) -> (Position, Tally) {
        (self.checkpoint.position, self.checkpoint.tally.clone().without_skipped_lines())
    }

    /// Notes that all that has been `written` is finished work, up to `position`.
    pub(super) fn reach(&mut self, position: Position, written: Option<Fingerprint>, tally: &Tally) {
        (self.checkpoint.output, self.checkpoint.position) = (written.unwrap_or_default(), position);
        self.checkpoint.tally.clone_from(tally);
    }

    pub(super) fn save_if_due(&mut self) -> Result<()> {
        if self.checkpoint.position == Position::default() || self.saved_at.is_some_and(|at| at.elapsed() < INTERVAL) {
            return Ok(());
        }
        self.saved_at = Some(Instant::now());
        self.save().map_err(|error| Error::io(self.path.display(), error))
    }

    fn save(&self) -> io::Result<()> {
        let mut file = Staged::file(self.path.clone())?;
        file.write_all(&serde_json::to_vec_pretty(&self.checkpoint)?)?;
        file.commit()
    }

    /// For when the results are in their place. A checkpoint that a kill leaves without them is ignored.
    pub(super) fn close(self) {
        _ = fs::remove_file(&self.path);
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        if !self.path.exists() {
            _ = fs::remove_file(&self.partial_path);
        }
    }
}

fn fingerprint(input: &Input) -> Result<Fingerprint> {
    let cannot = || Error::usage("resuming needs inputs that are regular files").at(&input.name).see("resume");
    let digest = File::open(input.regular_file().ok_or_else(cannot)?).and_then(Digest::of);
    Ok(digest.map_err(|error| Error::io(&input.name, error))?.fingerprint())
}

/// An option that is missing, `null` or `false` is not set, so a later release can add one and read older checkpoints.
fn first_difference(saved: &Value, current: &Value) -> Option<String> {
    let setting =
        |options: &Value, key: &String| options.get(key).filter(|value| !value.is_null() && **value != false).cloned();
    let mut keys = [saved, current].into_iter().filter_map(Value::as_object).flat_map(|options| options.keys());
    keys.find(|key| setting(saved, key) != setting(current, key)).map(|key| format!("{key} was {}", saved[key]))
}
