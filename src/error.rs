//! Why a run could not start or finish. A bad row is not an error: it gets a status, and the run goes on.

use std::{fmt, io};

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
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Error {
        Error { kind, message: crate::text::printable(&message.to_string()).into_owned() }
    }

    pub(crate) fn usage(message: impl fmt::Display) -> Error {
        Error::new(ErrorKind::Usage, message)
    }

    /// `place` is a file, or `file:line`.
    pub(crate) fn input(place: impl fmt::Display, cause: impl fmt::Display) -> Error {
        Error::new(ErrorKind::Input, format_args!("{place}: {cause}"))
    }

    pub(crate) fn io(place: impl fmt::Display, error: io::Error) -> Error {
        Error::new(ErrorKind::Io(error.kind()), format_args!("{place}: {error}"))
    }

    pub(crate) fn interrupted() -> Error {
        Error::new(ErrorKind::Interrupted, "interrupted")
    }
}
