//! How much work to put in a task.
//!
//! Large tasks keep the lanes full and the overhead low. Small ones keep every core busy to the end. What is large
//! depends on the puzzles, by a factor of a million, so tasks are sized by the time that earlier ones took.

use std::{
    ops::RangeInclusive,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::{Duration, Instant},
};

const SHORTEST_SECONDS: f64 = 0.001;
const LONGEST_SECONDS: f64 = 0.025;

/// Where the end is not in sight, a task takes at most this share of the time so far.
const SHARE_OF_ELAPSED: f64 = 1.0 / 24.0;

/// Work is counted in units, which are bytes or indices.
pub(super) struct Pace {
    started: Instant,
    threads: usize,
    first: usize,
    bounds: RangeInclusive<usize>,
    /// The bits of an `f64`, which is 0 until a task has been timed.
    seconds_per_unit: AtomicU64,
}

impl Pace {
    pub fn new(threads: usize, first: usize, bounds: RangeInclusive<usize>) -> Pace {
        Pace { started: Instant::now(), threads, first, bounds, seconds_per_unit: AtomicU64::new(0) }
    }

    pub fn record(&self, units: usize, time: Duration) {
        let (old, new) = (f64::from_bits(self.seconds_per_unit.load(Relaxed)), time.as_secs_f64() / units as f64);
        if units > 0 {
            self.seconds_per_unit.store(if old == 0.0 { new } else { old.midpoint(new) }.to_bits(), Relaxed);
        }
    }

    /// The size of the next task. `remaining` is all the work that is left, if that is known.
    pub fn units(&self, remaining: Option<u64>) -> usize {
        let cost = f64::from_bits(self.seconds_per_unit.load(Relaxed));
        let seconds = match remaining {
            _ if self.threads == 1 => LONGEST_SECONDS,
            Some(remaining) => remaining as f64 * cost / (3 * self.threads) as f64,
            None => self.started.elapsed().as_secs_f64() * SHARE_OF_ELAPSED,
        };
        let units =
            if cost == 0.0 { self.first } else { (seconds.clamp(SHORTEST_SECONDS, LONGEST_SECONDS) / cost) as usize };
        units.clamp(*self.bounds.start(), *self.bounds.end())
    }

    pub fn most_units(&self) -> usize {
        *self.bounds.end()
    }
}
