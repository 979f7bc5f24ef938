//! Cutting a text into chunks of whole records. The rows never depend on where the cuts fall.

use std::{mem, ops::Range, sync::Arc, time::Duration};

use super::{
    Layout, Source,
    feed::Feed,
    grids, looks,
    records::{Cursor, MAX_RECORD_BYTES, Record, Stop},
    split::Splitter,
};
use crate::error::{Error, Result};

/// The most lines that a footer has.
const FOOTER_LINES: usize = 32;

/// How long a stream may pause after a line that could be a footer, before that line is answered as a bad row.
const FOOTER_PATIENCE: Duration = Duration::from_millis(200);

/// A file of empty lines has a record for each byte.
const MAX_RECORDS: usize = 8192;

const OVERLONG: &str = "this line is longer than the limit of 1 MiB for a record";

/// Whole records of one text. Its chunks' lines follow on from each other, and cover it all.
pub(crate) struct Chunk {
    pub source: Arc<Source>,
    pub lines: Range<u64>,
    pub text: Vec<u8>,
    /// The bytes of the source that it stands for.
    pub size: usize,
    /// Titles and footers that were skipped, with their line numbers.
    pub prose: Vec<(u64, Vec<u8>)>,
    pub(super) records: Vec<Record>,
    /// The records that are already known to be malformed, by index.
    pub(super) faults: Vec<(usize, String)>,
}

/// Whoever takes the chunks.
pub(crate) trait Consumer {
    /// A new text starts.
    fn begin(&mut self, source: &Arc<Source>) -> Result<()>;

    /// About how many bytes the next chunk should have.
    fn appetite(&mut self) -> usize;

    /// An empty buffer, which may have been used before.
    fn spare_buffer(&mut self) -> Vec<u8>;

    fn take(&mut self, chunk: Chunk) -> Result<()>;
}

pub(super) fn into_chunks(feed: Feed<'_>, source: &Arc<Source>, consumer: &mut impl Consumer) -> Result<()> {
    let shape = &source.shape;
    let mut cursor = Cursor::new(shape.layout.quoting());
    while cursor.position < shape.preamble && cursor.next_leniently(&feed.buffer, feed.has_ended).is_some() {}
    let mut cutter = Cutter { feed, source, cursor, next_line: 1, prose: shape.titles.clone(), taken: 0 };
    if shape.layout == Layout::Grids {
        return grids::assemble(cutter, consumer);
    }
    loop {
        let mut records = cutter.next_records(consumer.appetite())?;
        cutter.remove_footer(&mut records)?;
        let is_last = cutter.is_finished();
        let text = cutter.take_text(consumer.spare_buffer());
        consumer.take(cutter.chunk(text, records, cutter.cursor.line))?;
        if is_last {
            return Ok(());
        }
    }
}

/// A line that may be part of a footer.
#[derive(PartialEq, Eq)]
enum Trailer {
    Filler,
    Prose,
}

pub(super) struct Cutter<'a> {
    pub feed: Feed<'a>,
    source: &'a Arc<Source>,
    pub cursor: Cursor,
    /// The first line that no chunk has covered.
    next_line: u64,
    prose: Vec<(u64, Vec<u8>)>,
    /// The bytes that have been taken since the last chunk.
    taken: usize,
}

