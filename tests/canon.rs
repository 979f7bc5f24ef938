//! Symmetries, and the canonical form that they leave unchanged.

mod common;

use std::{array, collections::HashSet, fs};

use proptest::{prelude::*, test_runner::RngSeed};
use sudolane::{Grid, Symmetry};

fn grid_of(digit: impl Fn(usize, usize) -> usize) -> Grid {
    Grid::from_digits(array::from_fn(|cell| digit(cell / 9, cell % 9) as u8)).unwrap()
}

/// A full grid with no symmetry that was put there on purpose.
fn solution() -> Grid {
    "693784512487512936125963874932651487568247391741398625319475268856129743274836159".parse().unwrap()
}

/// The definition, spelled out: the smallest of all 3,359,232 arrangements, with digits named as they come.
fn brute_force(grid: &Grid) -> Grid {
    let threes = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order =
        |n: usize, line: usize| 3 * threes[n / 216][line / 3] + threes[n / 6usize.pow(line as u32 / 3) % 6][line % 3];
    let orders: Vec<[usize; 9]> = (0..1296).map(|n| array::from_fn(|line| order(n, line))).collect();
    let mut best = [9; 81];
    for (row_step, column_step) in [(9, 1), (1, 9)] {
        for rows in &orders {
            for columns in &orders {
                let (mut names, mut named) = ([0; 10], 0);
                let mut cell = |index: usize| {
                    let digit =
                        usize::from(grid.digits()[rows[index / 9] * row_step + columns[index % 9] * column_step]);
                    if digit != 0 && names[digit] == 0 {
                        named += 1;
                        names[digit] = named;
                    }
                    names[digit]
                };
                if (0..81).map(&mut cell).lt(best) {
                    best = array::from_fn(cell);
                }
            }
        }
    }
    Grid::from_digits(best).unwrap()
}

/// Grids on which very many arrangements tie.
fn symmetric_grids() -> [Grid; 11] {
    [
        grid_of(|row, column| (row * 3 + row / 3 + column) % 9 + 1),
        grid_of(|row, column| (row + column / 3) % 3 * 3 + (row / 3 + column) % 3 + 1),
        grid_of(|row, column| if row == column { row + 1 } else { 0 }),
        grid_of(|row, column| if row == column { 4 } else { 7 }),
        grid_of(|row, column| if row < 3 && column < 3 { row * 3 + column + 1 } else { 0 }),
        grid_of(|row, column| if row == 4 { column + 1 } else { 0 }),
        grid_of(|row, _| row + 1),
        grid_of(|row, column| row / 3 * 3 + column / 3 + 1),
        grid_of(|row, column| row % 3 * 3 + column % 3 + 1),
        grid_of(|row, column| (row + column) % 9 + 1),
        grid_of(|row, column| column / 3 * 3 + (row + column) % 3 + 1),
    ]
}

/// `full` with anything from none to all of its cells blanked.
fn thinned(full: impl Strategy<Value = Grid>) -> impl Strategy<Value = Grid> {
    let turns = Just((0..81).collect::<Vec<usize>>()).prop_shuffle();
    (full, turns, 0..=81usize).prop_map(|(full, turns, clues)| {
        grid_of(|row, column| if turns[row * 9 + column] < clues { full.digits()[row * 9 + column].into() } else { 0 })
    })
}

fn sound_grids() -> impl Strategy<Value = Grid> {
    thinned(prop::sample::select(vec![solution(), symmetric_grids()[0], symmetric_grids()[1]]))
}

