//! Rows that look like an earlier one, and so need not be split again.
//!
//! Most datasets are written by a program, and their rows differ only in digits and letters. If every other byte of a
//! record stands where it stood in a row that has been read, its fields do too, and a few vector instructions show that.

use fearless_simd::{Level, dispatch};

use crate::{
    formats::syntax::records::Record,
    table::{Batch, InputLayout, Kind, Span},
};

/// So many records are tried at once.
const RUN: usize = 64;

/// What a sound row has taught about others of its length.
pub(super) struct Likeness {
    length: usize,
    /// For each byte that matters, the lowest that may stand there, and how far above that it may be.
    lowest: Vec<u8>,
    leeway: Vec<u8>,
    /// The fields, counted from the start of the record.
    fields: Vec<(Kind, Span)>,
    puzzle: Span,
    is_plain: bool,
}

impl Likeness {
    /// That of a line that is a grid and nothing else.
    pub fn of_bare_grid(cells: usize) -> Likeness {
        let (puzzle, lowest, leeway) = ((0..cells).into(), Vec::new(), Vec::new());
        Likeness { length: cells, lowest, leeway, fields: vec![(Kind::Loose, puzzle)], puzzle, is_plain: true }
    }

    /// That of the batch's last row, unless some field is more than a stretch of its record.
    pub fn of_last_row(record: Span, batch: &Batch) -> Option<Likeness> {
        let (schema, row) = (&batch.schema, batch.len() - 1);
        let (text, width) = (batch.fields.text.get(record.range())?, schema.names.len());
        let has_fields = matches!(schema.layout, InputLayout::Table { .. }) || schema.layout.is_json();
        if !has_fields || schema.extracts || !schema.puzzle.path.is_empty() || batch.fields.width(row) != width {
            return None;
        }
        // Keys of a row's own are not carried over.
        if (0..width).any(|column| batch.fields.extra_key(row, column).is_some()) {
            return None;
        }
        let fields = batch.fields.spans(row).iter().map(|&(kind, span)| Some((kind, span.within(record)?)));
        let fields: Vec<(Kind, Span)> = fields.collect::<Option<_>>()?;
        let (mut lowest, mut leeway) = (text.to_vec(), vec![0; text.len()]);
        for at in fields.iter().flat_map(|&(kind, span)| free_part(kind, span, text)) {
            let (low, high) = match text[at] {
                b'.'..=b'9' => (b'.', b'9'),
                b'a'..=b'z' => (b'a', b'z'),
                b'A'..=b'Z' => (b'A', b'Z'),
                other => (other, other),
            };
            (lowest[at], leeway[at]) = (low, high - low);
        }
        for &(_, span) in fields.iter().filter(|&&(kind, span)| is_integer(kind, &text[span.range()])) {
            // In JSON, no number starts with a zero but 0 itself.
            let may_be_zero = |at: usize| at > span.range().start || span.range().len() == 1;
            for at in span.range() {
                (lowest[at], leeway[at]) = if may_be_zero(at) { (b'0', 9) } else { (b'1', 8) };
            }
        }
        let (kind, puzzle) = *fields.get(schema.puzzle.column)?;
        let (puzzle, is_plain) =
            (free_part(kind, puzzle, text).into(), batch.fields.plain_record(row, width).is_some());
        Some(Likeness { length: text.len(), lowest, leeway, fields, puzzle, is_plain })
    }

    /// Adds some of the first records to the batch's rows, while they are alike and their puzzles are in the usual form,
    /// and gives their number. Each takes one line.
    pub fn push_run(&self, records: &[Record], line: u64, batch: &mut Batch) -> usize {
        let has_length = |record: &&Record| record.span.range().len() == self.length;
        let records = &records[..records.iter().take(RUN).take_while(has_length).count()];
        if records.is_empty() {
            return 0;
        }
        let (start, size) = (batch.puzzles.cells.len(), batch.puzzles.shape.cells());
        batch.puzzles.cells.resize(start + records.len() * size, 0);
        let count = dispatch!(Level::new(), _simd => self.read_puzzles(records, start, batch));
        batch.puzzles.cells.truncate(start + count * size);
        batch.lines.extend(line..line + count as u64);
        batch.fields.push_alike(records[..count].iter().map(|record| record.span), &self.fields, self.is_plain);
        count
    }

    #[inline(always)]
    fn read_puzzles(&self, records: &[Record], start: usize, batch: &mut Batch) -> usize {
        let (notation, text) = (batch.schema.notation, &batch.fields.text[..]);
        let grids = batch.puzzles.cells[start..].chunks_exact_mut(notation.shape.cells());
        for (index, (record, cells)) in records.iter().zip(grids).enumerate() {
            let record = record.of(text);
            if !(self.fits(record) && notation.read_plain(&record[self.puzzle.range()], cells)) {
                return index;
            }
        }
        records.len()
    }

    #[inline(always)]
    fn fits(&self, text: &[u8]) -> bool {
        let mut excess = 0;
        for ((byte, lowest), leeway) in text.iter().zip(&self.lowest).zip(&self.leeway) {
            excess |= byte.wrapping_sub(*lowest).saturating_sub(*leeway);
        }
        excess == 0
    }
}

/// The bytes of a field in which one digit or letter is as good as another.
fn free_part(kind: Kind, span: Span, text: &[u8]) -> std::ops::Range<usize> {
    let range = span.range();
    match (kind, &text[span.range()]) {
        (Kind::Json, [b'"', inside @ .., b'"']) if !inside.contains(&b'\\') => range.start + 1..range.end - 1,
        (Kind::Json, _) => 0..0,
        _ => range,
    }
}

fn is_integer(kind: Kind, text: &[u8]) -> bool {
    kind == Kind::Json && text.iter().all(u8::is_ascii_digit)
}
