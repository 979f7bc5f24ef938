//! From a table's record to its fields.

use std::io::{Cursor, SeekFrom};

use memchr::{memchr, memchr_iter};

/// Field `column` of a record with no quotes in it, from its start to the end of the record.
#[inline]
pub(super) fn from_field(record: &[u8], delimiter: u8, column: usize) -> Option<&[u8]> {
    match column {
        0 => Some(record),
        _ => memchr_iter(delimiter, record).nth(column - 1).map(|at| &record[at + 1..]),
    }
}

/// Splits records. Those that `memchr` cannot do alone go to the `csv` crate.
#[derive(Default)]
pub(super) struct Splitter {
    /// Kept for its delimiter, since it takes microseconds to build.
    reader: Option<(u8, csv::Reader<Cursor<Vec<u8>>>)>,
    record: csv::ByteRecord,
}

impl Splitter {
    /// Shows `visit` each field, with its quotes undone.
    pub fn split(&mut self, record: &[u8], delimiter: u8, mut visit: impl FnMut(&[u8])) {
        if delimiter == b' ' {
            return split_at_spaces(record, visit);
        }
        let mut rest = record;
        loop {
            let (field, after) = match rest.strip_prefix(b"\"") {
                None => rest.split_at(memchr(delimiter, rest).unwrap_or(rest.len())),
                Some(inside) => match memchr(b'"', inside) {
                    Some(at) if inside.get(at + 1).is_none_or(|&next| next == delimiter) => {
                        (&inside[..at], &inside[at + 1..])
                    }
                    _ => return self.split_with_csv(rest, delimiter).iter().for_each(visit),
                },
            };
            visit(field);
            let [_, next @ ..] = after else { return };
            rest = next;
        }
    }

    fn split_with_csv(&mut self, record: &[u8], delimiter: u8) -> &csv::ByteRecord {
        self.reader.take_if(|(old, _)| *old != delimiter);
        let (_, reader) = self.reader.get_or_insert_with(|| {
            let mut builder = csv::ReaderBuilder::new();
            (delimiter, builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(Cursor::default()))
        });
        record.clone_into(reader.get_mut().get_mut());
        reader
            .seek_raw(SeekFrom::Start(0), csv::Position::new())
            .and_then(|()| reader.read_byte_record(&mut self.record))
            .expect("a flexible reader of bytes in memory cannot fail");
        &self.record
    }
}

fn split_at_spaces(record: &[u8], mut visit: impl FnMut(&[u8])) {
    let mut rest = record.trim_ascii();
    while !rest.is_empty() {
        let ends_field = |at: usize| rest.get(at).is_none_or(u8::is_ascii_whitespace);
        let closing_quote = || memchr_iter(b'"', rest).skip(1).find(|&at| ends_field(at + 1));
        let (field, length) = match rest.starts_with(b"\"").then(closing_quote).flatten() {
            Some(at) => (&rest[1..at], at + 1),
            None => {
                let length = memchr::memchr2(b' ', b'\t', rest).unwrap_or(rest.len());
                (&rest[..length], length)
            }
        };
        visit(field);
        rest = rest[length..].trim_ascii_start();
    }
}
