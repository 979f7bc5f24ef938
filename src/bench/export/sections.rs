//! What the terminal table and the Markdown both say. Names are not yet escaped.

use super::figures::{self, MIXED_MARK, PARTIAL_MARK, UNPROVEN_MARK, count, counted, rounded, share, time};
use crate::bench::{CorpusReport, Latency, Measurement, Report, Timing};

pub(super) struct Section {
    pub title: String,
    pub columns: Vec<Column>,
    pub notes: Vec<String>,
}

pub(super) struct Column {
    /// The heading comes first.
    pub cells: Vec<String>,
    pub is_numeric: bool,
}

impl Section {
    /// The headings, then the rows.
    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = &str>> {
        (0..self.columns[0].cells.len()).map(|row| self.columns.iter().map(move |column| column.cells[row].as_str()))
    }
}

fn words<T>(heading: &str, rows: &[T], cell: impl Fn(&T) -> String) -> Column {
    Column { cells: [heading.to_owned()].into_iter().chain(rows.iter().map(cell)).collect(), is_numeric: false }
}

fn numbers<T>(heading: &str, rows: &[T], cell: impl Fn(&T) -> Option<String>) -> Column {
    Column { is_numeric: true, ..words(heading, rows, |row| cell(row).unwrap_or_else(|| "-".to_owned())) }
}

/// The hardware, then the task.
pub(super) fn conditions(report: &Report) -> [String; 2] {
    let Report { version, machine, .. } = report;
    let task = if report.first { "First solution only" } else { "Uniqueness proven" };
    // Whether another program proves uniqueness cannot be seen from its output.
    let is_in_doubt = |it: &Measurement| it.timing == Timing::WholeProcess || it.proves_uniqueness == Some(false);
    let whose = if report.measurements().any(is_in_doubt) { " in sudolane" } else { "" };
    let shuffled = report.shuffle.map_or(String::new(), |seed| format!(", shuffled with seed {seed}"));
    [
        format!("sudolane {version} on {} ({}, {})", machine.cpu, counted(machine.cores, "core"), machine.simd),
        format!("{task}{whose}{shuffled}; best of up to {}", counted(report.rounds as usize, "round")),
    ]
}

pub(super) fn sections(report: &Report) -> Vec<Section> {
    report.corpora.iter().flat_map(|corpus| [Some(throughput(report, corpus)), latency(corpus)]).flatten().collect()
}

fn throughput(report: &Report, corpus: &CorpusReport) -> Section {
    let results = &corpus.results[..];
    let mut title = format!("{}: {}", corpus.name, counted(corpus.puzzles, "puzzle"));
    let mut columns = vec![words("contestant", results, |it| it.contestant.clone())];
    match results.first().filter(|first| results.iter().all(|result| result.timing == first.timing)) {
        Some(first) => title += &format!(", {}", first.timing),
        None => columns.push(words("timing", results, |it| it.timing.to_string())),
    }
    columns.extend([
        numbers("puzzles/s", results, |it| figures::rate(it, corpus.puzzles)),
        numbers("best", results, |it| it.best_ns.map(time)),
        numbers("median", results, |it| it.median_ns.map(time)),
        numbers("spread", results, |it| Some(format!("{:.1}%", 100.0 * it.spread?))),
    ]);
    if results.iter().any(|result| result.cpu_ns.is_some()) {
        columns.push(numbers("CPU", results, |it| it.cpu_ns.map(time)));
    }
    columns.extend([
        numbers("guesses", results, |it| it.guesses_per_puzzle.map(rounded)),
        numbers("no guess", results, |it| it.no_guess_share.map(share)),
        numbers(&format!("vs {}", report.baseline), results, figures::ratio),
    ]);
    if results.iter().any(|result| result.change.is_some()) {
        columns.push(numbers("change", results, |it| Some(format!("{:+.1}%", 100.0 * it.change?))));
    }
    Section { title, columns, notes: notes(report, corpus) }
}

fn notes(report: &Report, corpus: &CorpusReport) -> Vec<String> {
    let mut notes = Vec::new();
    if corpus.results.iter().any(|result| result.mixed_ratio) {
        notes.push(format!("{MIXED_MARK} Not like for like: an in-memory time against a whole process."));
    }
    let budget = report.budget_seconds;
    for Measurement { contestant: name, finished, undecided, proves_uniqueness, failure, .. } in &corpus.results {
        if let Some(failure) = failure {
            notes.push(failure.clone());
        } else if *finished == 0 {
            notes.push(format!("{name} finished no puzzle in its {budget} s."));
        } else if *finished < corpus.puzzles {
            let done = counted(*finished, "puzzle");
            notes.push(format!("{PARTIAL_MARK} {name} finished only the first {done} in its {budget} s."));
        }
        if *proves_uniqueness == Some(false) {
            notes.push(format!("{UNPROVEN_MARK} {name} does not prove uniqueness, so it does less work."));
        }
        if *undecided > 0 {
            notes.push(format!("{name} left {} undecided, so it has no ratio.", counted(*undecided, "puzzle")));
        }
    }
    notes
}

fn latency(corpus: &CorpusReport) -> Option<Section> {
    let rows: Vec<_> = corpus.results.iter().filter_map(|it| Some((&it.contestant, it.latency.as_ref()?))).collect();
    let slowest = |latency: &Latency| latency.slowest.iter().map(|row| row.line.to_string()).collect::<Vec<_>>();
    let columns = vec![
        words("contestant", &rows, |(name, _)| name.to_string()),
        numbers("puzzles", &rows, |(_, it)| Some(count(it.puzzles))),
        numbers("p50", &rows, |(_, it)| Some(time(it.p50_ns))),
        numbers("p90", &rows, |(_, it)| Some(time(it.p90_ns))),
        numbers("p99", &rows, |(_, it)| Some(time(it.p99_ns))),
        numbers("max", &rows, |(_, it)| Some(time(it.max_ns))),
        words("slowest lines", &rows, |(_, it)| slowest(it).join(", ")),
    ];
    let title = format!("{}: one puzzle at a time, in memory", corpus.name);
    (!rows.is_empty()).then_some(Section { title, columns, notes: Vec::new() })
}
