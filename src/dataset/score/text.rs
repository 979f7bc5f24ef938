//! Predictions that are text: lines, grids or a column of a table.

use std::sync::Arc;

use super::predictions::Loaded;
use crate::{
    Input, ParseError,
    error::{Error, Result},
    input::{self, Chunk, Consumer, Fields, Hints, Layout, Parsed, Row, Rows, Shape, Source},
    text::{decode, excerpt},
};

/// What a column of predictions is called, surest first: `solution_2` is what `solve` adds to a labelled table.
/// Failing these, its content must tell.
const PREDICTION_WORDS: [&[&str]; 3] = [&["pred"], &["output", "response", "completion"], &["solution_2"]];

/// Other headers for a file of one column.
const HEADER_WORDS: [&str; 4] = ["solution", "answer", "label", "solved"];

/// The rows that say what each column holds.
const SAMPLE_ROWS: usize = 128;

pub(super) fn read(input: Input, column: Option<String>, go_on: impl FnMut(u64) -> Result<()>) -> Result<Loaded> {
    let loaded = Loaded { name: input.name().to_owned(), ..Loaded::default() };
    let (is_chosen, hints) = (column.is_some(), Hints { column, ..Hints::default() });
    let mut reader = Reader { loaded, is_chosen, column: None, next_line: 1, parsed: Parsed::default(), go_on };
    input::read(vec![input], &hints, &Arc::default(), &mut reader)
        .map_err(|error| Error::new(error.kind(), error.to_string().replace(" --column", " --prediction-column")))?;
    Ok(reader.loaded)
}

struct Reader<F> {
    loaded: Loaded,
    /// Whether the user chose the column.
    is_chosen: bool,
    /// Known from the first row on.
    column: Option<usize>,
    /// The first line that is not accounted for.
    next_line: u64,
    parsed: Parsed,
    go_on: F,
}

impl<F: FnMut(u64) -> Result<()>> Consumer for Reader<F> {
    fn begin(&mut self, _: &Arc<Source>) -> Result<()> {
        (self.column, self.next_line) = (None, 1);
        Ok(())
    }

    fn appetite(&mut self) -> usize {
        256 << 10
    }

    fn spare_buffer(&mut self) -> Vec<u8> {
        Vec::new()
    }

    fn take(&mut self, chunk: Chunk) -> Result<()> {
        let (rows, shape) = (Rows::parse(&chunk, 0, &mut self.parsed), &chunk.source.shape);
        let (loaded, mut fields) = (&mut self.loaded, Fields::default());
        if self.next_line == 1 {
            self.next_line += heading_lines(&chunk.text, shape, rows.iter().next().map_or(chunk.lines.end, Row::line));
            loaded.first_number = lines(&chunk.text).next().and_then(|line| decode(line).parse().ok());
        }
        if self.column.is_none() && rows.len() > 0 {
            let is_table = !matches!(shape.layout, Layout::Lines | Layout::Grids) && shape.names.len() > 1;
            let column = if is_table && !self.is_chosen { choose_column(rows)? } else { shape.puzzle_column };
            loaded.reading = is_table.then(|| format!("column {}", excerpt(&shape.names[column])));
            self.column = Some(column);
        }
        let mut note_gaps_until = |line: u64, next_line: u64, loaded: &mut Loaded| {
            // The lines between nine-line grids are layout, however many there are.
            if shape.layout != Layout::Grids {
                loaded.gaps.extend((self.next_line..line).map(|line| (loaded.grids.len(), line)));
            }
            self.next_line = next_line;
        };
        for row in rows.iter() {
            note_gaps_until(row.line(), row.line() + row.line_count(), loaded);
            let prediction = match self.column.filter(|&column| column != shape.puzzle_column) {
                None => row.puzzle().copied().map_err(str::to_owned),
                Some(column) => {
                    row.load_fields(&mut fields);
                    fields.grid(column).map_err(|error| match error {
                        ParseError::Empty => "the prediction is empty".to_owned(),
                        _ => error.to_string(),
                    })
                }
            };
            loaded.grids.push(prediction.as_ref().ok().copied());
            if let (Err(cause), ..Loaded::NAMED_FAULTS) = (prediction, loaded.faults.len()) {
                loaded.faults.push((row.line(), cause));
            }
        }
        note_gaps_until(chunk.lines.end, chunk.lines.end, loaded);
        (self.go_on)(loaded.grids.len() as u64)
    }
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let ending = if text.contains(&b'\n') { b'\n' } else { b'\r' };
    text.split(move |&byte| byte == ending).map(<[u8]>::trim_ascii)
}

/// The number of lines at the start that cannot be predictions: those up to the last header or comment that stands
/// before `first_row`.
fn heading_lines(text: &[u8], shape: &Shape, first_row: u64) -> u64 {
    let is_heading = |line: &[u8]| {
        let name = decode(line).to_lowercase();
        let mut words = PREDICTION_WORDS.into_iter().flatten().chain(&HEADER_WORDS);
        let is_name = !name.contains(' ') && !name.starts_with("no") && words.any(|word| name.contains(word));
        let is_header = shape.header.as_ref().is_some_and(|header| header.trim_ascii() == line);
        is_header || is_name || name.starts_with("# ")
    };
    (1..first_row).zip(lines(text)).filter(|(_, line)| is_heading(line)).last().map_or(0, |(number, _)| number)
}

/// The table may hold the puzzles and the true solutions too, and marking those would go unnoticed.
fn choose_column(rows: Rows<'_>) -> Result<usize> {
    let Source { name, shape, .. } = rows.source();
    let (mut most_clues, mut fields) = (vec![None; shape.names.len()], Fields::default());
    for row in rows.iter().take(SAMPLE_ROWS) {
        row.load_fields(&mut fields);
        for (column, most) in most_clues.iter_mut().enumerate() {
            let wreck = || input::resembles_puzzle(&fields.text(column)).then_some(0);
            *most = fields.grid(column).ok().map(|grid| grid.clue_count()).or_else(wreck).max(*most);
        }
    }
    let columns = |test: &dyn Fn(usize) -> bool| (0..shape.names.len()).filter(|&each| test(each)).collect::<Vec<_>>();
    let is_called = |column: usize, words: &[&str]| {
        let name = decode(&shape.names[column]).to_lowercase();
        words.iter().any(|word| name.contains(word))
    };
    let with_grids = columns(&|column| most_clues[column].is_some());
    let mut named = PREDICTION_WORDS.iter().map(|words| columns(&|column| is_called(column, words)));
    let mut candidates = named.find(|named| !named.is_empty()).unwrap_or_else(|| with_grids.clone());
    if candidates.len() > 1 && candidates.iter().any(|column| with_grids.contains(column)) {
        candidates.retain(|column| with_grids.contains(column));
    }
    if candidates.len() > 1 && most_clues[shape.puzzle_column] != Some(81) {
        candidates.retain(|&column| column != shape.puzzle_column);
    }
    match candidates[..] {
        [] => Ok(shape.label_column.unwrap_or(shape.puzzle_column)),
        [only] => Ok(only),
        [first, second, ..] => {
            let (first, second) = (excerpt(&shape.names[first]), excerpt(&shape.names[second]));
            let cause = format!("{first} and {second} could both be the predictions; choose with --prediction-column");
            Err(Error::usage(format_args!("{name}: columns {cause}")))
        }
    }
}
