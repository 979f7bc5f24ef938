//! The scale from 7.5 on, and pencilmarks.

use std::{
    collections::HashSet,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::json;
use sudolane::{
    ErrorKind, Grid, Grids, Pencilmarks, Shape, Status, Workers,
    rate::{Explanation, Options, Technique, explain, explain_all, rate, rate_all},
};

use super::{FORCING, NESTED, XY_WING, examples, grid, minimal_puzzles, replay::replay, unique_solution, up_to};

fn explain_fully(puzzle: impl Into<Pencilmarks>) -> Explanation {
    explain_all(&[puzzle.into()][..], &Options::default(), Workers::default()).unwrap().remove(0).unwrap()
}

fn hard_puzzles() -> impl Strategy<Value = Grid> {
    let puzzles: Vec<_> =
        examples().filter(|each| each.ratings[0].parse::<f64>().unwrap() > 7.45).map(|each| each.puzzle).collect();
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
    fn maximum_hides_only_the_ratings_above_it(puzzle in prop_oneof![minimal_puzzles(), hard_puzzles()], tenths in 60..95u8) {
        let (exact, options) = (rate(&puzzle).unwrap(), up_to(&format!("{}.{}", tenths / 10, tenths % 10)));
        let expected = if exact.rating().tenths() <= tenths { Ok(exact) } else { Err(Status::Harder) };
        prop_assert_eq!(rate_all(&[puzzle][..], &options, Workers::default()).unwrap()[0], expected);
    }
}

#[test]
fn each_example_has_the_three_ratings_of_the_peer() {
    let puzzles: Vec<_> = examples().map(|each| each.puzzle).collect();
    for (found, expected) in
        rate_all(&puzzles[..], &Options::default(), Workers::default()).unwrap().into_iter().zip(examples())
    {
        let found = found.unwrap();
        let ratings = [found.rating(), found.pearl(), found.diamond()].map(|rating| rating.to_string());
        assert_eq!(ratings, expected.ratings, "{}", expected.puzzle);
        assert_eq!(found.technique().unwrap().name(), expected.technique, "{}", expected.puzzle);
    }
}

#[test]
fn nested_chains_prove_their_steps() {
    let (puzzle, explanation) = (grid(NESTED), explain_fully(grid(NESTED)));
    let ratings =
        [explanation.rating(), explanation.pearl(), explanation.diamond()].map(|rating| rating.unwrap().to_string());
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

/// Only `rate` leaves out the steps that cannot be harder.
#[test]
fn rating_that_stops_early_is_that_of_all_the_steps() {
    for puzzle in include_str!("../../data/extreme.txt").lines().take(12).chain([NESTED]).map(grid) {
        let (rated, all) = (rate(&puzzle).unwrap(), explain(&puzzle).unwrap());
        assert_eq!(
            [rated.rating(), rated.pearl(), rated.diamond()].map(Some),
            [all.rating(), all.pearl(), all.diamond()]
        );
        assert_eq!(rated.technique(), all.technique());
    }
}

#[test]
fn puzzle_is_the_same_written_as_pencilmarks() {
    let grids = [grid(XY_WING), Grid::EMPTY, grid(FORCING)];
    let rated = rate_all(&grids.map(Pencilmarks::from)[..], &Options::default(), Workers::default()).unwrap();
    assert_eq!(rated, rate_all(&grids[..], &Options::default(), Workers::default()).unwrap());
    assert_eq!((rated[1], rated[2].unwrap().effort() > 0), (Err(Status::Multiple), true));
}

#[test]
fn forcing_chain_reads_the_same_as_text_and_as_json() {
    let explanation = explain_fully(grid(FORCING));
    let step = explanation.steps().iter().find(|step| step.rating().tenths() > 75).unwrap();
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
    let error = rate_all(&[grid(NESTED)][..], &Options::default(), || polls.fetch_add(1, Relaxed) >= 5).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Interrupted);
}

#[test]
fn other_sizes_are_refused() {
    let small = Shape::all().find(|&shape| shape != Shape::CLASSIC).unwrap();
    assert_eq!(
        rate_all(&Grids::new(small), &Options::default(), Workers::default()).unwrap_err().kind(),
        ErrorKind::Usage
    );
}
