//! Seeded randomness that is the same on every platform and in every release.

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng as _, SeedableRng},
};

/// What a stream is for. Two uses of one seed share nothing. The numbers are part of the seeded output.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Symmetry = 1,
    Generate = 2,
    Minimize = 3,
    Mine = 4,
    Trace = 16,
}

/// One of the independent streams that a seed gives. Sampling is done here, and not by `rand`, which may change
/// its methods between versions.
pub(crate) struct Random(ChaCha8Rng);

impl Random {
    pub(crate) fn new(purpose: Purpose, seed: u64, index: u64) -> Random {
        Random::for_options(purpose, seed, 0, index)
    }

    /// A stream that is also kept apart from those of other options, by a digest of them.
    pub(crate) fn for_options(purpose: Purpose, seed: u64, digest: u64, index: u64) -> Random {
        let mut key = [0; 32];
        key[16..24].copy_from_slice(&digest.to_le_bytes());
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8] = purpose as u8;
        let mut stream = ChaCha8Rng::from_seed(key);
        stream.set_stream(index);
        Random(stream)
    }

    /// A number from 0 to `bound - 1`. The bias is at most `bound` in 2^32.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
