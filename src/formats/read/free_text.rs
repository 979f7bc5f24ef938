//! Every grid in free text.
//!
//! The finder needs to see around a grid, so it gets the text in windows that overlap. They depend on nothing but the
//! text, and so neither do the grids.

use std::{ops::Range, sync::Arc};

use memchr::memrchr;

use super::{Context, Feed, found::Walk};
use crate::{
    error::{Error, Result},
    formats::{open::Text, syntax::line},
    grid::{Finder, Notation, is_label_of},
};

const WINDOW_BYTES: usize = 256 << 10;

/// More than any grid takes. One that ends this near to the end of a window is left to the next.
const MARGIN_BYTES: usize = 16 << 10;

pub(super) fn hand_out(feed: &mut Feed<'_>, text: Text<'_>, context: Arc<Context>) -> Result<()> {
    let (notation, name, reading) = (context.schema.notation, text.name.clone(), Arc::clone(&context.reading));
    let (mut walk, mut finder, mut has_text) = (Walk::new(feed, text, context), Finder::new(notation), false);
    let (mut window, mut grid) = (Vec::new(), vec![0; notation.shape.cells()]);
    // The last row, until it has its label.
    let mut unlabelled = Vec::new();
    loop {
        while walk.text.known().len() <= WINDOW_BYTES && !walk.text.has_ended {
            walk.text.read_more(WINDOW_BYTES)?;
        }
        let is_last = walk.text.known().len() <= WINDOW_BYTES;
        walk.text.known()[..walk.text.known().len().min(WINDOW_BYTES)].clone_into(&mut window);
        for line in window.split_mut(|&byte| byte == b'\n') {
            if line::has_prefix(line, reading.comment.as_ref()) {
                line.fill(b' ');
            }
            has_text |= line::filler(line).is_none();
        }
        let end = if is_last { window.len() } else { end_between_grids(&window, &mut finder, notation) };
        let mut passed = 0;
        for found in finder.find(&window[..end]).take_while(|found| is_last || found.span.end < end - MARGIN_BYTES) {
            if pass_prose(&mut walk, &window[passed..found.span.start])? {
                unlabelled.clear();
            }
            notation.write(found.cells, b'.', &mut grid);
            if is_label_of(found.cells, &unlabelled) && reading.choose.is_none() {
                walk.take_label(found.span.len(), &grid)?;
            } else {
                walk.take(found.span.len(), Some(&grid))?;
            }
            found.cells.clone_into(&mut unlabelled);
            passed = found.span.end;
        }
        let next = if is_last { end } else { line_start(&window, end - 2 * MARGIN_BYTES) };
        if pass_prose(&mut walk, &window[passed..next.max(passed)])? {
            unlabelled.clear();
        }
        if is_last {
            break;
        }
    }
    if walk.finish()? == 0 && has_text { Err(Error::input(name, "there is no grid in this text")) } else { Ok(()) }
}

/// Goes on over some text in which no grid was found, and says whether it had a damaged one. That is a row too.
fn pass_prose(walk: &mut Walk<'_, '_, '_>, prose: &[u8]) -> Result<bool> {
    let mut passed = 0;
    for damaged in damaged_grids(prose, walk.context.schema.notation) {
        walk.pass(damaged.start - passed);
        walk.take(damaged.len(), None)?;
        passed = damaged.end;
    }
    walk.pass(prose.len() - passed);
    Ok(passed > 0)
}

/// The words that are nearly a grid on one line. At small sizes, too many numbers would be.
fn damaged_grids(prose: &[u8], notation: Notation) -> impl Iterator<Item = Range<usize>> {
    let (cells, side) = (notation.shape.cells(), notation.shape.side());
    let is_cell = move |byte: &&u8| notation.cell_value(**byte).is_some();
    let is_damaged = move |word: &&[u8]| {
        side >= 9
            && word.len().abs_diff(cells) < side
            && word.iter().filter(is_cell).count() + 2 >= word.len()
            && word.iter().filter(|&&byte| notation.cell_value(byte).is_some_and(|digit| digit > 0)).count() > side
    };
    let words = prose.split(move |byte| !byte.is_ascii_alphanumeric() && !is_cell(&byte));
    words.filter(is_damaged).map(move |word| {
        let start = word.as_ptr().addr() - prose.as_ptr().addr();
        start..start + word.len()
    })
}

/// The start of the line that `at` is in or, if that is far away, `at` itself.
fn line_start(text: &[u8], at: usize) -> usize {
    memrchr(b'\n', &text[at - MARGIN_BYTES / 8..at]).map_or(at, |ending| at - MARGIN_BYTES / 8 + ending + 1)
}

/// Where to end a window. Of grids that touch, none is found if the last is cut short, so a few lines are tried.
fn end_between_grids(window: &[u8], finder: &mut Finder, notation: Notation) -> usize {
    let last = line_start(window, window.len());
    if !line::holds_grid(&window[last - MARGIN_BYTES / 8..last], notation) {
        return last;
    }
    let mut ends =
        std::iter::successors(Some(last), |&end| Some(line_start(window, end - 1))).take(2 * notation.shape.side());
    let is_good =
        |&end: &usize| finder.find(&window[..end]).next_back().is_some_and(|found| found.span.end > end - MARGIN_BYTES);
    ends.find(is_good).unwrap_or(last)
}
