//! Other programs, played by shell commands.

use std::{fs, thread};

use sudolane::{Bitmask, ErrorKind, bench::Timing};

use crate::*;

const MIXED: [&str; 3] = [EASY, UNSOLVABLE, AMBIGUOUS];

fn printing(output: &str) -> Contestant {
    Contestant::external("other", format!("printf '%s' '{output}'"))
}

fn nine_lines(cells: &str) -> String {
    let row = |row: &[u8]| {
        let cells: Vec<_> = row.iter().map(|&cell| char::from(cell).to_string()).collect();
        format!(" {}\n", cells.chunks(3).map(|three| three.join(" ")).collect::<Vec<_>>().join(" | "))
    };
    let bands = cells.as_bytes().chunks(27).map(|band| band.chunks(9).map(row).collect::<String>());
    bands.collect::<Vec<_>>().join("-------|-------|-------\n") + "\n"
}

#[test]
fn usual_output_forms_are_understood() {
    let (easy, either) = (EASY_SOLUTION, LARGER_SOLUTION);
    let spaced = |text: &str| text.chars().flat_map(|cell| [cell, ' ']).collect::<String>();
    let forms = [
        format!("{easy}\nunsolvable\n{either}\n"),
        format!("{easy}\r\nPuzzle has no solution.\r\n{SMALLER_SOLUTION}"),
        format!("3\n{EASY},{easy}\n{UNSOLVABLE},{}\n{AMBIGUOUS},{either}\n", "0".repeat(81)),
        format!(
            "puzzle,solution,status\n{EASY},{easy},unique\n{UNSOLVABLE},,unsolvable\n{AMBIGUOUS},{either},multiple\n"
        ),
        format!("{EASY}:1:{easy}\n{UNSOLVABLE}:0\n{AMBIGUOUS}:2:{either}\n"),
        format!("{easy}\nTime: 0.1 ms\nnone\nTime: 0.1 ms\n{either}\nThere are 2 solutions.\n3 puzzles\n"),
        format!("{}\n-1\n{}\n", spaced(easy), spaced(either)),
        format!("{}Puzzle is not possible.\n{}", nine_lines(easy), nine_lines(either)),
        [EASY, easy, UNSOLVABLE, AMBIGUOUS, either].map(nine_lines).concat(),
    ];
    for form in forms {
        let report = run(&MIXED, printing(&form), &options()).unwrap_or_else(|error| panic!("{form}: {error}"));
        let result = &report.corpora[0].results[0];
        assert_eq!((result.finished, result.rounds, result.timing), (3, 2, Timing::WholeProcess));
    }
}

#[test]
fn wrong_output_is_named_by_line_and_cause() {
    let (easy, either) = (EASY_SOLUTION, LARGER_SOLUTION);
    let outputs = [
        (String::new(), 10, "ends after 0 answers"),
        (format!("{}\nnone\n{either}\n", easy.replacen('1', "2", 1)), 10, "the digit 2 is in both"),
        (format!("none\nnone\n{either}\n"), 10, r#"it printed "none" and no solution"#),
        (format!("{either}\nnone\n{easy}\n"), 10, "out of order"),
        (format!("{EASY}\n{UNSOLVABLE}\n{AMBIGUOUS}\n"), 10, "it gave no solution"),
        (format!("{easy}\n{either}\n"), 20, "skipped this puzzle"),
        (format!("{easy}\n{easy}\n{either}\n"), 20, "changes a clue"),
        (format!("{easy}\nnone\n{}\n", &either[..80]), 30, "it gave no solution"),
        (format!("{easy}\nnone\n{either}\n{SMALLER_SOLUTION}\n"), 30, "more solutions"),
    ];
    for (output, line, cause) in outputs {
        let message = failure(&MIXED, printing(&output), &options());
        assert!(message.starts_with(&format!("set.txt:{line}: wrong answer from other: ")), "{message}");
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn puzzles_come_as_a_file_or_on_standard_input() {
    for source in ["{}", "'{}'", "\"{}\"", "< {}", ""] {
        let command = format!("sed 's/^{EASY}$/{EASY_SOLUTION}/' {source}");
        let report = run(&[EASY, EASY], Contestant::external("sed", command), &options()).unwrap();
        assert_eq!(report.corpora[0].results[0].finished, 2);
    }
}

#[test]
fn every_round_is_verified() {
    let folder = tempfile::tempdir().unwrap();
    let mark = folder.path().join("ran");
    let command = format!("test -e '{0}' || echo {EASY_SOLUTION}; touch '{0}'", mark.display());
    assert!(failure(&[EASY], Contestant::external("once", command), &options()).contains("ends after 0 answers"));
}

#[test]
fn exit_status_matters_only_when_answers_are_missing() {
    let ending = |command: &str| run(&[EASY], Contestant::external("other", command), &options());
    assert!(ending(&format!("echo {EASY_SOLUTION}; exit 1")).is_ok());

    let error = ending("echo out of cheese >&2; exit 3").unwrap_err();
    assert_ne!(error.kind(), ErrorKind::WrongAnswer);
    assert!(error.to_string().ends_with(r#"failed after 0 answers (exit status: 3): "out of cheese""#), "{error}");
}

#[test]
fn overrunning_program_is_killed_with_its_children() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    let child = format!("for i in $(seq 300); do echo >> '{}'; sleep 0.05; done", log.display());
    let command = format!("echo {EASY_SOLUTION}; printf 1234; ({child}) | cat");
    let mut options = options();
    options.budget = Duration::from_secs(1);

    let report = run(&[EASY, UNSOLVABLE], Contestant::external("slow", command), &options).unwrap();
    let slow = &report.corpora[0].results[0];
    assert_eq!((slow.finished, slow.rounds, slow.partial_ratio), (1, 0, true));
    let written = fs::read(&log).unwrap();
    thread::sleep(Duration::from_millis(300));
    assert_eq!(fs::read(&log).unwrap(), written);
}

#[test]
fn whole_process_has_cpu_time_and_a_warning_of_start_up() {
    let report = run(&[EASY], Contestant::external("idle", format!("sleep 0.2; echo {EASY_SOLUTION}")), &options());
    let report = report.unwrap();
    let idle = &report.corpora[0].results[0];
    assert!(idle.cpu_ns.unwrap() < idle.best_ns.unwrap() && idle.start_up_ns.unwrap() >= 0.2e9);
    assert!(report.warnings.iter().any(|warning| warning.contains("start-up is much of the time for idle")));
    assert!(report.to_markdown().contains("| CPU |"));
}

#[test]
fn endless_output_is_stopped() {
    let error = run(&[EASY], Contestant::external("yes", "yes"), &options()).unwrap_err();
    assert!(error.to_string().contains("printed far more"), "{error}");
}

#[test]
fn ratio_between_the_two_kinds_of_timing_is_marked() {
    let contestants = [Contestant::solver("bitmask", || Bitmask), printing(EASY_SOLUTION)];
    let report = bench::run(&[corpus(&[EASY])], &contestants, &options()).unwrap();
    assert_eq!(report.baseline, "other");
    assert_eq!(report.corpora[0].results.iter().map(|result| result.mixed_ratio).collect::<Vec<_>>(), [true, false]);
    for text in [report.to_markdown(), report.to_svg()] {
        assert!(["in memory", "whole process", "Not like for like"].iter().all(|label| text.contains(label)), "{text}");
    }
}
