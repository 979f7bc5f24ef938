//! The `rating` of Sudoku-Extreme, which counts the backtracks of another solver.

use crate::table::Schema;

/// Efforts, each with the rating that the same share of that dataset's puzzles reach.
const SCALE: [(u64, u64); 8] = [(0, 0), (1, 1), (4, 2), (40, 5), (68, 11), (120, 30), (175, 51), (305, 105)];

/// Straight lines join the points of the scale, and the last goes on.
pub(super) fn rating_of_effort(effort: u64) -> u64 {
    let above = SCALE.partition_point(|&(known, _)| known <= effort).min(SCALE.len() - 1);
    let ((low_effort, low), (high_effort, high)) = (SCALE[above - 1], SCALE[above]);
    low + (effort - low_effort).saturating_mul(high - low) / (high_effort - low_effort)
}

pub(super) fn column(schema: &Schema, name: &str) -> Option<usize> {
    schema.names.iter().position(|own| own.eq_ignore_ascii_case(name.as_bytes()))
}

/// The ratings of a file that has the columns of Sudoku-Extreme, which are kept.
pub(super) fn own_rating(schema: &Schema) -> Option<usize> {
    let has_others = ["source", "question", "answer"].iter().all(|name| column(schema, name).is_some());
    column(schema, "rating").filter(|_| has_others)
}
