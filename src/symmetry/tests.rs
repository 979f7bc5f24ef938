use std::collections::HashSet;

use super::*;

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
