use super::{
    board::{Board, Changes},
    forcing::{Budget, Halt},
    ladder::Climber,
    *,
};
use crate::{
    solver::{Bitmask, Lanes, Limits, Singles, Solver},
    symmetry::Symmetry,
};

/// A puzzle for each technique, in a few disguises.
fn examples() -> impl Iterator<Item = Grid> {
    let rows = include_str!("../../tests/samples/rated.csv").lines().skip(1);
    rows.zip(0..).flat_map(|(row, seed)| {
        (0..4).map(move |index| Symmetry::random(seed, index).apply(&row[..81].parse().unwrap()))
    })
}

fn rate_unique(puzzle: &Grid) -> Hardest {
    rating_up_to(puzzle, Rating::UNSOLVED, &|| false).unwrap().unwrap()
}

#[test]
fn looking_only_at_changes_misses_no_easier_step() {
    for puzzle in examples() {
        let mut board = Board::new(&puzzle);
        for Step { finding: step } in explain(&puzzle).unwrap().steps {
            let easiest = ladder::RUNGS.iter().find_map(|(_, search)| search(&board, Changes::ALL));
            let is_forcing = matches!(step.reason, finding::Reason::Forcing { .. });
            assert_eq!(easiest.map(|found| found.rating), (!is_forcing).then_some(step.rating), "{puzzle}");
            step.effect.apply(&mut board);
        }
    }
}

#[test]
fn ceiling_hides_only_the_ratings_above_it() {
    for puzzle in examples() {
        let hardest = rate_unique(&puzzle);
        for ceiling in [0, hardest.rating.0 - 1, hardest.rating.0, 74, 75, 86].map(Rating) {
            let expected = Some(hardest).filter(|found| found.rating <= ceiling);
            assert_eq!(rating_up_to(&puzzle, ceiling, &|| false).unwrap(), expected, "{puzzle} up to {ceiling}");
        }
    }
}

#[test]
fn no_step_is_above_the_ceiling_of_its_technique() {
    for puzzle in examples() {
        assert!(explain(&puzzle).unwrap().steps().iter().all(|step| step.rating() <= step.technique().ceiling()));
    }
}

#[test]
fn search_halts_when_its_work_is_spent() {
    let climb = |work| {
        let board = Board::new(&examples().last().unwrap());
        Climber::new(board, Rating::UNSOLVED, &Budget::of(work, &|| false)).climb(|_| ()).err()
    };
    assert_eq!([climb(1_000), climb(100_000_000)], [Some(Halt::OutOfWork), None]);
}

/// Plays `next_step` from `puzzle` until it has none, and gives the candidates that are left.
fn play(mut filled: Grid, ceiling: Rating, is_unique: bool) -> (Grid, [u16; 81]) {
    let mut candidates = [0x1ff; 81];
    while let Some(step) = next_step(&filled, &candidates, ceiling, is_unique, &|| false).unwrap() {
        for gone in step.removed() {
            candidates[gone.cell.index()] &= !(1 << gone.bit());
        }
        if let Some(placed) = step.placed() {
            filled.0[placed.cell.index()] = placed.digit();
        }
    }
    (filled, candidates)
}

#[test]
fn next_step_never_finishes_a_board_with_a_wrong_guess() {
    for mut puzzle in examples().step_by(4).filter(|puzzle| rate_unique(puzzle).rating.0 >= 70) {
        let (board, solution) = (Board::new(&puzzle), *crate::solve(&puzzle).solution().unwrap());
        let cell = sets::first_cell(board.blanks & !board.cells_with::<1>()).unwrap();
        let wrong = board.options(cell) & !(1 << (solution.0[cell.index()] - 1));
        puzzle.0[cell.index()] = sets::lowest(wrong) as u8 + 1;
        let (filled, candidates) = play(puzzle, Rating::UNSOLVED, true);
        assert!(Board::with_candidates(&filled, &candidates).is_dead_end(), "{puzzle}");
    }
}

#[test]
fn next_step_without_uniqueness_keeps_every_solution() {
    for mut puzzle in examples().step_by(4).filter(|puzzle| (45..=58).contains(&rate_unique(puzzle).rating.0)) {
        *puzzle.0.iter_mut().find(|digit| **digit != 0).unwrap() = 0;
        let (filled, candidates) = play(puzzle, Rating::QUICK, false);
        let visit = |digits: &[u8]| {
            let solution = Grid(digits.try_into().unwrap());
            let is_kept = (0..81).all(|cell| candidates[cell] >> (solution.0[cell] - 1) & 1 == 1);
            assert!(is_kept && solution.solves(&filled), "{puzzle}");
            std::ops::ControlFlow::Continue(())
        };
        Lanes::default().list_solutions(&[puzzle][..], 0, visit, || false).unwrap();
    }
}

#[test]
fn solving_order_fills_each_blank_once_with_the_true_digit() {
    let mut codes = Vec::new();
    for (puzzle, order) in examples().filter_map(|puzzle| Some((puzzle, solving_order(&puzzle)?))) {
        let mut grid = puzzle;
        for placement in &order {
            assert_eq!(std::mem::replace(&mut grid.0[placement.cell.index()], placement.digit), 0);
        }
        assert_eq!(Some(&grid), Bitmask.solve(&puzzle, Limits::default()).solution());
        let needs_only_naked_singles = Singles.solve(&puzzle, Limits::default()).status().has_solution();
        assert_eq!(order.iter().all(|placement| placement.strategy == 2), needs_only_naked_singles);
        codes.extend(order.iter().map(|placement| placement.strategy));
    }
    codes.sort_unstable();
    codes.dedup();
    assert_eq!(codes, [2, 3, 4, 5, 6, 7, 8]);
}

#[test]
fn solving_order_exists_for_singles_and_not_for_chains() {
    for puzzle in examples() {
        match rate_unique(&puzzle).rating.0 {
            ..=15 => assert!(solving_order(&puzzle).is_some(), "{puzzle}"),
            65.. => assert!(solving_order(&puzzle).is_none(), "{puzzle}"),
            _ => {}
        }
    }
}
