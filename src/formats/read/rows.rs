//! From a record to a row with its puzzle or its fault, or to a reason for skipping it.

use super::{Context, footer::is_puzzle_cell, likeness::Likeness};
use crate::{
    formats::syntax::{Splitter, line, records::Record},
    grid::{Finder, ParseError, clue_count},
    table::{Batch, Fields, InputLayout, Kind, Schema, Skip},
    text::{excerpt, trimmed},
};

/// Reads the puzzle of a row whose fields are in place, in any format.
pub(crate) struct PuzzleReader<'a> {
    schema: &'a Schema,
    finder: Option<Finder>,
}

impl<'a> PuzzleReader<'a> {
    pub fn new(schema: &'a Schema) -> PuzzleReader<'a> {
        PuzzleReader { schema, finder: schema.extracts.then(|| Finder::new(schema.notation)) }
    }

    /// The error is why the row is malformed.
    #[inline(always)]
    pub fn read(&mut self, fields: &Fields, row: usize, cells: &mut [u8]) -> Result<(), String> {
        let field = fields.find(row, &self.schema.puzzle);
        match &mut self.finder {
            Some(finder) if field.kind != Kind::Missing => {
                let found = finder.last_puzzle(&field.text()).map(|found| cells.copy_from_slice(found.cells));
                found.ok_or_else(|| format!("{} holds no grid with blanks", excerpt(&field.text())))
            }
            _ => field.read_grid(self.schema.notation, cells).map_err(|error| self.describe(error, fields, row)),
        }
    }

    #[cold]
    fn describe(&self, error: ParseError, fields: &Fields, row: usize) -> String {
        let (schema, record) = (self.schema, fields.record(row));
        match (fields.find(row, &schema.puzzle), error) {
            (field, _) if field.kind == Kind::Missing && schema.layout.is_json() && schema.is_named => {
                format!("there is no key {}", excerpt(schema.name_of(&schema.puzzle).as_bytes()))
            }
            (field, _) if field.kind == Kind::Missing => {
                format!("the row ends before column {}, which holds the puzzles", schema.puzzle.column + 1)
            }
            (field, ParseError::Character { .. })
                if schema.layout == InputLayout::Lines && line::is_title(record, schema.notation) =>
            {
                format!(
                    "{} holds no puzzle; headings are passed over in free text (--input-format text)",
                    excerpt(field.raw)
                )
            }
            (field, ParseError::Character { .. }) if !line::holds_grid(record, schema.notation) => {
                format!(
                    "{} holds no puzzle",
                    excerpt(if schema.layout == InputLayout::Lines { field.raw } else { record })
                )
            }
            (_, error) => error.to_string(),
        }
    }
}

pub(super) struct RowReader<'a> {
    context: &'a Context,
    splitter: Splitter,
    puzzles: PuzzleReader<'a>,
    likeness: Option<Likeness>,
    /// The sound rows that were like no other.
    unlike_rows: usize,
}

