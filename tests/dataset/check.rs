use serde_json::json;

use super::*;

#[test]
fn every_planted_fault_is_found_and_placed() {
    let [a, b, c, d, e] = puzzles(5)[..] else { unreachable!() };
    let (twin, leak) = (disguised(&a, 0), disguised(&e, 1));
    let right = |puzzle: Grid| format!("{},{puzzle}", solved(&puzzle));
    let rows = [
        "label,quiz".to_owned(),
        right(a),
        format!("{},{b}", solved(&a)),
        format!("{},{c}", &solved(&c).to_string()[1..]),
        format!(",{d}"),
        format!("{LARGER},{AMBIGUOUS}"),
        format!("{LARGER},{CLASHING}"),
        format!("{LARGER},12345"),
        right(a),
        right(twin),
        right(twin),
        right(e),
    ];
    let folder = Folder::with("in", lines(rows)).and("first", lines([SMALLER])).and("second", format!("# x\n{leak}\n"));
    let stats = folder.stats("check in --against first --against second -o findings");
    let expected = json!({
        "puzzles": 11, "wrong_solutions": 2, "missing_solutions": 1, "multiple": 1, "unsolvable": 1, "malformed": 1,
        "duplicates": 3, "exact_duplicates": 2, "disguised_duplicates": 1, "leaked": 1, "label_columns": ["label"],
    });
    assert_holds(&stats, expected);
    assert_holds(&stats["clues"], json!({ "2": 1, "75": 1 }));
    let starts = [
        "in:3: wrong_solution: the label has",
        "in:4: wrong_solution: the label cannot be read: 80 cells",
        "in:5: missing_solution",
        "in:6: multiple",
        "in:7: unsolvable",
        "in:8: malformed",
        "in:9: duplicate: the same as in:2",
        "in:10: duplicate: a disguise of in:2",
        "in:11: duplicate: the same as in:10",
        "in:12: leaked: equivalent to second:2",
    ];
    let findings = folder.read("findings");
    assert_eq!(findings.lines().count(), starts.len(), "{findings}");
    assert!(findings.lines().zip(starts).all(|(line, start)| line.starts_with(start)), "{findings}");
}

#[test]
fn a_sound_file_passes_and_any_finding_fails() {
    let folder = Folder::with("in", labelled(&puzzles(20))).and("ambiguous", lines([AMBIGUOUS]));
    folder.run("check in").prints(0, "20 puzzles, with labels in \"answer\": no faults");
    folder.run("check in --label-column id").prints(1, "the label cannot be read");
    folder.run("check in in").prints(1, "in:2: duplicate: the same as in:2");
    folder.run("check in --against in").prints(1, "and 15 more leaked");
    folder.run("check ambiguous").prints(1, "no labels");
}

#[test]
fn a_label_that_keeps_the_clues_can_still_be_wrong() {
    let clashing = SMALLER.replace("359416", "359461");
    let folder = Folder::with("in", format!("puzzle,solution\n{AMBIGUOUS},{SMALLER}\n{AMBIGUOUS},{clashing}\n"));
    folder.run("check in").prints(1, "in:3: wrong_solution: in the label, the digit");
}

#[test]
fn json_on_standard_output_stands_alone() {
    let ran = Folder::with("in", lines(puzzles(2))).run("check in --stats -");
    assert_holds(&serde_json::from_str(&ran.out).unwrap(), json!({ "unique": 2, "leaked": 0, "wrong_solutions": 0 }));
}

#[test]
#[ignore = "needs SUDOLANE_CORPORA"]
fn the_wrong_label_of_a_real_file_is_found() {
    let path = common::corpus("answers/wrong_label.csv");
    let folder = Folder::with("in", fs::read(path).unwrap());
    folder.run("check in").prints(1, "in:2: wrong_solution");
    assert_eq!(folder.stats("check in")["wrong_solutions"], 1);
}

#[test]
fn labels_that_start_late_are_checked() {
    let puzzles = puzzles(200);
    let unlabelled = lines(puzzles[1..].iter().map(|puzzle| format!("{puzzle},")));
    let folder = Folder::with("in", format!("puzzle,solution\n{unlabelled}{},{SMALLER}\n", puzzles[0]));
    assert_eq!(folder.stats("check in")["wrong_solutions"], 1);
}

#[test]
fn labels_after_many_placeholders_or_under_a_late_key_are_used() {
    let puzzles = puzzles(300);
    let label = |row: usize| (row >= 200).then(|| solved(&puzzles[row - 1]));
    let cell = |row: usize| label(row).map_or("NA".to_owned(), |label| label.to_string());
    let member = |row: usize| label(row).map(|label| format!(r#","solution":"{label}""#)).unwrap_or_default();
    let table = format!("puzzle,solution\n{}", lines((0..300).map(|row| format!("{},{}", puzzles[row], cell(row)))));
    let objects = lines((0..300).map(|row| format!(r#"{{"puzzle":"{}"{}}}"#, puzzles[row], member(row))));
    let folder = Folder::with("table", table).and("objects", objects);
    for (file, missing) in [("table", 200), ("objects", 0)] {
        let stats = folder.stats(&format!("check {file}"));
        assert_holds(&stats, json!({ "wrong_solutions": 100, "missing_solutions": missing }));
        // A copy's label is its own row's in disguise, so it is wrong only where that was.
        folder.run(&format!("augment {file} --copies 1 -o copies.jsonl")).says(0, "300 puzzles");
        assert_holds(&folder.stats("check copies.jsonl"), json!({ "wrong_solutions": 200, "missing_solutions": 0 }));
    }
}

#[test]
fn a_reader_that_leaves_early_changes_neither_the_verdict_nor_the_report() {
    let folder = Folder::with("in", lines([AMBIGUOUS; 300]));
    let mut command = folder.command("check in -o - --stats report.json -q");
    let mut child = command.stdout(process::Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert_eq!(folder.json("report.json")["multiple"], 300);
}
