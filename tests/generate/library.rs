//! Puzzles are checked with the scalar solver, which shares no code with the lane solver.

use std::{
    collections::HashSet,
    ops::Range,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use sudolane::{
    Bitmask, ErrorKind, Grid, InstructionSet, Limits, Solver, Status,
    generate::{Generator, Options, Pattern, Puzzle, generate, minimize},
    rate::{Difficulty, Rating, rate_batch},
};
use xxhash_rust::xxh3::xxh3_64;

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
    rate_batch(puzzles).into_iter().map(Result::unwrap).collect()
}

fn digest(puzzles: &[Puzzle]) -> u64 {
    xxh3_64(
        puzzles.iter().map(|each| format!("{},{}\n", each.puzzle(), each.solution())).collect::<String>().as_bytes(),
    )
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// Requests that between them take every path: plain draws, repeated draws, and a climb for each kind of goal.
fn assorted_requests() -> [(Options, u64); 7] {
    [
        (Options::new(1), 100),
        (Options::new(2).clues(28..=40).pattern(Pattern::Rotate180), 50),
        (Options::new(3).rating(rating("4.2")..=rating("7.4")), 10),
        (Options::new(4).clues(20..=20), 3),
        (Options::new(5).min_effort(15), 3),
        (Options::new(6).clues(50..=50).rating(rating("4.0")..=rating("4.4")), 3),
        (Options::new(7).pattern(Pattern::Mirror).min_effort(12), 3),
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
    for (low, high) in [("1.2", "1.2"), ("2.6", "3.0"), ("3.2", "3.2"), ("4.5", "6.2"), ("7.5+", "7.5+")] {
        let band = rating(low)..=rating(high);
        let puzzles = sound(&Options::new(16).rating(band.clone()), 6);
        assert!(difficulties(&puzzles).iter().all(|found| band.contains(&found.rating())), "{low}..{high}");
        puzzles.iter().for_each(|puzzle| assert_minimal(puzzle, &[]));
    }
}

#[test]
fn every_rating_that_occurs_can_be_asked_for() {
    let puzzles = [made(&Options::new(17), 0..1500), made(&Options::new(17).clues(..), 0..200)].concat();
    let puzzles: Vec<_> = puzzles.iter().map(|each| *each.puzzle()).collect();
    for found in difficulties(&puzzles).iter().map(|found| found.rating()) {
        Options::new(0).clues(..).rating(found..=found).validate().unwrap();
    }
}

#[test]
fn hard_puzzles_are_minimal_unrelated_and_hard_for_another_solver() {
    let hard = sound(&Options::new(18).min_effort(30), 8);
    assert!(difficulties(&hard).iter().all(|found| found.effort() >= 30));
    for (i, puzzle) in hard.iter().enumerate() {
        assert_minimal(puzzle, &[]);
        for other in &hard[..i] {
            assert!(clues(puzzle).filter(|&cell| puzzle.digits()[cell] == other.digits()[cell]).count() < 8);
        }
    }
    let mean_guesses = |puzzles: &[Grid]| {
        let guesses = puzzles.iter().map(|puzzle| Bitmask.solve(puzzle, Limits::default()).guesses());
        guesses.sum::<u64>() as f64 / puzzles.len() as f64
    };
    assert!(mean_guesses(&hard) > 5.0 * mean_guesses(&sound(&Options::new(18), 200)));
}

#[test]
fn all_the_options_hold_together() {
    let options = Options::new(19).clues(24..=27).pattern(Pattern::Rotate180).rating(rating("7.0")..).min_effort(10);
    let puzzles = sound(&options, 4);
    for (puzzle, found) in puzzles.iter().zip(difficulties(&puzzles)) {
        assert_symmetric(puzzle, PATTERNS[1].1);
        assert!((24..=27).contains(&puzzle.clue_count()) && found.rating() >= rating("7.0") && found.effort() >= 10);
    }
}

/// These are promised for good. If this fails, undo the change: do not record the new values.
#[test]
fn seeded_output_never_changes() {
    assert_eq!(
        made(&Options::new(1), 0..1)[0].puzzle().to_string(),
        "23....5.....9..28..7..4.6.........9...5.6...8..8..9...6....4..35..7...2.3...2..6."
    );
    assert_eq!(
        assorted_requests().map(|(options, count)| digest(&made(&options, 0..count))),
        [
            0x3208b8d244647510,
            0x3909615c7e30925c,
            0xc3fb26c3c38777eb,
            0x4ae78676d3c52637,
            0x19758a4d82544804,
            0x127878a4a54365d7,
            0x67c863e06ff4b081
        ]
    );
    assert_eq!(
        PATTERNS.map(|(pattern, _)| digest(&made(&Options::new(u64::MAX).pattern(pattern), 5..10))),
        [
            0x45c337c98ed9accd,
            0xef21a574147a3882,
            0x1187f7775bfc32a7,
            0x8c2facb2acbca792,
            0x56d8c06f41471fd3,
            0xda76f38fdbd0e048,
            0x4a093ca480874970,
            0x2e6b209859d6e98c,
            0x2b3d37890a6865ff,
            0x42daa9ed2f128b66
        ]
    );
    let full: Vec<_> = made(&Options::new(8), 0..20).iter().map(|each| *each.solution()).collect();
    let minimal: Vec<_> = minimize(&full, 0, || false).unwrap().into_iter().flatten().collect();
    assert_eq!(digest(&minimal), 0xf1e7056e76a65b62);
}

#[test]
fn a_puzzle_depends_on_its_index_and_not_on_how_it_is_made() {
    for (options, count) in assorted_requests() {
        let expected = on_threads(1, || made(&options, 0..count));
        assert_eq!(on_threads(8, || made(&options, 0..count)), expected);
        let (options, start) = (options.patience(3.0), count * 2 / 3);
        for simd in InstructionSet::available() {
            let mut puzzles = Vec::new();
            Generator::with_simd(&options, simd).unwrap().fill(start..count, &mut puzzles, || false).unwrap();
            assert_eq!(puzzles, expected[start as usize..], "{}", simd.name());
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
    for (options, cause) in [
        (any().clues(16..=16), "fewer than 17 clues"),
        (any().clues(..=16), "fewer than 17 clues"),
        (any().clues(81..), "at most 80 clues"),
        (any().clues(40..=30), "40..30 is empty"),
        (any().clues(30..=31).pattern(Pattern::Rotate90), "cannot have 30..31 clues. Try 29 or 32."),
        (any().rating(rating("5")..=rating("3")), "5.0..3.0 is empty"),
        (any().rating(rating("6.3")..=rating("6.4")), "Try 6.2 or 6.5."),
        (any().rating(..=rating("1.1")), "at least 54 clues"),
        (any().patience(0.0), "above 0"),
        (any().patience(f64::NAN), "above 0"),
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
        let result =
            on_threads(threads, || generate(&options.clone().patience(0.001), 0..u64::MAX, &mut puzzles, || false));
        let error = result.unwrap_err();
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
    for options in [Options::new(23), Options::new(23).min_effort(u64::MAX).patience(f64::INFINITY)] {
        let (asked, mut puzzles) = (AtomicUsize::new(0), Vec::new());
        let limit = if options == Options::new(23) { 3 } else { 40 };
        let error = generate(&options, 0..u64::MAX, &mut puzzles, || asked.fetch_add(1, Relaxed) >= limit).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Interrupted);
        assert_eq!(puzzles, made(&options, 0..puzzles.len() as u64));
    }
    assert_eq!(minimize(&[Grid::EMPTY], 0, || true).unwrap_err().kind(), ErrorKind::Interrupted);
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
    let results: Vec<_> = minimize(&grids, 0, || false).unwrap().into_iter().map(Result::unwrap).collect();
    for (original, result) in originals.iter().zip(&results) {
        let minimal = assert_sound(result);
        assert_minimal(&minimal, &[]);
        assert_eq!(result.solution(), original.solution());
        assert!(clues(&minimal).all(|cell| original.puzzle().digits()[cell] != 0));
        assert_eq!(minimize(&[*original.puzzle(), minimal], 0, || false).unwrap(), [Ok(*result); 2]);
    }
    assert_ne!(minimize(&grids, 1, || false).unwrap(), minimize(&grids, 0, || false).unwrap());
}

#[test]
fn minimizing_gives_a_bad_puzzle_its_status_in_its_place() {
    let good = made(&Options::new(25), 0..1)[0];
    let clashing = Grid::from_digits([1; 81]).unwrap();
    let results = minimize(&[clashing, *good.puzzle(), Grid::EMPTY, *good.puzzle()], 0, || false).unwrap();
    assert_eq!(results, [Err(Status::Unsolvable), Ok(good), Err(Status::Multiple), Ok(good)]);
}
