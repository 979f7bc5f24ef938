//! The input's own columns, as spans of its text.

use std::{borrow::Cow, ops::Range};

use super::{
    json,
    schema::Locator,
    wire::{put_bytes, put_number, take_bytes, take_number},
};
use crate::{
    grid::{Notation, ParseError},
    text::trimmed,
};

/// Where a field came from, which decides how it may be written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    /// The row has no such field.
    #[default]
    Missing,
    /// A cell of a table. It passes through unchanged.
    Cell,
    /// Text that has never been in a table, and must not become a formula in one.
    Loose,
    /// A JSON value, as it was written.
    Json,
    /// NaN or an infinity from a typed column. JSON has only `null` for it.
    NotFinite,
}

/// Some bytes of a batch's text. Those that had to be rewritten, such as an unescaped field, count on from its end.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span {
    start: u32,
    end: u32,
}

impl From<Range<usize>> for Span {
    #[inline]
    fn from(range: Range<usize>) -> Span {
        Span { start: range.start as u32, end: range.end as u32 }
    }
}

impl Span {
    /// The span of `inner`, which is a slice of this span's bytes, `outer`.
    #[inline]
    pub fn narrowed(self, outer: &[u8], inner: &[u8]) -> Span {
        let start = self.start as usize + (inner.as_ptr().addr() - outer.as_ptr().addr());
        (start..start + inner.len()).into()
    }

    /// The same bytes counted from the start of `outer`, if they lie in it.
    pub fn within(self, outer: Span) -> Option<Span> {
        let is_inside = outer.start <= self.start && self.end <= outer.end;
        is_inside.then(|| Span { start: self.start - outer.start, end: self.end - outer.start })
    }

    /// The reverse of [`Span::within`].
    #[inline]
    fn placed_in(self, outer: Span) -> Span {
        Span { start: outer.start + self.start, end: outer.start + self.end }
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// One field of one row.
#[derive(Clone, Copy, Default)]
pub(crate) struct Field<'a> {
    pub kind: Kind,
    /// As it was written, but for a table's quotes.
    pub raw: &'a [u8],
}

impl<'a> Field<'a> {
    /// As a person would read it: a JSON string is unquoted, and `null` is empty.
    #[inline]
    pub fn text(self) -> Cow<'a, [u8]> {
        if self.kind == Kind::Json { json::text(self.raw) } else { Cow::Borrowed(self.raw) }
    }

    /// Whether it is missing, empty or a JSON `null`.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.raw.is_empty() || self.kind == Kind::Json && self.raw == b"null"
    }

    /// On failure the cells are nonsense.
    #[inline]
    pub fn read_grid(self, notation: Notation, cells: &mut [u8]) -> Result<(), ParseError> {
        match self.kind {
            Kind::Json => json::read_grid(self.raw, notation, cells),
            _ if notation.read_plain(self.raw, cells) => Ok(()),
            _ => notation.read(trimmed(self.raw), cells),
        }
    }
}

#[derive(Clone, Copy)]
struct Row {
    record: Span,
    first_field: u32,
    /// Whether the record is its fields and the delimiters between them, and nothing else.
    is_plain: bool,
}

/// The fields of some rows: for each, one for each column of its file that it reaches, then any extra ones.
///
/// A reader [pushes](Fields::push) a row's fields after [beginning](Fields::begin_row) it.
#[derive(Clone, Default)]
pub(crate) struct Fields {
    pub text: Vec<u8>,
    rewritten: Vec<u8>,
    rows: Vec<Row>,
    fields: Vec<(Kind, Span)>,
    /// The keys of extra members of JSON objects, by the index of their fields.
    extra_keys: Vec<(usize, Span)>,
}

impl Fields {
    /// Forgets the rows, and keeps the text.
    pub fn clear(&mut self) {
        self.rewritten.clear();
        self.rows.clear();
        self.fields.clear();
        self.extra_keys.clear();
    }

    #[inline]
    pub fn begin_row(&mut self, record: Span, is_plain: bool) {
        self.rows.push(Row { record, first_field: self.fields.len() as u32, is_plain });
    }

