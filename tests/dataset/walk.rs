use std::{env, path::Path};

use assert_cmd::Command;

use super::*;

/// Runs the shell blocks of a page.
fn walk(page: &str) -> Folder {
    let blocks = page.split("```sh\n").skip(1);
    let script: String = blocks.map(|block| block.split_once("```").unwrap().0).collect();
    let folder = Folder::with("walk.sh", script);
    let programs = Path::new(env!("CARGO_BIN_EXE_sudolane")).parent().unwrap().display();
    let mut shell = Command::new("sh");
    shell
        .args(["-e", "walk.sh"])
        .current_dir(folder.path(""))
        .env("PATH", format!("{programs}:{}", env::var("PATH").unwrap()));
    shell.assert().success();
    folder
}

#[test]
fn the_pages_on_sampling_and_exporting_work() {
    let folder = walk(include_str!("../../docs/sampling.md"));
    let bins = &folder.json("even.json")["histograms"]["rating:2.6,4.5,7.5"];
    assert_eq!(bins.as_array().unwrap().iter().map(|bin| &bin["rows"]).collect::<Vec<_>>(), [30; 4]);
    assert_eq!(walk(include_str!("../../docs/export.md")).json("tables/manifest.json")["counts"]["test"], 50);
}

#[test]
fn the_manual_walks_from_generate_to_score() {
    let folder = walk(include_str!("../../docs/training-data.md"));
    let counts = &folder.json("dataset/manifest.json")["counts"];
    assert_eq!(counts["train_rows"], counts["train"].as_u64().unwrap() * 10);
    let marks = folder.json("marks.json");
    assert_eq!(marks["scored"], counts["test"]);
    assert!((0.01..0.99).contains(&marks["exact"].as_f64().unwrap()), "{marks}");
}
