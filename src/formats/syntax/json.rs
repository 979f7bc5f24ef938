//! Where a JSON value ends, and the fields of a row that is one.

use std::borrow::Cow;

use memchr::{memchr2, memchr3};

use super::{Dialect, names};
use crate::{
    table::{Fields, InputLayout, Kind, Span, json::for_each_child},
    text::{decode, trimmed},
};

/// Why a value has no end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unfinished {
    OutOfText,
    /// A string runs over the end of its line.
    OpenString,
}

/// The length of the value that starts the text. Only its brackets and quotes are looked at.
pub(crate) fn value_length(text: &[u8]) -> Result<usize, Unfinished> {
    let (mut at, mut depth) = (0, 0usize);
    while let Some(&byte) = text.get(at) {
        match byte {
            b'"' => at += string_length(&text[at..])? - 1,
            b'[' | b'{' => depth += 1,
            b']' | b'}' if depth > 0 => depth -= 1,
            b']' | b'}' | b',' | b':' | b' ' | b'\t' | b'\n' | b'\r' if depth == 0 => return Ok(at),
            _ => {}
        }
        at += 1;
        if depth == 0 && matches!(byte, b'"' | b']' | b'}') {
            return Ok(at);
        }
    }
    Err(Unfinished::OutOfText)
}

fn string_length(text: &[u8]) -> Result<usize, Unfinished> {
    let mut from = 1;
    loop {
        let at =
            from + text.get(from..).and_then(|rest| memchr3(b'"', b'\\', b'\n', rest)).ok_or(Unfinished::OutOfText)?;
        match text[at] {
            b'"' => return Ok(at + 1),
            b'\n' => return Err(Unfinished::OpenString),
            _ => from = at + 2,
        }
    }
}

/// The value as UTF-8 on one line, with `null` for the numbers that Python writes and JSON does not have.
pub(crate) fn normalized(value: &[u8]) -> String {
    let (value, mut normal) = (decode(value), String::new());
    let mut rest = &*value;
    while !rest.is_empty() {
        let (outside, after) = rest.split_at(rest.find('"').unwrap_or(rest.len()));
        let words =
            ["-Infinity", "Infinity", "NaN"].iter().fold(outside.to_owned(), |text, word| text.replace(word, "null"));
        let parts = words.split(['\n', '\r']).enumerate();
        normal.extend(parts.map(|(index, part)| if index > 0 { part.trim_start() } else { part }));
        let string;
        (string, rest) = after.split_at(string_length(after.as_bytes()).unwrap_or(after.len()));
        normal.push_str(string);
    }
    normal
}

/// The members of an object, or the elements of a list with no keys.
pub(crate) fn children(value: &[u8]) -> Option<Vec<(Option<String>, String)>> {
    let mut children = Vec::new();
    for_each_child(&normalized(value), |key, child| children.push((key.map(Into::into), child.to_owned()))).ok()?;
    Some(children)
}

/// The members of one row, before they are put in their columns. The memory is used again for each.
#[derive(Default)]
pub(crate) struct Members {
    /// Each one's column if it has one, its key in `keys`, and its value.
    found: Vec<(Option<usize>, Span, Span)>,
    keys: Vec<u8>,
}

impl Members {
    pub fn split(&mut self, record: Span, dialect: &Dialect, fields: &mut Fields) -> Result<(), String> {
        let text = fields.bytes(record);
        let mut value = record.narrowed(text, trimmed(text));
        let is_on_one_line = dialect.layout() == InputLayout::JsonLines || memchr2(b'\n', b'\r', text).is_none();
        let mut found = if is_on_one_line { self.find(value, dialect, fields) } else { Err(String::new()) };
        if found.is_err() && str::from_utf8(fields.bytes(value)).is_err() {
            found = Err("this JSON is not UTF-8; name its encoding (--encoding)".to_owned());
        } else if found.is_err() {
            value = fields.store(normalized(fields.bytes(value)).as_bytes());
            found = self.find(value, dialect, fields);
        }
        fields.begin_row(if is_on_one_line { record } else { value }, false);
        for _ in &dialect.schema.names {
            fields.push(Kind::Missing, Span::default());
        }
        if found.is_err() {
            if let Some(puzzle) = fields.last_row().get_mut(dialect.schema.puzzle.column) {
                *puzzle = (Kind::Loose, record);
            }
            return found;
        }
        for &(column, key, value) in &self.found {
            match column.and_then(|column| fields.last_row().get_mut(column)) {
                Some(field @ (Kind::Missing, _)) => *field = (Kind::Json, value),
                _ if dialect.schema.is_named => {
                    let (name, last) = (&self.keys[key.range()], dialect.schema.names.len() - 1);
                    let is_awaited = dialect.schema.awaits_label && fields.last_row()[last].0 == Kind::Missing;
                    let key = fields.store(name);
                    match is_awaited && names::is_only_for_solutions(name) {
                        true => fields.fill_under_key(last, key, Kind::Json, value),
                        false => fields.push_extra(key, Kind::Json, value),
                    }
                }
                _ => fields.push(Kind::Json, value),
            }
        }
        Ok(())
    }

    /// The error is the cause, for a user.
    fn find(&mut self, value: Span, dialect: &Dialect, fields: &Fields) -> Result<(), String> {
        let (Members { found, keys }, schema) = (self, &dialect.schema);
        found.clear();
        keys.clear();
        let bytes = fields.bytes(value);
        let text = str::from_utf8(bytes).map_err(|error| error.to_string())?;
        let visit = |key: Option<Cow<'_, str>>, child: &str| {
            let (key, next) = (key.as_ref().map(|key| key.as_bytes()), found.len());
            let column = match key {
                // Rows nearly always have their keys in one order.
                Some(key) if schema.names.get(next).is_none_or(|name| name != key) => {
                    schema.names.iter().position(|name| name == key)
                }
                _ => Some(next),
            };
            let start = keys.len();
            keys.extend_from_slice(key.unwrap_or_default());
            found.push((column, (start..keys.len()).into(), value.narrowed(bytes, child.as_bytes())));
        };
        let parsed = match bytes {
            [b'{', ..] => for_each_child(text, visit),
            [b'[', ..] if dialect.has_lists => for_each_child(text, visit),
            _ => serde_json::from_str(text).map(|serde::de::IgnoredAny| {
                found.push((Some(schema.puzzle.column), Span::default(), value));
            }),
        };
        parsed
            .map_err(|error| format!("not valid JSON: {}", error.to_string().replace(" line 1 column ", " position ")))
    }
}
