//! Writing rows as they came, for the commands that only choose among them.

use super::columns::DETAIL;
use crate::{
    error::{Error, Result},
    formats::Format,
    pipeline::{Counter, Out},
    solver::Status,
    table::{Batch, InputLayout, Schema, Value},
};

pub(super) const KEPT: Counter = Counter("kept");

/// Writes some rows of a batch. In [`Format::Lines`] each is its whole line, under the first file's header.
pub(super) fn write_rows(batch: &Batch, rows: &[usize], format: Format, out: &mut Out<'_>) -> Result<()> {
    let schema = &batch.schema;
    if format == Format::Lines {
        if let Some(first) = &schema.first
            && !schema.is_empty()
        {
            check_fit(schema, first)?;
        }
        if let Some(header) = schema.header.as_ref().filter(|_| batch.is_first && schema.first.is_none()) {
            out.write(out.frame_of(batch, &[0]).alone(|_| Value::Record(header)))?;
        }
    }
    // An element of a document becomes a line of JSON Lines. No JSON string holds a line break.
    let joins = format == Format::Lines && schema.layout == InputLayout::JsonDocument;
    let join =
        |&row| batch.fields.record(row).split(|&byte| byte == b'\n').flat_map(<[u8]>::trim_ascii).copied().collect();
    let joined: Vec<Vec<u8>> = rows.iter().filter(|_| joins).map(join).collect();
    let frame = out
        .frame_of(batch, rows)
        .fill(DETAIL, |index| batch.puzzle(rows[index]).err().map_or(Value::Null, |fault| Value::Text(fault.into())))
        .alone(|index| match batch.puzzle(rows[index]) {
            _ if joins => Value::Record(&joined[index]),
            _ if format == Format::Lines && !matches!(schema.layout, InputLayout::Text | InputLayout::Typed) => {
                Value::Record(batch.fields.record(rows[index]))
            }
            Ok(puzzle) => Value::Grid(puzzle),
            Err(_) => Value::word(Status::Malformed.name()),
        });
    out.write(frame)
}

/// Fails unless the lines of a file can be read back after those of the first.
fn check_fit(schema: &Schema, first: &Schema) -> Result<()> {
    let is_bare = |schema: &Schema| match schema.layout {
        InputLayout::Table { .. } => schema.names.len() - schema.path_columns == 1,
        layout => !layout.is_json(),
    };
    let is_alike = match (schema.layout, first.layout) {
        (InputLayout::Table { .. }, _) if schema.layout == first.layout => schema.puzzle == first.puzzle,
        (own, other) if own.is_json() && other.is_json() => {
            schema.name_of(&schema.puzzle) == first.name_of(&first.puzzle)
        }
        _ => is_bare(schema) && is_bare(first),
    };
    let grids = |schema: &Schema| (schema.notation.shape, schema.notation.symbols);
    let what = match (&schema.header, &first.header) {
        (Some(own), Some(other)) if !own.eq_ignore_ascii_case(other) => "header",
        _ if !is_alike || grids(schema) != grids(first) => "layout",
        _ => return Ok(()),
    };
    let cause = format!("its {what} differs from that of {}, so their rows cannot share a file", first.file);
    Err(Error::usage(format_args!("{cause}; select columns that both have")).at(&schema.file).see("select"))
}
