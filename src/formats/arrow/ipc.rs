//! Arrow's own formats: the file, also called Feather, and the stream, which `datasets` keeps in its cache.

use std::io::{self, BufReader, Read};

use arrow_array::{RecordBatch, RecordBatchIterator};
use arrow_ipc::{
    reader::{FileReader, StreamReader, read_footer_length},
    root_as_footer,
};
use arrow_schema::{ArrowError, SchemaRef};

use super::reader::{Decoded, decoding};
use crate::files::SharedFile;

const FORMAT: &str = "Arrow";

/// A column of nulls or of one value takes no room, so its length could be anything. No writer packs rows tighter.
const MAX_ROWS_PER_BYTE: u64 = 10_000;

pub(crate) fn open_file(file: SharedFile) -> io::Result<Decoded> {
    decoding(FORMAT, || {
        check_footer(&file)?;
        let length = file.length();
        let reader = FileReader::try_new(file, None)?;
        Ok(within(length, reader.schema(), reader))
    })
}

/// The reader would take the memory that the footer asks for, unchecked.
fn check_footer(file: &SharedFile) -> Result<(), Box<dyn std::error::Error>> {
    let mut tail = [0; 10];
    let end = file.length().saturating_sub(10);
    file.at(end).read_exact(&mut tail)?;
    let size = read_footer_length(tail)?;
    let footer = file.bytes(end.checked_sub(size as u64).ok_or("its footer is larger than the file")?, size)?;
    let footer = root_as_footer(&footer).map_err(|_| "its footer cannot be read")?;
    let mut blocks = [footer.dictionaries(), footer.recordBatches()].into_iter().flatten().flatten();
    let fits = |size: i64| u64::try_from(size).is_ok_and(|size| size <= end);
    match blocks.all(|block| fits(block.bodyLength()) && fits(block.metaDataLength().into())) {
        true => Ok(()),
        false => Err("a batch claims to be larger than the file".into()),
    }
}

pub(crate) fn open_stream(file: SharedFile) -> io::Result<Decoded> {
    let length = file.length();
    let stream = Watched { stream: BufReader::new(file), has_ended: false };
    let mut reader = decoding(FORMAT, || Ok(StreamReader::try_new(stream, None)?))?;
    let schema = reader.schema();
    let batches = std::iter::from_fn(move || reader.next().or_else(|| reader.get_mut().check_end().err().map(Err)));
    Ok(within(length, schema, batches))
}

/// The batches of a file of this many bytes.
fn within(
    length: u64,
    schema: SchemaRef,
    batches: impl Iterator<Item = Result<RecordBatch, ArrowError>> + 'static,
) -> Decoded {
    let check = move |rows: RecordBatch| match rows.num_rows() as u64 {
        count if count / MAX_ROWS_PER_BYTE > length => {
            Err(ArrowError::IpcError(format!("a batch claims {count} rows")))
        }
        _ => Ok(rows),
    };
    Decoded::new(FORMAT, RecordBatchIterator::new(batches.map(move |rows| rows.and_then(check)), schema))
}

/// The reader takes any end of a stream for the right one, and ignores whatever follows that.
struct Watched<R> {
    stream: R,
    has_ended: bool,
}

impl<R: Read> Watched<R> {
    fn check_end(&mut self) -> Result<(), ArrowError> {
        match (self.has_ended, self.stream.read(&mut [0])?) {
            (false, 0) => Ok(()),
            (true, _) => Err(ArrowError::IpcError("the mark of its end is missing".to_owned())),
            _ => Err(ArrowError::IpcError("more data follows its end".to_owned())),
        }
    }
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer).inspect(|&count| self.has_ended |= count == 0 && !buffer.is_empty())
    }
}
