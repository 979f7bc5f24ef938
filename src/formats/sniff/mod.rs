//! Finding a text's dialect from its first bytes.
//!
//! It is a pure function of them. It looks at the text up to the first row, and stops if that leaves no doubt; if not,
//! it looks at a sample whose end the text itself sets. So more bytes never change a decision, and a pipe agrees with a
//! file however it is cut. The one exception is a label that comes only after its puzzle has been answered.

mod ahead;
mod binary;
pub(super) mod columns;
mod header;
mod hints;
mod json;
mod labels;
mod layout;
pub(super) mod notation;
mod table;
#[cfg(test)]
mod tests;

pub(super) use ahead::add_late_columns;
pub(crate) use json::is_json_with_no_grid;

use super::{
    InputFormat, Reading,
    open::Text,
    syntax::{
        Dialect,
        grid_line::{Classifier, Drawing},
        line, names,
        records::{Cursor, Record},
        split_note,
    },
};
use crate::{
    error::{Error, ErrorKind, Result},
    grid::{Finder, Notation},
    table::{InputLayout, Schema, Skip},
    text::{is_placeholder, trimmed},
};

/// How much to read before the first try.
const FIRST_BYTES: usize = 32 << 10;

/// A sample ends after this many lines that hold a grid or a row of one, or at one of the other two limits.
const SAMPLE_ROWS: usize = 128;
const MAX_SAMPLE_LINES: usize = 1 << 16;
const MAX_SAMPLE_BYTES: usize = 2 << 20;

/// Reads as much of a text as it takes to find its dialect.
pub(super) fn dialect_of(text: &mut Text<'_>, reading: &Reading) -> Result<Dialect> {
    loop {
        match sniff(text.known(), text.has_ended, reading).map_err(|error| error.at(&text.name))? {
            Some(dialect) => return Ok(dialect),
            None => text.read_more(FIRST_BYTES.max(3 * text.known().len()))?,
        }
    }
}

/// The same for a JSON document that has turned out to have no array or object for each column.
pub(super) fn dialect_of_rows(text: &mut Text<'_>, notation: Notation, reading: &Reading) -> Result<Dialect> {
    text.read_more(MAX_SAMPLE_BYTES.saturating_sub(text.known().len()))?;
    let sample = Sample { text: text.known(), is_whole: text.has_ended, reading, notation };
    sample.rows_of_document(sample.plain_dialect(InputLayout::JsonDocument)).map_err(|error| error.at(&text.name))
}

/// The dialect of the text that starts like this, or `None` if that needs more of it.
fn sniff(text: &[u8], is_whole: bool, reading: &Reading) -> Result<Option<Dialect>> {
    sniff_in(None, text, is_whole, reading)
}

