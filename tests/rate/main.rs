//! Ratings and explanations.

#[cfg(feature = "cli")]
mod commands;
#[cfg(feature = "cli")]
#[path = "../common/mod.rs"]
mod common;
mod corpora;
mod forcing;
#[cfg(feature = "cli")]
mod keys;
mod replay;

use std::collections::BTreeSet;

use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};
use sudolane::{
    Bitmask, Grid, Limits, Solver, Span, Status, Symmetry, Workers,
    rate::{Explanation, Options, Rating, Technique, efforts_all, explain, explain_all, rate, rate_all},
};

const XY_WING: &str = "2.1....57.65......7...8....5.6.39..........2.8....2.45....9..........1....38749..";
const FORCING: &str = "3.1..........9.123....2.45.8......3.......8.5.6...9.....62..3.7...6...4878....5..";
/// tarek's tarx0134.
const NESTED: &str = "........8..3...4...9..2..6.....79.......612...6.5.2.7...8...5...1.....2.4.5.....3";

struct Example {
    puzzle: Grid,
    /// ER, EP and ED.
    ratings: [&'static str; 3],
    technique: &'static str,
}

/// A puzzle for each technique, rating and type of unique loop or grave that turned up as a hardest step. The
/// README beside them gives their origin.
fn examples() -> impl Iterator<Item = Example> {
    include_str!("../samples/rated.csv").lines().skip(1).map(|line| {
        let [puzzle, er, ep, ed, technique] = line.split(',').collect::<Vec<_>>()[..] else { panic!("{line}") };
        Example { puzzle: grid(puzzle), ratings: [er, ep, ed], technique }
    })
}

fn up_to(max_rating: &str) -> Options {
    let mut options = Options::default();
    options.max_rating = Some(max_rating.parse().unwrap());
    options
}

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

fn unique_solution(puzzle: &Grid) -> Option<Grid> {
    let outcome = Bitmask.solve(puzzle, Limits::default());
    outcome.solution().copied().filter(|_| outcome.status() == Status::Unique)
}

fn minimal_puzzles() -> impl Strategy<Value = Grid> {
    let solutions: Vec<_> = examples().map(|each| unique_solution(&each.puzzle).unwrap()).collect();
    let turns = Just((0..81).collect::<Vec<usize>>()).prop_shuffle();
    (prop::sample::select(solutions), turns).prop_map(|(solution, turns)| {
        turns.into_iter().fold(solution, |puzzle, cell| {
            let mut digits = *puzzle.digits();
            digits[cell] = 0;
            let thinner = Grid::from_digits(digits).unwrap();
            if unique_solution(&thinner).is_some() { thinner } else { puzzle }
        })
    })
}

fn replay(puzzle: &Grid, explanation: &Explanation) {
    replay::replay(&(*puzzle).into(), &unique_solution(puzzle).unwrap(), explanation);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_step_removes_the_true_digit_or_places_a_wrong_one(puzzle in minimal_puzzles()) {
        replay(&puzzle, &explain(&puzzle).unwrap());
    }

    #[test]
    fn rating_is_that_of_the_first_hardest_step(puzzle in minimal_puzzles()) {
        let (difficulty, explanation) = (rate(&puzzle).unwrap(), explain(&puzzle).unwrap());
        let hardest = explanation.steps().iter().rev().max_by_key(|step| step.rating());
        let expected = hardest.map(|step| (step.rating(), Some(step.technique()))).unwrap();
        prop_assert_eq!((difficulty.rating(), difficulty.technique()), expected);
        prop_assert_eq!((explanation.rating().unwrap(), explanation.technique()), expected);
    }
}

#[test]
fn each_technique_is_rated_as_by_sudoku_explainer() {
    for example in examples() {
        let found = rate(&example.puzzle).unwrap();
        let found = (&*found.rating().to_string(), found.technique().map(Technique::name));
        assert_eq!(found, (example.ratings[0], Some(example.technique)), "{}", example.puzzle);
    }
}

/// Random puzzles seldom reach the rare techniques, so the examples stand in, in many disguises.
#[test]
fn rare_techniques_are_sound_under_any_symmetry() {
    for (Example { puzzle, .. }, seed) in examples().zip(0..) {
        for disguised in (0..6).map(|index| Symmetry::random(seed, index).apply(&puzzle)) {
            replay(&disguised, &explain(&disguised).unwrap());
        }
    }
}

#[test]
fn jellyfish_confines_a_digit_to_four_lines() {
    let puzzle = grid("4........3.5.9..81..15.8.2.53...9.4.7....1..5..8....79.4.....1.....8...71...74...");
    let explanation = explain(&puzzle).unwrap();
    replay(&puzzle, &explanation);
    let step = explanation.steps().iter().find(|step| step.technique() == Technique::Jellyfish).unwrap();
    let rows: BTreeSet<_> = step.cells().map(|cell| cell.row()).collect();
    let columns: BTreeSet<_> = step.cells().map(|cell| cell.column()).collect();
    assert_eq!((step.rating().tenths(), rows.len(), columns.len()), (52, 4, 4));
    assert!(step.removed().all(|gone| columns.contains(&gone.cell().column()) != rows.contains(&gone.cell().row())));
}

#[test]
fn unsound_puzzle_gives_its_status() {
    let clashing = grid(&XY_WING.replacen('.', "2", 1));
    for (puzzle, status) in [(Grid::EMPTY, Status::Multiple), (clashing, Status::Unsolvable)] {
        assert_eq!((rate(&puzzle), explain(&puzzle)), (Err(status), Err(status)));
    }
}

#[test]
fn unsound_puzzles_in_a_batch_do_not_shift_the_efforts() {
    let clashing = grid(&XY_WING.replacen('.', "2", 1));
    let puzzles: Vec<_> = examples().flat_map(|each| [Grid::EMPTY, each.puzzle, clashing]).collect();
    let rated = rate_all(&puzzles[..], &Options::default(), Workers::default().threads(3)).unwrap();
    assert_eq!(rated, puzzles.iter().map(rate).collect::<Vec<_>>());
    let efforts: Vec<_> = rated.iter().map(|rated| rated.ok().map(|rated| rated.effort())).collect();
    assert_eq!(efforts_all(&puzzles[..], Workers::default()).unwrap(), efforts);
    assert_eq!(rate_all(&puzzles[..0], &Options::default(), Workers::default()).unwrap(), []);
}

/// The search infers singles and locked candidates, but nothing as strong as a chain.
#[test]
fn effort_is_zero_for_singles_and_not_for_chains() {
    for Example { puzzle, .. } in examples() {
        let found = rate(&puzzle).unwrap();
        match (found.rating().tenths(), found.effort()) {
            (..=17, effort) => assert_eq!(effort, 0, "{puzzle}"),
            (65.., effort) => assert!(effort > 0, "{puzzle}"),
            _ => {}
        }
    }
}

#[test]
fn full_grid_is_rated_zero_and_needs_no_steps() {
    let explanation = explain(&unique_solution(&grid(XY_WING)).unwrap()).unwrap();
    assert!(explanation.is_solved() && explanation.steps().is_empty());
    assert!(explanation.to_string().starts_with("The grid is already full, and rated 0.0"));
}

#[test]
fn explanation_stops_before_the_first_step_above_the_maximum() {
    let whole = explain(&grid(FORCING)).unwrap();
    for max_rating in ["1.2", "7.4", "8.2"] {
        let cut = explain_all(&[grid(FORCING)][..], &up_to(max_rating), Workers::default()).unwrap().remove(0).unwrap();
        let easy_enough = whole.steps().iter().take_while(|step| step.rating() <= max_rating.parse().unwrap());
        assert!(cut.steps().iter().eq(easy_enough) && cut.status() == Status::Harder);
        replay(&grid(FORCING), &cut);
        let (reached, blanks) = (cut.reached(), 81 - cut.reached().clue_count());
        let verdict = format!("The next step is harder than {max_rating}, with {blanks} blanks left: {reached}");
        assert!(cut.to_string().ends_with(&verdict));
        let json = json!(cut);
        assert_eq!([&json["rating"], &json["technique"], &json["solved"]], [&Value::Null, &Value::Null, &json!(false)]);
    }
}

#[test]
fn text_folds_singles_and_loses_no_placement() {
    let explanation = explain(&grid(XY_WING)).unwrap();
    let text = explanation.to_string();
    assert!(text.lines().count() < 16 && text.contains("\n 32. xy-wing (4.2)"), "{text}");
    let mut rest = &text[..];
    for placed in explanation.steps().iter().filter_map(|step| step.placed()) {
        let forms = [placed.to_string(), format!("): {} is {}.", placed.cell(), placed.digit())];
        rest = &rest[forms.iter().filter_map(|form| rest.find(form)).min().expect("each is there, in order")..];
    }
}

#[test]
fn picture_before_a_step_shows_the_candidates_that_it_works_on() {
    let text = format!("{:#}", explain(&grid(XY_WING)).unwrap());
    let (before, _) = text.split_once(" 32. xy-wing").unwrap();
    let cell = |row: usize, column: usize| {
        let line = before.lines().rfind(|line| line.trim_start().starts_with(&format!("r{row} |"))).unwrap();
        line.split([' ', '|']).filter(|word| !word.is_empty()).nth(column).unwrap()
    };
    let [pivot, one, other] = [cell(2, 1), cell(3, 3), cell(5, 1)];
    assert!([pivot, one, other].iter().all(|digits| digits.len() == 2), "{text}");
    assert_eq!([pivot, one, other, cell(5, 3)].map(|digits| digits.contains('4')), [false, true, true, true]);
    assert_eq!(cell(1, 1), "[2]");
}

#[test]
fn bands_cover_the_scale_without_a_gap() {
    let bands = ["easy", "medium", "hard", "extreme"].map(|name| name.parse::<Span<Rating>>().unwrap());
    assert_eq!(bands.map(|band| band.to_string()), ["1.0..2.5", "2.6..4.4", "4.5..7.4", "7.5.."]);
    assert_eq!("medium..hard".parse::<Span<Rating>>().unwrap().to_string(), "2.6..7.4");
}

#[test]
fn step_reads_the_same_as_text_and_as_json() {
    let explanation = explain(&grid(XY_WING)).unwrap();
    let step = explanation.steps().iter().find(|step| step.technique() == Technique::XyWing).unwrap();
    let reason = "Whichever digit r2c1 takes, r3c3 or r5c1 is 4.";
    assert_eq!(step.to_string(), format!("xy-wing (4.2): remove 4 from r5c3. {reason}"));
    let expected = json!({
        "technique": "xy-wing",
        "rating": 4.2,
        "cells": ["r2c1", "r3c3", "r5c1"],
        "placed": null,
        "removed": [{"cell": "r5c3", "digit": 4}],
        "reason": reason,
        "complexity": null,
        "chains": [],
    });
    assert_eq!(serde_json::to_value(step).unwrap(), expected);
}

#[test]
fn rating_reads_what_it_prints_and_refuses_the_rest() {
    let ratings = ["0.0", "1.2", "7.4", "7.5", "11.9"].map(|text| (text, text.parse::<Rating>().unwrap()));
    assert!(ratings.is_sorted_by_key(|(_, rating)| rating));
    assert!(ratings.iter().all(|(text, rating)| rating.to_string() == *text));
    for text in ["", "21", "100", "2.55", "-1", "2,5", "hard", "7.5+"] {
        assert!(text.parse::<Rating>().unwrap_err().to_string().contains("is not a rating"), "{text}");
    }
}
