//! The members of a zip archive.

use std::{
    fs::File,
    io::{self, BufReader, Read, Seek, SeekFrom},
    sync::Arc,
};

use encoding_rs::Encoding;
use zip::{ZipArchive, result::ZipError};

use super::{
    Content, Meter, Typed,
    meter::Metered,
    open_stream, spool,
    unpack::{Bytes, Unpacker},
};
use crate::{
    error::{Error, Result},
    files::Placement,
    formats::folder::{Entry, arrange},
};

pub(crate) enum Member<'a> {
    Data(Box<Content<'a>>, Placement),
    PassedOver(&'static str),
}

/// Shows `visit` each file, with its name, in the order of the archive.
pub(crate) fn for_each_member(
    name: &str,
    file: File,
    encoding: Option<&'static Encoding>,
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
    if entries.iter().any(|entry| entry == "[Content_Types].xml" || entry == "mimetype") {
        let cause = "this is an xlsx spreadsheet or other office file; save it as CSV, with the puzzles as text";
        return Err(Error::input(name, cause));
    }
    if count_entries(&file, archive.central_directory_start()).is_ok_and(|count| count > entries.len()) {
        return Err(Error::input(name, "the zip archive holds two files of one name; unzip it, and keep both"));
    }
    let indices: Vec<usize> = (0..entries.len()).filter(|&index| !entries[index].ends_with(['/', '\\'])).collect();
    let name_of = |member: usize| format!("{name}/{}", entries[indices[member]]);
    let mut members: Vec<Entry> = indices.iter().map(|&index| Entry::in_archive(&entries[index])).collect();
    arrange(&mut members, &mut |member, most| {
        let (name, mut start) = (name_of(member), Vec::new());
        let read = unpack(&mut archive, indices[member], &name)?.take(most).read_to_end(&mut start);
        read.map(|_| start).map_err(|error| Error::io(&name, error))
    })?;
    if !entries.is_empty() && !members.iter().any(Entry::has_rows) {
        return Err(Error::input(name, "the zip archive holds no data file"));
    }

    for (member, Entry { passed_over, placement, .. }) in members.iter().enumerate() {
        let name = name_of(member);
        let failed = |error| Error::io(&name, error);
        let labels = placement.labels.as_ref().and_then(|path| members.iter().position(|other| other.path == *path));
        if let Some(reason) = passed_over {
            visit(&name, Member::PassedOver(reason))?;
        } else if let Some(labels) = labels {
            let mut copy =
                |member| spool(&mut unpack(&mut archive, indices[member], &name_of(member))?).map_err(failed);
            let content = Content::Typed(Typed::LabelledNpy(copy(labels)?), copy(member)?);
            visit(&name, Member::Data(Box::new(content), placement.clone()))?;
        } else if !placement.is_labels {
            let content = open_stream(&name, unpack(&mut archive, indices[member], &name)?, encoding, meter, false);
            visit(&name, Member::Data(Box::new(content.map_err(failed)?), placement.clone()))?;
        }
    }
    Ok(())
}

fn unpack<'a>(archive: &'a mut ZipArchive<Metered<&File>>, index: usize, name: &str) -> Result<Bytes<'a>> {
    let unreadable = |error| Error::input(name, format_args!("{error}; unzip it")).caused_by(error);
    Ok(Box::new(Unpacker("zip", archive.by_index(index).map_err(unreadable)?)))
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
