//! Predictions that are an array of tokens.

use super::loaded::{Loaded, Record, Understood, wrong_count};
use crate::{
    commands::score::survey::Survey,
    error::{Error, Result},
    formats::npy::{Archive, Array},
    mark::Tokens,
    table::find_column,
    text::plural,
};

/// More rows than this after the last puzzle's are no padding.
const MAX_PADDING: usize = 1 << 16;

/// The rows that are read at once. The first of them say what the tokens mean.
const BLOCK_ROWS: usize = 1 << 16;

/// Reads the chosen array of an archive, or else the one whose name says so, or else the only one.
pub(super) fn read_member(
    name: &str,
    mut archive: Archive,
    chosen: Option<&str>,
    tokens: Option<Tokens>,
    survey: Survey,
) -> Result<Loaded> {
    let names: Vec<Vec<u8>> = archive.names.iter().map(|name| name.clone().into_bytes()).collect();
    let named: Vec<usize> = (0..names.len()).filter(|&index| archive.names[index].contains("pred")).collect();
    let index = match (chosen, &named[..]) {
        (Some(chosen), _) => find_column(&names, chosen),
        (None, &[only]) => Ok(only),
        (None, _) if names.len() == 1 => Ok(0),
        (None, _) => Err(Error::usage(format_args!("choose the predictions among {}", archive.names.join(", ")))),
    };
    let index = index.map_err(|error| error.at(name).see("prediction_column"))?;
    let member = archive.names[index].clone();
    read(name, Some(member), archive.array(index).map_err(|error| Error::input(name, error))?, tokens, survey)
}

pub(super) fn read(
    name: &str,
    member: Option<String>,
    mut array: Array<'_>,
    mut tokens: Option<Tokens>,
    Survey { rows, notation }: Survey,
) -> Result<Loaded> {
    let (failed, mut loaded) = (|error| Error::input(name, error), Loaded::new(name, notation));
    let (count, sides) = array.shape().split_first().map_or((1, &[][..]), |(&count, sides)| (count, sides));
    let (width, kept) = (sides.iter().product::<u64>() as usize, count.min((rows + MAX_PADDING) as u64) as usize);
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
