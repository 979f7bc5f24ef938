//! Predictions that the reader of puzzles cuts into rows: lines, tables, JSON, or grids of several lines.

use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{
    columns,
    fields::for_each_reply,
    loaded::{Key, Loaded, Understood, key_of, refuse_flood},
};
use crate::{
    commands::{
        classes::locked,
        job::Job,
        run::Run,
        score::{
            Score,
            ids::{Id, id_column},
            survey::Survey,
        },
    },
    error::{Error, Result},
    files::Input,
    formats::InputFormat,
    grid::{Finder, Shape},
    table::{Batch, Field, InputLayout, Kind, Skip},
};

pub(super) fn read(
    input: Input,
    format: Option<InputFormat>,
    options: &Score,
    survey: &Survey,
    run: &Run<'_>,
) -> Result<Loaded> {
    let (name, notation, keep_empty) = (input.name.clone(), survey.notation, run.reading.keep_empty);
    let mut run = run.beside([input]).input_format(format).shape(notation.shape).symbols(notation.symbols);
    // In a table of one column, an empty line is an empty reply.
    run.reading.keep_empty = keep_empty || matches!(format, Some(InputFormat::Csv | InputFormat::Tsv));
    run.reading.label_column = options.prediction_column.clone();
    run.reading.choose = Some(columns::choose);
    let job = Job::new("score", &[]).with_labels(true).with_columns().to(Vec::new());

    let (all, lines) = (Mutex::new(Loaded::new(&name, notation)), AtomicU64::new(0));
    run.launch(job, &|batch, out| {
        let mut part = read_batch(batch, &name)?;
        let count = batch.len() as u64 + part.empty_lines;
        if !options.join {
            refuse_flood(&name, lines.fetch_add(count, Relaxed) + count, survey.rows)?;
        }
        out.in_order(|| locked(&all).append(&mut part));
        Ok(())
    })?;
    Ok(all.into_inner().unwrap_or_else(PoisonError::into_inner))
}

fn read_batch(batch: &Batch, name: &str) -> Result<Loaded> {
    let schema = &batch.schema;
    let (mut part, mut finder) = (Loaded::new(name, schema.notation), Finder::new(schema.notation));
    part.empty_lines = batch.skipped.counts[Skip::Empty as usize];
    if let Some(column) = schema.label.as_ref().filter(|_| schema.is_named) {
        part.reading = Understood::Column(schema.name_of(column));
    }
    let (ids, is_table) = (id_column(schema), matches!(schema.layout, InputLayout::Table { .. }));
    for row in batch.rows() {
        let line = batch.lines[row];
        let (field, puzzle) = match (schema.layout, &schema.label) {
            (InputLayout::Lines, _) => (whole_line(batch, row), None),
            (InputLayout::Grids | InputLayout::Text, _) | (_, None) => {
                part.push_grid(line, batch.puzzle(row));
                continue;
            }
            _ if is_table && schema.names.len() == 1 && batch.fields.width(row) > 1 => (whole_line(batch, row), None),
            _ if is_table && schema.names.len() > 1 && batch.fields.record(row).trim_ascii().is_empty() => continue,
            (_, Some(column)) if *column == schema.puzzle => (batch.fields.find(row, column), None),
            (_, Some(column)) => (batch.fields.find(row, column), own_puzzle(batch, row, &mut finder)),
        };
        let read = for_each_reply(field, schema.notation, &mut |reply| {
            if let Err(cause) = part.answers.read_reply(reply) {
                part.note_fault(line, cause);
            }
        });
        read.map_err(|cause| Error::input(batch.place(row), cause).see("prediction_column"))?;
        part.close_record(line, puzzle);
        part.ids.extend(ids.map(|column| Id::of(batch, row, column)));
    }
    Ok(part)
}

/// Its spaces and commas are the reply's own.
fn whole_line(batch: &Batch, row: usize) -> Field<'_> {
    let raw = batch.fields.record(row).trim_ascii();
    let is_json_string = raw.len() > 1 && raw.starts_with(b"\"") && raw.ends_with(b"\"");
    Field { kind: if is_json_string { Kind::Json } else { Kind::Loose }, raw }
}

/// The puzzle that a row says it answers, which may stand in a prompt.
fn own_puzzle(batch: &Batch, row: usize, finder: &mut Finder) -> Option<Key> {
    let (field, notation) = (batch.fields.find(row, &batch.schema.puzzle), batch.schema.notation);
    let cells = &mut [0; Shape::MAX_CELLS][..notation.shape.cells()];
    match field.read_grid(notation, cells) {
        Ok(()) => Some(key_of(cells)),
        Err(_) => finder.last_puzzle(&field.text()).map(|found| key_of(found.cells)),
    }
}
