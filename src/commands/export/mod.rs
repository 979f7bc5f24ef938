//! Writing a training set.
//!
//! Workers solve the rows and split them. Each file of the [`Layout`] has a [`sink`], and is one of the [`files`] of a
//! staged [`folder`], which is put in its place once its manifest is written.

mod files;
mod folder;
mod layout;
mod sink;
mod steps;

use std::{sync::OnceLock, time::Instant};

use files::{Files, Size};
use folder::Folder;
pub use layout::Layout;
use layout::{Part, Split};
use serde_json::{Map, json};
use sink::{EFFORT, PUZZLE, SOLUTION, STEPS};
use steps::Steps;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    columns::count_statuses,
    copies::{COPY, Copies, warn_of_stale_grids},
    labels::{Labels, WRONG_SOLUTION, WRONG_SOLUTIONS},
    run::{Job, Run},
};
use crate::{
    Error, Input, Lanes, Limits, Outcomes, Shape, Status, Summary,
    error::Result,
    pipeline::{Counter, Out},
    symmetry::canonical,
    table::{Batch, Value},
};

const UNSOUND: Counter = Counter("unsound");

/// The count of sound puzzles that the strategies of [`Layout::Steps`] cannot finish.
const TOO_HARD: Counter = Counter("too_hard");

