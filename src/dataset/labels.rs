//! The solutions that a file gives for its puzzles.

use crate::{
    Cell, Grid, Lanes, Limits, Outcome, ParseError, Solver,
    input::{Row, Rows},
    pipeline::Out,
    text::excerpt,
};

/// The count of labels that do not solve their puzzles, and the word for one.
pub(super) const WRONG_SOLUTIONS: &str = "wrong_solutions";
pub(super) const WRONG_SOLUTION: &str = "wrong_solution";

pub(super) enum Label {
    /// The file has no column of labels, or this row's is empty.
    Missing,
    Unreadable(ParseError),
    Given(Grid),
}

impl Label {
    #[inline]
    pub fn of(row: Row<'_>, out: &mut Out<'_>) -> Label {
        let Some(column) = row.source().shape.label_column else { return Label::Missing };
        match out.fields(row).grid(column) {
            Ok(grid) => Label::Given(grid),
            Err(ParseError::Empty) => Label::Missing,
            Err(error) => Label::Unreadable(error),
        }
    }

    /// Why the label is wrong, if it is. Any solution is right, and `known` is one that needs no checking.
    pub fn fault(&self, puzzle: &Grid, known: Option<&Grid>) -> Option<String> {
        match self {
            Label::Missing => None,
            Label::Unreadable(error) => Some(unreadable(error)),
            Label::Given(label) if Some(label) == known || label.solves(puzzle) => None,
            Label::Given(label) => Some(why_not_a_solution(label, puzzle)),
        }
    }
}

/// Copies repeat the other columns as they are, which is wrong for one that holds grids.
pub(super) fn warn_of_spare_grids(rows: Rows<'_>, out: &mut Out<'_>) {
    let source = rows.source();
    if let Some(column) = source.shape.spare_grid_column.filter(|_| rows.opens_source()) {
        let name = excerpt(&source.shape.names[column]);
        out.notice(source, 1, "warning", || format!("the grids in column {name} are not rearranged in the copies"));
    }
}

pub(super) fn unreadable(error: &ParseError) -> String {
    format!("the label cannot be read: {error}")
}

fn why_not_a_solution(label: &Grid, puzzle: &Grid) -> String {
    let mut cells = (0..81).map(Cell).zip(label.digits().iter().zip(puzzle.digits()));
    match (cells.find(|&(_, (&digit, &clue))| digit == 0 || clue != 0 && digit != clue), label.clash()) {
        (Some((cell, (0, _))), _) => format!("the label leaves {cell} blank"),
        (Some((cell, (digit, clue))), _) => format!("the label has {digit} in {cell}, where the puzzle has {clue}"),
        (None, Some(clash)) => format!("in the label, {clash}"),
        (None, None) => unreachable!("a full grid with no clash that keeps the clues is a solution"),
    }
}

/// Solves some puzzles, and proves whether each solution is the only one.
pub(super) fn solve(lanes: &mut Lanes, puzzles: &[Grid]) -> Vec<Outcome> {
    let mut outcomes = vec![Outcome::default(); puzzles.len()];
    lanes.solve_batch(puzzles, Limits::default(), &mut outcomes);
    outcomes
}

/// Gives each row that is `Label::Missing` its solution, if it has one, and counts its status.
pub(super) fn solve_missing<'a>(
    lanes: &mut Lanes,
    rows: impl Iterator<Item = Row<'a>>,
    labels: &mut [Label],
    out: &mut Out<'_>,
) {
    let missing = rows.zip(labels).filter(|(_, label)| matches!(label, Label::Missing));
    let (missing, puzzles): (Vec<_>, Vec<Grid>) =
        missing.filter_map(|(row, label)| Some(((row, label), *row.puzzle().ok()?))).unzip();
    for ((row, label), outcome) in missing.into_iter().zip(solve(lanes, &puzzles)) {
        out.count_status(row, outcome.status());
        *label = outcome.solution().map_or(Label::Missing, |solution| Label::Given(*solution));
    }
}
