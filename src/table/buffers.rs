//! Buffers that go round and round, since fresh memory costs a page fault for every few dozen rows.

use crossbeam_channel::{Receiver, Sender};

/// More than this are freed.
const CAPACITY: usize = 256;

#[derive(Clone)]
pub(crate) struct Buffers(Sender<Vec<u8>>, Receiver<Vec<u8>>);

impl Buffers {
    /// A buffer that may still hold what its last user left.
    pub fn take(&self) -> Vec<u8> {
        self.1.try_recv().unwrap_or_default()
    }

    pub fn give_back(&self, buffer: Vec<u8>) {
        _ = self.0.try_send(buffer);
    }
}

impl Default for Buffers {
    fn default() -> Buffers {
        let (sender, receiver) = crossbeam_channel::bounded(CAPACITY);
        Buffers(sender, receiver)
    }
}
