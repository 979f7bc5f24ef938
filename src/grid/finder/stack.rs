//! From rows to grids.

use std::ops::Range;

use super::{
    Found, Gap,
    scan::{Spot, Word, WordKind},
    widest_gap,
};
use crate::grid::Shape;

/// The most words that may introduce a row, as "the third row is" does.
const MOST_NAME_WORDS: usize = 4;

struct Row {
    span: Range<usize>,
    digits: [u8; Shape::MAX_SIDE],
    gap: Gap,
    last_line: u32,
    /// The cell before it: its number, or 0 for a bullet.
    label: Option<u8>,
    is_named: bool,
    /// Whether words stand before it, and apart from it, so that its label may be their number, as in `Puzzle 3:`.
    has_title: bool,
}

/// What a line holds besides rows.
#[derive(Default)]
struct Clutter {
    line: u32,
    words: usize,
    has_strays: bool,
    names_row: bool,
}

/// Piles up rows until prose or a damaged row parts them, and then takes the grids out of the pile.
pub(super) struct Stack {
    rows: Vec<Row>,
    clutter: Clutter,
    /// Whether the last row had a remark after it, and whether a line since then has named the next one.
    has_remark: bool,
    is_announced: bool,
    found: Taken,
}

struct Taken {
    shape: Shape,
    spans: Vec<Range<usize>>,
    cells: Vec<u8>,
}

impl Stack {
    pub fn new(shape: Shape) -> Stack {
        let found = Taken { shape, spans: Vec::new(), cells: Vec::new() };
        Stack { rows: Vec::new(), clutter: Clutter::default(), has_remark: false, is_announced: false, found }
    }

    pub fn clear(&mut self) {
        (self.clutter, self.is_announced) = (Clutter::default(), false);
        self.found.spans.clear();
        self.found.cells.clear();
    }

    pub fn push_word(&mut self, word: Word) {
        self.move_to(word.line);
        self.clutter.words += usize::from(word.kind != WordKind::Letter);
        self.clutter.names_row |= word.kind == WordKind::RowName;
    }

    pub fn push_strays(&mut self, spots: &[Spot]) {
        for spot in spots.iter().filter(|spot| spot.length > 0) {
            self.move_to(spot.line);
            self.clutter.has_strays = true;
        }
    }

    pub fn push_row(&mut self, spots: &[Spot], label: Option<&Spot>) {
        let (first, last) = (spots[0], spots[spots.len() - 1]);
        self.move_to(first.line);
        let is_named = self.clutter.is_name() || self.is_announced;
        let (gap, label) = (label.unwrap_or(&first).gap, label.map(|label| label.digit));
        let has_title = self.clutter.words > 0 && spots[0].gap > widest_gap(spots, |spot| spot.gap);
        let gap = match self.rows.last() {
            Some(above) if (is_named || self.clutter.words == 0) && above.is_labelled_before(label) => {
                let lines = first.line.wrapping_sub(above.last_line).saturating_add(self.has_remark.into());
                match lines.min(Gap::MOST_LINES.into()) as u8 {
                    0 => gap,
                    lines => Gap { lines, marks: 0 },
                }
            }
            _ => {
                self.close();
                gap
            }
        };
        let mut digits = [0; Shape::MAX_SIDE];
        for (digit, spot) in digits.iter_mut().zip(spots) {
            *digit = spot.digit;
        }
        let span = first.start..last.start + usize::from(last.length);
        self.rows.push(Row { span, digits, gap, last_line: last.line, label, is_named, has_title });
        self.clutter = Clutter { line: last.line, ..Clutter::default() };
        (self.has_remark, self.is_announced) = (false, false);
    }

    pub fn finish(&mut self) -> impl DoubleEndedIterator<Item = Found<'_>> {
        self.close();
        let Taken { shape, spans, cells } = &self.found;
        spans.iter().zip(cells.chunks_exact(shape.cells())).map(|(span, cells)| Found { span: span.clone(), cells })
    }

    /// Judges the line that is left behind.
    fn move_to(&mut self, line: u32) {
        if line == self.clutter.line {
            return;
        }
        if self.rows.last().is_some_and(|row| row.last_line == self.clutter.line) {
            self.has_remark = self.clutter.words > 0;
        } else if self.clutter.words > 0 || self.clutter.has_strays {
            let is_name = self.clutter.is_name() && !self.clutter.has_strays;
            if !is_name || self.is_announced {
                self.close();
            }
            self.is_announced = is_name;
        }
        self.clutter = Clutter { line, ..Clutter::default() };
    }

    fn close(&mut self) {
        // The name of a first row may be lost among other words.
        if self.rows.len() == self.found.shape.side() {
            self.found.take(&self.rows);
        } else {
            for rows in self.rows.chunk_by(|above, next| above.is_named || !next.is_named) {
                self.found.take_named_and_others(rows);
            }
        }
        self.rows.clear();
    }
}

