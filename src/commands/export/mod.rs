//! Writing a training set.
//!
//! The [`intake`] finds the sound rows, a [`plan`] gives each its split, and [`examples`] adds the copies. Each file of
//! the [`Layout`] has a [`sink`], and is one of the [`files`] of a staged [`folder`], which is put in its place once its
//! manifest is written.

mod card;
mod chat;
mod clusters;
mod examples;
mod extreme;
mod files;
mod folder;
mod intake;
mod layout;
mod options;
mod plan;
mod screening;
mod sink;
mod sizes;
mod split;
mod steps;
mod template;
mod verl;

use std::{path::Path, sync::Mutex, time::Instant};

use examples::{Examples, LEFT_OUT};
use files::Files;
use intake::{Intake, Stock, Taken, check_shape};
pub use layout::Layout;
pub use options::Export;
use plan::{Census, Plan};
use screening::{Sound, TOO_HARD, UNSOUND};
use serde_json::{Map, Value, json};
pub use sizes::Sizes;
use split::{Split, Written};
pub use template::Template;

use super::{
    against::{LEAKED, read_other},
    classes::{locked, unlocked},
    copies,
    held::Held,
    job::Job,
    keys::FILTERED_OUT,
    labels::{FULL_GRIDS, WRONG_SOLUTIONS},
    run::Run,
    twins::Twins,
};
use crate::{
    error::{Error, Result},
    files::Input,
    formats::Needs,
    pipeline::{Counter, Summary},
    solver::Status,
    table::numbers::Types,
};

impl Export {
    /// # Errors
    /// As for [`Solve::run`](super::Solve::run), and if the output is not a path, or the folder holds other files.
    pub fn run(&self, run: Run<'_>) -> Result<Summary, Error> {
        let started = Instant::now();
        self.validate()?;
        let path = run.output.as_path().ok_or_else(|| Error::usage("export needs a folder to write to"))?;
        run.refuse_resume("export")?;
        run.admit(&Vec::from_iter(self.test.clone().into_iter().chain(self.template.as_ref().map(Input::path))))?;
        let exporter = Exporter { options: self, template: self.read_template()?, run: &run, path };
        let mut summary = exporter.export()?;
        summary.seconds = started.elapsed().as_secs_f64();
        Ok(summary)
    }
}

/// One run of [`Export`].
struct Exporter<'a, 'r> {
    options: &'a Export,
    template: Template,
    run: &'a Run<'r>,
    path: &'a Path,
}

impl Exporter<'_, '_> {
    fn export(&self) -> Result<Summary> {
        // Most inputs can be written as they are read, and need no other plan than this.
        let mut plan = Plan::new(self.options, Census::default())?;
        let mut files = Files::create(self.path, self.options.layout, &plan.splits)?;

        let (census, test_types) = (Mutex::default(), Mutex::default());
        let test_file =
            self.options.test.as_ref().map(|input| self.read_test_file(input, &census, &test_types)).transpose()?;
        let test_types = unlocked(test_types);
        let in_test_file = test_file.as_ref().map(|taken| &taken.held_out);
        let inputs = self.read_inputs(&self.examples(&plan, &files, &[in_test_file]), &census, &test_types)?;
        let (mut summary, mut first_file) = (inputs.summary, inputs.first_file);
        if let Some(held) = inputs.held {
            plan = Plan::new(self.options, unlocked(census))?;
            files = Files::create(self.path, self.options.layout, &plan.splits)?;
            let examples = self.examples(&plan, &files, &[in_test_file, Some(&inputs.held_out)]);
            summary.add_pass(self.write_held(held, Stock::Inputs, &examples)?);
        }
        if let Some(test_file) = test_file {
            summary.add_run(test_file.summary);
            if let Some((mut held, own_first)) = test_file.held.zip(test_file.first_file) {
                if let Some(first) = &first_file {
                    check_shape(&own_first, first)?;
                    held.follow(first, self.job().needs.types.then_some(&test_types));
                }
                first_file.get_or_insert(own_first);
                summary.add_pass(self.write_held(held, Stock::TestFile, &self.examples(&plan, &files, &[]))?);
            }
        }

        let written = files.written(self.options);
        plan.judge(&written, &mut summary);
        let counts = self.add_counts(&written, &mut summary);
        files.finish(self.options, first_file.map(|schema| schema.notation.shape).unwrap_or_default(), &written)?;
        files.commit(self.manifest(counts), &|| self.run.report(summary.puzzles()))?;
        Ok(summary)
    }

