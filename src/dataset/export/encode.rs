//! An example and its copies, as the bytes of each file.

use std::{io::Write, path::Path};

use super::{
    Export,
    carried::Carried,
    files,
    layout::{Content, Part, Split},
};
use crate::{
    Grid, Symmetry,
    error::Result,
    input::Row,
    output::{write_field, write_loose},
    pipeline::Out,
    rate::solving_order,
};

/// A file's bytes are handed on when there are this many, however many copies a row has.
const BATCH_BYTES: usize = 256 << 10;

/// A sound row.
pub(super) struct Example<'a> {
    pub row: Row<'a>,
    pub puzzle: &'a Grid,
    pub solution: &'a Grid,
    /// These two are there only for the layouts that need them.
    pub effort: u64,
    pub steps: Option<Steps>,
    /// Where the row has each of the [`Carried`] columns.
    pub columns: &'a [Option<usize>],
}

/// For each cell, when it is filled and by which strategy. Both are 0 for a given.
pub(super) struct Steps([(u8, u8); 81]);

impl Steps {
    pub fn of(puzzle: &Grid) -> Option<Steps> {
        let mut cells = [(0, 0); 81];
        for (placement, turn) in solving_order(puzzle)?.into_iter().zip(1..) {
            cells[usize::from(placement.cell.0)] = (turn, placement.strategy);
        }
        Some(Steps(cells))
    }
}

/// One copy of an example.
struct Disguise<'a> {
    example: &'a Example<'a>,
    copy: u32,
    symmetry: Symmetry,
    puzzle: Grid,
    solution: Grid,
}

pub(super) struct Encoder<'a> {
    options: &'a Export,
    /// Each file, and the bytes that wait for it.
    parts: Vec<(Part, Vec<u8>)>,
}

impl<'a> Encoder<'a> {
    pub fn new(options: &'a Export) -> Encoder<'a> {
        Encoder { options, parts: options.layout.parts().into_iter().map(|part| (part, Vec::new())).collect() }
    }

    pub fn write_headers(&mut self, carried: &Carried) {
        for (part, bytes) in &mut self.parts {
            let Some(header) = part.content.header() else { continue };
            _ = write!(bytes, "{header},");
            if part.content == Content::Table {
                carried.write_names(bytes);
            }
            end_with(b"\n", bytes);
        }
    }

    pub fn write(&mut self, split: Split, example: &Example<'_>, out: &mut Out<'_>) -> Result<()> {
        for copy in 0..=self.options.copies_in(split) {
            let symmetry = Symmetry::for_copy(self.options.seed, example.puzzle, copy.into());
            let (puzzle, solution) = (symmetry.apply(example.puzzle), symmetry.apply(example.solution));
            let disguise = Disguise { example, copy, symmetry, puzzle, solution };
            let mut is_full = false;
            for (part, bytes) in self.parts.iter_mut().filter(|(part, _)| part.split == split) {
                disguise.write(part.content, out, bytes);
                is_full |= bytes.len() >= BATCH_BYTES;
            }
            if is_full {
                self.flush(out)?;
            }
        }
        Ok(())
    }

    pub fn flush(&mut self, out: &mut Out<'_>) -> Result<()> {
        for (index, (_, bytes)) in self.parts.iter_mut().enumerate().filter(|(_, part)| !part.1.is_empty()) {
            out.write_raw(|stream| files::frame(index, bytes, stream))?;
            bytes.clear();
        }
        Ok(())
    }
}

impl Disguise<'_> {
    fn write(&self, content: Content, out: &mut Out<'_>, bytes: &mut Vec<u8>) {
        match content {
            Content::Puzzles(offset) => bytes.extend(self.puzzle.digits().iter().map(|digit| digit + offset)),
            Content::Solutions(offset) => bytes.extend(self.solution.digits().iter().map(|digit| digit + offset)),
            Content::Table => self.write_row(out, bytes),
            Content::ExtremeTable => self.write_extreme_row(out, bytes),
            Content::JsonLines => self.write_object(bytes),
            Content::Steps => self.write_steps(bytes),
        }
    }

    fn write_grids(&self, bytes: &mut Vec<u8>) {
        for grid in [self.puzzle, self.solution] {
            bytes.extend_from_slice(&grid.to_ascii());
            bytes.push(b',');
        }
    }

    fn write_row(&self, out: &mut Out<'_>, bytes: &mut Vec<u8>) {
        self.write_grids(bytes);
        for column in self.example.columns {
            match *column {
                Some(column) => write_field(out.fields(self.example.row), column, b',', bytes),
                None => bytes.push(b','),
            }
        }
        end_with(b"\n", bytes);
    }

    /// The source is the input's own, or else the name of its file.
    fn write_extreme_row(&self, out: &mut Out<'_>, bytes: &mut Vec<u8>) {
        let source = self.example.row.source();
        let file_name = || Path::new(&source.name).file_name().unwrap_or_default().as_encoded_bytes();
        match source.shape.names.iter().position(|name| name.eq_ignore_ascii_case(b"source")) {
            Some(column) => write_field(out.fields(self.example.row), column, b',', bytes),
            None => write_loose(file_name(), b',', bytes),
        }
        self.write_grids(bytes);
        _ = writeln!(bytes, "{}", self.example.effort);
    }

    fn write_object(&self, bytes: &mut Vec<u8>) {
        let as_text = |grid: &Grid, bytes: &mut Vec<u8>| write_cells(grid, b'_', b' ', b"\\n", bytes);
        let as_lists = |grid: &Grid, bytes: &mut Vec<u8>| write_cells(grid, b'0', b',', b"],[", bytes);
        bytes.extend_from_slice(br#"{"question":""#);
        as_text(&self.puzzle, bytes);
        bytes.extend_from_slice(br#"","answer":""#);
        as_text(&self.solution, bytes);
        bytes.extend_from_slice(br#"","metadata":{"puzzle":[["#);
        as_lists(&self.puzzle, bytes);
        bytes.extend_from_slice(br#"]],"solution":[["#);
        as_lists(&self.solution, bytes);
        let (blanks, line, copy) = (81 - self.puzzle.clue_count(), self.example.row.line(), self.copy);
        _ = writeln!(bytes, r#"]],"num_empty":{blanks},"line":{line},"copy":{copy}}}}}"#);
    }

    /// A copy takes the steps of its original, so it is never too hard.
    fn write_steps(&self, bytes: &mut Vec<u8>) {
        let Steps(steps) = self.example.steps.as_ref().expect("an example without steps is left out");
        let (steps, mut cells) = (self.symmetry.carry(steps), std::array::from_fn::<u8, 81, _>(|cell| cell as u8));
        cells.sort_by_key(|&cell| steps[usize::from(cell)].0);
        bytes.push(self.puzzle.clue_count() as u8);
        for cell in cells {
            let (digit, strategy) = (self.solution.digits()[usize::from(cell)], steps[usize::from(cell)].1);
            bytes.extend_from_slice(&[cell / 9, cell % 9, digit, strategy]);
        }
    }
}

fn write_cells(grid: &Grid, blank: u8, between_cells: u8, between_rows: &[u8], bytes: &mut Vec<u8>) {
    for row in grid.digits().chunks_exact(9) {
        bytes.extend(row.iter().flat_map(|&digit| [if digit == 0 { blank } else { b'0' + digit }, between_cells]));
        end_with(between_rows, bytes);
    }
    bytes.truncate(bytes.len() - between_rows.len());
}

/// Puts `ending` in the place of the last delimiter.
fn end_with(ending: &[u8], bytes: &mut Vec<u8>) {
    bytes.pop();
    bytes.extend_from_slice(ending);
}
