//! Which lines make one grid. Only their places tell, never their clues.
//!
//! A *run* is the lines between two empty lines, labels or rules. Gaps like those in its first half grid only part its
//! bands, and do not end it. A run is cut every so many lines. One that is shorter is a malformed grid, and one that
//! does not divide is refused, since any of its grids may be the one that lacks a line.

use super::Context;
use crate::{
    Shape,
    error::{Error, Result},
    formats::syntax::grid_line::{Digits, GridLine, counts_up},
    grid::{Notation, is_separator},
    table::Skip,
    text::{decode, plural},
};

/// A run is held back until it is seen to divide, unless it has more grids than this.
const HELD_GRIDS: usize = 64;

/// The most empty rows that a spreadsheet has between its grids.
const MAX_SPACERS: usize = 3;

/// The lines before a row. They compare by how firmly they part what is around them.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Parting {
    has_label: bool,
    empty_lines: u8,
    rules: u8,
    has_comment: bool,
}

const TOUCHING: Parting = Parting { has_label: false, empty_lines: 0, rules: 0, has_comment: false };

impl Parting {
    /// What stands after the last line of a text.
    pub const END: Parting = Parting { has_label: true, ..TOUCHING };

    /// Adds a line, and says why it is skipped.
    pub fn widen(&mut self, line: &GridLine) -> Skip {
        let (more, kind) = match line {
            GridLine::Empty => (Parting { empty_lines: 1, ..TOUCHING }, Skip::Empty),
            GridLine::Comment => (Parting { has_comment: true, ..TOUCHING }, Skip::Comment),
            GridLine::Rule => (Parting { rules: 1, ..TOUCHING }, Skip::Decoration),
            _ => (Parting { has_label: true, ..TOUCHING }, Skip::Decoration),
        };
        *self = self.then(more);
        kind
    }

    pub fn then(self, next: Parting) -> Parting {
        Parting {
            has_label: self.has_label | next.has_label,
            empty_lines: self.empty_lines.saturating_add(next.empty_lines),
            rules: self.rules.saturating_add(next.rules),
            has_comment: self.has_comment | next.has_comment,
        }
    }
}

/// A line that is part of some puzzle.
#[derive(Default)]
pub(super) struct Strip {
    pub gap: Parting,
    pub line: u64,
    pub cells: Cells,
}

pub(super) enum Cells {
    Row(Digits),
    /// A spreadsheet's empty row, which may be part of a grid or stand between two.
    EmptyFields,
    /// The cells that have one candidate, and the candidates of all.
    Candidates(Box<(Digits, [u16; 9])>),
    /// Its text, and what is wrong with it.
    BadRow(Box<(Vec<u8>, String)>),
    Puzzle(Box<[u8]>),
}

const BLANK_ROW: Digits = [0; Shape::MAX_SIDE];

impl Default for Cells {
    fn default() -> Cells {
        Cells::Row(BLANK_ROW)
    }
}

impl Strip {
    pub fn moved_by(self, lines: u64) -> Strip {
        Strip { line: self.line.wrapping_add(lines), ..self }
    }

    pub fn text(&self, notation: Notation) -> Vec<u8> {
        match &self.cells {
            Cells::BadRow(bad) => bad.0.clone(),
            Cells::Puzzle(text) => text.to_vec(),
            _ => notation.to_text(&self.row().unwrap_or(&BLANK_ROW)[..notation.shape.side()]).into_bytes(),
        }
    }

    #[inline]
    fn row(&self) -> Option<&Digits> {
        match &self.cells {
            Cells::Row(row) => Some(row),
            Cells::EmptyFields => Some(&BLANK_ROW),
            Cells::Candidates(row) => Some(&row.0),
            _ => None,
        }
    }

    fn is_puzzle(&self) -> bool {
        matches!(self.cells, Cells::Puzzle(_))
    }

    fn is_bad(&self) -> bool {
        matches!(self.cells, Cells::BadRow(_))
    }

    fn is_empty(&self) -> bool {
        matches!(self.cells, Cells::EmptyFields)
    }

    /// Whether the strips are a grid's rows, which then fill the cells.
    pub fn join(strips: &[Strip], shape: Shape, cells: &mut [u8]) -> bool {
        let fill = |(strip, cells): (&Strip, &mut [u8])| strip.row().map(|row| copy_row(row, cells));
        strips.len() == shape.side() && strips.iter().zip(cells.chunks_mut(shape.side())).try_for_each(fill).is_some()
    }
}