    fn examples<'e>(&'e self, plan: &'e Plan, files: &'e Files, held_out: &[Option<&'e Twins<()>>]) -> Examples<'e> {
        let held_out = held_out.iter().flatten().copied().filter(|twins| !twins.is_empty()).collect();
        Examples { options: self.options, template: &self.template, plan, files, held_out }
    }

    fn job<'j>(&self) -> Job<'j> {
        let mut job = Job::new("export", &[]).with_labels(true).with_columns().with_names(true);
        job.first_rows = copies::first_rows(self.options.copies);
        job.needs.types = self.options.layout.is_parquet() || self.options.layout.has_chats();
        self.options.filters.pace(job)
    }

    /// Its rows are typed when they are written, so as to agree with the other splits.
    fn read_test_file(&self, input: &Input, census: &Mutex<Census>, types: &Mutex<Types>) -> Result<Taken> {
        let intake = Intake::new(self.options, Stock::TestFile, census, &self.run.output);
        let untyped = || Job { needs: Needs { types: false, ..self.job().needs }, ..self.job() };
        let summary = read_other(self.run, input, &untyped, &|batch, out| {
            let found = Types::in_batch(batch);
            locked(types).merge(found);
            intake.take(batch, out).map(drop)
        })?;
        Ok(intake.finish(summary))
    }

    /// Writes the rows of the inputs, unless they have to wait.
    fn read_inputs(&self, examples: &Examples<'_>, census: &Mutex<Census>, test_types: &Types) -> Result<Taken> {
        let intake = Intake::new(self.options, Stock::Inputs, census, &self.run.output);
        let (splits, sinks) = examples.files.sinks(self.options, &|split| self.stock_of(split) == Stock::Inputs)?;
        let job = Job { other_types: test_types.clone(), ..self.job() };
        let summary = self.run.launch(job.to(sinks), &|batch, out| match intake.take(batch, out)? {
            Some(sound) => examples.write(Stock::Inputs, &splits, batch, &sound, out),
            None => Ok(()),
        })?;
        Ok(intake.finish(summary))
    }

    fn write_held(&self, held: Held, stock: Stock, examples: &Examples<'_>) -> Result<Summary> {
        let (splits, sinks) = examples.files.sinks(self.options, &|split| self.stock_of(split) == stock)?;
        self.run.launch(self.job().from(held).to(sinks), &|batch, out| {
            let sound = Sound::all(self.options, batch, out)?;
            examples.write(stock, &splits, batch, &sound, out)
        })
    }

    fn stock_of(&self, split: &Split) -> Stock {
        if self.options.test.is_some() && *split == Split::TEST { Stock::TestFile } else { Stock::Inputs }
    }

    /// Completes the summary, and gives the counts that the manifest repeats.
    fn add_counts(&self, written: &[Written], summary: &mut Summary) -> Map<String, Value> {
        let mut counts: Map<_, _> =
            written.iter().map(|each| (format!("{}_rows", each.split.name()), json!(each.rows()))).collect();
        summary.extras.extend(counts.clone());
        summary.extras.insert("seed".to_owned(), json!(self.options.seed));
        let statuses = [Status::Multiple, Status::Unsolvable, Status::Malformed].map(Counter::from);
        let others = [Counter::PUZZLES, UNSOUND, WRONG_SOLUTIONS, FULL_GRIDS, TOO_HARD, LEAKED, FILTERED_OUT, LEFT_OUT];
        for counter in others.into_iter().chain(statuses).chain(written.iter().map(|each| each.split.counter())) {
            summary.add(counter, 0);
            counts.insert(counter.0.to_owned(), json!(summary.get(counter)));
        }
        summary.faults.extend([UNSOUND, TOO_HARD]);
        counts
    }

    fn manifest(&self, counts: Map<String, Value>) -> Value {
        let inputs: Vec<_> = self.run.inputs.iter().map(|input| &input.name).collect();
        let mut manifest = json!({ "options": self.options, "inputs": inputs, "counts": counts });
        if self.template != Template::default() {
            manifest["options"]["template"] = json!(self.template);
        }
        manifest
    }
}
