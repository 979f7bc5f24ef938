//! Finding a text's layout and columns from its first lines.

mod columns;
mod header;
mod layout;
mod names;

use std::time::Duration;

use super::{
    Hints, InputFormat, Layout, Shape, binary,
    feed::Feed,
    grid_lines, json, looks, plain,
    records::{Cursor, Record},
};
use crate::{
    ParseError,
    error::{Error, Result},
};

const FIRST_SAMPLE_BYTES: usize = 32 << 10;
const MAX_SAMPLE_BYTES: usize = 2 << 20;

/// Each line costs memory, even an empty one.
const MAX_SAMPLE_LINES: usize = 1 << 16;

/// The rows that get a vote.
const SAMPLE_ROWS: usize = 128;

/// How long a stream has to send more than its first puzzle.
const PATIENCE: Duration = Duration::from_millis(20);

/// Reads until a puzzle is in sight, and says how the text is laid out. What was read stays in the feed.
pub(super) fn shape_of(feed: &mut Feed<'_>, hints: &Hints) -> Result<Shape> {
    let mut wanted = FIRST_SAMPLE_BYTES;
    loop {
        feed.fill(wanted, PATIENCE)?;
        let cut = memchr::memchr2_iter(b'\n', b'\r', &feed.buffer).nth(MAX_SAMPLE_LINES);
        let text = cut.map_or(&feed.buffer[..], |end| &feed.buffer[..end]);
        let sample = Sample { text, is_whole: feed.has_ended && cut.is_none() };
        let shape = sample.shape(hints);
        let is_enough = feed.has_ended || cut.is_some() || feed.buffer.len() >= MAX_SAMPLE_BYTES;
        match shape {
            Ok(shape) if !shape.has_puzzles && !is_enough => {}
            Err(Doubt::Columns(_)) if !sample.has_puzzles() && !is_enough => {}
            Ok(shape) => return Ok(shape),
            Err(Doubt::Columns(cause)) => return Err(Error::usage(format_args!("{}: {cause}", feed.name))),
            Err(Doubt::Unreadable(kind)) => return Err(Error::input(&feed.name, format_args!("this is {kind}"))),
        }
        feed.wait()?;
        wanted = (feed.buffer.len() * 4).clamp(FIRST_SAMPLE_BYTES, MAX_SAMPLE_BYTES);
    }
}

enum Doubt {
    Unreadable(&'static str),
    Columns(String),
}

#[derive(Clone, Copy)]
struct Sample<'a> {
    text: &'a [u8],
    is_whole: bool,
}

/// The start of a text, as records.
struct Opening {
    /// Those before the first that resembles a puzzle.
    leading: Vec<Record>,
    rows: Vec<Record>,
    /// Where the leading records end.
    end: usize,
}

impl<'a> Sample<'a> {
    fn shape(self, hints: &Hints) -> Result<Shape, Doubt> {
        if let Some(kind) = binary::known_kind(self.text) {
            return Err(Doubt::Unreadable(kind));
        }
        if json::is_document(self.text) {
            return Err(Doubt::Unreadable("a JSON document, not JSON Lines; convert it with `jq -c '.[]'`"));
        }
        let lines: Vec<&[u8]> = self.records(Layout::Lines).map(|line| line.of(self.text)).collect();
        let start = &self.text[..self.text.len().min(FIRST_SAMPLE_BYTES)];
        if binary::is_noise(start) && !lines.iter().take(SAMPLE_ROWS).any(|line| looks::resembles_puzzle(line)) {
            return Err(Doubt::Unreadable("a binary file, not text"));
        }
        let layout = match hints.input_format {
            Some(InputFormat::Lines) => Layout::Lines,
            Some(InputFormat::Table) => Layout::Table { delimiter: self.best_delimiter().map_or(b',', |best| best.0) },
            Some(InputFormat::Csv) => Layout::Table { delimiter: b',' },
            Some(InputFormat::Tsv) => Layout::Table { delimiter: b'\t' },
            Some(InputFormat::Jsonl) => Layout::Json,
            Some(InputFormat::Grid) => Layout::Grids,
            None => self.layout(&lines),
        };
        let mut shape = match layout {
            Layout::Grids => self.grids(&lines),
            _ => self.rows(layout, hints).map_err(Doubt::Columns)?,
        };
        if layout == Layout::Lines && !self.has_sound_line() {
            shape.common_fault = grid_lines::other_side(&lines[..lines.len().min(64)]).map(ParseError::OtherSize);
        }
        Ok(shape)
    }

    fn records(self, layout: Layout) -> impl Iterator<Item = Record> {
        let mut cursor = Cursor::new(layout.quoting());
        std::iter::from_fn(move || cursor.next_leniently(self.text, self.is_whole))
    }

    fn opening(self, layout: Layout) -> Opening {
        let is_row = |record: &Record| is_row(record.of(self.text), layout);
        let mut records = self.records(layout).peekable();
        let leading: Vec<Record> = std::iter::from_fn(|| records.next_if(|record| !is_row(record))).collect();
        let end = leading.last().map_or(0, |record| record.end + 1);
        Opening { leading, rows: records.filter(is_row).take(SAMPLE_ROWS).collect(), end }
    }

    fn has_puzzles(self) -> bool {
        self.row_lines().next().is_some()
    }

    fn has_sound_line(self) -> bool {
        self.row_lines().take(SAMPLE_ROWS).any(|line| plain::parse(line).is_ok())
    }

    /// The lines that resemble rows.
    fn row_lines(self) -> impl Iterator<Item = &'a [u8]> {
        self.records(Layout::Lines).map(move |line| line.of(self.text)).filter(|line| is_row(line, Layout::Lines))
    }

    fn grids(self, lines: &[&[u8]]) -> Shape {
        // pandas numbers the nine columns.
        let is_numbered = lines.first() == Some(&b"0,1,2,3,4,5,6,7,8".as_slice());
        let rows = lines.iter().take_while(|line| grid_lines::is_row(line)).count();
        let preamble = usize::from(is_numbered && (rows % 9 == 1 || !self.is_whole));
        Shape {
            layout: Layout::Grids,
            names: vec![b"puzzle".to_vec()],
            preamble,
            has_puzzles: true,
            ..Shape::default()
        }
    }
}

/// Whether a record is a row, as far as its looks can tell.
fn is_row(record: &[u8], layout: Layout) -> bool {
    let text = looks::trimmed(record);
    let is_numbered_row = text.starts_with(b"#") && text.get(1).is_some_and(u8::is_ascii_digit);
    let is_filler = looks::is_filler(text) && !(is_numbered_row && layout != Layout::Lines);
    let is_object = layout == Layout::Json && text.starts_with(b"{");
    is_object
        || (!is_filler || plain::parse(text).is_ok()) && looks::resembles_puzzle(text) && !header::numbers_cells(text)
}
