//! Writing a training set.
//!
//! Workers solve the rows and split them. Each file of the [`Layout`] has a [`sink`], and is one of the [`files`] of a
//! staged [`folder`], which is put in its place once its manifest is written.

mod card;
mod chat;
mod examples;
mod files;
mod folder;
mod layout;
mod sink;
mod split;
mod steps;

use std::{path::PathBuf, sync::Mutex, time::Instant};

pub use chat::Template;
use examples::{Examples, TOO_HARD, UNSOUND};
use files::Files;
use folder::Folder;
pub use layout::Layout;
use serde_json::{Map, Value, json};
use split::{Size, Split};

use super::{
    against::{LEAKED, read_other},
    classes::{Seen, locked, unlocked},
    copies,
    held::{Held, Numbering, Records, rank},
    job::Job,
    keys::{self, FILTERED_OUT, Filter},
    labels::WRONG_SOLUTIONS,
    run::Run,
    same::Same,
};
use crate::{
    Error, Input, Lanes, Shape, Status, Summary,
    error::Result,
    pipeline::{Counter, Out},
    rate::Scale,
    table::{Batch, packed::Packer},
};

/// Writes a training set, with a manifest, into the folder that the output's path names. The folder appears whole or
/// not at all. It may be new, empty or an earlier export.
///
/// A row is left out unless it has exactly one solution, and a label that is right or missing.
/// [`Summary::count_of`] gives `unsound` for those rows, and `train`, `validation` and `test` for the others.
#[derive(Clone, Debug, serde::Serialize)]
#[must_use]
pub struct Export {
    layout: Layout,
    test_fraction: f64,
    copies: u32,
    seed: u64,
    #[serde(skip_serializing_if = "is_default")]
    validation_fraction: f64,
    #[serde(skip_serializing_if = "is_default", serialize_with = "lossy_path")]
    test: Option<PathBuf>,
    #[serde(skip_serializing_if = "is_default")]
    same: Same,
    #[serde(skip_serializing_if = "is_default")]
    shuffle: bool,
    #[serde(skip_serializing_if = "Vec::is_empty", rename = "where")]
    filters: Vec<Filter>,
    #[serde(skip_serializing_if = "is_default", rename = "full", serialize_with = "is_full")]
    scale: Scale,
    #[serde(skip_serializing_if = "is_default")]
    template: Template,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn is_full<S: serde::Serializer>(scale: &Scale, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bool(*scale == Scale::Full)
}

fn lossy_path<S: serde::Serializer>(path: &Option<PathBuf>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_some(&path.as_ref().map(|path| path.to_string_lossy()))
}

impl Export {
    /// A tenth of the classes for testing, no copies, and the seed 0.
    pub fn new(layout: Layout) -> Export {
        let (copies, seed, validation_fraction, test, same, shuffle, filters, scale, template) = Default::default();
        Export {
            layout,
            test_fraction: 0.1,
            copies,
            seed,
            validation_fraction,
            test,
            same,
            shuffle,
            filters,
            scale,
            template,
        }
    }

    /// The chance that a class goes to the test split, from 0 to 1.
    pub fn test_fraction(self, test_fraction: f64) -> Export {
        Export { test_fraction, ..self }
    }

    /// The chance that a class goes to a validation split. It is taken from training, so the test split stays the same.
    pub fn validation_fraction(self, validation_fraction: f64) -> Export {
        Export { validation_fraction, ..self }
    }

    /// Takes the test split from this file, and not from the inputs. Their rows that are the same as one of its are
    /// dropped, and counted as `leaked`.
    pub fn test(self, file: impl Into<PathBuf>) -> Export {
        Export { test: Some(file.into()), test_fraction: 0.0, ..self }
    }

    /// Which rows must not be parted. By default it is those of a class.
    pub fn same(self, same: Same) -> Export {
        Export { same, ..self }
    }

    /// Writes the puzzles of each split in a random order. Copies still follow their puzzle.
    pub fn shuffle(self, shuffle: bool) -> Export {
        Export { shuffle, ..self }
    }

    /// Exports only the rows that pass all of these, and any given before. The others are counted as `filtered_out`.
    /// A given test set is not filtered.
    pub fn filter(mut self, filters: impl IntoIterator<Item = Filter>) -> Export {
        self.filters.extend(filters);
        self
    }

    /// The scale of computed ratings and techniques.
    pub fn scale(self, scale: Scale) -> Export {
        Export { scale, ..self }
    }

    /// The number of copies in disguise that follow each training puzzle, as in [`Augment`](super::Augment).
    pub fn copies(self, copies: u32) -> Export {
        Export { copies, ..self }
    }

    /// The messages of [`Layout::Chat`].
    pub fn template(self, template: Template) -> Export {
        Export { template, ..self }
    }

    /// The seed of the split, of the order and of the copies.
    pub fn seed(self, seed: u64) -> Export {
        Export { seed, ..self }
    }

