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
    keys::{self, Computed, Filter, Key, Properties},
    run::Run,
};
use crate::{Error, Lanes, Shape, pipeline::Counter, rate::Scale, table::Batch};

const ROWS: Counter = Counter("rows");

const USUAL: [Computed; 5] =
    [Computed::Clues, Computed::Status, Computed::Rating, Computed::Technique, Computed::Effort];

/// Counts the rows for each value of some keys: by default the computed clues, status, rating, technique and effort.
/// The run's output gets a chart, as an SVG image.
///
/// ```
/// use sudolane::{Input, Output, Run, commands::Describe};
///
/// let rows = ["1", "12", "21"].map(|clues| format!("{clues:.<81}\n")).concat();
/// let run = Run::new([Input::reader("rows", std::io::Cursor::new(rows))], Output::discard());
/// let description = Describe::default().by(["clues"]).run(run)?;
/// assert_eq!(description.histogram("clues"), [(Some("1".to_owned()), 1), (Some("2".to_owned()), 2)]);
/// # Ok::<(), sudolane::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Describe {
    keys: Vec<Key>,
    filters: Vec<Filter>,
    scale: Scale,
}

impl Describe {
    /// Makes a histogram for each of these keys, and not the usual ones.
    pub fn by(mut self, keys: impl IntoIterator<Item = impl Into<Key>>) -> Describe {
        self.keys.extend(keys.into_iter().map(Into::into));
        self
    }

    /// Counts only the rows that pass all of these, and any given before.
    pub fn filter(mut self, filters: impl IntoIterator<Item = Filter>) -> Describe {
        self.filters.extend(filters);
        self
    }

    /// The scale of computed ratings and techniques.
    pub fn scale(self, scale: Scale) -> Describe {
        Describe { scale, ..self }
    }

    /// # Errors
    /// As for [`Solve::run`](super::Solve::run), and if a key is unknown, or the output is a file that is not `.svg`.
    pub fn run(&self, mut run: Run<'_>) -> Result<Description, Error> {
        let is_other = |extension: &std::ffi::OsStr| !extension.eq_ignore_ascii_case("svg");
        if run.output.as_path().and_then(|path| path.extension()).is_some_and(is_other) {
            return Err(Error::usage("the chart is written as .svg; the numbers are in the summary's JSON")
                .at(run.output.name())
                .see("stats"));
        }
        run.output.regular_file()?;
        let named: Vec<(String, Key)> = match self.keys.is_empty() {
            true => USUAL.map(|computed| (computed.name().to_owned(), computed.key())).into(),
            false => self.keys.iter().map(|key| (key.to_string(), key.clone())).collect(),
        };
        let histograms: Vec<_> = named.iter().map(|(name, _)| Mutex::new(Histogram::new(name))).collect();
        let (job, simd) =
            (keys::paced(Job::new("describe", &[]).with_columns().with_names(true), self.scale), run.simd);
        let init = || Lanes::new(simd);
        let summary = run.stream_to(job, Vec::new(), init, |lanes, batch, out| {
            let cancelled = out.stop_signal();
            let mut properties = Properties::new(batch, lanes, self.scale, &cancelled);
            let rows = properties.matching(&self.filters)?;
            count_malformed(batch, out);
            out.count(ROWS, rows.len() as u64);
            for ((_, key), histogram) in named.iter().zip(&histograms).filter(|each| self.applies(&each.0.1, batch)) {
                let (values, bins) = (properties.values(key, &rows)?, key.meaning_in(&batch.schema)?.bins);
                locked(histogram).add(values, bins);
            }
            Ok(())
        })?;
        let histograms = histograms.into_iter().map(unlocked).filter(|each| !self.keys.is_empty() || each.has_values());
        let description = Description::new(summary, histograms.collect());
        let mut chart = run.output.open()?;
        chart.write(description.to_svg().as_bytes())?;
        chart.commit().map(|()| description)
    }

    /// The usual keys leave out what other sizes lack.
    fn applies(&self, key: &Key, batch: &Batch) -> bool {
        let is_rated = [Computed::Rating.key(), Computed::Technique.key()].contains(key);
        !(batch.schema.is_empty() || self.keys.is_empty() && is_rated && batch.puzzles.shape() != Shape::CLASSIC)
    }
}
