//! Cutting blocks of bytes into records, in parallel.
//!
//! A worker takes it that the first line ending in its block ends a record, and cuts the *body* that follows. Then it
//! waits for the [`Baton`] of the block before, whose unfinished text and its own first line make the *seam*. If a
//! quote is open at the end of the seam, it was wrong, and cuts again. So the records never depend on where the blocks
//! end, and little is done in turn.
//!
//! ```text
//! ...record\nrecord\nrec│ord\nrecord\nrecord\nre│cord\n...
//!                    └seam─┘ └────body─────┘ └baton
//! ```

use std::{
    mem,
    sync::{Arc, atomic::Ordering::Relaxed},
};

use crossbeam_channel::{Receiver, Sender};

use super::{Context, Feed, MAX_PART_BYTES, labels::Handovers};
use crate::{
    error::{Error, Result},
    formats::{
        open::Text,
        syntax::{
            line,
            records::{Cursor, MAX_RECORD_BYTES, Record, Stop},
        },
    },
    table::{Batch, InputLayout},
};

const OVERLONG: &str = "this line is longer than the limit of 1 MiB for a record";
const UNCLOSED: &str = "unclosed quote: it would swallow the rows after it. Close it, or remove it";

/// What one block passes to the next.
pub(super) struct Baton<S> {
    /// Text that is not yet a record, and the line on which it starts.
    pub text: Vec<u8>,
    pub line: u64,
    pub state: S,
}

pub(super) struct Block<S> {
    pub is_last: bool,
    previous: Receiver<Result<Baton<S>>>,
    next: Sender<Result<Baton<S>>>,
}

/// A block's records, while it has the baton.
pub(super) struct Cut<S, T> {
    pub seam: Vec<Record>,
    pub body: Vec<Record>,
    /// What was made of the body beforehand.
    pub prepared: T,
    /// The lines on which the seam and the body start.
    pub seam_line: u64,
    pub body_line: u64,
    /// For the next block.
    pub baton: Baton<S>,
    /// Why no record can follow these.
    pub failure: Option<Error>,
}

/// Hands out a text in blocks, and then an empty one as the last. `read` gets each with its bytes in the batch.
pub(super) fn hand_out<S: Default + Send + 'static>(
    feed: &mut Feed<'_>,
    mut text: Text<'_>,
    context: Arc<Context>,
    read: fn(&Context, Block<S>, &mut Batch) -> Result<()>,
) -> Result<()> {
    let (preamble, row_bytes) = (&context.dialect.preamble, context.dialect.row_bytes.max(1));
    text.consume(preamble.bytes);
    let (sender, mut previous) = crossbeam_channel::bounded(1);
    _ = sender.send(Ok(Baton { text: Vec::new(), line: preamble.lines + 1, state: S::default() }));
    let mut handovers = Handovers::new(&context);
    for index in 0u64.. {
        // A block with a line ending cuts the unfinished record again, so one that is long must have long blocks.
        let bytes = (feed.wanted_rows() * row_bytes).max(context.unfinished_bytes.load(Relaxed)).min(MAX_PART_BYTES);
        let handover = handovers.as_mut().map(Handovers::next);
        let (load, (next, receiver)) = (text.next_block(bytes)?, crossbeam_channel::bounded(1));
        let (is_last, context) = (load.is_none(), Arc::clone(&context));
        let block = Block { is_last, previous: mem::replace(&mut previous, receiver), next };
        let part = move |batch: &mut Batch| {
            batch.reset(&context.schema);
            match load {
                Some(load) => {
                    load.fetch(&mut batch.fields.text).map_err(|error| Error::io(&context.schema.file, error))?
                }
                None => batch.fields.text.clear(),
            }
            (batch.is_first, batch.size) = (index == 0, batch.fields.text.len());
            if batch.is_first {
                batch.skipped = context.dialect.preamble.skipped.clone();
            }
            read(&context, block, batch)?;
            handover.map_or(Ok(()), |handover| handover.attach_labels(&context, is_last, batch))
        };
        feed.push(bytes / row_bytes, Box::new(part))?;
        if is_last {
            break;
        }
    }
    Ok(())
}

