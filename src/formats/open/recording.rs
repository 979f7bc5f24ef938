//! A stream that is read twice.

use std::{
    fs::File,
    io::{self, Read, Seek, Write},
    sync::{Arc, Mutex},
};

use super::{stream_of, unpack::Bytes};
use crate::files::Origin;

/// Two readers of one stream. The first copies what it reads to a temporary file, and ends when the second starts.
pub(crate) fn recorded(origin: Origin) -> (impl Read + Send, impl Read + Send) {
    let tape = Arc::new(Mutex::new(Tape { unopened: Some(origin), opened: None }));
    (Recorder(Arc::clone(&tape)), Player { tape, whole: None })
}

/// Opening a pipe waits for its writer, so it is left to the first read.
struct Tape {
    unopened: Option<Origin>,
    opened: Option<(Bytes<'static>, File)>,
}

impl Tape {
    fn open(&mut self) -> io::Result<&mut Option<(Bytes<'static>, File)>> {
        if let Some(origin) = self.unopened.take() {
            self.opened = Some((stream_of(origin)?, tempfile::tempfile()?));
        }
        Ok(&mut self.opened)
    }
}

struct Recorder(Arc<Mutex<Tape>>);

impl Read for Recorder {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut tape = self.0.lock().map_err(|_| io::ErrorKind::BrokenPipe)?;
        let Some((stream, copy)) = tape.open()? else { return Ok(0) };
        let count = stream.read(buffer)?;
        copy.write_all(&buffer[..count]).map(|()| count)
    }
}

struct Player {
    tape: Arc<Mutex<Tape>>,
    whole: Option<io::Chain<File, Bytes<'static>>>,
}

impl Read for Player {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some((rest, mut copy)) = self.tape.lock().map_err(|_| io::ErrorKind::BrokenPipe)?.open()?.take() {
            copy.rewind()?;
            self.whole = Some(copy.chain(rest));
        }
        self.whole.as_mut().map_or(Ok(0), |whole| whole.read(buffer))
    }
}
