//! The columns that several commands share, and the statuses that most of them give.

use std::borrow::Cow;

use crate::{
    pipeline::Out,
    solver::Status,
    table::{Batch, Column, Frame, Role, Type, Value},
};

pub(super) const PUZZLE: Column = Column::new("puzzle", Type::Grid);
pub(super) const SOLUTION: Column = Column::new("solution", Type::Grid);
pub(super) const STATUS: Column = Column::new("status", Type::Text);
pub(super) const DETAIL: Column = Column::new("detail", Type::Text).role(Role::Offered);
pub(super) const RATING: Column = Column::new("rating", Type::Decimal);
pub(super) const TECHNIQUE: Column = Column::new("technique", Type::Text);
pub(super) const EFFORT: Column = Column::new("effort", Type::Integer);

/// Counts the status of each row. The summary names the first few that are not in order.
pub(super) fn count_statuses(batch: &Batch, statuses: &[Status], out: &mut Out<'_>) {
    count_and_name(batch, statuses, |status| !matches!(status, Status::Unique | Status::Solved), out);
}

/// The same, for a command that has its own idea of what is worth naming.
pub(super) fn count_and_name(batch: &Batch, statuses: &[Status], is_named: impl Fn(Status) -> bool, out: &mut Out<'_>) {
    let mut counts = [0; Status::ALL.len()];
    for (row, &status) in statuses.iter().enumerate() {
        counts[status as usize] += 1;
        if is_named(status) && counts[status as usize] <= crate::table::NAMED as u64 {
            out.notice(batch.place(row), status.name(), || detail(batch, row, status).into_owned());
        }
    }
    for (status, count) in Status::ALL.into_iter().zip(counts).filter(|each| each.1 > 0) {
        out.count(status, count);
    }
}

/// Counts and names the malformed rows, for a command that gives the others no status.
pub(super) fn count_malformed(batch: &Batch, out: &mut Out<'_>) {
    for (row, fault) in &batch.faults {
        out.count(Status::Malformed, 1);
        out.notice(batch.place(*row), Status::Malformed.name(), || fault.clone());
    }
}

/// Fills [`STATUS`] and [`DETAIL`]. `statuses` has one for each row of the batch.
pub(super) fn with_statuses<'a>(frame: Frame<'a>, statuses: &[Status]) -> Frame<'a> {
    let (batch, row) = (frame.batch, frame.row_of());
    frame
        .fill(STATUS, |index| Value::word(statuses[row(index)].name()))
        .fill(DETAIL, |index| Value::Text(detail(batch, row(index), statuses[row(index)])))
}

/// Writes one result for each row, which stands alone as `result`, or as its status where that is null.
pub(super) fn answer<'a>(
    frame: Frame<'a>,
    statuses: &[Status],
    result: impl Fn(usize) -> Value<'a>,
    out: &mut Out<'_>,
) -> crate::error::Result<()> {
    count_statuses(frame.batch, statuses, out);
    out.write(with_statuses(frame, statuses).alone(|row| match result(row) {
        Value::Null => Value::word(statuses[row].name()),
        value => value,
    }))
}

/// Why a row has its status.
pub(super) fn detail(batch: &Batch, row: usize, status: Status) -> Cow<'_, str> {
    match (batch.puzzle(row), status) {
        (Err(fault), _) => fault.into(),
        (Ok(puzzle), Status::Unsolvable) => {
            let clash = batch.schema.notation.describe_clash(puzzle);
            clash.map_or("no clues clash, but no solution keeps them all".into(), Cow::Owned)
        }
        (_, Status::Multiple) => "more than one solution".into(),
        (_, Status::Undecided) => "it needs more guesses than the solver may make".into(),
        _ => "".into(),
    }
}
