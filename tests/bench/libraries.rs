//! Shared libraries, built from the C example, and timed by the command.

use std::{
    fs,
    process::{Command, Output},
};

use serde_json::Value;
use tempfile::TempDir;

use crate::*;

/// The example, and functions that are as good as it but for one fault each.
const FAULTY: &str = r#"
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include "custom_solver.c"
#define SOLVER(name) size_t name(const char *puzzle, size_t limit, uint32_t c, char *solution, size_t *guesses)
#define HONEST(limit) sudoku_solve(puzzle, limit, c, solution, guesses)
#define ON_AMBIGUOUS (strncmp(puzzle, "349618", 6) == 0)
SOLVER(chatty) { puts("{}"); return strlen(puzzle) == 81 ? HONEST(limit) : 9; }
SOLVER(modest) { size_t own; guesses = &own; return HONEST(limit); }
SOLVER(hasty) { return HONEST(1); }
SOLVER(trusting) { size_t count = HONEST(limit); if (count == 0) abort(); return count; }
SOLVER(crashing) { if (ON_AMBIGUOUS) { fputs("out of cheese\n", stderr); abort(); } return HONEST(limit); }
SOLVER(leaving) { if (limit == 2) exit(0); return HONEST(limit); }
SOLVER(hanging) { while (ON_AMBIGUOUS) pause(); return HONEST(limit); }
SOLVER(miscounting) { return puzzle[1] == '2' ? limit * HONEST(limit) : HONEST(limit); }
SOLVER(misprinting) { size_t count = HONEST(limit); solution[0] = solution[1]; return count; }
SOLVER(scribbling) { size_t count = HONEST(limit); memcpy((char *)puzzle, solution, 81); return count; }
SOLVER(silent) { char own[81]; solution = own; return HONEST(limit); }
"#;

/// A folder with the library and a file of puzzles.
struct Bench(TempDir);

impl Bench {
    fn on(puzzles: &[&str]) -> Bench {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("set.txt"), puzzles.join("\n")).unwrap();
        fs::write(folder.path().join("faulty.c"), FAULTY).unwrap();
        let mut cc = Command::new("cc");
        cc.args(["-O1", "-shared", "-fPIC", "-I", concat!(env!("CARGO_MANIFEST_DIR"), "/examples")]);
        assert!(cc.args(["faulty.c", "-o", "lib.so"]).current_dir(&folder).status().unwrap().success());
        Bench(folder)
    }

    /// Times the default symbol as `example`, and each of these under its own name.
    fn run(&self, symbols: &[&str], flags: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sudolane"));
        command.args(["bench", "set.txt", "--rounds", "1", "--stats", "report.json"]).args(flags.split(' '));
        command.args(symbols.iter().map(|symbol| format!("--library={symbol}=lib.so:{symbol}")));
        command.arg("--library=example=lib.so").current_dir(&self.0).output().unwrap()
    }

    fn result(&self, name: &str) -> Value {
        let report: Value = serde_json::from_slice(&fs::read(self.0.path().join("report.json")).unwrap()).unwrap();
        report["corpora"][0]["results"].as_array().unwrap().iter().find(|it| it["contestant"] == name).unwrap().clone()
    }
}

#[test]
fn example_is_timed_in_memory() {
    let bench = Bench::on(&[EASY, AMBIGUOUS, UNSOLVABLE, EASY]);
    let output = bench.run(&["chatty", "modest"], "--budget 60 --latency --shuffle 1");
    assert!(output.status.success(), "{output:?}");
    assert!(String::from_utf8(output.stdout).unwrap().contains("vs chatty"));
    for result in ["example", "chatty"].map(|name| bench.result(name)) {
        assert_eq!(result["timing"], "in_memory");
        assert_eq!([&result["finished"], &result["rounds"], &result["latency"]["puzzles"]], [4, 1, 4]);
        assert_eq!([&result["guesses_per_puzzle"], &result["no_guess_share"]], [0.25, 0.5]);
        assert_eq!(result["proves_uniqueness"], true);
    }
    assert_eq!(bench.result("modest")["guesses_per_puzzle"], Value::Null);
}

#[test]
fn library_that_proves_no_uniqueness_is_marked() {
    let bench = Bench::on(&[EASY, AMBIGUOUS]);
    let output = bench.run(&["hasty", "trusting"], "--budget 60");
    assert!(output.status.success(), "{output:?}");
    assert!(String::from_utf8(output.stdout).unwrap().contains("hasty does not prove uniqueness"));
    for result in ["hasty", "trusting"].map(|name| bench.result(name)) {
        assert!(result["proves_uniqueness"] == false && result["finished"] == 2, "{result}");
    }

    assert!(bench.run(&["hasty"], "--budget 60 --first").status.success());
    assert_eq!(bench.result("hasty")["proves_uniqueness"], Value::Null);
}

#[test]
fn fault_costs_only_its_own_row() {
    let faults = [
        ("crashing", "set.txt:2: no answer from crashing: it crashed (signal: 6"),
        ("leaving", "set.txt: no answer from leaving: it crashed (exit status: 0)"),
        ("hanging", "set.txt:2: no answer from hanging: it hung"),
        ("miscounting", "set.txt:1: wrong answer from miscounting: it counts 2 at a limit of 2, where 1 is right"),
        ("misprinting", "set.txt:1: wrong answer from misprinting: in its solution the digit 2 is in both"),
        ("scribbling", "set.txt: no answer from scribbling: it wrote to its puzzle"),
        ("silent", r#"set.txt:1: wrong answer from silent: its solution is "", not 81 digits"#),
    ];
    let bench = Bench::on(&[EASY, AMBIGUOUS]);
    let output = bench.run(&faults.map(|(name, _)| name), "--budget 1 -q");
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{errors}");
    assert!(errors.contains("out of cheese"), "{errors}");
    for (name, message) in faults {
        let result = bench.result(name);
        assert!(result["failure"].as_str().unwrap().starts_with(message) && result["best_ns"].is_null(), "{result}");
        assert!(errors.contains(message), "{errors}");
    }
    assert_eq!(bench.result("example")["ratio"], 1.0);
    assert!(bench.result("lanes")["ratio"].is_number());
}

#[test]
fn what_cannot_be_loaded_is_named() {
    let bench = Bench::on(&[EASY]);
    for (flag, word) in [("x=lib.so:absent", "absent"), ("x=none.so", "none.so"), ("x=faulty.c", "faulty.c")] {
        let output = bench.run(&[], &format!("--library {flag}"));
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8(output.stderr).unwrap().contains(word));
    }
}
