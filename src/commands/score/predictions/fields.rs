//! The replies in a field: a grid, a text, a list of samples, or what a chat API returned.

use serde_json::Value;

use crate::{
    grid::{Notation, Shape},
    mark::replies_in,
    table::{Field, Kind},
};

/// A JSON object that is no message or response. Searching all of it could find a model's thoughts, or the label.
pub(super) struct UnknownObject;

/// Shows `take` each reply, and at least one.
pub(super) fn for_each_reply(
    field: Field<'_>,
    notation: Notation,
    take: &mut dyn FnMut(&[u8]),
) -> Result<(), UnknownObject> {
    let (text, cells) = (field.text(), &mut [0; Shape::MAX_CELLS][..notation.shape.cells()]);
    let is_nested = matches!(text.trim_ascii_start(), [b'[' | b'{', ..]);
    let Some(value) = is_nested.then(|| serde_json::from_slice::<Value>(&text).ok()).flatten() else {
        take(&text);
        return Ok(());
    };
    let is_written_by_model = field.kind != Kind::Json || field.raw.starts_with(b"\"");
    if field.read_grid(notation, cells).is_ok() {
        take(notation.to_text(cells).as_bytes());
    } else if let Some(replies) = replies_in(&value).filter(|_| !is_damaged_grid(&value, notation.shape)) {
        for reply in replies {
            take(reply.as_bytes());
        }
    } else if is_written_by_model || !has_object(&value) {
        take(&text);
    } else {
        return Err(UnknownObject);
    }
    Ok(())
}

/// Whether a value is a list of rows or cells, and not of samples.
fn is_damaged_grid(value: &Value, shape: Shape) -> bool {
    let is_row =
        |text: &str| text.len() < shape.cells() && !text.contains(|c: char| matches!(c, 'h'..='w' | 'y' | 'z'));
    match value {
        Value::Array(items) => items.iter().all(|item| is_damaged_grid(item, shape)),
        Value::String(text) => is_row(text),
        Value::Object(_) => false,
        _ => true,
    }
}

fn has_object(value: &Value) -> bool {
    value.is_object() || value.as_array().is_some_and(|items| items.iter().any(has_object))
}
