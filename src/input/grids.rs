//! Putting nine-line grids together, so that a damaged one costs only itself.
//!
//! A blank line or a rule may part two grids, or two bands of one. So the rows after a gap join those before it
//! only if they fit, and the gap is no wider than the others within a grid.

use std::{collections::VecDeque, time::Duration};

use super::{
    Consumer,
    cut::Cutter,
    grid_lines::{Blanks, Line},
    looks, plain,
    records::{Cursor, Record},
};
use crate::{Grid, Status, error::Result};

/// Enough rows to see where the next grid ends.
const LOOKAHEAD: usize = 20;

/// How long a stream may pause after a ninth row before its grid is answered.
const PATIENCE: Duration = Duration::from_millis(10);

/// The lines before a row. Gaps compare by how firmly they part what is around them.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Gap {
    has_label: bool,
    blanks: u8,
    rules: u8,
}

const NO_GAP: Gap = Gap { has_label: false, blanks: 0, rules: 0 };

struct Piece {
    gap: Gap,
    line: u64,
    content: Line,
    /// Kept only if the line is not a sound row.
    text: Vec<u8>,
}

#[derive(Default)]
struct Assembler {
    blanks: Blanks,
    pieces: VecDeque<Piece>,
    gap: Gap,
    /// The gap that came after an earlier grid, if it was wider than those inside that grid.
    outer_gap: Option<Gap>,
}

pub(super) fn assemble(mut cutter: Cutter<'_>, consumer: &mut impl Consumer) -> Result<()> {
    let mut assembler = Assembler::default();
    let mut sample = Cursor::new(None);
    while let Ok(line) = sample.next(&cutter.feed.buffer, cutter.feed.has_ended) {
        assembler.blanks.learn(line.of(&cutter.feed.buffer));
    }
    loop {
        for line in cutter.next_records(consumer.appetite())? {
            assembler.push(line.line, line.of(&cutter.feed.buffer));
        }
        let spare = cutter.take_text(consumer.spare_buffer());
        let has_whole_line = memchr::memchr2(b'\n', b'\r', &cutter.feed.buffer).is_some();
        let is_paused = !has_whole_line && !cutter.feed.has_more_within(PATIENCE)?;
        let is_last = cutter.is_finished();

        let (mut text, mut records, mut faults) = (spare, Vec::new(), Vec::new());
        text.clear();
        while let Some(pieces) = assembler.next_grid(is_last, is_paused) {
            let start = text.len();
            faults.extend(join(&pieces, &mut text).err().map(|fault| (records.len(), fault)));
            let (line, line_count) = (pieces[0].line, pieces.len() as u32);
            records.push(Record { start, end: text.len(), line, line_count, has_quotes: false });
        }
        let end_line = assembler.pieces.front().map_or(cutter.cursor.line, |piece| piece.line);
        let mut chunk = cutter.chunk(text, records, end_line);
        chunk.faults = faults;
        consumer.take(chunk)?;
        if is_last {
            return Ok(());
        }
    }
}

impl Assembler {
    fn push(&mut self, line: u64, text: &[u8]) {
        match self.blanks.classify(text) {
            Line::Blank => self.gap.blanks = self.gap.blanks.saturating_add(1),
            Line::Rule => self.gap.rules = self.gap.rules.saturating_add(1),
            Line::Label if looks::is_comment(text) => self.gap.rules = self.gap.rules.max(1),
            Line::Label => self.gap.has_label = true,
            content => {
                let text = if matches!(content, Line::Row(_)) { Vec::new() } else { looks::trimmed(text).to_vec() };
                self.pieces.push_back(Piece { gap: std::mem::take(&mut self.gap), line, content, text });
            }
        }
    }

    /// The lines of the next puzzle, if enough is known to tell which they are.
    fn next_grid(&mut self, is_last: bool, is_paused: bool) -> Option<Vec<Piece>> {
        let is_sure = is_last || self.pieces.len() >= LOOKAHEAD;
        if self.pieces.is_empty() || !(is_sure || is_paused) {
            return None;
        }
        if self.starts_with_label() {
            self.pieces.pop_front();
            return self.next_grid(is_last, is_paused);
        }
        let length = self.grid_length();
        let is_one_line = matches!(self.pieces[0].content, Line::Puzzle);
        if !is_sure && length < 9 && length == self.pieces.len() && !is_one_line && !self.gap.has_label {
            return None;
        }
        let grid: Vec<Piece> = self.pieces.drain(..length).collect();
        let inner_gap = grid[1..].iter().map(|piece| piece.gap).max().filter(|&gap| gap != NO_GAP);
        if let (9, Some(inner), Some(next)) = (length, inner_gap, self.pieces.front()) {
            self.outer_gap = (next.gap > inner).then_some(next.gap);
        }
        Some(grid)
    }

