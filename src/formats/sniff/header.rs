//! Telling the header and the titles from the first rows, which may be bad.

use super::Sample;
use crate::{
    formats::syntax::{
        Dialect, Preamble, fields_of, line, names,
        records::{Cursor, Record},
    },
    table::{InputLayout, Skip},
    text::{decode, is_letter, is_placeholder, trimmed},
};

/// The header that pandas writes for columns with no names, after an empty field if it writes the index.
fn is_numbered<'a>(fields: impl Iterator<Item = &'a [u8]>, from: usize) -> bool {
    let mut fields = fields.peekable();
    fields.next_if(|index| index.is_empty());
    fields.peek().is_some() && fields.zip(from..).all(|(field, number)| trimmed(field) == number.to_string().as_bytes())
}

/// The same over a column for each cell, where it may start from 1, and looks like a damaged puzzle. So do
/// names such as `c12`, where letters are digits.
pub(super) fn numbers_cells(line: &[u8]) -> bool {
    let fields = line.split(|byte| b",;\t".contains(byte));
    let numbers = fields.clone().skip_while(|name| name.iter().any(u8::is_ascii_alphabetic)).take(16);
    let is_coded =
        |name: &&[u8]| matches!(trimmed(name), [b'A'..=b'Z' | b'a'..=b'z', rest @ .., b'0'..=b'9'] if rest.len() < 6);
    numbers.clone().count() == 16 && (0..2).any(|from| is_numbered(numbers.clone(), from))
        || fields.filter(is_coded).count() >= 100
}

/// R gives its column of row names no field in the header, so that each name stands before its column.
pub(super) fn lacks_first_name(names: &[Vec<u8>], width: usize, column: usize) -> bool {
    let is_for_puzzles = |name: &Vec<u8>| names::is_for_puzzles(name) && name.iter().all(u8::is_ascii_alphabetic);
    names.len() + 1 == width && names.iter().rposition(is_for_puzzles).is_some_and(|at| at + 1 == column)
}

/// A header's fields. NumPy writes it as a comment.
pub(super) fn names_in(record: &[u8], dialect: &Dialect) -> Vec<Vec<u8>> {
    let mut fields = fields_of(record.strip_prefix(b"# ").unwrap_or(record), dialect);
    if dialect.layout() == InputLayout::Lines {
        fields.truncate(1);
    }
    fields
}

impl Sample<'_> {
    /// Which of the records before the first puzzle is the header. The rows have `width` fields, and a puzzle in
    /// `column`.
    ///
    /// It has a name above the puzzles. Of several such, it is the first with more than one cell filled, a known name and
    /// the table's width, in that order of weight. Above one column or none, only a known name or a letter is believed.
    pub(super) fn header(self, leading: &[Record], dialect: &Dialect, width: usize, column: usize) -> Option<usize> {
        let rank = |record: &[u8]| {
            let filler =
                line::filler(record).or(line::has_prefix(record, self.reading.comment.as_ref()).then_some(Skip::Empty));
            let fields = filler.is_none_or(|kind| kind == Skip::Comment).then(|| names_in(record, dialect))?;
            let filled = fields.iter().filter(|field| !trimmed(field).is_empty()).count();
            let (is_known, has_width) =
                (fields.iter().any(|name| names::is_only_for_puzzles(name)), fields.len() == width);
            let is_name = |name: &Vec<u8>| {
                decode(name).contains(is_letter)
                    && !line::is_number(name)
                    && !is_placeholder(name)
                    && !line::holds_grid(name, self.notation)
                    && !name.starts_with(b"#")
            };
            let is_numbered = is_numbered(fields.iter().map(Vec::as_slice), 0) || numbers_cells(record);
            let is_table = match dialect.layout() {
                InputLayout::Table { delimiter } => delimiter != b' ' || fields.len() >= width,
                _ => false,
            };
            let is_header = match filler {
                Some(_) => is_known && has_width && width > 1,
                None if !dialect.has_puzzles => is_known,
                None if is_numbered || lacks_first_name(&fields, width, column) => true,
                None if !fields.get(column).is_some_and(is_name) => false,
                None if is_known => is_table || has_width,
                // R calls a lone column `x`, and one letter is no puzzle gone wrong.
                None if width == 1 && matches!(&fields[..], [name] if name.len() == 1) => true,
                None => {
                    is_table && !line::is_number(&fields[0]) && (filled > 1 || has_width && !record.contains(&b' '))
                }
            };
            is_header.then_some((filled > 1, is_known, has_width))
        };
        let ranked =
            leading.iter().enumerate().filter_map(|(index, record)| Some((rank(record.of(self.text))?, index)));
        ranked.rev().max_by_key(|each| each.0).map(|each| each.1)
    }

    /// With no header, how many of the records before the first puzzle are titles and the like, and not bad rows.
    pub(super) fn titles(self, leading: &[Record], dialect: &Dialect, width: usize) -> usize {
        let is_filler =
            |record: &[u8]| line::filler(record).is_some() || line::has_prefix(record, self.reading.comment.as_ref());
        let mut has_count = false;
        let mut is_title = |record: &[u8]| {
            let fields = fields_of(record, dialect);
            let is_alone = fields.iter().filter(|field| !trimmed(field).is_empty()).count() <= 1;
            // In a row as wide as the others, one word is a name or a key with no puzzle.
            let is_row = width > 1
                && fields.len() == width
                && dialect.layout() != (InputLayout::Table { delimiter: b' ' })
                && !(is_alone && record.contains(&b' '));
            let is_count = line::is_count(record) && !std::mem::replace(&mut has_count, true);
            dialect.has_puzzles
                && !is_row
                && (line::is_title(record, self.notation) || numbers_cells(record) || is_count)
        };
        let texts = leading.iter().map(|record| record.of(self.text));
        let titles: Vec<&[u8]> = texts.take_while(|record| is_filler(record) || is_title(record)).collect();
        let empty_rows = titles.iter().rev().take_while(|record| self.reading.keep_empty && line::is_empty(record));
        titles.len() - empty_rows.count()
    }

    /// Accounts for the records before the first row.
    pub(super) fn preamble(self, records: &[Record], header: Option<usize>) -> Preamble {
        let mut preamble = Preamble::default();
        for (index, record) in records.iter().enumerate() {
            let text = record.of(self.text);
            let kind = match line::filler(text) {
                _ if Some(index) == header => Skip::Header,
                _ if line::has_prefix(text, self.reading.comment.as_ref()) => Skip::Comment,
                kind => kind.unwrap_or(Skip::Title),
            };
            preamble.skipped.add(kind, preamble.lines + 1, record.line_count.into(), text);
            preamble.lines += u64::from(record.line_count);
        }
        if let Some(last) = records.last() {
            let mut ending = Cursor::lines(self.text, true);
            ending.position = last.span.range().end;
            ending.next();
            preamble.bytes = ending.position;
        }
        preamble
    }
}
