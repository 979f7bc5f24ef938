//! The text of one file: first some of it to look at, then all of it in blocks.

use std::{
    fs::File,
    io::{self, Read, Write},
    mem,
    ops::Range,
    sync::{Arc, atomic::Ordering::Relaxed},
};

use super::{meter::Meter, read_ahead::ReadAhead, unpack::Bytes};
use crate::{
    error::{Error, Result},
    files::FileAt,
    table::Buffers,
};

/// What a pipe holds.
const LIVE_BYTES: usize = 64 << 10;

pub(crate) struct Text<'a> {
    pub name: String,
    /// What has been read and not yet used is from `start` on.
    buffer: Vec<u8>,
    start: usize,
    pub has_ended: bool,
    supply: Supply<'a>,
    meter: Arc<Meter>,
    buffers: Buffers,
}

enum Supply<'a> {
    /// The range is what has not been read.
    File(Arc<File>, Range<u64>),
    Stream {
        bytes: Bytes<'a>,
        is_live: bool,
    },
}

/// Some of a text, for a worker to fetch.
pub(crate) enum Load {
    Range(Arc<File>, Range<u64>),
    Bytes(Vec<u8>, Buffers),
}

impl Load {
    pub fn fetch(self, text: &mut Vec<u8>) -> io::Result<()> {
        match self {
            Load::Range(file, range) => {
                text.resize((range.end - range.start) as usize, 0);
                FileAt(&file, range.start).read_exact(text)
            }
            Load::Bytes(bytes, buffers) => {
                buffers.give_back(mem::replace(text, bytes));
                Ok(())
            }
        }
    }
}

impl<'a> Text<'a> {
    pub(super) fn file(name: &str, file: File, range: Range<u64>, meter: &Arc<Meter>) -> Text<'a> {
        meter.packed.store(range.end, Relaxed);
        meter.unpacked.store(range.end, Relaxed);
        Text::new(name, Supply::File(Arc::new(file), range), meter)
    }

    pub(super) fn stream(name: &str, bytes: Bytes<'a>, is_live: bool, meter: &Arc<Meter>) -> Text<'a> {
        Text::new(name, Supply::Stream { bytes, is_live }, meter)
    }

    fn new(name: &str, supply: Supply<'a>, meter: &Arc<Meter>) -> Text<'a> {
        let (name, meter, buffers) = (name.to_owned(), Arc::clone(meter), Buffers::default());
        Text { name, buffer: Vec::new(), start: 0, has_ended: false, supply, meter, buffers }
    }

    /// Whether it may pause, so that what it has sent should be answered first.
    pub fn is_live(&self) -> bool {
        matches!(self.supply, Supply::Stream { is_live: true, .. })
    }

    /// A second reader of a file, from so many bytes after what this one has used. A stream has none.
    pub fn part(&self, offset: u64) -> Option<Text<'static>> {
        let Supply::File(file, unread) = &self.supply else { return None };
        let range = unread.start - self.known().len() as u64 + offset..unread.end;
        Some(Text::new(&self.name, Supply::File(Arc::clone(file), range), &Arc::default()))
    }

    /// The text of a temporary file, which stands for this one.
    pub fn replaced_by(&self, file: File) -> io::Result<Text<'static>> {
        let length = file.metadata()?.len();
        self.meter.unpacked.store(length, Relaxed);
        self.meter.used.store(0, Relaxed);
        Ok(Text::new(&self.name, Supply::File(Arc::new(file), 0..length), &self.meter))
    }

    /// The same text in a file, so that it can be read twice.
    pub fn spooled(mut self) -> Result<Text<'a>> {
        let Supply::Stream { bytes, .. } = &mut self.supply else { return Ok(self) };
        let copy = tempfile::tempfile().and_then(|mut copy| {
            copy.write_all(&self.buffer[self.start..])?;
            if !self.has_ended {
                io::copy(bytes, &mut copy)?;
            }
            Ok(copy)
        });
        copy.and_then(|copy| self.replaced_by(copy)).map_err(|error| Error::io(&self.name, error))
    }

    /// What has been read and not yet used.
    #[inline]
    pub fn known(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// Uses up the first bytes of what is known.
    pub fn consume(&mut self, count: usize) {
        self.start += count;
        self.meter.used.fetch_add(count as u64, Relaxed);
    }

    /// Reads `count` more bytes, or what is left, or what a live stream has sent.
    pub fn read_more(&mut self, count: usize) -> Result<()> {
        self.buffer.drain(..mem::take(&mut self.start));
        let (known, mut buffer) = (self.buffer.len(), mem::take(&mut self.buffer));
        let read = self.read_into(&mut buffer, known, count);
        self.buffer = buffer;
        read
    }

    /// Uses up about `count` bytes, and is `None` at the end. A worker reads a file's bytes itself.
    pub fn next_block(&mut self, count: usize) -> Result<Option<Load>> {
        let known = self.known().len();
        if let Supply::File(file, unread) = &mut self.supply {
            let start = unread.start - known as u64;
            (unread.start, self.start) = (unread.end.min(start + count as u64), self.buffer.len());
            self.meter.used.fetch_add(unread.start - start, Relaxed);
            return Ok((start < unread.end).then(|| Load::Range(Arc::clone(file), start..unread.start)));
        }
        let mut block = self.buffers.take();
        if known > 0 || self.has_ended {
            self.known()[..known.min(count)].clone_into(&mut block);
            self.start += block.len();
        } else {
            self.read_into(&mut block, 0, count)?;
        }
        self.meter.used.fetch_add(block.len() as u64, Relaxed);
        Ok((!block.is_empty()).then(|| Load::Bytes(block, self.buffers.clone())))
    }

    fn read_into(&mut self, buffer: &mut Vec<u8>, from: usize, count: usize) -> Result<()> {
        let is_live = self.is_live();
        buffer.resize(from + if is_live { count.min(LIVE_BYTES) } else { count }, 0);
        let mut filled = from;
        while !self.has_ended && filled < buffer.len() && !(is_live && filled > from) {
            let read = match &mut self.supply {
                Supply::Stream { bytes, .. } => bytes.read(&mut buffer[filled..]),
                Supply::File(file, unread) => {
                    let mut rest = FileAt(file, unread.start).take(unread.end - unread.start);
                    rest.read(&mut buffer[filled..]).inspect(|&count| unread.start += count as u64)
                }
            };
            match read {
                Ok(count) => (filled, self.has_ended) = (filled + count, count == 0),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(Error::io(&self.name, error)),
            }
        }
        buffer.truncate(filled);
        Ok(())
    }
}

impl Text<'static> {
    /// Has a thread of its own read a stream, at most `limit` bytes ahead.
    pub(super) fn on_a_thread(mut self, limit: usize) -> io::Result<Text<'static>> {
        if let Supply::Stream { bytes, .. } = &mut self.supply {
            *bytes = Box::new(ReadAhead::start(mem::replace(bytes, Box::new(io::empty())), limit)?);
        }
        Ok(self)
    }
}
