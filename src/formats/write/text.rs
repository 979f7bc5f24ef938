//! The sink that all the formats of text share.

use std::{mem, sync::Arc};

use fearless_simd::{Level, dispatch};

use super::{
    Format, Writing, json, lines,
    pack::{Packer, Packing},
    table,
};
use crate::{
    error::{Error, Result},
    files::{Destination, Fingerprint},
    table::{Buffers, Encoder, Frame, Piece, Projection, Role, Schema, Sink},
};

pub(super) struct TextSink<'a> {
    writing: Writing,
    destination: Destination<'a>,
    buffers: Buffers,
    /// The empty line between two pictures, ready packed.
    separator: Option<Vec<u8>>,
}

impl<'a> TextSink<'a> {
    pub fn new(mut writing: Writing, destination: Destination<'a>) -> Result<TextSink<'a>> {
        if destination.is_terminal {
            writing.packing = Packing::Terminal;
        }
        let separator = lines::is_picture(writing.format).then(|| packed(b"\n", writing.packing)).transpose()?;
        Ok(TextSink { writing, destination, buffers: Buffers::default(), separator })
    }
}

fn packed(text: &[u8], packing: Packing) -> Result<Vec<u8>> {
    let mut bytes = text.to_vec();
    Packer::new(packing).pack(&mut bytes).map(|()| bytes).map_err(|error| Error::io("compressing", error))
}

impl Sink for TextSink<'_> {
    fn encoder(&self) -> Box<dyn Encoder> {
        let (writing, buffers) = (self.writing.clone(), self.buffers.clone());
        Box::new(TextEncoder { packer: Packer::new(writing.packing), writing, buffers, bytes: Vec::new(), file: None })
    }

    fn write(&mut self, piece: Piece) -> Result<()> {
        let bytes = *piece.downcast::<Vec<u8>>().expect("its encoder makes bytes");
        if let Some(separator) = self.separator.as_ref().filter(|_| self.destination.has_bytes) {
            self.destination.write(separator)?;
        }
        self.destination.write(&bytes)?;
        self.buffers.give_back(bytes);
        Ok(())
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        self.destination.fingerprint()
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        if !self.destination.has_bytes {
            // An empty file is not an archive.
            self.destination.write(&packed(b"", self.writing.packing)?)?;
        }
        self.destination.commit()
    }
}

struct TextEncoder {
    writing: Writing,
    packer: Packer,
    buffers: Buffers,
    bytes: Vec<u8>,
    /// The file of the last batch, and its columns.
    file: Option<(Arc<Schema>, Arc<Projection>)>,
}

impl Encoder for TextEncoder {
    fn begin(&mut self, schema: &Arc<Schema>, opens_output: bool) -> Result<Arc<Projection>> {
        let Writing { format, columns, select, .. } = &self.writing;
        let projection = match self.file.take().filter(|(known, _)| Arc::ptr_eq(known, schema)) {
            Some((_, projection)) => projection,
            None if schema.is_empty() || !format.has_columns() => Arc::default(),
            None if format.has_header() || columns.iter().any(|column| column.role == Role::Leading) => {
                Arc::new(Projection::under_one_header(schema, columns, select.as_deref())?)
            }
            None => Arc::new(Projection::new(schema, columns, select.as_deref())?),
        };
        if let Some(delimiter) = table::delimiter(*format).filter(|_| opens_output) {
            table::write_header(&projection, schema, delimiter, &mut self.bytes);
        }
        self.file = Some((Arc::clone(schema), Arc::clone(&projection)));
        Ok(projection)
    }

    fn encode(&mut self, frame: &Frame<'_>) -> Result<()> {
        // Most of the bytes are grids, which the widest vectors turn into text in two or three steps.
        match (self.writing.format, table::delimiter(self.writing.format)) {
            (_, Some(delimiter)) => {
                table::refuse_late_note(frame)?;
                dispatch!(Level::new(), _simd => table::write_rows(frame, delimiter, &mut self.bytes))
            }
            (Format::Jsonl, _) => {
                frame.require_text()?;
                json::write_rows(frame, &mut self.bytes)
            }
            (format, _) => dispatch!(Level::new(), _simd => lines::write_results(frame, format, &mut self.bytes)),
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
        let mut bytes = mem::replace(&mut self.bytes, self.buffers.take());
        self.bytes.clear();
        self.packer.pack(&mut bytes).map_err(|error| Error::io("compressing", error))?;
        Ok(Some(Box::new(bytes)))
    }
}
