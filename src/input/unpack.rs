//! From an input to UTF-8 or single-byte text, through archives and encodings known by their first bytes.

use std::{
    fs::File,
    io::{self, Cursor, Read, Seek, SeekFrom},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use zip::ZipArchive;

use super::{Input, Origin, feed::Feed};
use crate::error::{Error, Result};

type Bytes<'a> = Box<dyn Read + Send + 'a>;
type Visit<'v> = &'v mut dyn FnMut(Feed<'_>) -> Result<()>;

/// A file is compressed twice by accident, but hardly more often.
const MAX_LAYERS: usize = 4;

/// Shows `visit` each text of an input. Only a zip archive has more than one.
pub(super) fn for_each_text(input: Input, bytes_read: &Arc<AtomicU64>, visit: Visit<'_>) -> Result<()> {
    let Input { name, origin } = input;
    let failed = |error| Error::io(&name, error);
    let stream: Bytes<'static> = match origin {
        Origin::Stdin => Box::new(io::stdin()),
        Origin::Reader(reader) => reader,
        Origin::Path(path) => {
            let file = File::open(path).map_err(failed)?;
            if file.metadata().map_err(failed)?.is_file() {
                return read_file(&name, Counted { file, bytes_read: Arc::clone(bytes_read) }, visit);
            }
            Box::new(file)
        }
    };
    let (start, mut stream) = peek(stream).map_err(failed)?;
    if is_zip(&start) {
        // Its table of contents comes last.
        let mut copy = tempfile::tempfile().map_err(failed)?;
        io::copy(&mut stream, &mut copy).map_err(failed)?;
        return read_zip(&name, copy, visit);
    }
    visit(Feed::live(&name, text_of(stream).map_err(failed)?)?)
}

fn read_file(name: &str, mut file: Counted, visit: Visit<'_>) -> Result<()> {
    let failed = |error| Error::io(name, error);
    let (start, _) = peek(Box::new(&mut file.file)).map_err(failed)?;
    file.rewind().map_err(failed)?;
    if is_zip(&start) {
        return read_zip(name, file, visit);
    }
    visit(Feed::stored(name, text_of(Box::new(file)).map_err(failed)?))
}

fn is_zip(start: &[u8]) -> bool {
    matches!(start, b"PK\x03\x04" | b"PK\x05\x06")
}

fn read_zip(name: &str, file: impl Read + Seek + Send, visit: Visit<'_>) -> Result<()> {
    let damaged = |error| Error::input(name, format_args!("the zip archive is truncated or damaged ({error})"));
    let mut archive = ZipArchive::new(file).map_err(damaged)?;
    let entries: Vec<String> = (0..archive.len())
        .map(|index| Ok(String::from_utf8_lossy(archive.by_index_raw(index)?.name_raw()).into_owned()))
        .collect::<Result<_, _>>()
        .map_err(damaged)?;
    if entries.iter().any(|entry| entry == "[Content_Types].xml" || entry == "mimetype") {
        let cause = "this is an xlsx spreadsheet or other office file; save it as CSV, with the puzzles as text";
        return Err(Error::input(name, cause));
    }
    let wanted: Vec<_> = entries.iter().enumerate().filter(|(_, entry)| is_data(entry)).collect();
    if wanted.is_empty() && !entries.is_empty() {
        return Err(Error::input(name, "the zip archive holds no data file"));
    }
    for (index, entry) in wanted {
        let name = format!("{name}/{entry}");
        let entry = archive.by_index(index).map_err(|error| Error::input(&name, format_args!("{error}; unzip it")))?;
        let text = text_of(Box::new(Unpacked("zip", entry))).map_err(|error| Error::io(&name, error))?;
        visit(Feed::stored(&name, text))?;
    }
    Ok(())
}

/// Folders, the litter of file managers and a dataset's own documents are not data.
fn is_data(entry: &str) -> bool {
    let file_name = entry.rsplit(['/', '\\']).next().unwrap_or(entry).to_lowercase();
    let stem = file_name.split('.').next().unwrap_or_default();
    !entry.contains("__MACOSX/") && !["", "readme", "license", "licence", "thumbs", "desktop"].contains(&stem)
}

fn text_of(mut bytes: Bytes<'_>) -> io::Result<Bytes<'_>> {
    for _ in 0..MAX_LAYERS {
        let (start, whole) = peek(bytes)?;
        bytes = match start[..] {
            [0x1f, 0x8b, ..] => Box::new(Unpacked("gzip", flate2::read::MultiGzDecoder::new(whole))),
            [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
                Box::new(Unpacked("zstd", zstd::Decoder::new(whole)?))
            }
            [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => {
                return Err(io::Error::new(io::ErrorKind::InvalidData, "this is UTF-32 text; save it as UTF-8"));
            }
            [0xff, 0xfe, ..] | [9..=255, 0, 9..=255, 0] => return Ok(transcoded(whole, UTF_16LE)),
            [0xfe, 0xff, ..] | [0, 9..=255, 0, 9..=255] => return Ok(transcoded(whole, UTF_16BE)),
            [0xef, 0xbb, 0xbf, ..] => return without_first(3, whole),
            _ => return Ok(whole),
        };
    }
    Ok(bytes)
}

fn transcoded<'a>(bytes: Bytes<'a>, encoding: &'static Encoding) -> Bytes<'a> {
    Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(bytes))
}

fn without_first(count: u64, mut bytes: Bytes<'_>) -> io::Result<Bytes<'_>> {
    io::copy(&mut bytes.by_ref().take(count), &mut io::sink())?;
    Ok(bytes)
}

/// The first four bytes, and a reader that still gives them.
fn peek(mut bytes: Bytes<'_>) -> io::Result<(Vec<u8>, Bytes<'_>)> {
    let mut start = Vec::new();
    bytes.by_ref().take(4).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(bytes))))
}

/// A decompressor whose errors say what they mean.
struct Unpacked<R>(&'static str, R);

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.read(buffer).map_err(|error| match error.raw_os_error() {
            Some(_) => error,
            None => io::Error::new(error.kind(), format!("the {} archive is truncated or damaged ({error})", self.0)),
        })
    }
}

struct Counted {
    file: File,
    bytes_read: Arc<AtomicU64>,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read(buffer).inspect(|&count| _ = self.bytes_read.fetch_add(count as u64, Ordering::Relaxed))
    }
}

impl Seek for Counted {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}
