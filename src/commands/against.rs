//! Reading the files that a dataset is compared with.

use std::sync::Mutex;

use super::{
    classes::{locked, unlocked},
    job::Job,
    labels::Labels,
    run::Run,
    twins::{Comparison, Grouping, Link, Scope, Twins, prepare_to_add},
};
use crate::{
    error::{ErrorKind, Result},
    files::Input,
    pipeline::{Counter, Out, Summary, Work},
    table::{Batch, Place},
};

pub(super) const LEAKED: Counter = Counter("leaked");
pub(super) const AGAINST_MALFORMED: Counter = Counter("against_malformed");

/// What some other files hold, each thing with a value from its first row.
pub(super) struct Against<V> {
    pub twins: Twins<V>,
    summaries: Vec<Summary>,
}

impl<V: Copy + Send> Against<V> {
    /// Remembers each row by these links. `note` sees the rows in order.
    pub fn read(
        run: &Run<'_>,
        inputs: &[Input],
        comparison: Comparison,
        links: &[Link],
        grouping: &Grouping,
        note: impl FnMut(Place<'_>) -> V + Send,
    ) -> Result<Against<V>> {
        // A mistyped name should not wait for a long read.
        run.admit(inputs)?;
        run.writing()?;

        let (twins, note) = (Mutex::new(Twins::default()), Mutex::new(note));
        let needs_solutions = links.contains(&Link::Solution);
        let work = |batch: &Batch, out: &mut Out<'_>| {
            let solutions = needs_solutions.then(|| Labels::solutions_of(batch, out)).transpose()?;
            let groups = grouping.groups(batch, out)?;
            let rows = comparison.traits_in(links, batch, &|row| solutions.as_ref()?.get(row), &groups);
            prepare_to_add(&twins, &rows, &|_| Scope::ALL);
            out.in_order(|| {
                let (mut twins, mut note) = (locked(&twins), locked(&note));
                for (row, traits) in rows.iter().enumerate() {
                    twins.add(links, traits, Scope::ALL, note(batch.place(row)));
                }
            });
            for (row, fault) in &batch.faults {
                out.count(AGAINST_MALFORMED, 1);
                out.notice(batch.place(*row), AGAINST_MALFORMED.0, || fault.clone());
            }
            Ok(())
        };
        let job = || {
            let job = Job::new("against", &[]).with_labels(needs_solutions);
            if grouping.no_group { job } else { job.with_columns().with_names(true) }
        };
        let summaries = inputs.iter().map(|input| read_other(run, input, &job, &work)).collect::<Result<_>>()?;
        Ok(Against { twins: unlocked(twins), summaries })
    }

    /// A leak could hide in a row that cannot be read, so the run's own summary names those.
    pub fn add_faults_to(&self, summary: &mut Summary) {
        for other in &self.summaries {
            summary.adopt(other, AGAINST_MALFORMED);
        }
    }
}

/// Shows `work` the batches of a file that is none of the run's inputs, and may be laid out differently. A column's
/// name means the same in any file that has it, but its number is only a last resort.
pub(super) fn read_other(
    run: &Run<'_>,
    input: &Input,
    job: &dyn Fn() -> Job<'static>,
    work: Work<'_>,
) -> Result<Summary> {
    let column = run.reading.column.clone();
    let can_try_again = column.is_some() && input.as_path().is_some_and(|path| path.is_file() || path.is_dir());
    let is_number = column.as_ref().is_some_and(|column| column.parse::<usize>().is_ok());
    let [first_try, second_try] = if is_number { [None, column] } else { [column, None] };
    let read = |column: Option<String>| {
        let mut other = run.beside([input.clone()]);
        other.reading.extract = run.reading.extract;
        other.reading.column = column;
        other.launch(job().to(Vec::new()), work)
    };
    match read(first_try) {
        Err(error) if can_try_again && error.kind() == ErrorKind::Usage => read(second_try).or(Err(error)),
        summary => summary,
    }
}
