//! How the settings of a run become a source, a sink and a pipeline.

use std::rc::Rc;

use serde_json::{Value, json};

use super::{job::Job, run::Run};
use crate::{
    error::{Error, Result},
    files::{Destination, Input, Output, Stamps},
    formats::{Files, Format, Reading, Writing, expand_folders},
    pipeline::{Journal, Out, Pipeline, Progress, Summary, Work},
    table::{AnySource, Batch, Selection, Source},
};

impl<'a> Run<'a> {
    /// Has `work` answer each batch of rows. They come from the inputs and go to the output, unless the job has a
    /// source or sinks of its own.
    pub(crate) fn launch(&self, mut job: Job<'_>, work: Work<'_>) -> Result<Summary> {
        let (own_source, own_sinks) = (job.source.take(), job.sinks.take());
        if own_sinks.is_none() {
            let format = self.writing()?.format;
            job.needs.header |= format.has_header() || self.select.is_some();
            job.needs.columns |= format.has_columns();
        }
        job.needs.types |= self.writing().is_ok_and(|writing| writing.format == Format::Parquet);
        let files = own_source.is_none().then(|| self.files(&job)).transpose()?;
        let inputs = files.as_ref().map_or(&[][..], |files| &files.inputs);
        let stamps = self.guard.admit(inputs)?;

        let (journal, sinks) = match own_sinks {
            Some(sinks) => (None, sinks),
            None => {
                let (journal, destination) = self.open_output(&job, inputs)?;
                (journal, vec![Writing { columns: job.columns.clone(), ..self.writing()? }.sink(destination)?])
            }
        };
        let source = own_source
            .or(files.map(|files| self.chosen_rows(files)))
            .expect("the job has a source, or the inputs are one");
        let on_progress = &|progress| self.tell(progress);
        let pipeline = Pipeline {
            threads: self.threads,
            simd: self.simd,
            first_rows: job.first_rows,
            journal,
            stamps,
            on_progress,
        };
        let admitted = |batch: &Batch, out: &mut Out<'_>| {
            job.admission.check(job.command, batch)?;
            work(batch, out)
        };
        let mut summary = pipeline.run(source, &admitted, sinks)?;
        if !job.needs.labels {
            summary.forget_labels();
        }
        Ok(summary)
    }

    /// Checks, before any work, more files that a command reads: that they are there, and that nothing is written over
    /// them. A command that reads them through [`Run::launch`] has no need of the stamps.
    pub(crate) fn admit(&self, others: &[Input]) -> Result<Stamps> {
        let (inputs, _) = expand_folders([&self.inputs, others].concat())?;
        if others.iter().any(Input::is_stdin) && inputs.iter().filter(|input| input.is_stdin()).count() > 1 {
            return Err(Error::usage("standard input can be read only once; name a file"));
        }
        self.guard.admit(&inputs)
    }

    /// A run on other files that writes nothing, with this one's workers, progress hook and way to write grids.
    pub(crate) fn beside(&self, inputs: impl IntoIterator<Item = Input>) -> Run<'a> {
        let Reading { comment, blank, encoding, size, symbols, .. } = self.reading.clone();
        Run {
            reading: Reading { comment, blank, encoding, size, symbols, ..Reading::default() },
            threads: self.threads,
            simd: self.simd,
            on_progress: Rc::clone(&self.on_progress),
            guard: self.guard.clone(),
            ..Run::new(inputs, Output::discard())
        }
    }

    /// Gives the progress hook its say during work that is outside the pipeline.
    pub(crate) fn report(&self, rows: u64) -> Result<()> {
        self.tell(Progress { rows, fraction: None })
    }

    pub(crate) fn writing(&self) -> Result<Writing> {
        Writing::new(&self.output, self.format, self.select.clone())
    }

    /// For a command that has no rows of its own to go on from.
    pub(crate) fn refuse_resume(&self, command: &str) -> Result<()> {
        if self.resume { Err(cannot_resume(command)) } else { Ok(()) }
    }

    /// For a command that makes its own rows.
    pub(crate) fn refuse_inputs(&self, command: &str) -> Result<()> {
        if self.inputs.is_empty() { Ok(()) } else { Err(Error::usage(format_args!("{command} takes no input"))) }
    }

    fn tell(&self, progress: Progress) -> Result<()> {
        if (self.on_progress.borrow_mut())(progress).is_break() { Err(Error::interrupted()) } else { Ok(()) }
    }

    fn files(&self, job: &Job<'_>) -> Result<Files> {
        let reading = Reading { needs: job.needs, ..self.reading.settled()? };
        let (inputs, passed_over) = expand_folders(self.inputs.clone())?;
        Ok(Files { inputs, passed_over, reading, other_types: job.other_types.clone(), threads: self.threads })
    }

    fn chosen_rows(&self, files: Files) -> AnySource {
        match &self.only_rows {
            Some(ranges) => Selection::new(files, ranges).boxed(),
            None => files.boxed(),
        }
    }

    fn open_output(&self, job: &Job<'_>, inputs: &[Input]) -> Result<(Option<Journal>, Destination<'a>)> {
        if !self.resume {
            return Ok((None, self.output.open()?));
        }
        let Some(Value::Object(own)) = &job.options else { return Err(cannot_resume(job.command)) };
        if self.only_rows.is_some() {
            return Err(cannot_resume("a run on some of the rows"));
        }
        let format = self.writing()?.format;
        if !format.is_text() {
            return Err(Error::usage("a Parquet or NumPy output cannot be resumed").see("resume"));
        }
        let mut options = json!(self.reading.settled()?);
        options["command"] = json!(job.command);
        options["format"] = json!(format);
        options["select"] = json!(self.select);
        for (key, value) in own {
            options[key] = value.clone();
        }
        let (journal, partial) = Journal::open(&self.output, inputs, options, &|saved| self.upgrade(saved, job.needs))?;
        Ok((Some(journal), partial))
    }
}

fn cannot_resume(command: &str) -> Error {
    Error::usage(format_args!("{command} cannot be resumed")).see("resume")
}
