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
use crate::{Error, Input, Summary, pipeline::Counter};

#[cfg(feature = "cli")]
pub(crate) const HELP: &str = "\
Rows are written unchanged. A malformed row is kept, and named.

Examples:
  sudolane dedup puzzles.csv -o distinct.csv
  sudolane dedup train.csv --against test.csv -o clean.csv
  sudolane dedup hardest.txt --same solution -o one-of-each-family.txt";

/// Writes the first row of each class, unchanged. A malformed row is kept too. [`Summary::count_of`] gives `kept`,
/// `duplicates` and `leaked`.
///
/// In [`Format::Lines`](crate::Format::Lines), a row is its whole line, and the input's header is written too.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize, clap::Args)]
#[serde(default)]
#[non_exhaustive]
pub struct Dedup {
    /// Also drop the puzzles that this file holds; may be repeated
    #[arg(long, value_name = "FILE")]
    pub against: Vec<Input>,

    /// What makes two rows the same
    #[arg(long, value_name = "WHAT", value_enum, default_value_t)]
    pub same: Same,
}

impl Dedup {
    /// # Errors
    /// As for [`Solve::run`](super::Solve::run), and if the inputs' rows cannot share a file.
    pub fn run(&self, run: Run<'_>) -> Result<Summary, Error> {
        let against = Against::read(&run, &self.against, &[self.same], |_| ())?;
        let (seen, format) = (Mutex::new(Seen::default()), run.writing()?.format);
        let job = Job::new("dedup", &[DETAIL]).with_labels(self.same == Same::Solution).with_columns();
        let mut summary = run.launch(job, &|batch, out| {
            self.same.warn(batch, out);
            let classes = self.same.solve_and_hash(batch, &mut out.lanes(), out)?;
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
