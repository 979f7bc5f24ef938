//! Runs that can be taken up again. Results go to `OUT.partial`, and `OUT.checkpoint` says how much of it is finished.

use std::{
    ffi::OsString,
    fs::{self, File, TryLockError},
    io::{self, BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use xxhash_rust::xxh3::Xxh3;

use super::tally::Tally;
use crate::{
    Input, Output,
    error::{Error, Result},
    output::Staged,
};

const FORMAT_VERSION: u64 = 1;
const INTERVAL: Duration = Duration::from_millis(200);

/// The first line that is not done, of the text with this index. Where there is no input, `line` is an index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Position {
    pub source: usize,
    pub line: u64,
}

/// Its fields are a file format.
#[derive(Serialize, Deserialize)]
struct Checkpoint {
    format_version: u64,
    options: Value,
    inputs: Vec<Fingerprint>,
    /// The part of the results that is finished.
    output: Fingerprint,
    position: Position,
    tally: Tally,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Fingerprint {
    bytes: u64,
    xxh3: String,
}

#[derive(Default)]
struct Digest {
    bytes: u64,
    hasher: Xxh3,
}

impl Digest {
    fn of(reader: impl Read) -> io::Result<Digest> {
        let (mut reader, mut digest) = (BufReader::with_capacity(1 << 18, reader), Digest::default());
        while let block @ [_, ..] = reader.fill_buf()? {
            let length = block.len();
            digest.update(block);
            reader.consume(length);
        }
        Ok(digest)
    }

    fn update(&mut self, bytes: &[u8]) {
        self.bytes += bytes.len() as u64;
        self.hasher.update(bytes);
    }

    fn fingerprint(&self) -> Fingerprint {
        Fingerprint { bytes: self.bytes, xxh3: format!("{:016x}", self.hasher.digest()) }
    }
}

/// An output file with a checkpoint.
pub(super) struct Resumable {
    destination: PathBuf,
    partial_path: PathBuf,
    checkpoint_path: PathBuf,
    partial: File,
    written: Digest,
    checkpoint: Checkpoint,
    saved_at: Option<Instant>,
}

impl Resumable {
    /// `options` is everything, but the inputs, that the results depend on.
    pub fn open(output: &Output<'_>, inputs: &[Input], options: Value) -> Result<Resumable> {
        let destination =
            output.regular_file()?.ok_or_else(|| Error::usage("--resume needs -o with a regular file"))?;
        let beside = |suffix: &str| PathBuf::from(OsString::from_iter([destination.as_os_str(), suffix.as_ref()]));
        let (partial_path, checkpoint_path) = (beside(".partial"), beside(".checkpoint"));
        Output::path(&partial_path).spare(inputs)?;
        Output::path(&checkpoint_path).spare(inputs)?;
        let inputs = inputs.iter().map(fingerprint).collect::<Result<_>>()?;
        let (output, position, tally) = Default::default();
        let checkpoint = Checkpoint { format_version: FORMAT_VERSION, options, inputs, output, position, tally };

        let failed = |error| Error::io(partial_path.display(), error);
        let has_partial = partial_path.exists();
        let partial =
            File::options().read(true).write(true).create(true).truncate(false).open(&partial_path).map_err(failed)?;
        if matches!(partial.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(Error::usage(format_args!("{}: another run is writing this file", partial_path.display())));
        }
        Staged::inherit_permissions(&partial, &destination);
        let written = Digest::default();
        let mut resumable =
            Resumable { destination, partial_path, checkpoint_path, partial, written, checkpoint, saved_at: None };
        if !has_partial {
            _ = fs::remove_file(&resumable.checkpoint_path);
        } else if resumable.checkpoint_path.exists() {
            resumable.restore()?;
        }
        let Resumable { partial, partial_path, written, .. } = &resumable;
        partial.set_len(written.bytes).map_err(|error| Error::io(partial_path.display(), error))?;
        Ok(resumable)
    }

    fn restore(&mut self) -> Result<()> {
        let path = self.checkpoint_path.display();
        let refuse = |cause: &str| Error::usage(format_args!("cannot resume: {cause}. To start again, delete {path}"));
        let text = fs::read(&self.checkpoint_path).map_err(|error| Error::io(&path, error))?;
        let saved: Value = serde_json::from_slice(&text).unwrap_or_default();
        if saved["format_version"].as_u64().is_some_and(|version| version > FORMAT_VERSION) {
            return Err(refuse("the checkpoint is from a later release"));
        }
        let saved = Checkpoint::deserialize(saved).map_err(|_| refuse("the checkpoint is damaged"))?;
        if saved.inputs != self.checkpoint.inputs {
            return Err(refuse("the input has changed since the checkpoint"));
        }
        if let Some(option) = first_difference(&saved.options, &self.checkpoint.options) {
            return Err(refuse(&format!("the options have changed since the checkpoint ({option})")));
        }
        let finished = Digest::of((&self.partial).take(saved.output.bytes));
        self.written = finished.map_err(|error| Error::io(self.partial_path.display(), error))?;
        if self.written.fingerprint() != saved.output {
            return Err(refuse(&format!("{} has changed since the checkpoint", self.partial_path.display())));
        }
        self.checkpoint = saved;
        Ok(())
    }

    /// Where the earlier runs got to, what they counted, and whether they wrote anything.
    pub fn start(&self) -> (Position, Tally, bool) {
        (self.checkpoint.position, self.checkpoint.tally.clone(), self.written.bytes > 0)
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.written.update(bytes);
        self.partial.write_all(bytes).map_err(|error| Error::io(self.partial_path.display(), error))
    }

    /// Notes that all that has been written is finished work, up to `position`.
    pub fn reach(&mut self, position: Position, tally: &Tally) {
        (self.checkpoint.output, self.checkpoint.position) = (self.written.fingerprint(), position);
        self.checkpoint.tally.clone_from(tally);
    }

    pub fn save_if_due(&mut self) -> Result<()> {
        if self.checkpoint.position == Position::default() || self.saved_at.is_some_and(|at| at.elapsed() < INTERVAL) {
            return Ok(());
        }
        self.saved_at = Some(Instant::now());
        save(&self.checkpoint, &self.checkpoint_path).map_err(|error| Error::io(self.checkpoint_path.display(), error))
    }

    pub fn commit(self) -> Result<()> {
        // A checkpoint that is left alone by a kill just here is ignored.
        fs::rename(&self.partial_path, &self.destination)
            .map_err(|error| Error::io(self.destination.display(), error))?;
        _ = fs::remove_file(&self.checkpoint_path);
        Ok(())
    }
}

impl Drop for Resumable {
    fn drop(&mut self) {
        if !self.checkpoint_path.exists() {
            _ = fs::remove_file(&self.partial_path);
        }
    }
}

fn save(checkpoint: &Checkpoint, path: &Path) -> io::Result<()> {
    let mut file = Staged::file(path.to_owned())?;
    file.write_all(&serde_json::to_vec_pretty(checkpoint)?)?;
    file.commit()
}

fn fingerprint(input: &Input) -> Result<Fingerprint> {
    let cannot = || Error::usage(format_args!("{}: --resume needs inputs that are regular files", input.name()));
    let digest = File::open(input.regular_file().ok_or_else(cannot)?).and_then(Digest::of);
    Ok(digest.map_err(|error| Error::io(input.name(), error))?.fingerprint())
}

/// A missing option counts as `null`, so that a later release can add one and still read older checkpoints.
fn first_difference(saved: &Value, current: &Value) -> Option<String> {
    let mut keys = [saved, current].into_iter().filter_map(Value::as_object).flat_map(|options| options.keys());
    keys.find(|&key| saved[key] != current[key]).map(|key| format!("{key} was {}", saved[key]))
}
