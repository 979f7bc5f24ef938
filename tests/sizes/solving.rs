use std::fs;

use sudolane::{
    AnyGrid, Grids, InstructionSet, Lanes, Limits, Outcomes, Shape, Solve, SolverKind, Status, Symbols, Workers,
    solve_all,
};

use crate::{Dice, common::corpus};

fn solve(kind: SolverKind, simd: InstructionSet, puzzles: &Grids) -> Outcomes {
    let mut options = Solve::default();
    options.solver = kind;
    solve_all(puzzles, &options, Workers::default().threads(1).simd(simd)).unwrap()
}

/// Disguises of a solved grid with up to three fifths of it blank. Every third has a wrong clue.
fn assorted(shape: Shape, count: u64) -> Grids {
    let full = solve(SolverKind::Lanes, InstructionSet::default(), &AnyGrid::empty(shape).into()).solutions().grid(0);
    let mut dice = Dice(1);
    let mut below = |bound| dice.below(bound);
    let mut puzzles = Grids::new(shape);
    puzzles.extend((0..count).map(|index| {
        let (mut digits, blanks) = (full.for_copy(1, &full, index).digits().to_vec(), 5 + below(55));
        digits.iter_mut().for_each(|digit| *digit *= u8::from(below(100) >= blanks));
        if index % 3 == 2 {
            digits[below(shape.cells())] = 1 + below(shape.side()) as u8;
        }
        AnyGrid::from_digits(shape, &digits).unwrap()
    }));
    puzzles
}

#[test]
fn every_instruction_set_agrees_with_the_scalar_solver_at_every_shape() {
    let sets = InstructionSet::available();
    for shape in Shape::all() {
        let puzzles = assorted(shape, 70);
        let expected = solve(SolverKind::Bitmask, sets[0], &puzzles);
        for status in [Status::Unique, Status::Multiple] {
            assert!(expected.statuses().contains(&status), "{shape:?} has no {status:?} puzzle");
        }
        let alone = |index| solve(SolverKind::Lanes, sets[0], &puzzles.grid(index).into()).guesses()[0];
        let guesses: Vec<u64> = (0..puzzles.len()).map(alone).collect();
        for &simd in &sets {
            let outcomes = solve(SolverKind::Lanes, simd, &puzzles);
            assert_eq!(outcomes.statuses(), expected.statuses(), "{shape:?}, {simd}");
            assert_eq!(outcomes.solutions(), expected.solutions(), "{shape:?}, {simd}");
            assert_eq!(outcomes.guesses(), guesses, "{shape:?}, {simd}");
        }
    }
}

/// Without matchings, it takes over 300,000 guesses. CaDiCaL found the answer, a cell at a time.
#[test]
fn the_smallest_solution_of_a_sparse_16x16_is_no_cliff() {
    let puzzle = "\
        ........................E.......................................\
        ..................................................E.............\
        .....4..6......................................E................\
        D.......G......................D................................";
    let smallest = "\
        123456789ABCDEFG56781234EDFG9ABC9ABCDEFG12345678EDFG9ABC56781234\
        21436587A9CBEDGF65872143DEGFA9CBA9CBEDGF21436587FGEDA9CB75862143\
        37G184256B9ECFDA4825371ECFADBG69BF69CGAD3412785ECEDABF698G573412\
        D31F4B52G7E98CA67452F891BC6AG3ED8B96GCEA43D1F725GCAE73D6F8254B91";
    let (puzzles, mut outcomes) = (Grids::from(puzzle.parse::<AnyGrid>().unwrap()), Outcomes::default());
    Lanes::default().solve_all(&puzzles, Limits::default().max_guesses(2000), &mut outcomes, || false).unwrap();
    assert_eq!((outcomes.statuses()[0], &*outcomes.solutions().grid(0).to_string()), (Status::Multiple, smallest));
}

#[test]
fn small_grids_have_the_published_numbers_of_solutions() {
    let count = |grid: AnyGrid| {
        let mut counts = Vec::new();
        Lanes::default().count_all(&Grids::from(grid), u64::MAX, None, &mut counts, || false).unwrap();
        counts[0].unwrap()
    };
    assert_eq!(count(AnyGrid::empty(Shape::new(2, 2).unwrap())), 288);
    for shape in [Shape::new(2, 3).unwrap(), Shape::new(3, 2).unwrap()] {
        let first_row = AnyGrid::parse_as(&format!("{:.<36}", 123456), shape, Symbols::Digits).unwrap();
        assert_eq!(count(first_row) * 720, 28_200_960);
    }
}

#[test]
#[ignore = "needs SUDOLANE_CORPORA"]
fn public_16x16_puzzles_get_their_published_solutions() {
    let read = |name| {
        let (mut grids, shape) = (Grids::new(Shape::new(4, 4).unwrap()), Shape::new(4, 4).unwrap());
        let text = fs::read_to_string(corpus(name)).unwrap();
        grids.extend(text.lines().map(|line| AnyGrid::parse_as(line, shape, Symbols::Digits).unwrap()));
        grids
    };
    for simd in InstructionSet::available() {
        let outcomes = solve(SolverKind::Lanes, simd, &read("sizes/16x16_vu.txt"));
        assert_eq!(outcomes.solutions(), &read("sizes/16x16_vu.txt.expected"));
    }
}
