use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use super::*;

#[test]
fn every_status_keeps_its_place() {
    let ran = run("solve", format!("{A}\n{AMBIGUOUS}\n{CLASHING}\n{}\n{B}\n", &A[1..]));
    assert_eq!(ran.out, format!("{SOLVED_A}\n{SMALLEST}\nunsolvable\nmalformed\n{SOLVED_B}\n"));
    ran.says(1, "in:2: multiple");
    ran.says(1, "in:3: unsolvable: the digit 7 is in both r1c1 and r1c2");
    ran.says(1, "in:4: malformed: 80 cells, not 81");
    ran.says(1, "5 puzzles: 2 unique, 1 multiple, 1 unsolvable, 1 malformed");
}

#[test]
fn several_solutions_are_no_fault() {
    assert_eq!(run("solve", AMBIGUOUS).code, 0);
}

#[test]
fn answers_match_the_labels_at_any_thread_count() {
    let table = sample("puzzles.csv");
    let labels: String = table.lines().skip(1).map(|row| format!("{}\n", &row[82..163])).collect();
    for args in ["-j 1", "-j 2", "-j 8", "--simd baseline", "--solver bitmask"] {
        assert_eq!(run(&format!("solve {args}"), &table).out, labels, "{args}");
    }
}

#[test]
fn limits_change_the_status() {
    assert_prints("solve --first --select status", "<a>\n", "status\nsolved\n");
    assert_prints("solve --solver naive --max-guesses 10", "<b>\n", "undecided\n");
    assert_prints("solve --solver singles", AMBIGUOUS, "undecided\n");
}

#[test]
fn empty_input_gives_empty_output() {
    for (args, input) in [("solve", ""), ("solve --format csv", ""), ("solve --format csv", "\n# none\n")] {
        let ran = run(args, input);
        assert_eq!((ran.code, ran.out.as_str()), (0, ""));
    }
    assert_prints("solve --format csv", "id,puzzle\n", "id,puzzle,solution,status\n");
}

#[test]
fn stats_count_rows_and_skipped_lines() {
    let folder = Folder::with("in", fill("# comment\npuzzle,id\n<a>,1\n\n123,2\n"));
    let ran = folder.run("solve in -q -j 3 --stats stats.json");
    assert_eq!((ran.code, ran.err.as_str()), (1, "in:5: malformed: 3 cells, not 81\n"));
    let stats = folder.json("stats.json");
    let counts = [("puzzles", 2), ("unique", 1), ("malformed", 1), ("undecided", 0), ("skipped_lines", 3)];
    for (key, count) in counts.into_iter().chain([("resumed_rows", 0), ("threads", 3)]) {
        assert_eq!(stats[key], count, "{key}");
    }
    assert!(stats["seconds"].is_f64() && stats["puzzles_per_second"].is_f64() && stats["simd"].is_string());
    assert_eq!(stats["notices"][0]["line"], 5);
}

#[test]
fn usage_errors_exit_with_two() {
    let folder = Folder::with("in", A);
    folder.run("solve in missing.txt").says(2, "missing.txt");
    Folder::new().run("solve .").says(2, "folder");
    folder.run("solve in --simd mmx").says(2, "no instruction set");
    folder.run("solve in -j 0").says(2, "--threads");
    folder.run("solve in --select nothing").says(2, "no column \"nothing\"");
    folder.run("solve in --select line --format grid").says(2, "--select");
    folder.run("solve in -o out.xlsx").says(2, "cannot write .xlsx");
    assert_eq!(folder.names(), ["in"]);
}

#[test]
fn open_pipe_gets_each_answer_at_once() {
    let rows =
        |puzzle: &str| puzzle.as_bytes().chunks(9).flat_map(|row| [row, b"\n"]).flatten().map(|&b| b as char).collect();
    type Form = fn(&str) -> String;
    let forms: [(&str, Form); 4] = [
        ("", |puzzle| format!("{puzzle}\n")),
        ("id,puzzle\r\n", |puzzle| format!("1,\"{puzzle}\"\r\n")),
        ("", |puzzle| format!("{{\"puzzle\": \"{puzzle}\"}}\n")),
        ("", rows),
    ];
    for (header, form) in forms {
        let folder = Folder::new();
        let mut child = folder.command("solve -q").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut stdin, mut answers) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        stdin.write_all(header.as_bytes()).unwrap();
        for (puzzle, answer) in [(A, SOLVED_A), (CLASHING, "unsolvable"), (B, SOLVED_B)] {
            stdin.write_all(form(puzzle).as_bytes()).unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), answer);
        }
        drop(stdin);
        assert_eq!(child.wait().unwrap().code(), Some(1));
    }
}

#[test]
fn closed_pipe_ends_quietly_but_for_a_fault() {
    for (second_row, code) in [(B, 0), (CLASHING, 1)] {
        let folder = Folder::with("in", format!("{A}\n{second_row}\n{}", sample("easy.txt").repeat(50)));
        let mut child = folder.command("solve in").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap(), SOLVED_A);
        let output = child.wait_with_output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(code));
        assert!(if code == 0 { said.is_empty() } else { said.starts_with("in:2: unsolvable") }, "{said}");
    }
}
