//! The reader thread's part: turning inputs, or a range of indices, into tasks.

use std::{mem, ops::Range, sync::Arc};

use super::{Buffers, Piece, ordered::Queue, pace::Pace, resume::Position};
use crate::{
    error::Result,
    input::{Chunk, Consumer, Source},
    output::{Plan, Planner},
};

pub(super) struct Task<W> {
    pub work: W,
    pub plan: Arc<Plan>,
    /// To be written first.
    pub header: Vec<u8>,
    /// Its size in the units of the [`Pace`].
    pub size: usize,
    pub end: Position,
}

/// What the reader thread needs, whatever it reads.
pub(super) struct Feeder {
    pub planner: Planner,
    pub pace: Arc<Pace>,
    pub buffers: Buffers,
    /// Everything before this was done by an earlier run.
    pub start: Position,
}

impl Feeder {
    pub fn feed_indices(self, indices: Range<u64>, queue: &mut Queue<Task<Range<u64>>, Piece>) -> Result<()> {
        let (plan, mut header) = self.planner.without_source()?;
        if self.start != Position::default() {
            header.clear();
        }
        let mut next = indices.start.max(self.start.line);
        while next < indices.end || !header.is_empty() {
            let remaining = indices.end.saturating_sub(next);
            let size = remaining.min(self.pace.units(Some(remaining)) as u64);
            let (work, end) = (next..next + size, Position { source: 0, line: next + size });
            queue.push(Task {
                work,
                plan: Arc::clone(&plan),
                header: mem::take(&mut header),
                size: size as usize,
                end,
            })?;
            next += size;
        }
        Ok(())
    }
}

/// Some rows: those of a chunk from `first_line` on.
pub(super) struct Part {
    pub chunk: Chunk,
    pub first_line: u64,
}

pub(super) struct ChunkFeeder<'a> {
    feeder: Feeder,
    queue: &'a mut Queue<Task<Part>, Piece>,
    /// The bytes still to come, where the sizes of the files tell. Compressed files soon outrun it.
    remaining: Option<u64>,
    plan: Option<Arc<Plan>>,
    header: Vec<u8>,
    is_skipping: bool,
}

impl<'a> ChunkFeeder<'a> {
    pub fn new(feeder: Feeder, queue: &'a mut Queue<Task<Part>, Piece>, size: Option<u64>) -> ChunkFeeder<'a> {
        let is_skipping = feeder.start != Position::default();
        ChunkFeeder { feeder, queue, remaining: size, plan: None, header: Vec::new(), is_skipping }
    }
}

impl Consumer for ChunkFeeder<'_> {
    fn begin(&mut self, source: &Arc<Source>) -> Result<()> {
        let (plan, header) = self.feeder.planner.for_source(source)?;
        let was_begun = Position { source: source.index, line: 0 } < self.feeder.start;
        (self.plan, self.header) = (Some(plan), if was_begun { Vec::new() } else { header });
        Ok(())
    }

    fn appetite(&mut self) -> usize {
        if self.is_skipping {
            self.feeder.pace.most_units().min(16 << 10)
        } else {
            self.feeder.pace.units(self.remaining)
        }
    }

    fn spare_buffer(&mut self) -> Vec<u8> {
        self.feeder.buffers.take()
    }

    fn take(&mut self, chunk: Chunk) -> Result<()> {
        self.remaining = self.remaining.and_then(|remaining| remaining.checked_sub(chunk.size as u64));
        let (start, end) = (self.feeder.start, Position { source: chunk.source.index, line: chunk.lines.end });
        self.is_skipping = end <= start;
        if self.is_skipping {
            self.feeder.buffers.give_back(chunk.text);
            return Ok(());
        }
        let (plan, header) = (self.plan.clone().expect("a source has begun"), mem::take(&mut self.header));
        let (size, first_line) = (chunk.size, if end.source == start.source { start.line } else { 0 });
        self.queue.push(Task { work: Part { chunk, first_line }, plan, header, size, end })
    }
}
