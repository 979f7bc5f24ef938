//! The arrays of a training set, as `export` and HRM lay them out.

use super::{Entry, Listing, ReadStart};
use crate::error::Result;

const HRM_INPUTS: &str = "__inputs.npy";
const HRM_LABELS: &str = "__labels.npy";
const HRM_INDICES: [&str; 3] = ["__puzzle_identifiers.npy", "__puzzle_indices.npy", "__group_indices.npy"];

/// How the table starts that `export` writes beside a held-out split's arrays.
const TABLE_START: &[u8] = b"puzzle,solution";

/// Whether the array of this name holds HRM's tokens, which are the digits plus 1.
#[cfg(feature = "parquet")]
pub(crate) fn holds_tokens(name: &str) -> bool {
    name.ends_with(HRM_INPUTS) || name.ends_with(HRM_LABELS)
}

/// Gives each array of puzzles the array of its labels, and passes over what only indexes or repeats them.
pub(super) fn pair(entries: &mut [Entry], listing: &Listing, read: ReadStart<'_>) -> Result<()> {
    for index in 0..entries.len() {
        let path = entries[index].path.clone();
        let name = entries[index].file_name().to_owned();
        if !entries[index].has_rows() {
            continue;
        }
        if HRM_INDICES.iter().any(|end| name.ends_with(end)) && entries[index].is_member {
            entries[index].passed_over = Some("an index");
        }
        let labels = labels_of(&name).and_then(|labels| listing.find(&path.with_file_name(labels)));
        if let Some(labels) = labels {
            entries[index].placement.labels = Some(entries[labels].path.clone());
            entries[labels].placement.is_labels = true;
        }
        let table = match split_of_steps(&name) {
            Some(split) => Some(path.with_file_name(format!("{split}.csv"))),
            None => labels.and(path.parent()).map(|split| split.with_extension("csv")),
        };
        if let Some(table) = table.and_then(|table| listing.find(&table))
            && entries[table].is_member
            && read(table, TABLE_START.len() as u64)? == TABLE_START
        {
            entries[table].passed_over = Some("a copy of the arrays");
        }
    }
    Ok(())
}

/// The split that an array of steps is named for.
pub(super) fn split_of_steps(name: &str) -> Option<&str> {
    name.strip_prefix("Sudoku-")?.strip_suffix("-data.npy")
}

fn labels_of(name: &str) -> Option<String> {
    match name {
        "puzzles.npy" => Some("solutions.npy".to_owned()),
        _ => Some(format!("{}{HRM_LABELS}", name.strip_suffix(HRM_INPUTS)?)),
    }
}
