//! The calling thread's part: writing the pieces, in order, and keeping count.

use super::{
    Buffers, Piece,
    resume::{Position, Resumable},
    tally::{PUZZLES, Tally},
};
use crate::{
    Format,
    error::{Error, Result},
    output::{Packer, Packing, Sink},
};

pub(super) enum Destination<'a> {
    Plain(Sink<'a>),
    Resumable(Box<Resumable>),
}

pub(super) struct Writer<'a> {
    destination: Destination<'a>,
    buffers: Buffers,
    /// These two are ready packed.
    separator: Vec<u8>,
    empty: Vec<u8>,
    has_written: bool,
    pub start: Position,
    pub tally: Tally,
    pub resumed_rows: u64,
    /// The sizes of the finished tasks, in the units of the pace.
    pub units: u64,
    /// The bytes of results, before compression.
    pub text_size: u64,
}

impl<'a> Writer<'a> {
    pub fn new(destination: Destination<'a>, format: Format, packing: Packing, buffers: Buffers) -> Result<Writer<'a>> {
        let packed = |text: &[u8]| {
            let mut bytes = text.to_vec();
            Packer::new(packing).pack(&mut bytes).map(|()| bytes).map_err(|error| Error::io("compressing", error))
        };
        let separator = if format.separator().is_empty() { Vec::new() } else { packed(format.separator())? };
        let (start, tally, has_written) = match &destination {
            Destination::Plain(_) => Default::default(),
            Destination::Resumable(resumable) => resumable.start(),
        };
        let (empty, resumed_rows) = (packed(b"")?, tally.count(PUZZLES));
        Ok(Writer {
            destination,
            buffers,
            separator,
            empty,
            has_written,
            start,
            tally,
            resumed_rows,
            units: 0,
            text_size: 0,
        })
    }

    pub fn take(&mut self, piece: Piece) -> Result<()> {
        if !piece.bytes.is_empty() {
            if self.has_written && !self.separator.is_empty() {
                self.destination.write(&self.separator)?;
            }
            self.destination.write(&piece.bytes)?;
            self.has_written = true;
        }
        self.buffers.give_back(piece.bytes);
        self.tally.absorb(piece.tally);
        self.text_size += piece.text_size as u64;
        if let Some((position, size)) = piece.end {
            self.units += size as u64;
            if let Destination::Resumable(resumable) = &mut self.destination {
                resumable.reach(position, &self.tally);
            }
        }
        Ok(())
    }

    pub fn save_checkpoint_if_due(&mut self) -> Result<()> {
        match &mut self.destination {
            Destination::Plain(_) => Ok(()),
            Destination::Resumable(resumable) => resumable.save_if_due(),
        }
    }

    pub fn commit(mut self) -> Result<Tally> {
        if !self.has_written {
            // An empty file is not an archive.
            self.destination.write(&self.empty)?;
        }
        match self.destination {
            Destination::Plain(sink) => sink.commit()?,
            Destination::Resumable(resumable) => resumable.commit()?,
        }
        Ok(self.tally)
    }
}

impl Destination<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        match self {
            Destination::Plain(sink) => sink.write(bytes),
            Destination::Resumable(resumable) => resumable.write(bytes),
        }
    }
}
