//! A full grid that fills the blanks of the puzzle just before it.

use super::*;

fn nine_lines(grid: &str) -> String {
    (0..9).flat_map(|row| [&grid[row * 9..][..9], "\n"]).collect()
}

/// The same grids as plain lines, as grids and in free text, each with the flags that read it.
fn layouts(grids: &[&str]) -> [(&'static str, String); 4] {
    let each = |write: &dyn Fn(&str) -> String| grids.iter().map(|grid| write(grid)).collect();
    [
        ("", each(&|grid| format!("{grid}\n"))),
        ("", each(&nine_lines)),
        ("", each(&|grid| format!("Next:\n{}\n", nine_lines(grid)))),
        ("--input-format text", each(&|grid| format!("<grid>{grid}</grid>\n"))),
    ]
}

#[test]
fn label_joins_its_puzzle_wherever_the_blocks_end() {
    let rows = fill("<a>,<A>\n<A>,\n<b>,\n<A>,\n<b>,<B>\n<a>,\n");
    for (flags, text) in layouts(&[A, SOLVED_A, SOLVED_A, B, SOLVED_A, B, SOLVED_B, A].repeat(300)) {
        let ran = run(&format!("solve {flags} --select puzzle,solution"), &text);
        assert!(ran.out == format!("puzzle,solution\n{}", rows.repeat(300)), "{flags}: {}", ran.err);
    }
}

#[test]
fn label_that_breaks_the_rules_is_found_by_check() {
    let wrong = SOLVED_B.replacen('9', "8", 1);
    for (flags, text) in layouts(&[A, SOLVED_A, B, &wrong]) {
        let stats = Folder::with("in", text).stats(&format!("check in {flags}"));
        assert_eq!((&stats["puzzles"], &stats["wrong_solutions"]), (&2.into(), &1.into()));
    }
}

#[test]
fn late_label_is_no_row() {
    for (flags, text) in layouts(&[[A].repeat(3000), [B, SOLVED_B].repeat(300)].concat()) {
        let ran = run(&format!("solve {flags}"), text);
        assert!(ran.says(0, "skipped (label)").out == fill(&("<A>\n".repeat(3000) + &"<B>\n".repeat(300))), "{flags}");
    }
}

#[test]
fn late_label_has_a_column() {
    let wrong = SOLVED_B.replacen('9', "8", 1);
    for (flags, text) in layouts(&[[A].repeat(3500), vec![B, &wrong]].concat()) {
        let args = format!("solve {flags} --select puzzle,solution");
        for ran in [run(&args, &text), Folder::new().pipe(&args, &text)] {
            assert!(ran.out.ends_with(&format!("{A},\n{B},{wrong}\n")), "{flags}: {}", ran.err);
        }
        assert_eq!(Folder::with("in", text).stats(&format!("check in {flags}"))["wrong_solutions"], 1);
    }
}

#[test]
fn label_that_is_too_late_in_a_stream_is_refused() {
    let text = fill(&("<a>\n".repeat(26_000) + "<b>\n<B>\n"));
    Folder::new().pipe("check", text).says(2, "stdin:26002: this is the first label");
}

#[test]
fn notes_of_both_lines_are_kept() {
    let expected = "puzzle,solution,column_3,solution_2,status\n<a>,<A>,easy by hand,<A>,unique\n";
    assert_prints("solve --format csv", "<a> easy\n<A> by hand\n", expected);
}

#[test]
fn prose_with_labels_is_not_read_as_a_table() {
    let text = "Puzzle: <a>\nSolution: <A>\nPuzzle: <b>\nSolution: <B>\n";
    run("solve", fill(text)).says(2, "--input-format text");
    assert_prints("solve --input-format text", text, "<A>\n<B>\n");
}
