//! How long a caller waits for one puzzle.

use std::time::Instant;

use super::{Latency, SlowRow, statistics::Sorted, team::Team, trial::Trial, workload::Workload};
use crate::error::Result;

/// Each puzzle keeps its best time of this many passes, so that the slowest rows are hard ones and not unlucky ones.
const PASSES: usize = 3;
const SLOWEST_ROWS: usize = 5;

/// Times the first `finished` puzzles, each of which the solver is known to get through.
pub(super) fn measure(team: &mut Team, trial: Trial<'_>, finished: usize) -> Result<Latency> {
    let Trial { name, judge, options, watcher, .. } = trial;
    let (began, mut times) = (Instant::now(), Vec::<f64>::with_capacity(finished));
    for index in (0..finished).cycle().take(PASSES * finished) {
        let mut workload = Workload::new(trial.puzzles(), index..index + 1, 1);
        let time = team.time(&mut workload, options.limits()).as_nanos() as f64;
        judge.check(name, index, &workload)?;
        match times.get_mut(index) {
            Some(best) => *best = best.min(time),
            None => times.push(time),
        }
        watcher.may_go_on()?;
        if began.elapsed() >= options.budget {
            break;
        }
    }

    let mut slowest: Vec<_> = judge.corpus.lines.iter().zip(&times).map(|(&line, &ns)| SlowRow { line, ns }).collect();
    slowest.sort_by(|a, b| b.ns.total_cmp(&a.ns));
    slowest.truncate(SLOWEST_ROWS);
    let puzzles = times.len();
    let times = Sorted::new(times).expect("the first puzzle is always timed");
    let [p50_ns, p90_ns, p99_ns, max_ns] = [0.5, 0.9, 0.99, 1.0].map(|fraction| times.quantile(fraction));
    Ok(Latency { puzzles, p50_ns, p90_ns, p99_ns, max_ns, slowest })
}
