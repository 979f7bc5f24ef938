//! Telling whether some bytes have changed.

use std::io::{self, BufReader, Read, Write};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

/// Checkpoints store this, so its fields are a file format.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fingerprint {
    pub bytes: u64,
    xxh3: String,
}

/// The length and the hash of all that has been written to it.
#[derive(Default)]
pub(crate) struct Digest {
    pub bytes: u64,
    hasher: Xxh3,
}

impl Digest {
    pub fn of(reader: impl Read) -> io::Result<Digest> {
        let mut digest = Digest::default();
        io::copy(&mut BufReader::with_capacity(1 << 18, reader), &mut digest)?;
        Ok(digest)
    }

    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint { bytes: self.bytes, xxh3: format!("{:016x}", self.hasher.digest()) }
    }
}

impl Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes += bytes.len() as u64;
        self.hasher.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
