//! Lines, a table, JSON Lines or nine-line grids: the first rows vote.

use super::{SAMPLE_ROWS, Sample, header};
use crate::{
    Grid,
    input::{Layout, grid_lines, looks, plain, records::Record},
};

/// The rows that choose between plain lines and each delimiter.
const DELIMITER_ROWS: usize = 32;

/// In order of preference.
const DELIMITERS: [u8; 6] = *b",\t;|: ";

/// The start of a text, split at one delimiter.
#[derive(Default)]
struct Table<'a> {
    header: Option<Vec<Vec<u8>>>,
    rows: Vec<Vec<Vec<u8>>>,
    /// The first line of each row. Those inside a quoted field have no vote.
    lines: Vec<&'a [u8]>,
}

impl<'a> Sample<'a> {
    pub(super) fn layout(self, lines: &[&[u8]]) -> Layout {
        let filled = || lines.iter().filter(|line| !looks::is_filler(line)).take(SAMPLE_ROWS);
        let objects = filled().filter(|line| looks::trimmed(line).starts_with(b"{")).count();
        let sound_lines = filled().filter(|line| plain::parse(line).is_ok()).count();
        if objects > sound_lines && objects * 4 >= filled().count() {
            return Layout::Json;
        }
        let grid_rows = filled().filter(|line| grid_lines::is_row(line)).count();
        match self.best_delimiter() {
            Some((delimiter, rows)) if rows > 0 || grid_rows < 2 => Layout::Table { delimiter },
            _ if grid_rows >= if sound_lines == 0 { 2 } else { sound_lines.max(9) } => Layout::Grids,
            _ => Layout::Lines,
        }
    }

    /// The delimiter that sets off the most puzzles, and how many, if that is a better reading than plain lines.
    pub(super) fn best_delimiter(self) -> Option<(u8, usize)> {
        let tables = DELIMITERS.map(|delimiter| (delimiter, self.table(delimiter)));
        let is_sound: fn(&[u8]) -> bool = |text| Grid::parse(looks::trimmed(text)).is_ok();
        let any_sound = tables.iter().flat_map(|(_, table)| &table.rows).flatten().any(|field| is_sound(field));
        let is_puzzle = if any_sound || self.has_sound_line() { is_sound } else { looks::resembles_puzzle };

        let votes = |(delimiter, table): &(u8, Table<'_>)| {
            let line_votes = table.lines.iter().filter(|line| is_puzzle(plain::split(line).0)).count();
            let holds_puzzle = |row: &&Vec<Vec<u8>>| row.iter().any(|field| is_puzzle(field));
            let rows: Vec<_> = table.rows.iter().filter(holds_puzzle).collect();
            // After a puzzle, words and spaces are a note, not columns.
            let has_columns = |row: &[Vec<u8>]| match delimiter {
                b' ' => row.iter().skip(1).any(|field| is_puzzle(field)),
                _ => row.len() > 1,
            };
            let votes = rows.iter().filter(|row| has_columns(row)).count();
            let is_headed = |header: &Vec<Vec<u8>>| match delimiter {
                b',' | b'\t' | b';' => rows.len() >= line_votes,
                _ => rows.first().is_some_and(|row| row.len() == header.len()) && rows.len() >= line_votes,
            };
            let is_headed = table.header.as_ref().is_some_and(is_headed);
            (votes * 2 > line_votes || is_headed).then_some((*delimiter, votes, is_headed))
        };
        let best = tables.iter().rev().filter_map(votes).max_by_key(|&(_, votes, is_headed)| (votes, is_headed));
        best.map(|(delimiter, votes, _)| (delimiter, votes))
    }

    fn table(self, delimiter: u8) -> Table<'a> {
        let layout = Layout::Table { delimiter };
        if !self.text.contains(&delimiter) {
            return Table::default();
        }
        let opening = self.opening(layout);
        let split = |record: &Record| header::fields_of(record.of(self.text), layout);
        let mut leading = opening.leading.iter().filter(|record| !looks::is_filler(record.of(self.text))).map(split);
        let header = leading.find(|fields| fields.len() > 1 && header::names_a_puzzle_column(fields));
        let voters = opening.rows.iter().take(DELIMITER_ROWS);
        let first_line = |record: &Record| record.of(self.text).split(|byte| b"\r\n".contains(byte)).next();
        Table { header, rows: voters.clone().map(split).collect(), lines: voters.filter_map(first_line).collect() }
    }
}
