//! The columns that verl loads, and passes to a reward function.

use serde_json::json;

use super::sink::{ID, PUZZLE, SOLUTION};
use crate::{
    commands::copies::Copies,
    table::{Batch, Column, Frame, Role, Type, Value},
};

const fn text(name: &'static str) -> Column {
    Column::new(name, Type::Text)
}

const fn integer(name: &'static str) -> Column {
    Column::new(name, Type::Integer)
}

const DATA_SOURCE: Column = text("data_source").role(Role::Leading);
const PROMPT: Column = Column::new("prompt", Type::Records(&[text("role"), text("content")])).role(Role::Leading);
const ABILITY: Column = text("ability").role(Role::Leading);
const REWARD_MODEL: Column =
    Column::new("reward_model", Type::Record(&[text("style"), text("ground_truth")])).role(Role::Leading);
const EXTRA_INFO: Column = Column::new("extra_info", Type::Record(&EXTRAS)).role(Role::Leading);

/// A puzzle's text does not tell how its boxes lie, nor always its symbols.
const EXTRAS: [Column; 4] = [integer("index"), integer("box_rows"), integer("box_columns"), text("symbols")];

pub(super) const COLUMNS: [Column; 8] = [DATA_SOURCE, PROMPT, ABILITY, REWARD_MODEL, EXTRA_INFO, PUZZLE, SOLUTION, ID];

/// Fills verl's own columns for the copies from `first` on. The ground truth is the puzzle, which a reward needs.
pub(super) fn fill<'a>(
    frame: Frame<'a>,
    batch: &Batch,
    copies: &Copies,
    first: usize,
    prompt: impl Fn(usize) -> Value<'a>,
) -> Frame<'a> {
    let notation = batch.schema.notation;
    let json = |value: serde_json::Value| Value::Json(value.to_string().into());
    let reward_model = |at| json!({ "style": "rule", "ground_truth": notation.to_text(&copies.puzzles[first + at]) });
    let extra_info = |at: usize| {
        json!({
            "index": batch.lines[copies.rows[first + at]],
            "box_rows": notation.shape.box_rows(),
            "box_columns": notation.shape.box_columns(),
            "symbols": notation.symbols.name(),
        })
    };
    frame
        .fill(DATA_SOURCE, |_| Value::Text("sudoku".into()))
        .fill(PROMPT, prompt)
        .fill(ABILITY, |_| Value::Text("logic".into()))
        .fill(REWARD_MODEL, |at| json(reward_model(at)))
        .fill(EXTRA_INFO, |at| json(extra_info(at)))
}
