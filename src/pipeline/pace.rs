//! How many rows to put in a part.
//!
//! Large parts keep the lanes full and the overhead low. Small ones keep every core busy to the end. What is large
//! depends on the puzzles, by a factor of a million, so parts are sized by the time that earlier ones took.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::{Duration, Instant},
};

const SHORTEST_SECONDS: f64 = 0.001;
const LONGEST_SECONDS: f64 = 0.025;

/// Where the end is not in sight, a part takes at most this share of the time so far.
const SHARE_OF_ELAPSED: f64 = 1.0 / 24.0;

/// A part has at most this many times the rows of the last one timed, since a few quick rows prove little.
const MAX_GROWTH: usize = 8;

const MAX_ROWS: usize = 8192;

pub(super) struct Pace {
    started: Instant,
    threads: usize,
    first: usize,
    /// The bits of an `f64`, which is 0 until a part has been timed.
    seconds_per_row: AtomicU64,
    ceiling: AtomicU64,
}

impl Pace {
    pub fn new(threads: usize, first: usize) -> Pace {
        let (seconds_per_row, ceiling) = (AtomicU64::new(0), AtomicU64::new(first as u64));
        Pace { started: Instant::now(), threads, first, seconds_per_row, ceiling }
    }

    pub fn record(&self, rows: usize, time: Duration) {
        self.ceiling.fetch_max((rows.max(self.first) * MAX_GROWTH).min(MAX_ROWS) as u64, Relaxed);
        if rows > 0 {
            let (old, new) = (f64::from_bits(self.seconds_per_row.load(Relaxed)), time.as_secs_f64() / rows as f64);
            self.seconds_per_row.store(if old == 0.0 { new } else { old.midpoint(new) }.to_bits(), Relaxed);
        }
    }

    /// The size of the next part. `remaining` is all the rows that are left, if that is known.
    pub fn rows(&self, remaining: Option<u64>) -> usize {
        let cost = f64::from_bits(self.seconds_per_row.load(Relaxed));
        let seconds = match remaining {
            _ if self.threads == 1 => LONGEST_SECONDS,
            Some(remaining) => remaining as f64 * cost / (3 * self.threads) as f64,
            None => self.started.elapsed().as_secs_f64() * SHARE_OF_ELAPSED,
        };
        let rows = seconds.clamp(SHORTEST_SECONDS, LONGEST_SECONDS) / cost;
        (rows as u64).clamp(1, self.ceiling.load(Relaxed)) as usize
    }
}
