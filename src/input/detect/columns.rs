//! Which column holds the puzzles, and which their solutions.

use crate::{
    input::{Fields, Hints, find_column, looks},
    text::excerpt,
};

/// What a column holds, in the rows that were sampled.
#[derive(Clone, Copy, Default)]
pub(super) struct Census {
    /// Grids with blanks.
    open: usize,
    /// Those of them whose clues do not clash, as the digits of a mask do.
    sound: usize,
    full: usize,
    damaged: usize,
    /// Fields that are not empty.
    filled: usize,
}

pub(super) fn add_to_census(census: &mut Vec<Census>, fields: &Fields) {
    census.resize(census.len().max(fields.len()), Census::default());
    for (column, counts) in census.iter_mut().enumerate().take(fields.len()) {
        counts.filled += usize::from(!fields.text(column).trim_ascii().is_empty());
        match fields.grid(column) {
            Ok(grid) if grid.clue_count() == 81 => counts.full += 1,
            Ok(grid) => {
                counts.open += 1;
                counts.sound += usize::from(grid.clash().is_none());
            }
            Err(_) => counts.damaged += usize::from(looks::resembles_puzzle(&fields.text(column))),
        }
    }
}

/// The first column that could hold the puzzles, going by content alone.
pub(super) fn likeliest(census: &[Census]) -> usize {
    candidates(census, &[]).first().copied().unwrap_or(0)
}

pub(super) fn with_grids(census: &[Census]) -> impl Iterator<Item = usize> {
    (0..census.len()).filter(|&column| census[column].open + census[column].full > 0)
}

/// The column of puzzles and the column of labels. The error is the cause, for a user.
pub(super) fn choose(census: &[Census], names: &[Vec<u8>], hints: &Hints) -> Result<(usize, Option<usize>), String> {
    let named_label = hints.label_column.as_ref().map(|wanted| find_column(names, wanted)).transpose()?;
    let mut candidates = candidates(census, names);
    candidates.retain(|&column| Some(column) != named_label);
    let is_named = |column: &usize| names.get(*column).is_some_and(|name| looks::names_puzzles(name));
    if candidates.iter().any(is_named) {
        candidates.retain(is_named);
    }
    let puzzle = match (&hints.column, &candidates[..]) {
        (Some(wanted), _) => find_column(names, wanted)?,
        (None, []) => 0,
        (None, &[only]) => only,
        (None, &[first, second, ..]) => {
            let name = |column: usize| match names.get(column) {
                Some(name) => format!("{} ({})", column + 1, excerpt(name)),
                None => (column + 1).to_string(),
            };
            let (first, second) = (name(first), name(second));
            return Err(format!("columns {first} and {second} could both be the puzzle; choose with --column"));
        }
    };
    let others = || (0..names.len()).filter(|&column| column != puzzle);
    let counts = |column: usize| census.get(column).copied().unwrap_or_default();
    let is_full = |&column: &usize| counts(column).full > counts(column).open;
    let is_broken =
        |&column: &usize| looks::names_labels(&names[column]) && counts(column).open + counts(column).damaged > 0;
    // The labels may start after the sample.
    let is_awaited = |&column: &usize| looks::names_solutions(&names[column]) && counts(column).filled == 0;
    let found = others().find(is_full).or_else(|| others().find(is_broken)).or_else(|| others().find(is_awaited));
    Ok((puzzle, named_label.or(found)))
}

/// The columns that could hold the puzzles. Grids with blanks count first, then a name, then the wrecks of
/// puzzles, and full grids last: the solutions must not be taken for the puzzles because those are damaged.
fn candidates(census: &[Census], names: &[Vec<u8>]) -> Vec<usize> {
    let counts = |column: usize| census.get(column).copied().unwrap_or_default();
    let has_name = |column: usize, test: fn(&[u8]) -> bool| names.get(column).is_some_and(|name| test(name));
    let all = 0..census.len().max(names.len());
    let holds_grids = |column: usize| counts(column).open + counts(column).damaged > 0;
    let is_named = all.clone().any(|column| has_name(column, looks::names_puzzles) && holds_grids(column));
    let eligible: Vec<usize> = all.filter(|&column| !(is_named && has_name(column, looks::names_labels))).collect();

    // A few blanks in a column of solutions do not make it a rival.
    let leaders = |count: fn(Census) -> usize| -> Vec<usize> {
        let most = eligible.iter().map(|&column| count(counts(column))).max().unwrap_or(0);
        eligible.iter().copied().filter(|&column| count(counts(column)) * 2 > most).collect()
    };
    let first =
        |test: &dyn Fn(usize) -> bool| eligible.iter().copied().find(|&column| test(column)).into_iter().collect();
    let ranks: [Vec<usize>; 6] = [
        leaders(|counts| counts.sound),
        leaders(|counts| counts.open),
        first(&|column| has_name(column, looks::names_puzzles) && (holds_grids(column) || counts(column).full > 0)),
        first(&|column| counts(column).damaged > counts(column).full),
        first(&|column| has_name(column, looks::names_puzzles)),
        first(&|column| counts(column).full > 0),
    ];
    ranks.into_iter().find(|columns| !columns.is_empty()).unwrap_or_default()
}
