use std::{env, path::Path};

use assert_cmd::Command;

use super::*;

#[test]
fn the_manual_walks_from_generate_to_score() {
    let blocks = include_str!("../../docs/training-data.md").split("```sh\n").skip(1);
    let script: String = blocks.map(|block| block.split_once("```").unwrap().0).collect();
    let folder = Folder::with("walk.sh", script);
    let programs = Path::new(env!("CARGO_BIN_EXE_sudolane")).parent().unwrap().display();
    let mut shell = Command::new("sh");
    shell
        .args(["-e", "walk.sh"])
        .current_dir(folder.path(""))
        .env("PATH", format!("{programs}:{}", env::var("PATH").unwrap()));
    shell.assert().success();

    let counts = &folder.json("dataset/manifest.json")["counts"];
    assert_eq!(counts["train_rows"], counts["train"].as_u64().unwrap() * 10);
    let marks = folder.json("marks.json");
    assert_eq!(marks["scored"], counts["test"]);
    assert!((0.01..0.99).contains(&marks["exact"].as_f64().unwrap()), "{marks}");
}
