//! Telling the user, early in a run that will take long, how it could be quick.

use std::time::Instant;

use crate::{commands::Run, pipeline::Progress};

const BE_QUICK: &str =
    "note: hard puzzles take long to rate. With --max-rating 7.4, which leaves those without a rating, this is quick";

/// Below this many rows a second on each thread, the time goes into forcing chains.
const SLOW_RATE: f64 = 2000.0;
/// The time after which the pace is judged, and the least time left that is worth a word.
const PATIENCE_SECONDS: f64 = 1.0;
const LONG_SECONDS: f64 = 5.0;
/// From a pipe, fewer rows than this may only mean that someone is typing them.
const STREAM_ROWS: u64 = 20;

/// For a run that rates on the whole scale.
pub(super) fn mention_max_rating(run: Run<'_>) -> Run<'_> {
    let (started, threads, mut has_told) = (Instant::now(), run.threads, false);
    run.also_on_progress(move |progress| {
        if !has_told && will_take_long(progress, started.elapsed().as_secs_f64(), threads) {
            super::tell(BE_QUICK);
            has_told = true;
        }
    })
}

fn will_take_long(Progress { rows, fraction }: Progress, seconds: f64, threads: usize) -> bool {
    let is_slow = seconds >= PATIENCE_SECONDS && (rows as f64) < SLOW_RATE * seconds * threads as f64;
    is_slow
        && match fraction {
            Some(done) => seconds * (1.0 - done) >= LONG_SECONDS * done,
            None => rows >= STREAM_ROWS,
        }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_slow_run_with_much_left_is_advised() {
        let is_advised = |rows, fraction, seconds| will_take_long(Progress { rows, fraction }, seconds, 2);
        assert!(is_advised(80, Some(0.02), 1.5) && is_advised(80, None, 1.5));
        assert!(!is_advised(8, Some(0.002), 0.2), "too early to tell");
        assert!(!is_advised(80, Some(0.8), 1.5), "nearly done");
        assert!(!is_advised(500_000, Some(0.01), 1.5), "many easy puzzles");
        assert!(!is_advised(1, None, 60.0), "typed by hand");
    }
}
