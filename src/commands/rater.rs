//! What `rate` and `explain` share: the columns of a rating, and the counts of their rows.

use std::borrow::Cow;

use super::{
    columns::{DETAIL, RATING, STATUS, TECHNIQUE, detail},
    job::Job,
};
use crate::{
    error::{Error, Result},
    pipeline::Out,
    rate::{Hardest, Options, Rating},
    solver::Status,
    table::{Batch, Column, Frame, FreeNames, Role, Type, Value},
    text::decode,
};

pub(super) const PEARL: Column = Column::new("ep", Type::Decimal).role(Role::Offered);
pub(super) const DIAMOND: Column = Column::new("ed", Type::Decimal).role(Role::Offered);

/// What is known about a row's rating.
#[derive(Clone, Copy)]
pub(super) struct Rated {
    pub status: Status,
    pub hardest: Option<Hardest>,
}

/// The job of a command with these columns between the technique and the status.
pub(super) fn job<'a>(command: &'static str, own: &[Column], options: &Options) -> Job<'a> {
    let columns = [&[RATING, TECHNIQUE], own, &[STATUS, DETAIL, PEARL, DIAMOND]].concat();
    Job::new(command, &columns).with_pencilmarks().resumable(options)
}

/// Refuses a selection in which the name of one of these columns gives only the input's column of that name, such as
/// the `rating` of Sudoku-Extreme, which would pass for the result.
pub(super) fn refuse_namesakes(columns: &[Column], select: &[String], batch: &Batch, out: &Out<'_>) -> Result<()> {
    let names = &batch.schema.names;
    for &column in columns {
        let name = column.name;
        let Some(index) = names.iter().position(|own| own == name.as_bytes()) else { continue };
        if select.iter().any(|selected| selected.eq_ignore_ascii_case(name)) && !out.wants(column) {
            let new_name = FreeNames::beside(names).claim(name.as_bytes());
            let cause = format!("it has a column {name} of its own; select {} for the new one", decode(&new_name));
            return Err(Error::usage(format_args!("{cause}, or {} for its own", index + 1)).at(&batch.schema.file));
        }
    }
    Ok(())
}

/// Fills the columns that both commands have, for each result of the frame.
pub(super) fn fill<'a>(frame: Frame<'a>, rated: impl Fn(usize) -> Rated) -> Frame<'a> {
    let (batch, row) = (frame.batch, frame.row_of());
    let rating = |index, of: fn(Hardest) -> Rating| rated(index).hardest.map(of).map_or(Value::Null, rating_value);
    let technique = |index| rated(index).hardest.and_then(Hardest::technique);
    frame
        .fill(RATING, |index| rating(index, Hardest::rating))
        .fill(PEARL, |index| rating(index, Hardest::pearl))
        .fill(DIAMOND, |index| rating(index, Hardest::diamond))
        .fill(TECHNIQUE, |index| technique(index).map_or(Value::Null, |technique| Value::word(technique.name())))
        .fill(STATUS, |index| Value::word(rated(index).status.name()))
        .fill(DETAIL, |index| Value::Text(why(batch, row(index), rated(index).status)))
}

pub(super) fn rating_value(rating: Rating) -> Value<'static> {
    Value::Decimal(rating.into())
}

/// Why a row has its status.
pub(super) fn why(batch: &Batch, row: usize, status: Status) -> Cow<'_, str> {
    match status {
        Status::Undecided => "its forcing chains need more work than one puzzle is allowed".into(),
        Status::Harder => "it is rated above --max-rating".into(),
        _ => detail(batch, row, status),
    }
}

/// Counts a row, and names it if something is wrong with it.
pub(super) fn count(batch: &Batch, row: usize, status: Status, out: &mut Out<'_>) {
    out.count(status, 1);
    if !matches!(status, Status::Unique | Status::Harder) {
        out.notice(batch.place(row), status.name(), || why(batch, row, status).into_owned());
    }
}
