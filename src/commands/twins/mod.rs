//! Which rows are twins, and remembering rows so as to find them.

mod grouping;
mod same;
mod solutions;

use std::sync::Mutex;

pub use grouping::Grouping;
pub use same::Same;
pub(super) use same::{Comparison, has_few_classes};
use solutions::{Solution, Solutions};
use xxhash_rust::xxh3::xxh3_64;

use super::classes::{GridHash, Seen, locked};
use crate::{grid::Shape, table::Batch};

/// What two rows may have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Link {
    Puzzle,
    Solution,
    Group,
}

/// What a row has for each [`Link`]. A malformed row has nothing.
#[derive(Default)]
pub(super) struct Traits<'a> {
    puzzle: Option<GridHash>,
    solution: Option<Solution<'a>>,
    group: Option<GridHash>,
}

impl Comparison {
    /// The traits of one puzzle, as far as these links need them.
    pub fn traits<'a>(self, links: &[Link], shape: Shape, puzzle: &[u8], solution: Option<&'a [u8]>) -> Traits<'a> {
        Traits {
            puzzle: links.contains(&Link::Puzzle).then(|| GridHash::of(self.form_of(shape, puzzle).digits())),
            solution: solution.filter(|_| links.contains(&Link::Solution)).map(|cells| Solution::new(shape, cells)),
            group: None,
        }
    }

    /// The same for each row of a batch. `groups` is empty, or has a name for each row.
    pub fn traits_in<'a>(
        self,
        links: &[Link],
        batch: &Batch,
        solution: &dyn Fn(usize) -> Option<&'a [u8]>,
        groups: &[Option<String>],
    ) -> Vec<Traits<'a>> {
        let of_row = |row: usize| {
            let traits = self.traits(links, batch.puzzles.shape(), batch.puzzle(row).ok()?, solution(row));
            Some(traits.in_group(groups.get(row).and_then(Option::as_deref)))
        };
        batch.rows().map(|row| of_row(row).unwrap_or_default()).collect()
    }
}

impl<'a> Traits<'a> {
    pub fn in_group(self, group: Option<&str>) -> Traits<'a> {
        Traits { group: group.map(|name| GridHash::of(name.as_bytes())), ..self }
    }
}

/// Rows are twins only within one scope.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Scope(pub u64);

impl Scope {
    pub const ALL: Scope = Scope(0);

    pub fn split_of(batch: &Batch, row: usize) -> Scope {
        batch.split(row).map_or(Scope::ALL, |name| Scope(xxh3_64(&name)))
    }
}

/// Rows that have been seen, as a value from the first that had each trait.
pub(super) struct Twins<V> {
    puzzles: Seen<V>,
    solutions: Solutions<V>,
    groups: Seen<V>,
}

impl<V> Default for Twins<V> {
    fn default() -> Twins<V> {
        Twins { puzzles: Seen::default(), solutions: Solutions::default(), groups: Seen::default() }
    }
}

impl<V: Copy> Twins<V> {
    pub fn is_empty(&self) -> bool {
        self.puzzles.is_empty() && self.solutions.is_empty() && self.groups.is_empty()
    }

    /// The first of these links by which a row has a twin in [`Scope::ALL`], and that twin.
    pub fn find(&self, links: &[Link], traits: &Traits<'_>) -> Option<(Link, V)> {
        let twin = |link| match link {
            Link::Puzzle => self.puzzles.get(traits.puzzle?),
            Link::Solution => self.solutions.get(traits.solution.as_ref()?),
            Link::Group => self.groups.get(traits.group?),
        };
        links.iter().find_map(|&link| Some((link, twin(link)?)))
    }

    /// Remembers a row by each of these links, and gives the earlier twin that each leads to.
    pub fn add(&mut self, links: &[Link], traits: &Traits<'_>, scope: Scope, value: V) -> Vec<(Link, V)> {
        let mut earlier = |link| match link {
            Link::Puzzle => self.puzzles.earlier_or_insert(traits.puzzle?.salted(scope.0), value),
            Link::Solution => self.solutions.earlier_or_insert(traits.solution.as_ref()?, scope, value),
            Link::Group => self.groups.earlier_or_insert(traits.group?.salted(scope.0), value),
        };
        links.iter().filter_map(|&link| Some((link, earlier(link)?))).collect()
    }
}

/// Works out the canonical forms that adding these rows will call for, so that the lock is not held meanwhile.
pub(super) fn prepare_to_add<V: Copy>(twins: &Mutex<Twins<V>>, rows: &[Traits<'_>], scope: &dyn Fn(usize) -> Scope) {
    let solutions = rows.iter().enumerate().filter_map(|(row, traits)| Some((traits.solution.as_ref()?, scope(row))));
    let in_doubt = locked(twins).solutions.in_doubt(solutions);
    for solution in in_doubt {
        solution.form();
    }
}
