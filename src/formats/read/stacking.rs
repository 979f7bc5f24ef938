//! Which lines make one grid. Only their places tell, never their clues.
//!
//! A *run* is the lines between two empty lines, labels or rules. Gaps like those in its first half grid only part its
//! bands, and do not end it. A run is cut every so many lines. One that is shorter is a malformed grid, and one that
//! does not divide is refused, since any of its grids may be the one that lacks a line.

use super::{
    Context,
    strips::{Parting, Strip, StripCells, TOUCHING},
};
use crate::{
    error::{Error, Result},
    formats::syntax::grid_line::counts_up,
    grid::{Shape, is_separator},
    table::Skip,
    text::{decode, plural},
};

/// A run is held back until it is seen to divide, unless it has more grids than this.
const HELD_GRIDS: usize = 64;

/// The most empty rows that a spreadsheet has between its grids.
const MAX_SPACERS: usize = 3;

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
struct LineRun {
    first_line: u64,
    /// The widest gap that does not end it.
    inner_gap: Parting,
    /// The empty rows after each of its grids.
    spacers: usize,
    taken: usize,
}

impl LineRun {
    fn refusal(self, lines: usize, context: &Context) -> Error {
        let (lines, side) = (plural(lines as u64, "line"), context.schema.notation.shape.side());
        let cause = format!(
            "the {lines} from here do not divide into grids of {side}; \
             mend the grid that has too few or too many, or put an empty line between grids"
        );
        Error::input(format_args!("{}:{}", context.schema.file, self.first_line), cause)
    }
}

#[derive(Default)]
pub(super) struct Stacker {
    open: Option<LineRun>,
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
        let mut run = LineRun { first_line, inner_gap, spacers: 0, taken: 0 };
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
        // A spreadsheet may save any number of empty rows after its last grid.
        let is_spent = |rest: &[Strip]| has_ended && rest.iter().all(Strip::is_empty);
        while let Some(first) = rest.first() {
            let is_spacer = run.taken % (side + run.spacers) >= side;
            let take = match rest.len() {
                _ if is_spacer && first.is_empty() || is_spent(rest) => Take::Skip(Skip::Empty),
                rows if rows >= side && !is_spacer => Take::Grid(side),
                _ if !has_ended && !is_spacer => return Ok(()),
                rows if run.taken == 0 => Take::Grid(rows),
                _ => {
                    takes.truncate(count);
                    return Err(run.refusal(total, context));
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
            StripCells::BadRow(bad) if is_short_number(&bad.0, side) => return Some(true),
            StripCells::BadRow(_) => {}
            // In a small grid, a row may well count up.
            StripCells::Row(digits) if side >= 9 && counts_up(&digits[..side]) => {}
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
    fn extent_of(self, run: LineRun, shape: Shape) -> (usize, bool) {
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
