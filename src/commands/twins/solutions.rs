//! Remembering solutions in any disguise.
//!
//! The canonical form of a solved grid costs thirty times its invariant. So the first solution with each invariant is
//! kept as it is, and forms are worked out only when another turns up.

use std::{
    cell::OnceCell,
    collections::{HashMap, hash_map::Entry},
};

use xxhash_rust::xxh3::xxh3_64;

use super::{Scope, has_few_classes};
use crate::{
    commands::classes::{GridHash, Seen},
    grid::{AnyGrid, Shape},
    symmetry::solution_invariant,
};

pub(super) struct Solution<'a> {
    shape: Shape,
    cells: &'a [u8],
    invariant: u64,
    form: OnceCell<GridHash>,
}

type Screen = (Shape, u64);

impl<'a> Solution<'a> {
    pub fn new(shape: Shape, cells: &'a [u8]) -> Solution<'a> {
        let invariant = if has_few_classes(shape) { xxh3_64(cells) } else { solution_invariant(shape, cells) };
        Solution { shape, cells, invariant, form: OnceCell::new() }
    }

    pub fn form(&self) -> GridHash {
        *self.form.get_or_init(|| form_of(AnyGrid::copy_of(self.shape, self.cells)))
    }

    fn screen(&self, scope: Scope) -> Screen {
        (self.shape, self.invariant ^ scope.0)
    }

    /// Two digits in a byte.
    fn packed(&self) -> impl Iterator<Item = u8> {
        self.cells.chunks(2).map(|pair| (pair[0] - 1) | (pair[pair.len() - 1] - 1) << 4)
    }
}

fn form_of(grid: AnyGrid) -> GridHash {
    let form = if has_few_classes(grid.shape()) { grid } else { grid.canonical() };
    GridHash::of(form.digits())
}

/// The first solution that had an invariant.
struct First<V> {
    value: V,
    /// Its place in [`Solutions::packed`].
    start: usize,
    is_among_forms: bool,
}

impl<V> First<V> {
    fn equals(&self, solution: &Solution<'_>, packed: &[u8]) -> bool {
        solution.packed().zip(&packed[self.start..]).all(|(own, &stored)| own == stored)
    }

    fn form(&self, shape: Shape, packed: &[u8]) -> GridHash {
        let mut grid = AnyGrid::empty(shape);
        for (cell, digit) in grid.digits_mut().iter_mut().enumerate() {
            *digit = (packed[self.start + cell / 2] >> (cell % 2 * 4) & 15) + 1;
        }
        form_of(grid)
    }
}

pub(super) struct Solutions<V> {
    firsts: HashMap<Screen, First<V>>,
    packed: Vec<u8>,
    /// Those of the solutions that share their invariant with another.
    forms: Seen<V>,
}

impl<V> Default for Solutions<V> {
    fn default() -> Solutions<V> {
        Solutions { firsts: HashMap::new(), packed: Vec::new(), forms: Seen::default() }
    }
}

impl<V: Copy> Solutions<V> {
    pub fn is_empty(&self) -> bool {
        self.firsts.is_empty()
    }

    pub fn get(&self, solution: &Solution<'_>) -> Option<V> {
        let first = self.firsts.get(&solution.screen(Scope::ALL))?;
        if first.equals(solution, &self.packed) {
            Some(first.value)
        } else if first.is_among_forms {
            self.forms.get(solution.form())
        } else {
            (first.form(solution.shape, &self.packed) == solution.form()).then_some(first.value)
        }
    }

    /// Gives the value that the solution has. If it has none, it gets `value` for next time.
    pub fn earlier_or_insert(&mut self, solution: &Solution<'_>, scope: Scope, value: V) -> Option<V> {
        let first = match self.firsts.entry(solution.screen(scope)) {
            Entry::Occupied(first) => first.into_mut(),
            Entry::Vacant(place) => {
                place.insert(First { value, start: self.packed.len(), is_among_forms: false });
                self.packed.extend(solution.packed());
                return None;
            }
        };
        if first.equals(solution, &self.packed) {
            return Some(first.value);
        }
        if !first.is_among_forms {
            self.forms.earlier_or_insert(first.form(solution.shape, &self.packed).salted(scope.0), first.value);
            first.is_among_forms = true;
        }
        self.forms.earlier_or_insert(solution.form().salted(scope.0), value)
    }

    /// Those whose forms will be needed if they are inserted in this order.
    pub fn in_doubt<'s, 'a>(&self, next: impl Iterator<Item = (&'s Solution<'a>, Scope)>) -> Vec<&'s Solution<'a>> {
        let (mut new_firsts, mut in_doubt) = (HashMap::new(), Vec::new());
        for (solution, scope) in next {
            let is_first = match self.firsts.get(&solution.screen(scope)) {
                Some(first) => first.equals(solution, &self.packed),
                None => *new_firsts.entry(solution.screen(scope)).or_insert(solution.cells) == solution.cells,
            };
            if !is_first {
                in_doubt.push(solution);
            }
        }
        in_doubt
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{grid::Grid, symmetry::Symmetry};

    #[test]
    fn a_shared_invariant_alone_makes_no_twin() {
        let grids = [
            "123456789456789123789123456234567891567891234891234567345678912678912345912345678",
            "864371259325849761971265843436192587198657432257483916689734125713528694542916378",
            "346179258187523964529648371965832417472916835813754629798261543631485792254397186",
        ];
        let grids = grids.map(|text| text.parse::<Grid>().unwrap());
        let disguises = grids.map(|grid| Symmetry::random(1, 0).apply(&grid));
        fn colliding(grid: &Grid) -> Solution<'_> {
            Solution { invariant: 7, ..Solution::new(Shape::CLASSIC, &grid.0) }
        }
        let mut seen = Solutions::default();
        for (index, (grid, disguise)) in grids.iter().zip(&disguises).enumerate() {
            assert_eq!(seen.get(&colliding(disguise)), None);
            assert_eq!(seen.earlier_or_insert(&colliding(grid), Scope::ALL, index), None);
            assert_eq!(seen.get(&colliding(disguise)), Some(index));
        }
        assert_eq!(seen.earlier_or_insert(&colliding(&disguises[0]), Scope::ALL, 9), Some(0));
    }
}
