//! Predictions in memory.

use std::{borrow::Cow, num::NonZero};

use xxhash_rust::xxh3::xxh3_64;

use crate::{
    commands::score::ids::Id,
    error::{Error, Result},
    grid::Notation,
    mark::Answers,
    pipeline::{Counter, Summary},
    table::{NAMED, Place},
    text::{plural, thousands},
};

const UNREADABLE: Counter = Counter("unreadable");

/// A hash of a puzzle or an id.
pub(in crate::commands::score) type Key = NonZero<u64>;

pub(in crate::commands::score) fn key_of(bytes: &[u8]) -> Key {
    Key::new(xxh3_64(bytes)).unwrap_or(Key::MIN)
}

/// How a file of predictions was understood, where there was a choice.
#[derive(Clone, Debug)]
pub(in crate::commands::score) enum Understood {
    Lines,
    Column(String),
    /// The array's name in an archive, and its first and last token.
    Tokens(Option<String>, u8, u8),
}

/// A line, a table's row or an array's.
#[derive(Clone, Copy)]
pub(in crate::commands::score) struct Record {
    pub line: u64,
    /// The puzzle that it says it answers.
    pub puzzle: Option<Key>,
    /// Its answers follow those of the record before, and end here.
    pub end: usize,
}

pub(in crate::commands::score) struct Loaded {
    pub name: String,
    pub reading: Understood,
    pub records: Vec<Record>,
    /// That of each record, if they have ids.
    pub ids: Vec<Id>,
    pub answers: Answers,
    /// Those that were skipped.
    pub empty_lines: u64,
    /// The lines of the first few predictions that cannot be read, and the causes.
    pub faults: Vec<(u64, String)>,
    pub warning: Option<String>,
}

impl Loaded {
    pub fn new(name: &str, notation: Notation) -> Loaded {
        Loaded {
            name: name.to_owned(),
            reading: Understood::Lines,
            records: Vec::new(),
            ids: Default::default(),
            answers: Answers::in_notation(notation),
            empty_lines: 0,
            faults: Vec::new(),
            warning: None,
        }
    }

    /// The grids that a record's answers make of a puzzle.
    pub fn answers_of(&self, record: usize, puzzle: &[u8]) -> impl Iterator<Item = Option<Cow<'_, [u8]>>> {
        let start = record.checked_sub(1).map_or(0, |before| self.records[before].end);
        (start..self.records[record].end).map(|index| self.answers.grid_for(index, puzzle))
    }

    /// Adds a record that the reader has read as a grid, or found malformed.
    pub fn push_grid(&mut self, line: u64, grid: Result<&[u8], &str>) {
        self.answers.push(grid.ok());
        if let Err(cause) = grid {
            self.note_fault(line, cause);
        }
        self.close_record(line, None);
    }

    /// Ends a record, which has the answers since the last one.
    pub fn close_record(&mut self, line: u64, puzzle: Option<Key>) {
        self.records.push(Record { line, puzzle, end: self.answers.len() });
    }

    pub fn note_fault(&mut self, line: u64, cause: impl ToString) {
        if self.faults.len() < NAMED {
            self.faults.push((line, cause.to_string()));
        }
    }

    /// Moves the records of a later part of the file to the end of these.
    pub fn append(&mut self, later: &mut Loaded) {
        let start = self.answers.len();
        self.records.extend(later.records.drain(..).map(|record| Record { end: start + record.end, ..record }));
        self.answers.append(&mut later.answers);
        self.ids.append(&mut later.ids);
        self.empty_lines += later.empty_lines;
        if let Understood::Column(_) = later.reading {
            self.reading = later.reading.clone();
        }
        for (line, cause) in later.faults.drain(..) {
            self.note_fault(line, cause);
        }
    }

    pub fn name_unreadable(&self, summary: &mut Summary) {
        let unreadable = (0..self.answers.len()).filter(|&index| self.answers.get(index).is_none());
        summary.add(UNREADABLE, unreadable.count() as u64);
        for (line, cause) in &self.faults {
            summary.notice(Place { file: &self.name, line: *line }, UNREADABLE, cause);
        }
        summary.warnings.extend(self.warning.clone());
    }
}

/// `more` is said last.
pub(in crate::commands::score) fn wrong_count(name: &str, predictions: u64, rows: usize, more: &str) -> Error {
    let (found, wanted) = (plural(predictions, "prediction"), plural(rows as u64, "puzzle"));
    Error::input(name, format_args!("{found} for {wanted}; there must be one for each, in order{more}"))
}

/// A file that is far too long is not read to its end, for the sake of an exact count.
pub(super) fn refuse_flood(name: &str, lines: u64, rows: usize) -> Result<()> {
    let most = 2_000_000 + 32 * rows as u64;
    if lines <= most {
        return Ok(());
    }
    let (most, wanted) = (thousands(most), plural(rows as u64, "puzzle"));
    Err(Error::input(name, format_args!("over {most} lines for {wanted}; there must be one prediction for each")))
}

pub(in crate::commands::score) fn no_puzzles(name: &str) -> Error {
    Error::usage("to be joined, predictions need a column of puzzles, prompts or ids").at(name).see("join")
}
