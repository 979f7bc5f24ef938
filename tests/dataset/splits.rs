use std::collections::HashSet;

use serde_json::json;

use super::*;

fn split(folder: &Folder, name: &str) -> Vec<Grid> {
    records(&folder.read(&format!("{name}.csv"))).iter().map(|row| grid(row[0])).collect()
}

#[test]
fn a_validation_split_comes_out_of_training_and_twins_stay_together() {
    let originals = puzzles(300);
    let twins = originals.iter().enumerate().map(|(index, puzzle)| near_twin(puzzle, index));
    let folder = Folder::with("in", lines(originals.iter().copied().chain(twins)));
    folder.run("export in -o two --layout csv --test-fraction 0.2").says(0, "600 unique");
    folder.run("export in -o three --layout csv --split train=0.5,validation=0.3,test=0.2");
    assert_eq!(folder.read("two/test.csv"), folder.read("three/test.csv"));
    let mut seen = HashSet::new();
    for (name, share) in [("train", 0.5), ("validation", 0.3), ("test", 0.2)] {
        let puzzles = split(&folder, &format!("three/{name}"));
        let families: HashSet<_> = puzzles.iter().map(|puzzle| solved(puzzle).canonical()).collect();
        assert!((puzzles.len() as f64 / 600.0 - share).abs() < 0.09, "{name}");
        assert!(families.into_iter().all(|family| seen.insert(family)));
    }
    assert_eq!(seen.len(), 300);
}

#[test]
fn impossible_splits_are_refused() {
    let folder = Folder::with("in", lines(puzzles(3)));
    for (args, message) in [
        ("--split train=0.8,test=0.1", "add up to 1"),
        ("--split validation=0.7,test=0.7", "more than 1"),
        ("--split dev=0.1", "train, validation, test"),
        ("--split test=0.1,test=0.2", "twice"),
        ("--split test=nan", "a fraction or a count"),
        ("--split test=0.1 --test in", "test split is given"),
        ("--split train=100,test=0.1", "only counts"),
    ] {
        folder.run(&format!("export in -o out --layout csv {args}")).says(2, message);
    }
}

#[test]
fn a_given_test_set_is_kept_and_its_twins_are_dropped() {
    let all = puzzles(60);
    let test = [disguised(&all[3], 0), near_twin(&all[4], 0), all[59]];
    let folder = Folder::with("in", labelled(&all[..50])).and("given", lines(test));
    for (same, dropped) in [("class", &all[3..4]), ("solution", &all[3..5])] {
        let stats = folder.stats(&format!("export in -o out --layout csv --test given --same {same}"));
        assert_holds(&stats, json!({ "puzzles": 53, "test": 3, "leaked": dropped.len() }));
        let kept: Vec<_> = all[..50].iter().copied().filter(|puzzle| !dropped.contains(puzzle)).collect();
        assert_eq!(split(&folder, "out/train"), kept);
        let rows = lines(test.map(|puzzle| format!("{puzzle},{},", solved(&puzzle))));
        assert_eq!(folder.read("out/test.csv"), format!("puzzle,solution,id\n{rows}"));
    }
    folder.run("export in -o out --layout csv --test out/test.csv").says(2, "would be lost");
}

#[test]
fn shuffling_changes_only_the_order() {
    let folder = Folder::with("in", labelled(&puzzles(200)) + "200,123,\n");
    for (name, flag) in [("plain", ""), ("mixed", "--shuffle")] {
        folder.run(&format!("export in -o {name} --layout csv --copies 1 {flag}")).says(1, "in:202: malformed");
    }
    for name in ["train", "test"] {
        let [plain, mixed] = ["plain", "mixed"].map(|export| folder.read(&format!("{export}/{name}.csv")));
        let mut rows = records(&mixed);
        assert_ne!(plain, mixed);
        rows.sort_by_key(|row| row[2].parse::<u64>().unwrap());
        assert_eq!(rows, records(&plain));
    }
    assert_eq!(folder.json("plain/manifest.json")["counts"], folder.json("mixed/manifest.json")["counts"]);
}

#[test]
fn an_empty_split_is_a_fault_and_is_named_with_its_cause() {
    let folder = Folder::with("in", lines(puzzles(200))).and("one", lines(puzzles(1)));
    assert!(!folder.run("export in -o first --layout csv").err.contains("warning"));
    folder.run("export first/train.csv -o out --layout hrm").says(1, "test split is empty").says(1, "with this seed");
    folder.run("export in -o out --layout hrm --test-fraction 1").says(0, "200 test");
    folder.run("export one -o out --layout hrm --test-fraction 0.5").says(1, "is empty: 1 puzzle cannot");
}

#[test]
fn the_ratings_of_sudoku_extreme_are_kept() {
    let rows = puzzles(5).into_iter().map(|puzzle| format!("forum,{puzzle},{},1234", solved(&puzzle)));
    let folder = Folder::with("in", format!("source,question,answer,rating\n{}", lines(rows)));
    folder.run("export in -o out --layout extreme --test-fraction 0");
    assert_eq!(folder.read("out/train.csv"), folder.read("in"));
}

#[test]
fn a_run_that_cannot_be_resumed_says_so() {
    use sudolane::{Input, Output, Run, commands::Export};

    let folder = Folder::with("in", lines(puzzles(3)));
    let run = Run::new([Input::path(folder.path("in"))], Output::path(folder.path("out"))).resume(true);
    assert!(Export::default().run(run).unwrap_err().to_string().contains("export cannot be resumed"));
}

#[test]
fn parquet_splits_have_the_columns_of_the_first_input_and_a_card() {
    let all = puzzles(40);
    let folder = Folder::with("in", labelled(&all[..30])).and("given", lines(&all[29..]));
    folder.run("export in -o out --layout parquet --test given --split validation=0.3").says(0, "1 leaked");
    let table = |split: &str| folder.run(&format!("sample out/{split}.parquet --format csv")).out;
    let rows = all[29..].iter().map(|puzzle| format!(",{puzzle},{}", solved(puzzle)));
    assert_eq!(table("test"), format!("id,quiz,answer\n{}", lines(rows)));
    let (train, validation, expected) = (table("train"), table("validation"), labelled(&all[..29]));
    let mut rows = [records(&train), records(&validation)].concat();
    rows.sort_by_key(|row| row[0].parse::<u64>().unwrap());
    assert_eq!(rows, records(&expected));
    assert!(folder.read("out/README.md").contains("- split: \"validation\"\n    path: validation.parquet\n"));

    folder.run("export given -o out --layout parquet --test-fraction 0").says(0, "11 train");
    assert!(table("test") == "puzzle,solution\n" && !folder.read("out/README.md").contains("test.parquet"));
}

#[test]
fn filters_choose_the_rows_but_not_those_of_a_given_test_set() {
    let all = puzzles(20);
    let folder =
        Folder::with("in", labelled(&all[..10]) + &format!("10,{AMBIGUOUS},\n")).and("given", lines(&all[10..]));
    folder.run("export in -o out --layout csv --where id=3..5 --test given").says(0, "8 filtered out");
    assert_eq!((split(&folder, "out/train"), split(&folder, "out/test")), (all[3..6].to_vec(), all[10..].to_vec()));
}
