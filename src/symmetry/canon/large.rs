//! The canonical form of a grid above 9x9, which has too many arrangements to find the smallest of all.
//!
//! [Colours](Colours) put the lines in an order that no disguise changes. Where lines tie, each in turn is singled
//! out and the colours are refined again, which makes a tree whose leaves are arrangements. Twins have the same leaves,
//! and the form is the smallest of those. This is the individualisation and refinement of graph isomorphism programs.

use std::collections::{HashMap, hash_map::Entry};

use crate::{
    grid::Shape,
    symmetry::{
        colours::{Clues, Colours, mix},
        invariant::cycle_colours,
    },
};

pub(super) fn canonical(shape: Shape, cells: &[u8], form: &mut [u8]) {
    let side = shape.side();
    let mut best = smallest_leaf(shape, cells);
    if shape == shape.transposed() {
        let transposed: Vec<u8> = (0..cells.len()).map(|cell| cells[cell % side * side + cell / side]).collect();
        best = best.min(smallest_leaf(shape, &transposed));
    }
    form.copy_from_slice(&best);
}

fn smallest_leaf(shape: Shape, cells: &[u8]) -> Vec<u8> {
    let mut colours = Colours::default();
    if shape.is_solved(cells) {
        colours.lines = cycle_colours(shape, cells);
    }
    let mut tree = Tree { shape, cells, clues: Clues::of(shape, cells), path: Vec::new(), leaves: HashMap::new() };
    tree.visit(colours);
    tree.leaves.into_keys().map(|leaf| leaf.cells).min().expect("a tree has a leaf")
}

/// A row if `direction` is 0, and a column if it is 1.
#[derive(Clone, Copy, PartialEq)]
struct Line {
    direction: usize,
    index: usize,
}

#[derive(PartialEq, Eq, Hash)]
struct Leaf {
    cells: Vec<u8>,
    /// Those of the lines, in their new order. They record which were singled out, and when.
    colours: Vec<u64>,
}

struct Tree<'a> {
    shape: Shape,
    cells: &'a [u8],
    clues: Clues,
    /// The lines that have been singled out.
    path: Vec<Line>,
    /// Each with the path that first led to it.
    leaves: HashMap<Leaf, Vec<Line>>,
}

impl Tree<'_> {
    /// Gives the depth at which the search goes on. A leaf that has been seen shows a symmetry of the grid, by which
    /// all that lies below the fork of the two paths has been seen too.
    fn visit(&mut self, colours: Colours) -> usize {
        let (colours, depth) = (self.settle(colours), self.path.len());
        let tied = self.largest_tie(&colours);
        if tied.len() == 1 {
            return match self.leaves.entry(self.arrange(&colours)) {
                Entry::Occupied(seen) => seen.get().iter().zip(&self.path).take_while(|(a, b)| a == b).count(),
                Entry::Vacant(unseen) => unseen.insert(self.path.clone()).len(),
            };
        }
        for line in tied {
            let mut singled_out = colours;
            let colour = &mut singled_out.lines[line.direction][line.index];
            *colour = mix(!*colour);
            self.path.push(line);
            let goes_on_at = self.visit(singled_out);
            self.path.pop();
            if goes_on_at < depth {
                return goes_on_at;
            }
        }
        depth
    }

    /// Refines the colours until that tells nothing more apart.
    fn settle(&self, mut colours: Colours) -> Colours {
        let side = self.shape.side();
        let distinct =
            |of: &[u64; Shape::MAX_SIDE]| (0..side).filter(|&index| !of[..index].contains(&of[index])).count();
        let mut before = 0;
        loop {
            colours = colours.refined(&self.clues);
            let now = distinct(&colours.lines[0]) + distinct(&colours.lines[1]) + distinct(&colours.digits);
            if now <= before {
                return colours;
            }
            before = now;
        }
    }

    /// The most parallel lines of one colour. Small ties would be a poor choice: in a solved grid, singling out one row
    /// after another tells nothing about the columns.
    fn largest_tie(&self, colours: &Colours) -> Vec<Line> {
        let side = self.shape.side();
        let colour = |line: Line| colours.lines[line.direction][line.index];
        let parallel = |direction| (0..side).map(move |index| Line { direction, index });
        let alike = |line: Line| parallel(line.direction).filter(move |&other| colour(other) == colour(line));
        let chosen = (0..2).flat_map(parallel).max_by_key(|&line| (alike(line).count(), colour(line), line.direction));
        alike(chosen.expect("a grid has lines")).collect()
    }

    /// The grid with its lines in the order of their colours, and its digits named as they appear.
    fn arrange(&self, colours: &Colours) -> Leaf {
        let (side, [of_rows, of_columns]) = (self.shape.side(), &colours.lines);
        let rows = line_order(&of_rows[..side], self.shape.box_rows());
        let columns = line_order(&of_columns[..side], self.shape.box_columns());
        let (mut cells, mut names, mut named) = (Vec::with_capacity(self.cells.len()), [0; Shape::MAX_SIDE + 1], 0);
        for row in &rows {
            for column in &columns {
                let digit = usize::from(self.cells[row * side + column]);
                if digit != 0 && names[digit] == 0 {
                    named += 1;
                    names[digit] = named;
                }
                cells.push(names[digit]);
            }
        }
        let colours = rows.iter().map(|&row| of_rows[row]).chain(columns.iter().map(|&column| of_columns[column]));
        Leaf { cells, colours: colours.collect() }
    }
}

/// Bands in the order of their least colours, and the lines of each in the order of their own.
fn line_order(colours: &[u64], band_width: usize) -> Vec<usize> {
    let mut lines = Vec::from_iter(0..colours.len());
    lines.sort_by_key(|&line| (colours[line - line % band_width..][..band_width].iter().min(), colours[line]));
    lines
}
