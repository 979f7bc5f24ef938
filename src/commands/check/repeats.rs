//! Finding the earlier row that a row repeats.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use crate::{
    commands::classes::{GridHash, Seen},
    table::{Batch, Place},
};

/// A line, counted as if all the files were one.
#[derive(Clone, Copy)]
pub(super) struct Serial(u64);

/// Turns places into serials, and back.
#[derive(Clone, Default)]
pub(super) struct Places {
    /// Each file's name, after the number of lines before it.
    files: Arc<Vec<(u64, String)>>,
    latest: u64,
}

impl Places {
    /// Rows must come in order.
    pub fn note(&mut self, Place { file: name, line }: Place<'_>) -> Serial {
        let start = match self.files.last() {
            // A file may be read twice in a row, and rows may share a line.
            Some((start, last_name)) if last_name == name && start + line >= self.latest => *start,
            _ => {
                Arc::make_mut(&mut self.files).push((self.latest, name.to_owned()));
                self.latest
            }
        };
        self.latest = start + line;
        Serial(self.latest)
    }

    pub fn get(&self, Serial(serial): Serial) -> Place<'_> {
        let (start, name) = &self.files[self.files.partition_point(|file| file.0 < serial) - 1];
        Place { file: name, line: serial - start }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Repeat {
    pub earlier: Serial,
    /// Whether the two are the same cell for cell.
    pub is_exact: bool,
}

#[derive(Default)]
pub(super) struct Repeats {
    places: Places,
    /// The first row of each class, with a hash of its cells.
    classes: Seen<(Serial, u64)>,
    /// The first row of each disguise, so that its own repeats count as exact.
    disguises: Seen<Serial>,
}

impl Repeats {
    /// What each of the next rows repeats, and the names of those places.
    pub fn find(&mut self, batch: &Batch, classes: &[Option<GridHash>]) -> (Vec<Option<Repeat>>, Places) {
        let repeat_of = |(row, class): (usize, &Option<GridHash>)| {
            let (puzzle, place) = (batch.puzzle(row).ok()?, self.places.note(batch.place(row)));
            let cells = xxh3_64(puzzle);
            let (first, first_cells) = self.classes.earlier_or_insert((*class)?, (place, cells))?;
            let same = match cells == first_cells {
                true => Some(first),
                false => self.disguises.earlier_or_insert(GridHash::of(puzzle), place),
            };
            Some(Repeat { earlier: same.unwrap_or(first), is_exact: same.is_some() })
        };
        (batch.rows().zip(classes).map(repeat_of).collect(), self.places.clone())
    }
}
