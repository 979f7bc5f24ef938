//! A buffer of text that is filled from a file, or from a stream that may pause.

use std::{
    io::{self, Read},
    thread,
    time::{Duration, Instant},
};

use crossbeam_channel::{Receiver, RecvTimeoutError};

use crate::error::{Error, Result};

const BLOCK_BYTES: usize = 64 << 10;
const BLOCKS_AHEAD: usize = 16;

pub(super) struct Feed<'a> {
    pub name: String,
    /// Text that has been read and not yet used.
    pub buffer: Vec<u8>,
    pub has_ended: bool,
    supply: Supply<'a>,
}

enum Supply<'a> {
    Stored(Box<dyn Read + Send + 'a>),
    /// A thread of its own does the blocking reads, so that a pause can be noticed.
    Live(Receiver<io::Result<Vec<u8>>>),
}

impl<'a> Feed<'a> {
    pub fn stored(name: &str, text: Box<dyn Read + Send + 'a>) -> Feed<'a> {
        Feed { name: name.to_owned(), buffer: Vec::new(), has_ended: false, supply: Supply::Stored(text) }
    }

    pub fn live(name: &str, mut text: Box<dyn Read + Send>) -> Result<Feed<'a>> {
        let (sender, blocks) = crossbeam_channel::bounded(BLOCKS_AHEAD);
        let pump = move || {
            let mut block = vec![0; BLOCK_BYTES];
            loop {
                let read = read_some(&mut text, &mut block).map(|count| block[..count].to_vec());
                let is_last = !read.as_ref().is_ok_and(|block| !block.is_empty());
                if sender.send(read).is_err() || is_last {
                    return;
                }
            }
        };
        thread::Builder::new().name("pump".to_owned()).spawn(pump).map_err(|error| Error::io(name, error))?;
        Ok(Feed { name: name.to_owned(), buffer: Vec::new(), has_ended: false, supply: Supply::Live(blocks) })
    }

    /// Reads until the buffer holds `wanted` bytes or the text ends. A stream gets only `patience` to deliver.
    pub fn fill(&mut self, wanted: usize, patience: Duration) -> Result<()> {
        self.fill_until(wanted, Instant::now().checked_add(patience))
    }

    /// Waits, for as long as it takes, for more text or for its end.
    pub fn wait(&mut self) -> Result<()> {
        self.fill_until(self.buffer.len() + 1, None)
    }

    /// Whether more text, or its end, comes within `patience`.
    pub fn has_more_within(&mut self, patience: Duration) -> Result<bool> {
        let known = self.buffer.len();
        self.fill(known + 1, patience)?;
        self.fill(known + BLOCK_BYTES, Duration::ZERO)?;
        Ok(self.buffer.len() > known || self.has_ended)
    }

    fn fill_until(&mut self, wanted: usize, deadline: Option<Instant>) -> Result<()> {
        while self.buffer.len() < wanted && !self.has_ended {
            let old_length = self.buffer.len();
            let count = match &mut self.supply {
                Supply::Stored(text) => {
                    self.buffer.resize(wanted, 0);
                    read_fully(text, &mut self.buffer[old_length..])
                }
                Supply::Live(blocks) => {
                    match deadline.map_or_else(|| Ok(blocks.recv()?), |at| blocks.recv_deadline(at)) {
                        Ok(block) => {
                            block.inspect(|block| self.buffer.extend_from_slice(block)).map(|block| block.len())
                        }
                        Err(RecvTimeoutError::Timeout) => break,
                        Err(RecvTimeoutError::Disconnected) => Err(io::Error::other("the reader panicked")),
                    }
                }
            };
            let count = count.map_err(|error| Error::io(&self.name, error))?;
            self.buffer.truncate(old_length + count);
            self.has_ended = count == 0;
        }
        Ok(())
    }
}

fn read_some(text: &mut dyn Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match text.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            read => return read,
        }
    }
}

fn read_fully(text: &mut dyn Read, buffer: &mut [u8]) -> io::Result<usize> {
    let mut filled = 0;
    while filled < buffer.len() {
        match read_some(text, &mut buffer[filled..])? {
            0 => break,
            count => filled += count,
        }
    }
    Ok(filled)
}
