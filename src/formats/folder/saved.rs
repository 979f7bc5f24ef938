//! A folder that `datasets` has saved with `save_to_disk`.

use std::collections::HashSet;

use serde::Deserialize;

use super::{Entry, Listing, MAX_NOTE_BYTES, ReadStart};
use crate::error::{Error, Result};

#[derive(Deserialize)]
struct State {
    #[serde(rename = "_data_files")]
    files: Vec<DataFile>,
}

#[derive(Deserialize)]
struct DataFile {
    filename: String,
}

/// Such a folder is the files in its `state.json`. Others are left there by `map` and its like.
pub(super) fn pass_over_unlisted(entries: &mut [Entry], listing: &Listing, read: ReadStart<'_>) -> Result<()> {
    for index in 0..entries.len() {
        let entry = &entries[index];
        if entry.file_name() != "state.json" || !entry.is_member || !entry.has_rows() {
            continue;
        }
        let Ok(state) = serde_json::from_slice::<State>(&read(index, MAX_NOTE_BYTES)?) else { continue };
        let folder = entry.path.with_file_name("");
        let mut listed = HashSet::new();
        for DataFile { filename } in state.files {
            let missing = || Error::input(entry.path.display(), format_args!("it lists {filename}, which is missing"));
            listed.insert(listing.find(&folder.join(&filename)).ok_or_else(missing)?);
        }
        entries[index].passed_over = Some("a description");
        for (index, other) in entries.iter_mut().enumerate() {
            if listed.contains(&index) {
                other.passed_over = None;
            } else if other.is_member && other.path.starts_with(&folder) {
                other.passed_over.get_or_insert("not in state.json");
            }
        }
    }
    Ok(())
}

/// A saved `DatasetDict` has a folder for each split.
pub(super) fn state_splits(entries: &mut [Entry], listing: &Listing) {
    for entry in entries {
        if entry.path.parent().is_some_and(|folder| listing.find(&folder.with_file_name("dataset_dict.json")).is_some())
        {
            entry.stated_split = entry.folders().last().cloned();
        }
    }
}
