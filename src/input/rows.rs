//! From a chunk's records to rows: a puzzle or a fault for each.

use super::{Chunk, Fields, Kind, Layout, Shape, Source, looks, plain, records::Record, split};
use crate::{Grid, Outcome, ParseError, Status};

/// Stands in for a malformed row, so that a batch goes to a solver as it is. Its clues clash, so it costs nothing.
const NO_PUZZLE: Grid = Grid([1; 81]);

/// The rows of one chunk.
#[derive(Clone, Copy)]
pub(crate) struct Rows<'a> {
    chunk: &'a Chunk,
    parsed: &'a Parsed,
}

/// What parsing adds to a chunk. The memory is used again for each.
#[derive(Default)]
pub(crate) struct Parsed {
    /// For each row, the index of its record.
    records: Vec<usize>,
    puzzles: Vec<Grid>,
    /// By row, in order.
    faults: Vec<(usize, String)>,
    skipped_lines: u64,
    fields: Fields,
}

impl<'a> Rows<'a> {
    /// Parses the records from `first_line` on.
    pub fn parse(chunk: &'a Chunk, first_line: u64, parsed: &'a mut Parsed) -> Rows<'a> {
        let Parsed { records, puzzles, faults, fields, .. } = parsed;
        records.clear();
        puzzles.resize(chunk.records.len(), Grid::EMPTY);
        faults.clear();
        let shape = &chunk.source.shape;
        let mut skipped_lines = chunk.lines.end.saturating_sub(chunk.lines.start.max(first_line));
        for (index, record) in chunk.records.iter().enumerate().skip_while(|(_, record)| record.line < first_line) {
            let text = record.of(&chunk.text);
            let puzzle = &mut puzzles[records.len()];
            if !usual_place(text, record.has_quotes, shape).is_some_and(|cells| puzzle.read_plain(cells)) {
                let known_fault = chunk.faults.binary_search_by_key(&index, |fault| fault.0).ok();
                match known_fault.map(|at| Err(chunk.faults[at].1.clone())).or_else(|| parse_any(text, shape, fields)) {
                    None => continue,
                    Some(Ok(grid)) => *puzzle = grid,
                    Some(Err(fault)) => {
                        faults.push((records.len(), fault));
                        *puzzle = NO_PUZZLE;
                    }
                }
            }
            records.push(index);
            skipped_lines -= u64::from(record.line_count);
        }
        puzzles.truncate(records.len());
        parsed.skipped_lines = skipped_lines;
        Rows { chunk, parsed }
    }

    pub fn source(self) -> &'a Source {
        &self.chunk.source
    }

    /// A grid for each row. That of a malformed row has no solution.
    pub fn puzzles(self) -> &'a [Grid] {
        &self.parsed.puzzles
    }

    pub fn len(self) -> usize {
        self.parsed.puzzles.len()
    }

    pub fn iter(self) -> impl Iterator<Item = Row<'a>> {
        (0..self.len()).map(move |index| Row { rows: self, index })
    }

    /// Whether this is the first chunk of its source.
    pub fn opens_source(self) -> bool {
        self.chunk.lines.contains(&1)
    }

    pub fn skipped_lines(self) -> u64 {
        self.parsed.skipped_lines
    }
}

/// One row of the input.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    rows: Rows<'a>,
    index: usize,
}

