//! From the inputs that were named to the files that are read.

use std::{
    ffi::OsStr,
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use super::{Entry, arrange, not_data, shared_start};
use crate::{
    error::{Error, Result},
    files::Input,
};

/// A loop of links goes deeper than this, and no dataset does.
const MAX_DEPTH: usize = 32;

/// A file that is not data, and why.
pub(crate) type PassedOver = (String, &'static str);

/// Puts the data files of each folder in its place, in natural order, and says which others there are.
///
/// The files are all that a run reads rows from, so an array of labels is among them.
pub(crate) fn expand_folders(inputs: Vec<Input>) -> Result<(Vec<Input>, Vec<PassedOver>)> {
    let mut entries = Vec::new();
    let mut counts = Vec::new();
    for (input, outer_folders) in inputs.iter().zip(outer_folders(&inputs)) {
        input.size()?;
        let known = entries.len();
        let path = input.as_path().unwrap_or(Path::new(""));
        // A folder's own name counts only beside other inputs, as in `set/train set/test`.
        let names = path.file_name().filter(|_| inputs.len() > 1 || !path.is_dir()).map(as_text).into_iter().collect();
        if path.is_dir() {
            walk(path, names, &mut entries)?;
        } else {
            entries.push(Entry { path: path.to_owned(), names, ..Entry::default() });
        }
        for entry in &mut entries[known..] {
            entry.outer_folders.clone_from(&outer_folders);
        }
        counts.push(entries.len() - known);
    }
    let paths: Vec<PathBuf> = entries.iter().map(|entry| entry.path.clone()).collect();
    arrange(&mut entries, &mut |index, most| read_start(&paths[index], most))?;

    let mut entries = entries.into_iter();
    let mut files = Vec::new();
    let mut passed_over = Vec::new();
    for (mut input, count) in inputs.into_iter().zip(counts) {
        let known = files.len();
        let mut is_folder = true;
        for Entry { path, passed_over: reason, is_member, placement, .. } in entries.by_ref().take(count) {
            is_folder = is_member;
            match reason {
                Some(reason) => passed_over.push((path.display().to_string(), reason)),
                None if is_member => files.push(Input { is_member, placement, ..Input::path(path) }),
                // One that an earlier call has found keeps what was known of it.
                None if input.is_member => {}
                None => input.placement = placement,
            }
        }
        if !is_folder {
            files.push(input);
        } else if files.len() == known {
            return Err(Error::input(&input.name, "this folder holds no data file"));
        }
    }
    Ok((files, passed_over))
}

/// The folders above each input, from where their paths part.
fn outer_folders(inputs: &[Input]) -> Vec<Vec<String>> {
    let folders_above = |input: &Input| -> Option<Vec<String>> {
        let path = std::path::absolute(input.as_path()?).ok()?;
        Some(path.parent()?.iter().map(as_text).collect())
    };
    let above: Vec<_> = inputs.iter().map(folders_above).collect();
    let shared = shared_start(above.iter().flatten().map(Vec::as_slice));
    above.into_iter().map(|folders| folders.map_or(Vec::new(), |folders| folders[shared..].to_vec())).collect()
}

fn walk(folder: &Path, names: Vec<String>, entries: &mut Vec<Entry>) -> Result<()> {
    if names.len() > MAX_DEPTH {
        return Err(Error::input(folder.display(), "the folders are nested too deeply; is there a loop of links?"));
    }
    let found = fs::read_dir(folder).and_then(|found| found.map(|entry| Ok(entry?.file_name())).collect());
    let mut found: Vec<_> = found.map_err(|error| Error::io(folder.display(), error))?;
    found.sort_by_cached_key(|name| (natural_key(name), name.clone()));
    for name in found {
        let path = folder.join(&name);
        let name = as_text(&name);
        let passed_over = match path.metadata() {
            Ok(facts) if facts.is_dir() => not_data::folder(&name),
            Ok(facts) if !facts.is_file() => Some("not a file"),
            _ => not_data::file(&name),
        };
        let names = [&names[..], &[name]].concat();
        if passed_over.is_none() && path.is_dir() {
            walk(&path, names, entries)?;
        } else {
            entries.push(Entry { path, names, passed_over, is_member: true, ..Entry::default() });
        }
    }
    Ok(())
}

/// A name with the length of each number before it, so that `part.2` sorts before `part.10`.
fn natural_key(name: &OsStr) -> Vec<u8> {
    let mut key = Vec::new();
    for run in name.as_encoded_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        let zeros = run.iter().take_while(|&&byte| byte == b'0').count();
        if run[0].is_ascii_digit() {
            key.extend([b'0', (run.len() - zeros) as u8]);
        }
        key.extend(&run[zeros..]);
    }
    key
}

fn read_start(path: &Path, most: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| Error::io(path.display(), error))
}

/// Bytes that are not UTF-8 are escaped as in a partition, `%E9`, so that different names stay different.
fn as_text(name: &OsStr) -> String {
    let mut text = String::new();
    for chunk in name.as_encoded_bytes().utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    text
}
