//! Telling solutions from the other things that a program prints.
//!
//! This is not the puzzle reader's job: that looks for the puzzle in a row and skips messages, where this wants the
//! solution, and a message may be an answer.

use std::{iter, mem};

use crate::grid::{Notation, Shape, is_rule};

pub(super) enum Printed<'a> {
    /// A full grid, right or wrong.
    Solution(Vec<u8>),
    /// Anything else: a remark, a count, a grid with blanks.
    Message(&'a str),
}

pub(super) fn read(output: &str, shape: Shape) -> impl Iterator<Item = Printed<'_>> {
    let mut lines = output.lines().map(str::trim).filter(|line| !line.is_empty() && !is_rule(line));
    let (notation, mut rows) = (Notation::new(shape), Vec::new());
    iter::from_fn(move || {
        loop {
            let line = lines.next()?;
            let grid = if is_row(line, notation) {
                rows.push(line);
                if rows.len() < shape.side() {
                    continue;
                }
                full_grid(mem::take(&mut rows).join("\n").as_bytes(), notation)
            } else {
                rows.clear();
                last_full_grid(line, notation)
            };
            return Some(grid.map_or(Printed::Message(line), Printed::Solution));
        }
    })
}

fn is_row(line: &str, notation: Notation) -> bool {
    let (is_cell, side) = (|byte: &u8| notation.cell_value(*byte).is_some(), notation.shape.side());
    let words = line.as_bytes().split(|byte| !is_cell(byte)).filter(|word| !word.is_empty());
    line.len() < 9 * side
        && (line.bytes().filter(is_cell).count() == side || side > 9 && words.count() == side)
        && !line.bytes().any(|byte| byte.is_ascii_alphabetic() && !is_cell(&byte))
}

/// The last, since the puzzle may stand before its solution. A line may also be one grid with its cells set apart.
fn last_full_grid(line: &str, notation: Notation) -> Option<Vec<u8>> {
    let fields = line.as_bytes().rsplit(|&byte| notation.cell_value(byte).is_none());
    let whole = fields.filter(|field| field.len() == notation.shape.cells());
    whole.chain([line.as_bytes()]).find_map(|text| full_grid(text, notation))
}

fn full_grid(text: &[u8], notation: Notation) -> Option<Vec<u8>> {
    let mut cells = vec![0; notation.shape.cells()];
    (notation.read(text, &mut cells).is_ok() && !cells.contains(&0)).then_some(cells)
}
