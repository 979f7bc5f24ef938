//! What the start of a text of predictions shows. Replies need hold no grid, so sniffing alone cannot tell.

use serde::de::IgnoredAny;

use super::columns::is_known_name;
use crate::{
    InputFormat, Shape,
    grid::{Finder, Notation},
    text::trimmed,
};

/// The lines in which a table must show itself.
const FIRST_LINES: usize = 4;

/// Enough for a few grids of several lines, and the words around them.
const GRID_BYTES: usize = 16 << 10;

pub(super) enum Start {
    /// A reply on each line.
    Lines,
    /// Rows in this format, or in one that sniffing will find.
    Rows(Option<InputFormat>),
}

impl Start {
    pub fn of(text: &[u8], has_columns: bool, notation: Notation) -> Start {
        let is_grid = |text: &[u8]| notation.read(text, &mut [0; Shape::MAX_CELLS][..notation.shape.cells()]).is_ok();
        let is_json = |text: &[u8]| serde_json::from_slice::<IgnoredAny>(text).is_ok();
        let lines = text.split(|byte| b"\n\r".contains(byte)).map(trimmed);
        let lines: Vec<_> =
            lines.filter(|line| !line.is_empty() && !line.starts_with(b"# ")).take(FIRST_LINES).collect();
        let Some(&first) = lines.first() else { return Start::Lines };
        let has_name = |delimiter: u8| first.contains(&delimiter) && is_header(first, delimiter, has_columns);
        let has_grid_field = |line: &&[u8]| {
            let fields = |delimiter: u8| line.split(move |&byte| byte == delimiter).map(unquoted);
            let is_plain = |field: &[u8]| !field.contains(&b' ');
            let is_table = |&delimiter: &u8| {
                let grids = fields(delimiter).filter(|field| is_grid(field)).count();
                grids > 1 || grids == 1 && delimiter != b' ' && fields(delimiter).all(is_plain)
            };
            !is_grid(line) && b",\t;|: ".iter().any(is_table)
        };
        let spans_lines = || {
            let start = &text[..text.len().min(GRID_BYTES)];
            Finder::new(notation).find(start).next().is_some_and(|found| start[found.span].contains(&b'\n'))
        };
        let opens_list = |inner: &[u8]| matches!(inner.trim_ascii_start(), [b'{' | b'"', ..]);
        Start::Rows(match first {
            _ if text.contains(&0) => None,
            _ if is_grid(first) && !has_columns && (lines.len() > 1 || !first.contains(&b'"')) => return Start::Lines,
            [b'{' | b'[', ..] if lines.len() > 1 && is_json(first) && first.contains(&b'"') => Some(InputFormat::Jsonl),
            [b'[', ..] if trimmed(text).strip_prefix(b"[").is_some_and(opens_list) => Some(InputFormat::Json),
            [b'{', ..] => None,
            _ if has_name(b'\t') => Some(InputFormat::Tsv),
            _ if has_name(b',') => Some(InputFormat::Csv),
            // One column, whose quoted fields may have several lines.
            _ if is_header(first, b',', has_columns) && lines[1..].iter().any(|line| line.starts_with(b"\"")) => {
                Some(InputFormat::Csv)
            }
            _ if has_columns && (is_known_name(first) || !first.contains(&b' ') && !first.contains(&b';')) => {
                Some(InputFormat::Csv)
            }
            _ if has_columns || has_name(b';') || lines.iter().any(has_grid_field) || spans_lines() => None,
            [b'[', ..] if lines.len() == 1 && is_json(first) => None,
            _ => return Start::Lines,
        })
    }
}

fn is_header(line: &[u8], delimiter: u8, is_expected: bool) -> bool {
    is_expected || line.split(|&byte| byte == delimiter).any(|name| !name.starts_with(b" ") && is_known_name(name))
}

fn unquoted(field: &[u8]) -> &[u8] {
    field.strip_prefix(b"\"").and_then(|inner| inner.strip_suffix(b"\"")).unwrap_or(field)
}
