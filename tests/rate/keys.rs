//! Filters and bins on computed keys, and on columns with their names.

use serde_json::{Value, json};

use super::{FORCING, NESTED, XY_WING, common::folder::Folder, examples};

fn example_rows() -> String {
    examples().map(|each| format!("{}\n", each.puzzle)).collect()
}

/// The number of examples whose published rating is within these ends.
fn published(low: f64, high: f64) -> usize {
    examples().filter(|each| (low..=high).contains(&each.ratings[0].parse().unwrap())).count()
}

fn bars(stats: &Value, key: &str) -> Value {
    stats["histograms"][key].as_array().unwrap().iter().map(|bar| json!([bar["value"], bar["rows"]])).collect()
}

#[test]
fn filter_keeps_the_same_rows_however_far_the_file_was_rated() {
    let folder = Folder::with("plain.txt", example_rows());
    assert_eq!(folder.run("rate plain.txt -o whole.csv").code, 0);
    assert_eq!(folder.run("rate plain.txt --max-rating 4.4 -o quick.jsonl").code, 0);
    let ranges =
        [("8..", 8.0, 20.0), ("7.5", 7.5, 7.5), ("..8.25", 0.0, 8.2), ("hard", 4.5, 7.4), ("medium..", 2.6, 20.0)];
    for file in ["plain.txt", "whole.csv", "quick.jsonl"] {
        for (range, low, high) in ranges {
            let kept = &folder.stats(&format!("sample {file} --where rating={range}"))["kept"];
            assert_eq!(*kept, published(low, high), "{file} {range}");
        }
        let stats = folder.stats(&format!("describe {file} --by rating:7.5,8.35"));
        let expected = [("<7.5", 0.0, 7.4), ("7.5..<8.35", 7.5, 8.3), (">=8.35", 8.4, 20.0)];
        assert_eq!(
            bars(&stats, "rating:7.5,8.35"),
            json!(expected.map(|(bin, low, high)| (bin, published(low, high))))
        );
        let nishios = examples().filter(|each| each.technique == "nishio").count();
        assert_eq!(folder.stats(&format!("sample {file} --where technique=nishio"))["kept"], nishios);
    }
    assert_eq!(folder.stats("sample quick.jsonl --where status=harder")["kept"], published(4.5, 20.0));
}

#[test]
fn describe_has_an_open_top_bin_unless_the_rating_is_asked_for() {
    let folder = Folder::with("in", format!("{XY_WING}\n{FORCING}\n{NESTED}\n"));
    let usual = folder.stats("describe in");
    assert_eq!(bars(&usual, "rating"), json!([["4.2", 1], [">=7.5", 2]]));
    assert_eq!(bars(&usual, "technique"), json!([["rated >=7.5", 2], ["xy-wing", 1]]));
    assert_eq!(
        bars(&folder.stats("describe in --max-rating 9"), "rating"),
        json!([["4.2", 1], ["8.3", 1], [">=9.1", 1]])
    );
    let exact = folder.stats("describe in --by rating --by depth");
    assert_eq!(bars(&exact, "rating"), json!([["4.2", 1], ["8.3", 1], ["10.3", 1]]));
    assert_eq!(bars(&exact, "depth"), json!([["1", 2], ["2", 1]]));
}

#[test]
fn stored_value_that_is_no_number_is_a_named_fault() {
    let folder = Folder::with("old.csv", format!("puzzle,rating,level\n{XY_WING},4.2,\n{FORCING},7.5+,high\n"));
    for args in [
        "sample old.csv --where rating=8..",
        "describe old.csv --by rating:7.5",
        "export old.csv -o out --where rating=4..",
    ] {
        folder.run(args).says(1, r#"old.csv:3: not_a_number: rating is "7.5+""#).says(1, "computed.rating");
    }
    folder.run("sample old.csv -n 2 --balance rating:7.5").says(2, "no number in 1 row");
    assert_eq!(folder.stats("sample old.csv --where level=1..")["not_a_number"], 1);
    assert_eq!(folder.stats("sample old.csv --where computed.rating=8..")["kept"], 1);
    assert_eq!(folder.stats("sample old.csv --where column.rating=7.5+")["kept"], 1);
    assert_eq!(bars(&folder.stats("describe old.csv --by rating"), "rating"), json!([["4.2", 1], ["8.3", 1]]));
}

#[test]
fn column_with_other_values_must_be_spelled_out() {
    // 12 is on the scale, and above all that a quick look could refute.
    for (key, value) in [("rating", "12"), ("clues", "5"), ("status", "todo"), ("technique", "x-wing"), ("effort", "0")]
    {
        let folder = Folder::with("in.csv", format!("puzzle,{key}\n{NESTED},{value}\n"));
        folder.run(&format!("describe in.csv --by {key}")).says(2, &format!("column.{key} or computed.{key}"));
        assert_eq!(folder.stats(&format!("sample in.csv --where column.{key}={value}"))["kept"], 1);
    }
}

#[test]
fn one_other_value_is_found_wherever_it_stands() {
    for (key, right, other) in [("rating", "4.2", "1.5"), ("clues", "24", "26"), ("technique", "xy-wing", "x-wing")] {
        let rows = format!("{XY_WING},{right}\n").repeat(300);
        let folder = Folder::with("in.csv", format!("puzzle,{key}\n{rows}{XY_WING},{other}\n"));
        folder.run(&format!("sample in.csv --where {key}={right}")).says(2, &format!("in.csv:302: {key} may mean"));
    }
    // The question is settled below both ratings, or by a technique that cannot be rated so high.
    let folder = Folder::with("in.csv", format!("puzzle,rating,technique\n{XY_WING},4.2,\n{NESTED},9.0,xy-wing\n"));
    assert_eq!(folder.stats("sample in.csv --where rating=8..")["kept"], 1);
    folder.run("sample in.csv --where rating=9.5..").says(2, "column.rating");
    folder.run("sample in.csv --where technique=xy-wing").says(2, "column.technique");
}

#[test]
fn selecting_a_rating_never_gives_the_inputs_own_unseen() {
    let folder = Folder::with("in.csv", format!("puzzle,rating\n{XY_WING},12\n"));
    for command in ["rate", "explain"] {
        folder.run(&format!("{command} in.csv --select puzzle,rating")).says(2, "rating_2");
        assert_eq!(folder.run(&format!("{command} in.csv --select rating,rating_2")).out, "rating,rating_2\n12,4.2\n");
    }
    assert_eq!(folder.run("rate in.csv --select 2,technique").out, "rating,technique\n12,xy-wing\n");
}
