//! The marks of each prediction, as columns beside its row.

use std::borrow::Cow;

use crate::{
    error::Result,
    mark::Marks,
    pipeline::Out,
    table::{Batch, Column, Role, Type, Value},
};

const PARSED: Column = Column::new("parsed", Type::Boolean);
const VALID: Column = Column::new("valid", Type::Boolean);
const EXACT: Column = Column::new("exact", Type::Boolean);
const GIVENS_KEPT: Column = Column::new("givens_kept", Type::Boolean);
const CELL_ACCURACY: Column = Column::new("cell_accuracy", Type::Decimal);
const BLANK_ACCURACY: Column = Column::new("blank_accuracy", Type::Decimal);
const CONFLICTS: Column = Column::new("conflicts", Type::Integer);
const PREDICTION: Column = Column::new("prediction", Type::Grid);
const PREDICTION_LINE: Column = Column::new("prediction_line", Type::Integer).role(Role::Offered);

pub(super) const COLUMNS: [Column; 9] =
    [PREDICTION, PARSED, VALID, EXACT, GIVENS_KEPT, CELL_ACCURACY, BLANK_ACCURACY, CONFLICTS, PREDICTION_LINE];

/// One prediction, or the place of one. A row that is left out has marks that count nothing.
#[derive(Default)]
pub(super) struct Marked<'a> {
    pub row: usize,
    pub line: Option<u64>,
    pub answer: Option<Cow<'a, [u8]>>,
    pub marks: Marks,
}

pub(super) fn write(batch: &Batch, marked: &[Marked<'_>], out: &mut Out<'_>) -> Result<()> {
    let rows: Vec<usize> = marked.iter().map(|marked| marked.row).collect();
    let column = |mark: fn(&Marks) -> f64, value: fn(f64) -> Value<'static>| {
        move |index: usize| Some(mark(&marked[index].marks)).filter(|mean| !mean.is_nan()).map_or(Value::Null, value)
    };
    let truth = |mean: f64| Value::Boolean(mean == 1.0);
    let frame = out
        .frame_of(batch, &rows)
        .fill(PREDICTION, |index| marked[index].answer.as_deref().map_or(Value::Null, Value::Grid))
        .fill(PREDICTION_LINE, |index| marked[index].line.map_or(Value::Null, Value::Integer))
        .fill(PARSED, column(Marks::parsed, truth))
        .fill(VALID, column(Marks::valid, truth))
        .fill(EXACT, column(Marks::exact, truth))
        .fill(GIVENS_KEPT, column(Marks::givens_kept, truth))
        .fill(CELL_ACCURACY, column(Marks::cell_accuracy, Value::Decimal))
        .fill(BLANK_ACCURACY, column(Marks::blank_accuracy, Value::Decimal))
        .fill(CONFLICTS, column(Marks::conflicts, |count| Value::Integer(count as u64)));
    out.write(frame)
}
