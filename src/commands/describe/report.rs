//! The histograms of a dataset, for the terminal, as JSON and as a chart.

use std::{collections::BTreeMap, fmt};

use serde_json::value::to_raw_value;

use super::{ROWS, histogram::Histogram};
use crate::{
    chart::{Chart, Colour},
    pipeline::Summary,
    text::{bar, plural, printable, share, thousands},
};

/// The widest name of a bar in the terminal.
const NAME_WIDTH: usize = 30;

/// What [`Describe`](super::Describe) found. It prints as the command line shows it.
#[derive(Clone, Debug)]
pub struct Description {
    summary: Summary,
    histograms: Vec<Histogram>,
}

impl Description {
    pub(super) fn new(mut summary: Summary, histograms: Vec<Histogram>) -> Description {
        let by_name: BTreeMap<_, _> = histograms.iter().map(|histogram| (&histogram.name, histogram)).collect();
        summary.bulky_extras.insert("histograms", to_raw_value(&by_name).expect("it is plain data").into());
        summary.add(ROWS, 0);
        Description { summary, histograms }
    }

    /// The malformed rows, and the time. Its JSON is the whole report.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The number of rows that passed the filters.
    pub fn rows(&self) -> u64 {
        self.summary.get(ROWS)
    }

    /// Each value or bin of a key in order, with its number of rows. `None` stands for the rows that have no value.
    /// It is empty for a key that was not asked for.
    pub fn histogram(&self, key: &str) -> Vec<(Option<String>, u64)> {
        self.histograms
            .iter()
            .find(|histogram| histogram.name == key)
            .into_iter()
            .flat_map(Histogram::entries)
            .collect()
    }

    /// A bar chart with a panel for each key, as an SVG image.
    pub fn to_svg(&self) -> String {
        let panels: Vec<_> = self.histograms.iter().map(Histogram::bars).collect();
        let mut chart = Chart::new(&self.heading(), panels.iter().flatten().map(|bar| &bar.0));
        for (histogram, bars) in self.histograms.iter().zip(&panels) {
            chart.panel(&histogram.name, "");
            let most = bars.iter().map(|bar| bar.1).fold(1, u64::max);
            for (name, count) in bars {
                chart.row(name);
                chart.bar(*count as f64 / most as f64, Colour::Blue, false, [&thousands(*count), &self.share(*count)]);
            }
        }
        chart.finish("Histograms of a Sudoku dataset")
    }

    fn heading(&self) -> String {
        match self.summary.puzzles() {
            all if all == self.rows() => plural(all, "row"),
            all => format!("{} of {}", thousands(self.rows()), plural(all, "row")),
        }
    }

    fn share(&self, count: u64) -> String {
        share(count as f64 / self.rows().max(1) as f64)
    }
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.heading())?;
        for histogram in &self.histograms {
            let bars: Vec<_> =
                histogram.bars().into_iter().map(|bar| (printable(&bar.0).into_owned(), bar.1)).collect();
            let width = bars.iter().map(|bar| bar.0.chars().count()).fold(8, usize::max).min(NAME_WIDTH);
            let most = bars.iter().map(|bar| bar.1).fold(0, u64::max);
            writeln!(f, "\n{}", printable(&histogram.name))?;
            for (name, count) in bars {
                let line = format!("{:>11} {:>6}  {}", thousands(count), self.share(count), bar(count, most));
                writeln!(f, "  {name:<width$.width$} {}", line.trim_end())?;
            }
        }
        Ok(())
    }
}
