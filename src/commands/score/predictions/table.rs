//! Predictions in a file that the readers of puzzles know: a table, JSON, or grids of several lines.

use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{
    columns,
    loaded::{Key, Loaded, Understood, key_of, no_puzzles, refuse_flood, wrong_count},
    replies::for_each_reply,
};
use crate::{
    Input, InputFormat, Shape,
    commands::{classes::locked, job::Job, run::Run, score::survey::Survey},
    error::Result,
    grid::Finder,
    table::{Batch, Layout},
};

pub(super) fn read(
    input: Input,
    format: Option<InputFormat>,
    column: Option<String>,
    survey: Survey,
    run: &Run<'_>,
) -> Result<Loaded> {
    let (name, notation) = (input.name.clone(), survey.notation);
    let mut run = run.beside([input]).input_format(format).shape(notation.shape).symbols(notation.symbols);
    // A row whose reply is empty must not be taken for a note.
    run.reading.keep_empty = matches!(format, Some(InputFormat::Csv | InputFormat::Tsv));
    run.reading.label_column = column;
    run.reading.choose = Some(columns::choose);
    let mut job = Job::new("score", &[]).with_labels(true);
    job.needs.columns = true;

    let (all, [seen, count]) = (Mutex::new(Loaded::new(&name, notation)), [0, 0].map(AtomicU64::new));
    run.launch(job.to(Vec::new()), &|batch, out| {
        let (part, finder) = (&mut Loaded::new(&name, notation), &mut Finder::new(notation));
        if !survey.is_joined {
            refuse_flood(&name, seen.fetch_add(batch.len() as u64, Relaxed), survey.rows)?;
        } else if batch.len() > 0 && batch.schema.label.as_ref().is_none_or(|label| *label == batch.schema.puzzle) {
            return Err(no_puzzles(&name));
        }
        let has_gaps = batch.schema.names.len() > 1 && batch.schema.layout != Layout::Typed;
        let is_row = |&row: &usize| !has_gaps || !batch.fields.record(row).trim_ascii().is_empty();
        batch.rows().filter(is_row).for_each(|row| read_row(batch, row, finder, part));
        count.fetch_add(part.records.len() as u64, Relaxed);
        out.in_order(|| {
            let mut all = locked(&all);
            if let Some(column) = batch.schema.label.as_ref().filter(|_| batch.schema.is_named) {
                all.reading = Understood::Column(batch.schema.name_of(column));
            }
            // Too many are only counted.
            if all.records.len() > survey.rows && !survey.is_joined {
                *part = Loaded::new(&name, notation);
            }
            all.append(part);
        });
        Ok(())
    })?;
    if count.load(Relaxed) != survey.rows as u64 && !survey.is_joined {
        return Err(wrong_count(&name, count.load(Relaxed), survey.rows, ""));
    }
    Ok(all.into_inner().unwrap_or_else(PoisonError::into_inner))
}

fn read_row(batch: &Batch, row: usize, finder: &mut Finder, part: &mut Loaded) {
    let (schema, line) = (&batch.schema, batch.lines[row]);
    match schema.label.as_ref().filter(|_| !matches!(schema.layout, Layout::Lines | Layout::Grids | Layout::Text)) {
        Some(column) => {
            for_each_reply(batch.fields.find(row, column), schema.notation, &mut |reply| {
                if let Err(cause) = part.answers.read_reply(reply) {
                    part.note_fault(line, cause);
                }
            });
            part.close_record(line, (*column != schema.puzzle).then(|| own_puzzle(batch, row, finder)).flatten());
        }
        None => {
            part.answers.push(batch.puzzle(row).ok());
            batch.puzzle(row).err().into_iter().for_each(|cause| part.note_fault(line, cause));
            part.close_record(line, None);
        }
    }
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
