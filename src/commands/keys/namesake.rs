//! A column that has the name of a computed key.
//!
//! If it holds that key's values, as the output of `rate` does, the bare name is clear. If not, as with the `rating` of
//! Sudoku-Extreme, a guess at what is meant could be silently wrong. So the two are compared in every row that is asked.

use super::{Computed, KeyValue, properties::Question, value::number};
use crate::{
    error::{Error, Result},
    rate::{Rating, Technique},
    solver::Status,
    text::excerpt,
};

/// What the first release wrote for every rating above 7.4.
const OPEN_RATING: &str = "7.5+";

/// What other commands have for a puzzle that they have not finished.
const UNFINISHED: [Status; 3] = [Status::Solved, Status::Undecided, Status::Harder];

/// The value of the bare name in one row. It is refused if the column has another than the one that was `found`.
pub(super) fn settle(computed: Computed, question: Question, stored: KeyValue, found: KeyValue) -> Result<KeyValue> {
    let (stored, name) = (stored.trimmed(), computed.name());
    let text = stored.to_string();
    // What is no number is named as a fault of its own.
    let is_fault = question.is_numeric && stored.number.is_none();
    let is_unfinished = computed == Computed::Status && UNFINISHED.iter().any(|status| status.name() == text);
    if stored.is_missing() {
        Ok(found)
    } else if found.is_missing() || is_fault || is_unfinished {
        Ok(stored)
    } else if agree(computed, question.ceiling, &text, &found) {
        Ok(found)
    } else {
        let stored = excerpt(text.as_bytes());
        let cause = format!("{name} may mean the column, which has {stored}, or the computed key, which is {found}");
        Err(Error::usage(format_args!("{cause}; write column.{name} or computed.{name}")))
    }
}

/// Above the ceiling, `found` says only that the puzzle is harder.
fn agree(computed: Computed, ceiling: Rating, stored: &str, found: &KeyValue) -> bool {
    match computed {
        Computed::Status => stored == found.to_string(),
        Computed::Technique => match (stored.parse::<Technique>(), found.to_string().parse::<Technique>()) {
            (Ok(stored), Ok(found)) => stored == found,
            (Ok(stored), Err(_)) => stored.ceiling() > ceiling,
            (Err(_), _) => false,
        },
        Computed::Rating if stored == OPEN_RATING => found.is_open_bin() || found.number > Some(Rating::QUICK.into()),
        Computed::Rating if found.is_open_bin() => stored.parse().is_ok_and(|stored: Rating| stored > ceiling),
        _ => number(stored) == found.number,
    }
}
