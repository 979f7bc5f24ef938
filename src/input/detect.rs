//! Finding a text's layout and columns from its first lines.

use std::time::Duration;

use super::{
    Fields, Hints, InputFormat, Layout, Shape, binary, columns,
    feed::Feed,
    grid_lines::{self, Blanks, Line},
    header, json, looks, plain,
    records::{Cursor, Record},
};
use crate::{
    Grid, ParseError,
    error::{Error, Result},
};

const FIRST_SAMPLE_BYTES: usize = 32 << 10;
const MAX_SAMPLE_BYTES: usize = 2 << 20;

/// The rows that get a vote.
const SAMPLE_ROWS: usize = 128;

/// How long a stream has to send more than its first puzzle.
const PATIENCE: Duration = Duration::from_millis(20);

/// In order of preference.
const DELIMITERS: [u8; 6] = *b",\t;|: ";

/// Reads until a puzzle is in sight, and says how the text is laid out. What was read stays in the feed.
pub(super) fn shape_of(feed: &mut Feed<'_>, hints: &Hints) -> Result<Shape> {
    let mut wanted = FIRST_SAMPLE_BYTES;
    loop {
        feed.fill(wanted, PATIENCE)?;
        let sample = Sample { text: &feed.buffer, is_whole: feed.has_ended };
        let shape = sample.shape(hints);
        let is_enough = feed.has_ended || feed.buffer.len() >= MAX_SAMPLE_BYTES;
        match shape {
            Ok(shape) if !shape.has_puzzles && !is_enough => {}
            Err(Doubt::Columns(_)) if !sample.has_puzzles() && !is_enough => {}
            Ok(shape) => return Ok(shape),
            Err(Doubt::Columns(cause)) => return Err(Error::usage(format_args!("{}: {cause}", feed.name))),
            Err(Doubt::Unreadable(kind)) => return Err(Error::input(&feed.name, format_args!("this is {kind}"))),
        }
        feed.wait()?;
        wanted = (feed.buffer.len() * 4).clamp(FIRST_SAMPLE_BYTES, MAX_SAMPLE_BYTES);
    }
}

enum Doubt {
    Unreadable(&'static str),
    Columns(String),
}

#[derive(Clone, Copy)]
struct Sample<'a> {
    text: &'a [u8],
    is_whole: bool,
}

/// The start of a text, as records.
struct Opening {
    /// Those before the first that resembles a puzzle.
    leading: Vec<Record>,
    rows: Vec<Record>,
    /// Where the leading records end.
    end: usize,
}

impl<'a> Sample<'a> {
    fn shape(self, hints: &Hints) -> Result<Shape, Doubt> {
        if let Some(kind) = binary::known_kind(self.text) {
            return Err(Doubt::Unreadable(kind));
        }
        if json::is_document(self.text) {
            return Err(Doubt::Unreadable("a JSON document, not JSON Lines; convert it with `jq -c '.[]'`"));
        }
        let lines: Vec<&[u8]> = self.records(Layout::Lines).map(|line| line.of(self.text)).collect();
        let start = &self.text[..self.text.len().min(FIRST_SAMPLE_BYTES)];
        if binary::is_noise(start) && !lines.iter().take(SAMPLE_ROWS).any(|line| looks::resembles_puzzle(line)) {
            return Err(Doubt::Unreadable("a binary file, not text"));
        }
        let layout = match hints.input_format {
            Some(InputFormat::Lines) => Layout::Lines,
            Some(InputFormat::Table) => Layout::Table { delimiter: self.best_delimiter().map_or(b',', |best| best.0) },
            Some(InputFormat::Csv) => Layout::Table { delimiter: b',' },
            Some(InputFormat::Tsv) => Layout::Table { delimiter: b'\t' },
            Some(InputFormat::Jsonl) => Layout::Json,
            Some(InputFormat::Grid) => Layout::Grids,
            None => self.layout(&lines),
        };
        let mut shape = match layout {
            Layout::Grids => self.grids(&lines),
            _ => self.rows(layout, hints).map_err(Doubt::Columns)?,
        };
        if layout == Layout::Lines && !self.has_sound_line() {
            shape.common_fault = grid_lines::other_side(&lines[..lines.len().min(64)]).map(ParseError::OtherSize);
        }
        Ok(shape)
    }

