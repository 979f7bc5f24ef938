//! A line of JSON Lines.

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, Visitor},
};
use serde_json::value::RawValue;

use super::looks::trimmed;
use crate::{Grid, ParseError};

/// A JSON string, borrowed unless it has escapes.
#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

/// Shows `visit` each key of an object, with its value as JSON. The error is the cause, for a user.
pub(super) fn for_each_member(line: &[u8], visit: impl FnMut(&str, &str)) -> Result<(), String> {
    struct Members<F>(F);

    impl<'de, F: FnMut(&str, &str)> Visitor<'de> for Members<F> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
            while let Some((key, value)) = map.next_entry::<Text<'_>, &RawValue>()? {
                (self.0)(&key.0, value.get());
            }
            Ok(())
        }
    }

    let line = crate::text::decode(trimmed(line));
    let mut reader = serde_json::Deserializer::from_str(&line);
    (&mut reader).deserialize_map(Members(visit)).and_then(|()| reader.end()).map_err(|error| match error.is_data() {
        true => "not a JSON object".to_owned(),
        false => format!("not valid JSON: {}", error.to_string().replace(" line 1 column ", " position ")),
    })
}

/// What a value holds if it is a string.
pub(super) fn string(value: &[u8]) -> Option<Cow<'_, str>> {
    value.starts_with(b"\"").then(|| serde_json::from_slice::<Text<'_>>(value).ok().map(|text| text.0))?
}

/// Reads a puzzle from a string, a flat list or a nested one. In a list, `null` and `""` are blanks.
pub(super) fn grid(value: &[u8]) -> Result<Grid, ParseError> {
    match string(value) {
        Some(text) => text.parse(),
        None if value == b"null" => Err(ParseError::Empty),
        None => Grid::parse(value).or_else(|_| {
            String::from_utf8_lossy(value).replace("null", "0").replace("\"\"", "0").replace("\" \"", "0").parse()
        }),
    }
}

/// Whether a text starts as JSON that is not an object on each line. Read by lines, its keys would be mixed up.
pub(super) fn is_document(text: &[u8]) -> bool {
    let text = trimmed(text);
    let first_line = text.split(|&byte| byte == b'\n' || byte == b'\r').next().unwrap_or_default();
    match text {
        [b'[', rest @ ..] => rest.trim_ascii_start().starts_with(b"{"),
        [b'{', ..] => {
            let second_line = text[first_line.len()..].trim_ascii_start();
            for_each_member(first_line, |_, _| ()).is_err() && second_line.starts_with(b"\"")
        }
        _ => false,
    }
}