impl<S> Block<S> {
    /// Cuts the block in `text`, and adds the seam to the end of it. `prepare` gets the body before the wait.
    pub fn cut<T: Default>(
        &self,
        context: &Context,
        text: &mut Vec<u8>,
        prepare: impl FnOnce(&[u8], &[Record]) -> T,
    ) -> Result<Cut<S, T>> {
        let mut first_line = Cursor::lines(text, false);
        let (body_start, length) = (first_line.next_record().ok().map(|_| first_line.position), text.len());
        let body = body_start.map(|start| Scan::of(context, text, start, false));
        let prepared = body.as_ref().map(|body| prepare(text, &body.records));

        let Baton { text: mut unfinished, line, state } = self.previous.recv().map_err(|_| Error::interrupted())??;
        let is_inside_line = body_start.is_none() && !self.is_last && !text.contains(&b'\r');
        if is_inside_line && !unfinished.ends_with(b"\r") && unfinished.len() + length <= MAX_RECORD_BYTES {
            // No record can end here, so a long one that comes in small pieces is not cut again for each.
            unfinished.append(text);
            let (baton, prepared) = (Baton { text: unfinished, line, state }, T::default());
            return Ok(Cut {
                seam: Vec::new(),
                body: Vec::new(),
                prepared,
                seam_line: line,
                body_line: line,
                baton,
                failure: None,
            });
        }
        text.extend_from_slice(&unfinished);
        text.extend_from_within(..body_start.unwrap_or(0));
        let seam = body.as_ref().map(|_| Scan::of(context, text, length, true)).filter(|seam| seam.end == text.len());
        let (seam, body, prepared, rest) = match (seam, body, prepared) {
            (Some(seam), Some(body), Some(prepared)) => {
                let rest = body.end..length;
                (seam, body, prepared, rest)
            }
            _ => {
                text.truncate(length);
                text.splice(..0, unfinished);
                let seam = Scan::of(context, text, 0, self.is_last);
                let (body, rest) = (Scan { records: Vec::new(), lines: 0, ..seam }, seam.end..text.len());
                (seam, body, T::default(), rest)
            }
        };
        let (body_line, end_line) = (line + seam.lines, line + seam.lines + body.lines);
        let failure = body.failure(rest.len(), self.is_last);
        let failure = failure.map(|cause| Error::input(format_args!("{}:{end_line}", context.schema.file), cause));
        let baton = Baton { text: text[rest].to_vec(), line: end_line, state };
        Ok(Cut { seam: seam.records, body: body.records, prepared, seam_line: line, body_line, baton, failure })
    }

    /// Lets the next block go on. A failure is that block's, so that the rows before it are written.
    pub fn pass_on<T>(self, context: &Context, cut: &mut Cut<S, T>, state: S) -> Result<()> {
        context.unfinished_bytes.store(cut.baton.text.len(), Relaxed);
        let baton = Baton { text: mem::take(&mut cut.baton.text), line: cut.baton.line, state };
        match cut.failure.take() {
            Some(failure) if self.is_last => return Err(failure),
            failure => _ = self.next.send(failure.map_or(Ok(baton), Err)),
        }
        Ok(())
    }
}

/// As many records as follow each other from some point of a text.
struct Scan {
    records: Vec<Record>,
    lines: u64,
    end: usize,
    stop: Result<Stop, &'static str>,
}

impl Scan {
    fn of(context: &Context, text: &[u8], start: usize, is_whole: bool) -> Scan {
        let mut cursor = Cursor::new(text, is_whole, context.schema.layout, context.reading.comment.as_ref());
        let lines_in_row =
            if context.schema.layout == InputLayout::Grids { context.schema.notation.shape.side() + 3 } else { 1 };
        let line_bytes = context.dialect.row_bytes / lines_in_row;
        let mut records = Vec::with_capacity((text.len() - start) / line_bytes.max(4) + 2);
        cursor.position = start;
        if text.len() <= MAX_RECORD_BYTES {
            cursor.take_plain_lines(&mut records);
        }
        let (mut end, mut lines) = (cursor.position, records.len() as u64);
        let stop = loop {
            match cursor.next_record() {
                Ok(record) if record.span.range().len() > MAX_RECORD_BYTES => break Err(OVERLONG),
                Ok(record) if record.line_count > 1 && swallows_row(record.of(text), context) => break Err(UNCLOSED),
                Ok(record) => {
                    records.push(record);
                    (end, lines) = (cursor.position, lines + u64::from(record.line_count));
                }
                Err(stop) => break Ok(stop),
            }
        };
        Scan { records, lines, end, stop }
    }

    /// Why no more text could make a record of the `rest` bytes.
    fn failure(&self, rest: usize, is_last: bool) -> Option<&'static str> {
        match self.stop {
            Ok(Stop::OutOfText) => (rest > MAX_RECORD_BYTES + 1).then_some(OVERLONG),
            Ok(Stop::InQuotes) => (is_last || rest > MAX_RECORD_BYTES + 1).then_some(UNCLOSED),
            Ok(Stop::StrayQuote) => Some(UNCLOSED),
            Err(cause) => Some(cause),
        }
    }
}

/// Whether a record has several lines that are each a row of the table, which two stray quotes have joined.
#[cold]
fn swallows_row(record: &[u8], context: &Context) -> bool {
    let (InputLayout::Table { delimiter }, width @ 2..) = (context.schema.layout, context.dialect.width) else {
        return false;
    };
    let is_row = |line: &Record| {
        let fields: Vec<&[u8]> = line.of(record).split(|&byte| byte == delimiter).collect();
        let puzzle = fields.get(context.schema.puzzle.column).filter(|_| fields.len() >= width);
        puzzle.is_some_and(|puzzle| line::has_blanks(puzzle, context.schema.notation))
    };
    Cursor::lines(record, true).filter(is_row).count() > 1
}
