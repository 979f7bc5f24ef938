//! The size and the symbols of a file's grids, in any format.

use std::iter;

use super::{FIRST_BYTES, SAMPLE_ROWS};
use crate::{
    ParseError, Shape,
    error::{Error, ErrorKind, Result},
    formats::syntax::line,
    grid::{Finder, Notation, Stated},
};

/// The most text that is searched for grids. That takes a pass for each size and set of symbols.
const MAX_SEARCHED_BYTES: usize = 256 << 10;

/// The notation in which most rows of a sample can be read, with 9x9 winning a tie.
///
/// `texts` are the sample, whole or field by field, and `count` gives its sound rows in some notation.
pub(crate) fn find(texts: &[&[u8]], stated: Stated, count: impl Fn(Notation) -> Result<usize>) -> Result<Notation> {
    let usual = stated.or_classic();
    if stated.shape.is_some() && stated.symbols.is_some() && usual.shape != Shape::CLASSIC {
        return Ok(usual);
    }
    let sound = count(usual).unwrap_or(0);
    if sound > SAMPLE_ROWS / 2 && !stated.leaves_symbols_open() {
        return Ok(usual);
    }
    // Clues are pencilmarks too, so those must be the lesser part.
    let pencilmarks = Notation { has_pencilmarks: true, ..usual };
    if usual == (Notation { blank: usual.blank, ..Notation::CLASSIC }) && count(pencilmarks).unwrap_or(0) > 2 * sound {
        return Ok(pencilmarks);
    }
    match search(texts, stated) {
        Ok(Some(found)) if found.shape == usual.shape => {
            Ok(if stated.leaves_symbols_open() || sound == 0 { found } else { usual })
        }
        Ok(Some(found)) if sound == 0 || count(found).is_ok_and(|rows| rows > sound) => Ok(found),
        Err(error @ ParseError::Ambiguous(..)) if sound == 0 || stated.leaves_symbols_open() => {
            Err(Error::usage(format_args!("{error}; say which")).see("symbols"))
        }
        Err(error) if sound == 0 => Err(Error::new(ErrorKind::Input, format_args!("its grids have {error}"))),
        _ => Ok(usual),
    }
}

fn search(texts: &[&[u8]], stated: Stated) -> Result<Option<Notation>, ParseError> {
    for mut room in [FIRST_BYTES, MAX_SEARCHED_BYTES] {
        let start_of = |text: &&[u8]| {
            let start = crate::text::decode(&text[..text.len().min(room)]);
            room = room.saturating_sub(text.len());
            // In a JSON list these are blanks.
            start.replace("null", ".").replace("\"\"", ".")
        };
        let starts: Vec<String> = texts.iter().map(start_of).collect();
        let found = Finder::detect(stated, &starts.iter().map(String::as_bytes).collect::<Vec<_>>())?;
        // The finder passes over what could be words, and knows nothing larger than 16x16.
        let pieces = || starts.iter().flat_map(|text| pieces_of(text)).take(4 * SAMPLE_ROWS).collect::<Vec<_>>();
        if let Some(found) = found.map_or_else(|| stated.detect(&pieces()), |found| Ok(Some(found)))? {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

/// The parts of a text that may each be one grid: the first nested list, the first square of lines, each line and each
/// field.
fn pieces_of(text: &str) -> impl Iterator<Item = &[u8]> {
    let list = text.find("[[").and_then(|start| text[start..].split_inclusive("]]").next());
    let rows = || text.lines().filter(|row| row.len() > Shape::MAX_SIDE && line::filler(row.as_bytes()).is_none());
    let square = rows().next().and_then(|first| {
        let words = first.split([' ', ',', ';', '\t', '|']).filter(|word| !word.is_empty()).count();
        let last = rows().nth(if words > Shape::MAX_SIDE { words } else { first.len() } - 1)?;
        let offset = |row: &str| row.as_ptr().addr() - text.as_ptr().addr();
        Some(&text[offset(first)..offset(last) + last.len()])
    });
    let lines = text.lines().flat_map(|line| iter::once(line).chain(line.split([',', ';', '\t', '"'])));
    list.into_iter().chain(square).chain(lines).filter(|piece| piece.len() >= 16).map(str::as_bytes)
}
