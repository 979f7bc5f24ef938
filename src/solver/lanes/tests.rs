//! What cannot be tested from outside: a width that the CPU lacks, effort, and restarts.

use super::*;
use crate::symmetry::Symmetry;

/// tarek's tarx0134.
const HARD: &str = "........8..3...4...9..2..6.....79.......612...6.5.2.7...8...5...1.....2.4.5.....3";

fn with_32_lanes() -> Lanes {
    Lanes { classic: Engine::new(classic::widest()), ..Lanes::default() }
}

fn every_width() -> impl Iterator<Item = Lanes> {
    InstructionSet::available().into_iter().map(Lanes::new).chain([with_32_lanes()])
}

/// A hard puzzle in many disguises, each with another cell set to what `digit` makes of its solution.
fn variations(len: usize, digit: impl Fn(usize, u8) -> u8) -> Vec<Grid> {
    let hard: Grid = HARD.parse().unwrap();
    let solution = crate::solver::Bitmask.solve(&hard, Limits::default()).grid;
    let vary = |i: usize| {
        let mut puzzle = hard;
        puzzle.0[i * 7 % 81] = digit(i, solution.0[i * 7 % 81]);
        Symmetry::random(1, i as u64).apply(&puzzle)
    };
    (0..len).map(vary).collect()
}

#[test]
fn thirty_two_lanes_give_the_same_outcomes() {
    let mut puzzles = variations(130, |i, right| [right, 0, right % 9 + 1][i % 3]);
    let cliff = "7.......4......5..............58.2.9............9.2.58...2....7..................";
    puzzles[20..22].copy_from_slice(&[Grid::EMPTY, cliff.parse().unwrap()]);
    let mut expected = vec![Outcome::default(); puzzles.len()];
    Lanes::default().solve_batch(&puzzles, Limits::default(), &mut expected);
    let mut lanes = with_32_lanes();
    for len in [1, 2, 31, 32, 33, 63, 64, 65, 130] {
        let mut outcomes = vec![Outcome::default(); len];
        lanes.solve_batch(&puzzles[..len], Limits::default(), &mut outcomes);
        assert_eq!(outcomes, expected[..len]);
    }
}

#[test]
fn skimming_changes_no_outcome() {
    let hard: Grid = HARD.parse().unwrap();
    let solution = crate::solver::Bitmask.solve(&hard, Limits::default()).grid;
    // Most are easy. Some are ambiguous, wrong or hard, and one stretch is too hard to be worth skimming.
    let puzzle = |i: u64| {
        let mut grid = if i.is_multiple_of(11) || (4400..4480).contains(&i) { hard } else { solution };
        for cell in (0..i % 60).map(|n| (n * n * 7 + n * i) % 81) {
            grid.0[cell as usize] = hard.0[cell as usize];
        }
        grid.0[80] = if i.is_multiple_of(13) { (i % 10) as u8 } else { grid.0[80] };
        Symmetry::random(2, i).apply(&grid)
    };
    let puzzles: Vec<_> = (0..4600).map(puzzle).collect();
    for limits in [Limits::default(), Limits::default().first(true).max_guesses(0)] {
        let mut alone = Lanes::default();
        let expected: Vec<_> = puzzles.iter().map(|puzzle| alone.solve(puzzle, limits)).collect();
        for mut lanes in every_width() {
            for len in [8, 33, 4600] {
                let mut outcomes = vec![Outcome::default(); len];
                lanes.solve_batch(&puzzles[..len], limits, &mut outcomes);
                assert!(outcomes == expected[..len], "{lanes:?}, {len}");
            }
        }
    }
}

/// One pass of the rules behind effort, written out a segment at a time. `None` is a dead end.
fn infer(shape: Shape, units: &[Vec<usize>], mut cells: Vec<u16>) -> Option<Vec<u16>> {
    let digits_in = |cells: &[u16], unit: &[usize], keep: &dyn Fn(&usize) -> bool| {
        unit.iter().copied().filter(keep).fold(0, |digits, cell| digits | cells[cell])
    };
    let (all, (lines, boxes)) = (shape.all_digits(), units.split_at(2 * shape.side()));
    // The digits that must lie in each cell's row segment and column segment.
    let mut held = vec![all; cells.len()];
    for (index, line) in lines.iter().enumerate() {
        let length = if index < shape.side() { shape.box_columns() } else { shape.box_rows() };
        for segment in line.chunks(length) {
            let square = &boxes[shape.box_of(segment[0] / shape.side(), segment[0] % shape.side())];
            let may = digits_in(&cells, segment, &|_| true);
            let [in_line, in_box] = [line, square].map(|unit| digits_in(&cells, unit, &|cell| !segment.contains(cell)));
            let solved = digits_in(&cells, segment, &|&cell| cells[cell].is_power_of_two());
            let must = solved | all & !(in_line & in_box) | if may.count_ones() == length as u32 { may } else { 0 };
            if must & !may != 0 || must.count_ones() > length as u32 || may.count_ones() < length as u32 {
                return None;
            }
            for cell in line.iter().chain(square) {
                let inside = if must.count_ones() == length as u32 { must } else { all };
                cells[*cell] &= if segment.contains(cell) { inside } else { !must };
            }
            for &cell in segment {
                held[cell] &= must;
            }
        }
    }
    for (cell, held) in cells.iter_mut().zip(held).filter(|&(_, held)| held != 0) {
        *cell &= if held.is_power_of_two() { held } else { 0 };
    }
    (!cells.contains(&0)).then_some(cells)
}