/// Until the notation has been `found`, the text is taken to be in the usual one.
fn sniff_in(found: Option<Notation>, all: &[u8], is_whole: bool, reading: &Reading) -> Result<Option<Dialect>> {
    let is_cut = all.len() > MAX_SAMPLE_BYTES;
    let (text, notation) = (&all[..all.len().min(MAX_SAMPLE_BYTES)], found.unwrap_or(reading.stated.or_classic()));
    let sample = |end: usize, is_whole: bool| Sample { text: &text[..end], is_whole, reading, notation };
    let (classifier, mut cursor) =
        (Classifier::new(notation, &Drawing::default()), Cursor::lines(text, is_whole && !is_cut));
    let conclude = |sample: Sample<'_>| match found.map_or_else(|| sample.find_notation(), Ok)? {
        other if other != notation => sniff_in(Some(other), all, is_whole, reading),
        _ => sample.advised_dialect().map(Some),
    };
    let may_hurry = found.is_some() || !reading.stated.leaves_symbols_open();
    let (mut lines, mut puzzles, mut grid_rows, mut has_looked) = (0, 0, 0, found.is_some());
    while let Ok(record) = cursor.next_record() {
        let is_puzzle = sample(0, false).is_row(record.of(text), InputLayout::Lines);
        let is_grid_row = !is_puzzle && classifier.is_row(record.of(text));
        (lines, puzzles, grid_rows) =
            (lines + 1, puzzles + usize::from(is_puzzle), grid_rows + usize::from(is_grid_row));
        if may_hurry && (is_puzzle && puzzles == 1 || is_grid_row && grid_rows == notation.shape.side()) {
            let first = sample(cursor.position, false);
            let at_hand = sample(text.len().min(FIRST_BYTES), is_whole && text.len() <= FIRST_BYTES);
            if let Ok(dialect) = first.dialect()
                && first.leaves_no_doubt(&dialect)
                && !at_hand.has_following_labels(&dialect)
            {
                return Ok(Some(dialect));
            }
        }
        if puzzles + grid_rows >= SAMPLE_ROWS || lines >= MAX_SAMPLE_LINES {
            return conclude(sample(cursor.position, false));
        }
        // Grids of another size may never end this sample.
        if cursor.position >= FIRST_BYTES && !std::mem::replace(&mut has_looked, true) && puzzles + grid_rows == 0 {
            let other = sample(cursor.position, false).find_notation()?;
            if other != notation {
                return sniff_in(Some(other), all, is_whole, reading);
            }
        }
    }
    if is_whole || is_cut { conclude(sample(text.len(), !is_cut)) } else { Ok(None) }
}

/// The start of a text.
#[derive(Clone, Copy)]
struct Sample<'a> {
    text: &'a [u8],
    /// Whether it is all of the text.
    is_whole: bool,
    reading: &'a Reading,
    notation: Notation,
}

impl<'a> Sample<'a> {
    fn find_notation(self) -> Result<Notation> {
        if binary::known_kind(self.text).is_some() {
            return Ok(self.notation);
        }
        let count = |notation| Sample { notation, ..self }.dialect().map(|dialect| dialect.sound_rows);
        notation::find(&[self.text], self.reading.stated, count)
    }

    fn dialect(self) -> Result<Dialect> {
        let refusal = |kind: &str| Error::new(ErrorKind::Input, format_args!("this is {kind}"));
        binary::known_kind(self.text).map_or(Ok(()), |kind| Err(refusal(kind)))?;
        if binary::is_noise(&self.text[..self.text.len().min(FIRST_BYTES)])
            && !self.lines().any(|line| self.is_sound(line))
        {
            return Err(match binary::may_be_wide_text(self.text) {
                true => refusal("not UTF-8, and has no byte-order mark; name its encoding, such as utf-16le")
                    .see("encoding"),
                false => refusal("a binary file, not text"),
            });
        }
        if self.reading.choose.is_none() && self.lines().any(line::rules_out_candidates) {
            return Err(Error::new(ErrorKind::Input, line::RULED_OUT));
        }
        let layout = match self.reading.input_format {
            Some(InputFormat::Lines) => InputLayout::Lines,
            Some(InputFormat::Table) => {
                InputLayout::Table { delimiter: self.best_delimiter().map_or(b',', |best| best.0) }
            }
            Some(InputFormat::Csv) => InputLayout::Table { delimiter: b',' },
            Some(InputFormat::Tsv) => InputLayout::Table { delimiter: b'\t' },
            Some(InputFormat::Jsonl) => InputLayout::JsonLines,
            Some(InputFormat::Json) => InputLayout::JsonDocument,
            Some(InputFormat::Grid) => InputLayout::Grids,
            Some(InputFormat::Text) => InputLayout::Text,
            None if self.is_markup() && self.has_embedded_puzzle() => {
                return Err(refusal("XML or HTML; it can be read as free text").see("input_format text"));
            }
            None if self.is_markup() => return Err(refusal("XML or HTML, with no grid in its text")),
            None => self.json_layout().unwrap_or_else(|| self.layout()),
        };
        let dialect = self.plain_dialect(layout);
        match layout {
            InputLayout::Grids | InputLayout::Text => self.bare_grids(dialect).map(|dialect| self.with_labels(dialect)),
            InputLayout::JsonDocument => self.document(dialect),
            InputLayout::Lines => self.plain_lines(dialect),
            _ => self.refuse_following_labels(self.table(dialect)?),
        }
    }

