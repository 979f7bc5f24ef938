//! Keeping the first row of each class.

use std::sync::Mutex;

use super::{
    against::{Against, LEAKED},
    classes::{DUPLICATES, Seen, locked},
    columns::{DETAIL, count_malformed},
    job::Job,
    run::Run,
    same::Same,
    whole_rows::{KEPT, write_rows},
};
use crate::{Error, Input, Lanes, Summary, pipeline::Counter};

/// Writes the first row of each class, unchanged. A malformed row is kept too. [`Summary::count_of`] gives `kept`,
/// `duplicates` and `leaked`.
///
/// In [`Format::Lines`](crate::Format::Lines), a row is its whole line, and the input's header is written too.
#[derive(Debug, Default)]
#[must_use]
pub struct Dedup {
    against: Vec<Input>,
    same: Same,
}

impl Dedup {
    /// Also drops the classes that these files hold.
    pub fn against(mut self, files: impl IntoIterator<Item = Input>) -> Dedup {
        self.against.extend(files);
        self
    }

    /// What makes two rows the same. By default it is their class.
    pub fn same(self, same: Same) -> Dedup {
        Dedup { same, ..self }
    }

    /// # Errors
    /// As for [`Solve::run`](super::Solve::run), and if the inputs' rows cannot share a file.
    pub fn run(self, mut run: Run<'_>) -> Result<Summary, Error> {
        let against = Against::read(&mut run, self.against, &[self.same], |_| ())?;
        let (seen, format, simd) = (Mutex::new(Seen::default()), run.writing()?.format, run.simd);
        let job = Job::new("dedup", &[DETAIL]).with_labels(self.same == Same::Solution).with_columns();
        let init = || Lanes::new(simd);
        let mut summary = run.stream(job, init, |lanes, batch, out| {
            self.same.warn(batch, out);
            let classes = self.same.solve_and_hash(batch, lanes, out)?;
            let fates: Vec<Option<Counter>> = out.in_order(|| {
                let seen = &mut locked(&seen);
                let mut fate = |class| match against.seen[0].get(class) {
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