fn guesses_by_definition(shape: Shape, units: &[Vec<usize>], cells: Vec<u16>) -> u64 {
    let Some(narrower) = infer(shape, units, cells.clone()) else { return 0 };
    if narrower != cells {
        return guesses_by_definition(shape, units, narrower);
    }
    let open = (0..cells.len()).filter(|&cell| !cells[cell].is_power_of_two());
    let Some(cell) = open.min_by_key(|&cell| cells[cell].count_ones()) else { return 0 };
    let (mut guess, mut rest) = (cells.clone(), cells);
    guess[cell] = 1 << rest[cell].trailing_zeros();
    rest[cell] ^= guess[cell];
    1 + guesses_by_definition(shape, units, guess) + guesses_by_definition(shape, units, rest)
}

/// Returns the highest effort.
fn check_efforts(puzzles: &crate::grid::Grids) -> u64 {
    let shape = puzzles.shape();
    let units: Vec<Vec<usize>> = shape.units().map(Iterator::collect).collect();
    let guesses = |puzzle: &[u8], view| {
        let mut image = puzzle.to_vec();
        Symmetry::random_of(shape, 0, view).apply_to(puzzle, &mut image);
        let cells = image.iter().map(|&digit| if digit == 0 { shape.all_digits() } else { 1 << (digit - 1) });
        guesses_by_definition(shape, &units, cells.collect())
    };
    let effort = |puzzle| ((0..8).map(|view| guesses(puzzle, view)).sum::<u64>() as f64 / 8.0).round() as u64;
    let expected: Vec<_> = puzzles.iter().map(effort).collect();
    for mut lanes in every_width() {
        let mut efforts = Vec::new();
        lanes.efforts_all(puzzles, &mut efforts, || false).unwrap();
        assert_eq!(efforts, expected, "{shape:?}, {lanes:?}");
    }
    expected.into_iter().max().unwrap()
}

#[test]
fn effort_follows_its_definition() {
    let puzzles = variations(6, |i, right| if i % 3 == 2 { right % 9 + 1 } else { right });
    assert!(check_efforts(&puzzles.into_iter().collect()) > 20);
}

/// Lists the solutions of one puzzle with so little patience that the search restarts again and again.
struct Impatient {
    puzzle: Option<Grid>,
    patience: u32,
    solutions: Vec<Grid>,
}

impl Driver for Impatient {
    fn next(&mut self, _: usize, _: Option<Report>, root: Root<'_>) -> Option<Plan> {
        root.set(&self.puzzle.take()?.0);
        Some(Plan { patience: self.patience, ..Plan::default() })
    }

    fn found(&mut self, _: usize, solution: Solution<'_>) -> ControlFlow<()> {
        let mut grid = Grid::EMPTY;
        solution.write_to(&mut grid.0);
        self.solutions.push(grid);
        ControlFlow::Continue(())
    }
}

fn list(puzzle: Grid, patience: u32) -> Vec<Grid> {
    let mut driver = Impatient { puzzle: Some(puzzle), patience, solutions: Vec::new() };
    Lanes::default().run(Shape::CLASSIC, &mut driver, || false).unwrap();
    driver.solutions
}

#[test]
fn restarts_neither_lose_nor_repeat_a_solution() {
    let mut puzzle: Grid = HARD.parse().unwrap();
    puzzle.0[80] = 0;
    let patient = list(puzzle, u32::MAX);
    assert!(patient.len() > 100);
    for mut solutions in [0, 1, 3].map(|patience| list(puzzle, patience)) {
        assert_ne!(solutions, patient, "the order shows that it restarted");
        solutions.sort();
        assert!(solutions.windows(2).all(|pair| pair[0] != pair[1]));
        assert!(solutions.len() == patient.len() && solutions.iter().all(|solution| solution.solves(&puzzle)));
    }
}
