//! New puzzles.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{job::Job, made, run::Run};
use crate::{
    error::Error,
    generate::{Goal, Options, Packed, generate},
    pipeline::Summary,
    table::{Column, Indices, Role, Type, Value},
};

const INDEX: Column = Column::new("index", Type::Index).role(Role::Offered);

/// Writes some of the puzzles of a sequence. The run must have no inputs.
#[derive(Clone, Debug, Serialize, Deserialize, clap::Args)]
#[serde(default)]
#[non_exhaustive]
pub struct Generate {
    /// How many puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    pub count: u64,

    /// The index of the first puzzle, from 0
    #[arg(long, value_name = "I", default_value_t)]
    pub start: u64,

    /// The sequence.
    #[command(flatten)]
    #[serde(flatten)]
    pub options: Options,
}

impl Default for Generate {
    fn default() -> Generate {
        Generate { count: 1, start: 0, options: Options::default() }
    }
}

impl Generate {
    /// With no seed it takes a fresh one, which the summary records.
    ///
    /// # Errors
    /// Those of [`Options::validate`], or if the output cannot be written. If a puzzle is too rare to find, the error
    /// is [`GaveUp`](crate::ErrorKind::GaveUp), and the output holds the puzzles before it.
    pub fn run(&self, run: Run<'_>) -> Result<Summary, Error> {
        let goal = Goal::new(&self.options)?;
        run.refuse_inputs("generate")?;
        let past_the_end = || Error::usage(format_args!("the start and the count add up to more than {}", u64::MAX));
        let range = self.start..self.start.checked_add(self.count).ok_or_else(past_the_end)?;
        let options = Options { seed: Some(run.seed_or_fresh(self.options.seed)?), ..self.options.clone() };

        let source = Indices { schema: made::schema(&run, goal.shape)?, range, max_rows: goal.batch_len() };
        // The patience changes no puzzle, so a run may be resumed with more.
        let mut recorded = json!(self);
        recorded["patience"].take();
        let job = Job::new("generate", &made::columns(INDEX)).resumable(&recorded).from(source);
        let mut summary = run.launch(Job { first_rows: 1, ..job }, &|batch, out| {
            let mut found = Packed::default();
            let ending = generate(&options, batch.extent.clone(), &mut found, out.workers());
            let index = |row: usize| Value::Integer(batch.lines[row]);
            made::write(batch, &found.puzzles, &found.solutions, INDEX, &index, out).and(ending)
        })?;
        summary.extras.insert("seed".to_owned(), json!(options.seed));
        summary.warnings.extend(options.repeat_warning(self.count));
        Ok(summary)
    }
}
