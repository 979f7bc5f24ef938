//! The text that a model wrote, inside the messages, responses and batch results of chat APIs.

use std::borrow::Cow;

use serde_json::Value;

/// The keys of a list that has a reply for each sample.
const SAMPLES: [&str; 3] = ["choices", "candidates", "outputs"];

/// The keys that lead to the text, innermost first. A response of OpenAI's has its `output`, and settings in `text`.
const WRAPPERS: [&str; 10] =
    ["output", "content", "text", "value", "parts", "message", "messages", "body", "response", "result"];

/// The keys that say why there is no text.
const FAILURES: [&str; 3] = ["error", "finishReason", "promptFeedback"];

/// The keys that say who speaks. Most objects have a `type` that does not.
const ROLE_KEYS: [&str; 3] = ["role", "from", "type"];
const MODEL_ROLES: [&str; 4] = ["assistant", "gpt", "model", "ai"];
const OTHER_ROLES: [&str; 6] = ["user", "human", "system", "developer", "tool", "ipython"];

#[derive(Clone, Copy, PartialEq)]
enum Speaker {
    Model,
    Other,
}

/// Every key that [`replies_in`] looks at, for those who must first turn other objects into JSON.
pub fn message_keys() -> impl Iterator<Item = &'static str> {
    ROLE_KEYS.into_iter().chain(SAMPLES).chain(WRAPPERS).chain(FAILURES).chain(["thought"])
}

/// The texts that a model wrote in a message, a chat, a response, a batch result or a list of samples: one for each choice.
///
/// Of a chat, only the assistant's last message is read, and of a message only its content, never its reasoning. A request
/// that failed has an empty text. A list of the rows or the cells of a grid, which has so many `cells`, is one text. It is
/// `None` if the value has none of these forms.
///
/// ```
/// let choice = serde_json::json!({"message": {"role": "assistant", "reasoning": "Hmm.", "content": "r1c2: 8"}});
/// let response = serde_json::json!({"choices": [choice]});
/// assert_eq!(sudolane::mark::replies_in(&response, 81).unwrap(), ["r1c2: 8"]);
/// ```
pub fn replies_in(value: &Value, cells: usize) -> Option<Vec<Cow<'_, str>>> {
    if value.is_array() && is_part_of_grid(value, cells) {
        return Some(vec![value.to_string().into()]);
    }
    in_value(value)
}

/// Whether a value holds a message or choices, as what a chat API returns does, and what a model writes does not.
pub(crate) fn is_from_api(value: &Value) -> bool {
    let has_choices = || SAMPLES.iter().any(|key| value[key].is_array());
    speaker(value).is_some()
        || has_choices()
        || WRAPPERS.iter().filter_map(|key| value.get(key)).any(is_from_api)
        || value.as_array().is_some_and(|items| items.iter().any(is_from_api))
}

/// A row is shorter than a grid, and has none of the letters that are neither digits nor blanks.
fn is_part_of_grid(value: &Value, cells: usize) -> bool {
    match value {
        Value::Array(items) => items.iter().all(|item| is_part_of_grid(item, cells)),
        Value::String(text) => text.len() < cells && !text.contains(|c| matches!(c, 'h'..='w' | 'y' | 'z')),
        Value::Object(_) => false,
        Value::Null | Value::Bool(_) | Value::Number(_) => true,
    }
}

fn in_value(value: &Value) -> Option<Vec<Cow<'_, str>>> {
    match value {
        Value::Null => Some(silence()),
        Value::String(text) => Some(vec![text.into()]),
        Value::Object(_) => in_object(value),
        Value::Array(chat) if chat.iter().any(|message| speaker(message).is_some()) => in_chat(chat),
        Value::Array(parts) if parts.iter().any(|part| part.get("type").is_some()) => in_parts(parts),
        Value::Array(samples) => in_samples(samples),
        Value::Bool(_) | Value::Number(_) => None,
    }
}

fn in_chat(chat: &[Value]) -> Option<Vec<Cow<'_, str>>> {
    match chat.iter().rfind(|message| speaker(message) == Some(Speaker::Model)) {
        Some(last) => in_object(last),
        // A speaker that is not known may be the model.
        None => chat.iter().all(|message| speaker(message).is_some()).then(silence),
    }
}

fn in_object(object: &Value) -> Option<Vec<Cow<'_, str>>> {
    let speaker = speaker(object);
    if speaker == Some(Speaker::Other) || is_thought(object) {
        return Some(silence());
    } else if speaker.is_none() && object["role"].is_string() {
        return None;
    }
    if let Some(samples) = SAMPLES.iter().find_map(|key| object[key].as_array()) {
        return in_samples(samples);
    }
    // In a column of Arrow's, each object has the keys of all the others too, with nulls.
    match WRAPPERS.into_iter().find(|key| !object[key].is_null()) {
        Some("parts") => in_parts(object["parts"].as_array()?),
        Some(key) => in_value(&object[key]),
        None => {
            let is_empty = speaker.is_some() || WRAPPERS.iter().any(|key| object.get(key).is_some());
            (is_empty || has_failed(object)).then(silence)
        }
    }
}

fn has_failed(object: &Value) -> bool {
    matches!(object["type"].as_str(), Some("errored" | "canceled" | "expired"))
        || FAILURES.iter().any(|key| !object[key].is_null())
}

fn in_samples(samples: &[Value]) -> Option<Vec<Cow<'_, str>>> {
    let replies = samples.iter().map(in_value).collect::<Option<Vec<_>>>()?;
    Some(if replies.is_empty() { silence() } else { replies.concat() })
}

/// The parts of one message: text, thoughts, calls of tools and so on.
fn in_parts(parts: &[Value]) -> Option<Vec<Cow<'_, str>>> {
    let spoken = parts.iter().filter(|part| !is_thought(part) && !part["text"].is_null());
    let texts: Vec<&str> = spoken.map(|part| part["text"].as_str()).collect::<Option<_>>()?;
    Some(vec![texts.join("\n").into()])
}

fn is_thought(part: &Value) -> bool {
    let kind = part["type"].as_str().unwrap_or_default();
    ["think", "reasoning", "summary"].iter().any(|word| kind.contains(word)) || part["thought"] == true
}

fn speaker(message: &Value) -> Option<Speaker> {
    let role = ROLE_KEYS.iter().find_map(|key| message[key].as_str())?;
    let is_among = |roles: &[&str]| roles.iter().any(|known| known.eq_ignore_ascii_case(role));
    if is_among(&MODEL_ROLES) {
        Some(Speaker::Model)
    } else if is_among(&OTHER_ROLES) {
        Some(Speaker::Other)
    } else {
        None
    }
}

fn silence<'a>() -> Vec<Cow<'a, str>> {
    vec!["".into()]
}
