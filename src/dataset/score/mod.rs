//! Marking a model's answers.

mod array;
mod marks;
mod predictions;
mod report;
mod text;

use std::{borrow::Cow, collections::HashMap, mem, sync::Mutex, time::Instant};

pub use array::Tokens;
pub use marks::Marks;
use predictions::Loaded;
pub use predictions::Predictions;
pub use report::Score;

use super::{
    labels::{self, Label, WRONG_SOLUTION, WRONG_SOLUTIONS},
    locked, unlocked,
};
use crate::{
    Error, Input, Lanes, Output, Run, Status,
    error::Result,
    input::{Row, Rows, Source, find_column},
    output::Packer,
    pipeline::{Job, Out},
    text::decode,
};

/// The marks for each value of a column. Without one, all rows have the empty value.
type Groups = HashMap<Vec<u8>, Marks>;

impl Run<'_> {
    /// Marks one prediction for each row against the row's label, or its solution where it has none, and writes the
    /// marks. With `by`, a column or `clues`, there are marks for each of its values too.
    ///
    /// A prediction that cannot be read is wrong in every cell. A row that is malformed, or has neither a label nor a
    /// solution, is left out with its prediction.
    ///
    /// # Errors
    /// As for [`Run::solve`], and if there are more or fewer predictions than rows.
    pub fn score(mut self, predictions: Predictions, by: Option<&str>) -> Result<Score, Error> {
        let started = Instant::now();
        self.output.spare(self.inputs.iter().chain([&predictions.input]))?;
        let (format, packing) = (self.resolved_format()?, self.output.extensions()?.1);
        let mut sink = mem::replace(&mut self.output, Output::discard()).open()?;
        let (inputs, hints, simd) = (mem::take(&mut self.inputs), self.hints.clone(), self.simd);
        inputs.iter().try_for_each(|input| input.size().map(drop))?;

        let mut loaded = predictions.load(|rows| self.report(rows))?;
        if !loaded.gaps.is_empty() {
            let rows = self.count_rows(&inputs)?;
            loaded.fill_gaps_to_reach(rows);
        }
        let (next_row, groups) = (Mutex::new(0), Mutex::new(Groups::new()));
        let marker = Marker { loaded: &loaded, by, trusts_labels: hints.label_column.is_some() };
        let mut run = self.aside(inputs, Output::discard());
        run.hints = hints;
        let init = || Lanes::new(simd);
        let mut summary = run.map_rows(Job::default(), init, |lanes, rows, out| {
            let first = out.in_order(|| {
                let mut next_row = locked(&next_row);
                *next_row += rows.len();
                *next_row - rows.len()
            });
            let marked = marker.mark(lanes, rows, first, out)?;
            let mut groups = locked(&groups);
            marked.into_iter().for_each(|(value, marks)| groups.entry(value).or_default().add(marks));
            Ok(())
        })?;
        loaded.expect_rows(summary.puzzles())?;
        loaded.name_unreadable(&mut summary);
        summary.seconds = started.elapsed().as_secs_f64();

        let score = Score::new(summary, loaded.reading, by, unlocked(groups));
        let mut bytes = score.encode(format);
        Packer::new(packing).pack(&mut bytes).map_err(|error| Error::io("compressing", error))?;
        sink.write(&bytes)?;
        sink.commit()?;
        Ok(score)
    }

    /// The number of rows, if the inputs can be read twice.
    fn count_rows(&mut self, inputs: &[Input]) -> Result<Option<u64>> {
        let again: Option<Vec<Input>> = inputs.iter().map(|input| input.regular_file().map(Input::path)).collect();
        let (Some(again), hints) = (again, self.hints.clone()) else { return Ok(None) };
        let mut run = self.aside(again, Output::discard());
        run.hints = hints;
        Ok(Some(run.map_rows(Job::default(), || (), |(), _, _| Ok(()))?.puzzles()))
    }
}

struct Marker<'a> {
    loaded: &'a Loaded,
    by: Option<&'a str>,
    /// Whether the user chose the column of labels.
    trusts_labels: bool,
}

#[derive(Clone, Copy)]
enum Grouping {
    None,
    Column(usize),
    Clues,
}

impl Marker<'_> {
    /// `first` is the number of rows before these.
    fn mark(&self, lanes: &mut Lanes, rows: Rows<'_>, first: usize, out: &mut Out<'_>) -> Result<Groups> {
        let (grouping, has_labels) = (self.grouping(rows.source())?, self.has_labels(rows.source()));
        let mut labels: Vec<Label> =
            rows.iter().map(|row| if has_labels { usable_label(row, out) } else { Label::Missing }).collect();
        labels::solve_missing(lanes, rows.iter(), &mut labels, out);
        let mut groups = Groups::new();
        for ((row, label), index) in rows.iter().zip(&labels).zip(first..) {
            let Ok(puzzle) = row.puzzle() else {
                out.count_status(row, Status::Malformed);
                continue;
            };
            let (Label::Given(label), Some(prediction)) = (label, self.loaded.grids.get(index)) else { continue };
            let marks = Marks::of(puzzle, label, prediction.as_ref());
            let value = match grouping {
                Grouping::None => Cow::Borrowed([].as_slice()),
                Grouping::Column(column) => out.fields(row).text(column),
                Grouping::Clues => puzzle.clue_count().to_string().into_bytes().into(),
            };
            match groups.get_mut(value.trim_ascii()) {
                Some(total) => total.add(marks),
                None => _ = groups.insert(value.trim_ascii().to_vec(), marks),
            }
        }
        Ok(groups)
    }

    fn grouping(&self, source: &Source) -> Result<Grouping> {
        let Some(by) = self.by.filter(|_| !source.shape.is_empty) else { return Ok(Grouping::None) };
        match find_column(&source.shape.names, by) {
            Ok(column) => Ok(Grouping::Column(column)),
            Err(_) if by == "clues" => Ok(Grouping::Clues),
            Err(cause) => Err(Error::usage(format_args!("{}: {cause}", source.name))),
        }
    }

    /// One table may hold both the puzzles and the predictions, and those must not be marked against themselves.
    fn has_labels(&self, Source { shape, .. }: &Source) -> bool {
        let is_predicted = |column: usize| decode(&shape.names[column]).to_lowercase().contains("pred");
        shape.label_column.is_some_and(|column| self.trusts_labels || !is_predicted(column))
    }
}

/// A wrong label is named. It is still the label if it is a full grid, since others will have marked against it.
fn usable_label(row: Row<'_>, out: &mut Out<'_>) -> Label {
    let label = Label::of(row, out);
    if let Some(fault) = row.puzzle().ok().and_then(|puzzle| label.fault(puzzle, None)) {
        out.count(WRONG_SOLUTIONS, 1);
        out.notice(row.source(), row.line(), WRONG_SOLUTION, || fault);
    }
    if matches!(label, Label::Given(grid) if grid.clue_count() == 81) { label } else { Label::Missing }
}
