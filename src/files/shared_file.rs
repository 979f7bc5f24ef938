//! A file that many threads read, each from a place of its own.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    sync::{Arc, Mutex, PoisonError},
};

/// Each clone has its own position, as those of a [`File`] do not.
#[derive(Clone)]
pub(crate) struct SharedFile {
    /// With the number of bytes that have been read from it.
    file: Arc<Mutex<(File, u64)>>,
    length: u64,
    position: u64,
}

impl SharedFile {
    pub fn new(file: File) -> io::Result<SharedFile> {
        Ok(SharedFile { length: file.metadata()?.len(), file: Arc::new(Mutex::new((file, 0))), position: 0 })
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
        self.file.lock().map_or(0.0, |file| (file.1 as f64 / self.length.max(1) as f64).min(1.0))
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
        let (file, read) = &mut *self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.position.min(self.length)))?;
        file.read(buffer).inspect(|&count| [&mut self.position, read].into_iter().for_each(|sum| *sum += count as u64))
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
