//! The rows of one array, a few at a time.

use std::io::{self, Read};

use super::{header::Header, invalid, read_exactly};
use crate::files::SharedFile;

pub(crate) struct Array<'a> {
    pub(super) header: Header,
    values: Values<'a>,
    next_row: u64,
}

enum Values<'a> {
    ByRow(Box<dyn Read + 'a>),
    /// Fortran's order, which pandas often leaves behind. A row is spread over the whole file.
    ByColumn(SharedFile),
    /// An array with no dimensions, which stands for the same value in every row.
    Scalar(Vec<u8>),
}

impl<'a> Array<'a> {
    pub fn open(mut reader: impl Read + 'a) -> io::Result<Array<'a>> {
        let header = Header::read(&mut reader)?;
        let values = if header.shape.is_empty() {
            Values::Scalar(read_exactly(&mut reader, header.row_bytes())?)
        } else if header.is_fortran && header.width() > 1 {
            Values::ByColumn(SharedFile::spool(reader)?)
        } else {
            Values::ByRow(Box::new(reader))
        };
        Ok(Array { header, values, next_row: 0 })
    }

    pub fn shape(&self) -> &[u64] {
        &self.header.shape
    }

    /// Makes all of it one row.
    #[cfg(feature = "parquet")]
    pub(super) fn nest(&mut self) {
        self.header.shape.insert(0, 1);
    }

    /// It reads all of the array, and keeps it to be read again.
    #[cfg(feature = "parquet")]
    pub(super) fn largest_number(&mut self) -> io::Result<u8> {
        let values = self.read(self.header.rows() as usize)?;
        let largest = self.header.element.narrow(&values).into_iter().max().unwrap_or(0);
        let mut stored = values;
        self.header.element.make_native(&mut stored);
        (self.values, self.next_row) = (Values::ByRow(Box::new(io::Cursor::new(stored))), 0);
        Ok(largest)
    }

    /// The numbers of the next rows, in reading order. One that is not whole, or does not fit in a byte, becomes 255.
    pub fn read_numbers(&mut self, rows: usize) -> io::Result<Vec<u8>> {
        let element = self.header.element;
        if !element.is_number() {
            return Err(invalid("the array's type is not an integer; convert it with .astype(int)"));
        }
        self.read(rows).map(|values| element.narrow(&values))
    }

    /// The values of the next rows, in reading order and in this machine's byte order.
    pub(super) fn read(&mut self, rows: usize) -> io::Result<Vec<u8>> {
        let values = match &mut self.values {
            Values::ByRow(reader) => read_exactly(reader, rows * self.header.row_bytes()),
            Values::ByColumn(file) => gather(file, &self.header, self.next_row, rows),
            Values::Scalar(value) => Ok(value.repeat(rows)),
        };
        let mut values = values.map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => {
                invalid(format!("the array is cut short; it should have {} rows", self.header.rows()))
            }
            _ => error,
        })?;
        self.header.element.make_native(&mut values);
        self.next_row += rows as u64;
        Ok(values)
    }

    /// Fails if anything follows the last row. In an archive, reaching the end also verifies the checksum.
    pub fn finish(&mut self) -> io::Result<()> {
        let has_more = match &mut self.values {
            Values::ByRow(reader) => reader.read(&mut [0])? > 0,
            Values::ByColumn(file) => file.length() > self.next_row * self.header.row_bytes() as u64,
            Values::Scalar(_) => false,
        };
        if has_more {
            Err(invalid("more data follows the array; save each array in a file of its own"))
        } else {
            Ok(())
        }
    }
}

fn gather(file: &SharedFile, header: &Header, first: u64, rows: usize) -> io::Result<Vec<u8>> {
    let (size, row_bytes) = (header.element.size, header.row_bytes());
    if header.rows() > file.length() / row_bytes as u64 {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    let mut values = vec![0; rows * row_bytes];
    for place in 0..header.width() {
        // The same indices, in the opposite order of significance.
        let reverse = |(rest, column), &side| (rest / side, column * side + rest % side);
        let (_, column) = header.row_shape().iter().rfold((place as u64, 0), reverse);
        let stored = file.bytes((column * header.rows() + first) * size as u64, rows * size)?;
        for (row, value) in values.chunks_exact_mut(row_bytes).zip(stored.chunks_exact(size)) {
            row[place * size..][..size].copy_from_slice(value);
        }
    }
    Ok(values)
}
