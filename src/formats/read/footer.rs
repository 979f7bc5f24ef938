//! Which records may stand after the last row.

use super::Context;
use crate::{
    formats::syntax::{fields_of, line},
    table::{InputLayout, Skip},
    text::{decode, is_placeholder, trimmed},
};

/// A number of this many characters may be a puzzle that has lost its leading zeros.
const LONG_NUMBER: usize = 20;

/// A record that is no row if no row follows it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trailer {
    Filler(Skip),
    Footer,
}

impl Trailer {
    pub fn of(record: &[u8], context: &Context) -> Option<Trailer> {
        let Context { schema, dialect, reading, .. } = context;
        if line::has_prefix(record, reading.comment.as_ref()) {
            return Some(Trailer::Filler(Skip::Comment));
        }
        if !dialect.has_puzzles || line::whole_grids(record, schema.notation).next().is_some() {
            return None;
        }
        let is_table = matches!(schema.layout, InputLayout::Table { delimiter } if delimiter != b' ');
        let fields = if is_table { fields_of(record, dialect) } else { vec![record.to_vec()] };
        match line::filler(record) {
            Some(Skip::Empty) if reading.keep_empty => None,
            Some(Skip::Comment) if fields.iter().skip(1).any(|field| is_puzzle_cell(field, context)) => None,
            Some(Skip::Comment) if line::holds_grid(record, schema.notation) => None,
            Some(kind) => Some(Trailer::Filler(kind)),
            None if schema.layout.is_json() && matches!(trimmed(record), [b'{' | b'[', ..]) => None,
            None if fields.len() == 1 => is_sentence(record, context).then_some(Trailer::Footer),
            None => is_note_or_total(&fields, context).then_some(Trailer::Footer),
        }
    }
}

/// Whether a cell holds a grid, a damaged one or a placeholder.
pub(super) fn is_puzzle_cell(cell: &[u8], context: &Context) -> bool {
    is_placeholder(cell) || line::holds_grid(cell, context.schema.notation)
}

/// One word alone may be a value gone wrong.
fn is_sentence(text: &[u8], context: &Context) -> bool {
    trimmed(text).contains(&b' ') && line::is_title(text, context.schema.notation)
}

/// A note has some words in its first cell, and nothing else. A total has a short number in the puzzle's cell, and no
/// id in its first.
fn is_note_or_total(fields: &[Vec<u8>], context: &Context) -> bool {
    let (first, column) = (decode(trimmed(&fields[0])), context.schema.puzzle.column);
    if fields[1..].iter().all(|field| trimmed(field).is_empty()) {
        // Two capitalised words before an empty cell may be somebody's name, in a row with no puzzle.
        let words: Vec<&str> = first.split(' ').collect();
        let is_name =
            words.len() == 2 && words.iter().all(|word| word.starts_with(char::is_uppercase) && !word.ends_with(':'));
        return !context.reading.keep_empty && !is_name && is_sentence(&fields[0], context);
    }
    let cell = fields.get(column).map_or(&[][..], |cell| trimmed(cell));
    let is_sum = line::is_number(cell) && cell.len() < LONG_NUMBER && !line::holds_grid(cell, context.schema.notation);
    is_sum && !first.contains(|c: char| c.is_ascii_digit())
}
