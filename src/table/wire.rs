//! Numbers and runs of bytes, written so that they can be taken off the front again.

/// Appends a number, which [`take_number`] reads back.
#[inline]
pub(crate) fn put_number(number: u64, bytes: &mut Vec<u8>) {
    match u8::try_from(number) {
        Ok(small) if small < u8::MAX => bytes.push(small),
        _ => bytes.extend([u8::MAX].into_iter().chain(number.to_le_bytes())),
    }
}

#[inline]
pub(crate) fn take_number(bytes: &mut &[u8]) -> u64 {
    let mut take = |count: usize| bytes.split_off(..count).expect("a packed row is whole");
    match take(1)[0] {
        u8::MAX => u64::from_le_bytes(take(8).try_into().expect("eight bytes were taken")),
        small => small.into(),
    }
}

/// Appends some bytes after their length, for [`take_bytes`].
#[inline]
pub(crate) fn put_bytes(content: &[u8], bytes: &mut Vec<u8>) {
    put_number(content.len() as u64, bytes);
    bytes.extend_from_slice(content);
}

#[inline]
pub(crate) fn take_bytes<'a>(bytes: &mut &'a [u8]) -> &'a [u8] {
    let length = take_number(bytes) as usize;
    bytes.split_off(..length).expect("a packed row is whole")
}
