//! From a batch of rows to the examples of each split.

use std::sync::{Arc, OnceLock};

use super::{
    Export, Layout, chat,
    sink::{EFFORT, OWN_PUZZLE, OWN_SOLUTION, PUZZLE, SOLUTION, STEPS, own_rating},
    split::Split,
    steps::Steps,
};
use crate::{
    Error, Lanes, Limits, Outcomes, Shape, Status,
    commands::{
        against::LEAKED,
        classes::Seen,
        columns::count_statuses,
        copies::{COPY, Copies, warn_of_stale_grids},
        keys::{FILTERED_OUT, Properties},
        labels::{Labels, WRONG_SOLUTION, WRONG_SOLUTIONS},
    },
    error::Result,
    pipeline::{Counter, Out},
    table::{Batch, Schema, Value},
};

pub(super) const UNSOUND: Counter = Counter("unsound");

/// The count of sound puzzles that the strategies of [`Layout::Steps`] cannot finish.
pub(super) const TOO_HARD: Counter = Counter("too_hard");

pub(super) struct Examples<'a> {
    options: &'a Export,
    /// The split of each sink. If they are all for testing, so is every row.
    sinks: Vec<Split>,
    /// What a given test set holds.
    twins: Option<&'a Seen<()>>,
    first_file: OnceLock<Arc<Schema>>,
}

impl<'a> Examples<'a> {
    pub fn new(options: &'a Export, sinks: Vec<Split>, twins: Option<&'a Seen<()>>) -> Examples<'a> {
        Examples { options, sinks, twins, first_file: OnceLock::new() }
    }

    /// The file that gave the columns and the shape.
    pub fn into_first_file(self) -> Option<Arc<Schema>> {
        self.first_file.into_inner()
    }

    pub fn write(&self, lanes: &mut Lanes, batch: &Batch, out: &mut Out<'_>) -> Result<()> {
        let (options, mut outcomes) = (self.options, Outcomes::default());
        self.check_file(batch, out)?;
        lanes.solve_all(&batch.puzzles, Limits::default(), &mut outcomes, || out.has_stopped())?;
        let mut rows = sound_rows(batch, self.wanted_rows(batch, out)?, &outcomes, out);
        if let Some(twins) = self.twins {
            let hashes = options.same.hashes(batch, |row| outcomes.solution(row));
            let leaked = rows.extract_if(.., |row| hashes[*row].and_then(|hash| twins.get(hash)).is_some());
            out.count(LEAKED, leaked.count() as u64);
        }
        let mut efforts = vec![0; batch.len()];
        if options.layout == Layout::Extreme && own_rating(&batch.schema).is_none() {
            let mut found = Vec::new();
            lanes.efforts_all(&batch.puzzles_of(&rows), &mut found, || out.has_stopped())?;
            rows.iter().zip(found).for_each(|(&row, effort)| efforts[row] = effort);
        }
        let steps = if options.layout == Layout::Steps { steps_of(batch, &mut rows, out) } else { Vec::new() };
        let split_of = |&row: &usize| match self.sinks[0] {
            Split::Test => Split::Test,
            _ => options.split_of(batch.puzzles.shape(), &batch.puzzles[row], outcomes.solution(row)),
        };
        let splits: Vec<_> = rows.iter().map(split_of).collect();
        for &split in options.splits() {
            let own = rows.iter().zip(&splits).filter(|each| *each.1 == split).map(|each| *each.0);
            out.count(split.counter(), own.clone().count() as u64);
            let originals = own.map(|row| (row, outcomes.solution(row), options.copies_in(split)));
            Copies::for_each_frame(batch, options.seed, originals, |copies| {
                let row_of = |index: usize| steps.get(copies.rows[index])?.as_ref().map(|it| it.row(copies, index));
                let steps: Vec<_> = (0..copies.rows.len()).map_while(row_of).collect();
                (0..self.sinks.len()).filter(|&sink| self.sinks[sink] == split).try_for_each(|sink| {
                    if options.layout.has_chats() {
                        return chat::write(&options.template, batch, copies, sink, out);
                    }
                    let frame = out
                        .frame_for(sink, batch, &copies.rows)
                        .fill(PUZZLE, |index| Value::Grid(&copies.puzzles[index]))
                        .fill(SOLUTION, |index| Value::Grid(&copies.labels[index]))
                        .fill(OWN_PUZZLE, |index| Value::Grid(&copies.puzzles[index]))
                        .fill(OWN_SOLUTION, |index| Value::Grid(&copies.labels[index]))
                        .fill(COPY, |index| Value::Integer(copies.numbers[index]))
                        .fill(EFFORT, |index| Value::Integer(efforts[copies.rows[index]]))
                        .fill(STEPS, |index| Value::Record(&steps[index]));
                    out.write_to(sink, frame)
                })
            })?;
        }
        Ok(())
    }

    /// A given test set is kept whole.
    fn wanted_rows(&self, batch: &Batch, out: &mut Out<'_>) -> Result<Vec<usize>> {
        let filters = &self.options.filters;
        if filters.is_empty() || self.sinks[0] == Split::Test {
            return Ok(batch.rows().collect());
        }
        let rows = Properties::new(batch, filters, out.workers()).matching()?;
        out.count(FILTERED_OUT, (batch.len() - rows.len()) as u64);
        Ok(rows)
    }

    fn check_file(&self, batch: &Batch, out: &mut Out<'_>) -> Result<()> {
        let (options, schema, shape) = (self.options, &batch.schema, batch.puzzles.shape());
        if schema.is_empty() {
            return Ok(());
        }
        if self.sinks[0] == Split::Train {
            options.same.warn(batch, out);
            if options.copies > 0 && options.layout.carries_columns() {
                warn_of_stale_grids(batch, out);
            }
        }
        let first = self.first_file.get_or_init(|| Arc::clone(schema.first.as_ref().unwrap_or(schema)));
        let cause = match options.layout {
            _ if batch.len() == 0 => return Ok(()),
            _ if first.notation.shape != shape => format!("its grids differ in shape from those of {}", first.file),
            Layout::Steps if shape != Shape::CLASSIC => "the steps layout is for 9x9 puzzles".to_owned(),
            _ => return Ok(()),
        };
        Err(Error::usage(cause).at(&schema.file))
    }
}

