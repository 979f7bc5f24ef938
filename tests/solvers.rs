//! The four solvers, against each other and against published answers.
//!
//! In `samples/edge_cases.csv`, two grids are Peter Norvig's, one is tarek's tarx0134, and one is Wikipedia's example
//! against brute force. Those of `samples/cliffs.csv` were found by hill-climbing against an earlier lane solver.

mod common;

use std::{array, collections::BTreeSet, fs, ops::ControlFlow};

use proptest::{
    prelude::*,
    test_runner::{RngAlgorithm, RngSeed, TestRng},
};
use sudolane::{Bitmask, Grid, InstructionSet, Lanes, Limits, Naive, Outcome, Singles, Solver, Status, Symmetry};

/// A lone search takes some 15,000 instructions a guess, so this is well within 50 ms.
const GUESSES_IN_A_CLIFF: u64 = 4000;

const SOLUTION: &str = "693784512487512936125963874932651487568247391741398625319475268856129743274836159";
/// tarek's tarx0134.
const HARD: &str = "........8..3...4...9..2..6.....79.......612...6.5.2.7...8...5...1.....2.4.5.....3";

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

fn every_lanes() -> impl Iterator<Item = Lanes> {
    InstructionSet::available().into_iter().map(Lanes::new)
}

/// Starts from stale outcomes, as a caller who recycles the buffer does.
fn solve_all(solver: &mut impl Solver, puzzles: &[Grid], limits: Limits) -> Vec<Outcome> {
    let mut outcomes = vec![Outcome::new(Status::Multiple, grid(SOLUTION), 99); puzzles.len()];
    solver.solve_batch(puzzles, limits, &mut outcomes);
    outcomes
}

fn count_all(lanes: &mut Lanes, puzzles: &[Grid], limit: u64) -> Vec<u64> {
    let mut counts = vec![Some(99); puzzles.len()];
    lanes.count_all(puzzles, limit, None, &mut counts, || false).unwrap();
    counts.into_iter().map(Option::unwrap).collect()
}

fn for_each_solution(lanes: &mut Lanes, puzzle: &Grid, mut visit: impl FnMut(&Grid) -> ControlFlow<()>) {
    let visit = |digits: &[u8]| visit(&Grid::from_digits(digits.try_into().unwrap()).unwrap());
    lanes.list_solutions(&[*puzzle][..], 0, visit, || false).unwrap();
}

