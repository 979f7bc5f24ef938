//! How far the reading of one input has got.

use std::{
    io::{self, Read, Seek, SeekFrom},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

#[derive(Default)]
pub(crate) struct Meter {
    pub(super) packed: AtomicU64,
    pub(super) unpacked: AtomicU64,
    pub(super) used: AtomicU64,
}

impl Meter {
    /// About how many of the input's own bytes have been handed out.
    pub fn position(&self) -> f64 {
        let [packed, unpacked, used] = [&self.packed, &self.unpacked, &self.used].map(|count| count.load(Relaxed));
        packed as f64 * used as f64 / unpacked.max(1) as f64
    }

    /// Sets the position, for a file that is not read from its start to its end.
    #[cfg(feature = "parquet")]
    pub fn reach(&self, position: f64) {
        for count in [&self.packed, &self.unpacked] {
            count.store(1, Relaxed);
        }
        self.used.store(position as u64, Relaxed);
    }
}

/// Adds what is read to one of a meter's counts.
pub(super) struct Metered<R>(R, Arc<Meter>, fn(&Meter) -> &AtomicU64);

impl<R> Metered<R> {
    pub fn packed(bytes: R, meter: &Arc<Meter>) -> Metered<R> {
        Metered(bytes, Arc::clone(meter), |meter| &meter.packed)
    }

    pub fn unpacked(bytes: R, meter: &Arc<Meter>) -> Metered<R> {
        Metered(bytes, Arc::clone(meter), |meter| &meter.unpacked)
    }
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| _ = self.2(&self.1).fetch_add(count as u64, Relaxed))
    }
}

impl<R: Seek> Seek for Metered<R> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.0.seek(position)
    }
}
