//! Summing up a dataset in histograms.

mod histogram;
mod report;

use std::sync::Mutex;

use histogram::Histogram;
pub use report::Description;

use super::{
    classes::{locked, unlocked},
    columns::count_malformed,
    job::Job,
    keys::{Computed, Filters, Key, Properties},
    run::Run,
};
use crate::{error::Error, pipeline::Counter, rate::Rating, table::Batch};

const ROWS: Counter = Counter("rows");

const USUAL: [Computed; 5] =
    [Computed::Clues, Computed::Status, Computed::Rating, Computed::Technique, Computed::Effort];

/// Counts the rows for each value of some keys: by default the computed clues, status, rating, technique and effort.
/// The run's output gets a chart, as an SVG image.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize, clap::Args)]
#[serde(default)]
#[non_exhaustive]
pub struct Describe {
    /// Count by this key, and not by the usual ones; may be repeated
    #[arg(long, value_name = "KEY")]
    pub by: Vec<Key>,

    /// Be quick: count all ratings above R in one bin [default: 7.4, unless --by is given]
    #[arg(long, value_name = "R")]
    pub max_rating: Option<Rating>,

    /// The rows to take.
    #[command(flatten)]
    #[serde(flatten)]
    pub filters: Filters,
}

impl Describe {
    /// # Errors
    /// As for [`Solve::run`](super::Solve::run), and if a key is unknown, or the output is a file that is not `.svg`.
    pub fn run(&self, run: Run<'_>) -> Result<Description, Error> {
        let is_other = |extension: &std::ffi::OsStr| !extension.eq_ignore_ascii_case("svg");
        if run.output.as_path().and_then(|path| path.extension()).is_some_and(is_other) {
            return Err(Error::usage("the chart is written as .svg; the numbers are in the summary's JSON")
                .at(run.output.name())
                .see("stats"));
        }
        run.refuse_resume("describe")?;
        run.output.regular_file()?;
        let ceiling = self.max_rating.unwrap_or(if self.by.is_empty() { Rating::QUICK } else { Rating::UNSOLVED });
        let histograms: Vec<_> = self.histograms().into_iter().map(Mutex::new).collect();
        let mut job = Job::new("describe", &[]).with_columns().with_names(true).to(Vec::new());
        job.first_rows = 1;
        let summary = run.launch(job, &|batch, out| {
            let mut properties = Properties::new(batch, &self.filters, out.workers());
            let rows = properties.matching()?;
            count_malformed(batch, out);
            out.count(ROWS, rows.len() as u64);
            for (key, histogram) in self.keys_of(batch).iter().zip(&histograms) {
                if let Some(key) = key {
                    let values = properties.values_up_to(ceiling, key, &rows)?;
                    locked(histogram).add(values, key.meaning_in(&batch.schema)?.bins);
                }
            }
            properties.report(out);
            Ok(())
        })?;
        let histograms = histograms.into_iter().map(unlocked).filter(|each| !self.by.is_empty() || each.has_values());
        let description = Description::new(summary, histograms.collect());
        let mut chart = run.output.open()?;
        chart.write(description.to_svg().as_bytes())?;
        chart.commit()?;
        Ok(description)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn uses_whole_scale(&self) -> bool {
        self.max_rating.is_none() && self.by.iter().any(Key::needs_exact_rating)
    }

    fn histograms(&self) -> Vec<Histogram> {
        match self.by.is_empty() {
            true => USUAL.map(|computed| Histogram::new(computed.name())).into(),
            false => self.by.iter().map(|key| Histogram::new(&key.to_string())).collect(),
        }
    }

    /// The key of each histogram. The usual ones leave out what other sizes lack.
    fn keys_of(&self, batch: &Batch) -> Vec<Option<Key>> {
        if batch.schema.is_empty() {
            Vec::new()
        } else if self.by.is_empty() {
            USUAL.map(|computed| computed.exists_at(batch.puzzles.shape()).then(|| computed.key())).into()
        } else {
            self.by.iter().cloned().map(Some).collect()
        }
    }
}
