use std::collections::HashSet;

use serde_json::json;

use super::*;

/// Twelve distinct puzzles in `in.csv`, and in `twins.csv` each of them followed by a disguise.
fn folder(sizing: &str, clues: usize) -> Folder {
    let folder = Folder::new();
    folder.run(&format!("generate -n 12 --seed 1 {sizing} --clues {clues} -o in.csv")).says(0, "12 puzzles");
    folder
        .run(&format!("augment in.csv {sizing} --copies 1 --seed 0 --any-solution -o twins.csv"))
        .says(0, "12 copies");
    folder
}

#[test]
fn disguises_are_seen_through_at_every_size() {
    for (sizing, clues) in
        [("--size 6", 20), ("--box 3x2", 20), ("--size 8", 36), ("--size 12", 110), ("--size 16", 200)]
    {
        let folder = folder(sizing, clues);
        let stats = |args: &str| folder.stats(&format!("{args} {sizing}"));
        assert_holds(
            &stats("check twins.csv --same class"),
            json!({ "unique": 24, "wrong_solutions": 0, "duplicates": 12 }),
        );
        assert_holds(&stats("dedup twins.csv --against in.csv --same text"), json!({ "leaked": 12, "kept": 12 }));
        assert_holds(
            &stats("export twins.csv -o out --layout csv --test in.csv --same class"),
            json!({ "leaked": 24, "test": 12 }),
        );
        let forms = folder.run(&format!("canon twins.csv {sizing}")).out;
        assert_eq!(forms.lines().collect::<HashSet<_>>().len(), 12);
    }
}

#[test]
fn four_by_four_puzzles_are_compared_as_text_unless_classes_are_asked_for() {
    let folder = Folder::new();
    let puzzles = folder.run("generate -n 500 --seed 1 --size 4").out;
    folder.write("in", &puzzles);
    assert_eq!(folder.stats("dedup in")["kept"], puzzles.lines().collect::<HashSet<_>>().len());
    assert!(folder.stats("dedup in --same class")["kept"].as_u64().unwrap() <= 36);
}

#[test]
fn every_size_is_described_sampled_and_exported() {
    for (side, clues) in [(4, 8), (6, 20), (16, 200)] {
        let folder = folder(&format!("--size {side}"), clues);
        let histograms = folder.stats("describe in.csv --where computed.effort=0..")["histograms"].clone();
        assert_eq!(histograms["clues"], json!([{ "value": clues.to_string(), "rows": 12 }]));
        assert_eq!(histograms.as_object().unwrap().keys().collect::<Vec<_>>(), ["clues", "effort", "status"]);
        folder.run("describe in.csv --by computed.rating").says(2, "only 9x9");
        let blanks = side * side - clues;
        folder.run(&format!("sample in.csv -n 5 --shuffle --where blanks={blanks} -o few.csv")).says(0, "5 kept");
        for (layout, file) in [
            ("csv", "train.csv"),
            ("extreme", "train.csv"),
            ("parquet", "train.parquet"),
            ("npy", "train/puzzles.npy"),
            ("jsonl", "train.jsonl"),
        ] {
            folder.run(&format!("export few.csv -o out --layout {layout} --test-fraction 0")).says(0, "5 train");
            let stats = folder.stats(&format!("check out/{file} --against few.csv --same text"));
            assert_holds(&stats, json!({ "unique": 5, "leaked": 5, "wrong_solutions": 0 }));
        }
        folder.run("export few.csv -o out --layout hrm");
        assert_holds(&folder.json("out/train/dataset.json"), json!({ "seq_len": side * side, "vocab_size": side + 2 }));
        folder.run("export few.csv -o out --layout steps").says(2, "9x9");
    }
}
