//! The columns of one row.

use std::{borrow::Cow, ops::Range};

use super::{Layout, Shape, json, plain, split::Splitter};
use crate::{Grid, ParseError};

/// Where a field came from, which decides how it may be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// The row has no such field.
    Missing,
    /// A cell of a table. It passes through unchanged.
    Cell,
    /// Text that has never been in a table, and must not become a formula in one.
    Loose,
    /// A JSON value, as it was written.
    Json,
}

/// A row's fields: one for each column of its file, then any extra ones. The memory is used again for each row.
#[derive(Default)]
pub(crate) struct Fields {
    store: Store,
    /// The keys of the extra fields of a JSON object.
    extra_keys: Vec<String>,
    splitter: Splitter,
}

#[derive(Default)]
struct Store {
    bytes: Vec<u8>,
    spans: Vec<(Kind, Range<usize>)>,
}

impl Store {
    fn set(&mut self, column: usize, kind: Kind, text: &[u8]) {
        self.pad_to(column + 1);
        self.spans[column] = (kind, self.bytes.len()..self.bytes.len() + text.len());
        self.bytes.extend_from_slice(text);
    }

    fn push(&mut self, kind: Kind, text: &[u8]) {
        self.set(self.spans.len(), kind, text);
    }

    fn pad_to(&mut self, width: usize) {
        self.spans.resize(width.max(self.spans.len()), (Kind::Missing, 0..0));
    }
}

impl Fields {
    /// Splits a record. If it is broken JSON, it is kept whole as the puzzle, and the cause is returned.
    pub(super) fn load(&mut self, record: &[u8], shape: &Shape) -> Result<(), String> {
        self.clear();
        let mut loaded = Ok(());
        match shape.layout {
            Layout::Table { delimiter } => {
                self.splitter.split(record, delimiter, |field| self.store.push(Kind::Cell, field));
                if let [(kind, _)] = &mut self.store.spans[..]
                    && shape.names.len() > 1
                {
                    // A line with no delimiter is hardly a row of this table.
                    *kind = Kind::Loose;
                }
            }
            Layout::Lines => {
                let (puzzle, note) = plain::split(record);
                self.store.push(Kind::Loose, puzzle);
                if !note.is_empty() {
                    self.store.push(Kind::Loose, note);
                }
            }
            Layout::Grids => self.store.push(Kind::Loose, record),
            Layout::Json => {
                loaded = self.load_members(record, &shape.names);
                if loaded.is_err() {
                    self.clear();
                    self.store.set(shape.puzzle_column, Kind::Loose, record);
                }
            }
        }
        self.store.pad_to(shape.names.len());
        loaded
    }

    fn load_members(&mut self, record: &[u8], names: &[Vec<u8>]) -> Result<(), String> {
        self.store.pad_to(names.len());
        json::for_each_member(record, |key, value| match names.iter().position(|name| name == key.as_bytes()) {
            Some(column) if self.store.spans[column].0 == Kind::Missing => {
                self.store.set(column, Kind::Json, value.as_bytes());
            }
            _ => {
                self.store.push(Kind::Json, value.as_bytes());
                self.extra_keys.push(key.to_owned());
            }
        })
    }

    fn clear(&mut self) {
        self.store.bytes.clear();
        self.store.spans.clear();
        self.extra_keys.clear();
    }

    pub fn len(&self) -> usize {
        self.store.spans.len()
    }

    /// A field as it was written, but for a table's quotes.
    pub fn raw(&self, column: usize) -> (Kind, &[u8]) {
        self.store
            .spans
            .get(column)
            .map_or((Kind::Missing, &[]), |(kind, span)| (*kind, &self.store.bytes[span.clone()]))
    }

    /// A field as a person would read it: a JSON string is unquoted, and `null` is empty.
    pub fn text(&self, column: usize) -> Cow<'_, [u8]> {
        match self.raw(column) {
            (Kind::Json, b"null") => Cow::Borrowed(&[]),
            (Kind::Json, value) => match json::string(value) {
                Some(Cow::Borrowed(text)) => Cow::Borrowed(text.as_bytes()),
                Some(Cow::Owned(text)) => Cow::Owned(text.into_bytes()),
                None => Cow::Borrowed(value),
            },
            (_, text) => Cow::Borrowed(text),
        }
    }

    pub fn grid(&self, column: usize) -> Result<Grid, ParseError> {
        match self.raw(column) {
            (Kind::Json, value) => json::grid(value),
            (_, text) => Grid::parse(super::looks::trimmed(text)),
        }
    }

    /// The key of a field past the file's columns, if it has one.
    pub fn extra_key(&self, column: usize) -> Option<&str> {
        self.extra_keys.get((column + self.extra_keys.len()).checked_sub(self.len())?).map(String::as_str)
    }
}