    fn records(self, layout: Layout) -> impl Iterator<Item = Record> {
        let mut cursor = Cursor::new(layout.quoting());
        std::iter::from_fn(move || cursor.next_leniently(self.text, self.is_whole))
    }

    fn opening(self, layout: Layout) -> Opening {
        let is_row = |record: &Record| {
            let text = looks::trimmed(record.of(self.text));
            let is_numbered_row = text.starts_with(b"#") && text.get(1).is_some_and(u8::is_ascii_digit);
            let is_filler = looks::is_filler(text) && !(is_numbered_row && layout != Layout::Lines);
            let is_object = layout == Layout::Json && text.starts_with(b"{");
            let is_numbered = || header::is_numbered(&header::fields_of(text, Layout::Table { delimiter: b',' }));
            is_object || (!is_filler || plain::parse(text).is_ok()) && looks::resembles_puzzle(text) && !is_numbered()
        };
        let mut records = self.records(layout).peekable();
        let leading: Vec<Record> = std::iter::from_fn(|| records.next_if(|record| !is_row(record))).collect();
        let end = leading.last().map_or(0, |record| record.end + 1);
        Opening { leading, rows: records.filter(is_row).take(SAMPLE_ROWS).collect(), end }
    }

    fn has_puzzles(self) -> bool {
        !self.opening(Layout::Lines).rows.is_empty()
    }

    fn has_sound_line(self) -> bool {
        self.opening(Layout::Lines).rows.iter().any(|row| plain::parse(row.of(self.text)).is_ok())
    }

    fn layout(self, lines: &[&[u8]]) -> Layout {
        let filled = || lines.iter().filter(|line| !looks::is_filler(line)).take(SAMPLE_ROWS);
        let objects = filled().filter(|line| looks::trimmed(line).starts_with(b"{")).count();
        let sound_lines = filled().filter(|line| plain::parse(line).is_ok()).count();
        if objects > sound_lines && objects * 4 >= filled().count() {
            return Layout::Json;
        }
        let grid_rows = filled().filter(|line| matches!(Blanks::default().classify(line), Line::Row(_))).count();
        match self.best_delimiter() {
            Some((delimiter, rows)) if rows > 0 || grid_rows < 2 => Layout::Table { delimiter },
            _ if grid_rows >= if sound_lines == 0 { 2 } else { sound_lines.max(9) } => Layout::Grids,
            _ => Layout::Lines,
        }
    }

