//! `sudolane rate` and `sudolane explain`.

use std::{thread, time::Duration};

use serde_json::{Value, json};
use sudolane::{
    Pencilmarks,
    rate::{explain, rate},
};

use super::{FORCING, NESTED, XY_WING, common::folder::Folder, examples, grid};

/// Standard output, and the exit code.
fn sudolane(args: &str, input: &str) -> (String, i32) {
    let ran = Folder::new().pipe(args, input);
    (ran.out, ran.code)
}

/// A rated puzzle, one of each kind that cannot be rated, and one that needs a forcing chain.
fn mixed_rows() -> String {
    format!("{XY_WING}\n{}\n{}\n{}\n{FORCING}\n", ".".repeat(81), XY_WING.replacen('.', "2", 1), &XY_WING[1..])
}

fn example_rows() -> String {
    examples().map(|each| format!("{}\n", each.puzzle)).collect()
}

fn json_rows(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn row_that_cannot_be_rated_gets_its_status_in_its_place() {
    assert_eq!(sudolane("rate", &mixed_rows()), ("4.2\nmultiple\nunsolvable\nmalformed\n8.3\n".into(), 1));
    let (table, _) = sudolane("rate --select rating,technique,effort,status", &mixed_rows());
    let [easy, hard] = [XY_WING, FORCING].map(|puzzle| rate(&grid(puzzle)).unwrap().effort());
    let rows = format!(
        "4.2,xy-wing,{easy},unique\n,,,multiple\n,,,unsolvable\n,,,malformed\n8.3,cell forcing chain,{hard},unique\n"
    );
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
            "rating": er.parse::<f64>().unwrap(),
            "technique": example.technique,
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
    assert!(parts[4].lines().last().unwrap().starts_with("Solved, and rated 8.3"));
}

#[test]
fn explain_draws_the_puzzle_in_a_picture_format() {
    let (text, _) = sudolane("explain --format pretty", XY_WING);
    let (picture, steps) = text.split_once("\n\n").unwrap();
    assert_eq!(picture.replace(['+', '-', '|', ' ', '\n'], ""), XY_WING);
    assert_eq!(steps.trim_end(), format!("stdin:1: {XY_WING}\n{:#}", explain(&grid(XY_WING)).unwrap()));
}

#[test]
fn explain_nests_the_steps_in_json_lines() {
    let rows = json_rows(&sudolane("explain --format jsonl", &mixed_rows()).0);
    assert_eq!(rows.len(), 5);
    for (row, puzzle) in [(&rows[0], XY_WING), (&rows[4], FORCING)] {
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
    let input = (example_rows() + &mixed_rows()).repeat(3);
    for command in ["rate --format csv", "explain", "explain --format pretty", "explain --max-rating 7.4"] {
        let [plain, parallel] =
            ["-j 1 --simd baseline", "-j 4"].map(|how| sudolane(&format!("{command} {how}"), &input));
        assert!(plain.1 == 1 && plain == parallel, "{command}");
    }
}

#[test]
fn rate_gives_the_three_ratings_of_the_peer() {
    let (table, code) = sudolane("rate --select rating,ep,ed,technique", &example_rows());
    let rows: String = examples().map(|each| format!("{},{}\n", each.ratings.join(","), each.technique)).collect();
    assert_eq!((table, code), (format!("rating,ep,ed,technique\n{rows}"), 0));
    assert_eq!(sudolane("explain --select rating,ep,ed", FORCING).0, "rating,ep,ed\n8.3,1.2,1.2\n");
}

#[test]
fn harder_puzzle_has_no_rating_and_is_no_fault() {
    let (folder, effort) =
        (Folder::with("in", format!("{XY_WING}\n{FORCING}\n")), rate(&grid(FORCING)).unwrap().effort());
    folder.run("rate in --max-rating 4.2").prints(0, "4.2\nharder\n").says(0, "1 unique, 1 harder");
    folder
        .run("rate in --max-rating 8.2 --select rating,technique,ep,effort,status")
        .prints(0, &format!("\n,,,{effort},harder\n"));
    folder.run("rate in --max-rating 8.2 --select status").prints(0, "unique\nharder\n");
    folder.run("explain in --max-rating 8.2 --select rating,solved,status").prints(0, "\n,false,harder\n");
    folder.run("rate in --max-rating 7.5+").says(2, "is not a rating");
}

#[test]
fn effort_and_depth_alone_work_at_every_size() {
    let folder = Folder::with("small", "1....4....2....3\n1234341221434321\n").and("in", format!("{NESTED}\n123\n"));
    folder.run("rate small --select effort,depth").prints(0, "\n0,0\n");
    folder.run("rate small").says(2, "--select effort,depth");
    folder.run("rate in --select depth,status").prints(1, "2,unique\n,malformed\n");
}

#[test]
#[cfg(feature = "parquet")]
fn rating_is_a_number_in_parquet_and_a_malformed_row_has_no_effort() {
    let folder = Folder::with("in", format!("{FORCING}\n{}\n", &FORCING[1..]));
    assert_eq!(folder.run("rate in --select puzzle,rating,ep,effort -o out.parquet").code, 1);
    let rows = json_rows(&folder.run("solve out.parquet --format jsonl").out);
    let found = json!([rows[0]["rating"], rows[0]["ep"], rows[1]["rating"], rows[1]["effort"]]);
    assert_eq!(found, json!([8.3, 1.2, null, null]));
}

#[test]
fn candidates_that_pencilmarks_lack_are_not_used() {
    // The xy-wing that makes this puzzle hard removes 4 from r5c3.
    let mut masks = *Pencilmarks::from(grid(XY_WING)).masks();
    masks[4 * 9 + 2] &= !(1 << 3);
    let [helped, hard] = [Pencilmarks::from_masks(masks).unwrap(), grid(FORCING).into()];
    let input = format!("{helped}\n{hard}\n{}\n", "123456789".repeat(81));
    let (ratings, _) = sudolane("rate", &input);
    let (first, others) = ratings.split_once('\n').unwrap();
    assert!(first < "4.2" && others == "8.3\nmultiple\n", "{ratings}");
    let (text, _) = sudolane("explain", &input);
    assert!(text.starts_with(&format!("stdin:1: {helped}\n")) && !text.contains("remove 4 from r5c3"), "{text}");
}

#[test]
fn killed_run_keeps_the_finished_rows_of_a_slow_batch() {
    let rows = [&[XY_WING, "123", FORCING][..], &[NESTED; 64], &[XY_WING]].concat();
    for input in [format!("{}\nThe end\n", rows.join("\n")), json!(rows).to_string()] {
        let (folder, args) = (Folder::with("in", input), "rate in -o out --resume");
        let mut child = folder.command(&format!("{args} -q -j 1")).spawn().unwrap();
        while !folder.path("out.checkpoint").exists() && child.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_millis(1));
        }
        child.kill().and_then(|()| child.wait()).unwrap();

        let resumed = folder.stats(args);
        assert_eq!(folder.read("out"), format!("4.2\nmalformed\n8.3\n{}4.2\n", "10.3\n".repeat(64)));
        assert!((1..67).contains(&resumed["resumed_rows"].as_u64().unwrap()), "{resumed}");
        assert_eq!([&resumed["puzzles"], &resumed["unique"], &resumed["malformed"]], [68, 67, 1]);
        let notices = resumed["notices"].as_array().unwrap();
        assert_eq!(notices.len(), 1 + usize::from(folder.read("in").ends_with("The end\n")), "{resumed}");
    }
}
