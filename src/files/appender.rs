//! Filling a new file in the way that costs the kernel least.

use std::{
    fs::File,
    io::{self, IoSlice, Seek, SeekFrom, Write},
};

/// Writes end at multiples of this, so that the page cache can use large folios.
const ALIGNMENT: usize = 128 << 10;

/// The most that is reserved beyond the end of the file.
const MAX_RESERVE: u64 = 32 << 20;

pub(super) struct Appender {
    file: File,
    /// What has come since the last boundary.
    tail: Vec<u8>,
    length: u64,
    reserved: u64,
}

impl Appender {
    pub fn new(file: File) -> Appender {
        Appender { file, tail: Vec::new(), length: 0, reserved: 0 }
    }

    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        let waiting = self.tail.len() + bytes.len();
        let (now, later) = bytes.split_at(bytes.len().saturating_sub(waiting % ALIGNMENT));
        if !now.is_empty() {
            self.length += (self.tail.len() + now.len()) as u64;
            if self.length > self.reserved {
                let end = self.length + self.length.min(MAX_RESERVE);
                reserve(&self.file, std::mem::replace(&mut self.reserved, end)..end);
            }
            let written = self.file.write_vectored(&[IoSlice::new(&self.tail), IoSlice::new(now)]).unwrap_or(0);
            // After a short write or a failed one, these finish it or give the cause.
            self.file.write_all(self.tail.get(written..).unwrap_or_default())?;
            self.file.write_all(&now[written.saturating_sub(self.tail.len())..])?;
            self.tail.clear();
        }
        self.tail.extend_from_slice(later);
        Ok(())
    }

    /// Writes what is waiting, and gives back what was reserved.
    pub fn finish(&mut self) -> io::Result<()> {
        self.file.write_all(&self.tail)?;
        self.length += std::mem::take(&mut self.tail).len() as u64;
        self.file.set_len(self.length)
    }

    /// Writes over the first bytes.
    pub fn rewrite_start(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.finish().and_then(|()| self.file.rewind()).and_then(|()| self.file.write_all(bytes))?;
        self.file.seek(SeekFrom::End(0)).map(drop)
    }
}

/// ext4 otherwise books each block by itself, which takes as long as the copying. Elsewhere this gains nothing.
#[cfg(target_os = "linux")]
fn reserve(file: &File, range: std::ops::Range<u64>) {
    use rustix::fs::{FallocateFlags, fallocate, fstatfs};
    if fstatfs(file).is_ok_and(|system| system.f_type == 0xef53) {
        // On a disk that is nearly full, the write itself may still fit.
        _ = fallocate(file, FallocateFlags::KEEP_SIZE, range.start, range.end - range.start);
    }
}

#[cfg(not(target_os = "linux"))]
fn reserve(_: &File, _: std::ops::Range<u64>) {}

#[test]
fn pieces_of_any_size_make_the_file() {
    let bytes: Vec<u8> = (0..5 * ALIGNMENT + 7).map(|at| (at % 251) as u8).collect();
    for size in [1000, ALIGNMENT - 1, ALIGNMENT, ALIGNMENT + 1, 3 * ALIGNMENT + 5] {
        let (file, path) = tempfile::NamedTempFile::new().unwrap().into_parts();
        let mut appender = Appender::new(file);
        for piece in bytes.chunks(size) {
            appender.append(piece).unwrap();
        }
        appender.finish().unwrap();
        assert!(std::fs::read(&path).unwrap() == bytes, "{size}");
    }
}
