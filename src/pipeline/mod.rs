//! Reader, workers and ordered writer. A command is a small job run through them, so all share their formats, their
//! order and their handling of errors.
//!
//! The reader only cuts the text into chunks. Workers parse, do the job, format and compress.

mod drive;
mod feed;
mod ordered;
mod out;
mod pace;
mod resume;
mod run;
mod summary;
mod tally;
#[cfg(test)]
mod tests;
mod writer;

use crossbeam_channel::{Receiver, Sender};
pub(crate) use out::{Out, detail};
pub use run::{Progress, Run};
pub use summary::Summary;

use crate::output::Columns;

/// What the pipeline needs to know about a command.
#[derive(Default)]
pub(crate) struct Job {
    pub command: &'static str,
    pub columns: Columns,
    /// A JSON object of the job's options, for checkpoints. `None` if a result depends on the rows before it, so
    /// that the job cannot be resumed.
    pub options: Option<serde_json::Value>,
}

/// Some results, ready to be written.
struct Piece {
    bytes: Vec<u8>,
    /// The length before compression.
    text_size: usize,
    tally: tally::Tally,
    /// For the last piece of a task, where that ends and its size.
    end: Option<(resume::Position, usize)>,
}

/// Buffers go round and round, since fresh memory costs a page fault for every few dozen rows.
#[derive(Clone)]
struct Buffers(Sender<Vec<u8>>, Receiver<Vec<u8>>);

impl Buffers {
    fn new(capacity: usize) -> Buffers {
        let (sender, receiver) = crossbeam_channel::bounded(capacity);
        Buffers(sender, receiver)
    }

    fn take(&self) -> Vec<u8> {
        self.1.try_recv().unwrap_or_default()
    }

    fn give_back(&self, mut buffer: Vec<u8>) {
        buffer.clear();
        _ = self.0.try_send(buffer);
    }
}
