//! Compression and encodings, known by their first bytes.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;

pub(super) type Bytes<'a> = Box<dyn Read + Send + 'a>;

/// A file is compressed twice by accident, but hardly more often.
const MAX_LAYERS: usize = 4;

const UTF_8_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Clone, Copy)]
enum Compression {
    Gzip,
    Zstd,
    Xz,
    Bzip2,
}

fn compression(start: &[u8]) -> Option<Compression> {
    match start {
        [0x1f, 0x8b, ..] => Some(Compression::Gzip),
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Compression::Zstd),
        [0xfd, b'7', b'z', b'X', ..] => Some(Compression::Xz),
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => Some(Compression::Bzip2),
        _ => None,
    }
}

/// The first bytes of what is inside any compression, and all of it.
pub(super) fn unpacked(bytes: Bytes<'_>) -> io::Result<(Vec<u8>, Bytes<'_>)> {
    let (mut start, mut whole) = peek(bytes)?;
    for _ in 0..MAX_LAYERS {
        let Some(compression) = compression(&start) else { break };
        let packed = BufReader::with_capacity(32 << 10, whole);
        (start, whole) = peek(match compression {
            Compression::Gzip => Box::new(Unpacker("gzip", Gzip(Some(GzDecoder::new(packed))))),
            Compression::Xz => Box::new(Unpacker("xz", lzma_rust2::XzReader::new(packed, true))),
            Compression::Bzip2 => Box::new(Unpacker("bzip2", bzip2::bufread::MultiBzDecoder::new(packed))),
            Compression::Zstd => {
                let mut decoder = zstd::Decoder::with_buffer(packed)?;
                // As `zstd --long` writes.
                decoder.window_log_max(usize::BITS.min(32) - 1)?;
                Box::new(Unpacker("zstd", decoder))
            }
        })?;
    }
    Ok((start, whole))
}

/// UTF-16 is known by its mark or, with none, by the zeros in its first two characters.
fn utf_16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xff, 0xfe, ..] | [9..=255, 0, 9..=255, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 9..=255, 0, 9..=255, ..] | [0, 0, 0xfe, 0xff, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// Where the text starts, if the bytes can be used as they are.
pub(super) fn plain_text_start(start: &[u8]) -> Option<u64> {
    let mark = if start.starts_with(UTF_8_MARK) { UTF_8_MARK.len() as u64 } else { 0 };
    (compression(start).is_none() && utf_16(start).is_none()).then_some(mark)
}

/// The text as UTF-8 with no mark, or as it is if that has one byte for each character.
pub(super) fn decoded<'a>(start: &[u8], bytes: Bytes<'a>) -> io::Result<Bytes<'a>> {
    if matches!(start, [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..]) {
        return Err(io::Error::new(io::ErrorKind::InvalidData, "this is UTF-32 text; save it as UTF-8"));
    }
    Ok(Box::new(
        DecodeReaderBytesBuilder::new().encoding(utf_16(start)).utf8_passthru(true).strip_bom(true).build(bytes),
    ))
}

/// The first few bytes, and a reader that still gives them.
pub(super) fn peek(mut bytes: Bytes<'_>) -> io::Result<(Vec<u8>, Bytes<'_>)> {
    let mut start = Vec::new();
    bytes.by_ref().take(4).read_to_end(&mut start)?;
    // A title may start like an Arrow file.
    bytes.by_ref().take(if start == b"ARRO" { 2 } else { 0 }).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(bytes))))
}

/// Any number of gzip members, and the zeros that tapes and block devices pad them with.
struct Gzip<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let rest = member.get_mut();
            while let zeros @ 1.. = rest.fill_buf()?.iter().take_while(|&&byte| byte == 0).count() {
                rest.consume(zeros);
            }
            let has_more = !rest.fill_buf()?.is_empty();
            self.0 = self.0.take().filter(|_| has_more).map(|member| GzDecoder::new(member.into_inner()));
        }
        Ok(0)
    }
}

/// A decompressor whose errors say what they mean.
pub(super) struct Unpacker<R>(pub &'static str, pub R);

impl<R: Read> Read for Unpacker<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.read(buffer).map_err(|error| match error.raw_os_error() {
            Some(_) => error,
            None => io::Error::new(error.kind(), format!("the {} archive is truncated or damaged ({error})", self.0)),
        })
    }
}
