//! The size and the symbols of a file's grids, in any format.

use std::{borrow::Cow, iter};

use super::{FIRST_BYTES, SAMPLE_ROWS};
use crate::{
    error::{Error, ErrorKind, Result},
    formats::syntax::line,
    grid::{Finder, Guess, Notation, Shape, Stated},
};

/// The most text that is searched for grids. That takes a pass for each size and set of symbols.
const MAX_SEARCHED_BYTES: usize = 256 << 10;

/// The notation in which most rows of a sample can be read, with 9x9 winning a tie.
///
/// `texts` are the sample, whole or field by field, and `count` gives the records that are a grid or a row of
/// one in some notation. The grids that are found in the texts only suggest what to try.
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
    for room in [FIRST_BYTES, MAX_SEARCHED_BYTES] {
        let starts = starts_of(texts, room);
        let records: Vec<&[u8]> = starts.iter().flat_map(|text| records_of(text)).take(4 * SAMPLE_ROWS).collect();
        let squares: Vec<&[u8]> = starts.iter().filter_map(|text| first_square(text)).collect();
        let guesses = [
            Finder::detect(stated, &starts.iter().map(String::as_bytes).collect::<Vec<_>>()),
            stated.guess(&records),
            stated.guess(&squares).filter(|guess| guess.is_plausible),
        ];
        // Sixteen 4x4 puzzles also read as a 16x16 grid, but as one that is full of repeats.
        let weight = |guess: &Guess| count(guess.notation).unwrap_or(0) << u32::from(guess.is_plausible);
        let best = guesses.into_iter().flatten().rev().map(|guess| (weight(&guess), guess)).max_by_key(|each| each.0);
        if sound == 0 && best.is_none_or(|best| best.0 == 0) {
            let refusal = |error| Error::new(ErrorKind::Input, format_args!("its grids have {error}"));
            stated.refuse_oversize(&[records, squares].concat()).map_err(refusal)?;
        }
        // The reader may know what else it needs, as for grids inside prompts.
        let has_advice = |guess: Guess| sound == 0 && guess.is_plausible && count(guess.notation).is_err();
        match best {
            Some((weight, guess)) if weight > 2 * sound || stated.leaves_symbols_open() || has_advice(guess) => {
                return guess
                    .certain()
                    .map_err(|error| Error::usage(format_args!("{error}; say which")).see("symbols"));
            }
            None if texts.iter().map(|text| text.len()).sum::<usize>() > room => {}
            _ => break,
        }
    }
    Ok(usual)
}

/// So many bytes of the texts, with a dot for each blank that only JSON or a spreadsheet would know for one.
fn starts_of(texts: &[&[u8]], mut room: usize) -> Vec<String> {
    let start_of = |text: &&[u8]| {
        let start = (room > 0).then(|| crate::text::decode(&text[..text.len().min(room)]))?;
        room = room.saturating_sub(text.len());
        let start = start.replace("null", ".").replace("\"\"", ".").replace("\\n", "\n").replace("\r\n", "\n");
        Some(start.split(['\n', '\r']).map(with_empty_cells_filled).collect::<Vec<_>>().join("\n"))
    };
    texts.iter().map_while(start_of).collect()
}

fn with_empty_cells_filled(line: &str) -> Cow<'_, str> {
    let cells = || line.split([',', ';', '\t']).map(|cell| cell.trim_matches([' ', '"']));
    if cells().count() < 4 || cells().any(|cell| cell.len() > "16.0".len() || cell.contains(['[', ']'])) {
        return line.into();
    }
    cells().map(|cell| if cell.is_empty() { "." } else { cell }).collect::<Vec<_>>().join(",").into()
}

/// The parts of a text that may each be one grid: the first nested list, each quoted block, each line and each field.
fn records_of(text: &str) -> impl Iterator<Item = &[u8]> {
    let list = text.find("[[").and_then(|start| text[start..].split_inclusive("]]").next());
    let blocks = text.split('"').skip(1).step_by(2).filter(|block| block.contains('\n'));
    let lines = text.lines().flat_map(|line| iter::once(line).chain(line.split([',', ';', '\t', '"'])));
    list.into_iter().chain(blocks).chain(lines).filter(|piece| piece.len() >= 16).map(str::as_bytes)
}

/// As many lines as the first has cells. The finder knows nothing larger than 16x16, and wants gaps between grids.
fn first_square(text: &str) -> Option<&[u8]> {
    let is_size = |row: &str| row.split(' ').count() == 2 && row.len() <= "16 16".len();
    let mut rows = text.lines().filter(|row| row.len() >= 4 && !is_size(row) && line::filler(row.as_bytes()).is_none());
    let first = rows.next()?;
    let words = first.split([' ', ',', ';', '\t', '|']).filter(|word| !word.is_empty()).count();
    let last = rows.nth(if words >= 4 { words } else { first.len() } - 2)?;
    let offset = |row: &str| row.as_ptr().addr() - text.as_ptr().addr();
    Some(&text.as_bytes()[offset(first)..offset(last) + last.len()])
}
