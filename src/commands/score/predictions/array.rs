//! Predictions that are an array of tokens.

use super::{
    loaded::{Key, Loaded, Record, Understood, key_of, no_puzzles, wrong_count},
    names::puzzle_column,
};
use crate::{
    commands::score::{Score, survey::Survey},
    error::{Error, Result},
    formats::npy::{Archive, Array},
    grid::{Notation, Shape},
    mark::{Answers, Tokens},
    table::find_column,
    text::plural,
};

/// More rows than this after the last puzzle's are no padding.
const MAX_PADDING: usize = 1 << 16;

/// The rows that are read at once. The first of them say what the tokens mean.
const BLOCK_ROWS: usize = 1 << 16;

/// Reads the chosen array of an archive, or else the one whose name says so, or else the only one.
pub(super) fn read_member(name: &str, mut archive: Archive, options: &Score, survey: &Survey) -> Result<Loaded> {
    let names: Vec<Vec<u8>> = archive.names.iter().map(|name| name.clone().into_bytes()).collect();
    let named: Vec<usize> = (0..names.len()).filter(|&index| archive.names[index].contains("pred")).collect();
    let index = match (&options.prediction_column, &named[..]) {
        (Some(chosen), _) => find_column(&names, chosen),
        (None, &[only]) => Ok(only),
        (None, _) if names.len() == 1 => Ok(0),
        (None, _) => Err(Error::usage(format_args!("choose the predictions among {}", archive.names.join(", ")))),
    };
    let index = index.map_err(|error| error.at(name).see("prediction_column"))?;
    let member = archive.names[index].clone();
    let failed = |error| Error::input(name, error);
    let mut keys = Vec::new();
    if options.join {
        let inputs = puzzle_column(&archive.names).ok_or_else(|| no_puzzles(name))?;
        keys = read_keys(name, archive.array(inputs).map_err(failed)?, survey.notation.shape)?;
    }
    let rows = if options.join { keys.len() } else { survey.rows };
    let array = archive.array(index).map_err(failed)?;
    let mut loaded = read(name, Some(member), array, options.tokens, survey.notation, rows)?;
    for (record, key) in loaded.records.iter_mut().zip(keys) {
        record.puzzle = Some(key);
    }
    Ok(loaded)
}

/// The puzzles that are saved beside the predictions, less the rows of zeros that pad them.
fn read_keys(name: &str, mut array: Array<'_>, shape: Shape) -> Result<Vec<Key>> {
    let (count, width) = dimensions(&array);
    let (mut keys, mut tokens, mut rows) = (Vec::new(), None, 0);
    while (keys.len() as u64) < count {
        let block = BLOCK_ROWS.min((count - keys.len() as u64) as usize);
        let values = array.read_numbers(block).map_err(|error| Error::input(name, error))?;
        // Among classes, a blank would have no token.
        let own = || if Tokens::detect(shape, &values) == Tokens::Hrm { Tokens::Hrm } else { Tokens::Digits };
        let mut puzzles = Answers::new(shape);
        puzzles.push_array(&values, width, Some(*tokens.get_or_insert_with(own))).map_err(|error| error.at(name))?;
        let last = values.iter().rposition(|&token| token != 0);
        rows = last.map_or(rows, |last| keys.len() + last / width + 1);
        keys.extend((0..block).filter_map(|row| puzzles.get(row)).map(key_of));
    }
    keys.truncate(rows);
    Ok(keys)
}

/// The number of rows, and of values in each.
fn dimensions(array: &Array<'_>) -> (u64, usize) {
    array.shape().split_first().map_or((1, 1), |(&count, sides)| (count, sides.iter().product::<u64>() as usize))
}

pub(super) fn read(
    name: &str,
    member: Option<String>,
    mut array: Array<'_>,
    mut tokens: Option<Tokens>,
    notation: Notation,
    rows: usize,
) -> Result<Loaded> {
    let (failed, mut loaded) = (|error| Error::input(name, error), Loaded::new(name, notation));
    let (count, width) = dimensions(&array);
    let kept = count.min((rows + MAX_PADDING) as u64) as usize;
    loaded.answers.push_array(&[], width, tokens).map_err(|error| error.at(name))?;
    while loaded.answers.len() < kept {
        // Padding must have no say in what the tokens mean.
        let end = if loaded.answers.len() < rows { rows.min(kept) } else { kept };
        let values = array.read_numbers(BLOCK_ROWS.min(end - loaded.answers.len())).map_err(failed)?;
        tokens = Some(loaded.answers.push_array(&values, width, tokens)?);
    }
    if count != rows as u64 {
        if count > kept as u64 || !loaded.answers.drop_padding(rows) {
            return Err(wrong_count(name, count, rows, ""));
        }
        loaded.warning = Some(format!("{name}: {} at its end left out as padding", plural(count - rows as u64, "row")));
    }
    array.finish().map_err(failed)?;
    let first = tokens.unwrap_or(Tokens::Digits).first();
    loaded.reading = Understood::Tokens(member, first, first + notation.shape.side() as u8 - 1);
    loaded.records = (1..=rows).map(|end| Record { line: end as u64, puzzle: None, end }).collect();
    Ok(loaded)
}
