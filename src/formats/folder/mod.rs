//! A folder or an archive, read as its makers mean it: which files are data, and what their names say.

mod arrays;
mod exports;
mod not_data;
mod partitions;
mod saved;
mod splits;
mod walk;

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

#[cfg(feature = "parquet")]
pub(super) use arrays::holds_tokens;
pub(super) use walk::PassedOver;
pub(crate) use walk::expand_folders;

use crate::{
    error::Result,
    files::{PathColumn, Placement},
    table::SPLIT,
};

/// The most that is read of a file that describes others.
const MAX_NOTE_BYTES: u64 = 16 << 20;

/// A file among those of a run or of an archive.
#[derive(Default)]
pub(super) struct Entry {
    pub path: PathBuf,
    /// The last names of its path, from what the user named.
    pub names: Vec<String>,
    /// The folders above those that not every input is in, as a shell's `set/*/*.csv` gives them.
    outer_folders: Vec<String>,
    /// Why it is not data, if it is not.
    pub passed_over: Option<&'static str>,
    /// Whether it was found, and not named by the user.
    pub is_member: bool,
    /// Its split, if a file that describes it says.
    stated_split: Option<String>,
    pub placement: Placement,
}

impl Entry {
    /// A member of an archive.
    pub fn in_archive(path: &str) -> Entry {
        let names = path.split(['/', '\\']).filter(|name| !matches!(*name, "" | "." | ".."));
        let names: Vec<String> = names.map(str::to_owned).collect();
        let passed_over = names.split_last().and_then(|(file, folders)| {
            folders.iter().find_map(|name| not_data::folder(name)).or_else(|| not_data::file(file))
        });
        Entry { path: names.iter().collect(), names, passed_over, is_member: true, ..Entry::default() }
    }

    fn file_name(&self) -> &str {
        self.names.last().map_or("", String::as_str)
    }

    fn folders(&self) -> &[String] {
        &self.names[..self.names.len().saturating_sub(1)]
    }

    /// Whether it gives rows of its own.
    pub fn has_rows(&self) -> bool {
        self.passed_over.is_none() && !self.placement.is_labels
    }
}

/// Gives up to so many of the first bytes of an entry, by its index.
pub(super) type ReadStart<'a> = &'a mut dyn FnMut(usize, u64) -> Result<Vec<u8>>;

/// The index of each entry, by its path.
struct Listing(HashMap<PathBuf, usize>);

impl Listing {
    fn find(&self, path: &Path) -> Option<usize> {
        self.0.get(path).copied()
    }
}

/// Passes over the files that others show to be no data, and gives the rest their placements.
pub(super) fn arrange(entries: &mut [Entry], read: ReadStart<'_>) -> Result<()> {
    let listing = Listing(entries.iter().map(|entry| entry.path.clone()).zip(0..).collect());
    saved::pass_over_unlisted(entries, &listing, read)?;
    saved::state_splits(entries, &listing);
    exports::state_splits(entries, &listing, read)?;
    arrays::pair(entries, &listing, read)?;

    let mut data: Vec<&mut Entry> = entries.iter_mut().filter(|entry| entry.has_rows()).collect();
    partitions::add_columns(&mut data);
    let splits = splits::find(&data);
    for (entry, split) in data.iter_mut().zip(splits.unwrap_or_default()) {
        let placement = &mut entry.placement;
        if !placement.columns.iter().any(|column| column.name == SPLIT) {
            placement.columns.push(PathColumn { name: SPLIT.to_owned(), value: split.clone(), is_integer: false });
        }
        placement.is_one_of_splits = true;
        placement.split = split;
    }
    Ok(())
}

/// How many folders all these paths start with.
fn shared_start<'a>(mut paths: impl Iterator<Item = &'a [String]>) -> usize {
    let Some(first) = paths.next() else { return 0 };
    let shared_with = |path: &[String]| first.iter().zip(path).take_while(|(own, other)| own == other).count();
    paths.map(shared_with).min().unwrap_or(first.len())
}
