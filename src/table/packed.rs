//! A row as bytes of its own, so that it can outlive its batch, in memory or in a temporary file.

use super::batch::Batch;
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

impl Batch {
    pub fn pack_row(&self, row: usize, bytes: &mut Vec<u8>) {
        put_number(self.lines[row], bytes);
        put_number(self.puzzle(row).is_ok().into(), bytes);
        put_bytes(self.puzzle(row).unwrap_or_else(str::as_bytes), bytes);
        self.fields.pack_row(row, bytes);
    }

    /// Adds rows that were packed from files with these columns.
    pub fn unpack<'a>(&mut self, rows: impl Iterator<Item = &'a [u8]>) -> Result<()> {
        rows.for_each(|row| self.unpack_row(row));
        Ok(())
    }

    fn unpack_row(&mut self, mut bytes: &[u8]) {
        let (line, is_puzzle, content) = (take_number(&mut bytes), take_number(&mut bytes), take_bytes(&mut bytes));
        self.fields.unpack_row(&mut bytes);
        self.push(line, |_, _, cells| match is_puzzle {
            0 => Err(String::from_utf8_lossy(content).into_owned()),
            _ => {
                cells.copy_from_slice(content);
                Ok(())
            }
        });
    }
}
