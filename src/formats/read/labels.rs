//! A full grid that fills the blanks of the puzzle just before it is that puzzle's label, and no row.
//!
//! The two may be in different blocks, so each block tells the next of its last puzzle. If the rows have a column for
//! labels, it hands over the whole row.

use std::mem;

use crossbeam_channel::{Receiver, Sender};

use super::Context;
use crate::{
    error::{Error, Result},
    grid::is_label_of,
    table::{Batch, InputLayout, Kind, Skip, Skipped},
};

/// A row of plain lines or of grids, apart from its batch.
struct LooseRow {
    line: u64,
    cells: Result<Vec<u8>, String>,
    record: Vec<u8>,
    puzzle: Vec<u8>,
    label: Option<Vec<u8>>,
    note: Vec<u8>,
}

/// Gives each block of a text its [`Handover`].
pub(super) struct Handovers(Receiver<Option<LooseRow>>);

pub(super) struct Handover {
    previous: Receiver<Option<LooseRow>>,
    next: Sender<Option<LooseRow>>,
}

impl Handovers {
    /// `None` if the layout has columns for its labels, or if the rows are a model's answers.
    pub fn new(context: &Context) -> Option<Handovers> {
        let (sender, first) = crossbeam_channel::bounded(1);
        _ = sender.send(None);
        let is_bare = matches!(context.schema.layout, InputLayout::Lines | InputLayout::Grids);
        (is_bare && context.reading.choose.is_none()).then_some(Handovers(first))
    }

    pub fn next(&mut self) -> Handover {
        let (next, receiver) = crossbeam_channel::bounded(1);
        Handover { previous: mem::replace(&mut self.0, receiver), next }
    }
}

impl Handover {
    pub fn attach_labels(self, context: &Context, is_last: bool, batch: &mut Batch) -> Result<()> {
        let has_column = context.dialect.has_following_labels;
        let Some(last) = batch.rows().last() else { return self.pass_through(has_column, is_last, batch) };
        let is_open = !is_last && batch.puzzles[last].contains(&0);
        _ = self.next.send(is_open.then(|| LooseRow::of(batch, last)));

        // Most files have no labels, and their blocks wait for nothing.
        let follows_puzzle = |row: usize| is_label_of(&batch.puzzles[row], &batch.puzzles[row - 1]);
        if !has_column && batch.puzzles[0].contains(&0) && !(1..=last).any(follows_puzzle) {
            return Ok(());
        }
        let previous = self.previous.recv().map_err(|_| Error::interrupted())?;
        let is_first_label = previous.as_ref().is_some_and(|row| row.is_labelled_by(&batch.puzzles[0]));
        if !has_column && !is_first_label && !(1..=last).any(follows_puzzle) {
            return Ok(());
        }

        let is_told = previous.is_some();
        let mut rows = Vec::from_iter(previous);
        for index in batch.rows() {
            let row = LooseRow::of(batch, index);
            match (rows.last_mut(), &row.cells) {
                (Some(puzzle), Ok(cells)) if puzzle.is_labelled_by(cells) => {
                    if !has_column {
                        skip_label(context, row.line, &row.record, &mut batch.skipped)?;
                    }
                    puzzle.take_label(row);
                }
                _ => rows.push(row),
            }
        }
        if has_column {
            batch.extent.start = rows[0].line.min(batch.extent.start);
            if let Some(handed_over) = rows.pop_if(|_| is_open) {
                batch.extent.end = handed_over.line;
            }
        }
        refill(batch, &rows[usize::from(is_told && !has_column)..], has_column);
        Ok(())
    }

    /// For a block with no rows. If it is the last, a puzzle that was handed over has no label.
    fn pass_through(self, has_column: bool, is_last: bool, batch: &mut Batch) -> Result<()> {
        let previous = self.previous.recv().map_err(|_| Error::interrupted())?;
        match &previous {
            Some(row) if has_column && is_last => {
                batch.extent.start = row.line;
                row.push_to(batch, true);
            }
            Some(row) if has_column => batch.extent = row.line..row.line,
            _ => {}
        }
        _ = self.next.send(previous);
        Ok(())
    }
}

/// For a label that has no column. A command that uses labels would go wrong without it.
pub(super) fn skip_label(context: &Context, line: u64, text: &[u8], skipped: &mut Skipped) -> Result<()> {
    if context.reading.needs.labels && context.reading.label_column.is_none() {
        let cause = "this is the first label, and it comes too late to get a column; \
                     put a labelled puzzle first, or save the input as an uncompressed file";
        return Err(Error::input(format_args!("{}:{line}", context.schema.file), cause));
    }
    skipped.add(Skip::Label, line, 1, text);
    Ok(())
}

fn refill(batch: &mut Batch, rows: &[LooseRow], has_column: bool) {
    while batch.len() > 0 {
        batch.pop();
    }
    for row in rows {
        row.push_to(batch, has_column);
    }
}

impl LooseRow {
    fn of(batch: &Batch, row: usize) -> LooseRow {
        LooseRow {
            line: batch.lines[row],
            cells: batch.puzzle(row).map(<[u8]>::to_vec).map_err(str::to_owned),
            record: batch.fields.record(row).to_vec(),
            puzzle: batch.fields.get(row, 0).raw.to_vec(),
            label: None,
            note: batch.fields.get(row, 1).raw.to_vec(),
        }
    }

    fn is_labelled_by(&self, cells: &[u8]) -> bool {
        self.label.is_none() && self.cells.as_ref().is_ok_and(|puzzle| is_label_of(cells, puzzle))
    }

    fn take_label(&mut self, label: LooseRow) {
        self.record = [&self.record[..], &label.record].join(&b'\n');
        self.note = [&self.note[..], &label.note].join(&b' ').trim_ascii().to_vec();
        self.label = Some(label.puzzle);
    }

    fn push_to(&self, batch: &mut Batch, has_column: bool) {
        let fields = &mut batch.fields;
        let record = fields.store(&self.record);
        fields.begin_row(record, false);
        let mut push = |text: Option<&Vec<u8>>| {
            let span = fields.store(text.map_or(&[], Vec::as_slice));
            fields.push(if text.is_some() { Kind::Loose } else { Kind::Missing }, span);
        };
        push(Some(&self.puzzle));
        if has_column {
            push(self.label.as_ref());
        }
        if !self.note.is_empty() {
            push(Some(&self.note));
        }
        batch.push(self.line, |_, _, cells| {
            cells.copy_from_slice(self.cells.as_ref()?);
            Ok(())
        });
    }
}
