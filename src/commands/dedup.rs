//! Keeping the first of each set of twins.

use std::sync::Mutex;

use super::{
    against::{Against, LEAKED},
    classes::{DUPLICATES, locked},
    columns::{DETAIL, count_malformed},
    job::Job,
    labels::Labels,
    pooling::OneSplit,
    run::Run,
    twins::{Comparison, Grouping, Link, Same, Scope, Twins, prepare_to_add},
    whole_rows::{KEPT, write_rows},
};
use crate::{error::Error, files::Input, formats::Format, pipeline::Summary};

#[cfg(feature = "cli")]
pub(crate) const HELP: &str = "\
Rows are written unchanged. A malformed row is kept, and named. If the input has splits, each is
taken by itself.

Examples:
  sudolane dedup puzzles.csv -o distinct.csv
  sudolane dedup train.csv --against test.csv -o clean.csv
  sudolane dedup hardest.txt --same solution -o one-of-each-solution.txt";

/// Writes the first of each set of twins, unchanged. A malformed row is kept too. [`Summary::count_of`] gives `kept`,
/// `duplicates` and `leaked`.
///
/// In [`Format::Lines`], a row is its whole line, and the input's header is written too.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize, clap::Args)]
#[serde(default)]
#[non_exhaustive]
pub struct Dedup {
    /// Also drop the rows that have a twin in this file; may be repeated
    #[arg(long, value_name = "FILE")]
    pub against: Vec<Input>,

    /// What makes two rows twins [default: class, or text at 4x4 and 6x6; solution for --against]
    #[arg(long, value_name = "WHAT")]
    pub same: Option<Same>,
}

impl Dedup {
    /// # Errors
    /// As for [`Solve::run`](super::Solve::run), and if the inputs' rows cannot share a file.
    pub fn run(&self, run: Run<'_>) -> Result<Summary, Error> {
        run.refuse_resume("dedup")?;
        let comparison = Comparison(self.same);
        let (within, across) = (comparison.within_a_split(), comparison.across_splits());
        let against = Against::read(&run, &self.against, comparison, across, &Grouping::NONE, |_| ())?;
        let links = if self.against.is_empty() { within } else { across };
        let needs_solutions = links.contains(&Link::Solution);

        let kept = Mutex::new(Twins::default());
        let one_split = OneSplit::new(true);
        let format = run.writing()?.format;
        let job = Job::new("dedup", &[DETAIL]).with_labels(needs_solutions).with_columns();
        let mut summary = run.launch(job, &|batch, out| {
            let mut rows = Vec::from_iter(batch.rows());
            one_split.unless_told_apart(batch, &rows, format == Format::Lines, out)?;
            let solutions = needs_solutions.then(|| Labels::solutions_of(batch, out)).transpose()?;
            let traits = comparison.traits_in(links, batch, &|row| solutions.as_ref()?.get(row), &[]);
            let leaked = rows.extract_if(.., |row| against.twins.find(across, &traits[*row]).is_some()).count();

            let scope = |row| Scope::split_of(batch, row);
            if within.contains(&Link::Solution) {
                prepare_to_add(&kept, &traits, &scope);
            }
            let duplicates = out.in_order(|| {
                let mut kept = locked(&kept);
                rows.extract_if(.., |row| !kept.add(within, &traits[*row], scope(*row), ()).is_empty()).count()
            });
            out.count(LEAKED, leaked as u64);
            out.count(DUPLICATES, duplicates as u64);
            out.count(KEPT, (rows.len() - batch.faults.len()) as u64);
            count_malformed(batch, out);
            write_rows(batch, &rows, format, out)
        })?;
        against.add_faults_to(&mut summary);
        Ok(summary)
    }
}
