//! The scale from 7.5 on, and pencilmarks.

use std::{
    collections::HashSet,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::json;
use sudolane::{
    ErrorKind, Grid, Grids, Pencilmarks, Shape, Status,
    rate::{Explanation, Rating, Scale, Technique, explain, explain_all, rate, rate_all},
};

use super::{BEYOND, NESTED, XY_WING, examples, grid, minimal_puzzles, replay::replay, unique_solution};

fn explain_fully(puzzle: impl Into<Pencilmarks>) -> Explanation {
    explain_all(&[puzzle.into()][..], Scale::Full, || false).unwrap().remove(0).unwrap()
}

fn hard_puzzles() -> impl Strategy<Value = Grid> {
    let puzzles: Vec<_> = examples().filter(|each| each.basic() == "7.5+").map(|each| each.puzzle).collect();
    (prop::sample::select(puzzles), any::<u64>())
        .prop_map(|(puzzle, seed)| sudolane::Symmetry::random(seed, 1).apply(&puzzle))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(16),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_chain_proves_its_step_and_keeps_the_solution(puzzle in hard_puzzles()) {
        let explanation = explain_fully(puzzle);
        replay(&puzzle.into(), &unique_solution(&puzzle).unwrap(), &explanation);
        prop_assert!(explanation.is_solved());
    }

    #[test]
    fn pencilmark_steps_keep_the_solution(
        puzzle in hard_puzzles(),
        struck in prop::collection::vec((0..81usize, 0..9u8), 0..40),
    ) {
        let (solution, mut masks) = (unique_solution(&puzzle).unwrap(), *Pencilmarks::from(puzzle).masks());
        for (cell, bit) in struck.into_iter().filter(|&(cell, bit)| solution.digits()[cell] != bit + 1) {
            masks[cell] &= !(1 << bit);
        }
        let marks = Pencilmarks::from_masks(masks).unwrap();
        replay(&marks, &solution, &explain_fully(marks));
    }

    #[test]
    fn full_scale_goes_on_where_the_basic_one_stops(puzzle in minimal_puzzles()) {
        let (basic, full) = (explain(&puzzle).unwrap(), explain_fully(puzzle));
        let text = |explanation: &Explanation| explanation.steps().iter().map(ToString::to_string).collect::<Vec<_>>();
        prop_assert!(text(&full).starts_with(&text(&basic)));
        prop_assert_eq!(full.rating().min(Rating::BEYOND), basic.rating());
    }
}

#[test]
fn each_example_has_the_three_ratings_of_the_peer() {
    let puzzles: Vec<_> = examples().map(|each| each.puzzle).collect();
    for (found, expected) in rate_all(&puzzles[..], Scale::Full, || false).unwrap().into_iter().zip(examples()) {
        let found = found.unwrap();
        let ratings = [found.rating(), found.pearl(), found.diamond()].map(|rating| rating.to_string());
        assert_eq!(ratings, expected.ratings, "{}", expected.puzzle);
        assert_eq!(found.technique().unwrap().name(), expected.technique, "{}", expected.puzzle);
    }
}

#[test]
fn nested_chains_prove_their_steps() {
    let (puzzle, explanation) = (grid(NESTED), explain_fully(grid(NESTED)));
    let ratings = [explanation.rating(), explanation.pearl(), explanation.diamond()].map(|rating| rating.to_string());
    assert_eq!(ratings.join("/"), "10.3/1.2/1.2");
    replay(&puzzle.into(), &unique_solution(&puzzle).unwrap(), &explanation);
    let mut inner = HashSet::new();
    for step in explanation.steps() {
        inner.extend(
            step.chains().iter().flat_map(|chain| chain.links()).filter_map(|link| Some(link.step()?.technique())),
        );
    }
    for technique in [Technique::Pointing, Technique::HiddenPair, Technique::XChain] {
        assert!(inner.contains(&technique), "{technique}");
    }
}

#[test]
fn opening_is_rated_on_the_basic_scale_as_far_as_that_goes() {
    let [late, at_once] =
        [grid(BEYOND), *explain(&grid(BEYOND)).unwrap().reached()].map(|puzzle| rate(&puzzle).unwrap());
    assert_eq!([late.pearl().tenths(), late.diamond().tenths()], [12, 12]);
    assert_eq!([at_once.rating(), at_once.pearl()], [Rating::BEYOND; 2]);
}

#[test]
fn exact_rating_of_7_5_is_not_beyond() {
    let example = examples().find(|each| each.technique == "aligned triplet exclusion").unwrap();
    let exact = explain_fully(example.puzzle).rating();
    assert_eq!((exact.tenths(), exact.to_string()), (75, "7.5".into()));
    assert!(exact > Rating::BEYOND && Rating::BEYOND.tenths() == 75);
}

#[test]
fn puzzle_is_the_same_written_as_pencilmarks() {
    let grids = [grid(XY_WING), Grid::EMPTY, grid(BEYOND)];
    let marks = grids.map(Pencilmarks::from);
    for scale in [Scale::Basic, Scale::Full] {
        let rated = rate_all(&marks[..], scale, || false).unwrap();
        assert_eq!(rated, rate_all(&grids[..], scale, || false).unwrap());
        assert_eq!((rated[1], rated[2].unwrap().effort() > 0), (Err(Status::Multiple), true));
    }
}

#[test]
fn forcing_chain_reads_the_same_as_text_and_as_json() {
    let explanation = explain_fully(grid(BEYOND));
    let step = explanation.steps().iter().find(|step| step.rating() > Rating::BEYOND).unwrap();
    let (text, json) = (step.to_string(), json!(step));
    let links: Vec<_> = json["chains"].as_array().unwrap().iter().flat_map(|chain| chain.as_array().unwrap()).collect();
    assert_eq!((text.lines().count(), &json["complexity"]), (1 + links.len(), &json!(step.complexity().unwrap())));
    for (line, link) in text.lines().skip(1).zip(links) {
        let not = if link["holds"] == true { "" } else { "not " };
        assert!(line.contains(&format!("{} is {not}{}", link["cell"].as_str().unwrap(), link["digit"])), "{line}");
        assert_eq!(line.contains("Suppose"), link["rule"] == "assumption");
        assert!(
            link["from"]
                .as_array()
                .unwrap()
                .iter()
                .all(|from| line.contains(&format!("[{}]", from.as_u64().unwrap() + 1)))
        );
    }
}

#[test]
fn rating_can_be_cancelled_within_one_puzzle() {
    let polls = AtomicU32::new(0);
    let error = rate_all(&[grid(NESTED)][..], Scale::Full, || polls.fetch_add(1, Relaxed) >= 2).unwrap_err();
    assert_eq!((error.kind(), polls.into_inner()), (ErrorKind::Interrupted, 3));
}

#[test]
fn other_sizes_are_refused() {
    let small = Shape::all().find(|&shape| shape != Shape::CLASSIC).unwrap();
    assert_eq!(rate_all(&Grids::new(small), Scale::Full, || false).unwrap_err().kind(), ErrorKind::Usage);
}
