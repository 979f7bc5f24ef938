use std::collections::HashSet;

use super::{invariant::puzzle_invariant, *};

fn image(symmetry: &Symmetry, cells: &[u8]) -> Vec<u8> {
    let mut image = vec![0; cells.len()];
    symmetry.apply_to(cells, &mut image);
    image
}

fn form(shape: Shape, cells: &[u8]) -> Vec<u8> {
    let mut form = vec![0; cells.len()];
    canonical(shape, cells, &mut form);
    form
}

/// Visits every way to fill the cells from `from` on.
fn complete(shape: Shape, cells: &mut [u8], from: usize, visit: &mut impl FnMut(&[u8])) {
    let Some(cell) = (from..cells.len()).find(|&cell| cells[cell] == 0) else { return visit(cells) };
    for digit in 1..=shape.side() as u8 {
        cells[cell] = digit;
        if shape.clash(cells).is_none() {
            complete(shape, cells, cell + 1, visit);
        }
    }
    cells[cell] = 0;
}

#[test]
fn a_copy_of_a_solved_grid_is_another_at_every_shape() {
    for shape in Shape::all() {
        let side = shape.side();
        let turn = |row: usize| row * shape.box_columns() + row / shape.box_rows();
        let solved: Vec<u8> = (0..shape.cells()).map(|cell| ((turn(cell / side) + cell) % side + 1) as u8).collect();
        let copies: Vec<_> =
            (0..20).map(|copy| image(&Symmetry::for_copy_of(1, shape, &solved, copy), &solved)).collect();
        assert_eq!(copies[0], solved);
        assert!(copies.iter().all(|copy| shape.is_solved(copy)));
        assert!(copies.iter().collect::<HashSet<_>>().len() > 10);
    }
}

#[test]
fn disguises_of_small_grids_share_a_form_that_none_is_below() {
    for shape in Shape::all().filter(|shape| shape.side() < 9) {
        for index in 0..12 {
            let mut random = Random::new(Purpose::Generate, 0, index);
            let digit = |_| if random.below(12) <= index as usize { 1 + random.below(shape.side()) as u8 } else { 0 };
            let cells: Vec<u8> = (0..shape.cells()).map(digit).collect();
            let smallest = form(shape, &cells);
            for disguise in (0..4).map(|number| image(&Symmetry::random_of(shape, index, number), &cells)) {
                assert!(form(shape, &disguise) == smallest && smallest <= disguise, "{cells:?}");
            }
        }
    }
}

#[test]
fn solved_grids_fall_into_the_published_numbers_of_classes() {
    let census = |shape: Shape, start: &[u8], wanted: &dyn Fn(&[u8]) -> bool| {
        let (mut cells, mut count, mut classes) = (vec![0; shape.cells()], 0, HashSet::new());
        cells[..start.len()].copy_from_slice(start);
        complete(shape, &mut cells, 0, &mut |grid| {
            count += 1;
            classes.extend(wanted(grid).then(|| form(shape, grid)));
        });
        (count, classes.len())
    };
    assert_eq!(census(Shape::new(2, 2).unwrap(), &[], &|_| true), (288, 2));
    // Every class has a member with this first row, and the lower bands in order.
    let is_ordered = |grid: &[u8]| grid[12] < grid[18] && grid[12] < grid[24] && grid[24] < grid[30];
    assert_eq!(census(Shape::new(2, 3).unwrap(), &[1, 2, 3, 4, 5, 6], &is_ordered), (28_200_960 / 720, 49));
}

/// Solved grids with many symmetries: each row is the first, shifted or with its places' bits flipped.
fn patterned(shape: Shape) -> Vec<Vec<u8>> {
    let side = shape.side();
    let turn = |cell: usize| cell / side % shape.box_rows() * shape.box_columns() + cell / side / shape.box_rows();
    let shifted = (0..shape.cells()).map(|cell| ((turn(cell) + cell) % side + 1) as u8).collect();
    let flipped = (0..shape.cells()).map(|cell| ((turn(cell) ^ (cell % side)) + 1) as u8).collect();
    if side.is_power_of_two() { vec![shifted, flipped] } else { vec![shifted] }
}

/// Swaps two rows of a band in as few columns as keeps the grid solved, or likewise two columns.
fn switch_a_cycle(shape: Shape, cells: &mut [u8], random: &mut Random) {
    let side = shape.side();
    let (width, across, along) = [(shape.box_rows(), side, 1), (shape.box_columns(), 1, side)][random.below(2)];
    let first = random.below(side);
    let second = first - first % width + (first + 1 + random.below(width - 1)) % width;
    let (before, start) = (cells.to_vec(), random.below(side));
    let mut place = start;
    loop {
        cells.swap(first * across + place * along, second * across + place * along);
        let digit = before[second * across + place * along];
        place = (0..side).find(|place| before[first * across + place * along] == digit).unwrap();
        if place == start {
            return;
        }
    }
}

/// Patterned grids, and then some that are ever less so.
fn solved_grids(shape: Shape, random: &mut Random) -> Vec<Vec<u8>> {
    let mut grids = patterned(shape);
    for switches in [1, 2, 200] {
        let mut grid = grids[grids.len() - 1].clone();
        for _ in 0..switches {
            switch_a_cycle(shape, &mut grid, random);
        }
        grids.push(grid);
    }
    grids
}

#[test]
fn disguises_share_their_invariants_and_their_form_at_every_shape() {
    for shape in Shape::all() {
        let mut random = Random::new(Purpose::Symmetry, 1, 0);
        for solved in solved_grids(shape, &mut random) {
            let disguised = image(&Symmetry::draw(shape, &mut random), &solved);
            assert_eq!(solution_invariant(shape, &disguised), solution_invariant(shape, &solved));
            for percent in [0, 2, 10, 40, 99, 100] {
                let keep = |&digit: &u8| if random.below(100) < percent { digit } else { 0 };
                let cells: Vec<u8> = solved.iter().map(keep).collect();
                let disguised = image(&Symmetry::draw(shape, &mut random), &cells);
                let canonical = form(shape, &cells);
                assert_eq!(form(shape, &disguised), canonical, "{cells:?}");
                assert_eq!(form(shape, &canonical), canonical, "{cells:?}");
                assert_eq!(shape.clash(&canonical), None);
                for twin in [disguised, canonical] {
                    assert_eq!(puzzle_invariant(shape, &twin), puzzle_invariant(shape, &cells));
                }
            }
        }
    }
}

#[test]
fn invariants_tell_apart_nearly_all_the_classes_that_forms_do() {
    for shape in [Shape::CLASSIC, Shape::new(3, 4).unwrap(), Shape::new(4, 4).unwrap()] {
        let mut random = Random::new(Purpose::Symmetry, 2, 0);
        let mut solved = solved_grids(shape, &mut random).pop().unwrap();
        let (mut forms, mut invariants) = (HashSet::new(), HashSet::new());
        for _ in 0..1000 {
            switch_a_cycle(shape, &mut solved, &mut random);
            let puzzle: Vec<u8> = (0..shape.cells()).map(|cell| if cell % 7 < 3 { solved[cell] } else { 0 }).collect();
            forms.extend([form(shape, &solved), form(shape, &puzzle)]);
            invariants.extend([solution_invariant(shape, &solved), puzzle_invariant(shape, &puzzle)]);
        }
        let (forms, invariants) = (forms.len(), invariants.len());
        assert!(forms > 400 && (forms * 99 / 100..=forms).contains(&invariants), "{shape}: {invariants} of {forms}");
    }
}
