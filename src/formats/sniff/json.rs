//! Whether a text is JSON, and where its rows are.

use super::{SAMPLE_ROWS, Sample};
use crate::{
    error::{Error, ErrorKind, Result},
    formats::{
        Reading,
        syntax::{
            Dialect,
            document::{SampledRow, is_keyed_by_id, sample_rows},
            grid_line::{Classifier, Drawing},
            json::{children, normalized, value_length},
            line,
            records::Record,
        },
    },
    grid::{Finder, Shape, clue_count},
    table::{InputLayout, json},
    text::{is_placeholder, trimmed},
};

const MAX_KEYS: usize = 1000;

/// Whether a text is JSON that describes a dataset, and is no part of it.
pub(crate) fn is_json_with_no_grid(text: &[u8], reading: &Reading) -> bool {
    let is_json = matches!(trimmed(text), [b'{' | b'[', ..])
        && serde_json::from_str::<serde::de::IgnoredAny>(&normalized(text)).is_ok();
    is_json && Finder::detect(reading.stated, &[normalized(text).replace("null", "0").as_bytes()]).is_none()
}

/// A text from its first line that is no comment and no code fence.
fn after_comments(text: &[u8]) -> &[u8] {
    let mut text = trimmed(text);
    while line::is_comment(text) || text.starts_with(b"```") {
        text = text[memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())..].trim_ascii_start();
    }
    text
}

