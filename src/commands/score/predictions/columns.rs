//! Which column of a table holds the predictions. It may hold the true solutions too, and marking those would go
//! unnoticed, so whenever a second column could hold the replies, the user is asked.

use super::{
    fields::{for_each_reply, is_tally},
    names,
};
use crate::{
    error::{Error, Result},
    formats::Reading,
    grid::{Notation, Shape},
    mark::Answers,
    solver::Status,
    table::{Field, Fields, Schema},
    text::{decode, excerpt},
};

/// The first rows of a table.
struct FirstRows<'a> {
    fields: &'a Fields,
    rows: usize,
    notation: Notation,
    /// In lower case.
    names: Vec<String>,
}

/// Makes the predictions the schema's labels. Its puzzles are the same column, unless the table has its own.
pub(super) fn choose(schema: &mut Schema, fields: &Fields, rows: usize, reading: &Reading) -> Result<()> {
    let names = schema.names.iter().map(|name| names::plain(name)).collect();
    let table = FirstRows { fields, rows, notation: reading.stated.or_classic(), names };
    let unnamed_puzzle = || table.columns().find(|&column| table.has_only_puzzles(column));
    let puzzle =
        names::puzzle_column(&table.names).or_else(|| unnamed_puzzle().filter(|_| reading.label_column.is_none()));
    let predictions = match &reading.label_column {
        Some(chosen) => schema.locate(chosen),
        None => table.predictions(schema, puzzle).map(Into::into),
    };
    let predictions = predictions.map_err(|error| error.see("prediction_column"))?;
    schema.puzzle = puzzle.map_or_else(|| predictions.clone(), Into::into);
    (schema.label, schema.notation) = (Some(predictions), table.notation);
    Ok(())
}

impl FirstRows<'_> {
    fn predictions(&self, schema: &Schema, puzzle: Option<usize>) -> Result<usize> {
        if let Some(solution) = self.written_by_solve() {
            return Ok(solution);
        }
        let is_candidate = |&column: &usize| Some(column) != puzzle && self.could_hold_replies(column);
        let candidates: Vec<usize> = self.columns().filter(is_candidate).collect();
        // Labels are set aside only for a column that is named for a model's words.
        let mut rivals = candidates.clone();
        rivals.retain(|&column| !(names::is_for_labels(&self.names[column]) && self.is_always_right(column, puzzle)));
        if rivals.len() > 1 && names::are_of_chat_export(&self.names) {
            rivals.retain(|&column| !(self.names[column] == "completion" && self.is_always_right(column, puzzle)));
        }
        match (&candidates[..], &rivals[..]) {
            (&[only], _) => Ok(only),
            (_, &[only]) if names::is_for_replies(&self.names[only]) => Ok(only),
            ([], _) if puzzle.is_some() || self.names.len() == 1 => Ok(puzzle.unwrap_or(0)),
            ([], _) => Err(Error::usage("no column holds predictions")),
            (_, &[first, second, ..]) | (&[first, second, ..], _) => {
                let [first, second] = [first, second].map(|column| excerpt(&schema.names[column]));
                Err(Error::usage(format_args!(
                    "columns {first} and {second} could both be the predictions; choose one"
                )))
            }
        }
    }

    fn columns(&self) -> std::ops::Range<usize> {
        0..self.names.len()
    }

    fn values(&self, column: usize) -> impl Iterator<Item = Field<'_>> {
        (0..self.rows).map(move |row| self.fields.get(row, column))
    }

    fn grid(&self, field: Field<'_>) -> Option<Vec<u8>> {
        let cells = &mut [0; Shape::MAX_CELLS][..self.notation.shape.cells()];
        field.read_grid(self.notation, cells).ok().map(|()| cells.to_vec())
    }

    fn has_only_puzzles(&self, column: usize) -> bool {
        let grids: Vec<_> = self.values(column).filter_map(|field| self.grid(field)).collect();
        !grids.is_empty() && grids.iter().all(|cells| cells.contains(&0)) && !names::is_for_replies(&self.names[column])
    }

    /// The solutions that `solve` added to a table, if nothing has been added since.
    fn written_by_solve(&self) -> Option<usize> {
        let status = self.names.iter().rposition(|name| name != "guesses" && name != "detail")?;
        let solution = status.checked_sub(1)?;
        let is_named = self.names[status].starts_with("status") && self.names[solution].starts_with("solution");
        let has_model = self.names.iter().any(|name| names::is_for_replies(name));
        (is_named && !has_model && self.values(status).all(is_status)).then_some(solution)
    }

    /// Any text could be a reply, and so could nothing at all, or the -1 that stands for a failure.
    fn could_hold_replies(&self, column: usize) -> bool {
        let name = &self.names[column];
        // A delimiter at the end of every line makes no column.
        if name.is_empty() && self.values(column).all(|field| field.raw.is_empty()) {
            return false;
        }
        let could_be_reply = |field: Field<'_>| {
            let text = field.text();
            let text = decode(text.trim_ascii());
            // A grid that was cut short is all digits too.
            let is_short = text.len() < self.notation.shape.cells() / 2;
            let is_number = is_short && text.parse::<f64>().is_ok_and(|it| it != -1.0);
            let is_fraction = text.starts_with("0.") && text.parse::<f64>().is_ok();
            let is_truth = text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false");
            let is_note = names::is_for_notes(name) && !text.contains(' ');
            self.grid(field).is_some() || !(is_number || is_fraction || is_truth || is_note || is_tally(field))
        };
        names::is_for_replies(name) || !names::is_for_requests(name) && self.values(column).any(could_be_reply)
    }

    fn answers(&self, field: Field<'_>) -> Option<Answers> {
        let mut answers = Answers::in_notation(self.notation);
        for_each_reply(field, self.notation, &mut |reply| answers.push_reply(reply)).ok().map(|()| answers)
    }

    /// Then to mark another column cannot flatter the model.
    fn is_always_right(&self, column: usize, puzzle: Option<usize>) -> bool {
        self.values(column).enumerate().all(|(row, field)| {
            let clues = puzzle.and_then(|puzzle| self.grid(self.fields.get(row, puzzle))).unwrap_or_default();
            let solves = |cells: &[u8]| self.notation.shape.solves(cells, &clues);
            self.answers(field).is_some_and(|answers| answers.get(0).is_some_and(solves))
        })
    }
}

fn is_status(field: Field<'_>) -> bool {
    Status::ALL.iter().any(|status| status.name().as_bytes() == field.text().trim_ascii())
}
