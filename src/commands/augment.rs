//! Each row, and then copies of it in disguise.

use serde_json::json;

use super::{
    copies::{COPY, Copies, first_rows, warn_of_stale_grids},
    job::Job,
    labels::Labels,
    run::Run,
};
use crate::{
    Error, Status, Summary,
    error::Result,
    pipeline::{Counter, Out},
    table::{Batch, Column, Role, Type, Value},
};

#[cfg(feature = "cli")]
pub(crate) const HELP: &str = "\
A table gets each copy's solution too; lines holds the puzzles alone. Split a dataset before you
augment it, or use export, which does both.

Examples:
  sudolane augment train.csv --copies 9 --seed 1 -o larger.csv
  sudolane augment puzzles.txt --copies 3 --select line,copy,puzzle,solution";

const PUZZLE: Column = Column::new("puzzle", Type::Grid).role(Role::ReplacesPuzzle);
const LABEL: Column = Column::new("solution", Type::Grid).role(Role::ReplacesLabel);
const COPIES: Counter = Counter("copies");

/// Writes each row, then some equivalent ones, made by [`Symmetry::for_copy`](crate::Symmetry::for_copy).
///
/// In a table the label is rearranged with its puzzle, a missing one is found by solving, and the other columns are
/// repeated. A row whose puzzle or label cannot be read is written once, and counted as malformed.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize, clap::Args)]
#[serde(default)]
#[non_exhaustive]
pub struct Augment {
    /// How many copies follow each row
    #[arg(long, value_name = "K")]
    pub copies: u32,

    /// The seed of the copies
    #[arg(long, value_name = "S", default_value_t)]
    pub seed: u64,
}

impl Augment {
    /// # Errors
    /// As for [`Solve::run`](super::Solve::run).
    pub fn run(&self, run: Run<'_>) -> Result<Summary, Error> {
        let has_columns = run.writing()?.format.has_columns();
        let job = Job::new("augment", &[PUZZLE, LABEL, COPY]).resumable(self).with_labels(has_columns);
        let job = Job { first_rows: first_rows(self.copies), ..job };
        let repeats_columns = self.copies > 0 && run.select.is_none() && has_columns;
        let mut summary = run.launch(job, &|batch, out| {
            if repeats_columns {
                warn_of_stale_grids(batch, out);
            }
            let mut labels = out.wants(LABEL).then(|| Labels::of(batch));
            labels.iter_mut().try_for_each(|labels| labels.solve_missing(batch.rows(), &mut out.lanes(), out))?;
            self.write(batch, labels.as_ref(), out)
        })?;
        summary.extras.insert("seed".to_owned(), json!(self.seed));
        Ok(summary)
    }

    fn write(&self, batch: &Batch, labels: Option<&Labels<'_>>, out: &mut Out<'_>) -> Result<()> {
        let mut is_sound = vec![true; batch.len()];
        for row in batch.rows() {
            let fault = batch.puzzle(row).err().map(str::to_owned).or_else(|| labels?.why_unreadable(row));
            let Some(fault) = fault else { continue };
            is_sound[row] = false;
            out.count(Status::Malformed, 1);
            out.notice(batch.place(row), Status::Malformed.name(), || fault);
        }
        let copies_of = |row: usize| if is_sound[row] { self.copies.into() } else { 0 };
        out.count(COPIES, batch.rows().map(copies_of).sum());

        // A loader that was written for the input's zeros would not read dots.
        let has_columns = out.wants(PUZZLE) || out.wants(LABEL);
        let has_zeros = |row| batch.fields.find(row, &batch.schema.puzzle).raw.contains(&b'0');
        let has_zeros: Vec<bool> = batch.rows().map(|row| has_columns && has_zeros(row)).collect();
        let label = |row| labels?.get(row);
        let originals = batch.rows().map(|row| (row, label(row), copies_of(row)));
        Copies::for_each_frame(batch, self.seed, originals, |copies| {
            let Copies { rows, numbers, puzzles, labels, .. } = copies;
            let grid = |row: usize, cells| match (is_sound[row], has_zeros[row]) {
                (false, _) => Value::Null,
                (true, false) => Value::Grid(cells),
                (true, true) => Value::ZeroGrid(cells),
            };
            let frame = out
                .frame_of(batch, rows)
                .fill(PUZZLE, |index| grid(rows[index], &puzzles[index]))
                .fill(LABEL, |index| label(rows[index]).map_or(Value::Null, |_| grid(rows[index], &labels[index])))
                .fill(COPY, |index| Value::Integer(numbers[index]))
                .alone(|index| match is_sound[rows[index]] {
                    true => Value::Grid(&puzzles[index]),
                    false => Value::word(Status::Malformed.name()),
                });
            out.write(frame)
        })
    }
}
