//! The sink for an array of grids.

use std::{mem, sync::Arc};

use super::header::{HEADER_BYTES, header};
use crate::{
    error::{Error, Result},
    files::Destination,
    grid::Shape,
    table::{Encoder, Frame, Piece, Projection, Schema, Sink, Value},
};

/// A row of cells for each result, with zeros where there is no grid. The header is written last.
pub(crate) struct NpySink<'a> {
    destination: Destination<'a>,
    shape: Option<Shape>,
    cells: u64,
}

impl<'a> NpySink<'a> {
    pub fn new(mut destination: Destination<'a>) -> Result<NpySink<'a>> {
        // A stream is refused now, and not at the end.
        destination.rewrite_start(&[]).and_then(|()| destination.write(&[0; HEADER_BYTES]))?;
        Ok(NpySink { destination, shape: None, cells: 0 })
    }
}

impl Sink for NpySink<'_> {
    fn encoder(&self) -> Box<dyn Encoder> {
        Box::<NpyEncoder>::default()
    }

    fn write(&mut self, piece: Piece) -> Result<()> {
        let (schema, cells) = *piece.downcast::<(Arc<Schema>, Vec<u8>)>().expect("its encoder makes cells");
        let (own, first) = (schema.notation.shape, *self.shape.get_or_insert(schema.notation.shape));
        if own.cells() != first.cells() {
            return Err(Error::input(&schema.file, format_args!("its {own} grids cannot share an array with {first}")));
        }
        self.cells += cells.len() as u64;
        self.destination.write(&cells)
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        let width = self.shape.unwrap_or_default().cells() as u64;
        self.destination.rewrite_start(&header("|u1", self.cells / width, Some(width)))?;
        self.destination.commit()
    }
}

#[derive(Default)]
struct NpyEncoder {
    schema: Arc<Schema>,
    cells: Vec<u8>,
}

impl Encoder for NpyEncoder {
    fn begin(&mut self, schema: &Arc<Schema>, _: bool) -> Result<Arc<Projection>> {
        self.schema = Arc::clone(schema);
        Ok(Arc::default())
    }

    fn encode(&mut self, frame: &Frame<'_>) -> Result<()> {
        let blank = &[0; Shape::MAX_CELLS][..self.schema.notation.shape.cells()];
        for (index, result) in frame.results().iter().enumerate() {
            self.cells.extend_from_slice(match result {
                Value::Grid(cells) | Value::ZeroGrid(cells) => cells,
                Value::Record(_) => frame.batch.puzzle(frame.row_of()(index)).unwrap_or(blank),
                _ => blank,
            });
        }
        Ok(())
    }

    fn pending_bytes(&self) -> usize {
        self.cells.len()
    }

    fn take(&mut self) -> Result<Option<Piece>> {
        let piece = |cells| Box::new((Arc::clone(&self.schema), cells)) as Piece;
        Ok(Some(mem::take(&mut self.cells)).filter(|cells| !cells.is_empty()).map(piece))
    }
}
