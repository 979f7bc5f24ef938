//! Finding the earlier row that a row repeats.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use crate::{
    dataset::classes::{Fingerprint, Seen},
    input::{Row, Rows},
};

/// A line, counted as if all the files were one.
#[derive(Clone, Copy)]
pub(super) struct Place(u64);

/// Turns rows into places, and places into `file:line`.
#[derive(Clone, Default)]
pub(super) struct Places {
    /// Each file's name, after the number of lines before it.
    files: Arc<Vec<(u64, String)>>,
    latest: u64,
}

impl Places {
    /// Rows must come in order.
    pub fn note(&mut self, row: Row<'_>) -> Place {
        let (name, line) = (&row.source().name, row.line());
        let start = match self.files.last() {
            // A file may be read twice in a row.
            Some((start, last_name)) if last_name == name && start + line > self.latest => *start,
            _ => {
                Arc::make_mut(&mut self.files).push((self.latest, name.clone()));
                self.latest
            }
        };
        self.latest = start + line;
        Place(self.latest)
    }

    pub fn name(&self, Place(place): Place) -> String {
        let (start, name) = &self.files[self.files.partition_point(|file| file.0 < place) - 1];
        format!("{name}:{}", place - start)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Repeat {
    pub earlier: Place,
    /// Whether the two are the same cell for cell.
    pub is_exact: bool,
}

#[derive(Default)]
pub(super) struct Repeats {
    places: Places,
    /// The first row of each class, with a hash of its cells.
    classes: Seen<(Place, u64)>,
    /// The first row of each disguise, so that its own repeats count as exact.
    disguises: Seen<Place>,
}

impl Repeats {
    /// What each of the next rows repeats, and the names of those places.
    pub fn find(&mut self, rows: Rows<'_>, classes: &[Option<Fingerprint>]) -> (Vec<Option<Repeat>>, Places) {
        let repeat_of = |(row, class): (Row<'_>, &Option<Fingerprint>)| {
            let (puzzle, place) = (row.puzzle().ok()?, self.places.note(row));
            let cells = xxh3_64(puzzle.digits());
            let (first, first_cells) = self.classes.earlier_or_insert((*class)?, (place, cells))?;
            let same = match cells == first_cells {
                true => Some(first),
                false => self.disguises.earlier_or_insert(Fingerprint::of(puzzle), place),
            };
            Some(Repeat { earlier: same.unwrap_or(first), is_exact: same.is_some() })
        };
        (rows.iter().zip(classes).map(repeat_of).collect(), self.places.clone())
    }
}
