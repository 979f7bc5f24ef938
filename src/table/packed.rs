//! A row as bytes of its own, so that it can outlive its batch, in memory or in a temporary file.

use super::batch::Batch;
#[cfg(feature = "parquet")]
use super::packed_arrays;
use crate::error::Result;

/// Appends a number, which [`take_number`] reads back.
#[inline]
pub(crate) fn put_number(number: u64, bytes: &mut Vec<u8>) {
    match u8::try_from(number) {
        Ok(small) if small < u8::MAX => bytes.push(small),
        _ => bytes.extend([u8::MAX].into_iter().chain(number.to_le_bytes())),
    }
}

#[inline]
pub(crate) fn take_number(bytes: &mut &[u8]) -> u64 {
    let mut take = |count: usize| bytes.split_off(..count).expect("a packed row is whole");
    match take(1)[0] {
        u8::MAX => u64::from_le_bytes(take(8).try_into().expect("eight bytes were taken")),
        small => small.into(),
    }
}

/// Appends some bytes after their length, for [`take_bytes`].
#[inline]
pub(crate) fn put_bytes(content: &[u8], bytes: &mut Vec<u8>) {
    put_number(content.len() as u64, bytes);
    bytes.extend_from_slice(content);
}

#[inline]
pub(crate) fn take_bytes<'a>(bytes: &mut &'a [u8]) -> &'a [u8] {
    let length = take_number(bytes) as usize;
    bytes.split_off(..length).expect("a packed row is whole")
}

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
            typed: typed.transpose().map_err(|error| crate::Error::input(&batch.schema.file, error))?,
        })
    }

    pub fn pack(&self, row: usize, bytes: &mut Vec<u8>) {
        let batch = self.batch;
        put_number(batch.lines[row], bytes);
        put_number(batch.puzzle(row).is_ok().into(), bytes);
        put_bytes(batch.puzzle(row).unwrap_or_else(str::as_bytes), bytes);
        batch.fields.pack_row(row, bytes);
        #[cfg(feature = "parquet")]
        self.typed.iter().for_each(|typed| put_bytes(typed.row(row).data(), bytes));
    }
}

impl Batch {
    /// Fills an empty batch with rows that were packed from files with its columns.
    pub fn unpack<'a>(&mut self, rows: impl Iterator<Item = &'a [u8]>) -> Result<()> {
        let mut typed = Vec::new();
        for mut row in rows {
            self.unpack_row(&mut row);
            typed.extend((!row.is_empty()).then(|| take_bytes(&mut row)));
        }
        self.size = typed.iter().map(|row| row.len()).sum();
        #[cfg(feature = "parquet")]
        if let Some(schema) = self.schema.arrow.as_ref().filter(|_| !typed.is_empty()) {
            let arrays = packed_arrays::unpack(schema, &typed);
            self.arrays = Some(arrays.map_err(|error| crate::Error::input(&self.schema.file, error))?);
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
