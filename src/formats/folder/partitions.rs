//! Hive's partitions: a folder `level=easy` stands for a column.

use super::Entry;
use crate::{files::PathColumn, table::numbers::written_alike};

const NULL: &str = "__HIVE_DEFAULT_PARTITION__";

/// Gives every file each column that any of them has.
pub(super) fn add_columns(files: &mut [&mut Entry]) {
    let mut keys: Vec<String> = Vec::new();
    for (key, _) in files.iter().flat_map(|file| partitions(file)) {
        if !keys.iter().any(|known| known == key) {
            keys.push(key.to_owned());
        }
    }
    for key in keys {
        let values: Vec<_> = files.iter().map(|file| value(file, &key)).collect();
        let is_integer = values.iter().flatten().all(|value| written_alike::<i64>(value));
        for (file, value) in files.iter_mut().zip(values) {
            file.placement.columns.push(PathColumn { name: unescaped(&key), value, is_integer });
        }
    }
}

pub(super) fn value(file: &Entry, key: &str) -> Option<String> {
    let (_, value) = partitions(file).find(|(own, _)| *own == key)?;
    (value != NULL).then(|| unescaped(value))
}

fn partitions(file: &Entry) -> impl Iterator<Item = (&str, &str)> {
    let folders = file.outer_folders.iter().chain(file.folders());
    folders.filter_map(|name| name.split_once('=')).filter(|(key, _)| !key.is_empty())
}

/// Writers escape names as a URL does, `%20` for a space.
fn unescaped(text: &str) -> String {
    let mut pieces = text.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let digits = piece.get(..2).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()));
        match digits.and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => bytes.extend([byte].iter().chain(&piece.as_bytes()[2..])),
            None => bytes.extend(b"%".iter().chain(piece.as_bytes())),
        }
    }
    String::from_utf8(bytes).unwrap_or_else(|_| text.to_owned())
}
