//! The text that a model wrote, inside the messages, responses and batch results of chat APIs.

use std::borrow::Cow;

use serde_json::{Map, Value};

/// The keys of a list that has a reply for each sample.
const SAMPLES: [&str; 3] = ["choices", "candidates", "outputs"];

/// The keys that lead to the text, innermost first. A response of OpenAI's has its `output`, and settings in `text`.
const WRAPPERS: [&str; 10] =
    ["output", "content", "text", "value", "parts", "message", "messages", "body", "response", "result"];

/// Every key that [`replies_in`] looks at, for those who must first turn other objects into JSON.
pub fn message_keys() -> impl Iterator<Item = &'static str> {
    ["role", "from", "type", "thought", "error"].into_iter().chain(SAMPLES).chain(WRAPPERS)
}

/// The texts that a model wrote in a message, a chat, a response or a batch result: one for each of its choices.
///
/// Of a chat, only the assistant's last message is read, and of a message only its content, never its reasoning. A request
/// that failed has an empty text. It is `None` if the value has none of these forms.
///
/// ```
/// let choice = serde_json::json!({"message": {"role": "assistant", "reasoning": "Hmm.", "content": "r1c2: 8"}});
/// let response = serde_json::json!({"choices": [choice]});
/// assert_eq!(sudolane::mark::replies_in(&response).unwrap(), ["r1c2: 8"]);
/// ```
pub fn replies_in(value: &Value) -> Option<Vec<Cow<'_, str>>> {
    match value {
        Value::Null => Some(silence()),
        Value::String(text) => Some(vec![text.into()]),
        Value::Object(members) => in_object(members),
        Value::Array(chat) if chat.iter().any(|message| role(message.as_object()).is_some()) => {
            let last = chat.iter().rfind(|message| role(message.as_object()).is_some_and(is_model));
            last.map_or(Some(silence()), replies_in)
        }
        Value::Array(parts) if parts.iter().any(|part| part.get("type").is_some()) => Some(in_parts(parts)),
        Value::Array(samples) => in_samples(samples),
        Value::Bool(_) | Value::Number(_) => None,
    }
}

fn in_object(members: &Map<String, Value>) -> Option<Vec<Cow<'_, str>>> {
    let role = role(Some(members));
    if role.is_some_and(|role| !is_model(role)) || is_thought(members) {
        return Some(silence());
    }
    if let Some(samples) = SAMPLES.iter().find_map(|key| members.get(*key)?.as_array()) {
        return in_samples(samples);
    }
    let has_failed = || {
        let kind = members.get("type").and_then(Value::as_str);
        members.contains_key("error") || matches!(kind, Some("errored" | "canceled" | "expired"))
    };
    match WRAPPERS.iter().find_map(|&key| Some((key, members.get(key)?))) {
        Some(("parts", Value::Array(parts))) => Some(in_parts(parts)),
        Some((_, inner)) => replies_in(inner),
        None => (role.is_some() || has_failed()).then(silence),
    }
}

fn in_samples(samples: &[Value]) -> Option<Vec<Cow<'_, str>>> {
    let replies = samples.iter().map(replies_in).collect::<Option<Vec<_>>>()?;
    Some(if replies.is_empty() { silence() } else { replies.concat() })
}

/// The parts of one message: text, thoughts, calls of tools and so on.
fn in_parts(parts: &[Value]) -> Vec<Cow<'_, str>> {
    let spoken = parts.iter().filter_map(Value::as_object).filter(|part| !is_thought(part));
    let texts: Vec<&str> = spoken.filter_map(|part| part.get("text")?.as_str()).collect();
    vec![texts.join("\n").into()]
}

fn is_thought(part: &Map<String, Value>) -> bool {
    let kind = part.get("type").and_then(Value::as_str).unwrap_or_default();
    ["think", "reasoning", "summary"].iter().any(|word| kind.contains(word))
        || part.get("thought") == Some(&true.into())
}

fn role(message: Option<&Map<String, Value>>) -> Option<&str> {
    ["role", "from"].iter().find_map(|key| message?.get(*key)?.as_str())
}

fn is_model(role: &str) -> bool {
    matches!(role, "assistant" | "gpt" | "model")
}

fn silence<'a>() -> Vec<Cow<'a, str>> {
    vec!["".into()]
}
