//! Which lines make one grid, so that a damaged one costs only itself.
//!
//! An empty line or a rule may part two grids, or two bands of one. So the rows after a gap join those before it
//! only if they fit, and the gap is no wider than the others within a grid. Where nothing parts the grids, their clues
//! show whether a line is missing.

use super::Context;
use crate::{
    Shape,
    formats::syntax::{
        grid_line::{GridLine, Row},
        line,
    },
    grid::Notation,
    table::Skip,
};

/// The lines before a row. Gaps compare by how firmly they part what is around them.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Gap {
    has_label: bool,
    empty_lines: u8,
    rules: u8,
    has_comment: bool,
}

const NO_GAP: Gap = Gap { has_label: false, empty_lines: 0, rules: 0, has_comment: false };

impl Gap {
    /// Adds a line, and says why it is skipped.
    pub fn widen(&mut self, line: &GridLine) -> Skip {
        let (more, kind) = match line {
            GridLine::Empty => (Gap { empty_lines: 1, ..NO_GAP }, Skip::Empty),
            GridLine::Comment => (Gap { has_comment: true, ..NO_GAP }, Skip::Comment),
            GridLine::Rule => (Gap { rules: 1, ..NO_GAP }, Skip::Decoration),
            _ => (Gap { has_label: true, ..NO_GAP }, Skip::Decoration),
        };
        *self = self.then(more);
        kind
    }

    pub fn then(self, next: Gap) -> Gap {
        Gap {
            has_label: self.has_label | next.has_label,
            empty_lines: self.empty_lines.saturating_add(next.empty_lines),
            rules: self.rules.saturating_add(next.rules),
            has_comment: self.has_comment | next.has_comment,
        }
    }
}

/// A line that is part of some puzzle.
#[derive(Default)]
pub(super) struct Piece {
    pub gap: Gap,
    pub line: u64,
    pub content: Content,
}

pub(super) enum Content {
    Row(Row),
    /// A spreadsheet's empty row, which may be part of a grid or stand between two.
    EmptyFields,
    /// The cells that have one candidate, and the candidates of all.
    Candidates(Box<(Row, [u16; 9])>),
    /// Its text, and what is wrong with it.
    BadRow(Box<(Vec<u8>, String)>),
    Puzzle(Box<[u8]>),
}

const BLANK_ROW: Row = [0; Shape::MAX_SIDE];

impl Default for Content {
    fn default() -> Content {
        Content::Row(Row::default())
    }
}

impl Piece {
    pub fn moved_by(self, lines: u64) -> Piece {
        Piece { line: self.line.wrapping_add(lines), ..self }
    }

    pub fn text(&self, notation: Notation) -> Vec<u8> {
        match &self.content {
            Content::Row(row) => notation.to_text(&row[..notation.shape.side()]).into_bytes(),
            Content::EmptyFields => notation.to_text(&BLANK_ROW[..notation.shape.side()]).into_bytes(),
            Content::Candidates(row) => notation.to_text(&row.0[..9]).into_bytes(),
            Content::BadRow(bad) => bad.0.clone(),
            Content::Puzzle(text) => text.to_vec(),
        }
    }

    #[inline]
    fn row(&self) -> Option<&Row> {
        match &self.content {
            Content::Row(row) => Some(row),
            Content::EmptyFields => Some(&BLANK_ROW),
            Content::Candidates(row) => Some(&row.0),
            _ => None,
        }
    }

    fn is_puzzle(&self) -> bool {
        matches!(self.content, Content::Puzzle(_))
    }

    fn is_empty(&self) -> bool {
        matches!(self.content, Content::EmptyFields)
    }

    fn is_number(&self) -> bool {
        matches!(&self.content, Content::BadRow(bad) if line::is_count(&bad.0))
    }

    /// Whether the pieces are a grid's rows, which then fill the cells.
    pub fn join(pieces: &[Piece], shape: Shape, cells: &mut [u8]) -> bool {
        let fill = |(piece, cells): (&Piece, &mut [u8])| piece.row().map(|row| copy_row(row, cells));
        pieces.len() == shape.side() && pieces.iter().zip(cells.chunks_mut(shape.side())).try_for_each(fill).is_some()
    }
}

/// With a length that the compiler knows, the usual copy needs no call.
#[inline(always)]
fn copy_row(row: &Row, cells: &mut [u8]) {
    match <&mut [u8; 9]>::try_from(&mut *cells) {
        Ok(cells) => cells.copy_from_slice(&row[..9]),
        Err(_) => cells.copy_from_slice(&row[..cells.len()]),
    }
}

