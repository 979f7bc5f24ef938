//! `sudolane trace`.

use serde_json::Value;

use super::{
    common::folder::Folder,
    replay::{Board, replay},
};
use sudolane::Shape;

const SMALL: &str = "1..4.4....4.4..2";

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
    assert!(blocks[0].starts_with(&format!("in:1: {SMALL}\nplace ")), "{}", blocks[0]);
    assert!(blocks[0].ends_with(" single)\nundecided: the trace is cut after 2 events"));
    assert!(blocks[1].starts_with("in:2: malformed: ") && blocks[2].starts_with("in:3: "));
}
