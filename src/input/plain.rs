//! A plain line: a puzzle, and perhaps a note after it.

use super::looks::trimmed;
use crate::{Grid, ParseError, grid::cell_value};

/// The puzzle's text, and the note.
pub(super) fn split(line: &[u8]) -> (&[u8], &[u8]) {
    let line = trimmed(line);
    let unquoted = line.strip_prefix(b"\"").and_then(|rest| rest.strip_suffix(b"\""));
    let line = unquoted.filter(|inside| !inside.contains(&b'"')).unwrap_or(line);
    match note_start(line) {
        Some(at) => {
            let note = line[at..].trim_ascii_start();
            let note = if let [b',' | b';' | b':' | b'|', rest @ ..] = note { rest.trim_ascii_start() } else { note };
            (line[..at].trim_ascii_end(), note)
        }
        None => (line, &[]),
    }
}

pub(super) fn parse(line: &[u8]) -> Result<Grid, ParseError> {
    Grid::parse(split(line).0)
}

fn note_start(line: &[u8]) -> Option<usize> {
    let is_break = |byte: &u8| byte.is_ascii_whitespace() || b",;:|#".contains(byte) || *byte == 0xa0 || *byte == 0xc2;
    let first_break = line.iter().position(is_break)?;
    if first_break >= 81 {
        return Some(first_break);
    }
    // Where the cells are spaced out, only a word starts a note: one more number could be one more cell.
    let word =
        line.iter().position(|&byte| byte == b'#' || byte.is_ascii_alphabetic() && cell_value(byte).is_none())?;
    let cells = line[..word].iter().filter(|&&byte| cell_value(byte).is_some()).count();
    (cells > 70 && (line[word] == b'#' || is_break(&line[word - 1]))).then_some(word)
}
