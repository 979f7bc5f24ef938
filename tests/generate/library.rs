//! Puzzles are checked with the scalar solver, which shares no code with the lane solver.

use std::{
    collections::HashSet,
    ops::Range,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use serde_json::json;
use sudolane::{
    Bitmask, ErrorKind, Grid, InstructionSet, Lanes, Limits, Solver, Span, Status, Workers,
    depth::depth,
    generate::{Minimize, Options, Pattern, Puzzle, generate, minimize},
    rate::{Difficulty, Rating, rate},
};

pub type Move = fn(usize, usize) -> (usize, usize);

const LEFT_RIGHT: Move = |r, c| (r, 8 - c);
const TOP_BOTTOM: Move = |r, c| (8 - r, c);
const DIAGONAL: Move = |r, c| (c, r);
const ANTIDIAGONAL: Move = |r, c| (8 - c, 8 - r);

/// Each pattern, and moves that generate its symmetries.
const PATTERNS: [(Pattern, &[Move]); 10] = [
    (Pattern::None, &[]),
    (Pattern::Rotate180, &[|r, c| (8 - r, 8 - c)]),
    (Pattern::Rotate90, &[|r, c| (c, 8 - r)]),
    (Pattern::Mirror, &[LEFT_RIGHT]),
    (Pattern::Flip, &[TOP_BOTTOM]),
    (Pattern::Diagonal, &[DIAGONAL]),
    (Pattern::Antidiagonal, &[ANTIDIAGONAL]),
    (Pattern::BothMirrors, &[LEFT_RIGHT, TOP_BOTTOM]),
    (Pattern::BothDiagonals, &[DIAGONAL, ANTIDIAGONAL]),
    (Pattern::Dihedral, &[LEFT_RIGHT, DIAGONAL]),
];

fn rating(text: &str) -> Rating {
    text.parse().unwrap()
}

/// Options as Python or a checkpoint gives them.
pub fn asked(options: serde_json::Value) -> Options {
    serde_json::from_value(options).unwrap()
}

pub fn made(options: &Options, indices: Range<u64>) -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
    generate(options, indices.clone(), &mut puzzles, || false).unwrap();
    assert_eq!(puzzles.len(), indices.count());
    puzzles
}

/// The first `count` puzzles, each checked to have its solution and no other.
fn sound(options: &Options, count: u64) -> Vec<Grid> {
    made(options, 0..count).iter().map(assert_sound).collect()
}

fn assert_sound(each: &Puzzle) -> Grid {
    let outcome = Bitmask.solve(each.puzzle(), Limits::default());
    assert_eq!((outcome.status(), outcome.solution()), (Status::Unique, Some(each.solution())), "{}", each.puzzle());
    *each.puzzle()
}

/// The cell and all that the moves take it to.
fn orbit(cell: usize, moves: &[Move]) -> Vec<usize> {
    let mut orbit = vec![cell];
    let mut done = 0;
    while let Some(&cell) = orbit.get(done) {
        for (r, c) in moves.iter().map(|step| step(cell / 9, cell % 9)) {
            if !orbit.contains(&(r * 9 + c)) {
                orbit.push(r * 9 + c);
            }
        }
        done += 1;
    }
    orbit
}

fn clues(puzzle: &Grid) -> impl Iterator<Item = usize> {
    (0..81).filter(|&cell| puzzle.digits()[cell] != 0)
}

fn assert_symmetric(puzzle: &Grid, moves: &[Move]) {
    assert!(clues(puzzle).flat_map(|cell| orbit(cell, moves)).all(|cell| puzzle.digits()[cell] != 0), "{puzzle}");
}

pub fn assert_minimal(puzzle: &Grid, moves: &[Move]) {
    for cell in clues(puzzle) {
        let mut digits = *puzzle.digits();
        orbit(cell, moves).into_iter().for_each(|cell| digits[cell] = 0);
        let outcome = Bitmask.solve(&Grid::from_digits(digits).unwrap(), Limits::default());
        assert_eq!(outcome.status(), Status::Multiple, "{puzzle} does not need cell {cell}");
    }
}

fn difficulties(puzzles: &[Grid]) -> Vec<Difficulty> {
    puzzles.iter().map(|puzzle| rate(puzzle).unwrap()).collect()
}

/// Each puzzle's minimal form, or its status.
fn minimized(puzzles: &[Grid], seed: u64) -> Vec<Result<Grid, Status>> {
    let mut options = Minimize::default();
    options.seed = seed;
    let found = minimize(puzzles, &options, Workers::default()).unwrap();
    let result = |(row, &status)| match status {
        Status::Unique => Ok(found.puzzles.grid(row).to_classic().unwrap()),
        _ => Err(status),
    };
    found.statuses.iter().enumerate().map(result).collect()
}

