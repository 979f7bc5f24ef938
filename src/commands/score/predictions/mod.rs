//! A model's answers, read into memory.

mod array;
mod columns;
mod fields;
mod format;
mod loaded;
mod names;
mod rows;

use std::io::Read;

use format::{START_BYTES, format_of};
pub(super) use loaded::{Key, Loaded, Understood, key_of, no_puzzles, wrong_count};

use super::{
    Score,
    survey::{Rereadable, Survey},
};
use crate::{
    commands::run::Run,
    error::{Error, Result},
    files::Input,
    formats::{Raw, npy},
};

pub(super) fn load(input: Input, options: &Score, survey: &Survey, run: &Run<'_>) -> Result<Loaded> {
    let file = Rereadable::new(input)?;
    let (name, input) = (&file.name, file.open()?);
    let failed = |error| Error::input(name, error);
    let is_folder = input.as_path().is_some_and(|path| path.is_dir());
    let mut format = None;
    match (!is_folder).then(|| Raw::open(input)).transpose()? {
        Some(Raw::Array(_)) if options.join => return Err(no_puzzles(name)),
        Some(Raw::Array(bytes)) => {
            let array = npy::Array::open(bytes).map_err(failed)?;
            return array::read(name, None, array, options.tokens, survey.notation, survey.rows);
        }
        Some(Raw::Seekable(zip)) => {
            if let Some(archive) = npy::Archive::open(&zip).map_err(failed)? {
                return array::read_member(name, archive, options, survey);
            }
        }
        Some(Raw::Text(text)) => {
            let mut start = Vec::new();
            text.take(START_BYTES).read_to_end(&mut start).map_err(|error| Error::io(name, error))?;
            format = format_of(&start, options.prediction_column.is_some(), survey.notation);
        }
        None => {}
    }
    if options.tokens.is_some() {
        return Err(Error::usage("only a NumPy array has tokens, and this is not one").at(name).see("tokens"));
    }
    rows::read(file.open()?, format, options, survey, run)
}
