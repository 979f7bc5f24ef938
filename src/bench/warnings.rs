//! Reasons to doubt a report's figures.

use super::{CorpusReport, Measurement, Report};
use crate::text::thousands;

const NOISY_SPREAD: f64 = 0.10;

/// A steady disturbance leaves the spread small, but keeps the median this far from the best.
const NOISY_MEDIAN: f64 = 1.25;

const FEWEST_ROUNDS: usize = 3;

/// The share of a whole process's time that its start-up may take.
const MOST_START_UP: f64 = 0.1;

pub(super) fn about(report: &Report) -> Vec<String> {
    let mut warnings = Vec::new();
    if cfg!(debug_assertions) {
        warnings.push("this is a debug build, so its times mean little; use a release build".to_owned());
    }
    let cores = report.machine.cores;
    if let Some(threads) = report.measurements().filter_map(|result| result.threads).max().filter(|&it| it > cores) {
        warnings.push(format!("{threads} threads had to share {cores} cores"));
    }
    warnings.extend(report.corpora.iter().flat_map(|corpus| about_corpus(corpus, report.rounds as usize)));
    warnings
}

fn about_corpus(corpus: &CorpusReport, rounds: usize) -> Vec<String> {
    let mut warnings = Vec::new();
    let mut warn = |applies: &dyn Fn(&Measurement) -> bool, problem: &str, remedy: &str| {
        let names: Vec<_> = corpus.results.iter().filter(|it| applies(it)).map(|it| it.contestant.as_str()).collect();
        if !names.is_empty() {
            warnings.push(format!("{}: {problem} for {}; {remedy}", corpus.name, names.join(", ")));
        }
    };
    let start_up_share = |result: &Measurement| Some(result.start_up_ns? / (result.best_ns? * corpus.puzzles as f64));
    warn(&is_noisy, "noisy timings", "close other programs, or run more rounds");
    warn(
        &|result| result.finished == corpus.puzzles && result.rounds < rounds.min(FEWEST_ROUNDS),
        "too few rounds",
        "raise the budget",
    );
    warn(
        &|result| start_up_share(result).is_some_and(|share| share > MOST_START_UP),
        "start-up is much of the time",
        "use a longer file",
    );
    if corpus.confirmed < corpus.puzzles {
        let (name, count) = (&corpus.name, thousands((corpus.puzzles - corpus.confirmed) as u64));
        warnings
            .push(format!("{name}: {count} of the statuses were checked against lanes alone; bitmask was too slow"));
    }
    warnings
}

fn is_noisy(result: &Measurement) -> bool {
    result.spread.is_some_and(|spread| spread > NOISY_SPREAD)
        || result.median_ns.zip(result.best_ns).is_some_and(|(median, best)| median > NOISY_MEDIAN * best)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{bench::Contestant, solver::Naive};

    #[test]
    fn scattered_or_mostly_slowed_rounds_are_noisy() {
        let noisy =
            |times: [f64; 5]| is_noisy(&Measurement::new(&Contestant::solver("", || Naive), 1, 5, times.into()));
        assert!(!noisy([100.0, 101.0, 102.0, 103.0, 500.0]));
        assert!(noisy([100.0, 102.0, 110.0, 120.0, 125.0]));
        assert!(noisy([100.0, 150.0, 150.0, 150.0, 150.0]));
    }
}