/// Requests that between them take every path: plain draws, repeated draws, and a climb for each kind of goal.
fn assorted_requests() -> [(Options, u64); 7] {
    [
        (Options::new(1), 100),
        (Options::new(2).clues(28..=40).pattern(Pattern::Rotate180), 50),
        (asked(json!({"seed": 3, "rating": "4.2..7.4"})), 10),
        (Options::new(4).clues(20..=20), 3),
        (asked(json!({"seed": 5, "effort": "9.."})), 3),
        (asked(json!({"seed": 6, "clues": 50, "rating": "4.0..4.4"})), 3),
        (asked(json!({"seed": 7, "symmetry": "mirror", "effort": "8.."})), 3),
    ]
}

#[test]
fn puzzles_are_unique_and_minimal_by_default() {
    sound(&Options::new(11), 200).iter().for_each(|puzzle| assert_minimal(puzzle, &[]));
}

#[test]
fn symmetric_puzzles_need_each_of_their_orbits() {
    for (pattern, moves) in PATTERNS {
        for puzzle in sound(&Options::new(12).pattern(pattern), 12) {
            assert_symmetric(&puzzle, moves);
            assert_minimal(&puzzle, moves);
        }
    }
}

#[test]
fn a_count_of_clues_is_met_exactly() {
    for count in [19, 21, 23, 26, 40, 64, 80] {
        let puzzles = sound(&Options::new(13).clues(count..=count), if count < 20 { 1 } else { 10 });
        assert!(puzzles.iter().all(|puzzle| puzzle.clue_count() == count), "{count}");
    }
    for (pattern, moves) in PATTERNS {
        for count in [25, 32, 77] {
            for puzzle in sound(&Options::new(14).pattern(pattern).clues(count..=count), 3) {
                assert_eq!(puzzle.clue_count(), count, "{pattern}");
                assert_symmetric(&puzzle, moves);
            }
        }
    }
}

#[test]
fn a_range_of_clues_is_covered_evenly() {
    let puzzles = sound(&Options::new(15).clues(30..34), 400);
    let tally = [30, 31, 32, 33].map(|count| puzzles.iter().filter(|puzzle| puzzle.clue_count() == count).count());
    assert_eq!(tally.iter().sum::<usize>(), 400);
    assert!(tally.iter().all(|tally| (65..135).contains(tally)), "{tally:?}");
}

#[test]
fn ratings_lie_in_the_band() {
    for (low, high) in [("1.2", "1.2"), ("2.6", "3.0"), ("3.2", "3.2"), ("4.5", "6.2"), ("7.5", "8.5")] {
        let band = rating(low)..=rating(high);
        let puzzles = sound(&asked(json!({"seed": 16, "rating": [low, high]})), 6);
        assert!(difficulties(&puzzles).iter().all(|found| band.contains(&found.rating())), "{low}..{high}");
        puzzles.iter().for_each(|puzzle| assert_minimal(puzzle, &[]));
    }
}

#[test]
fn every_rating_that_occurs_can_be_asked_for() {
    let puzzles = [made(&Options::new(17), 0..600), made(&Options::new(17).clues(..), 0..200)].concat();
    let puzzles: Vec<_> = puzzles.iter().map(|each| *each.puzzle()).collect();
    for found in difficulties(&puzzles).iter().map(|found| found.rating()) {
        asked(json!({"clues": "..", "rating": found})).validate().unwrap();
    }
}

/// Published puzzles with an effort of 12 to 20 take `lanes` about 7 guesses.
#[test]
fn effort_comes_with_hardness_for_a_solver_that_the_search_never_saw() {
    let hard = sound(&asked(json!({"seed": 18, "effort": "12.."})), 6);
    assert!(difficulties(&hard).iter().all(|found| found.effort() >= 12));
    for (i, puzzle) in hard.iter().enumerate() {
        assert_minimal(puzzle, &[]);
        for other in &hard[..i] {
            assert!(clues(puzzle).filter(|&cell| puzzle.digits()[cell] == other.digits()[cell]).count() < 8);
        }
    }
    let guesses: u64 = hard.iter().map(|puzzle| Lanes::default().solve(puzzle, Limits::default()).guesses()).sum();
    assert!(guesses >= 7 * 6 / 2, "{guesses}");
}

#[test]
fn depths_lie_in_the_range() {
    for (wanted, count) in [(0, 20), (1, 20), (2, 2)] {
        let puzzles = sound(&asked(json!({"seed": 26, "depth": wanted})), count);
        assert!(depth(&puzzles[..], Workers::default()).unwrap().iter().all(|&found| found == Ok(wanted)));
    }
}