/// Up to `limit` solutions, each checked, and none twice.
fn list(lanes: &mut Lanes, puzzle: &Grid, limit: usize) -> BTreeSet<Grid> {
    let mut solutions = BTreeSet::new();
    for_each_solution(lanes, puzzle, |solution| {
        assert!(solution.solves(puzzle) && solutions.insert(*solution), "{solution} for {puzzle}");
        if solutions.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    solutions
}

fn answer(outcome: &Outcome) -> (Status, Option<Grid>) {
    (outcome.status(), outcome.solution().copied())
}

/// The last three columns of a sample file: the puzzle, its status, and its solution if it has one.
fn samples(table: &str) -> impl Iterator<Item = (Grid, &str, Option<Grid>)> {
    table.lines().skip(1).map(|line| {
        let fields: Vec<_> = line.rsplit(',').collect();
        (grid(fields[2]), fields[1], fields[0].parse().ok())
    })
}

fn cliffs() -> impl Iterator<Item = (Grid, &'static str, Option<Grid>)> {
    samples(include_str!("samples/cliffs.csv"))
}

struct Dealer(TestRng);

impl Dealer {
    fn new(seed: u8) -> Dealer {
        Dealer(TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn disguise(&mut self, grid: &Grid) -> Grid {
        Symmetry::random(self.0.next_u64(), 0).apply(grid)
    }

    /// Clues that do not clash, and that need not have a solution.
    fn sparse(&mut self, mut clues: usize) -> Grid {
        let (mut digits, mut used) = ([0; 81], [[false; 9]; 27]);
        while clues > 0 {
            let (cell, digit) = (self.below(81), self.below(9));
            let units = [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
            if digits[cell] == 0 && units.iter().all(|&unit| !used[unit][digit]) {
                units.iter().for_each(|&unit| used[unit][digit] = true);
                digits[cell] = digit as u8 + 1;
                clues -= 1;
            }
        }
        Grid::from_digits(digits).unwrap()
    }

    /// About this many cells of a full grid.
    fn part_of_a_solution(&mut self, clues: usize) -> Grid {
        let full = self.disguise(&grid(SOLUTION));
        Grid::from_digits(full.digits().map(|digit| if self.below(81) < clues { digit } else { 0 })).unwrap()
    }

    fn overwrite_a_cell(&mut self, grid: &Grid) -> Grid {
        let mut digits = *grid.digits();
        digits[self.below(81)] = self.below(10) as u8;
        Grid::from_digits(digits).unwrap()
    }

    /// Unique, ambiguous, unsolvable, clashing, full and nearly empty grids, easy and hard.
    fn mixture(&mut self, len: usize) -> Vec<Grid> {
        let deal = |_| {
            let spread = self.below(12);
            let grid = match self.below(7) {
                0 => self.sparse(spread),
                1 => self.sparse(18 + spread),
                2 | 3 => self.part_of_a_solution(26 + spread),
                4 | 5 => self.part_of_a_solution(37 + 4 * spread),
                _ => self.disguise(&grid(HARD)),
            };
            if self.below(3) == 0 { self.overwrite_a_cell(&grid) } else { grid }
        };
        (0..len).map(deal).collect()
    }
}

#[test]
fn solvers_agree_on_every_kind_of_grid() {
    let puzzles = Dealer::new(1).mixture(1000);
    let expected = solve_all(&mut Lanes::default(), &puzzles, Limits::default());
    for status in [Status::Unique, Status::Multiple, Status::Unsolvable] {
        assert!(expected.iter().filter(|outcome| outcome.status() == status).count() > 100, "too few are {status}");
    }
    let capped = Limits::default().max_guesses(20_000);
    let others = [
        solve_all(&mut Bitmask, &puzzles, capped),
        solve_all(&mut Naive, &puzzles, capped),
        solve_all(&mut Singles, &puzzles, capped),
    ];
    for (outcomes, at_least) in others.iter().zip([980, 700, 200]) {
        let decided: Vec<_> = (0..puzzles.len()).filter(|&i| outcomes[i].status() != Status::Undecided).collect();
        assert!(decided.len() >= at_least, "only {} were decided", decided.len());
        for i in decided {
            assert_eq!(answer(&outcomes[i]), answer(&expected[i]), "{}", puzzles[i]);
        }
    }
}

/// Sizes on both sides of a quarter, one and two vectors of each width.
fn batch_sizes() -> impl Strategy<Value = usize> {
    prop::sample::select(vec![0, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 129])
}

fn any_limits() -> impl Strategy<Value = Limits> {
    (prop::bool::weighted(0.25), prop::option::of(0..100u64))
        .prop_map(|(first, max_guesses)| Limits::default().first(first).max_guesses(max_guesses))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn outcomes_depend_on_neither_batch_nor_instruction_set(seed: u8, len in batch_sizes(), limits in any_limits()) {
        let puzzles = Dealer::new(seed).mixture(len);
        let mut widest = Lanes::default();
        let one_by_one: Vec<_> = puzzles.iter().map(|puzzle| widest.solve(puzzle, limits)).collect();
        for mut lanes in every_lanes() {
            prop_assert_eq!(&solve_all(&mut lanes, &puzzles, limits), &one_by_one, "{:?}", lanes);
        }
    }
}

fn check_limits(solver: &mut impl Solver, puzzles: &[Grid]) {
    let (capped, mut to_first, mut to_end) = (Limits::default().max_guesses(5000), 0, 0);
    for (puzzle, full) in puzzles.iter().zip(solve_all(solver, puzzles, capped)) {
        if full.status() == Status::Undecided {
            continue;
        }
        let first = solver.solve(puzzle, capped.first(true));
        assert_eq!(first.status(), if full.solution().is_some() { Status::Solved } else { Status::Unsolvable });
        assert!(first.solution().is_none_or(|solution| solution.solves(puzzle)), "{puzzle}");
        (to_first, to_end) = (to_first + first.guesses(), to_end + full.guesses());

        for (limits, outcome) in [(capped, full), (capped.first(true), first)] {
            assert_eq!(solver.solve(puzzle, limits.max_guesses(outcome.guesses())), outcome, "{puzzle}");
            if let Some(too_few) = outcome.guesses().checked_sub(1) {
                let given_up = Outcome::new(Status::Undecided, Grid::EMPTY, too_few);
                assert_eq!(solver.solve(puzzle, limits.max_guesses(too_few)), given_up, "{puzzle}");
            }
        }
    }
    assert!(to_first < to_end || to_end == 0, "{to_first} guesses to the first solutions, and {to_end} to the end");
}

#[test]
fn first_stops_early_and_the_guess_limit_is_exact() {
    let mut puzzles = Dealer::new(2).mixture(150);
    check_limits(&mut Bitmask, &puzzles);
    check_limits(&mut Naive, &puzzles);
    check_limits(&mut Singles, &puzzles);
    puzzles.extend(cliffs().map(|(puzzle, ..)| puzzle));
    check_limits(&mut Lanes::default(), &puzzles);
}

#[test]
fn singles_stops_where_no_cell_is_forced() {
    assert_eq!(Singles.solve(&grid(HARD), Limits::default()), Outcome::new(Status::Undecided, Grid::EMPTY, 0));
}

#[test]
fn edge_cases_and_cliffs_give_their_expected_lines() {
    let cases: Vec<_> = samples(include_str!("samples/edge_cases.csv")).chain(cliffs()).collect();
    let puzzles: Vec<_> = cases.iter().map(|case| case.0).collect();
    let alone: Vec<_> = puzzles.iter().map(|puzzle| Lanes::default().solve(puzzle, Limits::default())).collect();
    for ((puzzle, status, solution), outcome) in cases.iter().zip(&alone) {
        assert_eq!((outcome.status().name(), outcome.solution()), (*status, solution.as_ref()), "{puzzle}");
        assert!(outcome.guesses() < GUESSES_IN_A_CLIFF, "{puzzle} took {} guesses", outcome.guesses());
    }
    for mut lanes in every_lanes() {
        assert_eq!(solve_all(&mut lanes, &puzzles, Limits::default()), alone, "{lanes:?}");
    }
}

#[test]
fn no_symmetry_brings_a_cliff_back() {
    let mut lanes = Lanes::default();
    for (cliff, status, solution) in cliffs() {
        let puzzles: [Grid; 64] = array::from_fn(|i| Symmetry::random(3, i as u64).apply(&cliff));
        let limits = Limits::default().max_guesses(GUESSES_IN_A_CLIFF);
        for (puzzle, outcome) in puzzles.iter().zip(solve_all(&mut lanes, &puzzles, limits)) {
            assert_eq!(outcome.status().name(), status, "{puzzle}");
            assert!(outcome.solution().is_none_or(|solution| solution.solves(puzzle)), "{puzzle}");
        }
        assert_eq!(count_all(&mut lanes, &puzzles[..3], 2), [if solution.is_some() { 2 } else { 0 }; 3]);
    }
}

#[test]
fn random_sparse_grids_take_few_guesses() {
    let mut dealer = Dealer::new(4);
    let puzzles: Vec<_> = (0..100_000).map(|i| dealer.sparse(14 + i % 11)).collect();
    let outcomes = solve_all(&mut Lanes::default(), &puzzles, Limits::default().max_guesses(GUESSES_IN_A_CLIFF));
    for (puzzle, outcome) in puzzles.iter().zip(&outcomes) {
        assert!(outcome.solution().map_or(outcome.status() == Status::Unsolvable, |found| found.solves(puzzle)));
    }
    let unsolvable = outcomes.iter().filter(|outcome| outcome.status() == Status::Unsolvable).count();
    assert!((20_000..30_000).contains(&unsolvable), "{unsolvable} are unsolvable");
    assert!(outcomes.iter().map(Outcome::guesses).sum::<u64>() < 40 * 100_000);
}

/// Tries every digit in every blank, with the rules as its only test.
fn count_by_definition(mut digits: [u8; 81]) -> u64 {
    if Grid::from_digits(digits).unwrap().clash().is_some() {
        return 0;
    }
    let Some(blank) = digits.iter().position(|&digit| digit == 0) else { return 1 };
    let with_digit = |digit| {
        digits[blank] = digit;
        count_by_definition(digits)
    };
    (1..=9).map(with_digit).sum()
}

#[test]
fn counts_and_lists_match_the_definition() {
    let mut dealer = Dealer::new(5);
    let mut puzzles: Vec<_> = (0..40).map(|i| dealer.part_of_a_solution(34 + i / 2)).collect();
    puzzles.extend([grid(SOLUTION), grid(&format!("11{}", ".".repeat(79)))]);
    let expected: Vec<_> = puzzles.iter().map(|puzzle| count_by_definition(*puzzle.digits())).collect();
    assert!(expected.iter().any(|&count| count > 20));
    for mut lanes in every_lanes() {
        for limit in [0, 1, 2, 7, u64::MAX] {
            let capped: Vec<_> = expected.iter().map(|&count| count.min(limit)).collect();
            assert_eq!(count_all(&mut lanes, &puzzles, limit), capped, "{lanes:?}");
        }
        for (puzzle, &count) in puzzles.iter().zip(&expected) {
            let solutions = list(&mut lanes, puzzle, usize::MAX);
            assert_eq!(solutions.len() as u64, count, "{puzzle}");
            assert_eq!(solutions.first(), lanes.solve(puzzle, Limits::default()).solution(), "{puzzle}");
        }
    }
}

fn count_by_listing(lanes: &mut Lanes, puzzle: &Grid) -> u64 {
    let mut count = 0;
    for_each_solution(lanes, puzzle, |_| {
        count += 1;
        ControlFlow::Continue(())
    });
    count
}

#[test]
fn large_counts_match_the_lists() {
    let (mut dealer, mut lanes) = (Dealer::new(6), Lanes::default());
    let mut puzzles: Vec<_> = (0..40).map(|i| dealer.part_of_a_solution(24 + i / 4)).collect();
    puzzles.retain(|puzzle| count_all(&mut lanes, &[*puzzle], 30_000)[0] < 30_000);
    let expected: Vec<_> = puzzles.iter().map(|puzzle| count_by_listing(&mut lanes, puzzle)).collect();
    assert!(expected.iter().filter(|&&count| count > 9000).count() >= 2, "{expected:?}");
    for mut lanes in every_lanes() {
        // A lower limit makes for smaller crowds in the breadth-first count.
        for limit in [9000, 30_000, u64::MAX] {
            let capped: Vec<_> = expected.iter().map(|&count| count.min(limit)).collect();
            assert_eq!(count_all(&mut lanes, &puzzles, limit), capped, "{lanes:?}");
        }
    }
}

#[test]
fn a_large_count_gets_off_a_cliff() {
    let mut lanes = Lanes::default();
    for (cliff, ..) in cliffs().filter(|(_, status, _)| *status == "multiple") {
        let mut listed = 0;
        for_each_solution(&mut lanes, &cliff, |_| {
            listed += 1;
            if listed < 9000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let puzzles: [Grid; 4] = array::from_fn(|i| Symmetry::random(7, i as u64).apply(&cliff));
        assert_eq!(count_all(&mut lanes, &puzzles, 9000), [listed; 4], "{cliff}");
    }
}

#[test]
fn counting_and_listing_stop_when_asked() {
    let mut lanes = Lanes::default();
    assert_eq!(count_all(&mut lanes, &[Grid::EMPTY], 5000), [5000]);
    assert_eq!(list(&mut lanes, &Grid::EMPTY, 500).len(), 500);
    assert_eq!(lanes.solve(&grid(HARD), Limits::default()).status(), Status::Unique);
}

#[test]
#[ignore = "needs SUDOLANE_CORPORA"]
fn corpus_counts_are_reproduced() {
    let path = common::corpus("answers/counts.txt");
    let text = fs::read_to_string(path).unwrap();
    let rows: Vec<Vec<_>> = text.lines().map(|line| line.split(':').collect()).collect();
    let puzzles: Vec<_> = rows.iter().map(|row| grid(row[0])).collect();
    let expected: Vec<u64> = rows.iter().map(|row| row[1].parse().unwrap()).collect();
    for mut lanes in every_lanes() {
        assert_eq!(count_all(&mut lanes, &puzzles, u64::MAX), expected);
        for ((puzzle, row), &count) in puzzles.iter().zip(&rows).zip(&expected) {
            let solutions = list(&mut lanes, puzzle, usize::MAX);
            assert_eq!(solutions.len() as u64, count, "{puzzle}");
            assert!(row.get(2).is_none_or(|label| solutions.contains(&grid(label))), "{puzzle}");
        }
    }
}

#[test]
#[ignore = "needs SUDOLANE_CORPORA"]
fn corpus_puzzles_get_their_labels() {
    for name in ["kaggle.csv", "extreme.csv", "clue17.txt", "top1465.txt", "hardest.txt", "ambiguous.txt"] {
        let path = common::corpus(&format!("speed/{name}"));
        let grids_of = |line: &str| line.split(',').filter_map(|field| field.parse().ok()).collect::<Vec<Grid>>();
        let rows: Vec<_> =
            fs::read_to_string(path).unwrap().lines().map(grids_of).filter(|row| !row.is_empty()).collect();
        let puzzles: Vec<_> = rows.iter().map(|row| row[0]).collect();
        assert!(puzzles.len() > 1000);
        for (row, outcome) in rows.iter().zip(solve_all(&mut Lanes::default(), &puzzles, Limits::default())) {
            if name == "ambiguous.txt" {
                assert_eq!(answer(&outcome), answer(&Bitmask.solve(&row[0], Limits::default())), "{}", row[0]);
            } else {
                assert_eq!(outcome.status(), Status::Unique, "{}", row[0]);
            }
            let solution = outcome.solution().unwrap();
            assert!(solution.solves(&row[0]) && row.get(1).is_none_or(|label| label == solution), "{}", row[0]);
        }
    }
}
