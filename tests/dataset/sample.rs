use std::collections::BTreeMap;

use serde_json::json;
use sudolane::{Input, Output, Run, commands::Sample, rate::rate};

use super::*;

fn ids(table: &str) -> Vec<usize> {
    records(table).iter().map(|row| row[0].parse().unwrap()).collect()
}

#[test]
fn filters_agree_with_the_library() {
    let puzzles = puzzles(400).into_iter().step_by(4).collect::<Vec<_>>();
    let folder = Folder::with("in", labelled(&puzzles));
    let tenths = |row: usize| rate(&puzzles[row]).unwrap().rating().tenths();
    let technique = |row: usize| rate(&puzzles[row]).unwrap().technique().map(|technique| technique.name());
    let cases: [(&str, &dyn Fn(usize) -> bool); 7] = [
        ("clues=..25", &|row| puzzles[row].clue_count() <= 25),
        ("blanks=57", &|row| puzzles[row].clue_count() == 24),
        ("id=7.0", &|row| row == 7),
        ("1=20..29 --where id=25..", &|row| (25..30).contains(&row)),
        ("rating=1.5..4.2", &|row| (15..=42).contains(&tenths(row))),
        ("technique=Hidden_Single", &|row| technique(row) == Some("hidden single")),
        ("effort=1.. --where status=unique", &|row| rate(&puzzles[row]).unwrap().effort() > 0),
    ];
    for (filter, passes) in cases {
        let expected: Vec<_> = (0..puzzles.len()).filter(|&row| passes(row)).collect();
        assert!((1..puzzles.len()).contains(&expected.len()), "{filter}");
        assert_eq!(ids(&folder.run(&format!("sample in --where {filter}")).out), expected, "{filter}");
    }
}

#[test]
fn a_column_wins_over_a_path_and_a_cut() {
    let [a, b] = puzzles(2)[..] else { unreachable!() };
    let rows = [
        json!({ "puzzle": a.to_string(), "clues": 1, "a": { "b": 1, "c": "x" }, "a.b": 2, "a:1": "y" }),
        json!({ "puzzle": b.to_string(), "clues": 2, "a": { "b": 2 }, "a.b": 1, "a:1": "z" }),
    ];
    let folder = Folder::with("in", lines(&rows));
    for (filter, row) in [("column.clues=2", 1), ("a.b=2", 0), ("a.c=x", 0), ("a.c=", 1), ("a:1=z", 1), ("a.b:2=<2", 1)]
    {
        assert_eq!(folder.run(&format!("sample in --where {filter}")).out, lines([&rows[row]]), "{filter}");
    }
    assert_eq!(folder.run("sample in --where computed.clues=17..").out, lines(&rows));
}

#[test]
fn long_numbers_are_compared_as_text() {
    let folder = Folder::with("in", format!("id,puzzle\n0,{SMALLER}\n1,{LARGER}\n"));
    assert_eq!(ids(&folder.run(&format!("sample in --where puzzle={LARGER}")).out), [1]);
}

#[test]
fn slips_are_refused_with_what_would_do() {
    let folder = Folder::with("in", labelled(&puzzles(30)));
    for (args, message) in [
        ("--where level=1", "\"quiz\", \"answer\", and these can be computed: clues"),
        ("--where clues>=20", "KEY=A..B"),
        ("--where clues=30..20", "lower end first"),
        ("--where clues=few", "a number"),
        ("--where status=good", "unique, multiple"),
        ("--where technique=luck", "hidden single"),
        ("-n 9 --balance clues:30,20", "rising numbers"),
        ("-n 9 --balance id", "more values"),
        ("--balance clues", "--rows"),
        ("--shuffle --select level", "no column"),
    ] {
        folder.run(&format!("sample in -o out.csv {args}")).says(2, message);
    }
    assert_eq!(folder.names(), ["in"]);
    folder.run("sample in --where clues=80").says(0, "no row passes");
}

#[test]
fn every_row_is_as_likely_to_be_chosen_and_to_come_first() {
    let table = labelled(&puzzles(10));
    let (mut chosen, mut first) = ([0.0; 10], [0.0; 10]);
    for seed in 0..400 {
        let mut out = Vec::new();
        let run = Run::new([Input::reader("in", std::io::Cursor::new(table.clone()))], Output::writer(&mut out));
        let mut sample = Sample::default();
        (sample.rows, sample.shuffle, sample.seed) = (Some(3), true, Some(seed));
        sample.run(run.threads(1)).unwrap();
        let ids = ids(str::from_utf8(&out).unwrap());
        ids.iter().for_each(|&id| chosen[id] += 1.0);
        first[ids[0]] += 1.0;
    }
    // With nine degrees of freedom, chi-squared is above 28 once in a thousand times.
    for (counts, mean) in [(chosen, 120.0f64), (first, 40.0)] {
        assert!(counts.iter().map(|count| (count - mean).powi(2) / mean).sum::<f64>() < 28.0, "{counts:?}");
    }
}