#[test]
fn all_the_options_hold_together() {
    let options =
        json!({"seed": 19, "clues": [24, 27], "symmetry": "180", "rating": "7..", "effort": "6..", "depth": 1});
    let puzzles = sound(&asked(options), 4);
    for (puzzle, found) in puzzles.iter().zip(difficulties(&puzzles)) {
        assert_symmetric(puzzle, PATTERNS[1].1);
        assert!((24..=27).contains(&puzzle.clue_count()) && found.rating() >= rating("7.0") && found.effort() >= 6);
    }
}

/// The last puzzle of each request, then a minimal form of a grid. If this fails, undo the change.
#[test]
fn seeded_output_never_changes() {
    let last = |(options, count): (Options, u64)| *made(&options, count - 1..count)[0].puzzle();
    let full = *made(&Options::new(8), 0..1)[0].solution();
    let puzzles = assorted_requests().map(last).into_iter().chain(minimized(&[full], 0)[0]);
    let lines: String = puzzles.map(|puzzle| format!("{puzzle}\n")).collect();
    assert_eq!(lines, include_str!("generated.txt"));
}

#[test]
fn each_set_of_options_has_its_own_solutions() {
    let requests = [
        json!({}),
        json!({"clues": "45..50"}),
        json!({"clues": "45..51"}),
        json!({"symmetry": "mirror"}),
        json!({"rating": "easy"}),
        json!({"technique": "naked single"}),
        json!({"effort": "..1"}),
        json!({"depth": "..1"}),
        json!({"stream": "batches"}),
    ];
    let puzzles: Vec<_> = requests.into_iter().flat_map(|options| made(&asked(options), 0..10)).collect();
    assert_eq!(puzzles.iter().map(Puzzle::solution).collect::<HashSet<_>>().len(), puzzles.len());
    let same = json!({"size": 9, "box": "3x3", "symmetry": "none", "patience": 2});
    assert_eq!(made(&asked(same), 0..10), puzzles[..10]);
}

#[test]
fn a_puzzle_depends_on_its_index_and_not_on_how_it_is_made() {
    for (mut options, count) in assorted_requests() {
        let made_by = |options: &Options, start, workers: Workers<'_>| {
            let mut puzzles = Vec::new();
            generate(options, start..count, &mut puzzles, workers).unwrap();
            puzzles
        };
        let expected = made_by(&options, 0, Workers::default().threads(1));
        assert_eq!(made_by(&options, 0, Workers::default().threads(8)), expected);
        options.patience = 3.0;
        for simd in InstructionSet::available() {
            let start = count * 2 / 3;
            assert_eq!(made_by(&options, start, Workers::default().simd(simd)), expected[start as usize..], "{simd}");
        }
    }
}

#[test]
fn the_last_indices_and_empty_ranges_work() {
    made(&Options::new(20), u64::MAX - 3..u64::MAX).iter().for_each(|each| _ = assert_sound(each));
    assert_eq!(made(&Options::new(20), 7..7), []);
}

#[test]
fn no_two_seeds_or_indices_share_a_grid_even_in_disguise() {
    let puzzles = (0..6).flat_map(|seed| made(&Options::new(seed).clues(80..), 0..20));
    assert_eq!(puzzles.map(|each| each.solution().canonical()).collect::<HashSet<_>>().len(), 120);
}

/// A band is *pure* if its three boxes have the same three row triples. Of the 56 ways to deal the first box's rows
/// out to the second, two are, and each has as many orders as any other: so 1 band in 28 is, and slightly more of those
/// in full grids. Shuffles of one pattern give all or none.
#[test]
fn solution_grids_have_the_statistics_of_uniform_ones() {
    const GRIDS: usize = 6000;
    let (mut pure_bands, mut tally) = (0, [[0.0_f64; 9]; 81]);
    for each in made(&Options::new(21).clues(80..), 0..GRIDS as u64) {
        let digits = each.solution().digits();
        let triple = |start: usize| digits[start..start + 3].iter().fold(0, |set, digit| set | 1 << digit);
        pure_bands +=
            [0, 27, 54].iter().filter(|&&top| [12, 21].map(|at| triple(top + at)).contains(&triple(top))).count();
        digits.iter().zip(&mut tally).for_each(|(&digit, tally)| tally[usize::from(digit - 1)] += 1.0);
    }
    let share = pure_bands as f64 / (3 * GRIDS) as f64;
    assert!((0.031..0.043).contains(&share), "{share}");
    // Each of the 729 counts is binomial, so this is near 648, give or take about 40.
    let expected = GRIDS as f64 / 9.0;
    let chi_square: f64 = tally.as_flattened().iter().map(|count| (count - expected).powi(2) / expected).sum();
    assert!((480.0..820.0).contains(&chi_square), "{chi_square}");
}

