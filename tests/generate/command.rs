//! The `generate` and `minimize` commands, and the files and pages that quote them.

use std::{fs, io::Read, path::Path, process, thread, time::Duration};

use assert_cmd::Command;
use serde_json::{Value, json};
use sudolane::{
    Grid, InstructionSet,
    commands::Generate,
    generate::{Options, Pattern, Puzzle},
};
use tempfile::tempdir;

use crate::library::{asked, assert_minimal, made};

const PROGRAM: &str = env!("CARGO_BIN_EXE_sudolane");
const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The exit code, the output and the messages.
fn run_in(folder: &Path, args: &str, input: &str) -> (i32, String, String) {
    let mut command = Command::new(PROGRAM);
    let output = command.current_dir(folder).args(args.split_whitespace()).write_stdin(input).output().unwrap();
    let [results, messages] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), results, messages)
}

fn run(args: &str, input: &str) -> (i32, String, String) {
    run_in(Path::new(ROOT), args, input)
}

fn printed(args: &str, input: &str) -> String {
    let (code, results, messages) = run(args, input);
    assert_eq!(code, 0, "{args}: {messages}");
    results
}

fn lines(puzzles: &[Puzzle]) -> String {
    puzzles.iter().map(|each| format!("{}\n", each.puzzle())).collect()
}

#[test]
fn each_flag_gives_what_the_library_does() {
    let any = || Options::new(9);
    for (flags, options) in [
        ("", any()),
        ("--clues 30", any().clues(30..=30)),
        ("--clues 30..40 --symmetry rotational", any().clues(30..=40).pattern(Pattern::Rotate180)),
        ("--clues ..25", any().clues(..=25)),
        ("--rating 2", asked(json!({"seed": 9, "rating": 2.0}))),
        ("--rating 7..7.5", asked(json!({"seed": 9, "rating": [7, 7.5]}))),
        ("--rating extreme", asked(json!({"seed": 9, "rating": [7.5, null]}))),
        ("--effort 4.. --depth 1", asked(json!({"seed": 9, "effort": "4..", "depth": 1}))),
    ] {
        assert_eq!(printed(&format!("generate -n 5 --start 2 --seed 9 {flags}"), ""), lines(&made(&options, 2..7)));
    }
}

#[test]
fn threads_and_instruction_sets_change_no_byte() {
    let expected = lines(&made(&Options::new(1), 0..300));
    let sets = InstructionSet::available().into_iter().map(|simd| format!("--simd {simd}"));
    for flags in sets.chain([1, 2, 8].map(|threads| format!("-j {threads}"))) {
        assert_eq!(printed(&format!("generate -n 300 --seed 1 {flags}"), ""), expected, "{flags}");
    }
}

#[test]
fn a_chosen_seed_is_printed_and_repeats_the_run() {
    let (_, first, messages) = run("generate -n 3 -q", "");
    let seed = messages.trim().strip_prefix("seed: ").unwrap();
    assert_eq!(run(&format!("generate -n 3 -q --seed {seed}"), ""), (0, first.clone(), String::new()));
    assert_ne!(printed("generate -n 3", ""), first);
}

#[test]
fn tables_hold_the_puzzle_its_solution_and_its_clues() {
    let each = made(&Options::new(2).clues(33..=33), 4..5)[0];
    let (puzzle, solution) = (each.puzzle(), each.solution());
    let table = |flags: &str| printed(&format!("generate --seed 2 --start 4 --clues 33 {flags}"), "");
    assert_eq!(table("--format csv"), format!("puzzle,solution,clues\n{puzzle},{solution},33\n"));
    assert_eq!(table("--format csv -n 0"), "puzzle,solution,clues\n");
    assert_eq!(table("--select index,puzzle"), format!("index,puzzle\n4,{puzzle}\n"));

    let found = sudolane::rate::rate(puzzle).unwrap();
    let row: Value = serde_json::from_str(&table("--format jsonl --select rating,technique,effort")).unwrap();
    assert_eq!(row["rating"], f64::from(found.rating()));
    assert_eq!(row["technique"], found.technique().unwrap().name());
    assert_eq!(row["effort"], found.effort());
}

#[test]
fn the_stats_record_the_seed() {
    let folder = tempdir().unwrap();
    assert_eq!(run_in(folder.path(), "generate -n 7 --seed 3 --stats stats.json", "").0, 0);
    let stats: Value = serde_json::from_slice(&fs::read(folder.path().join("stats.json")).unwrap()).unwrap();
    assert_eq!([&stats["puzzles"], &stats["unique"], &stats["seed"]], [7, 7, 3]);
}

