//! A column that has the name of a computed key.
//!
//! If it holds that key's values, as the output of `rate` does, the bare name is clear. If not, as with the `rating` of
//! Sudoku-Extreme, a guess at what is meant could be silently wrong.

use super::{Computed, KeyValue, computed::Computer, properties::Question};
use crate::{
    error::{Error, Result},
    rate::{Rating, Technique},
    solver::Status,
    table::{Batch, Locator},
    text::{decode, excerpt},
};

/// To check every row would cost all that the column saves. So these first lines are checked, and then one in so many.
const FIRST_LINES: u64 = 256;
const STRIDE: u64 = 64;

/// The dynamic chains above this are slow, so only the first row of a file is rated further.
const CEILING: Rating = Rating::exact(84);

/// What the first release wrote for every rating above 7.4.
const OPEN_RATING: &str = "7.5+";

/// Refuses the bare name if the column has other values than the computed key.
pub(super) fn check(
    batch: &Batch,
    column: &Locator,
    computed: Computed,
    question: Question,
    computer: &mut Computer<'_>,
) -> Result<()> {
    let stored = |row: usize| KeyValue::text(decode(&batch.fields.find(row, column).text()).trim().to_owned());
    let is_checked = |line: u64| line <= FIRST_LINES || line.is_multiple_of(STRIDE);
    let rows: Vec<_> = batch.rows().filter(|&row| is_checked(batch.lines[row]) && !stored(row).is_missing()).collect();
    let (first, later) = rows.split_at(usize::from(batch.is_first && rows.first() == Some(&0)));
    for (rows, ceiling) in [(first, Rating::UNSOLVED), (later, CEILING)] {
        for (&row, found) in rows.iter().zip(computer.values(computed, ceiling, rows)?) {
            let stored = stored(row);
            // What is no number is named as a fault of its own.
            if !(question.is_numeric && stored.number.is_none() || agree(computed, &stored, &found)) {
                let (name, stored) = (computed.name(), excerpt(stored.to_string().as_bytes()));
                let cause =
                    format!("{name} may mean the column, which has {stored}, or the computed key, which is {found}");
                return Err(
                    Error::usage(format_args!("{cause}; write column.{name} or computed.{name}")).at(batch.place(row))
                );
            }
        }
    }
    Ok(())
}

fn agree(computed: Computed, stored: &KeyValue, found: &KeyValue) -> bool {
    let text = stored.to_string();
    match computed {
        _ if found.is_missing() || text == found.to_string() => true,
        // Other commands have these for a puzzle that they have not finished.
        Computed::Status => [Status::Solved, Status::Undecided, Status::Harder].map(Status::name).contains(&&*text),
        Computed::Technique => text
            .parse::<Technique>()
            .is_ok_and(|own| found.to_string().parse().ok().is_none_or(|it: Technique| it == own)),
        Computed::Rating if text == OPEN_RATING => found.number > Some(Rating::QUICK.into()),
        Computed::Rating if found.is_open_bin() => stored.number >= found.number && text.parse::<Rating>().is_ok(),
        _ => stored.number == found.number,
    }
}
