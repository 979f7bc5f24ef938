//! The dataset commands, as their users see them.

#[path = "../common/mod.rs"]
mod common;

mod augment;
mod chat;
mod check;
mod dedup;
mod describe;
mod export;
mod keys;
mod leaks;
mod same;
mod sample;
mod score;
mod sizes;
mod splits;
#[cfg(unix)]
mod walk;

use std::{fs, process};

use common::folder::Folder;
use serde_json::Value;
use sudolane::{Bitmask, Grid, Limits, Solver, Symmetry};

const AMBIGUOUS: &str = "349618572782359...651742389273895...195476238864231957527164893918523764436987125";
const SMALLER: &str = "349618572782359416651742389273895641195476238864231957527164893918523764436987125";
const LARGER: &str = "349618572782359641651742389273895416195476238864231957527164893918523764436987125";
const CLASHING: &str = "77...............................................................................";

/// Sound puzzles, no two in one class.
fn puzzles(count: usize) -> Vec<Grid> {
    let samples = [include_str!("../../data/easy.txt"), include_str!("../../data/medium.txt")];
    let puzzles: Vec<Grid> = samples.concat().lines().take(count).map(grid).collect();
    assert_eq!(puzzles.len(), count);
    puzzles
}

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

/// By a solver that the commands do not use.
fn solved(puzzle: &Grid) -> Grid {
    *Bitmask.solve(puzzle, Limits::default()).solution().unwrap()
}

fn disguised(puzzle: &Grid, index: usize) -> Grid {
    Symmetry::random(99, index as u64).apply(puzzle)
}

fn lines<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string() + "\n").collect()
}

/// A table of `id,quiz,answer`, with ids from 0.
fn labelled(puzzles: &[Grid]) -> String {
    let rows = puzzles.iter().enumerate().map(|(id, puzzle)| format!("{id},{puzzle},{}", solved(puzzle)));
    format!("id,quiz,answer\n{}", lines(rows))
}

/// Another puzzle with the same solution: one clue more, in disguise.
fn near_twin(puzzle: &Grid, index: usize) -> Grid {
    let (mut digits, blank) = (*puzzle.digits(), puzzle.digits().iter().position(|&digit| digit == 0).unwrap());
    digits[blank] = solved(puzzle).digits()[blank];
    disguised(&Grid::from_digits(digits).unwrap(), index)
}

/// The rows of a table with no quotes, after its header.
fn records(table: &str) -> Vec<Vec<&str>> {
    table.lines().skip(1).map(|line| line.split(',').collect()).collect()
}

#[track_caller]
fn assert_holds(json: &Value, expected: Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&json[key], value, "{key} in {json:#}");
    }
}

#[test]
fn canon_gives_the_known_forms_and_a_bad_row_keeps_its_place() {
    let known = records(include_str!("../samples/minlex.csv"));
    let column = |index: usize| lines(known.iter().map(|row| grid(row[index])));
    let folder = Folder::with("in", format!("{}\n{}", &SMALLER[1..], column(0)));
    assert_eq!(folder.run("canon in").says(1, "in:1: malformed").out, format!("malformed\n{}", column(1)));
    let table = folder.run("canon in --format csv").out;
    assert!(table.starts_with(&format!("puzzle,canonical\n{},\n", &SMALLER[1..])), "{table}");
}

#[test]
fn the_thread_count_changes_no_byte() {
    let originals = puzzles(100);
    let rows: Vec<Grid> = (0..600).map(|row| disguised(&originals[row * row % 97], row % 5)).collect();
    let folder = Folder::with("in", labelled(&rows) + "600,123,\n")
        .and("other", lines(&originals[..50]))
        .and("guesses", lines((0..601).map(|row| solved(&rows[row / 2 * 2 % 600]))));
    for command in [
        "canon in",
        "dedup in --against other",
        "check in --against other",
        "check in --against other -o - --format csv",
        "dedup in --against other --same solution",
        "sample in -n 100 --balance id:200,400 --shuffle --seed 1 --format csv",
        "sample in --shuffle --seed 1",
        "describe in",
        "augment in --copies 2 --seed 1 --format jsonl",
        "score in --predictions guesses --by id",
    ] {
        let outputs = [1, 2, 8].map(|threads| {
            let ran = folder.run(&format!("{command} -j {threads}"));
            assert!(ran.code == 1 && (ran.err + &ran.out).contains("malformed"), "{command}");
            ran.out
        });
        assert!(!outputs[0].is_empty() && outputs[0] == outputs[1] && outputs[0] == outputs[2], "{command}");
    }
    let manifests = [1, 8].map(|threads| {
        folder.run(&format!("export in -o out --layout hrm --copies 3 --shuffle -j {threads}")).says(1, "malformed");
        folder.read("out/manifest.json")
    });
    assert_eq!(manifests[0], manifests[1]);
}

#[test]
fn no_file_that_is_read_is_overwritten() {
    let content = lines(puzzles(3));
    let folder = Folder::with("in", &content).and("other", &content);
    for command in ["dedup in --against other", "check in --against other", "score in --predictions other"] {
        for target in ["-o in", "-o other", "--stats in", "--stats ./other"] {
            folder.run(&format!("{command} {target}")).says(2, "would be lost");
        }
    }
    assert_eq!((folder.read("in"), folder.read("other"), folder.names().len()), (content.clone(), content, 2));
    folder.run("dedup --against -").says(2, "only once");
}

#[test]
fn an_empty_input_is_no_error() {
    let folder = Folder::with("in", "");
    for command in [
        "canon in",
        "dedup in",
        "sample in -n 2 --balance clues",
        "sample in --shuffle",
        "augment in --copies 2 --format csv",
    ] {
        assert_eq!(folder.run(command).says(0, "0 puzzles").out, "");
    }
    folder.run("check in").prints(0, "no faults");
    folder.run("score in --predictions in").says(0, "0 puzzles");
    folder.run("export in -o out --layout csv").says(1, "0 puzzles");
    assert_eq!(folder.read("out/train.csv"), "puzzle,solution\n");
}
