//! A model's answers, and how they line up with the rows.

mod array;
mod columns;
mod lines;
mod loaded;
mod replies;
mod start;
mod table;

use std::io::{BufReader, Cursor, Read};

pub(super) use loaded::{Key, Loaded, Understood, key_of, no_puzzles};
use start::Start;

use super::survey::{Rereadable, Survey};
use crate::{
    Input, Run,
    error::{Error, Result},
    formats::{Raw, npy},
    mark::Tokens,
};

/// Enough of a text to tell what it is.
const START_BYTES: u64 = 1 << 20;

/// A model's answers, for [`Score`](crate::commands::Score).
pub(super) struct Predictions {
    pub input: Input,
    pub column: Option<String>,
    pub tokens: Option<Tokens>,
}

impl Predictions {
    pub(super) fn load(self, survey: Survey, run: &Run<'_>) -> Result<Loaded> {
        let Predictions { input, column, tokens } = self;
        let file = Rereadable::new(input)?;
        let (name, input) = (&file.name, file.open()?);
        let failed = |error| Error::input(name, error);
        let is_folder = input.as_path().is_some_and(|path| path.is_dir());
        let text = match (!is_folder).then(|| Raw::open(input)).transpose()? {
            Some(Raw::Array(bytes)) => {
                return array::read(name, None, npy::Array::open(bytes).map_err(failed)?, tokens, survey);
            }
            Some(Raw::Seekable(zip)) => match npy::Archive::open(&zip).map_err(failed)? {
                Some(archive) => return array::read_member(name, archive, column.as_deref(), tokens, survey),
                None => None,
            },
            Some(Raw::Text(text)) => Some(text),
            None => None,
        };
        if tokens.is_some() {
            return Err(Error::usage("only a NumPy array has tokens, and this is not one").at(name).see("tokens"));
        }
        let Some(mut text) = text else { return table::read(file.open()?, None, column, survey, run) };
        let mut start = Vec::new();
        (&mut text).take(START_BYTES).read_to_end(&mut start).map_err(|error| Error::io(name, error))?;
        match Start::of(&start, column.is_some(), survey.notation) {
            Start::Lines if survey.is_joined => Err(no_puzzles(name)),
            Start::Lines => {
                let text = BufReader::with_capacity(1 << 16, Cursor::new(start).chain(text));
                lines::read(name, text, survey, |lines| run.report(lines))
            }
            Start::Rows(format) => table::read(file.open()?, format, column, survey, run),
        }
    }
}