/// What becomes of the next pieces.
#[derive(Clone, Copy)]
pub(super) enum Take {
    Grid(usize),
    Skip(Skip),
}

impl Take {
    pub fn len(self) -> usize {
        if let Take::Grid(length) = self { length } else { 1 }
    }
}

#[derive(Default)]
pub(super) struct Stacker {
    /// The widest gap inside the last whole grid, until the gap after it has been seen.
    inner_gap: Option<Gap>,
    /// The gap that came after an earlier grid, if it was wider than those inside that grid.
    outer_gap: Option<Gap>,
    follows_grid: bool,
}

impl Stacker {
    /// Decides on the first of the pieces, unless those to come could change that. `last_gap` stands after them.
    #[inline]
    pub fn next(&mut self, pieces: &[Piece], last_gap: Gap, is_last: bool, context: &Context) -> Option<Take> {
        let (first, shape) = (pieces.first()?, context.schema.notation.shape);
        let (side, lookahead) = (shape.side(), 2 * shape.side() + 2);
        if let Some(inner) = self.inner_gap.take() {
            self.outer_gap = (first.gap > inner).then_some(first.gap);
        }
        let window =
            Window { pieces: &pieces[..pieces.len().min(lookahead)], shape, context, outer_gap: self.outer_gap };
        let is_closed = || window.run_length(0) == side && (pieces.len() > side || last_gap != NO_GAP);
        let take = match (is_last || pieces.len() >= lookahead).then(|| window.take(self.follows_grid)) {
            _ if first.is_puzzle() => Take::Grid(1),
            Some(Take::Grid(rows)) if rows == side => Take::Grid(side),
            // So that a stream gets its answers at once, a grid that shows itself to be whole waits for nothing.
            _ if is_closed() || window.is_evidently_whole() => Take::Grid(side),
            take => take?,
        };
        self.follows_grid = take.len() == side;
        if self.follows_grid {
            self.inner_gap = pieces[1..side].iter().map(|piece| piece.gap).filter(|&gap| gap != NO_GAP).max();
        }
        Some(take)
    }
}

/// The pieces that one decision may look at.
struct Window<'a> {
    pieces: &'a [Piece],
    shape: Shape,
    context: &'a Context,
    outer_gap: Option<Gap>,
}

/// How good a puzzle some rows make.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Broken,
    Possible,
    Proper,
}

