//! Rare puzzles in bulk.

mod given;
mod logbook;
mod source;

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{job::Job, made, run::Run};
use crate::{
    error::{Error, ErrorKind},
    files::Input,
    grid::Shape,
    mine::Options,
    pipeline::Summary,
    solver::{Limits, Outcomes},
    table::{Column, Type, Value},
    workers::Workers,
};
use given::Given;
use logbook::Logbook;
use source::Families;

const FAMILY: Column = Column::new("family", Type::Text);

/// Writes the puzzles that [`mine`](crate::mine::mine) finds. The run must have no inputs.
#[derive(Clone, Debug, Default, Serialize, Deserialize, clap::Args)]
#[serde(default)]
#[non_exhaustive]
pub struct Mine {
    /// How many puzzles, and of what kind.
    #[command(flatten)]
    #[serde(flatten)]
    pub options: Options,

    /// Start from the puzzles in this file, and give no twin of them; may be repeated
    #[arg(long, value_name = "FILE")]
    pub from: Vec<Input>,

    /// Give no twin of the puzzles in this file; may be repeated
    #[arg(long, value_name = "FILE")]
    pub against: Vec<Input>,
}

impl Mine {
    /// With no seed it takes a fresh one, which the summary records.
    ///
    /// # Errors
    /// Those of [`Options::validate`], or if a file cannot be read or written. If the goal is out of reach, the error is
    /// [`GaveUp`](ErrorKind::GaveUp), and the output holds the puzzles that were found.
    pub fn run(&self, run: Run<'_>) -> Result<Summary, Error> {
        self.options.validate()?;
        run.refuse_inputs("mine")?;
        let options = Options { seed: Some(run.seed_or_fresh(self.options.seed)?), ..self.options.clone() };
        let given = Given::read(&run, &self.from, &self.against)?;
        // The patience changes no puzzle, so a run may be resumed with more.
        let mut recorded = json!(Options { patience: 1.0, ..options.clone() });
        recorded["from and against"] = json!(given.known.digest());

        // The source's thread is never joined, so it must be told when the run is over.
        let is_over = Arc::new(AtomicBool::new(false));
        let stop = Arc::clone(&is_over);
        let logbook = Logbook::beside(&run)?;
        let source = Families {
            options: options.clone(),
            known: Arc::clone(&given.known),
            logbook: logbook.clone(),
            schema: made::schema(&run, Shape::CLASSIC)?,
            workers: Workers::default().threads(run.threads).simd(run.simd).stop_when(move || stop.load(Relaxed)),
        };
        let job = Job::new("mine", &made::columns(FAMILY)).resumable(&recorded).from(source);
        let ran = run.launch(Job { first_rows: 1, ..job }, &|batch, out| {
            let mut outcomes = Outcomes::default();
            out.lanes().solve_all(&batch.puzzles, Limits::default(), &mut outcomes, || out.has_stopped())?;
            let family = |_| Value::Text(batch.schema.file.as_str().into());
            made::write(batch, &batch.puzzles, outcomes.solutions(), FAMILY, &family, out)
        });
        is_over.store(true, Relaxed);
        if ran.as_ref().err().is_none_or(|error| error.kind() == ErrorKind::GaveUp) {
            logbook.remove();
        }

        let mut summary = ran?;
        given.add_faults_to(&mut summary);
        summary.extras.insert("seed".to_owned(), json!(options.seed));
        if options.count > 1 && !run.writing()?.format.has_columns() {
            let advice = "this format has no family column, so export cannot keep related puzzles in one split";
            summary.remarks.push(format!("{advice}. Write a table, such as -o hard.csv"));
        }
        Ok(summary)
    }
}