#[test]
fn a_sample_is_in_order_holds_the_smaller_ones_and_ignores_the_format() {
    let folder = Folder::with("in", labelled(&puzzles(400)));
    let sample = |args: &str| ids(&folder.run(&format!("sample {args} --format csv --select id")).out);
    let (small, large) = (sample("in -n 10 --seed 5"), sample("in -n 100 --seed 5"));
    assert!(small.len() == 10 && large.len() == 100 && large.is_sorted_by(|a, b| a < b));
    assert!(small.iter().all(|id| large.contains(id)) && small != sample("in -n 10 --seed 6"));
    folder.run("sample in -o in.jsonl");
    assert_eq!(sample("in.jsonl -n 10 --seed 5"), small);
    assert_eq!(folder.run("sample in -n 401").says(0, "400 rows of the 401").out, folder.read("in"));
    assert_eq!(folder.run("sample in -n 0").out, "id,quiz,answer\n");
}

#[test]
fn a_balanced_sample_is_cut_to_its_smallest_bin() {
    let levels = (0..300).map(|row| ["1", "5", "5", "5", "9"][row % 5]).chain(["20", "20", "", "easy"]);
    let rows = levels.zip(puzzles(304)).map(|(level, puzzle)| format!("{level},{puzzle}"));
    let folder = Folder::with("in", format!("level,quiz\n{}", lines(rows)));
    let counts = |args: &str| {
        let mut counts = BTreeMap::new();
        for row in records(&folder.run(&format!("sample in {args}")).out) {
            *counts.entry(row[0].parse::<u8>().unwrap()).or_insert(0) += 1;
        }
        Vec::from_iter(counts)
    };
    assert_eq!(counts("-n 32 --where level=..9 --balance level:5,9"), [(1, 11), (5, 11), (9, 10)]);
    assert_eq!(counts("-n 52 --balance level:5,9,10"), [(1, 2), (5, 2), (9, 2), (20, 2)]);
    let ran = folder.run("sample in -n 52 --balance level:5,9,10");
    assert!(
        ran.err.contains("has 2 rows of the 13 wanted, so every bin is cut to 2")
            && ran.err.contains("in:304: unbinned")
    );
    folder.run("sample in -n 52 --balance level:5,9,10,30").says(2, "\">=30\" of level:5,9,10,30 is empty");
    let bins = &folder.stats("sample in -n 10 --balance level")["bins"];
    assert_eq!(bins[4], json!({ "value": "easy", "wanted": 2, "rows": 1 }));
}

#[test]
fn shuffled_rows_are_the_same_rows_in_every_layout() {
    let puzzles = puzzles(40);
    let each = |row: &dyn Fn(usize, &Grid) -> String| lines(puzzles.iter().enumerate().map(|(id, it)| row(id, it)));
    let inputs = [
        format!(
            "id,note,quiz\n{}40,short,123\n",
            each(&|id, it| format!("{id},\"a \"\"b\"\", {}\",{it}", "c".repeat(9 * id)))
        ),
        each(&|id, it| format!(r#"{{"quiz":"{it}","key{}":[{id}, null]}}"#, id / 30)),
        each(&|id, it| format!("{it} # note {id}")),
        each(&|_, it| lines(it.to_string().as_bytes().chunks(9).map(|row| str::from_utf8(row).unwrap()))),
    ];
    for input in inputs {
        let folder = Folder::with("in", &input).and("again", &input);
        for format in ["", "--format csv", "--format jsonl", "--select file,line,puzzle,detail"] {
            let [plain, shuffled] =
                ["", "--shuffle"].map(|flag| folder.run(&format!("sample in again {flag} {format}")));
            assert!(plain.code < 2 && plain.code == shuffled.code && plain.out != shuffled.out, "{}", shuffled.err);
            let [mut plain, mut shuffled] = [&plain, &shuffled].map(|ran| ran.out.lines().collect::<Vec<_>>());
            plain.sort();
            shuffled.sort();
            assert_eq!(plain, shuffled);
        }
    }
}

#[test]
fn a_sample_can_be_written_in_any_format() {
    let folder = Folder::with("in", labelled(&puzzles(20)));
    let expected = folder.run("sample in -n 5 --seed 1 --shuffle --select quiz").out.replacen("quiz", "puzzle", 1);
    for name in ["out.npy", "out.parquet", "out.jsonl.gz", "out.txt"] {
        folder.run(&format!("sample in -n 5 --seed 1 --shuffle -o {name}")).says(0, "5 kept");
        let found = folder.run(&format!("sample {name} --select puzzle")).out;
        assert_eq!(records(&found.replace('0', ".")), records(&expected), "{name}");
    }
}

#[test]
fn a_shuffle_may_be_larger_than_its_memory() {
    let note = "x".repeat(200_000);
    let rows = puzzles(200).into_iter().enumerate().map(|(id, puzzle)| format!("{id},{puzzle},{note}{id}"));
    let folder = Folder::with("in", format!("id,quiz,note\n{}", lines(rows)));
    folder.run("sample in --shuffle -o out.csv").says(0, "200 kept");
    let (input, output) = (folder.read("in"), folder.read("out.csv"));
    let (input, mut output) = (records(&input), records(&output));
    assert!(output != input && folder.names() == ["in", "out.csv"]);
    output.sort_by_key(|row| row[0].parse::<u64>().unwrap());
    assert!(output == input);
}

#[test]
fn a_malformed_row_is_named_whether_it_is_kept_or_not() {
    let folder = Folder::with("in", labelled(&puzzles(3)) + "3,123,\n");
    for (args, expected) in [("", &[0, 1, 2, 3][..]), ("-n 4", &[0, 1, 2, 3]), ("--where clues=1..", &[0, 1, 2])] {
        assert_eq!(ids(&folder.run(&format!("sample in {args}")).says(1, "in:5: malformed").out), expected);
    }
}
