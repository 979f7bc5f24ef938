//! The files that some inputs stand for, so that each can have a run of its own.

use std::fs;

use crate::{
    error::Error,
    files::Input,
    formats::{Reading, expand_folders, is_json_with_no_grid},
};

/// No file that merely describes a dataset is larger.
const MAX_DESCRIPTION_BYTES: u64 = 1 << 20;

impl Input {
    /// The files that a run on these inputs would read rows from, in order. Each keeps the split and the partitions
    /// that its place among the others gives it.
    ///
    /// # Errors
    /// If a folder cannot be listed, or holds no data.
    pub fn data_files(inputs: Vec<Input>) -> Result<Vec<Input>, Error> {
        let (mut files, _) = expand_folders(inputs)?;
        files.retain(|file| !file.placement.is_labels && !is_description(file));
        // A run takes a member's place as settled.
        for file in &mut files {
            file.is_member = true;
        }
        Ok(files)
    }
}

fn is_description(file: &Input) -> bool {
    let Some(path) = file.as_path().filter(|_| file.is_member) else { return false };
    let is_small = path.metadata().is_ok_and(|facts| facts.len() <= MAX_DESCRIPTION_BYTES);
    is_small && fs::read(path).is_ok_and(|text| is_json_with_no_grid(&text, &Reading::default()))
}
