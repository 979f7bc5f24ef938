//! Compression and encodings, known by their first bytes.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;

pub(super) type Bytes<'a> = Box<dyn Read + Send + 'a>;

/// A file is compressed twice by accident, but hardly more often.
const MAX_LAYERS: usize = 4;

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

/// Where the text starts, if the bytes can be used as they are.
pub(super) fn plain_text_start(start: &[u8], encoding: Option<&'static Encoding>) -> Option<u64> {
    match Encoding::for_bom(start) {
        Some((marked, length)) => (marked == UTF_8).then_some(length as u64),
        None => (encoding.is_none() && compression(start).is_none()).then_some(0),
    }
}

/// The text as UTF-8, if a byte-order mark or the user names its encoding. Otherwise its bytes pass through.
pub(super) fn decoded<'a>(bytes: Bytes<'a>, encoding: Option<&'static Encoding>) -> Bytes<'a> {
    let mut builder = DecodeReaderBytesBuilder::new();
    Box::new(builder.encoding(encoding).bom_override(true).utf8_passthru(true).strip_bom(true).build(bytes))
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
