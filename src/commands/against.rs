//! Reading the files that a dataset is compared with.

use std::{mem, sync::Mutex};

use super::{
    classes::{Seen, locked},
    job::Job,
    run::Run,
    same::Same,
};
use crate::{
    ErrorKind, Input, Summary,
    error::Result,
    pipeline::{Counter, Out, Work},
    table::{Batch, Place},
};

pub(super) const LEAKED: Counter = Counter("leaked");
pub(super) const AGAINST_MALFORMED: Counter = Counter("against_malformed");

/// What some other files hold, each thing with a value from its first row.
pub(super) struct Against<V> {
    /// One for each way to compare.
    pub seen: Vec<Seen<V>>,
    summaries: Vec<Summary>,
}

impl<V: Copy + Send> Against<V> {
    /// `note` sees the rows in order.
    pub fn read(
        run: &Run<'_>,
        inputs: &[Input],
        ways: &[Same],
        note: impl FnMut(Place<'_>) -> V + Send,
    ) -> Result<Against<V>> {
        // A mistyped name should not wait for a long read.
        run.admit(inputs)?;
        run.writing()?;

        let state = Mutex::new((ways.iter().map(|_| Seen::default()).collect::<Vec<_>>(), note));
        let work = |batch: &Batch, out: &mut Out<'_>| {
            let lanes = &mut *out.lanes();
            let hashes = ways.iter().map(|same| same.solve_and_hash(batch, lanes, out)).collect::<Result<Vec<_>>>()?;
            out.in_order(|| {
                let (seen, note) = &mut *locked(&state);
                for row in batch.rows() {
                    let value = note(batch.place(row));
                    for (seen, hashes) in seen.iter_mut().zip(&hashes) {
                        hashes[row].map(|hash| seen.earlier_or_insert(hash, value));
                    }
                }
            });
            for (row, fault) in &batch.faults {
                out.count(AGAINST_MALFORMED, 1);
                out.notice(batch.place(*row), AGAINST_MALFORMED.0, || fault.clone());
            }
            Ok(())
        };
        let job = || Job::new("against", &[]).with_labels(ways.contains(&Same::Solution));
        let summaries = inputs.iter().map(|input| read_other(run, input.clone(), job, &work)).collect::<Result<_>>()?;
        Ok(Against { seen: mem::take(&mut locked(&state).0), summaries })
    }

    /// A leak could hide in a row that cannot be read, so the run's own summary names those.
    pub fn add_faults_to(&self, summary: &mut Summary) {
        self.summaries.iter().for_each(|other| summary.adopt(other, AGAINST_MALFORMED));
    }
}

/// Shows `work` the batches of a file that is none of the run's inputs, and may be laid out differently. A column's
/// name means the same in any file that has it, but its number is only a last resort.
pub(super) fn read_other(
    run: &Run<'_>,
    input: Input,
    job: impl Fn() -> Job<'static>,
    work: Work<'_>,
) -> Result<Summary> {
    let (column, extract) = (run.reading.column.clone(), run.reading.extract);
    let again = input.as_path().filter(|path| column.is_some() && (path.is_file() || path.is_dir())).map(Input::path);
    let is_number = column.as_ref().is_some_and(|column| column.parse::<usize>().is_ok());
    let [first_try, second_try] = if is_number { [None, column] } else { [column, None] };
    let read = |input, column: Option<String>| {
        let mut run = run.beside([input]).extract(extract);
        run.reading.column = column;
        run.launch(job().to(Vec::new()), work)
    };
    match (read(input, first_try), again) {
        (Err(error), Some(again)) if error.kind() == ErrorKind::Usage => read(again, second_try).or(Err(error)),
        (summary, _) => summary,
    }
}