/// Writes a training set, with a manifest, into the folder that the output's path names. The folder appears whole or
/// not at all. It may be new, empty or an earlier export.
///
/// A row is left out unless it has exactly one solution, and a label that is right or missing.
/// [`Summary::count_of`] gives `unsound` for those rows, and `train` and `test` for the others.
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

    /// The number of copies in disguise that follow each training puzzle, as in [`Augment`](super::Augment).
    pub fn copies(self, copies: u32) -> Export {
        Export { copies, ..self }
    }

    /// The seed of the split and of the copies.
    pub fn seed(self, seed: u64) -> Export {
        Export { seed, ..self }
    }

    /// # Errors
    /// As for [`Solve::run`](super::Solve::run), and if the output is not a path, or the folder holds other files.
    pub fn run(&self, mut run: Run<'_>) -> Result<Summary, Error> {
        let started = Instant::now();
        if !(0.0..=1.0).contains(&self.test_fraction) {
            return Err(Error::usage(format_args!("the test fraction is {}, not from 0 to 1", self.test_fraction)));
        }
        let path = run.output.as_path().ok_or_else(|| Error::usage("export needs a folder to write to"))?.to_owned();
        let failed = |error| Error::io(path.display(), error);
        run.inputs.iter().try_for_each(|input| input.size().map(drop))?;
        let names: Vec<_> = run.inputs.iter().map(|input: &Input| input.name.clone()).collect();
        let folder = Folder::stage(&path, &run.inputs)?;
        let mut files = Files::create(&folder.staged, self.layout).map_err(failed)?;

        let (mut job, simd, shape) = (Job::new("export", &[]).with_labels(true), run.simd, OnceLock::new());
        (job.needs.header, job.needs.columns) = (true, true);
        let (sinks, parts) = (files.sinks(&run.output.name())?, &files.parts);
        let init = || (Lanes::new(simd), Outcomes::default());
        let mut summary = run.stream_to(job, sinks, init, |(lanes, outcomes), batch, out| {
            if batch.len() > 0 {
                self.check_shape(batch)?;
                shape.get_or_init(|| batch.puzzles.shape());
            }
            lanes.solve_all(&batch.puzzles, Limits::default(), outcomes, || out.has_stopped())?;
            self.write(lanes, batch, outcomes, parts, out)
        })?;

        let size =
            |split: Split| Size { groups: summary.count_of(split.name()), group_rows: self.copies_in(split) + 1 };
        let (sizes, mut counts) = (Split::BOTH.map(size), Map::new());
        for (split, size) in Split::BOTH.into_iter().zip(sizes) {
            summary.extras.insert(format!("{}_rows", split.name()), json!(size.rows()));
        }
        let statuses = [Status::Multiple, Status::Unsolvable, Status::Malformed].map(Counter::from);
        let others = [Counter::PUZZLES, UNSOUND, WRONG_SOLUTIONS, TOO_HARD, Counter("train"), Counter("test")];
        for counter in statuses.into_iter().chain(others) {
            summary.add(counter, 0);
            counts.insert(counter.0.to_owned(), json!(summary.get(counter)));
        }
        counts.extend(summary.extras.clone());
        files.finish(shape.get().copied().unwrap_or_default(), sizes).map_err(failed)?;
        let checksums = files.checksums(&path, || run.report(summary.puzzles()))?;
        folder.commit(json!({ "options": self, "inputs": names, "counts": counts, "files": checksums }))?;
        summary.faults.push(UNSOUND);
        summary.extras.insert("seed".to_owned(), json!(self.seed));
        summary.seconds = started.elapsed().as_secs_f64();
        Ok(summary)
    }

    fn check_shape(&self, batch: &Batch) -> Result<()> {
        let (schema, shape) = (&batch.schema, batch.puzzles.shape());
        let cause = match schema.first.as_ref().filter(|first| first.notation.shape != shape) {
            Some(first) => format!("its grids have another shape than those of {}", first.file),
            None if self.layout == Layout::Steps && shape != Shape::CLASSIC => "the steps layout is for 9x9".to_owned(),
            None => return Ok(()),
        };
        Err(Error::usage(cause).at(&schema.file))
    }

    fn write(
        &self,
        lanes: &mut Lanes,
        batch: &Batch,
        outcomes: &Outcomes,
        parts: &[Part],
        out: &mut Out<'_>,
    ) -> Result<()> {
        if self.copies > 0 && self.layout == Layout::Csv {
            warn_of_stale_grids(batch, out);
        }
        let mut rows = sound_rows(batch, outcomes, out);
        let mut efforts = vec![0; batch.len()];
        if self.layout == Layout::Extreme {
            let mut found = Vec::new();
            lanes.efforts_all(&batch.puzzles_of(&rows), &mut found, || out.has_stopped())?;
            rows.iter().zip(found).for_each(|(&row, effort)| efforts[row] = effort);
        }
        let mut steps = Vec::new();
        if self.layout == Layout::Steps {
            steps.resize_with(batch.len(), || None);
            rows.iter().for_each(|&row| steps[row] = Steps::of(&batch.puzzles[row]));
            for row in rows.extract_if(.., |row| steps[*row].is_none()) {
                out.count(TOO_HARD, 1);
                out.notice(batch.place(row), TOO_HARD.0, || "the seven strategies do not finish it".to_owned());
            }
        }
        let splits: Vec<_> =
            rows.iter().map(|&row| self.split_of(batch.puzzles.shape(), &batch.puzzles[row])).collect();
        for split in Split::BOTH {
            let own = rows.iter().zip(&splits).filter(|each| *each.1 == split).map(|each| *each.0);
            out.count(Counter(split.name()), own.clone().count() as u64);
            let originals = own.map(|row| (row, outcomes.solution(row), self.copies_in(split)));
            Copies::for_each_frame(batch, self.seed, originals, |copies| {
                let steps_of =
                    |index: usize| steps.get(copies.rows[index])?.as_ref().map(|steps| steps.row(copies, index));
                let steps: Vec<_> = (0..copies.rows.len()).map_while(steps_of).collect();
                parts.iter().enumerate().filter(|(_, part)| part.split == split).try_for_each(|(sink, _)| {
                    let frame = out
                        .frame_for(sink, batch, &copies.rows)
                        .fill(PUZZLE, |index| Value::Grid(&copies.puzzles[index]))
                        .fill(SOLUTION, |index| Value::Grid(&copies.labels[index]))
                        .fill(COPY, |index| Value::Integer(copies.numbers[index]))
                        .fill(EFFORT, |index| Value::Integer(efforts[copies.rows[index]]))
                        .fill(STEPS, |index| Value::Record(&steps[index]));
                    out.write_to(sink, frame)
                })
            })?;
        }
        Ok(())
    }

    /// It depends on nothing but the class and the seed, so twins are never parted, even in separate exports.
    fn split_of(&self, shape: Shape, puzzle: &[u8]) -> Split {
        let draw = || {
            let key = &mut [0; 8 + Shape::MAX_CELLS][..8 + puzzle.len()];
            key[..8].copy_from_slice(&self.seed.to_le_bytes());
            canonical(shape, puzzle, &mut key[8..]);
            (xxh3_64(key) >> 11) as f64 / (1u64 << 53) as f64
        };
        if self.test_fraction > 0.0 && draw() < self.test_fraction { Split::Test } else { Split::Train }
    }

    fn copies_in(&self, split: Split) -> u64 {
        if split == Split::Train { self.copies.into() } else { 0 }
    }
}

/// The rows that have exactly one solution, and no wrong label. The others are counted and named.
fn sound_rows(batch: &Batch, outcomes: &Outcomes, out: &mut Out<'_>) -> Vec<usize> {
    let (statuses, labels) = (batch.statuses(outcomes.statuses().iter().copied()), Labels::of(batch));
    count_statuses(batch, &statuses, out);
    let mut sound = Vec::with_capacity(batch.len());
    for row in batch.rows().filter(|&row| statuses[row] == Status::Unique) {
        match labels.fault(row, outcomes.solution(row)) {
            None => sound.push(row),
            Some(fault) => {
                out.count(WRONG_SOLUTIONS, 1);
                out.notice(batch.place(row), WRONG_SOLUTION, || fault);
            }
        }
    }
    out.count(UNSOUND, (batch.len() - sound.len()) as u64);
    sound
}
