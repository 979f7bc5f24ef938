//! From an input to the files in it, through archives, compression and encodings.

mod meter;
mod read_ahead;
mod recording;
mod text;
mod unpack;
mod zip;

use std::{
    fs::File,
    io::{self, Read, Seek},
    path::Path,
    sync::Arc,
};

use encoding_rs::Encoding;
pub(super) use meter::Meter;
use meter::Metered;
pub(super) use recording::recorded;
pub(super) use text::Text;
use unpack::{Bytes, peek, unpacked};
pub(super) use zip::{Member, for_each_member};

use super::npy;
use crate::{
    error::{Error, Result},
    files::{Input, Origin},
};

/// What a file turns out to be.
pub(super) enum Content<'a> {
    Text(Text<'a>),
    Zip(File),
    #[cfg_attr(not(feature = "parquet"), expect(dead_code))]
    Typed(Typed, File),
    #[cfg(feature = "parquet")]
    Table(Vec<arrow_array::RecordBatch>),
}

/// The formats whose columns have types.
pub(super) enum Typed {
    Parquet,
    ArrowFile,
    ArrowStream,
    Npy,
    /// An array of puzzles, with this one of their solutions.
    #[cfg_attr(not(feature = "parquet"), expect(dead_code))]
    LabelledNpy(File),
    #[cfg_attr(not(feature = "parquet"), expect(dead_code))]
    Npz(npy::Archive),
}

/// Opens an input. If it is a compressed file, a thread starts to unpack it, at most `read_ahead` bytes ahead.
pub(super) fn open(
    input: Input,
    encoding: Option<&'static Encoding>,
    meter: &Arc<Meter>,
    read_ahead: usize,
) -> Result<Content<'static>> {
    let Input { name, origin, placement, .. } = input;
    if let (Origin::Path(path), Some(labels)) = (&origin, &placement.labels) {
        let open = |path: &Path| File::open(path).map_err(|error| Error::io(path.display(), error));
        return Ok(Content::Typed(Typed::LabelledNpy(open(labels)?), open(path)?));
    }
    let opened = match origin {
        #[cfg(feature = "parquet")]
        Origin::Table(batches) => Ok(Content::Table(batches)),
        Origin::Stdin => open_stream(&name, Box::new(io::stdin()), encoding, meter, true),
        Origin::Reader(reader) => open_stream(&name, Box::new(reader), encoding, meter, true),
        Origin::Path(path) => File::open(path).and_then(|file| open_file(&name, file, encoding, meter, read_ahead)),
    };
    opened.map_err(|error| Error::io(&name, error))
}

fn open_file(
    name: &str,
    mut file: File,
    encoding: Option<&'static Encoding>,
    meter: &Arc<Meter>,
    read_ahead: usize,
) -> io::Result<Content<'static>> {
    let metadata = file.metadata()?;
    let extension = name.rsplit_once('.').map(|(_, extension)| extension);
    if metadata.is_file() && metadata.len() < 8 && matches!(extension, Some("parquet" | "arrow" | "npy" | "npz")) {
        let cause = format!("this file is cut short: it has only {} bytes", metadata.len());
        return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
    }
    if !metadata.is_file() || metadata.len() == 0 {
        return open_stream(name, Box::new(file), encoding, meter, true);
    }
    let (start, _) = peek(Box::new(&mut file))?;
    file.rewind()?;
    if let Some(content) = seekable(&start) {
        return content(file);
    }
    if let Some(mark) = unpack::plain_text_start(&start, encoding) {
        return Ok(Content::Text(Text::file(name, file, mark..metadata.len(), meter)));
    }
    match open_stream(name, Box::new(Metered::packed(file, meter)), encoding, meter, false)? {
        Content::Text(text) => text.on_a_thread(read_ahead).map(Content::Text),
        other => Ok(other),
    }
}

/// A stream `is_live` if it may pause, so that what it has sent should be answered first.
fn open_stream<'a>(
    name: &str,
    bytes: Bytes<'a>,
    encoding: Option<&'static Encoding>,
    meter: &Arc<Meter>,
    is_live: bool,
) -> io::Result<Content<'a>> {
    let (start, mut bytes) = unpacked(bytes)?;
    if let Some(content) = seekable(&start) {
        return spool(&mut bytes).and_then(content);
    }
    let text: Box<dyn Read + Send + 'a> = Box::new(Metered::unpacked(unpack::decoded(bytes, encoding), meter));
    Ok(Content::Text(Text::stream(name, text, is_live, meter)))
}

/// The formats that are not text. Most have their table of contents last.
fn seekable<'a>(start: &[u8]) -> Option<fn(File) -> io::Result<Content<'a>>> {
    Some(match start {
        b"PK\x03\x04" | b"PK\x05\x06" => |file| {
            Ok(match npy::Archive::open(&file)? {
                Some(archive) => Content::Typed(Typed::Npz(archive), file),
                None => Content::Zip(file),
            })
        },
        b"PAR1" => |file| Ok(Content::Typed(Typed::Parquet, file)),
        b"ARROW1" => |file| Ok(Content::Typed(Typed::ArrowFile, file)),
        b"\xff\xff\xff\xff" => |file| Ok(Content::Typed(Typed::ArrowStream, file)),
        b"\x93NUM" => |file| Ok(Content::Typed(Typed::Npy, file)),
        _ => return None,
    })
}

/// An unpacked input, for a command that reads something other than puzzles.
pub(crate) enum Raw {
    Array(Bytes<'static>),
    Seekable(File),
    Text(Bytes<'static>),
}

impl Raw {
    pub fn open(Input { name, origin, .. }: Input) -> Result<Raw> {
        let open = || {
            let (start, mut bytes) = unpacked(stream_of(origin)?)?;
            match seekable(&start) {
                _ if start == super::npy::MAGIC[..4] => Ok(Raw::Array(bytes)),
                Some(_) => spool(&mut bytes).map(Raw::Seekable),
                None => Ok(Raw::Text(unpack::decoded(bytes, None))),
            }
        };
        open().map_err(|error| Error::io(&name, error))
    }
}

fn stream_of(origin: Origin) -> io::Result<Bytes<'static>> {
    Ok(match origin {
        Origin::Stdin => Box::new(io::stdin()),
        Origin::Reader(reader) => Box::new(reader),
        Origin::Path(path) => Box::new(File::open(path)?),
        #[cfg(feature = "parquet")]
        Origin::Table(_) => return Err(io::Error::other("this must be a file, and not a table in memory")),
    })
}

fn spool(bytes: &mut dyn Read) -> io::Result<File> {
    let mut copy = tempfile::tempfile()?;
    io::copy(bytes, &mut copy)?;
    copy.rewind().map(|()| copy)
}