    /// A number or a date reads as a bad row, but is a label if a grid starts right after it.
    fn starts_with_label(&self) -> bool {
        let is_row = |piece: &Piece| matches!(piece.content, Line::Row(_));
        let first = &self.pieces[0];
        let is_number = looks::is_count(&first.text) && first.text.len() <= 4;
        let precedes_grid = self.run_length(0) == 10 && self.pieces.range(1..10).all(is_row);
        matches!(first.content, Line::BadRow(_))
            && (precedes_grid
                || is_number && self.pieces.get(1).is_some_and(|next| is_row(next) || next.text.len() > 4))
    }

    /// The number of rows with no gap between them, from `start` on.
    fn run_length(&self, start: usize) -> usize {
        let is_one_line = |piece: &Piece| matches!(piece.content, Line::Puzzle);
        if is_one_line(&self.pieces[start]) {
            return 1;
        }
        let rest = self.pieces.range(start + 1..).take(LOOKAHEAD - 2);
        1 + rest.take_while(|piece| piece.gap == NO_GAP && !is_one_line(piece)).count()
    }

    fn grid_length(&self) -> usize {
        match self.run_length(0) {
            _ if matches!(self.pieces[0].content, Line::Puzzle) => 1,
            10 if !looks::is_count(&self.pieces[9].text) && self.fit(9) < Fit::Unique => 10,
            // With nothing between grids, only the clues can show that a line is missing.
            run @ 17.. if self.fits_better_after_eight(run) => 8,
            9.. => 9,
            first_run => self.join_runs(first_run),
        }
    }

    fn join_runs(&self, first_run: usize) -> usize {
        let (mut rows, mut runs) = (first_run, 1);
        while let Some(next) = self.pieces.get(rows).filter(|next| rows < 9 && !matches!(next.content, Line::Puzzle)) {
            let run = self.run_length(rows);
            if run > 9 {
                // Grids with nothing between them follow, so the gap may be a stray one, or a row that was wiped.
                return [8, 9, rows].into_iter().max_by_key(|&next_start| self.fit(next_start)).unwrap_or(rows);
            }
            let is_banded = (2..=4).contains(&first_run) && run <= 4;
            let band_gap = self.pieces[first_run].gap;
            let is_outer = self.outer_gap.is_some_and(|outer| next.gap >= outer) || is_banded && next.gap > band_gap;
            let joins = match next.gap.has_label {
                // A row that was overwritten by words.
                true => rows + run == 8,
                false => !is_outer && (rows + run <= 9 || is_banded && runs < 3 && rows + run == 10),
            };
            if !joins {
                break;
            }
            (rows, runs) = (rows + run, runs + 1);
        }
        rows
    }

    /// Whether the nine rows after the first eight are a better puzzle than any that starts where one should.
    fn fits_better_after_eight(&self, run: usize) -> bool {
        // They nearly always clash, so a sound file is hardly ever solved here.
        let shifted = self.fit(8);
        shifted > Fit::Broken && shifted > self.fit(0) && (run == 17 || shifted > self.fit(9))
    }

    /// How good a puzzle the nine rows from `start` on make.
    fn fit(&self, start: usize) -> Fit {
        match grid_of(self.pieces.iter().skip(start).take(9)).filter(|grid| grid.clash().is_none()) {
            None => Fit::Broken,
            Some(grid) if crate::solve(&grid).status() == Status::Unique => Fit::Unique,
            Some(_) => Fit::Possible,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Broken,
    Possible,
    Unique,
}

fn grid_of<'a>(mut pieces: impl Iterator<Item = &'a Piece>) -> Option<Grid> {
    let mut grid = Grid::EMPTY;
    for cells in grid.0.as_chunks_mut::<9>().0 {
        let Line::Row(row) = pieces.next()?.content else { return None };
        *cells = row;
    }
    pieces.next().is_none().then_some(grid)
}

/// Writes a puzzle's lines as one, and says what is wrong with it, if anything.
fn join(pieces: &[Piece], text: &mut Vec<u8>) -> Result<(), String> {
    let grid = match pieces {
        [Piece { content: Line::Puzzle, text, .. }] => plain::parse(text).map_err(|error| error.to_string()),
        _ => grid_of(pieces.iter()).ok_or_else(|| {
            let bad_row = pieces.iter().find_map(|piece| match &piece.content {
                Line::BadRow(cause) => Some(format!("line {} {cause}", piece.line)),
                _ => None,
            });
            bad_row.unwrap_or_else(|| format!("the grid has {} rows, not 9", pieces.len()))
        }),
    };
    if let Ok(grid) = grid {
        text.extend_from_slice(&grid.to_ascii());
        return Ok(());
    }
    for (index, piece) in pieces.iter().enumerate() {
        text.extend((index > 0).then_some(b'/'));
        match piece.content {
            Line::Row(row) => text.extend(row.map(|digit| if digit == 0 { b'.' } else { b'0' + digit })),
            _ => text.extend_from_slice(&piece.text),
        }
    }
    grid.map(drop)
}