impl Window<'_> {
    /// The number of pieces with no gap between them, from `start` on.
    #[inline]
    fn run_length(&self, start: usize) -> usize {
        let rest = self.pieces[start + 1..].iter().take_while(|piece| piece.gap == NO_GAP && !piece.is_puzzle());
        1 + if self.pieces[start].is_puzzle() { 0 } else { rest.count() }
    }

    /// Whether the first rows are a proper puzzle, or have a clash that no missing line would explain.
    fn is_evidently_whole(&self) -> bool {
        let Some(pieces) = self.pieces.get(..self.shape.side()).filter(|pieces| !pieces[0].is_empty()) else {
            return false;
        };
        let repeats = |row: &Row| (1..row.len()).any(|last| row[last] != 0 && row[..last].contains(&row[last]));
        let is_run =
            || pieces[1..].iter().all(|piece| piece.gap == NO_GAP) && pieces.iter().all(|piece| piece.row().is_some());
        is_run() && pieces.iter().filter_map(Piece::row).any(repeats) || self.fit(0) == Fit::Proper
    }

    /// A number or a date reads as a bad row, but is a label if a grid starts right after it.
    fn starts_with_label(&self) -> bool {
        let (Content::BadRow(bad), side) = (&self.pieces[0].content, self.shape.side()) else { return false };
        let is_repeated =
            matches!(self.pieces.get(side + 1), Some(Piece { content: Content::BadRow(next), .. }) if next.0 == bad.0);
        let precedes_grid = (self.run_length(0) == side + 1 || is_repeated)
            && self.pieces[1..=side].iter().all(|piece| piece.row().is_some());
        let is_long = |next: &Piece| next.text(self.context.schema.notation).len() > side / 2;
        precedes_grid
            || self.pieces[0].is_number() && bad.0.len() <= side / 2 && self.pieces.get(1).is_some_and(is_long)
    }

    /// A line that runs on from a whole grid, and starts no other.
    fn starts_with_stray_row(&self) -> bool {
        self.pieces[0].gap == NO_GAP && self.pieces.len() > 1 && self.join_runs(1) == 1
    }

    /// An empty row is no part of a grid if the clues fit better without it. Where they cannot tell, its place does.
    fn starts_with_spacer(&self, run: usize, follows_grid: bool) -> bool {
        let (side, empty) = (self.shape.side(), self.pieces[..run].iter().take_while(|piece| piece.is_empty()).count());
        if run < side {
            return empty == run && follows_grid && self.pieces[0].gap == NO_GAP;
        }
        if empty == 0 || empty >= side {
            return false;
        }
        let is_regular = run == side + 1 || self.pieces[side + 1].is_empty();
        let best_without = (1..=empty.min(run - side)).map(|start| self.fit(start)).max();
        best_without.is_some_and(|fit| if is_regular { fit >= self.fit(0) } else { fit > self.fit(0) })
    }

    #[inline]
    fn take(&self, follows_grid: bool) -> Take {
        let (side, run) = (self.shape.side(), self.run_length(0));
        Take::Grid(match run {
            _ if run == side => side,
            _ if self.starts_with_spacer(run, follows_grid) => return Take::Skip(Skip::Empty),
            _ if self.starts_with_label() => return Take::Skip(Skip::Decoration),
            1 if follows_grid && self.starts_with_stray_row() => return Take::Skip(Skip::Stray),
            _ if run < side => self.join_runs(run),
            _ if run == side + 1
                && !self.pieces[side].is_number()
                && !self.pieces[side].is_empty()
                && self.fit(side) < Fit::Proper =>
            {
                run
            }
            _ if run >= 2 * side - 1 && self.lacks_a_line(run) => side - 1,
            _ => side,
        })
    }

    fn join_runs(&self, first_run: usize) -> usize {
        let (side, band) = (self.shape.side(), self.shape.box_rows());
        let (mut rows, mut runs) = (first_run, 1);
        while let Some(next) = self.pieces.get(rows).filter(|next| rows < side && !next.is_puzzle()) {
            let run = self.run_length(rows);
            if run > side {
                // Grids with nothing between them follow, so the gap may be a stray one, or a row that was wiped.
                return [side - 1, side, rows].into_iter().max_by_key(|&start| self.fit(start)).unwrap_or(rows);
            }
            let (is_banded, band_gap) = (first_run.abs_diff(band) <= 1, self.pieces[first_run].gap);
            let is_last_band = is_banded && runs + 1 == side / band && next.gap == band_gap && !band_gap.has_label;
            if is_last_band && run >= 2 * band - 1 {
                // The next grid's first band touches this one's last.
                let best_start =
                    [band - 1, band + 1].into_iter().find(|&own| run == band + own && self.clashes(rows + band));
                return rows + best_start.unwrap_or(band);
            }
            let is_banded = is_banded && run <= band + 1;
            let is_outer = self.outer_gap.is_some_and(|outer| next.gap >= outer) || is_banded && next.gap > band_gap;
            let joins = match next.gap.has_label {
                // A row that was overwritten by words.
                true => rows + run == side - 1,
                false => !is_outer && (rows + run <= side || is_banded && runs < side / band && rows + run == side + 1),
            };
            if !joins {
                break;
            }
            (rows, runs) = (rows + run, runs + 1);
        }
        rows
    }

    /// Whether the rows that start one line early are a better puzzle than any that starts where one should.
    #[inline]
    fn lacks_a_line(&self, run: usize) -> bool {
        // They nearly always clash, so in a sound file hardly anything else is asked.
        let side = self.shape.side();
        !self.clashes(side - 1) && {
            let early = self.fit(side - 1);
            early > self.fit(0) && (run == 2 * side - 1 || early > self.fit(side))
        }
    }

    /// Whether the rows from `start` on are too few for a grid, or have a digit twice in a column. Only that is quick.
    #[inline]
    fn clashes(&self, start: usize) -> bool {
        let Some(pieces) = self.pieces.get(start..start + self.shape.side()) else { return true };
        let mut seen = [0u32; Shape::MAX_SIDE];
        pieces.iter().any(|piece| {
            let Some(row) = piece.row() else { return true };
            let columns = seen.iter_mut().zip(row);
            columns.fold(0, |twice, (seen, &digit)| twice | std::mem::replace(seen, *seen | 1 << digit) & 1 << digit)
                > 1
        })
    }

    fn fit(&self, start: usize) -> Fit {
        let cells = &mut [0; Shape::MAX_CELLS][..self.shape.cells()];
        let pieces = self.pieces.get(start..start + self.shape.side()).unwrap_or_default();
        if !Piece::join(pieces, self.shape, cells) || !self.shape.is_free_of_clashes(cells) {
            return Fit::Broken;
        }
        let is_proper = self.context.reading.is_proper.is_some_and(|is_proper| is_proper(self.shape, cells));
        if is_proper { Fit::Proper } else { Fit::Possible }
    }
}