    fn plain_dialect(self, layout: InputLayout) -> Dialect {
        let schema = Schema { layout, notation: self.notation, extracts: self.reading.extract, ..Schema::default() };
        Dialect { schema, row_bytes: self.notation.shape.cells() + 1, ..Dialect::default() }
    }

    /// Whether a dialect that was found from the first row alone is safe.
    fn leaves_no_doubt(self, dialect: &Dialect) -> bool {
        let (schema, needs) = (&dialect.schema, self.reading.needs);
        let is_headed = schema.header.is_some() && schema.names.iter().any(|name| names::is_only_for_puzzles(name));
        let mut lines = self.lines().filter(|line| line::filler(line).is_none() || self.is_sound(line));
        let has_delimiter = |line: &[u8]| line.iter().any(|byte| b",;\t".contains(byte));
        let is_settled = match schema.layout {
            // The row may go on in the next line.
            _ if memchr::memchr_iter(b'"', self.text).count() % 2 == 1 && !schema.layout.is_json() => false,
            // A later row may have a note or a label, which needs a column.
            InputLayout::Lines | InputLayout::Grids if needs.header || needs.labels => false,
            // A later line of HoDoKu's may rule out candidates.
            _ if trimmed(self.text).starts_with(b":") => false,
            _ if self.may_have_minimal_puzzles(schema) => false,
            InputLayout::Grids => {
                let is_json = self.text.iter().any(|byte| b"\"[{".contains(byte));
                return !is_json && !self.text.starts_with(table::PANDAS_COLUMNS);
            }
            InputLayout::Lines => {
                lines.find(|line| has_delimiter(line) || self.is_sound(line)).is_some_and(|line| self.is_sound(line))
            }
            // It may be a whole JSON document.
            _ if trimmed(self.text).starts_with(b"[") && !dialect.layout().is_json() || dialect.has_lists => false,
            InputLayout::Table { .. } if is_headed => true,
            InputLayout::Table { .. } | InputLayout::JsonLines => !needs.header && lines.count() == 1,
            _ => false,
        };
        is_settled
            && dialect.is_evident
            && (!needs.labels || dialect.has_evident_labels)
            && dialect.spread_grids.is_empty()
    }

    /// Whether `minimize` may have written a column that is empty so far.
    fn may_have_minimal_puzzles(self, schema: &Schema) -> bool {
        let last = schema.names.iter().rposition(|name| names::is_for_minimal_puzzles(name));
        self.reading.column.is_none() && last.is_some_and(|column| column != schema.puzzle.column)
    }

    /// How the text draws its grids, if it has a line for each row.
    fn drawing(self) -> Drawing {
        Drawing::of(&self.lines().take(4 * SAMPLE_ROWS).collect::<Vec<_>>(), self.notation)
    }

    fn records(self, layout: InputLayout) -> impl Iterator<Item = Record> {
        Cursor::new(self.text, self.is_whole || self.text.ends_with(b"\r"), layout, self.reading.comment.as_ref())
    }

