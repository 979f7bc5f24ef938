//! Files that cannot be read, and what to do with each.

const PICKLE: &str = "a Python pickle; load it in Python, and save it as CSV, Parquet or .npy";

/// Where a signature starts, its bytes, and what it means.
const SIGNATURES: [(usize, &[u8], &str); 16] = [
    (0, b"\x89HDF", "an HDF5 file; convert it to CSV"),
    (0, b"SQLite format 3\0", "an SQLite database; export the table as CSV"),
    (0, b"\xd0\xcf\x11\xe0", "an xls spreadsheet or other Office file; save it as CSV, with the puzzles as text"),
    (0, b"%PDF-", "a PDF document"),
    (0, b"{\\rtf", "a rich text document; save it as plain text"),
    (0, b"\x89PNG", "a PNG picture"),
    (0, b"\xff\xd8\xff", "a JPEG picture"),
    (0, b"version https://git-lfs", "a Git LFS pointer, not the data; fetch that with `git lfs pull`"),
    (0, b"\x04\x22\x4d\x18", "an LZ4 archive; unpack it, or use gzip, zstd or zip"),
    (0, b"7z\xbc\xaf", "a 7z archive; unpack it, or use gzip, zstd or zip"),
    (0, b"Rar!\x1a", "a RAR archive; unpack it, or use gzip, zstd or zip"),
    (0, b"\x80\x02", PICKLE),
    (0, b"\x80\x03", PICKLE),
    (0, b"\x80\x04", PICKLE),
    (0, b"\x80\x05", PICKLE),
    (257, b"ustar", "a tar archive; unpack it first"),
];

/// What a file that starts like this is, if it is a known kind that cannot be read.
pub(super) fn known_kind(start: &[u8]) -> Option<&'static str> {
    let matches = |offset: usize, signature: &[u8]| start.get(offset..).is_some_and(|rest| rest.starts_with(signature));
    // A signature that is far into a file could be ordinary text, but for the padding before it.
    let is_padded = |offset: usize| offset < 8 || start[..offset].contains(&0);
    SIGNATURES
        .iter()
        .find(|(offset, signature, _)| matches(*offset, signature) && is_padded(*offset))
        .map(|kind| kind.2)
}

/// Whether more than one byte in fifty is a control character that text does not use.
pub(super) fn is_noise(sample: &[u8]) -> bool {
    let controls = sample.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    controls * 50 > sample.len()
}

/// Whether every other byte is zero, as in the digits of UTF-16.
pub(super) fn may_be_wide_text(sample: &[u8]) -> bool {
    let pairs = sample.as_chunks::<2>().0;
    pairs.iter().filter(|pair| (pair[0] == 0) != (pair[1] == 0)).count() * 2 > pairs.len()
}