#[test]
fn a_bad_request_is_refused_and_writes_nothing() {
    let folder = tempdir().unwrap();
    for (flags, cause) in [
        ("--clues 16", "fewer than 17 clues"),
        ("--clues 25-30", "a range such as"),
        ("--rating 13", "11.9"),
        ("--rating tough", "not a rating"),
        ("--symmetry spiral", "Choose from"),
        ("--start 18446744073709551615", "add up to more than"),
        ("--select guesses", "guesses"),
        ("--resume", "needs a seed"),
    ] {
        let (code, _, messages) = run_in(folder.path(), &format!("generate -o out.csv {flags}"), "");
        assert!(code == 2 && messages.contains(cause), "{flags}: {messages}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0, "{flags}");
    }
}

#[test]
fn giving_up_keeps_what_was_found_but_replaces_no_file_with_nothing() {
    let folder = tempdir().unwrap();
    let written = || fs::read_to_string(folder.path().join("out.txt")).unwrap();
    let (code, _, messages) =
        run_in(folder.path(), "generate -n 999 --seed 22 --clues 20 --patience 0.001 -o out.txt", "");
    let kept = written();
    let count = kept.lines().count() as u64;
    assert!(code == 2 && count > 0 && messages.contains(&format!("gave up on puzzle {count}:")), "{messages}");
    assert_eq!(kept, lines(&made(&Options::new(22).clues(20..=20), 0..count)));

    assert_eq!(run_in(folder.path(), "generate -n 9 --seed 1 --clues 17 --patience 0.001 -o out.txt", "").0, 2);
    assert_eq!(written(), kept);
}

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    let mut command = process::Command::new(PROGRAM);
    command.args(["generate", "--seed=1", "-n", &u64::MAX.to_string()]);
    let mut child = command.stdout(process::Stdio::piped()).stderr(process::Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 82]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_stopped_run_does_not_wait_for_a_slow_search() {
    let endless: Generate = serde_json::from_value(json!({"effort": u64::MAX, "patience": 1e99})).unwrap();
    let run = sudolane::Run::new([], sudolane::Output::writer(Vec::new()));
    let stopped = endless.run(run.on_progress(|_| std::ops::ControlFlow::Break(())));
    assert_eq!(stopped.unwrap_err().kind(), sudolane::ErrorKind::Interrupted);
}

#[test]
fn a_killed_run_resumes_with_the_same_options_only() {
    let folder = tempdir().unwrap();
    let args = "generate -n 6000 --start 10 --seed 5 -j 1 -o out.txt --resume";
    let mut child = process::Command::new(PROGRAM).current_dir(&folder).args(args.split(' ')).spawn().unwrap();
    while !folder.path().join("out.txt.checkpoint").exists() {
        assert!(child.try_wait().unwrap().is_none(), "it ended before it could be killed");
        thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();

    assert!(run_in(folder.path(), &format!("{args} --clues 30"), "").2.contains("options have changed"));
    assert!(run_in(folder.path(), &format!("{args} --patience 2"), "").2.contains("resumed"));
    assert_eq!(fs::read_to_string(folder.path().join("out.txt")).unwrap(), lines(&made(&Options::new(5), 10..6010)));
}

#[test]
fn minimize_answers_every_row_in_its_place() {
    let full = *made(&Options::new(6), 0..1)[0].solution();
    let input = format!("{full}\n{}\n{}\n{}\n{full}\n", Grid::EMPTY, "1".repeat(81), &full.to_string()[1..]);
    let (code, results, _) = run("minimize", &input);
    let minimal = results.lines().next().unwrap();
    assert_eq!((code, &*results), (1, &*format!("{minimal}\nmultiple\nunsolvable\nmalformed\n{minimal}\n")));
    let grid: Grid = minimal.parse().unwrap();
    assert_minimal(&grid, &[]);

    let table = format!("id,quiz\n7,{full}\n");
    assert_eq!(
        printed("minimize --format csv", &table),
        format!("id,quiz,minimal,status\n7,{full},{minimal},unique\n")
    );
    let selected = printed("minimize --select clues,minimal_clues,solution", &table);
    assert_eq!(selected, format!("clues,minimal_clues,solution\n81,{},{full}\n", grid.clue_count()));
    assert_ne!(printed("minimize --seed 1", &table).trim(), minimal);
}

#[test]
fn the_sample_files_are_what_their_commands_write() {
    let page = include_str!("../../data/README.md");
    let commands: Vec<_> = page.lines().filter_map(|line| line.strip_prefix("sudolane ")?.split_once(" -o ")).collect();
    assert_eq!(commands.len(), 5);
    for (args, path) in commands {
        assert_eq!(printed(args, ""), fs::read_to_string(Path::new(ROOT).join(path)).unwrap(), "{path}");
    }
}
