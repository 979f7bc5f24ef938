//! `sudolane rate` and `sudolane explain`.

use serde_json::{Value, json};
use sudolane::rate::{explain, rate};

use super::{BEYOND, XY_WING, common::folder::Folder, examples, grid};

/// Standard output, and the exit code.
fn sudolane(args: &str, input: &str) -> (String, i32) {
    let ran = Folder::new().pipe(args, input);
    (ran.out, ran.code)
}

/// A rated puzzle, one of each kind that cannot be rated, and one that is beyond the scale.
fn mixed_rows() -> String {
    format!("{XY_WING}\n{}\n{}\n{}\n{BEYOND}\n", ".".repeat(81), XY_WING.replacen('.', "2", 1), &XY_WING[1..])
}

fn example_rows() -> String {
    examples().map(|each| format!("{}\n", each.puzzle)).collect()
}

fn json_rows(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn row_that_cannot_be_rated_gets_its_status_in_its_place() {
    assert_eq!(sudolane("rate", &mixed_rows()), ("4.2\nmultiple\nunsolvable\nmalformed\n7.5+\n".into(), 1));
    let (table, _) = sudolane("rate --select rating,technique,effort,status", &mixed_rows());
    let [easy, hard] = [XY_WING, BEYOND].map(|puzzle| rate(&grid(puzzle)).unwrap().effort());
    let rows = format!("4.2,xy-wing,{easy},unique\n,,,multiple\n,,,unsolvable\n,,,malformed\n7.5+,,{hard},unique\n");
    assert_eq!(table, format!("rating,technique,effort,status\n{rows}"));
}

#[test]
fn rate_carries_the_columns_of_a_table() {
    let (text, code) = sudolane("rate --format jsonl", include_str!("../samples/rated.csv"));
    let rows = json_rows(&text);
    assert_eq!((rows.len(), code), (examples().count(), 0));
    for (row, example) in rows.into_iter().zip(examples()) {
        let [er, ep, ed] = example.ratings;
        let expected = json!({
            "puzzle": example.puzzle.to_string(),
            "er": er,
            "ep": ep,
            "ed": ed,
            "hardest": example.technique,
            "rating": example.basic(),
            "technique": example.basic_technique(),
            "effort": rate(&example.puzzle).unwrap().effort(),
            "status": "unique",
        });
        assert_eq!(row, expected);
    }
}

#[test]
fn explain_names_each_row_and_gives_its_steps_or_its_fault() {
    let (text, code) = sudolane("explain", &mixed_rows());
    let parts: Vec<_> = text.split_terminator("\n\n").collect();
    assert_eq!((parts.len(), code), (5, 1));
    assert_eq!(parts[0], format!("stdin:1: {XY_WING}\n{}", explain(&grid(XY_WING)).unwrap()));
    for (part, start) in parts[1..].iter().zip(["stdin:2: multiple: ", "stdin:3: unsolvable: ", "stdin:4: malformed: "])
    {
        assert!(part.starts_with(start), "{part}");
    }
    assert!(parts[4].lines().last().unwrap().starts_with("Logic runs out"));
}

#[test]
fn explain_draws_the_puzzle_in_a_picture_format() {
    let (text, _) = sudolane("explain --format pretty", XY_WING);
    let (picture, steps) = text.split_once("\n\n").unwrap();
    assert_eq!(picture.replace(['+', '-', '|', ' ', '\n'], ""), XY_WING);
    assert_eq!(steps.trim_end(), sudolane("explain", XY_WING).0.trim_end());
}

#[test]
fn explain_nests_the_steps_in_json_lines() {
    let rows = json_rows(&sudolane("explain --format jsonl", &mixed_rows()).0);
    assert_eq!(rows.len(), 5);
    for (row, puzzle) in [(&rows[0], XY_WING), (&rows[4], BEYOND)] {
        let mut expected = json!(explain(&grid(puzzle)).unwrap());
        (expected["puzzle"], expected["status"]) = (json!(puzzle), json!("unique"));
        assert_eq!(*row, expected);
    }
    assert_eq!([&rows[1]["status"], &rows[1]["steps"]], [&json!("multiple"), &Value::Null]);
}

#[test]
fn explain_quotes_the_steps_in_a_table() {
    let (table, _) = sudolane("explain --select solved,steps", XY_WING);
    let (solved, steps): (bool, String) =
        csv::Reader::from_reader(table.as_bytes()).deserialize().next().unwrap().unwrap();
    assert!(solved);
    assert_eq!(json_rows(&steps), [json!(explain(&grid(XY_WING)).unwrap().steps())]);
}

#[test]
fn threads_and_instruction_set_change_no_byte() {
    let input = (example_rows() + &mixed_rows()).repeat(8);
    for command in ["rate --format csv", "explain", "explain --format grid"] {
        let [plain, parallel] =
            ["-j 1 --simd baseline", "-j 4"].map(|how| sudolane(&format!("{command} {how}"), &input));
        assert!(plain.1 == 1 && plain == parallel, "{command}");
    }
}
