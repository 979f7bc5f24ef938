//! Keeping the first row of each class.

use std::sync::Mutex;

use super::{
    against::{Against, LEAKED},
    classes::{DUPLICATES, GridHash, Seen, locked},
    columns::{DETAIL, count_malformed},
    run::{Job, Run},
    whole_rows::write_rows,
};
use crate::{Error, Input, Summary, pipeline::Counter};

const KEPT: Counter = Counter("kept");

/// Writes the first row of each class, unchanged. A malformed row is kept too. [`Summary::count_of`] gives `kept`,
/// `duplicates` and `leaked`.
///
/// In [`Format::Lines`](crate::Format::Lines), a row is its whole line, and the input's header is written too.
#[derive(Debug, Default)]
#[must_use]
pub struct Dedup {
    against: Vec<Input>,
}

impl Dedup {
    /// Also drops the classes that these files hold.
    pub fn against(mut self, files: impl IntoIterator<Item = Input>) -> Dedup {
        self.against.extend(files);
        self
    }

    /// # Errors
    /// As for [`Solve::run`](super::Solve::run), and if the inputs' rows cannot share a file.
    pub fn run(self, mut run: Run<'_>) -> Result<Summary, Error> {
        let against = Against::read(&mut run, self.against, |_| ())?;
        let (seen, format, mut job) =
            (Mutex::new(Seen::default()), run.writing()?.format, Job::new("dedup", &[DETAIL]));
        job.needs.columns = true;
        let init = || ();
        let mut summary = run.stream(job, init, |(), batch, out| {
            let classes = GridHash::of_classes(batch);
            let fates: Vec<Option<Counter>> = out.in_order(|| {
                let seen = &mut locked(&seen);
                let mut fate = |class| match against.classes.get(class) {
                    Some(()) => LEAKED,
                    None => seen.earlier_or_insert(class, ()).map_or(KEPT, |()| DUPLICATES),
                };
                classes.into_iter().map(|class| class.map(&mut fate)).collect()
            });
            for fate in [KEPT, DUPLICATES, LEAKED] {
                out.count(fate, fates.iter().filter(|&&each| each == Some(fate)).count() as u64);
            }
            count_malformed(batch, out);
            let rows: Vec<_> = batch.rows().filter(|&row| fates[row].is_none_or(|fate| fate == KEPT)).collect();
            write_rows(batch, &rows, format, out)
        })?;
        against.add_faults_to(&mut summary);
        Ok(summary)
    }
}