impl<'a> Row<'a> {
    #[inline]
    pub fn source(self) -> &'a Source {
        self.rows.source()
    }

    #[inline]
    pub fn line(self) -> u64 {
        self.record().line
    }

    /// The puzzle, or why the row is malformed.
    #[inline]
    pub fn puzzle(self) -> Result<&'a Grid, &'a str> {
        let Parsed { puzzles, faults, .. } = self.rows.parsed;
        match faults.binary_search_by_key(&self.index, |fault| fault.0) {
            Ok(at) => Err(&faults[at].1),
            Err(_) => Ok(&puzzles[self.index]),
        }
    }

    /// The row's status, given what a solver made of its place in [`Rows::puzzles`].
    #[inline]
    pub fn status(self, outcome: &Outcome) -> Status {
        if self.puzzle().is_ok() { outcome.status() } else { Status::Malformed }
    }

    /// The lines that it takes. A quoted field may span several.
    pub fn line_count(self) -> u64 {
        self.record().line_count.into()
    }

    /// The record as it stands in the file. A nine-line grid has been joined into one line.
    #[inline]
    pub fn text(self) -> &'a [u8] {
        self.record().of(&self.rows.chunk.text)
    }

    /// The record, if it can stand as it is for all its file's columns in a table with this delimiter.
    #[inline]
    pub fn verbatim(self, delimiter: u8) -> Option<&'a [u8]> {
        let (text, shape) = (self.text(), &self.source().shape);
        let fits = match shape.layout {
            Layout::Table { delimiter: own } if own == delimiter && !self.record().has_quotes => {
                memchr::memchr_iter(delimiter, text).count() + 1 == shape.names.len()
            }
            Layout::Lines | Layout::Grids => shape.names.len() == 1 && Grid::parse_plain(text).is_some(),
            _ => false,
        };
        fits.then_some(text)
    }

    pub fn load_fields(self, fields: &mut Fields) {
        // A fault is already on record.
        _ = fields.load(self.text(), &self.source().shape);
    }

    #[inline]
    fn record(self) -> &'a Record {
        &self.rows.chunk.records[self.rows.parsed.records[self.index]]
    }
}

/// The puzzle's field, if it is 81 bytes long and can be found without splitting the record.
#[inline]
fn usual_place<'a>(text: &'a [u8], has_quotes: bool, shape: &Shape) -> Option<&'a [u8; 81]> {
    match shape.layout {
        Layout::Table { delimiter: b' ' } | Layout::Json => None,
        Layout::Table { .. } if has_quotes || matches!(text, [b'#' | b'/' | b' ', ..]) => None,
        Layout::Table { delimiter } => {
            let (field, after) = split::from_field(text, delimiter, shape.puzzle_column)?.split_first_chunk()?;
            after.first().is_none_or(|&next| next == delimiter).then_some(field)
        }
        Layout::Lines | Layout::Grids => text.try_into().ok(),
    }
}

/// A record's puzzle or its fault, or `None` if it is no row at all.
fn parse_any(text: &[u8], shape: &Shape, fields: &mut Fields) -> Option<Result<Grid, String>> {
    let column = shape.puzzle_column;
    let parsed = fields.load(text, shape).and_then(|()| match (fields.raw(column).0, shape.layout) {
        (Kind::Missing, Layout::Json) => Err(format!("there is no key {}", crate::text::excerpt(&shape.names[column]))),
        (Kind::Missing, _) => Err(format!("the row ends before column {}, which holds the puzzles", column + 1)),
        _ => fields.grid(column).map_err(|error| describe(error, text, shape)),
    });
    if looks::is_comment(text) {
        // `#12,puzzle` is a row with a number.
        let is_row = column > 0 && !looks::trimmed(text).starts_with(b"# ") && shape.layout != Layout::Json;
        return (is_row && looks::resembles_puzzle(fields.raw(column).1)).then_some(parsed);
    }
    let is_header_again = || shape.header.as_ref().is_some_and(|header| looks::trimmed(header) == looks::trimmed(text));
    (parsed.is_ok() || !(looks::is_filler(text) || is_header_again())).then_some(parsed)
}

fn describe(error: ParseError, text: &[u8], shape: &Shape) -> String {
    match (&shape.common_fault, error) {
        (Some(fault), _) => fault.to_string(),
        (_, ParseError::Character { .. }) if !looks::resembles_puzzle(text) => {
            let puzzle = if shape.layout == Layout::Lines { plain::split(text).0 } else { text };
            format!("{} holds no puzzle", crate::text::excerpt(puzzle))
        }
        (_, error) => error.to_string(),
    }
}
