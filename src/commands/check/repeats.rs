//! Finding the earlier rows that a row repeats, in its own split and in others.

use std::sync::{Arc, Mutex};

use xxhash_rust::xxh3::xxh3_64;

use crate::{
    commands::{
        classes::{GridHash, Seen, locked},
        twins::{Comparison, Link, Scope, Traits, Twins, prepare_to_add},
    },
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

/// An earlier twin in a row's own split.
pub(super) struct Duplicate {
    pub earlier: Serial,
    pub link: Link,
    /// Whether the two are the same cell for cell.
    pub is_exact: bool,
}

/// The earlier twins of one row.
#[derive(Default)]
pub(super) struct Repeat {
    pub duplicate: Option<Duplicate>,
    pub in_another_split: Option<(Link, Serial)>,
}

pub(super) struct Repeats {
    comparison: Comparison,
    places: Mutex<Places>,
    /// With a hash of each puzzle's cells.
    within_splits: Mutex<Twins<(Serial, u64)>>,
    /// The first row of each disguise, so that its own repeats count as exact.
    disguises: Mutex<Seen<Serial>>,
    across_splits: Mutex<Twins<(Serial, Scope)>>,
}

impl Repeats {
    pub fn new(comparison: Comparison) -> Repeats {
        Repeats {
            comparison,
            places: Mutex::default(),
            within_splits: Mutex::default(),
            disguises: Mutex::default(),
            across_splits: Mutex::default(),
        }
    }

    /// Does what it can for [`Repeats::find`] before the batch has its turn.
    pub fn prepare(&self, batch: &Batch, traits: &[Traits<'_>]) {
        if self.comparison.within_a_split().contains(&Link::Solution) {
            prepare_to_add(&self.within_splits, traits, &|row| Scope::split_of(batch, row));
        }
        if batch.schema.split_column().is_some() && !self.comparison.parts_solutions() {
            prepare_to_add(&self.across_splits, traits, &|_| Scope::ALL);
        }
    }

    /// What each of the next rows repeats.
    pub fn find(&self, batch: &Batch, traits: &[Traits<'_>]) -> Vec<Repeat> {
        let (within, across) = (self.comparison.within_a_split(), self.comparison.across_splits());
        let has_splits = batch.schema.split_column().is_some();
        let (mut places, mut disguises) = (locked(&self.places), locked(&self.disguises));
        let (mut within_splits, mut across_splits) = (locked(&self.within_splits), locked(&self.across_splits));
        let repeat_of = |row: usize| {
            let mut repeat = Repeat::default();
            let Ok(puzzle) = batch.puzzle(row) else { return repeat };
            let split = Scope::split_of(batch, row);
            let place = places.note(batch.place(row));
            let cells = xxh3_64(puzzle);
            if let Some(&(link, (first, first_cells))) =
                within_splits.add(within, &traits[row], split, (place, cells)).first()
            {
                let same = match cells == first_cells {
                    true => Some(first),
                    false => disguises.earlier_or_insert(GridHash::of(puzzle).salted(split.0), place),
                };
                repeat.duplicate = Some(Duplicate { earlier: same.unwrap_or(first), link, is_exact: same.is_some() });
            }
            if has_splits {
                let mut twins = across_splits.add(across, &traits[row], Scope::ALL, (place, split)).into_iter();
                repeat.in_another_split =
                    twins.find_map(|(link, (earlier, its_split))| (its_split != split).then_some((link, earlier)));
            }
            repeat
        };
        batch.rows().map(repeat_of).collect()
    }

    /// The names of the places so far.
    pub fn places(&self) -> Places {
        locked(&self.places).clone()
    }
}
