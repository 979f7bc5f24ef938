//! Lines, a table or grids of several lines: the first rows vote.

use super::{SAMPLE_ROWS, Sample};
use crate::{
    formats::syntax::{Dialect, cell_in_field, fields_of, grid_line::Classifier, line, names, split_note},
    table::InputLayout,
};

/// The rows that choose between plain lines and each delimiter.
const DELIMITER_ROWS: usize = 32;

/// In order of preference.
const DELIMITERS: [u8; 6] = *b",\t;|: ";

type FieldTexts = Vec<Vec<u8>>;

/// The start of a text, split at one delimiter.
#[derive(Default)]
struct Delimited<'a> {
    header: Option<FieldTexts>,
    /// Each with its first line. The lines inside a quoted field have no vote.
    rows: Vec<(FieldTexts, &'a [u8])>,
}

impl<'a> Sample<'a> {
    pub(super) fn layout(self) -> InputLayout {
        let filled = || self.lines().filter(|line| line::filler(line).is_none()).take(SAMPLE_ROWS);
        let (classifier, side) = (Classifier::new(self.notation, &self.drawing()), self.notation.shape.side());
        let sound_lines = filled().filter(|line| self.is_sound(line)).count();
        let grid_rows = filled().filter(|line| classifier.is_row(line)).count();
        match self.best_delimiter() {
            Some((delimiter, rows)) if rows > 0 || grid_rows < 2 => InputLayout::Table { delimiter },
            _ if grid_rows >= if sound_lines == 0 { 2 } else { sound_lines.max(side) } => InputLayout::Grids,
            _ => InputLayout::Lines,
        }
    }

    /// The delimiter that sets off the most puzzles, and how many, if that is a better reading than plain lines.
    pub(super) fn best_delimiter(self) -> Option<(u8, usize)> {
        let tables = DELIMITERS.map(|delimiter| (delimiter, self.split_at(delimiter)));
        let has_sound_line = self.lines().take(SAMPLE_ROWS).any(|line| self.is_sound(line));
        let is_sound = |text: &[u8]| line::clues(text, self.notation).is_ok();
        let mut fields = tables.iter().flat_map(|(_, table)| &table.rows).flat_map(|row| &row.0);
        // Damaged puzzles vote only where there are no others.
        let has_sound = has_sound_line || fields.any(|field| is_sound(field));
        let is_puzzle = |text: &[u8]| if has_sound { is_sound(text) } else { line::holds_grid(text, self.notation) };

        let votes = |(delimiter, table): &(u8, Delimited<'_>)| {
            let spread = table.rows.iter().filter(|row| !is_sound(row.1) && self.has_spread_grid(&row.0)).count();
            if spread * 2 > table.rows.len()
                && !(has_sound_line && table.rows.iter().all(|row| row.0.len() < self.notation.shape.cells() + 2))
            {
                return Some((*delimiter, spread, true));
            }
            let line_votes = table.rows.iter().filter(|row| is_puzzle(split_note(row.1, self.notation).0)).count();
            let rows: Vec<_> =
                table.rows.iter().map(|row| &row.0).filter(|row| row.iter().any(|field| is_puzzle(field))).collect();
            // After a puzzle, words and spaces are a note, not columns.
            let has_columns = |row: &FieldTexts| match delimiter {
                b' ' => row.iter().skip(1).any(|field| is_puzzle(field)),
                _ => row.len() > 1,
            };
            let votes = rows.iter().filter(|row| has_columns(row)).count();
            let fits = |header: &FieldTexts| {
                b",\t;".contains(delimiter) || rows.first().is_some_and(|row| row.len() == header.len())
            };
            // A short puzzle beside a short index may pass for a whole line, but has the header's width.
            let has_width =
                |header: &FieldTexts| !rows.is_empty() && table.rows.iter().all(|row| row.0.len() == header.len());
            let is_headed = table
                .header
                .as_ref()
                .is_some_and(|header| fits(header) && (rows.len() >= line_votes || has_width(header)));
            (votes * 2 > line_votes || is_headed).then_some((*delimiter, votes, is_headed))
        };
        let best = tables.iter().rev().filter_map(votes).max_by_key(|&(_, votes, is_headed)| (votes, is_headed));
        best.map(|(delimiter, votes, _)| (delimiter, votes))
    }

    /// Whether a record has a field for each cell of a grid.
    fn has_spread_grid(self, fields: &FieldTexts) -> bool {
        let mut runs = fields.split(|field| cell_in_field(field, self.notation).is_none());
        let (shape, filled) =
            (self.notation.shape, |run: &[Vec<u8>]| run.iter().filter(|field| !field.is_empty()).count());
        fields.len() >= shape.cells() && runs.any(|run| run.len() >= shape.cells() && filled(run) >= shape.side())
    }

    fn split_at(self, delimiter: u8) -> Delimited<'a> {
        let (mut dialect, mut table) = (Dialect::default(), Delimited::default());
        dialect.schema.layout = InputLayout::Table { delimiter };
        for record in self.records(dialect.layout()).take_while(|_| self.text.contains(&delimiter)) {
            let text = record.of(self.text);
            if self.is_row(text, dialect.layout()) {
                let first_line = text.split(|byte| b"\n\r".contains(byte)).next().unwrap_or(text);
                table.rows.push((fields_of(text, &dialect), first_line));
            } else if table.rows.is_empty() && table.header.is_none() && line::filler(text).is_none() {
                let is_header = |fields: &FieldTexts| {
                    fields.len() > 1 && fields.iter().any(|name| names::is_only_for_puzzles(name))
                };
                table.header = Some(fields_of(text, &dialect)).filter(is_header);
            }
            if table.rows.len() == DELIMITER_ROWS {
                break;
            }
        }
        table
    }
}