    /// The delimiter that sets off the most puzzles, and how many, if that is a better reading than plain lines.
    fn best_delimiter(self) -> Option<(u8, usize)> {
        let tables = DELIMITERS.map(|delimiter| (delimiter, self.table(delimiter)));
        let is_sound: fn(&[u8]) -> bool = |text| Grid::parse(looks::trimmed(text)).is_ok();
        let any_sound = tables.iter().flat_map(|(_, table)| &table.rows).flatten().any(|field| is_sound(field));
        let is_puzzle = if any_sound || self.has_sound_line() { is_sound } else { looks::resembles_puzzle };
        let lines = self.opening(Layout::Lines).rows;
        let line_votes = lines.iter().filter(|line| is_puzzle(plain::split(line.of(self.text)).0)).count();

        let votes = |(delimiter, table): &(u8, Table)| {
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

    fn table(self, delimiter: u8) -> Table {
        let layout = Layout::Table { delimiter };
        if !self.text.contains(&delimiter) {
            return Table::default();
        }
        let opening = self.opening(layout);
        let split = |record: &Record| header::fields_of(record.of(self.text), layout);
        let mut leading = opening.leading.iter().filter(|record| !looks::is_filler(record.of(self.text))).map(split);
        let header = leading.find(|fields| fields.len() > 1 && header::names_a_puzzle_column(fields));
        Table { header, rows: opening.rows.iter().take(SAMPLE_ROWS / 4).map(split).collect() }
    }

    fn grids(self, lines: &[&[u8]]) -> Shape {
        // pandas numbers the nine columns.
        let is_numbered = lines.first() == Some(&b"0,1,2,3,4,5,6,7,8".as_slice());
        let rows = lines.iter().take_while(|line| matches!(Blanks::default().classify(line), Line::Row(_))).count();
        let preamble = usize::from(is_numbered && (rows % 9 == 1 || !self.is_whole));
        Shape {
            layout: Layout::Grids,
            names: vec![b"puzzle".to_vec()],
            preamble,
            has_puzzles: true,
            ..Shape::default()
        }
    }

    /// The shape of a text that has a row in each record.
    fn rows(self, layout: Layout, hints: &Hints) -> Result<Shape, String> {
        let Opening { leading, rows, end } = self.opening(layout);
        let mut shape = Shape { layout, has_puzzles: !rows.is_empty(), ..Shape::default() };
        let rows: Vec<&[u8]> = rows.iter().map(|record| record.of(self.text)).collect();
        if layout == Layout::Json {
            shape.names = keys_of(&rows);
            shape.is_named = !shape.names.is_empty();
        }

        let (mut census, mut widths, mut fields) = (Vec::new(), Vec::new(), Fields::default());
        for row in &rows {
            _ = fields.load(row, &shape);
            columns::add_to_census(&mut census, &fields);
            widths.push(fields.len());
        }
        widths.sort_unstable();
        let (usual_width, likeliest) =
            (widths.get(widths.len() / 2).copied().unwrap_or(1), columns::likeliest(&census));

        let texts: Vec<&[u8]> = leading.iter().map(|record| record.of(self.text)).collect();
        let header_width = if matches!(layout, Layout::Table { .. }) { usual_width } else { 1 };
        let preamble = header::find(&texts, layout, header_width, likeliest, shape.has_puzzles);
        shape.preamble = leading.get(preamble.length).map_or(end, |record| record.start);
        let header_index = preamble.header.as_ref().map(|header| header.0);
        let is_title = |&index: &usize| {
            Some(index) != header_index && looks::is_prose(texts[index]) && !looks::is_filler(texts[index])
        };
        shape.titles =
            (0..preamble.length).filter(is_title).map(|index| (leading[index].line, texts[index].to_vec())).collect();
        if let Some((index, names)) = preamble.header.filter(|_| layout != Layout::Json) {
            (shape.names, shape.is_named, shape.header) = (names, true, Some(texts[index].to_vec()));
        }

        // Under a header, what is beyond it is extra. Without one, every field that was seen gets a name.
        let width = if shape.is_named && layout != Layout::Lines { likeliest + 1 } else { census.len().max(1) };
        let unnamed = shape.names.len()..width;
        shape.names.extend(unnamed.map(|column| format!("column_{}", column + 1).into_bytes()));
        if !shape.is_named && hints.column.as_deref().is_none_or(|wanted| wanted == "puzzle") {
            shape.names[likeliest] = b"puzzle".to_vec();
        }
        if !shape.is_named && preamble.length == texts.len() && !shape.has_puzzles {
            // There are no rows, so no column can be missed.
            return Ok(Shape { is_empty: self.is_whole, ..shape });
        }
        // A note is never the puzzle.
        census.truncate(if layout == Layout::Lines { 1 } else { usize::MAX });
        (shape.puzzle_column, shape.label_column) = columns::choose(&census, &shape.names, hints)?;
        if !shape.is_named {
            shape.names[shape.puzzle_column] = b"puzzle".to_vec();
        }
        Ok(shape)
    }
}

/// The start of a text, split at one delimiter.
#[derive(Default)]
struct Table {
    header: Option<Vec<Vec<u8>>>,
    rows: Vec<Vec<Vec<u8>>>,
}

/// Every key of some JSON objects, in the order in which they first appear.
fn keys_of(rows: &[&[u8]]) -> Vec<Vec<u8>> {
    const MAX_KEYS: usize = 1000;
    let mut keys: Vec<Vec<u8>> = Vec::new();
    for row in rows {
        _ = json::for_each_member(row, |key, _| {
            if keys.len() < MAX_KEYS && !keys.iter().any(|known| known == key.as_bytes()) {
                keys.push(key.into());
            }
        });
    }
    keys
}