    /// # Errors
    /// As for [`Solve::run`](super::Solve::run), and if the output is not a path, or the folder holds other files.
    pub fn run(&self, mut run: Run<'_>) -> Result<Summary, Error> {
        let started = Instant::now();
        self.check_fractions()?;
        if self.layout != Layout::Chat && !is_default(&self.template) {
            return Err(Error::usage("only chats have a template").see("layout chat"));
        }
        let path = run.output.as_path().ok_or_else(|| Error::usage("export needs a folder to write to"))?.to_owned();
        let (failed, test) = (|error| Error::io(path.display(), error), self.test.as_ref().map(Input::path));
        run.inputs.iter().chain(&test).try_for_each(|input| input.size().map(drop))?;
        let names: Vec<_> = run.inputs.iter().map(|input| input.name.clone()).collect();
        let folder = Folder::stage(&path, run.inputs.iter().chain(&test))?;
        let mut files = Files::create(&folder.staged, self.layout, self.splits()).map_err(failed)?;
        let (mut summary, shape) = self.write(&mut run, test, &files)?;

        let size = |&split: &Split| Size {
            split,
            groups: summary.get(split.counter()),
            group_rows: self.copies_in(split) + 1,
        };
        let sizes: Vec<_> = self.splits().iter().map(size).collect();
        let counts = self.add_counts(&sizes, &mut summary);
        files.finish(shape, &sizes).map_err(failed)?;
        if self.layout == Layout::Parquet {
            files.add_text("README.md".to_owned(), &self.card(shape, &sizes)).map_err(failed)?;
        }
        let checksums = files.checksums(&path, || run.report(summary.puzzles()))?;
        folder.commit(json!({ "options": self, "inputs": names, "counts": counts, "files": checksums }))?;
        summary.extras.insert("seed".to_owned(), json!(self.seed));
        summary.seconds = started.elapsed().as_secs_f64();
        Ok(summary)
    }

    fn job(&self) -> Job {
        let job = Job::new("export", &[]).with_labels(true).with_columns().with_names(true);
        keys::paced(Job { first_rows: copies::first_rows(self.copies), ..job }, self.scale)
    }

    /// Writes the rows of the inputs, and then those of a given test set.
    fn write(&self, run: &mut Run<'_>, test: Option<Input>, files: &Files<'_>) -> Result<(Summary, Shape)> {
        let (name, simd) = (run.output.name(), run.simd);
        let init = || Lanes::new(simd);
        let test = test.map(|input| self.read_test(run, input)).transpose()?;
        let drawn: Vec<_> =
            self.splits().iter().copied().filter(|&split| test.is_none() || split != Split::Test).collect();
        let (splits, sinks) = files.sinks(&drawn, &name)?;
        let examples = Examples::new(self, splits, test.as_ref().map(|test| &test.1));
        let work = |lanes: &mut Lanes, batch: &Batch, out: &mut Out<'_>| examples.write(lanes, batch, out);
        let mut summary = if self.shuffle {
            let (held, numbering) = (Mutex::new(Held::beside(&run.output)), Numbering::default());
            let hold = |(): &mut (), batch: &Batch, out: &mut Out<'_>| self.hold(batch, &numbering, &held, out);
            let mut summary = run.stream_to(self.job(), Vec::new(), || (), hold)?;
            summary.add_pass(run.produce_to(self.job(), unlocked(held), sinks, init, work)?);
            summary
        } else {
            run.stream_to(self.job(), sinks, init, work)?
        };
        let mut first = examples.into_first_file();
        if let Some((mut held, _, read)) = test {
            first.iter().for_each(|first| held.follow(first));
            let (splits, sinks) = files.sinks(&[Split::Test], &name)?;
            let examples = Examples::new(self, splits, None);
            let work = |lanes: &mut Lanes, batch: &Batch, out: &mut Out<'_>| examples.write(lanes, batch, out);
            summary.add_run(read);
            summary.add_pass(run.produce_to(self.job(), held, sinks, init, work)?);
            first = examples.into_first_file();
        }
        Ok((summary, first.map(|schema| schema.notation.shape).unwrap_or_default()))
    }

    /// The rows of a test set, and what no other split may hold.
    fn read_test(&self, run: &mut Run<'_>, input: Input) -> Result<(Held, Seen<()>, Summary)> {
        let (held, seen, numbering) = (Mutex::new(Held::beside(&run.output)), Mutex::default(), Numbering::default());
        let summary = read_other(
            run,
            input,
            || self.job(),
            |lanes, batch, out| {
                self.hold(batch, &numbering, &held, out)?;
                let hashes = self.same.solve_and_hash(batch, lanes, out)?;
                let seen: &mut Seen<()> = &mut locked(&seen);
                hashes.into_iter().flatten().for_each(|hash| _ = seen.earlier_or_insert(hash, ()));
                Ok(())
            },
        )?;
        Ok((unlocked(held), unlocked(seen), summary))
    }

    fn hold(&self, batch: &Batch, numbering: &Numbering, held: &Mutex<Held>, out: &mut Out<'_>) -> Result<()> {
        let (first, shuffle) = (numbering.first_of(batch, out), self.shuffle.then_some(self.seed));
        let packer = Packer::new(batch, self.layout == Layout::Parquet)?;
        let records = Records::of(&packer, batch.rows().map(|row| (row, rank(shuffle, first + row as u64))));
        let mut held = locked(held);
        held.note(&batch.schema);
        held.add(&records)
    }

    /// Completes the summary, and gives the counts that the manifest repeats.
    fn add_counts(&self, sizes: &[Size], summary: &mut Summary) -> Map<String, Value> {
        let mut counts: Map<_, _> =
            sizes.iter().map(|size| (format!("{}_rows", size.split.name()), json!(size.rows()))).collect();
        summary.extras.extend(counts.clone());
        let statuses = [Status::Multiple, Status::Unsolvable, Status::Malformed].map(Counter::from);
        let others = [Counter::PUZZLES, UNSOUND, WRONG_SOLUTIONS, TOO_HARD]
            .into_iter()
            .chain(self.test.as_ref().map(|_| LEAKED))
            .chain(self.filters.first().map(|_| FILTERED_OUT));
        for counter in others.chain(statuses).chain(sizes.iter().map(|size| size.split.counter())) {
            summary.add(counter, 0);
            counts.insert(counter.0.to_owned(), json!(summary.get(counter)));
        }
        summary.faults.push(UNSOUND);
        summary.warnings.extend(self.empty_splits(sizes));
        counts
    }
}