#[test]
#[expect(clippy::reversed_empty_ranges, reason = "it is to be refused")]
fn impossible_requests_are_refused_with_the_cause() {
    let any = || Options::new(0);
    let with = |change: fn(&mut Options)| {
        let mut options = any();
        change(&mut options);
        options
    };
    for (options, cause) in [
        (any().clues(16..=16), "fewer than 17 clues"),
        (any().clues(..=16), "fewer than 17 clues"),
        (any().clues(81..), "at most 80 clues"),
        (any().clues(40..=30), "40..30 is empty"),
        (any().clues(30..=31).pattern(Pattern::Rotate90), "cannot have 30..31 clues. Try 29 or 32."),
        (with(|options| options.rating = Some(Span::of(rating("5")..=rating("3")))), "5.0..3.0 is empty"),
        (asked(json!({"rating": "6.3..6.4"})), "Try 6.2 or 6.5."),
        (asked(json!({"rating": "..1.1"})), "at least 54 clues"),
        (asked(json!({"depth": 4})), "depth above 3"),
        (with(|options| options.effort = Some(Span::of(5..3))), "is empty"),
        (with(|options| options.patience = 0.0), "above 0"),
        (with(|options| options.patience = f64::NAN), "above 0"),
    ] {
        let error = generate(&options, 0..1, &mut Vec::new(), || false).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Usage);
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn giving_up_is_repeatable_keeps_what_was_found_and_shows_the_nearest() {
    let options = Options::new(22).clues(20..=20);
    let attempt = |threads| {
        let mut puzzles = Vec::new();
        let hasty = asked(json!({"seed": 22, "clues": 20, "patience": 0.001}));
        let error = generate(&hasty, 0..u64::MAX, &mut puzzles, Workers::default().threads(threads)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::GaveUp);
        (puzzles, error.to_string())
    };
    let (puzzles, message) = attempt(1);
    assert_eq!(attempt(4), (puzzles.clone(), message.clone()));
    assert!(!puzzles.is_empty());
    assert_eq!(puzzles, made(&options, 0..puzzles.len() as u64));

    let nearest: Grid = message.rsplit(' ').next().unwrap().parse().unwrap();
    assert_eq!(Bitmask.solve(&nearest, Limits::default()).status(), Status::Unique);
    assert!(message.starts_with(&format!("gave up on puzzle {}:", puzzles.len())), "{message}");
    assert!(message.contains(&format!("nearest found has {} clues", nearest.clue_count())), "{message}");
}

#[test]
fn cancelling_stops_endless_work() {
    for options in [Options::new(23), asked(json!({"effort": u64::MAX, "patience": 1e99}))] {
        let (asked, mut puzzles) = (AtomicUsize::new(0), Vec::new());
        let limit = if options == Options::new(23) { 3 } else { 40 };
        let error = generate(&options, 0..u64::MAX, &mut puzzles, || asked.fetch_add(1, Relaxed) >= limit).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Interrupted);
        assert_eq!(puzzles, made(&options, 0..puzzles.len() as u64));
    }
    assert_eq!(minimize(&[Grid::EMPTY][..], &Minimize::default(), || true).unwrap_err().kind(), ErrorKind::Interrupted);
}

#[test]
fn patterns_parse_from_their_usual_names() {
    for (pattern, _) in PATTERNS {
        assert_eq!(pattern.to_string().parse::<Pattern>().unwrap(), pattern);
    }
    assert_eq!("Half Turn".parse::<Pattern>().unwrap(), Pattern::Rotate180);
    assert!("spiral".parse::<Pattern>().unwrap_err().to_string().contains("rotate180"));
}

#[test]
fn minimizing_leaves_only_needed_clues_of_the_original() {
    let originals = made(&Options::new(24).clues(..), 0..80);
    let grids: Vec<_> = originals.iter().map(|each| *each.puzzle()).collect();
    for (original, minimal) in originals.iter().zip(minimized(&grids, 0)) {
        let minimal = minimal.unwrap();
        let outcome = Bitmask.solve(&minimal, Limits::default());
        assert_eq!((outcome.status(), outcome.solution()), (Status::Unique, Some(original.solution())));
        assert_minimal(&minimal, &[]);
        assert!(clues(&minimal).all(|cell| original.puzzle().digits()[cell] != 0));
        assert_eq!(minimized(&[*original.puzzle(), minimal], 0), [Ok(minimal); 2]);
    }
    assert_ne!(minimized(&grids, 1), minimized(&grids, 0));
}

#[test]
fn minimizing_gives_a_bad_puzzle_its_status_in_its_place() {
    let good = *made(&Options::new(25), 0..1)[0].puzzle();
    let results = minimized(&[Grid::from_digits([1; 81]).unwrap(), good, Grid::EMPTY, good], 0);
    assert_eq!(results, [Err(Status::Unsolvable), Ok(good), Err(Status::Multiple), Ok(good)]);
}