/// With a length that the compiler knows, the usual copy needs no call.
#[inline(always)]
fn copy_row(row: &Digits, cells: &mut [u8]) {
    match <&mut [u8; 9]>::try_from(&mut *cells) {
        Ok(cells) => cells.copy_from_slice(&row[..9]),
        Err(_) => cells.copy_from_slice(&row[..cells.len()]),
    }
}

/// What becomes of the next strips.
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

/// The strips that have come and are not yet taken, and what stands after them so far.
#[derive(Clone, Copy)]
pub(super) struct Pending<'a> {
    pub strips: &'a [Strip],
    pub last_gap: Parting,
    /// What makes a strip's line that of the text.
    pub line_offset: u64,
}

/// A run, some of whose grids may have been taken.
#[derive(Clone, Copy)]
struct Stretch {
    first_line: u64,
    /// The widest gap that does not end it.
    inner_gap: Parting,
    /// The empty rows after each of its grids.
    spacers: usize,
    taken: usize,
}

#[derive(Default)]
pub(super) struct Stacker {
    open: Option<Stretch>,
}

impl Stacker {
    /// Decides on the first strips, as far as those to come cannot change that.
    pub fn take(&mut self, mut pending: Pending<'_>, context: &Context, takes: &mut Vec<Take>) -> Result<()> {
        loop {
            let (count, was_open) = (takes.len(), self.open.is_some());
            self.take_run(pending, context, takes)?;
            if takes.len() == count && was_open == self.open.is_some() {
                return Ok(());
            }
            pending.strips = &pending.strips[takes[count..].iter().map(|take| take.len()).sum()..];
        }
    }

    fn take_run(&mut self, pending: Pending<'_>, context: &Context, takes: &mut Vec<Take>) -> Result<()> {
        match pending.strips.first() {
            None => {}
            Some(_) if self.open.is_some() => return self.cut(pending, context, takes),
            Some(first) if first.is_puzzle() => takes.push(Take::Grid(1)),
            Some(_) => match pending.starts_with_heading(context.schema.notation.shape.side()) {
                Some(true) => takes.push(Take::Skip(Skip::Decoration)),
                Some(false) => return self.begin_run(pending, context, takes),
                None => {}
            },
        }
        Ok(())
    }

    fn begin_run(&mut self, pending: Pending<'_>, context: &Context, takes: &mut Vec<Take>) -> Result<()> {
        let (strips, shape) = (pending.strips, context.schema.notation.shape);
        let half_grid = strips[1..].iter().take(shape.side() / 2).map(|strip| strip.gap);
        let inner_gap = half_grid.take_while(|gap| !gap.has_label).max().unwrap_or(TOUCHING);
        if strips.len() <= shape.side() / 2 && !pending.last_gap.has_label {
            return Ok(());
        }
        let first_line = strips[0].line.wrapping_add(pending.line_offset);
        let mut run = Stretch { first_line, inner_gap, spacers: 0, taken: 0 };
        let (length, has_ended) = pending.extent_of(run, shape);
        let (held, is_sheet) = (HELD_GRIDS * shape.side(), context.dialect.drawing.has_empty_fields());
        if !has_ended && length <= held && (is_sheet || !context.is_live) {
            return Ok(());
        }
        if is_sheet {
            match find_spacers(&strips[..length.min(held)], length <= held, shape.side()) {
                Some(spacers) => run.spacers = spacers,
                None if strips[0].is_empty() => {
                    takes.push(Take::Skip(Skip::Empty));
                    return Ok(());
                }
                None => {}
            }
        }
        self.open = Some(run);
        self.cut(pending, context, takes)
    }

