//! The format of a text of predictions. Sniffing goes by the grids in a text, and replies need hold none.

use serde::de::IgnoredAny;

use super::names;
use crate::{
    formats::InputFormat,
    grid::{Finder, Notation, Shape},
    text::trimmed,
};

/// Enough for a few grids of several lines, and the words around them.
pub(super) const START_BYTES: u64 = 64 << 10;

/// Whether a line may stand above a table or JSON, and says nothing about its format.
fn is_preamble(line: &[u8]) -> bool {
    line.is_empty() || ["# ", "```", "sep="].iter().any(|start| line.starts_with(start.as_bytes()))
}

/// `None` leaves it to sniffing. `has_columns` says that the user has named a column.
pub(super) fn format_of(start: &[u8], has_columns: bool, notation: Notation) -> Option<InputFormat> {
    let is_grid = |text: &[u8]| notation.read(text, &mut [0; Shape::MAX_CELLS][..notation.shape.cells()]).is_ok();
    let mut lines = start.split(|byte| b"\n\r".contains(byte)).map(trimmed);
    let mut next_line = || lines.find(|line| !is_preamble(line));
    let (first, second) = (next_line().unwrap_or_default(), next_line());
    let is_header = |delimiter: u8| {
        let mut fields = first.split(|&byte| byte == delimiter);
        first.contains(&delimiter)
            && (has_columns || fields.any(|name| !name.starts_with(b" ") && names::is_known(name)))
    };
    // No word of a table with no header stands beside another.
    let is_row_of_grids = |&delimiter: &u8| {
        let fields = first.split(|&byte| byte == delimiter);
        let grids = fields.clone().filter(|field| is_grid(field)).count();
        grids > 1 || grids == 1 && delimiter != b' ' && !first.contains(&b' ')
    };
    let spans_lines =
        || Finder::new(notation).find(start).next().is_some_and(|found| start[found.span].contains(&b'\n'));
    let is_json_line = second.is_some() && serde_json::from_slice::<IgnoredAny>(first).is_ok();
    let list = trimmed(start).strip_prefix(b"[").map(<[u8]>::trim_ascii_start);
    match (first, list) {
        _ if start.contains(&0) => None,
        _ if is_grid(first) && !has_columns => Some(InputFormat::Lines),
        ([b'{' | b'[', ..], _) if is_json_line && first.contains(&b'"') => Some(InputFormat::Jsonl),
        (_, Some([b'{' | b'"', ..])) => Some(InputFormat::Json),
        ([b'{', ..], _) => None,
        (_, Some([b'[', ..])) if second.is_none() => None,
        _ if is_header(b'\t') => Some(InputFormat::Tsv),
        _ if is_header(b',') => Some(InputFormat::Csv),
        _ if is_header(b';') => None,
        _ if has_columns || names::is_known(first) => Some(InputFormat::Csv),
        _ if b",\t;|: ".iter().any(is_row_of_grids) || spans_lines() => None,
        _ => Some(InputFormat::Lines),
    }
}
