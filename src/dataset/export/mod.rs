//! Writing a training set.
//!
//! Workers solve the rows, split them and [`encode`] them for each file of the [`Layout`]. The pipeline brings those
//! bytes in order to the [`files`] of a staged [`folder`], which is put in its place once its manifest is written.

mod carried;
mod encode;
mod files;
mod folder;
mod layout;

use std::{sync::OnceLock, time::Instant};

use carried::Carried;
use encode::{Encoder, Example, Steps};
use files::Files;
pub use layout::Layout;
use layout::Split;
use serde_json::{Map, json};
use xxhash_rust::xxh3::xxh3_64;

use super::labels::{self, Label, WRONG_SOLUTION, WRONG_SOLUTIONS};
use crate::{
    Error, Grid, Input, Lanes, Output, Run, Status, Summary,
    error::Result,
    input::Rows,
    pipeline::{Job, Out},
};

/// The count of sound puzzles that the strategies of [`Layout::Steps`] cannot finish.
const TOO_HARD: &str = "too_hard";

/// The counts of the summary that the manifest repeats, beside those of the splits.
const COUNTS: [&str; 7] =
    ["puzzles", Summary::UNSOUND, "multiple", "unsolvable", "malformed", WRONG_SOLUTIONS, TOO_HARD];

/// The options of [`Run::export`].
#[derive(Clone, Debug, serde::Serialize)]
#[must_use]
pub struct Export {
    layout: Layout,
    test_fraction: f64,
    copies: u32,
    seed: u64,
}

impl Export {
    /// A tenth of the classes for testing, no copies, and the seed 0.
    pub fn new(layout: Layout) -> Export {
        Export { layout, test_fraction: 0.1, copies: 0, seed: 0 }
    }

    /// The chance that a class goes to the test split, from 0 to 1.
    pub fn test_fraction(self, test_fraction: f64) -> Export {
        Export { test_fraction, ..self }
    }

    /// The number of copies in disguise that follow each training puzzle, as in [`Run::augment`].
    pub fn copies(self, copies: u32) -> Export {
        Export { copies, ..self }
    }

    /// The seed of the split and of the copies.
    pub fn seed(self, seed: u64) -> Export {
        Export { seed, ..self }
    }

    /// It depends on nothing but the class and the seed, so twins are never parted, even in separate exports.
    fn split_of(&self, puzzle: &Grid) -> Split {
        let draw = || {
            let mut key = [0; 89];
            key[..8].copy_from_slice(&self.seed.to_le_bytes());
            key[8..].copy_from_slice(puzzle.canonical().digits());
            (xxh3_64(&key) >> 11) as f64 / (1u64 << 53) as f64
        };
        if self.test_fraction > 0.0 && draw() < self.test_fraction { Split::Test } else { Split::Train }
    }

    fn copies_in(&self, split: Split) -> u32 {
        if split == Split::Train { self.copies } else { 0 }
    }
}

