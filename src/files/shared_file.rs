//! A file that many threads read, each from a place of its own.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

/// Each clone has its own position, as those of a [`File`] do not.
#[derive(Clone)]
pub(crate) struct SharedFile {
    /// With the number of bytes that have been read from it.
    file: Arc<(File, AtomicU64)>,
    length: u64,
    position: u64,
}

impl SharedFile {
    pub fn new(file: File) -> io::Result<SharedFile> {
        Ok(SharedFile { length: file.metadata()?.len(), file: Arc::new((file, 0.into())), position: 0 })
    }

    /// Copies a stream into a temporary file, for a format that is not read from start to end.
    pub fn spool(mut stream: impl Read) -> io::Result<SharedFile> {
        let mut file = tempfile::tempfile()?;
        io::copy(&mut stream, &mut file)?;
        SharedFile::new(file)
    }

    pub fn length(&self) -> u64 {
        self.length
    }

    #[cfg(feature = "parquet")]
    pub fn share_read(&self) -> f64 {
        (self.file.1.load(Relaxed) as f64 / self.length.max(1) as f64).min(1.0)
    }

    pub fn at(&self, position: u64) -> SharedFile {
        SharedFile { position, ..self.clone() }
    }

    /// Exactly these bytes. No memory is taken for more than the file has.
    pub fn bytes(&self, start: u64, count: usize) -> io::Result<Vec<u8>> {
        if count as u64 > self.length.saturating_sub(start) {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let mut bytes = vec![0; count];
        self.at(start).read_exact(&mut bytes).map(|()| bytes)
    }
}

impl Read for SharedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = FileAt(&self.file.0, self.position.min(self.length)).read(buffer)?;
        self.file.1.fetch_add(count as u64, Relaxed);
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for SharedFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.length.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::UnexpectedEof)?;
        Ok(self.position)
    }
}

/// A place in a file, from which one thread can read while others read elsewhere.
pub(crate) struct FileAt<'a>(pub &'a File, pub u64);

impl Read for FileAt<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        let count = std::os::unix::fs::FileExt::read_at(self.0, buffer, self.1)?;
        #[cfg(windows)]
        let count = std::os::windows::fs::FileExt::seek_read(self.0, buffer, self.1)?;
        self.1 += count as u64;
        Ok(count)
    }
}
