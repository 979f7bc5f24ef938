//! Which records may stand after the last row.

use super::Context;
use crate::{
    formats::syntax::{fields_of, line},
    table::{Layout, Skip},
    text::{decode, is_placeholder, trimmed},
};

/// What a spreadsheet's last row is called, and what ends a list. Any other lone word is a value gone wrong.
const CLOSING_WORDS: [&str; 9] =
    ["total", "totals", "subtotal", "grand total", "sum", "count", "average", "end", "eof"];

/// A record that is no row if no row follows it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trailer {
    Filler(Skip),
    Footer,
}

impl Trailer {
    pub fn of(record: &[u8], context: &Context) -> Option<Trailer> {
        let Context { schema, dialect, reading } = context;
        if line::has_prefix(record, reading.comment.as_ref()) {
            return Some(Trailer::Filler(Skip::Comment));
        }
        if !dialect.has_puzzles || line::whole_grids(record, schema.notation).next().is_some() {
            return None;
        }
        let is_table = matches!(schema.layout, Layout::Table { delimiter } if delimiter != b' ');
        let fields = if is_table { fields_of(record, dialect) } else { vec![record.to_vec()] };
        match line::filler(record) {
            Some(Skip::Empty) if reading.keep_empty => None,
            Some(Skip::Comment) if fields.iter().skip(1).any(|field| is_puzzle_cell(field, context)) => None,
            Some(Skip::Comment) if line::holds_grid(record, schema.notation) => None,
            Some(kind) => Some(Trailer::Filler(kind)),
            None if schema.layout.is_json() && matches!(trimmed(record), [b'{' | b'[', ..]) => None,
            None if fields.len() == 1 => is_closing_line(record, context).then_some(Trailer::Footer),
            None => is_note_or_total(record, &fields, context).then_some(Trailer::Footer),
        }
    }
}

/// Whether a cell holds a grid, a damaged one or a placeholder.
pub(super) fn is_puzzle_cell(cell: &[u8], context: &Context) -> bool {
    is_placeholder(cell) || line::holds_grid(cell, context.schema.notation)
}

fn is_closing_word(text: &str) -> bool {
    CLOSING_WORDS.iter().any(|word| word.eq_ignore_ascii_case(text.trim_matches(|c: char| !c.is_alphabetic())))
}

fn is_closing_line(record: &[u8], context: &Context) -> bool {
    let (text, notation) = (decode(trimmed(record)), context.schema.notation);
    let starts_with_closing_word = text.split([' ', ':']).next().is_some_and(is_closing_word) || is_closing_word(&text);
    starts_with_closing_word && line::is_prose(record, notation)
        || text.contains(' ') && line::is_title(record, notation)
}

/// A note has only its first cell filled. A total has a short number in the puzzle's cell, or is called one.
fn is_note_or_total(record: &[u8], fields: &[Vec<u8>], context: &Context) -> bool {
    let (first, column) = (decode(trimmed(&fields[0])), context.schema.puzzle.column);
    let cell = fields.get(column).map_or(&[][..], |cell| trimmed(cell));
    let is_note = fields[1..].iter().all(|field| trimmed(field).is_empty());
    if is_note && context.reading.keep_empty {
        return false;
    }
    // A spreadsheet adds up a column of grids too.
    let is_sum = line::is_number(cell) && !(20..=context.schema.notation.shape.cells()).contains(&cell.len());
    if is_closing_word(&first) {
        return column == 0 || cell.is_empty() || is_sum;
    }
    // Two capitalised words before an empty cell may be somebody's name, in a row with no puzzle.
    let words: Vec<&str> = first.split(' ').collect();
    let is_name =
        words.len() == 2 && words.iter().all(|word| word.starts_with(char::is_uppercase) && !word.ends_with(':'));
    let is_worded = line::is_prose(record, context.schema.notation);
    match is_note {
        true if column == 0 => !is_name && is_closing_line(&fields[0], context),
        true => !is_name && is_worded && words.len() > 1,
        false => {
            is_sum
                && cell.len() < 20
                && column > 0
                && (first.is_empty() || is_worded && !first.contains(|c: char| c.is_ascii_digit()))
        }
    }
}
