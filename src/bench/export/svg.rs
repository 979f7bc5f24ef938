//! A bar chart with a panel for each corpus.

use super::{
    figures::{self, MIXED_MARK, PARTIAL_MARK, UNPROVEN_MARK, count, counted, share},
    sections::conditions,
};
use crate::{
    bench::{CorpusReport, Measurement, Report, Timing},
    chart::{Chart, Colour},
};

impl Report {
    /// A bar chart of puzzles per second, as an SVG image.
    pub fn to_svg(&self) -> String {
        let mut chart = Chart::new("Puzzles per second", self.measurements().map(|result| &result.contestant));
        let is_used = |timing: &Timing| self.measurements().any(|result| result.timing == *timing);
        let timings = [Timing::InMemory, Timing::WholeProcess].into_iter().filter(is_used);
        chart.legend(timings.map(|timing| (colour(timing), timing.to_string())));
        for corpus in &self.corpora {
            panel(corpus, &mut chart);
        }
        chart.footnotes(&footnotes(self));
        chart.finish("Puzzles per second for each Sudoku solver")
    }
}

fn panel(corpus: &CorpusReport, chart: &mut Chart) {
    chart.panel(&corpus.name, &counted(corpus.puzzles, "puzzle"));
    let fastest = corpus.results.iter().filter_map(rate).fold(0.0, f64::max);
    for result in &corpus.results {
        chart.row(&result.contestant);
        let Some(rate) = rate(result) else {
            chart.excuse(&excuse(result, corpus.puzzles));
            continue;
        };
        let is_partial = result.finished < corpus.puzzles;
        let figure = figures::rate(result, corpus.puzzles).unwrap_or_default();
        let ratio = figures::ratio(result).unwrap_or_default();
        chart.bar(rate / fastest, colour(result.timing), is_partial, [&figure, &ratio]);
    }
}

fn footnotes(report: &Report) -> Vec<String> {
    let [hardware, task] = conditions(report);
    let mut notes = vec![format!("{task}. Each panel has its own scale.")];
    if report.measurements().any(|result| result.ratio.is_some()) {
        notes.push(format!("Ratios are to {}.", Chart::short_name(&report.baseline)));
    }
    if report.measurements().any(|result| result.mixed_ratio) {
        notes.push(format!("{MIXED_MARK} Not like for like: an in-memory time against a whole process."));
    }
    let is_stopped = |it: &CorpusReport| it.results.iter().any(|result| (1..it.puzzles).contains(&result.finished));
    if report.corpora.iter().any(is_stopped) {
        let budget = report.budget_seconds;
        notes.push(format!(
            "{PARTIAL_MARK} Rests on a run that was stopped after {budget} s, part-way through the file."
        ));
    }
    if report.measurements().any(|result| result.proves_uniqueness == Some(false)) {
        notes.push(format!("{UNPROVEN_MARK} Does not prove uniqueness."));
    }
    notes.push(hardware);
    notes
}

/// A solver that gave up gets no bar, or it would often have the longest.
fn rate(result: &Measurement) -> Option<f64> {
    result.puzzles_per_second.filter(|_| result.is_comparable())
}

fn excuse(result: &Measurement, puzzles: usize) -> String {
    match result.finished {
        _ if result.failure.is_some() => "failed".to_owned(),
        0 => "finished no puzzle in time".to_owned(),
        finished if finished < puzzles => {
            format!("left {} of the first {} undecided", count(result.undecided), count(finished))
        }
        _ => format!("left {} undecided", share(result.undecided as f64 / puzzles as f64)),
    }
}

fn colour(timing: Timing) -> Colour {
    match timing {
        Timing::InMemory => Colour::Blue,
        Timing::WholeProcess => Colour::Orange,
    }
}
