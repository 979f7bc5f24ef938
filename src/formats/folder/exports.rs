//! The manifest of one of our own exports, whose splits may have any names.

use std::collections::BTreeMap;

use serde::{Deserialize, de::IgnoredAny};

use super::{Entry, Listing, MAX_NOTE_BYTES, ReadStart, arrays::split_of_steps};
use crate::error::Result;

/// What every version has.
#[derive(Deserialize)]
struct Manifest {
    format: String,
    files: BTreeMap<String, IgnoredAny>,
}

/// Gives each file that a manifest lists the split that it was written for.
pub(super) fn state_splits(entries: &mut [Entry], listing: &Listing, read: ReadStart<'_>) -> Result<()> {
    for index in 0..entries.len() {
        if entries[index].file_name() != "manifest.json" || !entries[index].is_member {
            continue;
        }
        let manifest = serde_json::from_slice::<Manifest>(&read(index, MAX_NOTE_BYTES)?).ok();
        let Some(manifest) = manifest.filter(|manifest| manifest.format == "sudolane export") else { continue };
        for name in manifest.files.keys() {
            if let Some(file) = listing.find(&entries[index].path.with_file_name(name)) {
                entries[file].stated_split = split_of_steps(name).or(name.split(['/', '.']).next()).map(str::to_owned);
            }
        }
    }
    Ok(())
}
