//! Depth, against a plain statement of its definition.

use std::fs;

use sudolane::{
    AnyGrid, Grid, Grids, InstructionSet, Pencilmarks, Shape, Status, Symmetry, Workers,
    depth::depth,
    generate::{Options, Packed, generate},
};

use crate::common::corpus;

/// Arto Inkala's puzzle of 2012.
const DEPTH_TWO: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn units(shape: Shape) -> Vec<Vec<usize>> {
    let side = shape.side();
    let cells = |is_in: &dyn Fn(usize, usize) -> bool| (0..side * side).filter(|c| is_in(c / side, c % side)).collect();
    let box_of = |row: usize, column: usize| row / shape.box_rows() * shape.box_rows() + column / shape.box_columns();
    (0..side).flat_map(|i| [cells(&|r, _| r == i), cells(&|_, c| c == i), cells(&|r, c| box_of(r, c) == i)]).collect()
}

/// False for a contradiction.
fn apply(level: u8, sets: &mut Vec<u16>, units: &[Vec<usize>]) -> bool {
    let digits = || (0..units[0].len()).map(|digit| 1 << digit);
    loop {
        let before = sets.clone();
        for (unit, digit) in units.iter().flat_map(|unit| digits().map(move |digit| (unit, digit))) {
            let places: Vec<usize> = unit.iter().copied().filter(|&cell| sets[cell] & digit != 0).collect();
            match (places.iter().find(|&&cell| sets[cell] == digit), &places[..]) {
                (_, []) => return false,
                (_, &[only]) => sets[only] = digit,
                (Some(&home), _) => places.iter().filter(|&&cell| cell != home).for_each(|&cell| sets[cell] ^= digit),
                _ => {}
            }
        }
        if sets.contains(&0) {
            return false;
        }
        if *sets == before && level > 0 {
            for (cell, digit) in (0..sets.len()).flat_map(|cell| digits().map(move |digit| (cell, digit))) {
                let mut trial = sets.clone();
                trial[cell] = digit;
                if sets[cell] & digit != 0 && sets[cell] != digit && !apply(level - 1, &mut trial, units) {
                    sets[cell] ^= digit;
                    break;
                }
            }
        }
        if *sets == before {
            return true;
        }
    }
}

/// The depth, or 2 if it is more than 1.
fn plain_depth(puzzle: &AnyGrid) -> u8 {
    let all = u16::MAX >> (16 - puzzle.shape().side());
    let mut sets: Vec<_> = puzzle.digits().iter().map(|&clue| if clue == 0 { all } else { 1 << (clue - 1) }).collect();
    let units = units(puzzle.shape());
    (0..2).find(|&level| apply(level, &mut sets, &units) && sets.iter().all(|set| set.is_power_of_two())).unwrap_or(2)
}

#[test]
fn it_follows_its_definition_at_every_size() {
    let mut seen = [0; 3];
    for shape in Shape::all() {
        let (options, mut made) = (Options::new(1).shape(shape), Packed::default());
        let clues = shape.cells() * 9 / 20;
        let (options, count) = if shape.side() > 10 { (options.clues(clues..=clues), 1) } else { (options, 12) };
        generate(&options, 0..count, &mut made, Workers::default()).unwrap();
        for (index, found) in depth(&made.puzzles, Workers::default()).unwrap().into_iter().enumerate() {
            let expected = plain_depth(&made.puzzles.grid(index));
            assert_eq!(found.unwrap().min(2), expected, "{}", made.puzzles.grid(index));
            seen[usize::from(expected)] += 1;
        }
    }
    assert!(seen[0] > 10 && seen[1] > 10, "{seen:?}");
}

#[test]
fn no_disguise_form_or_instruction_set_changes_it() {
    let puzzle: Grid = DEPTH_TWO.parse().unwrap();
    assert_eq!(plain_depth(&puzzle.into()), 2);
    let disguises: Grids = (0..5).map(|index| Symmetry::random(1, index).apply(&puzzle)).collect();
    for simd in InstructionSet::available() {
        assert_eq!(depth(&disguises, Workers::default().simd(simd)).unwrap(), [Ok(2); 5]);
    }
    let marks = Pencilmarks::from_masks(puzzle.digits().map(|clue| if clue == 0 { 511 } else { 1 << (clue - 1) }));
    assert_eq!(depth(&[marks.unwrap()][..], Workers::default()).unwrap(), [Ok(2)]);
}

#[test]
fn only_a_unique_puzzle_has_one() {
    let found = depth(&[Grid::EMPTY, Grid::from_digits([1; 81]).unwrap()][..], Workers::default()).unwrap();
    assert_eq!(found, [Err(Status::Multiple), Err(Status::Unsolvable)]);
}

#[test]
#[ignore = "it needs SUDOLANE_CORPORA"]
fn it_agrees_with_the_published_depths() {
    let table = fs::read_to_string(corpus("answers/depth.csv")).unwrap();
    let rows: Vec<_> = table.lines().skip(1).map(|row| row.split_once(',').unwrap()).collect();
    let puzzles: Grids = rows.iter().map(|(puzzle, _)| puzzle.parse::<Grid>().unwrap()).collect();
    let expected: Vec<_> = rows.iter().map(|(_, depth)| Ok(depth.parse().unwrap())).collect();
    assert_eq!(depth(&puzzles, Workers::default()).unwrap(), expected);
}
