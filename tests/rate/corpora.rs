//! Agreement with the ratings and the steps of Sudoku Explainer 1.2.1 itself.

use std::{collections::HashSet, env, fs, path::Path};

use sudolane::{
    Pencilmarks, Workers,
    rate::{Options, Technique, explain_all, rate_all},
};

use super::{grid, replay};

fn read(name: &str) -> String {
    let folder = env::var_os("SUDOLANE_CORPORA").expect("SUDOLANE_CORPORA names the folder of corpora");
    fs::read_to_string(Path::new(&folder).join(name)).unwrap()
}

fn rows(name: &str) -> Vec<Vec<String>> {
    read(&format!("rated/{name}")).lines().skip(1).map(|line| line.split(',').map(String::from).collect()).collect()
}

/// Checks the shares that are exact, and within 0.1, among every `stride`th puzzle.
fn assert_agreement(name: &str, stride: usize, shares: [f64; 2]) {
    let rows: Vec<_> = rows(name).into_iter().step_by(stride).collect();
    let puzzles: Vec<_> = rows.iter().map(|row| grid(&row[0])).collect();
    let published = rows.iter().map(|row| (row[1].parse::<f64>().unwrap() * 10.0).round() as u8);
    let found = rate_all(&puzzles[..], &Options::default(), Workers::default())
        .unwrap()
        .into_iter()
        .map(|each| each.unwrap().rating().tenths());
    let errors: Vec<_> = found.zip(published).map(|(found, published)| found.abs_diff(published)).collect();
    let within = [0, 1].map(|tenths| errors.iter().filter(|&&error| error <= tenths).count());
    println!("{name}: {} puzzles, {} exact, {} within 0.1", errors.len(), within[0], within[1]);
    assert!(within.iter().zip(shares).all(|(&count, share)| count as f64 >= share * errors.len() as f64));
}

#[test]
#[ignore = "needs SUDOLANE_CORPORA"]
fn random_puzzles_agree() {
    assert_agreement("berthier.csv", 1, [0.998, 0.999]);
}

#[test]
#[ignore = "needs SUDOLANE_CORPORA"]
fn hard_puzzles_agree() {
    assert_agreement("berthier_hard.csv", 5, [0.99, 0.99]);
    assert_agreement("clue18.csv", 2, [0.98, 0.99]);
    assert_agreement("eleven.csv", 100, [0.9, 0.99]);
}

#[test]
#[ignore = "needs SUDOLANE_CORPORA"]
fn each_logged_step_is_taken() {
    let rows = rows("steps.csv");
    let boards: Vec<Pencilmarks> = rows.iter().map(|row| row[7].parse().unwrap()).collect();
    for (row, explanation) in
        rows.iter().zip(explain_all(&boards[..], &Options::default(), Workers::default()).unwrap())
    {
        let step = explanation.unwrap().steps()[0].clone();
        let removed = step.removed().map(|gone| format!("{}-{}", gone.cell(), gone.digit()));
        let effect: Vec<_> = step.placed().map(|placed| placed.to_string()).into_iter().chain(removed).collect();
        let complexity = step.complexity().map_or(String::new(), |complexity| complexity.to_string());
        assert_eq!([&step.rating().to_string(), &complexity, &effect.join(" ")], [&row[2], &row[4], &row[5]], "{step}");
    }
}

#[test]
#[ignore = "needs SUDOLANE_CORPORA"]
fn chains_within_chains_prove_their_steps() {
    use Technique::*;
    let puzzles: Vec<_> = rows("eleven.csv").iter().rev().step_by(300).map(|row| grid(&row[0])).collect();
    let mut inner = HashSet::new();
    for (puzzle, explanation) in
        puzzles.iter().zip(explain_all(&puzzles[..], &Options::default(), Workers::default()).unwrap())
    {
        let explanation = explanation.unwrap();
        replay(puzzle, &explanation);
        for chains in explanation.steps().iter().map(|step| step.chains()) {
            inner.extend(
                chains.iter().flat_map(|chain| chain.links()).filter_map(|link| Some(link.step()?.technique())),
            );
        }
    }
    assert!(
        inner.is_superset(&[NakedPair, XWing, MixedChain, MixedCycle, CellForcingChain, DynamicForcingChain].into())
    );
}

#[test]
#[ignore = "needs SUDOLANE_CORPORA"]
fn steps_on_published_pencilmarks_keep_the_solution() {
    let puzzles: Vec<Pencilmarks> =
        read("pencilmarks/sukaku_91clue.txt").lines().map(|line| line.parse().unwrap()).collect();
    let solutions: Vec<_> = read("pencilmarks/sukaku_91clue.txt.expected").lines().map(grid).collect();
    let explanations = explain_all(&puzzles[..], &Options::default(), Workers::default()).unwrap();
    assert_eq!(explanations.len(), 100);
    for ((puzzle, solution), explanation) in puzzles.iter().zip(&solutions).zip(explanations) {
        let explanation = explanation.unwrap();
        replay::replay(puzzle, solution, &explanation);
        assert_eq!(explanation.reached(), solution);
    }
}
