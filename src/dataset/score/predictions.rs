//! A model's answers, and how they line up with the rows.

use std::{
    fs::File,
    io::{BufReader, Read, Seek},
    mem,
};

use super::{Tokens, array, text};
use crate::{
    Grid, Input, Summary,
    dataset::npy,
    error::{Error, Result},
    text::plural,
};

const UNREADABLE: &str = "unreadable";

/// A model's answers, for [`Run::score`](crate::Run::score).
#[derive(Debug)]
#[must_use]
pub struct Predictions {
    pub(crate) input: Input,
    column: Option<String>,
    tokens: Option<Tokens>,
}

impl Predictions {
    /// Text in any form that puzzles may have, or a `.npy` file of integers, of shape (N, 81) or (N, 9, 9).
    pub fn new(input: Input) -> Predictions {
        Predictions { input, column: None, tokens: None }
    }

    /// Their column in a table, by name or by number from 1, for when detection is not enough.
    pub fn column(self, column: impl Into<String>) -> Predictions {
        Predictions { column: Some(column.into()), ..self }
    }

    /// What the numbers of an array mean, for when detection is not enough.
    pub fn tokens(self, tokens: Tokens) -> Predictions {
        Predictions { tokens: Some(tokens), ..self }
    }

    /// `go_on` is told the number of rows now and then.
    pub(super) fn load(self, go_on: impl FnMut(u64) -> Result<()>) -> Result<Loaded> {
        let name = self.input.name().to_owned();
        let failed = |error| Error::io(&name, error);
        if let Some(path) = self.input.regular_file() {
            let (mut file, mut start) = (File::open(path).map_err(failed)?, [0; npy::MAGIC.len()]);
            if file.read_exact(&mut start).is_ok() && start == *npy::MAGIC {
                file.rewind().map_err(failed)?;
                let values = npy::read_grids(BufReader::new(file)).map_err(|error| Error::input(&name, error))?;
                let (grids, reading) = array::decode(values, self.tokens);
                return Ok(Loaded { name, reading: Some(reading), grids, ..Loaded::default() });
            }
        }
        if self.tokens.is_some() {
            return Err(Error::usage(format_args!("{name}: --tokens is for .npy files, and this is not one")));
        }
        text::read(self.input, self.column, go_on)
    }
}

#[derive(Default)]
pub(super) struct Loaded {
    pub name: String,
    /// How the file was understood, where there was a choice.
    pub reading: Option<String>,
    /// `None` for a prediction that cannot be read.
    pub grids: Vec<Option<Grid>>,
    /// The lines of the first few of those, and the causes.
    pub faults: Vec<(u64, String)>,
    /// The lines that a reader of puzzles skips, each after the number of predictions before it.
    pub gaps: Vec<(usize, u64)>,
    /// The first line, if it is a small number: a count of the rows, or a poor prediction.
    pub first_number: Option<u64>,
}

impl Loaded {
    pub const NAMED_FAULTS: usize = 5;

    /// An empty line or a line of prose may be a layout, or a model's whole answer. The number of rows tells which.
    pub fn fill_gaps_to_reach(&mut self, rows: Option<u64>) {
        if self.first_number.is_some_and(|count| Some(count) == rows || count == self.grids.len() as u64) {
            self.gaps.retain(|&(_, line)| line > 1);
        }
        if rows != Some((self.grids.len() + self.gaps.len()) as u64) {
            return;
        }
        let (mut grids, mut taken) = (mem::take(&mut self.grids).into_iter(), 0);
        for &(before, _) in &self.gaps {
            self.grids.extend(grids.by_ref().take(before - taken).chain([None]));
            taken = before;
        }
        self.grids.extend(grids);
        let named = self.gaps.iter().take(Loaded::NAMED_FAULTS);
        self.faults.extend(named.map(|&(_, line)| (line, "the line holds no grid".to_owned())));
        self.faults.sort();
    }

    pub fn expect_rows(&self, rows: u64) -> Result<()> {
        if rows == self.grids.len() as u64 {
            return Ok(());
        }
        let (found, wanted) = (plural(self.grids.len() as u64, "prediction"), plural(rows, "puzzle"));
        let skipped = self.gaps.first().map_or(String::new(), |(_, line)| {
            format!(". {} held no grid, the first at line {line}", plural(self.gaps.len() as u64, "more line"))
        });
        Err(Error::input(&self.name, format!("{found} for {wanted}; there must be one for each, in order{skipped}")))
    }

    pub fn name_unreadable(&self, summary: &mut Summary) {
        summary.add(UNREADABLE, self.grids.iter().filter(|grid| grid.is_none()).count() as u64);
        self.faults.iter().for_each(|(line, cause)| summary.notice(&self.name, *line, UNREADABLE, cause));
    }
}
