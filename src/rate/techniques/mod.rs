//! The searches, a file for each family. Each is a [`Search`](super::ladder::Search).

pub(super) mod aligned_pair;
pub(super) mod aligned_triplet;
pub(super) mod chains;
mod escapes;
pub(super) mod fish;
pub(super) mod grave;
pub(super) mod locked;
pub(super) mod singles;
pub(super) mod subsets;
pub(super) mod unique_loop;
pub(super) mod wings;
