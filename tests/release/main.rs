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
use sha2::{Digest, Sha256};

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

fn digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes)[..6].iter().map(|byte| format!("{byte:02x}")).collect()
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
fn commands_write_the_same_bytes_and_exit_codes() {
    let differs = |line: &&str| {
        let (folder, args) = (inputs(), line.splitn(3, ' ').last().unwrap());
        let ran = folder.run(args);
        let mut written = ran.out.into_bytes();
        for (path, bytes) in files(&folder.path("out")).into_iter().filter(|(path, _)| path != "manifest.json") {
            written.extend([path.into_bytes(), bytes].concat());
        }
        *line != format!("{} {} {args}", ran.code, digest(&written))
    };
    let changed: Vec<_> = include_str!("outputs.txt").lines().filter(differs).collect();
    assert!(changed.is_empty(), "{changed:#?}");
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

#[test]
fn interrupted_runs_end_as_they_would_have() {
    for (args, output, resumed_rows, unbroken) in [
        ("solve puzzles.csv --solver naive --max-guesses 30000", "solved.csv", 13, "e9a380b6e77b"),
        ("solve puzzles.csv --solver naive --max-guesses 30000", "solved.txt.gz", 13, "eaaaf9e7df8d"),
        ("generate -n 60 --seed 3 --clues 21", "made.csv", 1, "f6b16eb9e658"),
    ] {
        let folder = stored();
        assert_eq!(folder.stats(&format!("{args} -o {output} --resume"))["resumed_rows"], resumed_rows, "{output}");
        let mut bytes = fs::read(folder.path(output)).unwrap();
        if output.ends_with(".gz") {
            let packed = std::mem::take(&mut bytes);
            MultiGzDecoder::new(&packed[..]).read_to_end(&mut bytes).unwrap();
        }
        assert_eq!(digest(&bytes), unbroken, "{output}");
    }
}

#[test]
fn stored_export_is_scored_and_replaced() {
    let folder = stored();
    let marks = folder.stats("score export/test.csv --predictions export/test/solutions.npy");
    assert_eq!((&marks["scored"], &marks["exact"]), (&3.into(), &1.0.into()));

    let mut manifest = folder.json("export/manifest.json");
    manifest["version"] = Value::Null;
    assert_eq!(folder.run("export sound.txt -o export --layout npy --test-fraction 0.4 --seed 1").code, 0);
    assert!(covers(&folder.json("export/manifest.json"), &manifest), "{}", folder.read("export/manifest.json"));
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
