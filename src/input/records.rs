//! Where records end. A record is a line, or several if a quoted field spans them.
//!
//! Lines end in LF, CRLF or CR. As in the `csv` crate, a quote is special only at the start of a field.

use memchr::{memchr, memchr2, memchr2_iter, memchr3};

/// The longest record, in bytes. Without a limit, one stray quote would pull a whole file into memory.
pub(super) const MAX_RECORD_BYTES: usize = 1 << 20;

/// A record's place in a buffer, without its line ending.
#[derive(Clone, Copy, Debug)]
pub(super) struct Record {
    pub start: usize,
    pub end: usize,
    /// The number of its first line, from 1.
    pub line: u64,
    pub line_count: u32,
    /// Whether it is a record of a table, with a quote in it.
    pub has_quotes: bool,
}

impl Record {
    #[inline]
    pub fn of<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        &text[self.start..self.end]
    }
}

/// Why there is no next record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    /// The text has run out, perhaps in the middle of a line.
    OutOfText,
    /// The text has run out between quotes.
    InQuotes,
    /// A quote runs over the end of its line, and the next one is not at the end of a field.
    StrayQuote,
}

/// Walks through the records of a text.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    pub position: usize,
    pub line: u64,
    /// The delimiter, if fields may be quoted.
    quoting: Option<u8>,
    /// The last record ended in a CR that was the last byte then known, so an LF may belong to it.
    after_cr: bool,
}

impl Cursor {
    pub fn new(quoting: Option<u8>) -> Cursor {
        Cursor { position: 0, line: 1, quoting, after_cr: false }
    }

    /// The next record. The last needs no line ending if the text `is_whole`.
    #[inline(always)]
    pub fn next(&mut self, text: &[u8], is_whole: bool) -> Result<Record, Stop> {
        if self.after_cr && self.position < text.len() {
            self.position += usize::from(text[self.position] == b'\n');
            self.after_cr = false;
        }
        let rest = &text[self.position..];
        let first =
            if self.quoting.is_some() { memchr3(b'\n', b'\r', b'"', rest) } else { memchr2(b'\n', b'\r', rest) };
        let has_quotes = first.is_some_and(|at| rest[at] == b'"');
        let (ending, inner_lines) = match self.quoting {
            Some(delimiter) if has_quotes => quoted_ending(rest, delimiter)?,
            _ => (first, 0),
        };
        let length = ending.or((is_whole && !rest.is_empty()).then_some(rest.len())).ok_or(Stop::OutOfText)?;
        let (start, line_count) = (self.position, inner_lines + 1);
        let record = Record { start, end: start + length, line: self.line, line_count, has_quotes };
        self.position += match rest[length..] {
            [] => length,
            [b'\r', b'\n', ..] => length + 2,
            _ => length + 1,
        };
        self.after_cr = rest[length..] == *b"\r";
        self.line += u64::from(line_count);
        Ok(record)
    }

    /// Like [`Cursor::next`], but where the quotes make no sense, the next line.
    pub fn next_leniently(&mut self, text: &[u8], is_whole: bool) -> Option<Record> {
        match self.next(text, is_whole) {
            Ok(record) => Some(record),
            Err(Stop::OutOfText) => None,
            Err(Stop::InQuotes) if !is_whole && text.len() - self.position < MAX_RECORD_BYTES / 16 => None,
            Err(_) => {
                let quoting = self.quoting.take();
                let line = self.next(text, is_whole).ok();
                self.quoting = quoting;
                line
            }
        }
    }
}

/// The line ending of the record that starts `text`, and the number of line endings before it.
fn quoted_ending(text: &[u8], delimiter: u8) -> Result<(Option<usize>, u32), Stop> {
    if text.starts_with(b"# ") {
        // A comment, whose quotes need not match.
        return Ok((memchr2(b'\n', b'\r', text), 0));
    }
    let (mut from, mut inner_lines) = (0, 0);
    loop {
        let Some(at) = memchr3(b'\n', b'\r', b'"', &text[from..]).map(|at| from + at) else {
            return Ok((None, inner_lines));
        };
        if text[at] != b'"' {
            return Ok((Some(at), inner_lines));
        }
        from = at + 1;
        if at == 0 || text[at - 1] == delimiter {
            let close = closing_quote(text, from).ok_or(Stop::InQuotes)?;
            let lines = line_endings(&text[from..close]);
            let ends_field = text.get(close + 1).is_none_or(|&byte| byte == delimiter || b"\n\r ".contains(&byte));
            if lines > 0 && !ends_field {
                return Err(Stop::StrayQuote);
            }
            (from, inner_lines) = (close + 1, inner_lines + lines);
        }
    }
}

/// The first quote that is not doubled.
fn closing_quote(text: &[u8], mut from: usize) -> Option<usize> {
    loop {
        let at = from + memchr(b'"', &text[from..])?;
        if text.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        from = at + 2;
    }
}

fn line_endings(text: &[u8]) -> u32 {
    memchr2_iter(b'\n', b'\r', text).filter(|&at| !text[at..].starts_with(b"\r\n")).count() as u32
}
