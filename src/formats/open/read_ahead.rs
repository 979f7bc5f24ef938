//! A thread that reads ahead, so that several files can be unpacked at once.

use std::{
    io::{self, Cursor, Read},
    thread,
};

use crossbeam_channel::Receiver;

use crate::table::Buffers;

const BLOCK_BYTES: usize = 256 << 10;

pub(super) struct ReadAhead {
    /// An empty block is the last.
    blocks: Receiver<io::Result<Vec<u8>>>,
    block: Cursor<Vec<u8>>,
    buffers: Buffers,
    has_ended: bool,
}

impl ReadAhead {
    /// Reads at most about `limit` bytes that have not been asked for.
    pub fn start(mut bytes: impl Read + Send + 'static, limit: usize) -> io::Result<ReadAhead> {
        let ((sender, blocks), buffers) = (crossbeam_channel::bounded(limit / BLOCK_BYTES), Buffers::default());
        let spares = buffers.clone();
        let read_all = move || {
            loop {
                let mut block = spares.take();
                block.clear();
                block.reserve_exact(BLOCK_BYTES);
                let read = bytes.by_ref().take(BLOCK_BYTES as u64).read_to_end(&mut block);
                let is_last = !matches!(read, Ok(1..));
                if sender.send(read.map(|_| block)).is_err() || is_last {
                    return;
                }
            }
        };
        thread::Builder::new().name("unpacker".to_owned()).spawn(read_all)?;
        Ok(ReadAhead { blocks, block: Cursor::default(), buffers, has_ended: false })
    }
}

impl Read for ReadAhead {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.block.position() == self.block.get_ref().len() as u64 && !self.has_ended {
            let next = self.blocks.recv().map_err(|_| io::Error::other("the unpacker panicked"))??;
            self.has_ended = next.is_empty();
            self.buffers.give_back(std::mem::replace(&mut self.block, Cursor::new(next)).into_inner());
        }
        self.block.read(buffer)
    }
}
