//! One column of grids, read with no run around it.

use std::collections::BTreeMap;

use arrow_array::{Array, ArrayRef};

use crate::{
    error::{Error, Result},
    formats::{
        arrow::{grid_depth, printer},
        sniff::notation,
        syntax::line,
    },
    grid::{Notation, ParseError, Pencilmarks, Shape, Stated, Symbols},
    table::{Field, json},
    text::excerpt,
    workers::Workers,
};

/// The rows that decide the size and the symbols of all the others.
const SAMPLE_ROWS: usize = 128;

/// The rows that are read between two looks at the workers' stop.
const SLICE_ROWS: usize = 1 << 14;

/// The grids in an Arrow column of strings, or of lists of numbers, read as they would be from a file.
///
/// A malformed row gets clues that clash, so it keeps its place and costs a solver nothing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GridColumn {
    /// The shape that was stated or found.
    pub shape: Shape,
    /// The symbols that were stated or found.
    pub symbols: Symbols,
    /// The cells of each row, end to end, unless the column holds pencilmarks.
    pub cells: Vec<u8>,
    /// The candidates of each row, if it does.
    pub pencilmarks: Option<Vec<Pencilmarks>>,
    /// Why rows are malformed, by their indices.
    pub faults: BTreeMap<usize, String>,
}

impl GridColumn {
    /// How many lists deep a grid's text or numbers lie in such a column. `None` if it cannot hold grids.
    pub fn depth(data_type: &arrow_schema::DataType) -> Option<usize> {
        grid_depth(data_type)
    }

    /// Reads the chunks of a column. A shape or symbols that are not stated are found from its first rows.
    ///
    /// # Errors
    /// If the grids are too large, their symbols are in doubt, or the workers are stopped.
    pub fn read<'a>(
        chunks: &[ArrayRef],
        shape: Option<Shape>,
        symbols: Option<Symbols>,
        workers: impl Into<Workers<'a>>,
    ) -> Result<GridColumn, Error> {
        let workers = workers.into();
        let notation = find_notation(chunks, Stated { shape, symbols, blank: None })?;
        let rows: usize = chunks.iter().map(|chunk| chunk.len()).sum();
        let mut column = GridColumn {
            shape: notation.shape,
            symbols: notation.symbols,
            cells: Vec::with_capacity(if notation.has_pencilmarks { 0 } else { rows * notation.shape.cells() }),
            pencilmarks: notation.has_pencilmarks.then(Vec::new),
            faults: BTreeMap::new(),
        };
        let mut row = 0;
        for slice in slices(chunks, SLICE_ROWS) {
            workers.check()?;
            for_each_text(&slice, &mut |text| {
                if let Err(fault) = column.push(notation, text) {
                    column.faults.insert(row, cause(&fault, text, notation));
                }
                row += 1;
            });
        }
        Ok(column)
    }

    fn push(&mut self, notation: Notation, text: &[u8]) -> Result<(), ParseError> {
        if let Some(pencilmarks) = &mut self.pencilmarks {
            let read = notation.read_pencilmarks(text);
            pencilmarks.push(*read.as_ref().unwrap_or(&Pencilmarks([0; 81])));
            return read.map(drop);
        }
        let start = self.cells.len();
        self.cells.resize(start + self.shape.cells(), 0);
        let cells = &mut self.cells[start..];
        read_grid(notation, text, cells).inspect_err(|_| {
            cells.fill(0);
            cells[..2].fill(1);
        })
    }
}

fn find_notation(chunks: &[ArrayRef], stated: Stated) -> Result<Notation> {
    let mut sample = Vec::new();
    for slice in slices(chunks, SAMPLE_ROWS) {
        for_each_text(&slice, &mut |text| {
            if !text.is_empty() {
                sample.push(text.to_vec());
            }
        });
        if sample.len() >= SAMPLE_ROWS {
            break;
        }
    }
    let texts: Vec<&[u8]> = sample.iter().map(Vec::as_slice).collect();
    let count = |notation: Notation| {
        let cells = &mut [0; Shape::MAX_CELLS][..notation.shape.cells()];
        texts.iter().filter(|text| read_grid(notation, text, cells).is_ok()).count()
    };
    // The search would take far longer than solving a lone puzzle.
    if count(stated.or_classic()) == texts.len() && !stated.leaves_symbols_open() {
        return Ok(stated.or_classic());
    }
    notation::find(&texts, stated, |notation| Ok(count(notation)))
}

/// A list may have `null` for a blank.
#[inline]
fn read_grid(notation: Notation, text: &[u8], cells: &mut [u8]) -> Result<(), ParseError> {
    if text.starts_with(b"[") { json::read_grid(text, notation, cells) } else { notation.read(text, cells) }
}

/// In the words that a run has for the same row.
fn cause(fault: &ParseError, text: &[u8], notation: Notation) -> String {
    match fault {
        ParseError::Character { .. } if !line::holds_grid(text, notation) => {
            format!("{} holds no puzzle", excerpt(text))
        }
        _ => fault.to_string(),
    }
}

fn slices(chunks: &[ArrayRef], rows: usize) -> impl Iterator<Item = ArrayRef> {
    chunks.iter().flat_map(move |chunk| {
        (0..chunk.len()).step_by(rows).map(move |start| chunk.slice(start, rows.min(chunk.len() - start)))
    })
}

/// The text of a null is empty.
fn for_each_text(array: &dyn Array, visit: &mut dyn FnMut(&[u8])) {
    let print = printer(array);
    let mut raw = Vec::new();
    for row in 0..array.len() {
        raw.clear();
        let kind = print(row, &mut raw);
        visit(&Field { kind, raw: &raw }.text());
    }
}
