//! Reading the files that a dataset is compared with.

use std::{mem, sync::Mutex};

use super::{
    classes::{GridHash, Seen, locked},
    run::{Job, Run},
};
use crate::{ErrorKind, Input, Output, Summary, error::Result, pipeline::Counter, table::Place};

pub(super) const LEAKED: Counter = Counter("leaked");
pub(super) const AGAINST_MALFORMED: Counter = Counter("against_malformed");

/// The classes that some other files hold, each with a value from its first row.
pub(super) struct Against<V> {
    pub classes: Seen<V>,
    summaries: Vec<Summary>,
}

impl<V: Copy + Send> Against<V> {
    /// `note` sees the rows in order.
    pub fn read(run: &mut Run<'_>, inputs: Vec<Input>, note: impl FnMut(Place<'_>) -> V + Send) -> Result<Against<V>> {
        // A mistyped name should not wait for a long read.
        run.output.protect(run.inputs.iter().chain(&inputs))?;
        run.writing()?;
        run.inputs.iter().chain(&inputs).try_for_each(|input| input.size().map(drop))?;

        let (state, mut summaries) = (Mutex::new((Seen::default(), note)), Vec::new());
        let ([first_try, second_try], extract) = (columns_to_try(run.reading.column.clone()), run.reading.extract);
        for input in inputs {
            let again = input.regular_file().filter(|_| first_try != second_try).map(Input::path);
            let mut read = |input, column: &Option<String>| {
                let run = run.beside([input], Output::discard()).extract(extract);
                add_classes(column.iter().fold(run, Run::column), &state)
            };
            summaries.push(match (read(input, &first_try), again) {
                (Err(error), Some(again)) if error.kind() == ErrorKind::Usage => {
                    read(again, &second_try).or(Err(error))?
                }
                (summary, _) => summary?,
            });
        }
        Ok(Against { classes: mem::take(&mut locked(&state).0), summaries })
    }

    /// A leak could hide in a row that cannot be read, so the run's own summary names those.
    pub fn add_faults_to(&self, summary: &mut Summary) {
        self.summaries.iter().for_each(|other| summary.adopt(other, AGAINST_MALFORMED));
    }
}

/// The other files may be laid out differently. A column's name means the same in any file that has it, but its
/// number is only a last resort.
fn columns_to_try(column: Option<String>) -> [Option<String>; 2] {
    let is_number = column.as_ref().is_some_and(|column| column.parse::<usize>().is_ok());
    if is_number { [None, column] } else { [column, None] }
}

fn add_classes<V: Copy + Send>(
    mut run: Run<'_>,
    state: &Mutex<(Seen<V>, impl FnMut(Place<'_>) -> V + Send)>,
) -> Result<Summary> {
    let init = || ();
    run.stream_to(Job::new("against", &[]), Vec::new(), init, |(), batch, out| {
        let classes = GridHash::of_classes(batch);
        out.in_order(|| {
            let (seen, note) = &mut *locked(state);
            for (row, class) in classes.into_iter().enumerate() {
                class.map(|class| seen.earlier_or_insert(class, note(batch.place(row))));
            }
        });
        for (row, fault) in &batch.faults {
            out.count(AGAINST_MALFORMED, 1);
            out.notice(batch.place(*row), AGAINST_MALFORMED.0, || fault.clone());
        }
        Ok(())
    })
}
