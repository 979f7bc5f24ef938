//! A sink for each kind of file. Tables have the usual one, and the rest are laid out as their loaders want.

use std::{io::Write, mem, sync::Arc};

use super::{extreme::ExtremeColumns, layout::Content, verl};
use crate::{
    commands::{copies::COPY, other_grids::OTHER_GRIDS},
    error::Result,
    files::Destination,
    formats::{Format, Packing, Writing},
    grid::clue_count,
    table::{Buffers, Column, Encoder, Frame, Origin, Piece, Projection, Role, Schema, Sink, Type, Value},
};

pub(super) const PUZZLE: Column = Column::new("puzzle", Type::Grid).role(Role::Leading);
pub(super) const SOLUTION: Column = Column::new("solution", Type::Grid).role(Role::Leading);
pub(super) const OWN_PUZZLE: Column = PUZZLE.role(Role::SetsPuzzle);
pub(super) const OWN_SOLUTION: Column = SOLUTION.role(Role::SetsLabel);
pub(super) const PROMPT: Column = Column::new("prompt", Type::Json).role(Role::Leading);
pub(super) const COMPLETION: Column = Column::new("completion", Type::Json).role(Role::Leading);
pub(super) const ID: Column = Column::new("id", Type::Text).role(Role::StandIn);
pub(super) const RATING: Column = Column::new("rating", Type::Integer);
pub(super) const SPLIT: Column = Column::new("split", Type::Text).role(Role::RewritesSplit);
pub(super) const STEPS: Column = Column::new("steps", Type::Text);

/// Fills in [`SPLIT`] and [`OTHER_GRIDS`], for a frame that starts at this copy.
pub(super) type Complete<'a> = &'a dyn for<'f> Fn(usize, Frame<'f>) -> Result<Frame<'f>>;

pub(super) fn sink(content: Content, has_copies: bool, destination: Destination<'_>) -> Result<Box<dyn Sink + '_>> {
    let table = |format, mut columns: Vec<Column>| {
        columns.push(SPLIT);
        columns.extend(has_copies.then_some(OTHER_GRIDS));
        Writing { format, packing: Packing::Plain, columns, select: None }
    };
    let columns: &[Column] = match content {
        Content::Table => return table(Format::Csv, vec![PUZZLE, SOLUTION]).sink(destination),
        Content::Parquet => return table(Format::Parquet, vec![OWN_PUZZLE, OWN_SOLUTION]).sink(destination),
        Content::Chats => {
            return table(Format::Jsonl, vec![PROMPT, COMPLETION, PUZZLE, SOLUTION, ID]).sink(destination);
        }
        Content::Verl => return table(Format::Parquet, verl::COLUMNS.to_vec()).sink(destination),
        Content::ExtremeTable => &[PUZZLE, SOLUTION, RATING],
        Content::JsonLines => &[PUZZLE, SOLUTION, COPY],
        Content::Puzzles(_) => &[PUZZLE],
        Content::Solutions(_) => &[SOLUTION],
        Content::Steps => &[STEPS],
    };
    let origins = columns.iter().copied().map(Origin::Command).collect();
    let projection = Arc::new(Projection { origins, ..Projection::default() });
    let encoder = ExampleEncoder { content, projection, buffers: Buffers::default(), bytes: Vec::new() };
    Ok(Box::new(ExampleSink { encoder, destination }))
}

struct ExampleSink<'a> {
    encoder: ExampleEncoder,
    destination: Destination<'a>,
}

impl Sink for ExampleSink<'_> {
    fn encoder(&self) -> Box<dyn Encoder> {
        Box::new(self.encoder.clone())
    }

    fn write(&mut self, piece: Piece) -> Result<()> {
        let bytes = *piece.downcast::<Vec<u8>>().expect("its encoder makes bytes");
        self.destination.write(&bytes).map(|()| self.encoder.buffers.give_back(bytes))
    }

    fn finish(self: Box<Self>) -> Result<()> {
        self.destination.commit()
    }
}

#[derive(Clone)]
struct ExampleEncoder {
    content: Content,
    projection: Arc<Projection>,
    buffers: Buffers,
    bytes: Vec<u8>,
}

impl Encoder for ExampleEncoder {
    fn begin(&mut self, _: &Arc<Schema>, _: bool) -> Result<Arc<Projection>> {
        Ok(Arc::clone(&self.projection))
    }

    fn encode(&mut self, frame: &Frame<'_>) -> Result<()> {
        let batch = frame.batch;
        let extreme = ExtremeColumns::of(&batch.schema);
        for index in 0..frame.len() {
            let row = frame.row_of()(index);
            let values = [0, 1, 2].map(|at| (at < self.projection.origins.len()).then(|| frame.value(at, index)));
            let bytes = &mut self.bytes;
            match (self.content, values) {
                (Content::Puzzles(offset) | Content::Solutions(offset), [Some(Value::Grid(cells)), ..]) => {
                    bytes.extend(cells.iter().map(|digit| digit + offset));
                }
                (Content::Steps, [Some(Value::Record(steps)), ..]) => bytes.extend_from_slice(steps),
                (
                    Content::JsonLines,
                    [Some(Value::Grid(puzzle)), Some(Value::Grid(solution)), Some(&Value::Integer(copy))],
                ) => write_object(batch.puzzles.shape().side(), [puzzle, solution], batch.lines[row], copy, bytes),
                (
                    Content::ExtremeTable,
                    [Some(Value::Grid(puzzle)), Some(Value::Grid(solution)), Some(&Value::Integer(rating))],
                ) => extreme.write_row(batch, row, [puzzle, solution], rating, bytes),
                _ => unreachable!("export fills every column of every file"),
            }
        }
        Ok(())
    }

    fn pending_bytes(&self) -> usize {
        self.bytes.len()
    }

    fn take(&mut self) -> Result<Option<Piece>> {
        if self.bytes.is_empty() {
            return Ok(None);
        }
        let bytes = mem::replace(&mut self.bytes, self.buffers.take());
        self.bytes.clear();
        Ok(Some(Box::new(bytes)))
    }
}

fn write_object(side: usize, [puzzle, solution]: [&[u8]; 2], line: u64, copy: u64, bytes: &mut Vec<u8>) {
    for (before, cells) in [(r#"{"question":""#, puzzle), (r#"","answer":""#, solution)] {
        bytes.extend_from_slice(before.as_bytes());
        write_cells(cells, side, b'_', b' ', b"\\n", bytes);
    }
    for (before, cells) in [(r#"","metadata":{"puzzle":[["#, puzzle), (r#"]],"solution":[["#, solution)] {
        bytes.extend_from_slice(before.as_bytes());
        write_cells(cells, side, b'0', b',', b"],[", bytes);
    }
    let blanks = puzzle.len() - clue_count(puzzle);
    _ = writeln!(bytes, r#"]],"num_empty":{blanks},"line":{line},"copy":{copy}}}}}"#);
}

fn write_cells(cells: &[u8], side: usize, blank: u8, between_cells: u8, between_rows: &[u8], bytes: &mut Vec<u8>) {
    for row in cells.chunks_exact(side) {
        for &digit in row {
            match digit {
                0..10 => bytes.extend([if digit == 0 { blank } else { b'0' + digit }, between_cells]),
                _ => bytes.extend([b'1', b'0' + digit - 10, between_cells]),
            }
        }
        bytes.pop();
        bytes.extend_from_slice(between_rows);
    }
    bytes.truncate(bytes.len() - between_rows.len());
}
