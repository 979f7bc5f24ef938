//! What the formats with typed columns have in common: they are read as Arrow arrays, a slice at a time.

use std::{
    io,
    panic::{self, AssertUnwindSafe},
};

use arrow_array::{RecordBatch, RecordBatchReader};
use arrow_schema::SchemaRef;

/// About the most that the rows of a slice should take.
pub(crate) const SLICE_BYTES: usize = 2 << 20;

pub(crate) trait Reader {
    fn schema(&self) -> SchemaRef;

    /// The share of the file that this many rows are. `read` is the share of its bytes that has been read.
    fn share(&self, rows: u64, read: f64) -> f64;

    /// The columns with values that reading changes, and what those are.
    fn lossy_columns(&self) -> Vec<(usize, &'static str)> {
        Vec::new()
    }

    /// The number of all its rows. Finding that out may use them up.
    fn count_rows(&mut self) -> io::Result<u64> {
        let mut count = 0;
        while let Some(slice) = self.next(usize::MAX)? {
            count += slice.rows as u64;
        }
        Ok(count)
    }

    /// At least one row, and no more than are wanted. `None` is the end.
    fn next(&mut self, wanted: usize) -> io::Result<Option<Slice>>;
}

/// Some rows, and what a worker must do to get them.
pub(crate) struct Slice {
    pub rows: usize,
    pub load: Box<dyn FnOnce() -> io::Result<RecordBatch> + Send>,
}

impl From<RecordBatch> for Slice {
    fn from(rows: RecordBatch) -> Slice {
        Slice { rows: rows.num_rows(), load: Box::new(|| Ok(rows)) }
    }
}

/// Runs a decoder, and blames the file if it fails. Arrow's decoders panic on some kinds of damage.
pub(crate) fn decoding<T>(
    format: &str,
    decode: impl FnOnce() -> Result<T, Box<dyn std::error::Error>>,
) -> io::Result<T> {
    let decoded = panic::catch_unwind(AssertUnwindSafe(decode)).unwrap_or_else(|_| Err("its parts do not fit".into()));
    let damaged = |cause| format!("this {format} file is cut short or damaged ({cause})");
    decoded.map_err(|cause| io::Error::new(io::ErrorKind::InvalidData, damaged(cause)))
}

/// Rows that can only be decoded in order, and so are decoded at once.
pub(crate) struct Decoded {
    format: &'static str,
    batches: Box<dyn RecordBatchReader>,
    rest: RecordBatch,
    /// The mean size of the rows that were decoded last.
    row_bytes: usize,
    decoded: u64,
}

impl Decoded {
    pub fn new(format: &'static str, batches: impl RecordBatchReader + 'static) -> Decoded {
        let rest = RecordBatch::new_empty(batches.schema());
        Decoded { format, batches: Box::new(batches), rest, row_bytes: 0, decoded: 0 }
    }
}

impl Reader for Decoded {
    fn schema(&self) -> SchemaRef {
        self.rest.schema()
    }

    fn share(&self, rows: u64, read: f64) -> f64 {
        read * rows as f64 / self.decoded.max(1) as f64
    }

    fn next(&mut self, wanted: usize) -> io::Result<Option<Slice>> {
        while self.rest.num_rows() == 0 {
            let Some(rows) = decoding(self.format, || Ok(self.batches.next().transpose()?))? else { return Ok(None) };
            let sizes = rows.columns().iter().map(|column| column.to_data().get_slice_memory_size().unwrap_or(0));
            self.row_bytes = sizes.sum::<usize>() / rows.num_rows().max(1);
            (self.decoded, self.rest) = (self.decoded.saturating_add(rows.num_rows() as u64), rows);
        }
        let taken =
            self.rest.slice(0, wanted.min(SLICE_BYTES.div_ceil(self.row_bytes.max(1))).min(self.rest.num_rows()));
        self.rest = self.rest.slice(taken.num_rows(), self.rest.num_rows() - taken.num_rows());
        Ok(Some(taken.into()))
    }
}
