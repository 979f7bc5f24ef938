//! How long a caller waits for one puzzle.

use std::time::{Duration, Instant};

use super::{Corpus, Latency, SlowRow, statistics::Sorted, team::Team, trial::Trial, workload::Workload};
use crate::error::Result;

/// Each puzzle keeps its best time of this many passes, so that the slowest rows are hard ones and not unlucky ones.
pub(super) const PASSES: usize = 3;
const SLOWEST_ROWS: usize = 5;

/// In nanoseconds, for the puzzles from the first on.
#[derive(Default)]
pub(super) struct BestTimes(Vec<f64>);

impl BestTimes {
    /// The first pass must note its puzzles in order.
    pub fn note(&mut self, index: usize, time: Duration) {
        let time = time.as_nanos() as f64;
        match self.0.get_mut(index) {
            Some(best) => *best = best.min(time),
            None => self.0.push(time),
        }
    }

    pub fn summarize(self, corpus: &Corpus) -> Option<Latency> {
        let mut slowest: Vec<_> = corpus.lines.iter().zip(&self.0).map(|(&line, &ns)| SlowRow { line, ns }).collect();
        slowest.sort_by(|a, b| b.ns.total_cmp(&a.ns));
        slowest.truncate(SLOWEST_ROWS);
        let puzzles = self.0.len();
        let times = Sorted::new(self.0)?;
        let [p50_ns, p90_ns, p99_ns, max_ns] = [0.5, 0.9, 0.99, 1.0].map(|fraction| times.quantile(fraction));
        Some(Latency { puzzles, p50_ns, p90_ns, p99_ns, max_ns, slowest })
    }
}

/// Times the first `finished` puzzles, each of which the solver is known to get through.
pub(super) fn measure(team: &mut Team, trial: Trial<'_>, finished: usize) -> Result<Option<Latency>> {
    let Trial { name, judge, options, watcher, .. } = trial;
    let (began, mut times) = (Instant::now(), BestTimes::default());
    for index in (0..finished).cycle().take(PASSES * finished) {
        let mut workload = Workload::new(trial.puzzles(), index..index + 1, 1);
        times.note(index, team.time(&mut workload, options.limits()));
        judge.check(name, index, &workload)?;
        watcher.may_go_on()?;
        if began.elapsed() >= options.budget {
            break;
        }
    }
    Ok(times.summarize(judge.corpus))
}
