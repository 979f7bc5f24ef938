//! What one line of a file of nine-line grids is.

use super::looks;
use crate::{
    grid::{cell_value, is_cell, is_rule, is_separator},
    text::decode,
};

pub(super) enum Line {
    Row([u8; 9]),
    /// A row that is not nine cells, and why.
    BadRow(String),
    /// A whole puzzle on one line, sound or not.
    Puzzle,
    Blank,
    Rule,
    Label,
}

/// The marks that a file is known to use for blanks. Nine dashes are a row only where a dash is a blank.
#[derive(Default)]
pub(super) struct Blanks(Vec<u8>);

/// Stands for an empty field, as a spreadsheet saves a blank.
const EMPTY_FIELD: u8 = b',';

impl Blanks {
    pub fn learn(&mut self, line: &[u8]) {
        let Some(marks) =
            nine_marks(&decode(looks::trimmed(line))).filter(|marks| marks.iter().any(u8::is_ascii_digit))
        else {
            return;
        };
        for mark in marks {
            if !self.0.contains(&mark) {
                self.0.push(mark);
            }
        }
    }

    pub fn classify(&self, line: &[u8]) -> Line {
        let text = decode(line);
        let marks = nine_marks(if line.contains(&b'\t') { &text } else { text.trim_matches(['\u{feff}', '\x1a']) });
        match marks {
            Some(marks) if marks.iter().any(|mark| !b"-_*,".contains(mark) || self.0.contains(mark)) => {
                Line::Row(marks.map(|mark| cell_value(mark).unwrap_or(0)))
            }
            _ if looks::is_blank(line) => Line::Blank,
            _ if is_rule(&text) => Line::Rule,
            _ if looks::is_placeholder(line) => Line::Puzzle,
            _ if looks::is_filler(line) => Line::Label,
            _ => classify_odd(line, &text),
        }
    }
}

/// Whether a line is a row of a grid, whatever marks the rest of its file uses.
pub(super) fn is_row(line: &[u8]) -> bool {
    !looks::has_whole_grid(line) && matches!(Blanks::default().classify(line), Line::Row(_))
}

/// The nine cells of a row, as they are written.
fn nine_marks(line: &str) -> Option<[u8; 9]> {
    let mark = |c: char| u8::try_from(c).ok().filter(|&byte| cell_value(byte).is_some());
    let plain = || exactly_nine(line.chars().filter(|&c| !is_separator(c) && c != ':' && c != '+').map(mark));
    let in_fields = |delimiter: char| {
        exactly_nine(line.split(delimiter).map(|field| match field.trim_matches([' ', '"']).as_bytes() {
            [] => Some(EMPTY_FIELD),
            &[byte] | &[byte, b'.', b'0'] => mark(byte.into()),
            _ => None,
        }))
    };
    plain().or_else(|| [',', ';', '\t'].into_iter().find_map(in_fields))
}

fn exactly_nine(mut marks: impl Iterator<Item = Option<u8>>) -> Option<[u8; 9]> {
    let mut nine = [0; 9];
    for slot in &mut nine {
        *slot = marks.next()??;
    }
    marks.next().is_none().then_some(nine)
}

fn classify_odd(line: &[u8], text: &str) -> Line {
    let symbols: Vec<char> = text.chars().filter(|&c| !is_separator(c)).collect();
    let cells = symbols.iter().filter(|&&c| is_cell(c)).count();
    let is_word = |pair: &[char]| pair[0] != pair[1] && pair.iter().all(|&c| c.is_alphabetic() && !is_cell(c));
    let has_word = symbols.windows(2).any(is_word);
    let starts_with_word = symbols.windows(2).next().is_some_and(is_word);
    match text.chars().enumerate().find(|&(_, c)| !is_cell(c) && !is_separator(c)) {
        _ if cells > 40 && looks::resembles_puzzle(line) => Line::Puzzle,
        _ if symbols.is_empty() => Line::Rule,
        None => Line::BadRow(format!("has {cells} cells, not 9")),
        Some(_) if starts_with_word || (has_word || symbols.len() <= 4) && cells * 3 <= symbols.len() * 2 => {
            Line::Label
        }
        Some((index, c)) => {
            Line::BadRow(format!("has {c:?} at position {}, which is not a digit or a blank", index + 1))
        }
    }
}

/// The side of the grids, if these lines are the rows of a puzzle of another size.
pub(super) fn other_side(lines: &[&[u8]]) -> Option<usize> {
    let rows: Vec<_> = lines.iter().filter(|line| !looks::is_filler(line)).map(|line| decode(line)).collect();
    let width = |row: &str| {
        let words: Vec<_> = row.split(is_separator).filter(|word| !word.is_empty()).collect();
        if words.iter().all(|word| word.len() <= 2) && words.len() > 3 { words.len() } else { words.concat().len() }
    };
    // Sixteen lines of sixteen small digits are sixteen 4x4 puzzles.
    let has_large_digit = rows.iter().any(|row| row.contains(|c: char| c.is_ascii_alphanumeric() && c > '4'));
    let is_square = |side: usize| rows.iter().take(side + 2).filter(|row| width(row) == side).count() >= side;
    [4, 6, 12, 16, 25].into_iter().find(|&side| is_square(side) && (side != 16 || has_large_digit))
}