impl<'a> RowReader<'a> {
    pub fn new(context: &'a Context) -> RowReader<'a> {
        let puzzles = PuzzleReader::new(&context.schema);
        let is_bare = matches!(context.schema.layout, InputLayout::Lines | InputLayout::Text);
        let likeness = is_bare.then(|| Likeness::of_bare_grid(context.schema.notation.shape.cells()));
        RowReader { context, splitter: Splitter::default(), puzzles, likeness, unlike_rows: 0 }
    }

    /// Adds records of the batch's text to its rows, or to its skipped lines. They follow each other from this line on,
    /// and the result is the line after them.
    pub fn read(&mut self, mut records: &[Record], mut line: u64, batch: &mut Batch) -> u64 {
        while let [first, rest @ ..] = records {
            let likeness = self.likeness.as_ref().filter(|_| self.context.reading.comment.is_none());
            (records, line) = match likeness.map_or(0, |likeness| likeness.push_run(records, line, batch)) {
                0 => {
                    self.read_one(*first, line, batch);
                    (rest, line + u64::from(first.line_count))
                }
                count => (&records[count..], line + count as u64),
            };
        }
        line
    }

    #[inline(always)]
    fn read_one(&mut self, record: Record, line: u64, batch: &mut Batch) {
        let reading = &self.context.reading;
        let text = record.of(&batch.fields.text);
        let skip = match text {
            [] if !reading.keep_empty => Some(Skip::Empty),
            _ if line::has_prefix(text, reading.comment.as_ref()) => Some(Skip::Comment),
            _ => self.read_row(record, line, batch),
        };
        if let Some(kind) = skip {
            batch.skipped.add(kind, line, record.line_count.into(), record.of(&batch.fields.text));
        }
    }

    #[inline(always)]
    fn read_row(&mut self, record: Record, line: u64, batch: &mut Batch) -> Option<Skip> {
        let (context, faults) = (self.context, batch.faults.len());
        let split = self.splitter.split(record, &context.dialect, &mut batch.fields);
        batch.push(line, |fields, row, cells| {
            if context.schema.layout == (InputLayout::Table { delimiter: b':' })
                && line::rules_out_candidates(fields.record(row))
            {
                return Err(line::RULED_OUT.to_owned());
            }
            split.and_then(|()| self.puzzles.read(fields, row, cells))?;
            let is_usual =
                fields.width(row) == context.schema.names.len() && context.schema.layout != InputLayout::Lines;
            if is_usual { Ok(()) } else { check_odd_width(fields, row, cells, context) }
        });
        if batch.faults.len() == faults && !line::is_comment(record.of(&batch.fields.text)) {
            // Where all rows differ, ever fewer are studied.
            self.unlike_rows += 1;
            if self.unlike_rows.is_power_of_two() && record.line_count == 1 {
                self.likeness = Likeness::of_last_row(record.span, batch).or(self.likeness.take());
            }
            return None;
        }
        reason_to_skip(record, batch, context).inspect(|_| batch.pop())
    }
}

/// A row that is too long may have taken in the next, and one that is too short may have its label in the wrong place.
fn check_odd_width(fields: &Fields, row: usize, cells: &[u8], context: &Context) -> Result<(), String> {
    let (schema, width) = (&context.schema, fields.width(row));
    let ends_in_puzzle = |column: usize| {
        let text = trimmed(fields.get(row, column).raw);
        line::has_blanks(&text[text.len().saturating_sub(cells.len())..], schema.notation)
    };
    let holds_another = match schema.layout {
        InputLayout::Table { .. } if width < schema.names.len() => {
            let is_label = schema.label.is_some() && clue_count(cells) == cells.len();
            let cause = || {
                format!("the row has {width} fields, not {}, and a solution in place of its puzzle", schema.names.len())
            };
            return if is_label { Err(cause()) } else { Ok(()) };
        }
        InputLayout::Table { .. } => {
            schema.names.len() > 1 && ends_in_puzzle(schema.names.len() - 1 + schema.puzzle.column)
        }
        InputLayout::Lines if context.reading.input_format.is_none() && schema.other_grids.is_empty() => {
            // The note may end in a number, which the next puzzle runs on from.
            let runs = fields.get(row, 1).raw.split(|&byte| schema.notation.cell_value(byte).is_none());
            runs.filter(|run| {
                (cells.len()..=cells.len() * 5 / 4).contains(&run.len()) && run.iter().any(u8::is_ascii_alphanumeric)
            })
            .any(|run| line::has_blanks(&run[run.len() - cells.len()..], schema.notation))
        }
        _ => false,
    };
    if holds_another { Err("the row holds a second puzzle; is a line ending missing?".to_owned()) } else { Ok(()) }
}

/// Why the last row, which is malformed or starts like a comment, is no row at all.
#[cold]
fn reason_to_skip(record: Record, batch: &Batch, context: &Context) -> Option<Skip> {
    let (schema, text) = (&context.schema, record.of(&batch.fields.text));
    let is_header = schema.header.as_ref().is_some_and(|header| trimmed(header) == trimmed(text));
    let has_id = || {
        line::may_start_with_id(text, schema.layout)
            && schema.puzzle.column > 0
            && is_puzzle_cell(batch.fields.get(batch.len() - 1, schema.puzzle.column).raw, context)
    };
    match line::filler(text) {
        _ if schema.layout == InputLayout::JsonDocument => None,
        _ if is_header => Some(Skip::Header),
        Some(Skip::Empty) if context.reading.keep_empty => None,
        Some(Skip::Decoration) if context.reading.has_replies() && schema.layout == InputLayout::Lines => None,
        Some(Skip::Comment) if has_id() => None,
        kind => kind,
    }
}
