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
mod template;
mod verl;

use std::{sync::Mutex, time::Instant};

use examples::{Examples, TOO_HARD, UNSOUND};
use files::Files;
use folder::Folder;
pub use layout::Layout;
use serde_json::{Map, Value, json};
use split::{Size, Split};
pub use template::Template;

use super::{
    against::{LEAKED, read_other},
    classes::{Seen, locked, unlocked},
    copies,
    held::{Held, Numbering, Records, rank},
    job::Job,
    keys::{FILTERED_OUT, Filters},
    labels::WRONG_SOLUTIONS,
    run::Run,
    same::Same,
};
use crate::{
    Error, Input, Shape, Status, Summary,
    error::Result,
    pipeline::{Counter, Out},
    table::{Batch, packed::Packer},
};

/// Writes a training set, with a manifest, into the folder that the output's path names. The folder appears whole or
/// not at all. It may be new, empty or an earlier export.
///
/// A row is left out unless it has exactly one solution, and a label that is right or missing.
/// [`Summary::count_of`] gives `unsound` for those rows, and `train`, `validation` and `test` for the others.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize, clap::Args)]
#[serde(default)]
#[non_exhaustive]
pub struct Export {
    /// The files to write
    #[arg(long, value_name = "NAME", value_enum, default_value_t = Export::default().layout)]
    pub layout: Layout,

    /// The chance that a puzzle goes to the test split, from 0 to 1
    #[arg(long, value_name = "F", default_value_t = Export::default().test_fraction)]
    pub test_fraction: f64,

    /// The chance that a puzzle goes to a validation split.
    #[arg(skip)]
    pub validation_fraction: f64,

    /// Take the test split from this file, and drop its twins from the rest
    #[arg(long, value_name = "FILE", conflicts_with = "test_fraction")]
    pub test: Option<Input>,

    /// What makes two rows twins
    #[arg(long, value_name = "WHAT", value_enum, default_value_t)]
    pub same: Same,

    /// Write the puzzles of each split in a random order
    #[arg(long)]
    pub shuffle: bool,

    /// How many copies, under random symmetries, follow each training puzzle
    #[arg(long, value_name = "K", default_value_t)]
    pub copies: u32,

    /// The seed of the split, of the order and of the copies
    #[arg(long, value_name = "S", default_value_t)]
    pub seed: u64,

    /// The messages of [`Layout::Chat`].
    #[arg(skip)]
    #[serde(skip_serializing_if = "is_default", skip_deserializing)]
    pub template: Template,

    /// The rows to take.
    #[command(flatten)]
    #[serde(flatten)]
    pub filters: Filters,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Default for Export {
    fn default() -> Export {
        Export {
            layout: Layout::Parquet,
            test_fraction: 0.1,
            validation_fraction: 0.0,
            test: None,
            same: Same::default(),
            shuffle: false,
            copies: 0,
            seed: 0,
            template: Template::default(),
            filters: Filters::default(),
        }
    }
}

impl Export {
    /// # Errors
    /// As for [`Solve::run`](super::Solve::run), and if the output is not a path, or the folder holds other files.
    pub fn run(&self, run: Run<'_>) -> Result<Summary, Error> {
        let started = Instant::now();
        self.check_fractions()?;
        if !self.layout.has_chats() && !is_default(&self.template) {
            return Err(Error::usage("only chats have a template").see("layout chat"));
        }
        let path = run.output.as_path().ok_or_else(|| Error::usage("export needs a folder to write to"))?.to_owned();
        let (failed, test) = (|error| Error::io(path.display(), error), self.test.clone());
        run.refuse_resume("export")?;
        run.admit(test.as_slice())?;
        let names: Vec<_> = run.inputs.iter().map(|input| input.name.clone()).collect();
        let folder = Folder::stage(&path)?;
        let mut files = Files::create(&folder.staged, self.layout, self.splits()).map_err(failed)?;
        let (mut summary, shape) = self.write(&run, test, &files)?;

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

    fn job<'a>(&self) -> Job<'a> {
        let job = Job::new("export", &[]).with_labels(true).with_columns().with_names(true);
        self.filters.pace(Job { first_rows: copies::first_rows(self.copies), ..job })
    }

    /// Writes the rows of the inputs, and then those of a given test set.
    fn write(&self, run: &Run<'_>, test: Option<Input>, files: &Files<'_>) -> Result<(Summary, Shape)> {
        let name = run.output.name();
        let test = test.map(|input| self.read_test(run, input)).transpose()?;
        let drawn: Vec<_> =
            self.splits().iter().copied().filter(|&split| test.is_none() || split != Split::Test).collect();
        let (splits, sinks) = files.sinks(&drawn, &name)?;
        let examples = Examples::new(self, splits, test.as_ref().map(|test| &test.1));
        let work = |batch: &Batch, out: &mut Out<'_>| examples.write(&mut out.lanes(), batch, out);
        let mut summary = if self.shuffle {
            let (held, numbering) = (Mutex::new(Held::beside(&run.output)), Numbering::default());
            let hold = |batch: &Batch, out: &mut Out<'_>| self.hold(batch, &numbering, &held, out);
            let mut summary = run.launch(self.job().to(Vec::new()), &hold)?;
            summary.add_pass(run.launch(self.job().from(unlocked(held)).to(sinks), &work)?);
            summary
        } else {
            run.launch(self.job().to(sinks), &work)?
        };
        let mut first = examples.into_first_file();
        if let Some((mut held, _, read)) = test {
            first.iter().for_each(|first| held.follow(first));
            let (splits, sinks) = files.sinks(&[Split::Test], &name)?;
            let examples = Examples::new(self, splits, None);
            let work = |batch: &Batch, out: &mut Out<'_>| examples.write(&mut out.lanes(), batch, out);
            summary.add_run(read);
            summary.add_pass(run.launch(self.job().from(held).to(sinks), &work)?);
            first = examples.into_first_file();
        }
        Ok((summary, first.map(|schema| schema.notation.shape).unwrap_or_default()))
    }

    /// The rows of a test set, and what no other split may hold.
    fn read_test(&self, run: &Run<'_>, input: Input) -> Result<(Held, Seen<()>, Summary)> {
        let (held, seen, numbering) = (Mutex::new(Held::beside(&run.output)), Mutex::default(), Numbering::default());
        let summary = read_other(run, input, || self.job(), &|batch, out| {
            self.hold(batch, &numbering, &held, out)?;
            let hashes = self.same.solve_and_hash(batch, &mut out.lanes(), out)?;
            let seen: &mut Seen<()> = &mut locked(&seen);
            hashes.into_iter().flatten().for_each(|hash| _ = seen.earlier_or_insert(hash, ()));
            Ok(())
        })?;
        Ok((unlocked(held), unlocked(seen), summary))
    }

    fn hold(&self, batch: &Batch, numbering: &Numbering, held: &Mutex<Held>, out: &mut Out<'_>) -> Result<()> {
        let (first, shuffle) = (numbering.first_of(batch, out), self.shuffle.then_some(self.seed));
        let packer = Packer::new(batch, matches!(self.layout, Layout::Parquet | Layout::Verl))?;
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
            .chain(self.filters.all.first().map(|_| FILTERED_OUT));
        for counter in others.chain(statuses).chain(sizes.iter().map(|size| size.split.counter())) {
            summary.add(counter, 0);
            counts.insert(counter.0.to_owned(), json!(summary.get(counter)));
        }
        summary.faults.push(UNSOUND);
        summary.warnings.extend(self.empty_splits(sizes));
        counts
    }
}
