//! Some of a source's rows, chosen by their numbers.

use std::{
    mem,
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use crossbeam_channel::Receiver;

use super::{
    batch::Batch,
    packed::Packer,
    source::{Part, Parts, Source},
};
use crate::error::{Error, ErrorKind, Result};

/// The rows of `source` whose numbers, from 0, are in `ranges`. The source is read as far as the last of them.
pub(crate) struct Selection<S> {
    source: S,
    /// In order, and with no overlap.
    ranges: Arc<[Range<u64>]>,
}

impl<S> Selection<S> {
    pub fn new(source: S, ranges: &[Range<u64>]) -> Selection<S> {
        let mut sorted = ranges.to_vec();
        sorted.sort_by_key(|range| range.start);
        let mut apart: Vec<Range<u64>> = Vec::new();
        for range in sorted.into_iter().filter(|range| !range.is_empty()) {
            match apart.last_mut() {
                Some(last) if range.start <= last.end => last.end = last.end.max(range.end),
                _ => apart.push(range),
            }
        }
        Selection { source, ranges: apart.into() }
    }
}

impl<S: Source> Source for Selection<S> {
    fn hand_out(self, parts: &mut dyn Parts) -> Result<()> {
        let (sender, rows_before) = crossbeam_channel::bounded(1);
        _ = sender.send(0);
        let is_complete = Arc::new(AtomicBool::new(false));
        let mut selector = Selector { parts, ranges: self.ranges, rows_before, is_complete: Arc::clone(&is_complete) };
        match self.source.hand_out(&mut selector) {
            Err(error) if error.kind() == ErrorKind::Interrupted && is_complete.load(Relaxed) => Ok(()),
            result => result,
        }
    }
}

struct Selector<'a> {
    parts: &'a mut dyn Parts,
    ranges: Arc<[Range<u64>]>,
    /// Where the latest part will tell how many rows there are up to its end.
    rows_before: Receiver<u64>,
    is_complete: Arc<AtomicBool>,
}

impl Parts for Selector<'_> {
    fn start(&self) -> (usize, u64) {
        self.parts.start()
    }

    fn wanted_rows(&mut self, remaining: Option<u64>) -> usize {
        self.parts.wanted_rows(remaining)
    }

    fn push(&mut self, part: Part, done: Option<f64>) -> Result<()> {
        if self.is_complete.load(Relaxed) {
            return Err(Error::interrupted());
        }
        let (sender, receiver) = crossbeam_channel::bounded(1);
        let rows_before = mem::replace(&mut self.rows_before, receiver);
        let ranges = Arc::clone(&self.ranges);
        let is_complete = Arc::clone(&self.is_complete);
        let selected = move |batch: &mut Batch| {
            part(batch)?;
            // If the part before has failed, its error is the one that the run reports.
            let first = rows_before.recv().map_err(|_| Error::interrupted())?;
            let numbers = first..first + batch.len() as u64;
            _ = sender.send(numbers.end);
            if ranges.last().is_none_or(|last| last.end < numbers.end) {
                is_complete.store(true, Relaxed);
            }
            let rows = rows_within(&ranges, numbers);
            if rows.len() < batch.len() { keep_only(batch, &rows) } else { Ok(()) }
        };
        self.parts.push(Box::new(selected), done)
    }
}

/// The chosen rows of a batch whose rows have these numbers.
fn rows_within(ranges: &[Range<u64>], numbers: Range<u64>) -> Vec<usize> {
    let later = &ranges[ranges.partition_point(|range| range.end <= numbers.start)..];
    let overlapping = later.iter().take_while(|range| range.start < numbers.end);
    let chosen = overlapping.flat_map(|range| range.start.max(numbers.start)..range.end.min(numbers.end));
    chosen.map(|number| (number - numbers.start) as usize).collect()
}

fn keep_only(batch: &mut Batch, rows: &[usize]) -> Result<()> {
    let mut packed = vec![Vec::new(); rows.len()];
    if !rows.is_empty() {
        let packer = Packer::new(batch, true)?;
        for (&row, bytes) in rows.iter().zip(&mut packed) {
            packer.pack(row, bytes);
        }
    }
    let extent = batch.extent.clone();
    let is_first = batch.is_first;
    let skipped = mem::take(&mut batch.skipped);
    batch.reset(&Arc::clone(&batch.schema));
    batch.extent = extent;
    batch.is_first = is_first;
    if !rows.is_empty() {
        batch.skipped = skipped;
    }
    batch.unpack(packed.iter().map(Vec::as_slice))
}
