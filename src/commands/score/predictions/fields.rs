//! The replies in a field: a grid, a text, a list of samples, or what a chat API returned.

use memchr::memmem;
use serde_json::Value;

use crate::{
    grid::{Notation, Shape},
    reply::messages::{is_from_api, replies_in},
    table::{Field, Kind},
};

/// An object whose reply cannot be picked out. Searching all of it could find a model's thoughts, or the label.
#[derive(Debug, thiserror::Error)]
pub(super) enum Opaque {
    #[error("the prediction is an object, but no message or response; name its key, as in output.answer")]
    Unknown,
    #[error("the prediction is a message as Python prints it; save it as JSON, or name a column with only its content")]
    Printed,
}

/// Shows `take` each reply, and at least one.
pub(super) fn for_each_reply(field: Field<'_>, notation: Notation, take: &mut dyn FnMut(&[u8])) -> Result<(), Opaque> {
    let (text, cells) = (field.text(), &mut [0; Shape::MAX_CELLS][..notation.shape.cells()]);
    let is_nested = matches!(text.trim_ascii_start(), [b'[' | b'{', ..]);
    let Some(value) = is_nested.then(|| serde_json::from_slice::<Value>(&text).ok()).flatten() else {
        if is_nested && memmem::find(&text, b"'role': 'assistant'").is_some() {
            return Err(Opaque::Printed);
        }
        take(&text);
        return Ok(());
    };
    let is_text = field.kind != Kind::Json || field.raw.starts_with(b"\"");
    // Text may be a response that was saved as JSON, but a model writes objects too.
    let is_written_by_model = is_text && value.is_object() && !is_from_api(&value);
    if field.read_grid(notation, cells).is_ok() {
        take(notation.to_text(cells).as_bytes());
    } else if !is_written_by_model && let Some(replies) = replies_in(&value, cells.len()) {
        for reply in replies {
            take(reply.as_bytes());
        }
    } else if is_text || !has_object(&value) {
        take(&text);
    } else {
        return Err(Opaque::Unknown);
    }
    Ok(())
}

/// Whether a field is an object that holds nothing but numbers, as the counts of tokens do.
pub(super) fn is_tally(field: Field<'_>) -> bool {
    fn has_only_numbers(value: &Value) -> bool {
        match value {
            Value::Object(members) => members.values().all(has_only_numbers),
            _ => value.is_number() || value.is_null(),
        }
    }
    serde_json::from_slice::<Value>(&field.text()).is_ok_and(|value| value.is_object() && has_only_numbers(&value))
}

fn has_object(value: &Value) -> bool {
    value.is_object() || value.as_array().is_some_and(|items| items.iter().any(has_object))
}
