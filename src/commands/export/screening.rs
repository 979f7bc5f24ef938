//! Which rows are fit to export.

use super::{Export, Layout, steps::Steps};
use crate::{
    commands::{
        columns::count_statuses,
        keys::{FILTERED_OUT, Filters, Properties},
        labels::{FULL_GRID, FULL_GRIDS, Labels, NOTHING_TO_SOLVE, WRONG_SOLUTION, WRONG_SOLUTIONS},
    },
    error::Result,
    pipeline::{Counter, Out},
    solver::Status,
    solving::{Solve, solve_all},
    table::Batch,
};

pub(super) const UNSOUND: Counter = Counter("unsound");

/// The count of sound puzzles that the strategies of [`Layout::Steps`] cannot finish.
pub(super) const TOO_HARD: Counter = Counter("too_hard");

/// The rows of a batch that are fit to export.
pub(super) struct Sound<'a> {
    pub rows: Vec<usize>,
    /// Unsound rows may have one too.
    pub solutions: Labels<'a>,
    /// For each row of the batch, if the layout has them.
    pub steps: Vec<Option<Steps>>,
}

impl<'a> Sound<'a> {
    /// Those of the rows that have blanks, exactly one solution and no wrong label. The others are counted and named.
    pub fn among(wanted: &[usize], options: &Export, batch: &'a Batch, out: &mut Out<'_>) -> Result<Sound<'a>> {
        let outcomes = solve_all(&batch.puzzles, &Solve::default(), out.workers())?;
        let (statuses, labels) = (batch.statuses(outcomes.statuses().iter().copied()), Labels::of(batch));
        count_statuses(batch, &statuses, out);
        let mut rows = Vec::with_capacity(wanted.len());
        for &row in wanted.iter().filter(|&&row| statuses[row] == Status::Unique) {
            if !batch.puzzles[row].contains(&0) {
                out.count(FULL_GRIDS, 1);
                out.notice(batch.place(row), FULL_GRID, || NOTHING_TO_SOLVE.to_owned());
            } else if let Some(fault) = labels.fault(row, outcomes.solution(row)) {
                out.count(WRONG_SOLUTIONS, 1);
                out.notice(batch.place(row), WRONG_SOLUTION, || fault);
            } else {
                rows.push(row);
            }
        }
        out.count(UNSOUND, (wanted.len() - rows.len()) as u64);
        let steps = steps_of(options, batch, &mut rows, out);
        Ok(Sound { rows, solutions: labels.settled_by(&outcomes), steps })
    }

    /// For rows that were found sound before they were held back.
    pub fn all(options: &Export, batch: &'a Batch, out: &mut Out<'_>) -> Result<Sound<'a>> {
        let mut rows = Vec::from_iter(batch.rows());
        let steps = steps_of(options, batch, &mut rows, out);
        Ok(Sound { rows, solutions: Labels::solutions_of(batch, out)?, steps })
    }

    pub fn solution(&self, row: usize) -> &[u8] {
        self.solutions.get(row).expect("a sound row has a solution")
    }
}

pub(super) fn passing(filters: &Filters, batch: &Batch, out: &mut Out<'_>) -> Result<Vec<usize>> {
    let mut properties = Properties::new(batch, filters, out.workers());
    let rows = properties.matching()?;
    properties.report(out);
    out.count(FILTERED_OUT, (batch.len() - rows.len()) as u64);
    Ok(rows)
}

/// Rows that need steps and have none are taken out, counted and named.
fn steps_of(options: &Export, batch: &Batch, rows: &mut Vec<usize>, out: &mut Out<'_>) -> Vec<Option<Steps>> {
    if options.layout != Layout::Steps {
        return Vec::new();
    }
    let mut steps: Vec<_> = batch.rows().map(|_| None).collect();
    for &row in &*rows {
        steps[row] = Steps::of(&batch.puzzles[row]);
    }
    for row in rows.extract_if(.., |row| steps[*row].is_none()) {
        out.count(TOO_HARD, 1);
        out.notice(batch.place(row), TOO_HARD.0, || "the seven strategies do not finish it".to_owned());
    }
    steps
}