    /// Forgets the last row.
    pub fn pop_row(&mut self) {
        let first = self.rows.pop().map_or(0, |row| row.first_field as usize);
        self.fields.truncate(first);
        self.extra_keys.truncate(self.extra_keys.partition_point(|key| key.0 < first));
    }

    /// Forgets the first rows.
    pub fn drop_rows(&mut self, count: usize) {
        self.rows.drain(..count.min(self.rows.len()));
    }

    #[inline]
    pub fn push(&mut self, kind: Kind, span: Span) {
        self.fields.push((kind, span));
    }

    /// Adds rows that all have these fields, counted from the start of each record.
    pub fn push_alike(&mut self, records: impl Iterator<Item = Span> + Clone, fields: &[(Kind, Span)], is_plain: bool) {
        let first = self.fields.len();
        let width = fields.len();
        let row = |(index, record)| Row { record, first_field: (first + index * width) as u32, is_plain };
        self.rows.extend(records.clone().enumerate().map(row));
        let placed = |record: Span| move |&(kind, span): &(Kind, Span)| (kind, span.placed_in(record));
        match fields {
            [only] => self.fields.extend(records.map(|record| placed(record)(only))),
            _ => records.for_each(|record| self.fields.extend(fields.iter().map(placed(record)))),
        }
    }

    /// Adds a field that has a key of its own, and no column.
    pub fn push_extra(&mut self, key: Span, kind: Kind, span: Span) {
        self.extra_keys.push((self.fields.len(), key));
        self.push(kind, span);
    }

    /// Fills a column of the last row with a field that keeps a key of its own.
    pub fn fill_under_key(&mut self, column: usize, key: Span, kind: Kind, span: Span) {
        let index = self.fields.len() - self.last_row().len() + column;
        self.fields[index] = (kind, span);
        self.extra_keys.insert(self.extra_keys.partition_point(|key| key.0 < index), (index, key));
    }

    /// The fields of the last row.
    #[inline]
    pub fn last_row(&mut self) -> &mut [(Kind, Span)] {
        &mut self.fields[self.rows.last().map_or(0, |row| row.first_field as usize)..]
    }

    /// Makes one field of several in the last row.
    pub fn merge(&mut self, columns: Range<usize>, span: Span) {
        let Some(row) = self.rows.last_mut() else { return };
        let first = row.first_field as usize;
        row.is_plain = false;
        self.fields.splice(first + columns.start..first + columns.end, [(Kind::Cell, span)]);
    }

    /// Puts these fields in every row, from column `start` on. A row that ends before that is padded.
    pub fn insert_columns(&mut self, start: usize, added: &[(Kind, Span)]) {
        let mut fields = Vec::with_capacity(self.fields.len() + self.rows.len() * added.len());
        let mut keys = std::mem::take(&mut self.extra_keys).into_iter().peekable();
        for row in 0..self.rows.len() {
            let old = self.indices(row);
            let first = fields.len();
            let (before, after) = self.fields[old.clone()].split_at(start.min(old.len()));
            fields.extend_from_slice(before);
            fields.resize(first + start, Default::default());
            fields.extend_from_slice(added);
            fields.extend_from_slice(after);
            while let Some((index, key)) = keys.next_if(|key| key.0 < old.end) {
                let column = index - old.start;
                self.extra_keys.push((first + column + if column < start { 0 } else { added.len() }, key));
            }
            self.rows[row].first_field = first as u32;
            self.rows[row].is_plain &= old.len() >= start;
        }
        self.fields = fields;
    }

    /// Makes JSON of a column that holds nothing but numbers. An empty field becomes `null`.
    pub fn make_json(&mut self, column: usize) {
        let null = self.store(b"null");
        for row in 0..self.rows.len() {
            let indices = self.indices(row);
            if let Some(field) = self.fields[indices].get_mut(column).filter(|field| field.0 != Kind::Missing) {
                *field = (Kind::Json, if field.1.range().is_empty() { null } else { field.1 });
            }
        }
    }

    /// Keeps bytes that the text does not hold.
    #[inline]
    pub fn store(&mut self, bytes: &[u8]) -> Span {
        let start = self.text.len() + self.rewritten.len();
        self.rewritten.extend_from_slice(bytes);
        (start..start + bytes.len()).into()
    }

