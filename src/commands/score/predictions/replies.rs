//! The replies in a field: one, a list of samples, or the last of a chat.

use serde_json::Value;

use crate::{Shape, grid::Notation, table::Field};

/// Shows `take` each reply, and at least one.
pub(super) fn for_each_reply(field: Field<'_>, notation: Notation, take: &mut impl FnMut(&[u8])) {
    let text = field.text();
    let is_nested = matches!(text.trim_ascii_start(), [b'[' | b'{', ..]);
    let (shape, mut cells) = (notation.shape, [0; Shape::MAX_CELLS]);
    if is_nested && field.read_grid(notation, &mut cells[..shape.cells()]).is_ok() {
        return take(notation.to_text(&cells[..shape.cells()]).as_bytes());
    }
    match is_nested.then(|| serde_json::from_slice::<Value>(&text)) {
        Some(Ok(Value::Array(samples))) if are_samples(&samples, shape) => {
            samples.iter().for_each(|sample| take(reply(sample).as_bytes()));
        }
        Some(Ok(value)) => take(reply(&value).as_bytes()),
        _ => take(&text),
    }
}

/// Whether a list is neither a chat, nor the parts of a message, nor the rows or cells of a grid.
fn are_samples(list: &[Value], shape: Shape) -> bool {
    let is_short = |text: &str| text.len() < 3 * shape.side() + 2 && text.split(' ').all(is_cells);
    let is_sample = |value: &Value| match value {
        Value::String(text) => !is_short(text) || text.len() == shape.cells(),
        Value::Array(inner) => inner.iter().any(|value| value.is_object() || value.is_array()),
        Value::Object(members) => role(value).is_none() && !members.contains_key("type"),
        _ => false,
    };
    list.iter().any(is_sample)
}

/// Whether some text could be cells at any size, and is no word.
fn is_cells(text: &str) -> bool {
    !text.contains(|c: char| c.is_lowercase() && !matches!(c, 'a'..='g' | 'x'))
}

fn role(message: &Value) -> Option<&str> {
    message.get("role").or(message.get("from"))?.as_str()
}

/// The text that the model wrote. What it was asked may hold the solution of an example.
fn reply(value: &Value) -> String {
    let is_models = |message: &&Value| role(message).is_none_or(|role| matches!(role, "assistant" | "gpt" | "model"));
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(list) if list.iter().any(|message| role(message).is_some()) => {
            list.iter().rfind(is_models).map(reply).unwrap_or_default()
        }
        Value::Array(parts) if parts.iter().any(Value::is_object) => {
            let is_spoken = |part: &&Value| part["type"] != "thinking" && part["type"] != "reasoning";
            parts.iter().filter(is_spoken).filter_map(|part| part.get("text")?.as_str()).collect::<Vec<_>>().join("\n")
        }
        Value::Object(_) if !is_models(&value) => String::new(),
        Value::Object(members) => {
            match ["content", "text", "value", "message"].iter().find_map(|key| members.get(*key)) {
                Some(inner) => reply(inner),
                None => value.to_string(),
            }
        }
        _ => value.to_string(),
    }
}
