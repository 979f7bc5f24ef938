//! No default puts a held-out answer in training.

use std::collections::{BTreeSet, HashSet};

use serde_json::json;
use sudolane::AnyGrid;

use super::*;

/// One column of a table that has no quotes.
fn column(table: &str, name: &str) -> Vec<String> {
    let index = table.lines().next().unwrap().split(',').position(|own| own == name).unwrap();
    records(table).iter().map(|row| row[index].to_owned()).collect()
}

/// The solutions of a file, by their canonical forms, which the split does not use.
fn answers(folder: &Folder, name: &str) -> HashSet<AnyGrid> {
    let grids = column(&folder.read(name), "solution").into_iter().map(|text| text.parse::<AnyGrid>().unwrap());
    grids.map(|grid| if grid.shape().side() <= 6 { grid } else { grid.canonical() }).collect()
}

#[test]
fn no_route_from_one_pool_puts_a_held_out_answer_in_training() {
    let sizes = [(4, 6), (6, 14), (8, 34), (9, 36), (10, 64), (12, 100), (14, 150), (15, 175), (16, 200)];
    for (seed, (side, clues)) in sizes.into_iter().enumerate() {
        let folder = Folder::new();
        let run = |args: &str| _ = folder.run(&format!("{args} --seed {seed}")).says(0, "");
        run(&format!("generate -n 60 --size {side} --clues {clues} -o pool.csv"));
        run(&format!("generate -n 15 --size {side} --clues {} -o benchmark.csv", clues + 2));
        // Solutions are too few at 4x4 for two independent sets to share none.
        assert!(side == 4 || answers(&folder, "pool.csv").is_disjoint(&answers(&folder, "benchmark.csv")), "{side}");
        run("augment pool.csv --copies 2 --any-solution -o larger.csv");
        run("sample larger.csv -n 120 --shuffle -o fewer.csv");
        run("sample larger.csv -n 15 -o few.csv");
        let routes = [
            "larger.csv --test-fraction 0.3",
            "pool.csv fewer.csv --split train=0.5,validation=0.25,test=0.25 --copies 5 --shuffle",
            "fewer.csv --split train=50,validation=10,test=20 --copies 5",
            "fewer.csv --test few.csv --split validation=0.3 --copies 5",
        ];
        for route in routes {
            run(&format!("export {route} --layout csv -o out"));
            let mut seen = answers(&folder, "out/train.csv");
            for held_out in ["out/validation.csv", "out/test.csv"].iter().filter(|name| folder.path(name).exists()) {
                assert!(answers(&folder, held_out).into_iter().all(|answer| seen.insert(answer)), "{side}: {route}");
            }
            assert_eq!(folder.stats("check out")["leaked"], 0, "{side}: {route}");
        }
        let mut augment = "augment out/train.csv --copies 3 -o more.csv".to_owned();
        if side <= 6 {
            folder.run(&augment).says(2, "--against");
            folder.run("augment out --copies 3 --any-solution -o more.csv").says(2, "several splits");
            augment += " --against out/test.csv";
        }
        run(&augment);
        assert!(answers(&folder, "more.csv").is_disjoint(&answers(&folder, "out/test.csv")), "{side}");
        assert_eq!(folder.stats("check pool.csv --against larger.csv")["leaked"], 60, "{side}");
    }
}

/// A dataset whose training file has a near twin of one test row, and a disguise of another.
fn published() -> Folder {
    let all = puzzles(40);
    let train = [&all[..30], &[near_twin(&all[30], 0), disguised(&all[31], 1)]].concat();
    let folder = Folder::new();
    fs::create_dir(folder.path("hub")).unwrap();
    folder.and("hub/train.csv", labelled(&train)).and("hub/test.csv", labelled(&all[30..]))
}

