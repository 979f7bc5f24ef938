//! The last step before writing. Each piece is compressed by itself, since gzip members and zstd frames can be joined.

use std::{
    io::{self, Write},
    mem,
};

use crate::text::printable;

/// Higher levels gain a few percent on random digits, and take several times as long.
const GZIP_LEVEL: u32 = 2;
const ZSTD_LEVEL: i32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Packing {
    Plain,
    /// Control characters are written as escapes.
    Terminal,
    Gzip,
    Zstd,
}

pub(super) struct Packer {
    packing: Packing,
    zstd: Option<zstd::bulk::Compressor<'static>>,
    packed: Vec<u8>,
}

impl Packer {
    pub fn new(packing: Packing) -> Packer {
        Packer { packing, zstd: None, packed: Vec::new() }
    }

    pub fn pack(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        let packed = &mut self.packed;
        packed.clear();
        match self.packing {
            Packing::Plain => return Ok(()),
            Packing::Terminal => {
                for part in String::from_utf8_lossy(bytes).split_inclusive(['\n', '\t']) {
                    let (text, end) = part.split_at(part.trim_end_matches(['\n', '\t']).len());
                    write!(packed, "{}{end}", printable(text))?;
                }
            }
            Packing::Gzip => {
                let mut encoder = flate2::write::GzEncoder::new(&mut *packed, flate2::Compression::new(GZIP_LEVEL));
                encoder.write_all(bytes)?;
                encoder.finish()?;
            }
            Packing::Zstd => {
                let mut compressor = self.zstd.take().map_or_else(zstd_compressor, Ok)?;
                packed.reserve(zstd::zstd_safe::compress_bound(bytes.len()));
                compressor.compress_to_buffer(bytes, packed)?;
                self.zstd = Some(compressor);
            }
        }
        mem::swap(bytes, packed);
        Ok(())
    }
}

fn zstd_compressor() -> io::Result<zstd::bulk::Compressor<'static>> {
    let mut compressor = zstd::bulk::Compressor::new(ZSTD_LEVEL)?;
    compressor.include_checksum(true)?;
    Ok(compressor)
}

#[test]
fn control_characters_never_reach_a_terminal() {
    let mut bytes = "a\tb\x1b[2J\r\u{9b}\n".into();
    Packer::new(Packing::Terminal).pack(&mut bytes).unwrap();
    assert_eq!(bytes, b"a\tb\\u{1b}[2J\\r\\u{9b}\n");
}
