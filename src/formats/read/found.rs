//! Rows that the reader thread has found, several of which may share a line.

use std::{mem, sync::Arc};

use super::{Context, Feed, MAX_PART_BYTES, labels::skip_label, rows::RowReader};
use crate::{
    error::{Error, Result},
    formats::{
        open::Text,
        syntax::records::{Record, line_endings},
    },
    table::{Batch, Skip, Skipped},
};

/// Walks through a text, and hands out the rows that it is shown.
pub(super) struct Walk<'a, 'f, 't> {
    pub text: Text<'t>,
    pub context: Arc<Context>,
    /// The line on which the rest of the text starts.
    pub line: u64,
    feed: &'a mut Feed<'f>,
    /// The last byte that was passed.
    last_byte: u8,
    /// The first line that is neither part of a row nor counted as skipped.
    open_line: u64,
    /// The number of the first row in `rows`, from 1.
    first_row: u64,
    wanted: usize,
    rows: Rows,
}

#[derive(Default)]
struct Rows {
    text: Vec<u8>,
    records: Vec<(u64, Record)>,
    skipped: Skipped,
    size: usize,
}

impl<'a, 'f, 't> Walk<'a, 'f, 't> {
    pub fn new(feed: &'a mut Feed<'f>, text: Text<'t>, context: Arc<Context>) -> Walk<'a, 'f, 't> {
        let (wanted, rows) = (feed.wanted_rows(), Rows::default());
        Walk { text, context, line: 1, feed, last_byte: b'\n', open_line: 1, first_row: 1, wanted, rows }
    }

    /// Goes on by so many bytes.
    pub fn pass(&mut self, count: usize) {
        let passed = &self.text.known()[..count];
        let is_split_ending = self.last_byte == b'\r' && passed.starts_with(b"\n");
        self.line += u64::from(line_endings(passed)) - u64::from(is_split_ending);
        self.last_byte = passed.last().copied().unwrap_or(self.last_byte);
        self.rows.size += count;
        self.text.consume(count);
    }

    /// Takes the next `count` bytes as a row, written as `text` if that is given.
    pub fn take(&mut self, count: usize, text: Option<&[u8]>) -> Result<()> {
        if self.rows.records.len() >= self.wanted || self.rows.text.len() >= MAX_PART_BYTES {
            self.hand_out()?;
        }
        self.skip_to(self.line);
        let start = self.rows.text.len();
        self.rows.text.extend_from_slice(text.unwrap_or(&self.text.known()[..count]));
        let record = Record { span: (start..self.rows.text.len()).into(), line_count: 1, has_quotes: false };
        self.rows.records.push((self.line, record));
        self.pass(count);
        self.open_line = self.line + 1;
        Ok(())
    }

    /// Takes the next `count` bytes as the label of the last row, written as `text`.
    pub fn take_label(&mut self, count: usize, text: &[u8]) -> Result<()> {
        self.skip_to(self.line);
        match self.rows.records.last_mut() {
            Some((_, record)) if self.context.dialect.has_following_labels => {
                self.rows.text.push(b' ');
                self.rows.text.extend_from_slice(text);
                record.span = (record.span.range().start..self.rows.text.len()).into();
            }
            _ => skip_label(&self.context, self.line, text, &mut self.rows.skipped)?,
        }
        self.pass(count);
        self.open_line = self.line + 1;
        Ok(())
    }

    /// An error at the present line. The rows before it are handed out first.
    pub fn fail(&mut self, cause: &str) -> Error {
        let place = format!("{}:{}", self.text.name, self.line);
        self.hand_out().err().unwrap_or_else(|| Error::input(place, cause))
    }

    /// Gives the number of rows.
    pub fn finish(mut self) -> Result<u64> {
        self.skip_to(self.line + u64::from(!matches!(self.last_byte, b'\n' | b'\r')));
        self.hand_out().map(|()| self.first_row - 1)
    }

    fn skip_to(&mut self, line: u64) {
        self.rows.skipped.add(Skip::Decoration, self.open_line, line.saturating_sub(self.open_line), b"");
    }

    fn hand_out(&mut self) -> Result<()> {
        let (rows, context) = (mem::take(&mut self.rows), Arc::clone(&self.context));
        let (count, start) = (rows.records.len(), self.first_row);
        let part = move |batch: &mut Batch| {
            batch.reset(&context.schema);
            (batch.fields.text, batch.skipped, batch.size) = (rows.text, rows.skipped, rows.size);
            (batch.extent, batch.is_first) = (start..start + count as u64, start == 1);
            let mut reader = RowReader::new(&context);
            for (line, record) in rows.records {
                reader.read(&[record], line, batch);
            }
            Ok(())
        };
        self.feed.push(count, Box::new(part))?;
        (self.first_row, self.wanted) = (start + count as u64, self.feed.wanted_rows());
        Ok(())
    }
}
