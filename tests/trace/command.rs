//! `sudolane trace`.

use serde_json::Value;

use super::{
    common::folder::Folder,
    replay::{Board, replay},
};
use sudolane::Shape;

const SMALL: &str = "1..4.4....4.4..2";
const HARD: &str = ".934.........3.5.9...6...4...6..183.2......965....7..4..48...2..2...6...8.......7";

#[test]
fn rows_gain_events_that_replay_to_their_solutions() {
    let folder =
        Folder::with("in", include_str!("../../data/hard.txt").lines().take(80).collect::<Vec<_>>().join("\n"));
    let out = folder.run("trace in --seed 4 --format jsonl -j 1").out;
    assert_eq!(out, folder.run("trace in --seed 4 --format jsonl -j 3").out);
    assert_eq!(out.lines().count(), 80);
    for row in out.lines().step_by(13).map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let digits = |key: &str| *row[key].as_str().unwrap().parse::<sudolane::Grid>().unwrap().digits();
        let last = replay(Board::new(Shape::CLASSIC, &digits("puzzle")), &row["events"].to_string(), true, true, None);
        assert_eq!((&last.digits[..], &row["status"]), (&digits("solution")[..], &"unique".into()));
    }
}

#[test]
fn text_has_a_line_for_each_event_and_bad_rows_keep_their_places() {
    let folder = Folder::with("in", format!("{SMALL}\n123\n{SMALL}\n"));
    let ran = folder.run("trace in --max-steps 2");
    let blocks: Vec<_> = ran.says(1, "in:2: malformed").out.split("\n\n").map(str::to_owned).collect();
    assert!(blocks[0].starts_with(&format!("in:1: {SMALL}\nguess 2 in r1c2\nplace ")), "{}", blocks[0]);
    assert!(blocks[0].ends_with(" single)\nundecided: the trace is cut after 2 events"));
    assert!(blocks[1].starts_with("in:2: malformed: ") && blocks[2].starts_with("in:3: "));
}

#[test]
fn the_full_scale_replaces_the_guesses_of_a_hard_puzzle() {
    let folder = Folder::with("in", HARD);
    let events = |flags: &str| {
        let row: Value =
            serde_json::from_str(&folder.run(&format!("trace in --logic all --format jsonl {flags}")).out).unwrap();
        let digits = |key: &str| *row[key].as_str().unwrap().parse::<sudolane::Grid>().unwrap().digits();
        let (board, events) = (Board::new(Shape::CLASSIC, &digits("puzzle")), row["events"].to_string());
        assert_eq!(replay(board, &events, true, false, Some(&digits("solution"))).digits, digits("solution"));
        events
    };
    assert!(events("").contains("\"guess\"") && !events("--full").contains("\"guess\""));
    folder.run("trace in --full").says(2, "--logic all");
}

#[test]
#[cfg(feature = "parquet")]
fn parquet_holds_events_as_structs() {
    let folder = Folder::with("in", format!("puzzle\n{SMALL}\n123\n"));
    folder.run("trace in -o traces.parquet").says(1, "in:3: malformed");
    let events = |args: &str| {
        let out = folder.run(&format!("{args} --format jsonl --select events")).out;
        out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["events"].take()).collect::<Vec<_>>()
    };
    let mut stored = events("solve traces.parquet");
    for event in stored[0].as_array_mut().unwrap() {
        event.as_object_mut().unwrap().retain(|_, member| !member.is_null());
    }
    assert_eq!(stored, events("trace in"));
}
