//! From sound rows to the examples of each split.

use super::{
    Export, Layout, Template, chat,
    extreme::{ExtremeColumns, rating_of_effort},
    files::Files,
    intake::Stock,
    plan::Plan,
    screening::Sound,
    sink::{Complete, OWN_PUZZLE, OWN_SOLUTION, PUZZLE, RATING, SOLUTION, SPLIT, STEPS},
    split::Split,
};
use crate::{
    commands::{
        against::LEAKED,
        copies::{COPY, Copies, IsBarred, Original},
        twins::Twins,
    },
    error::Result,
    grid::Shape,
    pipeline::{Counter, Out},
    table::{Batch, Value},
};

/// The count of sound puzzles that the counts of the splits have no room for.
pub(super) const LEFT_OUT: Counter = Counter("left_out");

pub(super) struct Examples<'a> {
    pub options: &'a Export,
    pub template: &'a Template,
    pub plan: &'a Plan,
    pub files: &'a Files,
    /// The rows that their inputs hold out.
    pub held_out: Vec<&'a Twins<()>>,
}

impl Examples<'_> {
    /// `sinks` has the split of each sink.
    pub fn write(
        &self,
        stock: Stock,
        sinks: &[Split],
        batch: &Batch,
        sound: &Sound<'_>,
        out: &mut Out<'_>,
    ) -> Result<()> {
        let (options, shape) = (self.options, batch.puzzles.shape());
        let ratings = self.ratings(batch, sound, out)?;
        let is_held_out: IsBarred<'_> =
            &|puzzle, solution| self.is_held_out(shape, puzzle, solution.unwrap_or_default());
        let is_barred = (!options.comparison().sees_through_disguises(shape)).then_some(is_held_out);
        for (place, rows) in self.sort(stock, batch, sound, out)?.iter().enumerate() {
            let split = &self.plan.splits[place];
            out.count(split.counter(), rows.len() as u64);
            self.files.count(split, rows.len() as u64);
            let copies = options.copies_in(split);
            let originals = rows.iter().map(|&row| Original { row, label: Some(sound.solution(row)), copies });
            Copies::for_each_frame(batch, options.seed, originals, is_barred, |copies| {
                let steps_of = |index: usize| Some(sound.steps.get(copies.rows[index])?.as_ref()?.row(copies, index));
                let steps: Vec<_> = (0..copies.rows.len()).map_while(steps_of).collect();
                let complete: Complete<'_> = &|first, frame| {
                    let name = |_| Value::Word(split.name().to_owned().into());
                    copies.with_other_grids(first, frame.fill(SPLIT, name))
                };
                for sink in (0..sinks.len()).filter(|&sink| sinks[sink] == *split) {
                    if options.layout.has_chats() {
                        chat::write(self.template, batch, copies, complete, sink, out)?;
                        continue;
                    }
                    let frame = out
                        .frame_for(sink, batch, &copies.rows)
                        .fill(PUZZLE, |index| Value::Grid(&copies.puzzles[index]))
                        .fill(SOLUTION, |index| Value::Grid(&copies.labels[index]))
                        .fill(OWN_PUZZLE, |index| Value::Grid(&copies.puzzles[index]))
                        .fill(OWN_SOLUTION, |index| Value::Grid(&copies.labels[index]))
                        .fill(COPY, |index| Value::Integer(copies.numbers[index]))
                        .fill(RATING, |index| Value::Integer(ratings[copies.rows[index]]))
                        .fill(STEPS, |index| Value::Record(&steps[index]));
                    out.write_to(sink, complete(0, frame)?)?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// The rows of each split of the plan. The others are counted.
    fn sort(&self, stock: Stock, batch: &Batch, sound: &Sound<'_>, out: &mut Out<'_>) -> Result<Vec<Vec<usize>>> {
        let (options, shape) = (self.options, batch.puzzles.shape());
        let groups = if self.held_out.is_empty() { Vec::new() } else { options.grouping.groups(batch, out)? };
        let mut splits = vec![Vec::new(); self.plan.splits.len()];
        for &row in &sound.rows {
            let pool = options.pool_of(stock, batch, row)?;
            let (puzzle, solution) = (&batch.puzzles[row], sound.solution(row));
            let group = groups.get(row).and_then(Option::as_deref);
            if pool.is_for_training() && self.has_given_twin(shape, puzzle, solution, group) {
                out.count(LEAKED, 1);
                continue;
            }
            match self.plan.split_of(&pool, || options.comparison().draw(options.seed, shape, puzzle, solution)) {
                Some(place) => splits[place].push(row),
                None => out.count(LEFT_OUT, 1),
            }
        }
        Ok(splits)
    }

    fn has_given_twin(&self, shape: Shape, puzzle: &[u8], solution: &[u8], group: Option<&str>) -> bool {
        let (comparison, links) = (self.options.comparison(), self.options.comparison().across_sound_splits());
        self.held_out.iter().any(|held_out| {
            held_out.find(links, &comparison.traits(links, shape, puzzle, Some(solution)).in_group(group)).is_some()
        })
    }

    /// Whether such a row is held out, or would be if the input had it.
    fn is_held_out(&self, shape: Shape, puzzle: &[u8], solution: &[u8]) -> bool {
        let draw = || self.options.comparison().draw(self.options.seed, shape, puzzle, solution);
        self.has_given_twin(shape, puzzle, solution, None)
            || self.plan.split_of(&Split::TRAIN, draw).is_some_and(|place| !self.plan.splits[place].is_for_training())
    }

    /// For each row of the batch, what [`Layout::Extreme`] has for a rating that the input lacks.
    fn ratings(&self, batch: &Batch, sound: &Sound<'_>, out: &Out<'_>) -> Result<Vec<u64>> {
        let mut ratings = vec![0; batch.len()];
        if self.options.layout == Layout::Extreme && ExtremeColumns::of(&batch.schema).rating.is_none() {
            let mut efforts = Vec::new();
            out.lanes().efforts_all(&batch.puzzles_of(&sound.rows), &mut efforts, || out.has_stopped())?;
            for (&row, effort) in sound.rows.iter().zip(efforts) {
                ratings[row] = rating_of_effort(effort);
            }
        }
        Ok(ratings)
    }
}
