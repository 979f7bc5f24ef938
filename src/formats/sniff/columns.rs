//! Which column holds the puzzles, and which their solutions, in any format.

use crate::{
    error::{Error, ErrorKind, Result},
    formats::{
        Reading,
        syntax::{line, names},
    },
    grid::{Finder, Shape, are_related, clue_count},
    table::{Fields, InputLayout, Locator, Schema},
    text::{excerpt, is_placeholder, trimmed},
};

/// What a column holds, in the rows that were sampled.
#[derive(Clone, Copy, Default)]
struct Census {
    /// Grids with blanks.
    open: usize,
    /// Those of them whose clues do not clash, as the digits of a mask do.
    sound: usize,
    full: usize,
    damaged: usize,
    /// Text with a grid inside it, and those of them that have blanks.
    embedded: usize,
    embedded_open: usize,
    /// Fields that are neither empty nor a placeholder.
    filled: usize,
}

impl Census {
    fn of(locator: &Locator, fields: &Fields, rows: usize, schema: &Schema, finder: &mut Finder) -> Census {
        let (mut census, notation) = (Census::default(), schema.notation);
        let cells = &mut [0; Shape::MAX_CELLS][..notation.shape.cells()];
        for field in (0..rows).map(|row| fields.find(row, locator)) {
            let text = field.text();
            census.filled += usize::from(!trimmed(&text).is_empty() && !is_placeholder(&text));
            match field.read_grid(notation, cells) {
                Ok(()) if clue_count(cells) == cells.len() => census.full += 1,
                Ok(()) => {
                    census.open += 1;
                    census.sound += usize::from(notation.shape.clash(cells).is_none());
                }
                Err(_)
                    if (line::has_word(&text) || text.starts_with(b"[[[")) && finder.find(&text).next().is_some() =>
                {
                    census.embedded += 1;
                    census.embedded_open += usize::from(finder.last_puzzle(&text).is_some());
                }
                Err(_) => census.damaged += usize::from(line::holds_grid(&text, notation)),
            }
        }
        census
    }

    fn of_all(fields: &Fields, rows: usize, schema: &Schema) -> Vec<Census> {
        let width = (0..rows).map(|row| fields.width(row)).fold(schema.names.len(), usize::max);
        let mut finder = Finder::new(schema.notation);
        (0..width).map(|column| Census::of(&column.into(), fields, rows, schema, &mut finder)).collect()
    }
}

/// How many of the sampled rows bear a choice out.
pub(crate) struct Evidence {
    pub grids: usize,
    pub open_grids: usize,
    pub labels: usize,
}

/// The first column that could hold the puzzles, going by content alone.
pub(super) fn likeliest(fields: &Fields, rows: usize, schema: &Schema) -> usize {
    candidates(&Census::of_all(fields, rows, schema), &[], schema.extracts).first().copied().unwrap_or(0)
}

/// Settles a schema's puzzle, label and other grids, from its names and the fields of its first rows.
pub(crate) fn choose(schema: &mut Schema, fields: &Fields, rows: usize, reading: &Reading) -> Result<Evidence> {
    if let Some(choose) = reading.choose {
        return choose(schema, fields, rows, reading).map(|()| Evidence { grids: rows, open_grids: 0, labels: 0 });
    }
    let mut census = Census::of_all(fields, rows, schema);
    census.truncate(schema.names.len());
    // A note is never the puzzle.
    let eligible = &census[..if schema.layout == InputLayout::Lines { 1 } else { census.len() }];
    let candidates = candidates(eligible, &schema.names, schema.extracts);
    if !schema.is_named && reading.column.as_deref() == Some("puzzle") {
        schema.names[candidates.first().copied().unwrap_or(0)] = b"puzzle".to_vec();
    }
    let locate = |wanted: &Option<String>| wanted.as_ref().map(|wanted| schema.locate(wanted)).transpose();
    let may_come_later =
        |wanted: &String| schema.layout.is_json() && schema.is_named && names::is_only_for_solutions(wanted.as_bytes());
    let label = locate(&reading.label_column).or_else(|error| {
        reading.label_column.as_ref().filter(|wanted| may_come_later(wanted)).map(|_| None).ok_or(error)
    })?;
    schema.puzzle = match locate(&reading.column)? {
        Some(puzzle) => puzzle,
        // To choose one of these would lose the others.
        None if !schema.is_named && label.is_none() && are_separate_puzzles(&candidates, fields, schema) => {
            let cause = "a line holds several puzzles; name the column to take, or read them all as free text";
            return Err(Error::new(ErrorKind::Usage, cause).see("input_format text"));
        }
        None => only_candidate(candidates, label.as_ref(), &census, schema)?.into(),
    };
    schema.label = if reading.label_column.is_some() { label } else { find_label(eligible, schema).map(Locator::from) };
    let is_used =
        |column: usize| schema.puzzle == column.into() && !schema.extracts || schema.label == Some(column.into());
    let has_grids = |column: &usize| census[*column].open + census[*column].full + census[*column].embedded > 0;
    schema.other_grids = (0..census.len()).filter(has_grids).filter(|&column| !is_used(column)).collect();
    if !schema.is_named {
        schema.names[schema.puzzle.column] = b"puzzle".to_vec();
    }
    // The key may start after the sample.
    let has_key = schema.names.iter().any(|name| name == b"solution");
    if reading.needs.labels && schema.label.is_none() && schema.layout.is_json() && schema.is_named && !has_key {
        (schema.label, schema.awaits_label) = (Some(schema.names.len().into()), true);
        schema.names.push(b"solution".to_vec());
    }

    let mut census_of =
        |locator: &Locator| Census::of(locator, fields, rows, schema, &mut Finder::new(schema.notation));
    let (puzzles, labels) = (census_of(&schema.puzzle), schema.label.as_ref().map(&mut census_of).unwrap_or_default());
    let open_grids = puzzles.open + if schema.extracts { puzzles.embedded_open } else { 0 };
    Ok(Evidence { grids: open_grids + puzzles.full, open_grids, labels: labels.full })
}