impl Clutter {
    fn is_name(&self) -> bool {
        self.names_row && self.words <= MOST_NAME_WORDS
    }
}

impl Row {
    /// Labels count up, or are all bullets. Otherwise a row with a cell too many would pass for one with a label.
    fn is_labelled_before(&self, next: Option<u8>) -> bool {
        match (self.label, next) {
            (None, None) | (Some(0), Some(0)) => true,
            (Some(label), Some(next)) => label + 1 == next,
            (Some(_), None) => self.has_title,
            (None, Some(_)) => false,
        }
    }

    fn could_head_columns(&self, side: usize) -> bool {
        let digits = &self.digits[..side];
        digits.windows(2).all(|pair| pair[0] + 1 == pair[1]) || digits.iter().all(|&digit| digit == 0)
    }
}

impl Taken {
    /// Names join rows only where each has one. A name above rows that have none is a title like any other.
    fn take_named_and_others(&mut self, rows: &[Row]) {
        let (side, named) = (self.shape.side(), rows.iter().take_while(|row| row.is_named).count());
        let is_last_a_title = !named.is_multiple_of(side) && rows.len() - named >= side - 1;
        let (named_rows, others) = rows.split_at(named - usize::from(is_last_a_title));
        self.take(named_rows);
        self.take(without_lone_item(others, side));
    }

    fn take(&mut self, rows: &[Row]) {
        let side = self.shape.side();
        let rows = match (rows.len().checked_sub(side), rows) {
            (None, _) => return,
            (Some(1), [head, rows @ ..]) if head.could_head_columns(side) && !is_last_apart(rows) => rows,
            (Some(2), [head, rows @ .., foot]) if head.could_head_columns(side) && head.digits == foot.digits => rows,
            _ => rows,
        };
        let widest = widest_gap(rows, |row| row.gap);
        if rows.len() > side && !self.is_whole_grids(rows, widest) {
            for piece in rows.chunk_by(|_, next| next.gap < widest) {
                self.take(piece);
            }
            return;
        }
        // A model that checks its answer says of each row that it has 1, 2, 3, 4.
        let is_check =
            |grid: &[Row]| grid.iter().all(|row| row.is_named && row.digits[0] == 1 && row.could_head_columns(side));
        for grid in rows.chunks_exact(side).filter(|grid| !is_check(grid)) {
            self.spans.push(grid[0].span.start..grid[side - 1].span.end);
            for row in grid {
                self.cells.extend_from_slice(&row.digits[..side]);
            }
        }
    }

    /// Whether grids follow each other with no wider gap between them than they have inside.
    fn is_whole_grids(&self, rows: &[Row], widest: Gap) -> bool {
        let side = self.shape.side();
        let mut gaps = rows.iter().map(|row| row.gap).enumerate().skip(1);
        let fits = |(index, gap): (usize, Gap)| match index {
            _ if index.is_multiple_of(side) => gap.lines > 0,
            _ => gap < widest || index.is_multiple_of(self.shape.box_rows()),
        };
        rows.len().is_multiple_of(side) && (gaps.clone().all(|(_, gap)| gap == widest) || gaps.all(fits))
    }
}

/// A row such as `Step 3: 1 2 3 4`, above rows with no numbers, either starts their grid or is no part of it.
fn without_lone_item(rows: &[Row], side: usize) -> &[Row] {
    let [first, second, ..] = rows else { return rows };
    let is_item = first.has_title && (first.is_named || first.label.is_some()) && second.label.is_none();
    if is_item && rows.len() % side == 1 && !is_last_apart(&rows[1..]) { &rows[1..] } else { rows }
}

/// Whether the last row is the odd one out, so that what looks like a heading is the first row of a grid.
fn is_last_apart(rows: &[Row]) -> bool {
    rows.split_last().is_some_and(|(last, others)| others.iter().all(|row| row.gap < last.gap))
}
