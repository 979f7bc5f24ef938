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
use crate::{Error, Shape, pipeline::Counter, table::Batch};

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
        let named: Vec<(String, Key)> = match self.by.is_empty() {
            true => USUAL.map(|computed| (computed.name().to_owned(), computed.key())).into(),
            false => self.by.iter().map(|key| (key.to_string(), key.clone())).collect(),
        };
        let histograms: Vec<_> = named.iter().map(|(name, _)| Mutex::new(Histogram::new(name))).collect();
        let job = self.filters.pace(Job::new("describe", &[]).with_columns().with_names(true));
        let summary = run.launch(job.to(Vec::new()), &|batch, out| {
            let mut properties = Properties::new(batch, &self.filters, out.workers());
            let rows = properties.matching()?;
            count_malformed(batch, out);
            out.count(ROWS, rows.len() as u64);
            for ((_, key), histogram) in named.iter().zip(&histograms).filter(|each| self.applies(&each.0.1, batch)) {
                let (values, bins) = (properties.values(key, &rows)?, key.meaning_in(&batch.schema)?.bins);
                locked(histogram).add(values, bins);
            }
            Ok(())
        })?;
        let histograms = histograms.into_iter().map(unlocked).filter(|each| !self.by.is_empty() || each.has_values());
        let description = Description::new(summary, histograms.collect());
        let mut chart = run.output.open()?;
        chart.write(description.to_svg().as_bytes())?;
        chart.commit().map(|()| description)
    }

    /// The usual keys leave out what other sizes lack.
    fn applies(&self, key: &Key, batch: &Batch) -> bool {
        let is_rated = [Computed::Rating.key(), Computed::Technique.key()].contains(key);
        !(batch.schema.is_empty() || self.by.is_empty() && is_rated && batch.puzzles.shape() != Shape::CLASSIC)
    }
}