#[test]
fn given_splits_are_kept_and_training_loses_their_twins() {
    let (folder, all) = (published(), lines(puzzles(40)));
    folder.run("sample hub -o one.csv").says(0, "");
    for input in ["hub", "one.csv"] {
        folder.run(&format!("check {input}")).prints(1, "in another split");
        assert_holds(&folder.stats(&format!("check {input}")), json!({ "leaked": 2, "duplicates": 0 }));
        let stats = folder.stats(&format!("export {input} -o out --layout csv"));
        assert_holds(&stats, json!({ "train": 30, "test": 10, "leaked": 2 }));
        let exported = ["train", "test"].map(|split| column(&folder.read(&format!("out/{split}.csv")), "puzzle"));
        assert_eq!(lines(exported.concat()), all);
        folder.run("check out").prints(0, "no faults");
    }
    let stats = folder.stats("export hub -o out --layout csv --split train=20,validation=5,test=4");
    assert_holds(&stats, json!({ "train": 20, "validation": 5, "test": 4, "left_out": 11, "leaked": 2 }));
    assert_eq!(column(&folder.read("out/validation.csv"), "split"), ["validation"; 5]);
    folder.run("export hub -o out --test-fraction 0.5").says(2, "--pool");
    assert_eq!(folder.stats("export hub -o out --test-fraction 0.5 --pool")["leaked"], 0);
}

#[test]
fn a_split_may_have_any_plain_name() {
    let table = |names: [&str; 3]| {
        format!("quiz,split\n{}", lines(puzzles(3).iter().zip(names).map(|(a, b)| format!("{a},{b}"))))
    };
    let folder = Folder::with("in", table(["Train", "test-hard", ""])).and("odd", table(["train", "../x", ""]));
    folder.run("export in -o out").says(0, "2 train");
    assert_eq!(folder.json("out/manifest.json")["counts"]["test_hard_rows"], 1);
    folder.run("export odd -o out").says(2, "cannot name a split");
}

#[test]
fn held_out_splits_are_carved_out_of_every_training_split() {
    let rows = puzzles(60).into_iter().map(|puzzle| format!("{puzzle},train\n{},train_more", near_twin(&puzzle, 0)));
    let folder = Folder::with("in", format!("puzzle,split\n{}", lines(rows)));
    for sizes in ["test=0.3", "test=20", "train=40,test=20"] {
        folder.run(&format!("export in -o out --layout csv --split {sizes}")).says(0, "");
        let training = answers(&folder, "out/train.csv");
        assert_eq!(answers(&folder, "out/train_more.csv"), training, "{sizes}");
        assert!(training.is_disjoint(&answers(&folder, "out/test.csv")), "{sizes}");
    }
}

#[test]
fn splits_are_not_pooled_unseen() {
    let folder = published();
    for command in ["sample hub", "sample hub -n 5", "dedup hub", "augment hub --copies 1"] {
        for output in ["-o out.txt", "-o out.npy", "-o out.csv --select quiz"] {
            folder.run(&format!("{command} {output}")).says(2, "which is which");
        }
        assert_eq!(folder.names(), ["hub"]);
        assert!(folder.run(&format!("{command} --format csv")).says(0, "").out.starts_with("id,quiz,answer,split\n"));
    }
    folder.run("sample hub --where split=test -o out.txt").says(0, "10 kept");
    folder.run("sample hub --pool -o out.txt").says(0, "42 kept");
    folder.run("dedup hub -o out.csv").says(0, "42 kept");
}

#[test]
fn a_family_stays_in_one_split_and_so_do_families_that_share_a_solution() {
    let mut all = puzzles(120);
    all[119] = near_twin(&all[0], 0);
    let rows = all.iter().enumerate().map(|(row, puzzle)| format!("{puzzle},f{},{}", row / 20, row % 4));
    let folder = Folder::with("in", format!("puzzle,family,source\n{}", lines(rows)));
    let values = |key: &str| {
        ["train", "validation", "test"]
            .map(|split| BTreeSet::from_iter(column(&folder.read(&format!("out/{split}.csv")), key)))
    };
    for seed in 0..8 {
        for sizes in ["train=0.8,validation=0.1,test=0.1", "validation=20,test=20"] {
            folder.run(&format!("export in -o out --layout csv --split {sizes} --seed {seed}")).says(0, "");
            let families = values("family");
            assert_eq!(families.iter().map(BTreeSet::len).sum::<usize>(), 6);
            assert!(families.iter().all(|own| !own.is_empty() && own.contains("f0") == own.contains("f5")));
        }
    }
    folder.run("export in -o out --layout csv --split validation=0.2,test=0.2 --group source").says(0, "");
    assert_eq!(values("source").iter().map(BTreeSet::len).sum::<usize>(), 4);
    folder.run("check out").prints(1, "its family is that of");
    folder.run("check out/test.csv --against out/train.csv").prints(1, "its family is that of");
    folder.run("check out --group source").prints(0, "no faults");
    folder.run("check out --no-group").prints(0, "no faults");
    folder.run("export in -o out --group sauce").says(2, "no column");
}

