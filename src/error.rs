//! Why a run could not start or finish. A bad row is not an error: it gets a status, and the run goes on.

use std::{
    fmt, io,
    panic::{RefUnwindSafe, UnwindSafe},
};

use crate::text::printable;

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The options are impossible, or do not fit the input.
    Usage,
    /// An input cannot be read as puzzles: it is binary, or its layout is unclear.
    Input,
    /// Reading or writing failed.
    Io(io::ErrorKind),
    /// The request is possible, but was not met in a reasonable time.
    GaveUp,
    /// A contestant in a benchmark gave a wrong answer.
    WrongAnswer,
    /// The run was stopped from outside.
    Interrupted,
    /// A worker panicked.
    Internal,
}

/// Why a run could not start or finish. The message names the place, the cause and, if there is one, the way out.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    setting: Option<&'static str>,
    source: Option<Box<dyn std::error::Error + Send + Sync>>,
    /// What the run had to say of its bad rows, if it had found one by then.
    pub(crate) earlier_faults: Option<Box<str>>,
}

// The source is only ever read, so a panic cannot leave it half changed.
impl UnwindSafe for Error {}
impl RefUnwindSafe for Error {}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The setting that is at fault or would help, in snake case, such as `column`. A value may follow, after a space.
    pub fn setting(&self) -> Option<&'static str> {
        self.setting
    }

    pub(crate) fn see(self, setting: &'static str) -> Error {
        Error { setting: Some(setting), ..self }
    }

    pub(crate) fn after_faults(self, alerts: String) -> Error {
        Error { earlier_faults: Some(alerts.into()), ..self }
    }

    pub(crate) fn caused_by(self, source: impl std::error::Error + Send + Sync + 'static) -> Error {
        Error { source: Some(Box::new(source)), ..self }
    }

    /// Puts a file, or `file:line`, before the message.
    pub(crate) fn at(self, place: impl fmt::Display) -> Error {
        Error { message: format!("{}: {}", printable(&place.to_string()), self.message), ..self }
    }

    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Error {
        Error {
            kind,
            message: printable(&message.to_string()).into_owned(),
            setting: None,
            source: None,
            earlier_faults: None,
        }
    }

    pub(crate) fn usage(message: impl fmt::Display) -> Error {
        Error::new(ErrorKind::Usage, message)
    }

    /// `place` is a file, or `file:line`.
    pub(crate) fn input(place: impl fmt::Display, cause: impl fmt::Display) -> Error {
        Error::new(ErrorKind::Input, cause).at(place)
    }

    pub(crate) fn io(place: impl fmt::Display, error: io::Error) -> Error {
        Error::new(ErrorKind::Io(error.kind()), &error).at(place).caused_by(error)
    }

    pub(crate) fn interrupted() -> Error {
        Error::new(ErrorKind::Interrupted, "interrupted")
    }
}
