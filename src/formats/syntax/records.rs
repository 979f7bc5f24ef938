//! Where records end. A record is a line, or several if a quoted field spans them.
//!
//! Lines end in LF, CRLF or CR. As in the `csv` crate, a quote is special only at the start of a field.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};
use memchr::{memchr, memchr2, memchr2_iter, memchr3};

use super::line;
use crate::table::{InputLayout, Span};

/// The longest record, in bytes. Without a limit, one stray quote would pull a whole file into memory.
pub(crate) const MAX_RECORD_BYTES: usize = 1 << 20;

/// A record's place in a text, without its line ending.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Record {
    pub span: Span,
    pub line_count: u32,
    /// Whether it is a record of a table, with a quote in it.
    pub has_quotes: bool,
}

impl Record {
    #[inline]
    pub fn of<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        &text[self.span.range()]
    }
}

/// Why there is no next record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// The text has run out, perhaps in the middle of a line.
    OutOfText,
    /// The text has run out between quotes.
    InQuotes,
    /// A quote runs over the end of its line, and the next one is not at the end of a field.
    StrayQuote,
}

/// Walks through the records of a text.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    text: &'a [u8],
    /// Whether the text ends here, so that the last record needs no line ending.
    is_whole: bool,
    /// The delimiter, if fields may be quoted.
    quoting: Option<u8>,
    comment: Option<&'a String>,
    pub position: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a [u8], is_whole: bool, layout: InputLayout, comment: Option<&'a String>) -> Cursor<'a> {
        let quoting = if let InputLayout::Table { delimiter } = layout { Some(delimiter) } else { None };
        Cursor { text, is_whole, quoting: quoting.filter(|&delimiter| delimiter != b' '), comment, position: 0 }
    }

    pub fn lines(text: &'a [u8], is_whole: bool) -> Cursor<'a> {
        Cursor::new(text, is_whole, InputLayout::Lines, None)
    }

    #[inline(always)]
    pub fn next_record(&mut self) -> Result<Record, Stop> {
        let rest = &self.text[self.position..];
        let first =
            if self.quoting.is_some() { memchr3(b'\n', b'\r', b'"', rest) } else { memchr2(b'\n', b'\r', rest) };
        let has_quotes = first.is_some_and(|at| rest[at] == b'"');
        let (ending, inner_lines) = match self.quoting {
            // The quotes in a comment need not match.
            _ if has_quotes && self.is_remark(rest) => (memchr2(b'\n', b'\r', rest), 0),
            Some(delimiter) if has_quotes => quoted_ending(rest, delimiter)?,
            _ => (first, 0),
        };
        let length = ending.unwrap_or(rest.len());
        let span = (self.position..self.position + length).into();
        self.position += match rest[length..] {
            [b'\r', b'\n', ..] => length + 2,
            // An LF may yet follow a CR.
            [] | [b'\r'] if !self.is_whole || rest.is_empty() => return Err(Stop::OutOfText),
            [] => length,
            _ => length + 1,
        };
        Ok(Record { span, line_count: inner_lines + 1, has_quotes })
    }

    /// Takes the records that are plain lines, 64 bytes at a time. It stops short of a quote, a lone CR or the end.
    pub fn take_plain_lines(&mut self, records: &mut Vec<Record>) {
        dispatch!(Level::new(), simd => self.take_plain_lines_with(simd, records));
    }

    #[inline(always)]
    fn take_plain_lines_with<S: Simd>(&mut self, simd: S, records: &mut Vec<Record>) {
        let (text, first, mut start, mut follows_return) = (self.text, self.position, self.position, 0);
        for (index, chunk) in text[first..].as_chunks::<64>().0.iter().enumerate() {
            let chunk = u8x64::from_slice(simd, chunk);
            let (mut feeds, returns) = (chunk.simd_eq(b'\n').to_bitmask(), chunk.simd_eq(b'\r').to_bitmask());
            let after_returns = returns << 1 | std::mem::replace(&mut follows_return, returns >> 63);
            if after_returns & !feeds != 0 || self.quoting.is_some() && chunk.simd_eq(b'"').to_bitmask() != 0 {
                break;
            }
            while feeds != 0 {
                let feed = first + 64 * index + feeds.trailing_zeros() as usize;
                let end = feed - (after_returns >> feeds.trailing_zeros() & 1) as usize;
                records.push(Record { span: (start..end).into(), line_count: 1, has_quotes: false });
                (start, feeds) = (feed + 1, feeds & (feeds - 1));
            }
        }
        self.position = start;
    }

    fn is_remark(&self, rest: &[u8]) -> bool {
        rest.starts_with(b"# ") || line::has_prefix(&rest[..memchr(b'"', rest).map_or(0, |at| at + 1)], self.comment)
    }
}

/// Where the quotes make no sense, this gives the next line. Sniffing needs that, to get past a title.
impl Iterator for Cursor<'_> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        self.next_record().ok().or_else(|| {
            let mut lines = Cursor { quoting: None, ..*self };
            lines.next_record().ok().inspect(|_| self.position = lines.position)
        })
    }
}

/// The line ending of the record that starts `text`, and the number of line endings before it.
fn quoted_ending(text: &[u8], delimiter: u8) -> Result<(Option<usize>, u32), Stop> {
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

pub(crate) fn line_endings(text: &[u8]) -> u32 {
    memchr2_iter(b'\n', b'\r', text).filter(|&at| !text[at..].starts_with(b"\r\n")).count() as u32
}