impl Sample<'_> {
    /// The number of clues, if a value is a grid.
    fn clues_in(self, value: &[u8]) -> Option<usize> {
        let cells = &mut [0; Shape::MAX_CELLS][..self.notation.shape.cells()];
        (!value.starts_with(b"{") && json::read_grid(value, self.notation, cells).is_ok()).then(|| clue_count(cells))
    }

    fn has_grid_member(self, value: &[u8]) -> bool {
        // A list of one grid reads as that grid.
        let is_grid = |child: &str| {
            self.clues_in(child.as_bytes()).is_some() && children(child.as_bytes()).is_none_or(|list| list.len() > 1)
        };
        children(value).is_some_and(|members| members.iter().any(|member| is_grid(&member.1)))
    }

    /// Whether a value is a grid, or a row with one.
    fn is_row_value(self, value: &[u8]) -> bool {
        self.clues_in(value).is_some() || self.has_grid_member(value)
    }

    /// Whether the rows are inside the first top-level value, and not that value itself.
    fn has_containers(self) -> bool {
        let text = after_comments(self.text);
        let Ok(first) = value_length(text).map(|length| &text[..length]) else { return true };
        match first {
            [b'{', ..] if self.has_grid_member(first) => {
                let is_column = |key: Option<String>| key.is_some() && key == self.reading.column;
                let is_alone = !text[first.len()..].contains(&b'{');
                is_alone
                    && is_keyed_by_id(first, self.notation)
                    && !children(first).into_iter().flatten().any(|member| is_column(member.0))
            }
            // The user may know of a grid that is nested, or inside some text.
            [b'{', ..] if self.reading.column.is_some() => {
                let column = self.reading.column.as_deref().unwrap_or_default();
                let starts_column = |key: &str| {
                    column.strip_prefix(key).is_some_and(|rest| rest.starts_with('.') || self.reading.extract)
                };
                !children(first).into_iter().flatten().any(|member| member.0.is_some_and(|key| starts_column(&key)))
            }
            [b'{', ..] if self.reading.extract => {
                let (mut finder, rows) = (Finder::new(self.notation), sample_rows(first, true, self.notation));
                first.len() == text.len() && rows.filter(|row| finder.last_puzzle(row.value).is_some()).count() > 1
            }
            _ => self.clues_in(first).is_none(),
        }
    }

    pub(super) fn json_layout(self) -> Option<InputLayout> {
        let filled = || self.lines().map(trimmed).filter(|line| line::filler(line).is_none()).take(SAMPLE_ROWS);
        let text = after_comments(self.text);
        if matches!(text, [b'{' | b'[', ..]) {
            let first_line = trimmed(text.split(|byte| b"\n\r".contains(byte)).next()?);
            let rest = after_comments(&text[first_line.len()..]);
            let is_whole_line = value_length(first_line) == Ok(first_line.len());
            let mut rows =
                sample_rows(text, self.has_containers(), self.notation).take(SAMPLE_ROWS).map(|row| row.value);
            let is_document = match (first_line, is_whole_line) {
                // Of several lines that are lists, each is a row, unless it holds several.
                ([b'[', ..], true) if !rest.is_empty() => false,
                ([b'[', ..], _) if text[1..].trim_ascii_start().starts_with(b"{") => true,
                (b"[]", _) => self.is_whole,
                ([b'[', ..], true) if !self.is_whole => false,
                // NumPy and Python print grids that are nearly JSON.
                ([b'[', ..], _) => {
                    let is_valid = |row: &[u8]| serde_json::from_str::<serde::de::IgnoredAny>(&normalized(row)).is_ok();
                    (self.has_containers()
                        || !is_whole_line
                            && !self
                                .lines()
                                .take(3)
                                .any(|line| Classifier::new(self.notation, &Drawing::default()).is_row(line)))
                        && rows.any(|row| self.is_row_value(row) && is_valid(row) && !row[0].is_ascii_digit())
                }
                (_, true) => {
                    // Several lines are JSON Lines, unless the first has an array of rows.
                    let mut rows = sample_rows(first_line, true, self.notation)
                        .filter(|row| rest.is_empty() || *row.text == *row.value);
                    self.has_containers()
                        && (rows.any(|row| {
                            self.is_row_value(row.value)
                                || self.reading.extract
                                || self.reading.column.is_some() && rest.is_empty()
                        }) || self.is_lone_tree(first_line, rest))
                }
                (_, false) => {
                    rest.is_empty() && !self.is_whole
                        || rest.starts_with(b"\"")
                        || matches!(first_line, [.., b'[' | b'{'])
                }
            };
            if is_document {
                return Some(InputLayout::JsonDocument);
            }
        }
        let is_json_row = |line: &&[u8]| {
            line.strip_prefix(b"{").is_some_and(|rest| !matches!(rest.trim_ascii_start(), [b'{' | b'0'..=b'9', ..]))
                || line.starts_with(b"[") && !self.is_sound(line) && children(line).is_some() && self.is_row_value(line)
        };
        let (rows, sound_lines) =
            (filled().filter(is_json_row).count(), filled().filter(|line| self.is_sound(line)).count());
        let has_nulls = rows > 0 && filled().all(|line| line.starts_with(b"["));
        let voters = filled().filter(|line| !line::is_prose(line, self.notation) && !is_placeholder(line));
        (has_nulls || rows > sound_lines && rows * 4 >= voters.count()).then_some(InputLayout::JsonLines)
    }

    /// Whether the only line is an object with several grids deep inside, which no one row could stand for.
    fn is_lone_tree(self, line: &[u8], rest: &[u8]) -> bool {
        rest.is_empty()
            && self.is_whole
            && Finder::new(self.notation).find(line).filter(|found| !found.is_full()).count() > 1
    }

    pub(super) fn document(self, dialect: Dialect) -> Result<Dialect> {
        let is_record = |row: SampledRow<'_>| self.has_grid_member(row.value);
        if !after_comments(self.text).starts_with(b"{")
            || !self.has_containers()
            || sample_rows(self.text, true, self.notation).take(SAMPLE_ROWS).any(is_record)
        {
            return self.rows_of_document(dialect);
        }
        // Only the whole document shows what its columns are.
        let reading = Reading { column: None, label_column: None, ..self.reading.clone() };
        let dialect = Sample { reading: &reading, ..self }.rows_of_document(dialect)?;
        Ok(Dialect { may_have_columns: true, ..dialect })
    }

    pub(super) fn rows_of_document(self, mut dialect: Dialect) -> Result<Dialect> {
        dialect.has_containers = self.has_containers();
        let sampled: Vec<_> = sample_rows(self.text, dialect.has_containers, self.notation).take(SAMPLE_ROWS).collect();
        let (mut text, mut rows) = (Vec::new(), Vec::new());
        for row in &sampled {
            rows.push(Record {
                span: (text.len()..text.len() + row.text.len()).into(),
                line_count: 1,
                has_quotes: false,
            });
            text.extend_from_slice(&row.text);
        }
        if rows.is_empty() && self.is_whole && self.text.iter().all(|byte| b"[] \t\r\n".contains(byte)) {
            return Ok(dialect);
        }
        if let ([only], false) = (&sampled[..], dialect.has_containers) {
            self.refuse_lost_puzzles(only.value)?;
        }
        let sample = Sample { text: &text, ..self };
        sample.name_members(&rows, &mut dialect);
        dialect.has_puzzles = sampled.iter().any(|row| self.is_row_value(row.value));
        let fields = sample.split(&rows, &dialect);
        sample.choose_columns(&fields, &rows, dialect)
    }

    /// An object that is one row must not also have an array of rows, or puzzles for its keys.
    pub(super) fn refuse_lost_puzzles(self, object: &[u8]) -> Result<()> {
        let has_blanks =
            |value: &str| self.clues_in(value.as_bytes()).is_some_and(|clues| clues < self.notation.shape.cells());
        let is_puzzle = |value: &str| {
            has_blanks(value)
                || children(value.as_bytes()).is_some_and(|row| row.iter().any(|member| has_blanks(&member.1)))
        };
        let has_puzzles = |member: &(Option<String>, String)| {
            member.0.as_deref().is_some_and(|key| line::has_blanks(key.as_bytes(), self.notation))
                || member.1.starts_with('[')
                    && children(member.1.as_bytes())
                        .is_some_and(|list| list.iter().any(|element| is_puzzle(&element.1)))
        };
        if self.reading.column.is_none() && children(object).is_some_and(|members| members.iter().any(has_puzzles)) {
            let cause = "this JSON object has a grid and also puzzles in an array or in its keys, which would be lost; it can be read as free text";
            return Err(Error::new(ErrorKind::Input, cause).see("input_format text"));
        }
        Ok(())
    }

    /// Names the columns after every key of the objects, in the order in which they first appear.
    pub(super) fn name_members(self, rows: &[Record], dialect: &mut Dialect) {
        let (names, mut lists, mut grids) = (&mut dialect.schema.names, 0, 0);
        for row in rows.iter().map(|row| trimmed(row.of(self.text))) {
            for key in children(row).into_iter().flatten().filter_map(|child| child.0) {
                if names.len() < MAX_KEYS && !names.iter().any(|known| known == key.as_bytes()) {
                    names.push(key.into_bytes());
                }
            }
            lists += usize::from(row.starts_with(b"[") && self.has_grid_member(row));
            grids += usize::from(self.clues_in(row).is_some());
        }
        (dialect.schema.is_named, dialect.has_lists) = (!names.is_empty(), lists > 0 && lists >= grids);
    }
}
