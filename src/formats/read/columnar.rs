//! JSON documents that have an array or an object for each column, as pandas writes by default.
//!
//! The columns may come in any order and be of any length. So one pass finds where they are, and a second reads them
//! side by side and writes their rows to a temporary file.

use std::io::{BufWriter, Write};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{
    error::{Error, Result},
    formats::{
        open::Text,
        syntax::{
            document::{KEY, MAX_DEPTH, WOULD_LOSE, cells_of, gap_length},
            json::{Unfinished, value_length},
            records::MAX_RECORD_BYTES,
        },
    },
    grid::{Finder, Notation, are_related},
    text::plural,
};

const READ_BYTES: usize = 64 << 10;

/// So many values show what a series holds.
const SAMPLE_VALUES: u64 = 32;

/// An object with more series than this is keyed by id.
const MAX_COLUMNS: usize = 1000;

/// The rows of a document as JSON Lines, or `None` if it has no columns. The text must be that of a file.
pub(super) fn as_json_lines(text: &Text<'_>, notation: Notation) -> Result<Option<Text<'static>>> {
    let values_from = |offset| ValueReader { text: text.part(offset).expect("it has been spooled"), offset };
    let mut search = TableSearch {
        values: values_from(0),
        notation,
        finder: Finder::new(notation),
        tables: Vec::new(),
        has_strays: false,
    };
    // The reader of rows names the place of any damage.
    let Ok(top) = search.series(Vec::new(), 0) else { return Ok(None) };
    search.refuse_uneven_labels()?;
    if search.tables.iter().all(|columns| columns.len() == 1) {
        return Ok(None);
    }
    if search.has_strays || top.has_grids || search.values.peek()?.is_some() {
        return Err(Error::input(&text.name, WOULD_LOSE).see("input_format text"));
    }
    search.tables.sort_by_key(|columns| columns[0].offset);

    let failed = |error| Error::io(&text.name, error);
    let mut file = BufWriter::new(tempfile::tempfile().map_err(failed)?);
    for columns in &search.tables {
        let mut readers: Vec<ValueReader> = columns.iter().map(|column| values_from(column.offset)).collect();
        for _ in 0..columns[0].length {
            file.write_all(&next_row(columns, &mut readers)?).map_err(failed)?;
        }
    }
    let file = file.into_inner().map_err(|error| failed(error.into_error()))?;
    text.replaced_by(file).map(Some).map_err(failed)
}

fn next_row(columns: &[Series], readers: &mut [ValueReader]) -> Result<Vec<u8>> {
    let mut row = Vec::new();
    let mut push = |name: &[u8], value: &[u8]| {
        row.push(if row.is_empty() { b'{' } else { b',' });
        row.extend_from_slice(name);
        row.push(b':');
        row.extend(value.iter().filter(|byte| !b"\n\r".contains(byte)));
    };
    for (index, (column, reader)) in columns.iter().zip(readers).enumerate() {
        if column.is_object {
            let key = reader.next()?;
            if index == 0 && !column.is_counted {
                push(KEY.as_bytes(), &key);
            }
        }
        push(&column.name, &reader.next()?);
    }
    row.extend_from_slice(b"}\n");
    Ok(row)
}

/// An array or an object that may be a column.
#[derive(Clone, Default)]
struct Series {
    /// Its key, as it is written.
    name: Vec<u8>,
    /// Where its first value or key is.
    offset: u64,
    length: u64,
    is_object: bool,
    /// A hash of its keys, and whether they count from 0, as pandas' default index does.
    keys: u64,
    is_counted: bool,
    /// Whether its first values hold grids, perhaps inside some text, and whether any of those has blanks.
    has_grids: bool,
    has_puzzles: bool,
    first_grid: Option<Vec<u8>>,
}

impl Series {
    fn is_parallel_to(&self, other: &Series) -> bool {
        (self.length, self.is_object, self.keys) == (other.length, other.is_object, other.keys)
    }

    /// Whether the first grids of the two are forms of one puzzle.
    fn is_related_to(&self, other: &Series) -> bool {
        let (Some(own), Some(other)) = (&self.first_grid, &other.first_grid) else { return false };
        are_related(own, other)
    }
}

struct TableSearch {
    values: ValueReader,
    notation: Notation,
    finder: Finder,
    /// The columns of each.
    tables: Vec<Vec<Series>>,
    /// Whether some grids are in no series.
    has_strays: bool,
}

impl TableSearch {
    /// Reads the array or the object that comes next, and finds the tables inside it.
    fn series(&mut self, name: Vec<u8>, depth: usize) -> Result<Series> {
        let is_object = self.values.peek()? == Some(b'{');
        self.values.pass(1);
        let mut series =
            Series { name, offset: self.values.offset, is_object, is_counted: is_object, ..Series::default() };
        let mut inner = Vec::new();
        while !matches!(self.values.peek()?, Some(b']' | b'}')) {
            let key = if is_object { self.values.next()? } else { Vec::new() };
            series.keys = xxh3_64_with_seed(&key, series.keys);
            series.is_counted = series.is_counted && key == format!("\"{}\"", series.length).as_bytes();
            series.length += 1;
            // In a column with pandas' index, a list is a value.
            let is_column = series.is_counted && depth > 0;
            if is_object && !is_column && depth < MAX_DEPTH && self.is_at_series()? {
                inner.push(self.series(key, depth + 1)?);
                if inner.len() > MAX_COLUMNS {
                    self.has_strays |= inner.pop().is_some_and(|extra| extra.has_grids);
                }
                continue;
            }
            let value = self.values.next()?;
            if series.length <= SAMPLE_VALUES || depth == 0 {
                self.study(&value, &mut series);
            }
        }
        self.values.pass(1);
        if self.tables.len() < MAX_COLUMNS {
            self.gather_tables(inner);
        } else {
            self.has_strays = true;
        }
        Ok(series)
    }

    fn is_at_series(&mut self) -> Result<bool> {
        if !matches!(self.values.peek()?, Some(b'[' | b'{')) {
            return Ok(false);
        }
        let length = self.values.length(READ_BYTES)?;
        Ok(length.is_none_or(|length| cells_of(&self.values.text.known()[..length], self.notation).is_none()))
    }

    fn study(&mut self, value: &[u8], series: &mut Series) {
        let cells = cells_of(value, self.notation);
        series.has_grids |= cells.is_some() || self.finder.finds_any(value);
        series.has_puzzles |= match &cells {
            Some(cells) => cells.contains(&0),
            None => self.finder.last_puzzle(value).is_some(),
        };
        if series.length == 1 {
            series.first_grid = cells;
        }
    }

    /// Sorts the series of one object into tables. Each series of puzzles leads one, unless it is another form of earlier
    /// puzzles. A lone table takes all that is parallel to it, and one of several takes only its labels.
    fn gather_tables(&mut self, mut rest: Vec<Series>) {
        let mut puzzles = rest.iter().filter(|series| series.has_puzzles);
        let is_lone = match puzzles.next() {
            Some(first) => {
                puzzles.all(|other| other.is_parallel_to(first) && (other.is_counted || other.is_related_to(first)))
            }
            None => rest.iter().filter(|series| series.has_grids).count() == 1,
        };
        let leader = |rest: &[Series]| {
            let puzzles = rest.iter().find(|series| series.has_puzzles);
            puzzles.or_else(|| rest.iter().find(|series| series.has_grids)).cloned()
        };
        while let Some(leader) = leader(&rest) {
            let belongs = |series: &mut Series| {
                let is_label = !series.has_puzzles && leader.has_puzzles && series.is_related_to(&leader);
                series.offset == leader.offset || series.is_parallel_to(&leader) && (is_lone || is_label)
            };
            let mut columns: Vec<Series> = rest.extract_if(.., belongs).collect();
            if !is_lone {
                for column in &mut columns {
                    let name = if column.offset == leader.offset { "\"puzzle\"" } else { "\"solution\"" };
                    column.name = name.into();
                }
            }
            self.tables.push(columns);
        }
    }

    /// Labels that are not parallel to their puzzles would be taken for more puzzles.
    fn refuse_uneven_labels(&self) -> Result<()> {
        let all = || self.tables.iter().flatten();
        for labels in
            self.tables.iter().map(|columns| &columns[0]).filter(|series| series.has_grids && !series.has_puzzles)
        {
            let is_beside = |puzzles: &&Series| {
                puzzles.has_puzzles && puzzles.is_related_to(labels) && !puzzles.is_parallel_to(labels)
            };
            if let Some(puzzles) = all().find(is_beside) {
                let (own, other) = (plural(labels.length, "label"), plural(puzzles.length, "puzzle"));
                let cause = format!("its {own} cannot be paired with its {other}; give them the same length and keys");
                return Err(Error::input(&self.values.text.name, cause));
            }
        }
        Ok(())
    }
}

/// Reads the values of a text, and passes over what is between them.
struct ValueReader {
    text: Text<'static>,
    offset: u64,
}

impl ValueReader {
    fn pass(&mut self, count: usize) {
        self.text.consume(count);
        self.offset += count as u64;
    }

    /// The next byte that is a bracket or starts a value.
    fn peek(&mut self) -> Result<Option<u8>> {
        loop {
            let (known, has_ended) = (self.text.known(), self.text.has_ended);
            match gap_length(known, has_ended || known.len() >= MAX_RECORD_BYTES) {
                Some(0) if has_ended || !known.is_empty() => return Ok(known.first().copied()),
                Some(0) | None => self.text.read_more(READ_BYTES)?,
                Some(gap) => self.pass(gap),
            }
        }
    }

    /// The length of the next value, unless it is damaged or longer than `limit`.
    fn length(&mut self, limit: usize) -> Result<Option<usize>> {
        loop {
            let known = self.text.known();
            match value_length(&known[..known.len().min(limit)]) {
                Err(Unfinished::OutOfText) if known.len() < limit && !self.text.has_ended => {
                    self.text.read_more(READ_BYTES.max(known.len()))?;
                }
                length => return Ok(length.ok().filter(|&length| length > 0)),
            }
        }
    }

    fn next(&mut self) -> Result<Vec<u8>> {
        self.peek()?;
        let length = self.length(MAX_RECORD_BYTES)?;
        let length =
            length.ok_or_else(|| Error::input(&self.text.name, "the JSON document is truncated or damaged"))?;
        let value = self.text.known()[..length].to_vec();
        self.pass(length);
        Ok(value)
    }
}
