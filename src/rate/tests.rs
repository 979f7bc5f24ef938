use super::{
    board::{Board, Changes},
    *,
};
use crate::{Bitmask, Limits, Singles, Solver, Symmetry};

/// A puzzle for each technique, in a few disguises.
fn examples() -> impl Iterator<Item = Grid> {
    let rows = include_str!("../../tests/samples/rated.csv").lines().skip(1);
    rows.zip(0..).flat_map(|(row, seed)| {
        (0..4).map(move |index| Symmetry::random(seed, index).apply(&row[..81].parse().unwrap()))
    })
}

#[test]
fn looking_only_at_changes_misses_no_easier_step() {
    for puzzle in examples() {
        let mut board = Board::new(&puzzle);
        for Step { finding: step, .. } in explain_unique(&puzzle).steps {
            let easiest = ladder::BASIC.iter().find_map(|(_, search)| search(&board, Changes::ALL));
            assert_eq!(easiest.map(|found| found.rating), Some(step.rating), "{puzzle}");
            step.effect.apply(&mut board);
        }
    }
}

#[test]
fn ceiling_hides_only_the_ratings_above_it() {
    for puzzle in examples() {
        let hardest = rate_unique(&puzzle);
        for ceiling in [0, hardest.rating.0 - 1, hardest.rating.0, 74, 75].map(Rating) {
            let expected = Some(hardest).filter(|found| found.rating <= ceiling);
            assert_eq!(rating_up_to(&puzzle, ceiling, &|| false).unwrap(), expected, "{puzzle} up to {ceiling}");
        }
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
