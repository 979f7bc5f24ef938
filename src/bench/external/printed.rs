//! Telling solutions from the other things that a program prints.
//!
//! This is not the puzzle reader's job: that looks for the puzzle in a row and skips messages, where this wants the
//! solution, and a message may be an answer.

use std::{iter, mem};

use crate::{
    Grid,
    grid::{cell_value, is_rule},
};

pub(super) enum Printed<'a> {
    /// A full grid, right or wrong.
    Solution(Grid),
    /// Anything else: a remark, a count, a grid with blanks.
    Message(&'a str),
}

pub(super) fn read(output: &str) -> impl Iterator<Item = Printed<'_>> {
    let mut lines = output.lines().map(str::trim).filter(|line| !line.is_empty() && !is_rule(line));
    let mut rows = Vec::new();
    iter::from_fn(move || {
        loop {
            let line = lines.next()?;
            let grid = if is_row(line) {
                rows.push(line);
                if rows.len() < 9 {
                    continue;
                }
                mem::take(&mut rows).join("\n").parse().ok().filter(is_full)
            } else {
                rows.clear();
                last_full_grid(line)
            };
            return Some(grid.map_or(Printed::Message(line), Printed::Solution));
        }
    })
}

fn is_row(line: &str) -> bool {
    let is_cell = |byte: &u8| cell_value(*byte).is_some();
    line.len() < 81
        && line.bytes().filter(is_cell).count() == 9
        && !line.bytes().any(|byte| byte.is_ascii_alphabetic() && !is_cell(&byte))
}

/// The last, since the puzzle may stand before its solution. A line may also be one grid with its cells set apart.
fn last_full_grid(line: &str) -> Option<Grid> {
    let fields = line.as_bytes().rsplit(|&byte| cell_value(byte).is_none());
    fields.filter_map(Grid::parse_plain).find(is_full).or_else(|| line.parse().ok().filter(is_full))
}

fn is_full(grid: &Grid) -> bool {
    grid.clue_count() == 81
}

/// A line in quotes, cut short if it is long.
pub(super) fn excerpt(line: &str) -> String {
    match line.char_indices().nth(200) {
        Some((end, _)) => format!("{:?}...", &line[..end]),
        None => format!("{line:?}"),
    }
}