impl Cutter<'_> {
    /// The records in about `bytes` more bytes, or in what a stream has sent. There are none only at the end.
    pub fn next_records(&mut self, bytes: usize) -> Result<Vec<Record>> {
        let limit = self.cursor.position + bytes.max(1);
        self.feed.fill(limit, Duration::ZERO)?;
        let mut records = Vec::with_capacity(bytes / 80 + 1);
        while self.cursor.position < limit && records.len() < MAX_RECORDS {
            match self.next_record()? {
                Some(record) => records.push(record),
                None if self.feed.has_ended || !records.is_empty() => break,
                None => {
                    self.feed.wait()?;
                    self.feed.fill(self.feed.buffer.len() * 2, Duration::ZERO)?;
                }
            }
        }
        Ok(records)
    }

    /// The next record, if all of it has been read.
    #[inline(always)]
    fn next_record(&mut self) -> Result<Option<Record>> {
        match self.cursor.next(&self.feed.buffer, self.feed.has_ended) {
            Ok(record) if record.end - record.start <= MAX_RECORD_BYTES => Ok(Some(record)),
            Ok(record) => Err(self.refusal(record.line, OVERLONG)),
            Err(stop) => self.check_stop(stop).map(|()| None),
        }
    }

    /// Fails unless more text could still make a record.
    #[cold]
    fn check_stop(&self, stop: Stop) -> Result<()> {
        let is_overlong = self.feed.buffer.len() - self.cursor.position > MAX_RECORD_BYTES + 1;
        let cause = match stop {
            Stop::OutOfText if is_overlong => OVERLONG,
            Stop::OutOfText => return Ok(()),
            Stop::InQuotes if is_overlong => "unclosed quote: it runs past the limit of 1 MiB for a record",
            Stop::InQuotes if !self.feed.has_ended => return Ok(()),
            _ => "unclosed quote: it would swallow the rows after it. Close it, or remove it",
        };
        Err(self.refusal(self.cursor.line, cause))
    }

    #[cold]
    fn refusal(&self, line: u64, cause: &str) -> Error {
        Error::input(format_args!("{}:{line}", self.source.name), cause)
    }

    /// If the records end in prose, looks ahead to learn whether it is the text's footer, and if so removes it.
    fn remove_footer(&mut self, records: &mut Vec<Record>) -> Result<()> {
        let tail = records.iter().rev().take(FOOTER_LINES).map_while(|record| self.trailer(record));
        let tail: Vec<Trailer> = tail.collect();
        if !tail.contains(&Trailer::Prose) {
            return Ok(());
        }
        let body = records.len() - tail.len();
        let Some(mut rest) = self.rest_if_trailers()? else { return Ok(()) };
        records.append(&mut rest);
        for record in records.split_off(body.max(records.len().saturating_sub(FOOTER_LINES))) {
            if self.trailer(&record) == Some(Trailer::Prose) {
                self.prose.push((record.line, record.of(&self.feed.buffer).to_vec()));
            }
        }
        Ok(())
    }

    /// All the remaining records if they are few and could be part of a footer. If not, they stay unread.
    fn rest_if_trailers(&mut self) -> Result<Option<Vec<Record>>> {
        let (start, mut rest) = (self.cursor, Vec::new());
        while rest.len() <= FOOTER_LINES {
            match self.next_record()? {
                Some(record) if self.trailer(&record).is_some() => rest.push(record),
                Some(_) => break,
                None if self.feed.has_ended => return Ok(Some(rest)),
                None if self.feed.has_more_within(FOOTER_PATIENCE)? => {}
                None => break,
            }
        }
        self.cursor = start;
        Ok(None)
    }

    fn trailer(&self, record: &Record) -> Option<Trailer> {
        let (text, shape) = (record.of(&self.feed.buffer), &self.source.shape);
        if !shape.has_puzzles || looks::has_whole_grid(text) {
            return None;
        }
        if looks::is_filler(text) {
            return (!looks::is_comment(text) || !looks::resembles_puzzle(text)).then_some(Trailer::Filler);
        }
        let mut fields = Vec::new();
        match shape.layout {
            Layout::Table { delimiter } if delimiter != b' ' => {
                Splitter::default().split(text, delimiter, |field| fields.push(field.to_vec()));
            }
            Layout::Json if looks::trimmed(text).starts_with(b"{") => {}
            _ => fields.push(text.to_vec()),
        }
        looks::is_footer(text, &fields).then_some(Trailer::Prose)
    }

    pub fn is_finished(&self) -> bool {
        self.feed.has_ended && self.cursor.position == self.feed.buffer.len()
    }

    /// Hands over the text up to the cursor, and goes on in `spare`.
    pub fn take_text(&mut self, mut spare: Vec<u8>) -> Vec<u8> {
        let used = mem::take(&mut self.cursor.position);
        self.taken += used;
        spare.extend_from_slice(&self.feed.buffer[used..]);
        self.feed.buffer.truncate(used);
        mem::replace(&mut self.feed.buffer, spare)
    }

    pub fn chunk(&mut self, text: Vec<u8>, records: Vec<Record>, end_line: u64) -> Chunk {
        let lines = mem::replace(&mut self.next_line, end_line)..end_line;
        let (source, prose) = (Arc::clone(self.source), mem::take(&mut self.prose));
        Chunk { source, lines, text, size: mem::take(&mut self.taken), prose, records, faults: Vec::new() }
    }
}