    /// Takes the whole grids of the open run, and closes it if it has ended.
    fn cut(&mut self, pending: Pending<'_>, context: &Context, takes: &mut Vec<Take>) -> Result<()> {
        let (Some(run), shape) = (&mut self.open, context.schema.notation.shape) else { return Ok(()) };
        let ((length, has_ended), side) = (pending.extent_of(*run, shape), shape.side());
        let (mut rest, total, count) = (&pending.strips[..length], run.taken + length, takes.len());
        let is_spent = |rest: &[Strip]| has_ended && rest.iter().all(Strip::is_empty);
        while let Some(first) = rest.first() {
            let is_spacer = run.taken % (side + run.spacers) >= side;
            let take = match rest.len() {
                _ if is_spacer && first.is_empty() || rest.len() < side && is_spent(rest) => Take::Skip(Skip::Empty),
                rows if rows >= side && !is_spacer => Take::Grid(side),
                _ if !has_ended && !is_spacer => return Ok(()),
                rows if run.taken == 0 => Take::Grid(rows),
                _ => {
                    takes.truncate(count);
                    let (place, lines) =
                        (format!("{}:{}", context.schema.file, run.first_line), plural(total as u64, "line"));
                    let cause = format!("the {lines} from here do not divide into grids of {side}");
                    return Err(Error::input(
                        place,
                        format_args!(
                            "{cause}; mend the grid that has too few or too many, or put an empty line between grids"
                        ),
                    ));
                }
            };
            takes.push(take);
            run.taken += take.len();
            rest = &rest[take.len()..];
        }
        if has_ended {
            self.open = None;
        }
        Ok(())
    }
}

impl Pending<'_> {
    /// Whether the first line is no row, but a count, a date or the numbers of the columns. `None` if that needs more.
    fn starts_with_heading(self, side: usize) -> Option<bool> {
        match &self.strips[0].cells {
            Cells::BadRow(bad) if is_short_number(&bad.0, side) => return Some(true),
            Cells::BadRow(_) => {}
            // In a small grid, a row may well count up.
            Cells::Row(digits) if side >= 9 && counts_up(&digits[..side]) => {}
            _ => return Some(false),
        }
        let Some(rows) = self.strips.get(1..=side) else { return self.last_gap.has_label.then_some(false) };
        let inner_gap = rows[1..].iter().map(|row| row.gap).max().unwrap_or(TOUCHING);
        let is_grid = rows.iter().all(|row| row.row().is_some() && !row.gap.has_label);
        match self.strips.get(side + 1) {
            Some(next) => Some(is_grid && (next.gap > inner_gap || next.is_bad())),
            None => (self.last_gap > inner_gap || self.last_gap.has_label).then_some(is_grid),
        }
    }

    /// How many of the strips are known to be in a run, and whether it ends with them.
    fn extent_of(self, run: Stretch, shape: Shape) -> (usize, bool) {
        let side = shape.side();
        for (index, strip) in self.strips.iter().enumerate().skip(usize::from(run.taken == 0)) {
            if strip.gap == TOUCHING && strip.row().is_some() {
                continue;
            }
            let row = (run.taken + index) % (side + run.spacers);
            let is_between_bands = strip.gap.empty_lines == 0 && row.is_multiple_of(shape.box_rows());
            let ends_run = match strip.gap {
                gap if gap > run.inner_gap || strip.is_puzzle() || (row == 0 || row >= side) && strip.is_bad() => {
                    Some(true)
                }
                gap if gap == TOUCHING || is_between_bands => Some(false),
                _ => self.starts_whole_grid(index, side),
            };
            if ends_run != Some(false) {
                return (index, ends_run.is_some());
            }
        }
        (self.strips.len(), self.last_gap > run.inner_gap)
    }

    /// Whether enough lines for a grid touch, from this one on. `None` if that needs more.
    fn starts_whole_grid(self, index: usize, side: usize) -> Option<bool> {
        let touching = self.strips[index + 1..].iter().take(side - 1).take_while(|strip| strip.gap == TOUCHING).count();
        let is_known = touching == side - 1 || index + 1 + touching < self.strips.len() || self.last_gap != TOUCHING;
        is_known.then_some(touching == side - 1)
    }
}

/// Whether a line is one or two numbers, too short for a damaged row: a count, or the size of the grid.
fn is_short_number(text: &[u8], side: usize) -> bool {
    let text = decode(text);
    let numbers: Vec<&str> = text.split(is_separator).filter(|word| !word.is_empty()).collect();
    numbers.len() <= 2 && numbers.concat().len() <= side / 2 && numbers.iter().all(|word| word.parse::<u32>().is_ok())
}

/// How many empty rows a spreadsheet has after each grid, if any number fits. Few grids have a row with no clue, so the
/// most that fit are believed.
fn find_spacers(rows: &[Strip], is_whole: bool, side: usize) -> Option<usize> {
    let fits = |&spacers: &usize| {
        rows.chunks(side + spacers).all(|chunk| match chunk.get(side..) {
            Some(after) => after.iter().all(Strip::is_empty),
            None => !is_whole || chunk.iter().all(Strip::is_empty),
        })
    };
    (0..=MAX_SPACERS).rev().find(fits)
}
