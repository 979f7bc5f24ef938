//! A row as bytes of its own, so that it can outlive its batch, in memory or in a temporary file.

#[cfg(feature = "parquet")]
use super::packed_arrays;
use super::{
    batch::Batch,
    wire::{put_bytes, put_number, take_bytes, take_number},
};
use crate::error::Result;

/// Packs the rows of a batch.
pub(crate) struct Packer<'a> {
    pub batch: &'a Batch,
    #[cfg(feature = "parquet")]
    typed: Option<arrow_row::Rows>,
}

impl<'a> Packer<'a> {
    /// Types take room, and only an output that has them needs them kept.
    #[cfg_attr(not(feature = "parquet"), expect(unused_variables))]
    pub fn new(batch: &'a Batch, keeps_types: bool) -> Result<Packer<'a>> {
        #[cfg(feature = "parquet")]
        let typed = batch.arrays.as_ref().filter(|_| keeps_types).map(|arrays| packed_arrays::pack(arrays.columns()));
        Ok(Packer {
            batch,
            #[cfg(feature = "parquet")]
            typed: typed.transpose().map_err(|error| crate::error::Error::input(&batch.schema.file, error))?,
        })
    }

    pub fn pack(&self, row: usize, bytes: &mut Vec<u8>) {
        let batch = self.batch;
        put_number(batch.lines[row], bytes);
        put_number(batch.puzzle(row).is_ok().into(), bytes);
        put_bytes(batch.puzzle(row).unwrap_or_else(str::as_bytes), bytes);
        batch.fields.pack_row(row, bytes);
        #[cfg(feature = "parquet")]
        if let Some(typed) = &self.typed {
            put_bytes(typed.row(row).data(), bytes);
        }
    }
}

impl Batch {
    /// Fills an empty batch with rows that were packed from files with its columns.
    pub fn unpack<'a>(&mut self, rows: impl Iterator<Item = &'a [u8]>) -> Result<()> {
        let mut typed = Vec::new();
        for mut row in rows {
            self.unpack_row(&mut row);
            if !row.is_empty() {
                typed.push(take_bytes(&mut row));
            }
        }
        self.size = typed.iter().map(|row| row.len()).sum();
        #[cfg(feature = "parquet")]
        if let Some(schema) = self.schema.arrow.as_ref().filter(|_| !typed.is_empty()) {
            let arrays = packed_arrays::unpack(schema, &typed);
            self.arrays = Some(arrays.map_err(|error| crate::error::Error::input(&self.schema.file, error))?);
        }
        Ok(())
    }

    fn unpack_row(&mut self, bytes: &mut &[u8]) {
        let (line, is_puzzle, content) = (take_number(bytes), take_number(bytes), take_bytes(bytes));
        self.fields.unpack_row(bytes);
        self.push(line, |_, _, cells| match is_puzzle {
            0 => Err(String::from_utf8_lossy(content).into_owned()),
            _ => {
                cells.copy_from_slice(content);
                Ok(())
            }
        });
    }
}