/// Whether the first row has grids in several of these columns that are not forms of one puzzle.
fn are_separate_puzzles(columns: &[usize], fields: &Fields, schema: &Schema) -> bool {
    let read = |column: usize| {
        let mut cells = vec![0; schema.notation.shape.cells()];
        fields.get(0, column).read_grid(schema.notation, &mut cells).ok().map(|()| cells)
    };
    let [first, second, ..] = *columns else { return false };
    read(first).zip(read(second)).is_some_and(|(first, second)| !are_related(&first, &second))
}

fn only_candidate(
    mut candidates: Vec<usize>,
    label: Option<&Locator>,
    census: &[Census],
    schema: &Schema,
) -> Result<usize> {
    candidates.retain(|&column| label != Some(&column.into()));
    // `minimize` writes its puzzles after those that it was given.
    let is_minimal = |column: &usize| names::is_for_minimal_puzzles(&schema.names[*column]) && census[*column].open > 0;
    if let Some(minimal) = (0..census.len()).rfind(is_minimal).filter(|_| !schema.extracts) {
        return Ok(minimal);
    }
    let is_named = |column: &usize| names::is_for_puzzles(&schema.names[*column]);
    if candidates.iter().any(is_named) {
        candidates.retain(is_named);
    }
    let name = |column: usize| format!("{} ({})", column + 1, excerpt(&schema.names[column]));
    let column = match candidates[..] {
        [] => 0,
        [only] => only,
        [first, second, ..] => {
            let cause = format!("columns {} and {} could both be the puzzle; choose one", name(first), name(second));
            return Err(Error::usage(cause).see("column"));
        }
    };
    let has_puzzles = schema.extracts || census[column].open > 0 || schema.layout == InputLayout::Lines;
    match (0..census.len()).find(|&other| !has_puzzles && census[other].embedded_open > 0) {
        Some(other) if census[column].full > 0 || schema.is_named => {
            let cause = format!("the puzzles are inside the text of column {}; they can be extracted", name(other));
            Err(Error::new(ErrorKind::Usage, cause).see("extract"))
        }
        _ => Ok(column),
    }
}

/// The first column of full grids. Failing that, one whose name says so, even if it is still empty.
fn find_label(census: &[Census], schema: &Schema) -> Option<usize> {
    let others = || (0..census.len()).filter(|&column| column != schema.puzzle.column);
    let is_named = |column: usize, test: fn(&[u8]) -> bool| test(&schema.names[column]);
    let is_full = |&column: &usize| census[column].full > census[column].open;
    let is_broken = |&column: &usize| {
        is_named(column, names::is_for_labels)
            && census[column].open + census[column].damaged + census[column].embedded > 0
    };
    let is_awaited = |&column: &usize| is_named(column, names::is_for_solutions) && census[column].filled == 0;
    others().find(is_full).or_else(|| others().find(is_broken)).or_else(|| others().find(is_awaited))
}

/// The columns that could hold the puzzles. Grids with blanks count first, then a name, then the wrecks of
/// puzzles, and full grids last: the solutions must not be taken for the puzzles because those are damaged.
fn candidates(census: &[Census], names: &[Vec<u8>], extracts: bool) -> Vec<usize> {
    let has_name = |column: usize, test: fn(&[u8]) -> bool| names.get(column).is_some_and(|name| test(name));
    let wrecks = |column: usize| census[column].damaged + census[column].embedded_open;
    let holds_grids = |column: usize| census[column].open + wrecks(column) > 0;
    let is_named = (0..census.len()).any(|column| has_name(column, names::is_for_puzzles) && holds_grids(column));
    let is_eligible = |&column: &usize| !(is_named && has_name(column, names::is_for_labels));
    let eligible = || (0..census.len()).filter(is_eligible);

    // A few blanks in a column of solutions do not make it a rival.
    let leaders = |count: &dyn Fn(Census) -> usize| -> Vec<usize> {
        let most = eligible().map(|column| count(census[column])).max().unwrap_or(0);
        eligible().filter(|&column| count(census[column]) * 2 > most).collect()
    };
    let first = |test: &dyn Fn(usize) -> bool| eligible().find(|&column| test(column)).into_iter().collect();
    let ranks: [Vec<usize>; 7] = [
        leaders(&|counts| if extracts { counts.embedded_open } else { 0 }),
        leaders(&|counts| counts.sound),
        leaders(&|counts| counts.open),
        first(&|column| has_name(column, names::is_for_puzzles) && (holds_grids(column) || census[column].full > 0)),
        first(&|column| wrecks(column) > census[column].full),
        first(&|column| has_name(column, names::is_for_puzzles)),
        first(&|column| census[column].full > 0),
    ];
    ranks.into_iter().find(|columns| !columns.is_empty()).unwrap_or_default()
}
