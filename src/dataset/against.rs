//! Reading the files that a dataset is compared with.

use std::sync::Mutex;

use super::{
    classes::{Fingerprint, Seen},
    locked, unlocked,
};
use crate::{ErrorKind, Input, Output, Run, Summary, error::Result, input::Row, pipeline::Job};

/// The classes that some other files hold, each with a value from its first row.
pub(super) struct Against<V> {
    pub classes: Seen<V>,
    summaries: Vec<Summary>,
}

impl<V: Copy + Send> Against<V> {
    /// `note` sees the rows in order.
    pub fn read(run: &mut Run<'_>, inputs: Vec<Input>, note: impl FnMut(Row<'_>) -> V + Send) -> Result<Against<V>> {
        // A mistyped name should not wait for a long read.
        run.output.spare(run.inputs.iter().chain(&inputs))?;
        run.resolved_format()?;
        run.inputs.iter().chain(&inputs).try_for_each(|input| input.size().map(drop))?;

        let (state, mut summaries) = (Mutex::new((Seen::default(), note)), Vec::new());
        let [first_try, second_try] = columns_to_try(run.hints.column.clone());
        for input in inputs {
            let again = input.regular_file().filter(|_| first_try != second_try).map(Input::path);
            let mut read = |input, column: &Option<String>| {
                add_classes(column.iter().fold(run.aside([input], Output::discard()), Run::column), &state)
            };
            summaries.push(match (read(input, &first_try), again) {
                (Err(error), Some(again)) if error.kind() == ErrorKind::Usage => {
                    read(again, &second_try).or(Err(error))?
                }
                (summary, _) => summary?,
            });
        }
        Ok(Against { classes: unlocked(state).0, summaries })
    }

    /// A leak could hide in a row that cannot be read, so the run's own summary names those.
    pub fn add_faults_to(&self, summary: &mut Summary) {
        self.summaries.iter().for_each(|aside| summary.adopt(aside, Summary::AGAINST_MALFORMED));
    }
}

/// The other files may be laid out differently. A column's name means the same in any file that has it, but its
/// number is only a last resort.
fn columns_to_try(column: Option<String>) -> [Option<String>; 2] {
    let is_number = column.as_ref().is_some_and(|column| column.parse::<usize>().is_ok());
    if is_number { [None, column] } else { [column, None] }
}

fn add_classes<V: Copy + Send>(
    run: Run<'_>,
    state: &Mutex<(Seen<V>, impl FnMut(Row<'_>) -> V + Send)>,
) -> Result<Summary> {
    run.map_rows(
        Job::default(),
        || (),
        |(), rows, out| {
            let classes = Fingerprint::of_classes(rows);
            out.in_order(|| {
                let (seen, note) = &mut *locked(state);
                for (row, class) in rows.iter().zip(classes) {
                    class.map(|class| seen.earlier_or_insert(class, note(row)));
                }
            });
            for (row, fault) in rows.iter().filter_map(|row| Some((row, row.puzzle().err()?))) {
                out.count(Summary::AGAINST_MALFORMED, 1);
                out.notice(row.source(), row.line(), Summary::AGAINST_MALFORMED, || fault.to_owned());
            }
            Ok(())
        },
    )
}
