use std::collections::BTreeMap;

use serde_json::json;

use super::*;

#[test]
fn the_histograms_count_what_rate_gives() {
    let rows = puzzles(400).into_iter().step_by(4).map(|puzzle| puzzle.to_string());
    let folder = Folder::with("in", lines(rows.chain([AMBIGUOUS, CLASHING, &SMALLER[1..]].map(String::from))));
    let keys = ["clues", "status", "rating", "technique", "effort"];
    let rated = folder.run(&format!("rate in --select {}", keys.join(","))).out;
    let stats = folder.stats("describe in --max-rating 20");
    assert_holds(&stats, json!({ "rows": 103, "malformed": 1 }));
    for (column, key) in keys.into_iter().enumerate() {
        let mut expected = BTreeMap::new();
        records(&rated).iter().for_each(|row| *expected.entry(row[column]).or_insert(0) += 1);
        let bars = stats["histograms"][key].as_array().unwrap().iter();
        let found = bars.map(|bar| (bar["value"].as_str().unwrap_or(""), bar["rows"].as_u64().unwrap()));
        assert_eq!(found.collect::<BTreeMap<_, _>>(), expected, "{key}");
    }
}

#[test]
fn bins_are_in_order_and_shown_even_if_empty() {
    let folder = Folder::with("in", labelled(&puzzles(30)));
    let bins = [("<5", 3), ("5..<10", 5), ("10..<100", 20), (">=100", 0)];
    let bins = bins.map(|(value, rows)| json!({ "value": value, "rows": rows }));
    assert_eq!(
        folder.stats("describe in --by id:5,10,100 --where id=2..")["histograms"],
        json!({ "id:5,10,100": bins })
    );
    let out = folder.run("describe in --by id:10 --where id=5..24").out;
    let bar = "#".repeat(40);
    let bars = format!("  <10                5  25.0%  {}\n  >=10              15  75.0%  {bar}\n", &bar[..14]);
    assert_eq!(out, format!("20 of 30 rows\n\nid:10\n{bars}"));
}

#[test]
fn many_values_make_few_bars_that_lose_no_row() {
    let row =
        |(id, puzzle): (usize, Grid)| format!("{id},{},{},name{id},{puzzle}", 0.5 + id as f64 / 1e3, -(id as i64));
    let folder = Folder::with(
        "in",
        format!("id,share,loss,name,quiz\n{}", lines(puzzles(300).into_iter().enumerate().map(row))),
    );
    for key in ["id", "share", "loss", "name", "quiz"] {
        let out = folder.run(&format!("describe in --by {key}")).out;
        let count = |line: &str| line.split('%').next().unwrap().split_whitespace().nth_back(1).unwrap().parse::<u64>();
        let counts: Vec<_> = out.lines().skip(3).map(|line| count(line).unwrap()).collect();
        assert!((5..=50).contains(&counts.len()) && counts.iter().sum::<u64>() == 300, "{out}");
    }
}

#[test]
fn text_stays_text_in_the_chart_and_the_terminal() {
    let folder = Folder::with("in", format!("<b>,quiz\n<script>&\x1b[2J,{AMBIGUOUS}\n"));
    let out = folder.run("describe in --by <b> -o chart.svg").out;
    let chart = folder.read("chart.svg");
    assert!(chart.contains("&lt;script&gt;&amp;") && !chart.contains("<b>") && !(out + &chart).contains('\x1b'));
    folder.run("describe in -o table.csv").says(2, ".svg");
}

#[test]
fn values_in_a_legacy_encoding_are_never_counted_as_one() {
    let row = |letter: u8| [AMBIGUOUS.as_bytes(), b",caf", &[letter], b"\n"].concat();
    let folder = Folder::with("in", [b"puzzle,place\n".to_vec(), row(0xe8), row(0xe9)].concat());
    folder.run("describe in --by place").says(2, "--encoding");
    let places = ["cafè", "café"].map(|value| json!({ "value": value, "rows": 1 }));
    assert_eq!(folder.stats("describe in --by place --encoding windows-1252")["histograms"]["place"], json!(places));
}