    #[inline]
    pub fn bytes(&self, span: Span) -> &[u8] {
        let Range { start, end } = span.range();
        self.text.get(start..end).unwrap_or_else(|| &self.rewritten[start - self.text.len()..end - self.text.len()])
    }

    /// A row as it stands in the file. A grid of several lines has been joined into one.
    #[inline]
    pub fn record(&self, row: usize) -> &[u8] {
        self.bytes(self.rows[row].record)
    }

    /// The same, if it is nothing but `width` fields and their delimiters.
    #[inline]
    pub fn plain_record(&self, row: usize, width: usize) -> Option<&[u8]> {
        (self.rows[row].is_plain && self.width(row) == width).then(|| self.record(row))
    }

    #[inline]
    fn indices(&self, row: usize) -> Range<usize> {
        let start_of = |row: usize| self.rows.get(row).map_or(self.fields.len(), |row| row.first_field as usize);
        start_of(row)..start_of(row + 1)
    }

    pub fn spans(&self, row: usize) -> &[(Kind, Span)] {
        &self.fields[self.indices(row)]
    }

    /// The bytes in a row's fields.
    #[inline]
    pub fn size(&self, row: usize) -> usize {
        self.spans(row).iter().map(|(_, span)| span.range().len()).sum()
    }

    /// The number of fields in a row.
    #[inline]
    pub fn width(&self, row: usize) -> usize {
        self.indices(row).len()
    }

    #[inline]
    pub fn get(&self, row: usize, column: usize) -> Field<'_> {
        let field = self.fields[self.indices(row)].get(column);
        field.map_or_else(Field::default, |&(kind, span)| Field { kind, raw: self.bytes(span) })
    }

    /// A field, or the JSON value that is nested in it.
    #[inline]
    pub fn find(&self, row: usize, locator: &Locator) -> Field<'_> {
        let field = self.get(row, locator.column);
        if locator.path.is_empty() {
            return field;
        }
        json::nested(field.raw, &locator.path).map_or_else(Field::default, |raw| Field { kind: Kind::Json, raw })
    }

    /// The key of a field past the file's columns, if it has one.
    pub fn extra_key(&self, row: usize, column: usize) -> Option<&[u8]> {
        let at = self.extra_keys.binary_search_by_key(&(self.indices(row).start + column), |key| key.0).ok()?;
        Some(self.bytes(self.extra_keys[at].1))
    }
}

impl Fields {
    /// A field that lies inside the record takes no more room than its span.
    pub(super) fn pack_row(&self, row: usize, bytes: &mut Vec<u8>) {
        let Row { record, is_plain, .. } = self.rows[row];
        put_bytes(self.bytes(record), bytes);
        put_number((self.width(row) * 2 + usize::from(is_plain)) as u64, bytes);
        for (column, &(kind, span)) in self.fields[self.indices(row)].iter().enumerate() {
            let is_inside = record.start <= span.start && span.end <= record.end;
            let key = self.extra_key(row, column);
            put_number(kind as u64 * 4 + u64::from(is_inside) * 2 + u64::from(key.is_some()), bytes);
            match is_inside {
                true => {
                    put_number((span.start - record.start).into(), bytes);
                    put_number((span.end - record.start).into(), bytes);
                }
                false => put_bytes(self.bytes(span), bytes),
            }
            if let Some(key) = key {
                put_bytes(key, bytes);
            }
        }
    }

    pub(super) fn unpack_row(&mut self, bytes: &mut &[u8]) {
        let record = self.store(take_bytes(bytes));
        let width = take_number(bytes);
        self.begin_row(record, width % 2 == 1);
        for _ in 0..width / 2 {
            let tag = take_number(bytes) as usize;
            let kind = [Kind::Missing, Kind::Cell, Kind::Loose, Kind::Json, Kind::NotFinite][tag / 4];
            let mut end = || take_number(bytes);
            let span = match tag & 2 {
                0 => self.store(take_bytes(bytes)),
                _ => Span { start: record.start + end() as u32, end: record.start + end() as u32 },
            };
            match (tag & 1 == 1).then(|| self.store(take_bytes(bytes))) {
                Some(key) => self.push_extra(key, kind, span),
                None => self.push(kind, span),
            }
        }
    }
}
