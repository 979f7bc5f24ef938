//! Mining. Solutions are compared by their canonical forms, which the search does not use.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};
use sudolane::{
    Bitmask, ErrorKind, Grid, Grids, InstructionSet, Lanes, Limits, Solver, Status, Symmetry, Workers,
    depth::depth,
    mine::{Harvest, Known, Merger, Mined, Options, family, mine},
    rate::rate,
};

use crate::library::assert_minimal;

/// Arto Inkala's puzzle of 2012, and the Easter Monster.
pub const HARD: [&str; 2] = [
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
    "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1",
];

fn asked(options: Value) -> Options {
    serde_json::from_value(options).unwrap()
}

fn mined_by(options: &Options, known: &Known, workers: Workers<'_>) -> Vec<Mined> {
    let mut mined = Vec::new();
    mine(options, known, &mut mined, workers).unwrap();
    mined
}

/// Checks all that is promised of any run.
fn sound(options: &Options, known: &Known) -> Vec<Mined> {
    let (mined, mut sizes) = (mined_by(options, known, Workers::default()), HashMap::<_, u64>::new());
    for each in &mined {
        let outcome = Bitmask.solve(&each.puzzle, Limits::default());
        assert_eq!((outcome.status(), outcome.solution()), (Status::Unique, Some(&each.solution)));
        assert_minimal(&each.puzzle, &[]);
        *sizes.entry(each.family).or_default() += 1;
    }
    let mut families = HashMap::new();
    for (each, cell) in mined.iter().flat_map(|each| (0..81).map(move |cell| (each, cell))) {
        let mut digits = *each.puzzle.digits();
        if std::mem::take(&mut digits[cell]) != 0 {
            let gap = Grid::from_digits(digits).unwrap().canonical();
            assert_eq!(*families.entry(gap).or_insert(each.family), each.family, "two families are neighbours");
        }
    }
    assert_eq!(classes(&mined).len() as u64, options.count);
    assert!(sizes.values().all(|&size| size <= (options.count / 10).max(1)), "{sizes:?}");
    mined
}

fn classes(mined: &[Mined]) -> HashSet<Grid> {
    mined.iter().map(|each| each.solution.canonical()).collect()
}

fn starting_from(puzzles: &Grids) -> Known {
    let mut known = Known::default();
    known.start_from(puzzles, Workers::default()).unwrap();
    known
}

#[test]
fn goals_are_met_exactly() {
    for clues in [19, 26] {
        let mined = sound(&asked(json!({"count": 30, "seed": 1, "clues": clues})), &Known::default());
        assert!(mined.iter().all(|each| each.puzzle.clue_count() == clues));
    }
    for each in sound(&asked(json!({"count": 20, "seed": 1, "rating": [4.2, 4.4], "clues": 24})), &Known::default()) {
        assert!((4.2..=4.4).contains(&f64::from(rate(&each.puzzle).unwrap().rating())));
        assert_eq!(each.puzzle.clue_count(), 24);
    }
    let mined = sound(&asked(json!({"count": 2, "seed": 1, "depth": 2})), &Known::default());
    let puzzles: Grids = mined.iter().map(|each| each.puzzle).collect();
    assert_eq!(depth(&puzzles, Workers::default()).unwrap(), [Ok(2); 2]);
}

/// This search finds a puzzle that is rated 8.4 or 8.9, according to its disguise.
#[test]
fn a_rating_is_that_of_the_puzzle_as_it_is_given() {
    let options = asked(json!({"count": 30, "seed": 2, "rating": [8.5, 8.9]}));
    for each in mined_by(&options, &Known::default(), Workers::default()) {
        assert!((8.5..=8.9).contains(&f64::from(rate(&each.puzzle).unwrap().rating())), "{}", each.puzzle);
    }
}

#[test]
fn with_no_goal_the_puzzles_are_hard_and_no_twins_of_the_starts() {
    let starts = HARD.map(|text| text.parse::<Grid>().unwrap());
    let mined = sound(&asked(json!({"count": 20, "seed": 2})), &starting_from(&starts.into_iter().collect()));
    for start in starts {
        assert!(!classes(&mined).contains(&sudolane::solve(&start).solution().unwrap().canonical()));
    }
    let guesses: u64 = mined.iter().map(|each| Lanes::default().solve(&each.puzzle, Limits::default()).guesses()).sum();
    assert!(guesses >= 20 * 20, "{guesses}");
}

/// From one puzzle there are few ways to go, so a second run would find much that the first did.
#[test]
fn what_is_to_be_avoided_is_in_any_disguise() {
    let options = asked(json!({"count": 10, "seed": 3}));
    let mut known = starting_from(&Grids::from_iter([HARD[1].parse().unwrap()]));
    let first = sound(&options, &known);
    let disguised: Grids = first.iter().map(|each| Symmetry::random(0, 0).apply(&each.puzzle)).collect();
    known.avoid(&disguised, Workers::default()).unwrap();
    assert!(classes(&first).is_disjoint(&classes(&sound(&options, &known))));
}

#[test]
fn threads_instruction_sets_patience_and_sharding_change_nothing() {
    let hard = starting_from(&HARD.iter().map(|text| text.parse::<Grid>().unwrap()).collect());
    for (options, known) in [(json!({"count": 20, "clues": 20}), Known::default()), (json!({"count": 6}), hard)] {
        let mut options = asked(options);
        let expected = mined_by(&options, &known, Workers::default().threads(1));
        options.patience = 2.0;
        for simd in InstructionSet::available() {
            assert_eq!(mined_by(&options, &known, Workers::default().threads(2).simd(simd)), expected, "{simd}");
        }
        let (mut merger, mut merged, mut index) = (Merger::new(&options, &known).unwrap(), Vec::new(), 0);
        while !merger.is_done() {
            let sent = serde_json::to_string(&family(&options, &known, index, || false).unwrap()).unwrap();
            let harvest: Harvest = serde_json::from_str(&sent).unwrap();
            merged.extend(merger.add(harvest.clone()).unwrap());
            assert_eq!(merger.add(harvest).unwrap_err().kind(), ErrorKind::Usage);
            index += 1;
        }
        assert_eq!(merged, expected);
    }
}

#[test]
fn other_seeds_and_options_share_no_family_name_and_no_solution() {
    let runs = [(1, 20, "23"), (2, 20, "23"), (1, 21, "23"), (1, 20, "..23")].map(|(seed, count, clues)| {
        sound(&asked(json!({"seed": seed, "count": count, "clues": clues})), &Known::default())
    });
    let names = |mined: &[Mined]| mined.iter().map(|each| each.family.to_string()).collect::<HashSet<_>>();
    for other in &runs[1..] {
        assert!(names(&runs[0]).is_disjoint(&names(other)) && classes(&runs[0]).is_disjoint(&classes(other)));
    }
}

#[test]
fn a_goal_out_of_reach_ends_the_run() {
    let attempt = |options| mine(&asked(options), &Known::default(), &mut Vec::new(), || false).unwrap_err();
    let error = attempt(json!({"clues": 39, "patience": 0.001}));
    assert_eq!(error.kind(), ErrorKind::GaveUp);
    assert!(error.to_string().contains("39 clues"), "{error}");
    for impossible in [json!({"clues": 16}), json!({"clues": "45.."}), json!({"depth": 4}), json!({"rating": 13})] {
        assert_eq!(attempt(impossible).kind(), ErrorKind::Usage);
    }
}