/// Those of the rows that have exactly one solution, and no wrong label. The others are counted and named.
fn sound_rows(batch: &Batch, rows: Vec<usize>, outcomes: &Outcomes, out: &mut Out<'_>) -> Vec<usize> {
    let (statuses, labels) = (batch.statuses(outcomes.statuses().iter().copied()), Labels::of(batch));
    count_statuses(batch, &statuses, out);
    let mut sound = Vec::with_capacity(batch.len());
    for &row in rows.iter().filter(|&&row| statuses[row] == Status::Unique) {
        match labels.fault(row, outcomes.solution(row)) {
            None => sound.push(row),
            Some(fault) => {
                out.count(WRONG_SOLUTIONS, 1);
                out.notice(batch.place(row), WRONG_SOLUTION, || fault);
            }
        }
    }
    out.count(UNSOUND, (rows.len() - sound.len()) as u64);
    sound
}

/// The steps for each row of the batch that is among `rows`. Those that have none are taken out, counted and named.
fn steps_of(batch: &Batch, rows: &mut Vec<usize>, out: &mut Out<'_>) -> Vec<Option<Steps>> {
    let mut steps: Vec<_> = batch.rows().map(|_| None).collect();
    rows.iter().for_each(|&row| steps[row] = Steps::of(&batch.puzzles[row]));
    for row in rows.extract_if(.., |row| steps[*row].is_none()) {
        out.count(TOO_HARD, 1);
        out.notice(batch.place(row), TOO_HARD.0, || "the seven strategies do not finish it".to_owned());
    }
    steps
}
