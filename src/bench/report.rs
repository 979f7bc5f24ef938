//! What a benchmark found. The fields are the keys of its JSON form.

use serde::{Deserialize, Serialize};

use super::{Contestant, Machine, Options, Timing, statistics::Sorted};

pub(super) const FORMAT_VERSION: u32 = 1;

/// The results of a benchmark, and the conditions under which it ran.
///
/// With the `cli` feature it prints as a table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The version of this layout. Fields may be added without a new one.
    pub format_version: u32,
    /// The version of sudolane.
    pub version: String,
    /// The hardware.
    pub machine: Machine,
    /// The rounds that were asked for.
    pub rounds: u32,
    /// The time that each contestant had on each corpus.
    pub budget_seconds: f64,
    /// Whether solvers stopped at the first solution.
    pub first: bool,
    /// The seed of the symmetries, if the puzzles were shuffled.
    pub shuffle: Option<u64>,
    /// The contestant that ratios refer to.
    pub baseline: String,
    /// The results on each corpus.
    pub corpora: Vec<CorpusReport>,
    /// Reasons to doubt the figures, such as noise.
    pub warnings: Vec<String>,
}

/// The results on one corpus.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CorpusReport {
    /// Its name.
    pub name: String,
    /// Its size.
    pub puzzles: usize,
    /// A hash of the puzzles before any shuffle.
    pub fingerprint: String,
    /// The puzzles whose expected status both reference solvers found. The rest rely on the lane solver alone.
    pub confirmed: usize,
    /// One for each contestant, in order.
    pub results: Vec<Measurement>,
}

/// One contestant on one corpus. Times are for one puzzle, in nanoseconds; they are `None` if it finished none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Measurement {
    /// Its name.
    pub contestant: String,
    /// What was on the clock.
    pub timing: Timing,
    /// Its threads, if they are known.
    pub threads: Option<usize>,
    /// The puzzles, from the first on, that it got through within the budget. Every figure covers only these.
    pub finished: usize,
    /// How many of those it left undecided.
    pub undecided: usize,
    /// The rounds that it ran in. With none, the times are those of a single pass with no warm-up.
    pub rounds: usize,
    /// The rate in its best round.
    pub puzzles_per_second: Option<f64>,
    /// The time in its best round.
    pub best_ns: Option<f64>,
    /// The median time over the rounds.
    pub median_ns: Option<f64>,
    /// The interquartile range of the times, as a fraction of the median. It takes two rounds.
    pub spread: Option<f64>,
    /// A whole process's least user and system time, on all its threads.
    pub cpu_ns: Option<f64>,
    /// A whole process's time on an empty file.
    pub start_up_ns: Option<f64>,
    /// The mean number of guesses. External programs do not tell.
    pub guesses_per_puzzle: Option<f64>,
    /// The fraction of the puzzles that it solved with no guess.
    pub no_guess_share: Option<f64>,
    /// Its best speed over the baseline's. There is none if either left a puzzle undecided.
    pub ratio: Option<f64>,
    /// Its median speed over the baseline's.
    pub median_ratio: Option<f64>,
    /// Whether the ratios set an in-memory time against a whole-process one.
    pub mixed_ratio: bool,
    /// Whether the ratios rest on a run that the budget stopped, its own or the baseline's.
    pub partial_ratio: bool,
    /// The gain in best speed since an earlier report, as a fraction; see [`Report::compare_with`].
    pub change: Option<f64>,
    /// The times of puzzles solved one at a time, if they were asked for.
    pub latency: Option<Latency>,
    /// Whether a library gave the right counts for some ambiguous and unsolvable grids.
    pub proves_uniqueness: Option<bool>,
    /// The wrong answer, crash or hang that put it out, with the line and the cause. It then has no figures.
    pub failure: Option<String>,
}

/// The times of puzzles solved one at a time, in nanoseconds. Each includes one reading of the clock.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Latency {
    /// How many puzzles, from the first on, were timed within the budget.
    pub puzzles: usize,
    /// The median.
    pub p50_ns: f64,
    /// The 90th percentile.
    pub p90_ns: f64,
    /// The 99th percentile.
    pub p99_ns: f64,
    /// The longest.
    pub max_ns: f64,
    /// The few slowest rows, slowest first.
    pub slowest: Vec<SlowRow>,
}

/// A puzzle that took long.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SlowRow {
    /// Its line in the corpus.
    pub line: u64,
    /// Its time in nanoseconds.
    pub ns: f64,
}

impl Report {
    pub(super) fn new(options: &Options, baseline: &str) -> Report {
        Report {
            format_version: FORMAT_VERSION,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            machine: Machine::detect(),
            rounds: options.rounds,
            budget_seconds: options.budget.as_secs_f64(),
            first: options.first,
            shuffle: options.shuffle,
            baseline: baseline.to_owned(),
            corpora: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Every [failure](Measurement::failure). There is none if all answers were right.
    pub fn failures(&self) -> impl Iterator<Item = &str> {
        self.measurements().filter_map(|result| result.failure.as_deref())
    }

    pub(super) fn measurements(&self) -> impl Iterator<Item = &Measurement> {
        self.corpora.iter().flat_map(|corpus| &corpus.results)
    }
}

impl CorpusReport {
    pub(super) fn set_ratios(&mut self, baseline: usize) {
        let baseline = self.results[baseline].clone();
        let speedup = |theirs: Option<f64>, ours: Option<f64>| Some(theirs? / ours?);
        for result in self.results.iter_mut().filter(|result| result.is_comparable() && baseline.is_comparable()) {
            result.ratio = speedup(baseline.best_ns, result.best_ns);
            result.median_ratio = speedup(baseline.median_ns, result.median_ns);
            result.mixed_ratio = result.timing != baseline.timing;
            result.partial_ratio = result.finished.min(baseline.finished) < self.puzzles;
        }
    }
}

impl Measurement {
    /// `times` has the nanoseconds per puzzle of each pass.
    pub(super) fn new(contestant: &Contestant, finished: usize, rounds: usize, times: Vec<f64>) -> Measurement {
        let times = Sorted::new(times);
        let best_ns = times.as_ref().map(|times| times.quantile(0.0));
        Measurement {
            contestant: contestant.name.clone(),
            timing: contestant.timing(),
            threads: contestant.threads,
            finished,
            undecided: 0,
            rounds,
            puzzles_per_second: best_ns.map(|time| 1e9 / time),
            best_ns,
            median_ns: times.as_ref().map(|times| times.quantile(0.5)),
            spread: times.and_then(|times| times.spread()),
            cpu_ns: None,
            start_up_ns: None,
            guesses_per_puzzle: None,
            no_guess_share: None,
            ratio: None,
            median_ratio: None,
            mixed_ratio: false,
            partial_ratio: false,
            change: None,
            latency: None,
            proves_uniqueness: None,
            failure: None,
        }
    }

    /// Giving up is quick, so the speed of a solver that does it says nothing beside another's.
    pub(super) fn is_comparable(&self) -> bool {
        self.finished > 0 && self.undecided == 0
    }
}
