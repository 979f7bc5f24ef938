//! From a record to its fields.

use std::ops::Range;

use csv_core::ReadFieldResult;
use memchr::{memchr, memchr_iter, memchr2};

use super::{Dialect, json, records::Record};
use crate::{
    grid::Notation,
    table::{Fields, InputLayout, Kind, Span},
    text::trimmed,
};

/// Splits the records of one text. The memory is used again for each.
#[derive(Default)]
pub(crate) struct Splitter {
    /// Kept, since it takes microseconds to build.
    csv: Option<csv_core::Reader>,
    scratch: Vec<u8>,
    members: json::Members,
}

impl Splitter {
    /// Adds a row to `fields`, whose text the record is in. Broken JSON is kept whole, and its cause is returned.
    #[inline(always)]
    pub fn split(&mut self, record: Record, dialect: &Dialect, fields: &mut Fields) -> Result<(), String> {
        match dialect.layout() {
            InputLayout::Table { delimiter } => {
                fields.begin_row(record.span, !record.has_quotes && delimiter != b' ');
                self.split_at(delimiter, record, fields);
                match fields.last_row() {
                    // A line with no delimiter is hardly a row of this table.
                    [(kind, _)] if dialect.width > 1 => *kind = Kind::Loose,
                    _ => dialect.spread_grids.iter().rev().for_each(|&first| self.gather(first, dialect, fields)),
                }
            }
            InputLayout::JsonLines | InputLayout::JsonDocument => {
                return self.members.split(record.span, dialect, fields);
            }
            _ => {
                let line = fields.bytes(record.span);
                let (puzzle, note) = split_note(line, dialect.schema.notation);
                let note = (!note.is_empty()).then(|| record.span.narrowed(line, note));
                let puzzle = record.span.narrowed(line, puzzle);
                fields.begin_row(record.span, false);
                for span in [puzzle].into_iter().chain(note) {
                    fields.push(Kind::Loose, span);
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn split_at(&mut self, delimiter: u8, record: Record, fields: &mut Fields) {
        if delimiter == b' ' {
            return split_at_spaces(record.span, fields);
        }
        let Range { mut start, end } = record.span.range();
        while start <= end {
            let rest = &fields.text[start..end];
            let (field, length) = match rest {
                [b'"', inside @ ..] => match memchr(b'"', inside) {
                    Some(at) if inside.get(at + 1).is_none_or(|&next| next == delimiter) => {
                        ((start + 1..start + 1 + at).into(), at + 2)
                    }
                    _ => self.unescape(start..end, delimiter, fields),
                },
                _ => {
                    let length = memchr(delimiter, rest).unwrap_or(rest.len());
                    ((start..start + length).into(), length)
                }
            };
            fields.push(Kind::Cell, field);
            start += length + 1;
        }
    }

    /// The first field of the rest of a record, and how long it is as written.
    fn unescape(&mut self, rest: Range<usize>, delimiter: u8, fields: &mut Fields) -> (Span, usize) {
        let csv = self.csv.get_or_insert_with(|| csv_core::ReaderBuilder::new().delimiter(delimiter).build());
        csv.reset();
        self.scratch.resize(self.scratch.len().max(rest.len()), 0);
        let (result, read, written) = csv.read_field(&fields.text[rest], &mut self.scratch);
        (fields.store(&self.scratch[..written]), read - usize::from(matches!(result, ReadFieldResult::Field { .. })))
    }

    /// Makes one field of a grid that has one for each cell.
    fn gather(&mut self, first: usize, dialect: &Dialect, fields: &mut Fields) {
        let notation = dialect.schema.notation;
        let row = fields.last_row().to_vec();
        let columns = first.min(row.len())..row.len().min(first + notation.shape.cells());
        let texts = || row[columns.clone()].iter().map(|field| fields.bytes(field.1));
        let symbol = |text| {
            cell_in_field(text, notation).map(|digit| if digit == 0 { b'.' } else { notation.symbols.symbol(digit) })
        };
        self.scratch =
            texts().map(symbol).collect::<Option<_>>().unwrap_or_else(|| texts().collect::<Vec<_>>().join(&b' '));
        let span = fields.store(&self.scratch);
        fields.merge(columns, span);
    }
}

/// The digit in a field that is one cell, such as `4`, `4.0`, `.` or nothing.
pub(crate) fn cell_in_field(text: &[u8], notation: Notation) -> Option<u8> {
    match trimmed(text) {
        [] => Some(0),
        text if notation.blank.is_some_and(|blank| blank.as_str().as_bytes() == text) => Some(0),
        &[byte] => notation.cell_value(byte),
        text => {
            let number = str::from_utf8(text).ok()?.parse::<f64>().ok().filter(|number| number.fract() == 0.0)?;
            notation.number_value(number as i64)
        }
    }
}

fn split_at_spaces(record: Span, fields: &mut Fields) {
    let line = fields.bytes(record);
    let (mut rest, mut spans) = (line.trim_ascii(), Vec::new());
    while !rest.is_empty() {
        let ends_field = |at: usize| rest.get(at).is_none_or(u8::is_ascii_whitespace);
        let closing_quote = || memchr_iter(b'"', rest).skip(1).find(|&at| ends_field(at + 1));
        let (field, length) = match rest.starts_with(b"\"").then(closing_quote).flatten() {
            Some(at) => (&rest[1..at], at + 1),
            None => {
                let length = memchr2(b' ', b'\t', rest).unwrap_or(rest.len());
                (&rest[..length], length)
            }
        };
        spans.push(record.narrowed(line, field));
        rest = rest[length..].trim_ascii_start();
    }
    for span in spans {
        fields.push(Kind::Cell, span);
    }
}

/// A plain line's puzzle, and the note after it.
pub(crate) fn split_note(line: &[u8], notation: Notation) -> (&[u8], &[u8]) {
    let line = trimmed(line);
    let unquoted = line.strip_prefix(b"\"").and_then(|rest| rest.strip_suffix(b"\""));
    let line = unquoted.filter(|inside| !inside.contains(&b'"')).unwrap_or(line);
    let Some(at) = note_start(line, notation) else { return (line, &line[line.len()..]) };
    let note = line[at..].trim_ascii_start();
    let note = if let [b',' | b';' | b':' | b'|', rest @ ..] = note { rest.trim_ascii_start() } else { note };
    (line[..at].trim_ascii_end(), note)
}

fn note_start(line: &[u8], notation: Notation) -> Option<usize> {
    let is_break = |byte: &u8| byte.is_ascii_whitespace() || b",;:|#\xa0\xc2".contains(byte);
    let is_cell = |byte: &&u8| notation.cell_value(**byte).is_some();
    let (first_break, cells) = (line.iter().position(is_break)?, notation.shape.cells());
    if first_break >= cells {
        return Some(first_break);
    }
    // Where the cells are spaced out, only a word starts a note: one more number could be one more cell.
    let word = line.iter().position(|byte| *byte == b'#' || byte.is_ascii_alphabetic() && !is_cell(&byte))?;
    let is_nearly_whole = line[..word].iter().filter(is_cell).count() > cells * 7 / 8;
    (is_nearly_whole && (line[word] == b'#' || is_break(&line[word - 1]))).then_some(word)
}

/// The fields of a record that stands alone, such as a header.
pub(crate) fn fields_of(record: &[u8], dialect: &Dialect) -> Vec<Vec<u8>> {
    let mut fields = Fields::default();
    fields.text = record.to_vec();
    let record = Record { span: (0..record.len()).into(), line_count: 1, has_quotes: true };
    _ = Splitter::default().split(record, dialect, &mut fields);
    (0..fields.width(0)).map(|column| fields.get(0, column).raw.to_vec()).collect()
}
