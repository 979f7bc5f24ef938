//! What programs rely on, and what users have stored, since the first release. See the README here.

#[path = "../common/mod.rs"]
mod common;

use std::{
    fs,
    io::Read,
    path::{Path, PathBuf},
};

use common::folder::Folder;
use flate2::read::MultiGzDecoder;
use serde_json::Value;

/// The files under `root`, by their paths from it, in order.
fn files(root: &Path) -> Vec<(String, Vec<u8>)> {
    let mut found = Vec::new();
    for entry in fs::read_dir(root).into_iter().flatten().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            found.extend(files(&entry.path()).into_iter().map(|(path, bytes)| (format!("{name}/{path}"), bytes)));
        } else {
            found.push((name, fs::read(entry.path()).unwrap()));
        }
    }
    found.sort_by_key(|(path, _)| PathBuf::from(path));
    found
}

/// A folder with a copy of these folders' content.
fn copy_of(sources: &[&str]) -> Folder {
    let folder = Folder::new();
    for (path, bytes) in sources.iter().flat_map(|source| files(&Path::new(env!("CARGO_MANIFEST_DIR")).join(source))) {
        fs::create_dir_all(folder.path(&path).parent().unwrap()).unwrap();
        folder.write(&path, bytes);
    }
    folder
}

fn inputs() -> Folder {
    copy_of(&["tests/release/inputs"])
}

fn stored() -> Folder {
    copy_of(&["data", "tests/release/inputs", "tests/release/stored"])
}

/// Objects and arrays may have gained members, and `null` stands for any value.
fn covers(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (_, Value::Null) => true,
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| covers(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => then.iter().all(|then| now.iter().any(|now| covers(now, then))),
        _ => now == then,
    }
}

#[test]
fn seeded_output_stays_the_same() {
    for case in include_str!("seeded.txt").split("$ ").skip(1) {
        let (args, expected) = case.split_once('\n').unwrap();
        assert_eq!(inputs().run(args).out, expected, "{args}");
    }
}

#[test]
fn stats_keep_their_keys_and_counts() {
    for line in include_str!("stats.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let stats = inputs().stats(case["args"].as_str().unwrap());
        assert!(covers(&stats, &case["stats"]), "{stats}\nwas\n{case}");
        for key in ["megabytes_per_second", "puzzles_per_second", "seconds", "threads"] {
            assert!(stats[key].is_number(), "{key} in {stats}");
        }
        assert!(stats["simd"].is_string() && stats["version"].is_string(), "{stats}");
    }
}

/// The results of a run, which goes on from a checkpoint if the folder has one.
fn results(folder: &Folder, args: &str, output: &str) -> (String, Value) {
    let stats = folder.stats(&format!("{args} -o {output} --resume"));
    let mut text = String::new();
    let mut file = fs::File::open(folder.path(output)).unwrap();
    if output.ends_with(".gz") {
        MultiGzDecoder::new(file).read_to_string(&mut text).unwrap();
    } else {
        file.read_to_string(&mut text).unwrap();
    }
    (text, stats)
}

#[test]
fn interrupted_runs_end_as_they_would_today() {
    for (args, output, resumed_rows) in [
        ("solve puzzles.csv --solver naive --max-guesses 30000", "solved.csv", 13),
        ("solve puzzles.csv --solver naive --max-guesses 30000", "solved.txt.gz", 13),
        ("generate -n 60 --seed 3 --clues 21", "made.csv", 0),
    ] {
        let (text, stats) = results(&stored(), args, output);
        assert_eq!(text, results(&copy_of(&["data"]), args, output).0, "{output}");
        assert_eq!(stats["resumed_rows"], resumed_rows, "{output}");
        assert_eq!(stats["warnings"].to_string().contains("started again"), resumed_rows == 0, "{stats}");
    }
}

#[test]
fn checkpoint_that_counted_other_rows_starts_again() {
    let (folder, args) = (stored(), "solve puzzles.csv --solver naive --max-guesses 30000");
    folder.write(
        "solved.csv.checkpoint",
        folder.read("solved.csv.checkpoint").replace("\"puzzles\": 13", "\"puzzles\": 12"),
    );
    let (text, stats) = results(&folder, args, "solved.csv");
    assert_eq!((text.lines().count(), &stats["resumed_rows"]), (folder.read("puzzles.csv").lines().count(), &0.into()));
}

#[test]
fn stored_export_is_scored_and_replaced() {
    let folder = stored();
    let marks = folder.stats("score export/test.csv --predictions export/test/solutions.npy");
    assert_eq!((&marks["scored"], &marks["exact"]), (&3.into(), &1.0.into()));
    assert_eq!(folder.stats("check export/train")["unique"], 2);

    assert_eq!(folder.run("export puzzles.csv -o export --layout npy").code, 0);
    assert_eq!(folder.json("export/manifest.json")["counts"]["puzzles"], folder.stats("solve puzzles.csv")["puzzles"]);
}

#[test]
fn stored_benchmark_is_compared_with() {
    let folder = stored();
    let report = folder.stats("bench sound.txt --solver lanes --rounds 2 --latency --compare bench.json");
    assert!(report["corpora"][0]["results"][0]["change"].is_number(), "{report}");

    let mut keys = folder.json("bench.json");
    forget_values(&mut keys);
    assert!(covers(&report, &keys), "{report}");
}

fn forget_values(value: &mut Value) {
    match value {
        Value::Object(members) => members.values_mut().for_each(forget_values),
        Value::Array(items) => items.iter_mut().for_each(forget_values),
        _ => *value = Value::Null,
    }
}
