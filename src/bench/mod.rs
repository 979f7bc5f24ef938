//! A fair comparison of solvers: interleaved rounds after a warm-up, with every answer verified.
//!
//! ```
//! use sudolane::{Bitmask, Lanes, bench};
//!
//! let puzzle = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9".parse()?;
//! let corpora = [bench::Corpus::new("one puzzle", vec![puzzle])];
//! let contestants =
//!     [bench::Contestant::solver("bitmask", || Bitmask), bench::Contestant::solver("lanes", Lanes::default)];
//!
//! let report = bench::run(&corpora, &contestants, &bench::Options::default())?;
//! assert_eq!(report.corpora[0].results[1].finished, 1);
//! println!("{}", report.to_markdown());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod compare;
mod contestant;
mod corpus;
mod export;
mod external;
mod in_memory;
mod judge;
mod latency;
mod machine;
mod report;
mod rounds;
mod statistics;
mod team;
mod trial;
mod warm_up;
mod warnings;
mod workload;

use std::time::Duration;

pub use contestant::{Contestant, Timing};
pub use corpus::Corpus;
#[cfg(feature = "cli")]
pub(crate) use external::quote;
pub use machine::Machine;
pub use report::{CorpusReport, Latency, Measurement, Report, SlowRow};

use crate::{Error, Limits, Shape, error::Result};

/// How to run a benchmark. Start from the default and set the fields that should differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The timed rounds after the warm-up; 15 by default. A contestant runs in as many as its budget allows,
    /// and never in more than 100 for each second of it, or 150 if that is more.
    pub rounds: u32,
    /// The time that each contestant gets on each corpus, warm-up included; 3 seconds by default.
    pub budget: Duration,
    /// Stop at the first solution, and do not prove uniqueness.
    pub first: bool,
    /// Rearrange each puzzle by a random symmetry from this seed.
    pub shuffle: Option<u64>,
    /// Also time the puzzles one at a time on each single-threaded solver, which gets a second budget for it.
    pub latency: bool,
    /// The contestant that ratios refer to. By default, the first external program, or else the first contestant.
    pub baseline: Option<String>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            rounds: 15,
            budget: Duration::from_secs(3),
            first: false,
            shuffle: None,
            latency: false,
            baseline: None,
        }
    }
}

impl Options {
    fn limits(&self) -> Limits {
        Limits::default().first(self.first)
    }
}

/// Times every contestant on every corpus.
///
/// # Errors
/// [`ErrorKind::WrongAnswer`](crate::ErrorKind::WrongAnswer) at the first wrong answer, naming the corpus, line,
/// contestant and cause. Other kinds for an empty corpus, a name used twice, an unknown baseline, or an external
/// program that fails.
pub fn run(corpora: &[Corpus], contestants: &[Contestant], options: &Options) -> Result<Report> {
    run_watched(corpora, contestants, options, &())
}

/// Follows a run, and may end it.
pub(crate) trait Watcher: Sync {
    fn announce(&self, _corpus: &str, _stage: &str) {}

    /// An error ends the run. It is asked many times a second.
    fn may_go_on(&self) -> Result<()> {
        Ok(())
    }
}

impl Watcher for () {}

pub(crate) fn run_watched(
    corpora: &[Corpus],
    contestants: &[Contestant],
    options: &Options,
    watcher: &dyn Watcher,
) -> Result<Report> {
    check(corpora, contestants, options)?;
    let baseline = find_baseline(contestants, options)?;
    let mut report = Report::new(options, &contestants[baseline].name);
    for corpus in corpora {
        let mut measured = rounds::measure(corpus, contestants, options, watcher)?;
        measured.set_ratios(baseline);
        report.corpora.push(measured);
    }
    report.warnings = warnings::about(&report);
    Ok(report)
}

fn check(corpora: &[Corpus], contestants: &[Contestant], options: &Options) -> Result<()> {
    if corpora.is_empty() || contestants.is_empty() {
        return Err(Error::usage("a benchmark needs at least one set of puzzles and one contestant"));
    }
    if options.rounds == 0 || options.budget.is_zero() {
        return Err(Error::usage("a benchmark needs at least one round and a budget above zero"));
    }
    if let Some(empty) = corpora.iter().find(|corpus| corpus.puzzles.is_empty()) {
        return Err(Error::input(&empty.name, "there is no puzzle to time"));
    }
    let other_size = corpora.iter().find(|corpus| corpus.puzzles.shape() != Shape::CLASSIC);
    if let Some((corpus, contestant)) = other_size.zip(contestants.iter().find(|each| each.takes_only_classic())) {
        let (shape, name) = (corpus.puzzles.shape(), &contestant.name);
        return Err(Error::input(&corpus.name, format_args!("these puzzles are {shape}, and {name} takes only 9x9")));
    }
    for (index, Contestant { name, .. }) in contestants.iter().enumerate() {
        if contestants[..index].iter().any(|earlier| earlier.name == *name) {
            return Err(Error::usage(format!("two contestants are named {name:?}")));
        }
    }
    Ok(())
}

fn find_baseline(contestants: &[Contestant], options: &Options) -> Result<usize> {
    let Some(name) = &options.baseline else {
        return Ok(contestants.iter().position(|contestant| contestant.timing() == Timing::WholeProcess).unwrap_or(0));
    };
    contestants.iter().position(|contestant| contestant.name == *name).ok_or_else(|| {
        let names: Vec<_> = contestants.iter().map(|contestant| contestant.name.as_str()).collect();
        Error::usage(format!("the baseline {name:?} is not a contestant; choose from {}", names.join(", ")))
    })
}
