//! The members of a zip archive.

use std::{
    fs::File,
    io::{self, BufReader, Read, Seek, SeekFrom},
    sync::Arc,
};

use zip::{ZipArchive, result::ZipError};

use super::{Content, Meter, members::reason_to_pass_over, meter::Metered, open_stream, unpack::Unpacker};
use crate::error::{Error, Result};

pub(crate) enum Member<'a> {
    Data(Content<'a>),
    PassedOver(&'static str),
}

/// Shows `visit` each file, with its name, in the order of the archive.
pub(crate) fn for_each_member(
    name: &str,
    file: File,
    meter: &Arc<Meter>,
    visit: &mut dyn FnMut(&str, Member<'_>) -> Result<()>,
) -> Result<()> {
    let damaged = |error: ZipError| {
        Error::input(name, format_args!("the zip archive is truncated or damaged ({error})")).caused_by(error)
    };
    let mut archive = ZipArchive::new(Metered::packed(&file, meter)).map_err(damaged)?;
    let entries: Vec<String> = (0..archive.len())
        .map(|index| Ok(String::from_utf8_lossy(archive.by_index_raw(index)?.name_raw()).into_owned()))
        .collect::<Result<_, _>>()
        .map_err(damaged)?;
    let is_file = |entry: &String| !entry.ends_with(['/', '\\']);
    let refusal = if entries.iter().any(|entry| entry == "[Content_Types].xml" || entry == "mimetype") {
        Some("this is an xlsx spreadsheet or other office file; save it as CSV, with the puzzles as text")
    } else if count_entries(&file, archive.central_directory_start()).is_ok_and(|count| count > entries.len()) {
        Some("the zip archive holds two files of one name; unzip it, and keep both")
    } else {
        let has_data = entries.iter().any(|entry| is_file(entry) && reason_to_pass_over(entry).is_none());
        (!has_data && !entries.is_empty()).then_some("the zip archive holds no data file")
    };
    refusal.map_or(Ok(()), |cause| Err(Error::input(name, cause)))?;

    for (index, entry) in entries.iter().enumerate().filter(|(_, entry)| is_file(entry)) {
        let name = format!("{name}/{entry}");
        if let Some(reason) = reason_to_pass_over(entry) {
            visit(&name, Member::PassedOver(reason))?;
            continue;
        }
        let unreadable = |error| Error::input(&name, format_args!("{error}; unzip it")).caused_by(error);
        let bytes = Box::new(Unpacker("zip", archive.by_index(index).map_err(unreadable)?));
        let content = open_stream(&name, bytes, meter, false).map_err(|error| Error::io(&name, error))?;
        visit(&name, Member::Data(content))?;
    }
    Ok(())
}

/// The entries in the central directory. The `zip` crate shows only the last of those that share a name.
fn count_entries(file: &File, start: u64) -> io::Result<usize> {
    let (mut directory, mut header, mut count) = (BufReader::new(file), [0; 46], 0);
    directory.seek(SeekFrom::Start(start))?;
    while directory.read_exact(&mut header).is_ok() && header.starts_with(b"PK\x01\x02") {
        let lengths = header[28..34].as_chunks().0.iter().map(|&length| i64::from(u16::from_le_bytes(length)));
        directory.seek_relative(lengths.sum())?;
        count += 1;
    }
    Ok(count)
}
