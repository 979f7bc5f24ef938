//! Arrow's own formats: the file, also called Feather, and the stream, which `datasets` keeps in its cache.

use std::io::{self, BufReader, Read};

use arrow_array::{RecordBatchIterator, RecordBatchReader};
use arrow_ipc::reader::{FileReader, StreamReader, read_footer_length};
use arrow_schema::ArrowError;

use super::reader::{Decoded, decoding};
use crate::files::SharedFile;

const FORMAT: &str = "Arrow";

pub(crate) fn open_file(file: SharedFile) -> io::Result<Decoded> {
    decoding(FORMAT, || {
        // The reader would take the memory that the file's end asks for, unchecked.
        let mut end = [0; 10];
        file.at(file.length().saturating_sub(10)).read_exact(&mut end)?;
        if read_footer_length(end)? as u64 > file.length() {
            return Err("its footer is larger than the file".into());
        }
        Ok(Decoded::new(FORMAT, FileReader::try_new(file, None)?))
    })
}

pub(crate) fn open_stream(stream: impl Read + 'static) -> io::Result<Decoded> {
    let stream = Watched { stream: BufReader::new(stream), has_ended: false };
    let mut reader = decoding(FORMAT, || Ok(StreamReader::try_new(stream, None)?))?;
    let schema = RecordBatchReader::schema(&reader);
    let batches = std::iter::from_fn(move || reader.next().or_else(|| reader.get_mut().check_end().err().map(Err)));
    Ok(Decoded::new(FORMAT, RecordBatchIterator::new(batches, schema)))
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