fn clashing_grids() -> impl Strategy<Value = Grid> {
    let noise = (1..=9usize).prop_flat_map(|digits| prop::collection::vec(1..=digits, 81));
    let noise = noise.prop_map(|cells| grid_of(|row, column| cells[row * 9 + column]));
    let one_slip = (sound_grids(), 0..81usize, 1..=9u8).prop_map(|(grid, cell, digit)| {
        let mut digits = *grid.digits();
        digits[cell] = digit;
        Grid::from_digits(digits).unwrap()
    });
    prop_oneof![thinned(noise), thinned(prop::sample::select(symmetric_grids().to_vec())), one_slip]
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

fn assert_disguise_changes_nothing(grid: &Grid, seed: u64) {
    let (form, disguised) = (grid.canonical(), Symmetry::random(seed, 0).apply(grid));
    assert_eq!(disguised.canonical(), form, "{grid}");
    assert_eq!(form.canonical(), form, "{grid}");
    assert_eq!(form.clue_count(), grid.clue_count(), "{grid}");
    assert!(form <= *grid && form <= disguised, "{grid}");
}

#[test]
fn canonical_form_matches_the_known_answers() {
    let rows: Vec<_> = include_str!("samples/minlex.csv").lines().skip(1).collect();
    assert_eq!(rows.len(), 197);
    for row in rows {
        let (puzzle, minlex) = row.split_once(',').unwrap();
        assert_eq!(puzzle.parse::<Grid>().unwrap().canonical(), minlex.parse().unwrap(), "{puzzle}");
    }
}

#[test]
fn uniform_grids_become_blanks_or_ones() {
    assert_eq!(Grid::EMPTY.canonical(), Grid::EMPTY);
    assert_eq!(grid_of(|_, _| 7).canonical(), grid_of(|_, _| 1));
}

#[test]
fn a_lone_clue_or_odd_digit_goes_last() {
    for cell in 0..81 {
        let with = |odd, rest, cell| grid_of(|row, column| if row * 9 + column == cell { odd } else { rest });
        assert_eq!(with(5, 0, cell).canonical(), with(1, 0, 80));
        assert_eq!(with(5, 8, cell).canonical(), with(2, 1, 80));
    }
}

#[test]
fn symmetric_grids_match_brute_force() {
    for (index, grid) in (0..).zip(symmetric_grids()) {
        assert_eq!(Symmetry::random(2, index).apply(&grid).canonical(), brute_force(&grid), "{grid}");
    }
}

#[test]
fn solved_grids_have_one_form_in_any_disguise_and_match_brute_force() {
    let puzzles = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/data/medium.txt")).unwrap();
    for (puzzle, seed) in puzzles.lines().zip(0..) {
        let solved = *sudolane::solve(&puzzle.parse().unwrap()).solution().unwrap();
        assert_disguise_changes_nothing(&solved, seed);
        if seed < 8 {
            assert_eq!(solved.canonical(), brute_force(&solved), "{solved}");
        }
    }
}

#[test]
#[ignore = "needs SUDOLANE_CORPORA"]
fn the_17_clue_puzzles_are_all_different() {
    let path = common::corpus("speed/clue17.txt");
    let text = fs::read_to_string(path).unwrap();
    let forms: HashSet<_> = text.lines().skip(1).map(|line| line.parse::<Grid>().unwrap().canonical()).collect();
    assert_eq!(forms.len(), 49_151);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn random_grids_match_brute_force(grid in prop_oneof![sound_grids(), clashing_grids()]) {
        prop_assert_eq!(grid.canonical(), brute_force(&grid));
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_sound_grid_has_one_form_in_any_disguise(grid in sound_grids(), seed: u64) {
        assert_disguise_changes_nothing(&grid, seed);
    }

    #[test]
    fn a_clashing_grid_has_one_form_in_any_disguise(grid in clashing_grids(), seed: u64) {
        assert_disguise_changes_nothing(&grid, seed);
    }

    #[test]
    fn a_symmetry_maps_solutions_to_solutions(puzzle in thinned(Just(solution())), seed: u64, index: u64) {
        let symmetry = Symmetry::random(seed, index);
        prop_assert!(symmetry.apply(&solution()).solves(&symmetry.apply(&puzzle)));
        prop_assert_eq!(symmetry.apply(&puzzle).clue_count(), puzzle.clue_count());
    }
}

#[test]
fn random_symmetries_reach_every_image_of_two_clues_in_a_row() {
    let pair = grid_of(|row, column| if row == 0 && column < 2 { column + 1 } else { 0 });
    let images: HashSet<_> = (0..200_000).map(|index| Symmetry::random(3, index).apply(&pair)).collect();
    // Any cell, one of the four that share a box and a line with it, and two digits; the order does not count.
    assert_eq!(images.len(), 81 * 4 * 9 * 8 / 2);
}

/// Seeded datasets must come out the same in every release.
#[test]
fn random_symmetries_never_change() {
    let image = |seed, index| Symmetry::random(seed, index).apply(&solution()).to_string();
    assert_eq!(
        [image(0, 0), image(42, 7)],
        [
            "391482576487653291256971384612895437873264159945317628564739812738126945129548763",
            "315269487496837215278451936724513869961784352853692174582146793149375628637928541"
        ]
    );
}

#[test]
fn copies_reach_every_image_of_two_clues_in_a_row_about_equally_often() {
    let grid: Grid = format!("12{}", ".".repeat(79)).parse().unwrap();
    // Two digits in order, in two cells that share a box and a line.
    let images = 9 * 8 * 54 * 3;
    let mut counts = std::collections::HashMap::new();
    for copy in 1..=40 * images {
        *counts.entry(Symmetry::for_copy(3, &grid, copy).apply(&grid)).or_insert(0) += 1;
    }
    assert_eq!(counts.len() as u64, images);
    assert!(counts.values().all(|count| (10..=80).contains(count)));
}

#[test]
fn copies_never_change() {
    let copy = |seed, copy| Symmetry::for_copy(seed, &solution(), copy).apply(&solution()).to_string();
    assert_eq!(copy(5, 0), solution().to_string());
    assert_eq!(
        [copy(0, 1), copy(42, 7)],
        [
            "965274318314568729827139645796425831482713956531986472279641583158397264643852197",
            "826194735915327684374586291537648129691235478482719356748963512163852947259471863"
        ]
    );
}