    /// The lines that the user has not called comments.
    fn lines(self) -> impl Iterator<Item = &'a [u8]> {
        let lines = self.records(InputLayout::Lines).map(move |line| line.of(self.text));
        lines.filter(move |line| !line::has_prefix(line, self.reading.comment.as_ref()))
    }

    /// Whether a line is a puzzle, perhaps with a note.
    fn is_sound(self, line: &[u8]) -> bool {
        line::clues(split_note(line, self.notation).0, self.notation).is_ok()
    }

    /// Whether a record is a row, as far as it can tell alone.
    fn is_row(self, record: &[u8], layout: InputLayout) -> bool {
        let text = trimmed(record);
        let has_whole_grid = || line::whole_grids(text, self.notation).next().is_some();
        let is_named = || {
            text.split(|byte| b",;\t".contains(byte)).any(|name| name.len() < 16 && names::is_only_for_puzzles(name))
        };
        match line::filler(text) {
            _ if line::has_prefix(text, self.reading.comment.as_ref()) => false,
            // `#12,puzzle` is a row with a number.
            Some(Skip::Comment) => {
                let rest = text[1..].trim_ascii_start();
                let is_numbered = rest.first().is_some_and(u8::is_ascii_digit) && !self.is_sound(rest);
                is_numbered && line::may_start_with_id(text, layout) && has_whole_grid()
            }
            Some(_) => self.is_sound(text),
            None if layout == InputLayout::JsonLines => matches!(text, [b'{' | b'[', ..]),
            None => {
                has_whole_grid() || line::holds_grid(text, self.notation) && !header::numbers_cells(text) && !is_named()
            }
        }
    }

    fn is_markup(self) -> bool {
        let first = self.lines().map(trimmed).find(|line| !line.is_empty()).unwrap_or(trimmed(self.text));
        let is_tag = matches!(first, [b'<', b'!' | b'a'..=b'z' | b'A'..=b'Z', ..]) && first.contains(&b'>');
        first.starts_with(b"<?xml")
            || is_tag
                && !is_placeholder(first)
                && !self.lines().any(|line| self.is_sound(line))
                && self.best_delimiter().is_none_or(|(_, rows)| rows == 0 || first.ends_with(b">"))
    }

    fn has_embedded_puzzle(self) -> bool {
        let mut finder = Finder::new(self.notation);
        let has_words = self.lines().any(|line| {
            line::has_word(line)
                && line::filler(line).is_none()
                && (line::whole_grids(line, self.notation).next().is_some() || !line::holds_grid(line, self.notation))
        });
        has_words && finder.find(self.text).any(|found| line::has_blanks(&self.text[found.span], self.notation))
    }

    /// The dialect of a text whose rows are a grid and nothing else.
    fn bare_grids(self, mut dialect: Dialect) -> Result<Dialect> {
        let drawing = self.drawing();
        let classifier = Classifier::new(self.notation, &drawing);
        let rows = self.lines().take_while(|line| classifier.is_row(line)).count();
        let is_numbered = self.lines().next() == Some(table::PANDAS_COLUMNS) && dialect.layout() == InputLayout::Grids;
        if is_numbered && (rows % self.notation.shape.side() == 1 || !self.is_whole) {
            dialect.preamble = self.preamble(&self.records(InputLayout::Lines).take(1).collect::<Vec<_>>(), Some(0));
        }
        let rows = self.lines().filter(|line| classifier.is_row(line) || line::holds_grid(line, self.notation)).count();
        if rows == 0 && dialect.layout() == InputLayout::Grids {
            self.require_nothing_but_comments()?;
        }
        dialect.row_bytes =
            dialect.row_bytes.max(self.text.len() * self.notation.shape.side() / rows.max(1)).min(1 << 10);
        dialect.sound_rows = match dialect.layout() {
            InputLayout::Text => Finder::new(self.notation).find(self.text).count() * self.notation.shape.side(),
            // With the names of its rows and columns, a grid also reads as one that is a size larger.
            _ => self.lines().filter(|line| classifier.is_row(line)).count() << u32::from(drawing.has_row_names),
        };
        (dialect.schema.names, dialect.schema.extracts) = (vec![b"puzzle".to_vec()], false);
        Ok(Dialect { drawing, has_puzzles: true, ..dialect })
    }

    /// For a text in which no header and no row was found.
    fn require_nothing_but_comments(self) -> Result<()> {
        let is_nothing = |line: &[u8]| matches!(line::filler(line), Some(Skip::Empty | Skip::Comment));
        match !self.is_whole || self.lines().all(is_nothing) {
            true => Ok(()),
            false => Err(Error::new(ErrorKind::Input, "there is no puzzle in it")),
        }
    }
}