impl Run<'_> {
    /// Writes a training set, with a manifest, into the folder that the output's path names. The folder appears whole
    /// or not at all. It may be new, empty or an earlier export.
    ///
    /// A row is left out unless it has exactly one solution, and a label that is right or missing.
    /// [`Summary::count_of`] gives `unsound` for those rows, and `train` and `test` for the others.
    ///
    /// # Errors
    /// As for [`Run::solve`], and if the output is not a path, or the folder holds other files.
    pub fn export(mut self, options: &Export) -> Result<Summary, Error> {
        let started = Instant::now();
        if !(0.0..=1.0).contains(&options.test_fraction) {
            return Err(Error::usage(format_args!("the test fraction is {}, not from 0 to 1", options.test_fraction)));
        }
        let path = self.output.as_path().ok_or_else(|| Error::usage("export needs a folder to write to"))?.to_owned();
        let failed = |error| Error::io(path.display(), error);
        let (inputs, hints, simd) = (std::mem::take(&mut self.inputs), self.hints.clone(), self.simd);
        inputs.iter().try_for_each(|input| input.size().map(drop))?;
        let names: Vec<_> = inputs.iter().map(Input::name).map(str::to_owned).collect();
        let folder = folder::Folder::stage(&path, &inputs)?;
        let mut files = Files::create(&folder.staged, options.layout).map_err(failed)?;

        let mut run = self.aside(inputs, Output::writer(&mut files));
        run.hints = hints;
        let carried = OnceLock::new();
        let init = || (Lanes::new(simd), Encoder::new(options));
        let exported = run.map_rows(Job::default(), init, |(lanes, encoder), rows, out| {
            if let Some(carried) = out.in_order(|| Carried::set_once(&carried, rows.source())) {
                encoder.write_headers(carried);
            }
            export_rows(options, carried.get(), lanes, encoder, rows, out)
        });
        let mut summary = exported.map_err(|error| files.failure.take().map_or(error, failed))?;

        let mut counts = Map::new();
        for split in Split::BOTH {
            let rows = summary.count_of(split.name()) * (u64::from(options.copies_in(split)) + 1);
            summary.extras.insert(format!("{}_rows", split.name()), json!(rows));
        }
        for key in COUNTS.into_iter().chain(Split::BOTH.map(Split::name)) {
            summary.add(key, 0);
            counts.insert(key.to_owned(), json!(summary.count_of(key)));
        }
        counts.extend(summary.extras.clone());
        let groups = Split::BOTH.map(|split| summary.count_of(split.name()));
        files.finish(&folder.staged, options, groups).map_err(failed)?;
        let checksums = files.checksums(&path, || self.report(summary.puzzles()))?;
        folder.commit(json!({ "options": options, "inputs": names, "counts": counts, "files": checksums }))?;
        summary.extras.insert("seed".to_owned(), json!(options.seed));
        summary.seconds = started.elapsed().as_secs_f64();
        Ok(summary)
    }
}

fn export_rows(
    options: &Export,
    carried: Option<&Carried>,
    lanes: &mut Lanes,
    encoder: &mut Encoder<'_>,
    rows: Rows<'_>,
    out: &mut Out<'_>,
) -> Result<()> {
    if options.copies > 0 && matches!(options.layout, Layout::Csv) {
        labels::warn_of_spare_grids(rows, out);
    }
    let outcomes = labels::solve(lanes, rows.puzzles());
    let mut sound = Vec::with_capacity(rows.len());
    for ((row, puzzle), outcome) in rows.iter().zip(rows.puzzles()).zip(&outcomes) {
        let status = row.status(outcome);
        out.count_status(row, status);
        let Some(solution) = outcome.solution().filter(|_| status == Status::Unique) else { continue };
        match Label::of(row, out).fault(puzzle, Some(solution)) {
            None => sound.push((row, puzzle, solution)),
            Some(fault) => {
                out.count(WRONG_SOLUTIONS, 1);
                out.notice(row.source(), row.line(), WRONG_SOLUTION, || fault);
            }
        }
    }
    out.count(Summary::UNSOUND, (rows.len() - sound.len()) as u64);

    let mut efforts = vec![0; sound.len()];
    if options.layout == Layout::Extreme {
        lanes.efforts(&sound.iter().map(|each| *each.1).collect::<Vec<_>>(), &mut efforts);
    }
    let (columns, mut groups) = (carried.map_or(Vec::new(), |carried| carried.columns_in(rows.source())), [0; 2]);
    for ((row, puzzle, solution), effort) in sound.into_iter().zip(efforts) {
        let steps = (options.layout == Layout::Steps).then(|| Steps::of(puzzle));
        if let Some(None) = steps {
            out.count(TOO_HARD, 1);
            out.notice(row.source(), row.line(), TOO_HARD, || "the seven strategies do not finish it".to_owned());
            continue;
        }
        let split = options.split_of(puzzle);
        groups[split as usize] += 1;
        encoder.write(
            split,
            &Example { row, puzzle, solution, effort, steps: steps.flatten(), columns: &columns },
            out,
        )?;
    }
    Split::BOTH.into_iter().for_each(|split| out.count(split.name(), groups[split as usize]));
    encoder.flush(out)
}