#[test]
fn counts_are_met_with_whole_sets_of_twins() {
    let originals = puzzles(100);
    let twins = (0..150).map(|row| near_twin(&originals[row % 50], row));
    let folder = Folder::with("in", lines(originals.iter().copied().chain(twins)));
    let stats = folder.stats("export in -o out --layout csv --split train=101,test=42 --copies 1");
    assert_holds(&stats, json!({ "train": 101, "train_rows": 202, "test": 42, "left_out": 107 }));
    assert!(answers(&folder, "out/train.csv").is_disjoint(&answers(&folder, "out/test.csv")));
    assert_holds(&folder.stats("export in -o out --split test=42"), json!({ "train": 208, "test": 42 }));
    folder.run("export in -o out --split train=300,test=42").says(0, "has 208 puzzles, which is as near to 300");
}

#[test]
fn with_no_seed_each_run_takes_its_own_and_says_so() {
    let folder = Folder::with("in", lines(puzzles(200)));
    for command in ["sample in -n 20", "sample in --shuffle", "augment in --copies 1"] {
        let [first, second] = [(); 2].map(|()| folder.run(&format!("{command} -q")));
        assert_ne!(first.out, second.out);
        let seed = first.err.strip_prefix("seed: ").unwrap();
        assert_eq!(folder.run(&format!("{command} --seed {seed}")).out, first.out);
    }
    assert_eq!(folder.run("sample in -q").err, "");
    folder.run("augment in --copies 1 -o out --resume").says(2, "--seed");
}

#[test]
fn a_full_grid_is_no_puzzle() {
    let folder = Folder::with("in", format!("id,puzzle\n1,{}\n2,{LARGER}\n", puzzles(1)[0]));
    folder.run("check in").prints(1, "in:3: full_grid");
    folder.run("export in -o out --test-fraction 0").says(1, "in:3: full_grid").says(1, "1 train, 1 unsound");
}

#[test]
fn the_card_of_a_csv_gives_the_types_of_its_columns() {
    let rows = puzzles(30).into_iter().enumerate().map(|(row, puzzle)| format!("{row},{puzzle},{row}.5,0{row}"));
    let folder = Folder::with("in", format!("id,quiz,score,code\n{}", lines(rows)));
    folder.run("export in -o out --layout csv --split test=5").says(0, "");
    for (name, dtype) in [("solution", "string"), ("id", "int64"), ("score", "float64"), ("code", "string")] {
        assert!(folder.read("out/README.md").contains(&format!("- name: \"{name}\"\n    dtype: {dtype}\n")), "{name}");
    }
}

#[test]
#[ignore = "needs SUDOLANE_CORPORA"]
fn a_threshold_on_our_extreme_ratings_keeps_about_as_many_as_on_theirs() {
    let table = fs::read_to_string(common::corpus("speed/extreme.csv")).unwrap();
    let folder = Folder::with("in", lines(column(&table, "question")));
    folder.run("export in -o out --layout extreme --test-fraction 0").says(0, "");
    for threshold in [1, 3, 8, 20, 40, 80] {
        let kept =
            |table: &str| column(table, "rating").iter().filter(|it| it.parse::<u64>().unwrap() >= threshold).count();
        assert!(kept(&table).abs_diff(kept(&folder.read("out/train.csv"))) < 150, "{threshold}");
    }
}
