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
mod exchange;
mod export;
mod external;
mod in_memory;
mod judge;
mod latency;
#[cfg(feature = "cli")]
mod library;
mod machine;
mod process;
mod puzzle_list;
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
pub use machine::Machine;
pub use report::{CorpusReport, Latency, Measurement, Report, SlowRow};
#[cfg(feature = "cli")]
pub(crate) use {
    library::{EntryPoint, host},
    process::quote,
};

use crate::{
    error::{Error, Result},
    solver::Limits,
};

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
    /// The contestant that ratios refer to. By default, of those that did not fail, the first external program, or
    /// else the first library, or else the first contestant.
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
/// A wrong answer puts only that contestant out, on that corpus; see [`Report::failures`].
///
/// # Errors
/// For an empty corpus, a name used twice, an unknown baseline, or an external program that cannot run.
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
    let measure = |corpus| rounds::measure(corpus, contestants, options, watcher);
    let measured = corpora.iter().map(measure).collect::<Result<Vec<_>>>()?;
    let baseline = find_baseline(contestants, &measured, options);
    let mut report = Report::new(options, &contestants[baseline].name);
    for mut corpus in measured {
        corpus.set_ratios(baseline);
        report.corpora.push(corpus);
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
    for Corpus { name, puzzles, .. } in corpora {
        if puzzles.len() == 0 {
            return Err(Error::input(name, "there is no puzzle to time"));
        }
        if let Some(refusal) = contestants.iter().find_map(|contestant| contestant.refusal(puzzles)) {
            return Err(Error::input(name, refusal));
        }
    }
    let names: Vec<_> = contestants.iter().map(|contestant| contestant.name.as_str()).collect();
    for (index, name) in names.iter().enumerate() {
        if names[..index].contains(name) {
            return Err(Error::usage(format!("two contestants are named {name:?}")));
        }
    }
    match options.baseline.as_deref() {
        Some(name) if !names.contains(&name) => {
            Err(Error::usage(format!("the baseline {name:?} is not a contestant; choose from {}", names.join(", "))))
        }
        _ => Ok(()),
    }
}

fn find_baseline(contestants: &[Contestant], measured: &[CorpusReport], options: &Options) -> usize {
    let rank = |&index: &usize| {
        let is_named = options.baseline.as_ref() == Some(&contestants[index].name);
        let has_failed = measured.iter().any(|corpus| corpus.results[index].failure.is_some());
        (!is_named, has_failed, contestants[index].rank_as_baseline())
    };
    (0..contestants.len()).min_by_key(rank).expect("there is a contestant")
}
