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
fn the_pages_on_sampling_exporting_and_curating_work() {
    let bins = &walk(include_str!("../../docs/sampling.md")).json("even.json")["bins"];
    assert_eq!(bins.as_array().unwrap().iter().map(|bin| &bin["rows"]).collect::<Vec<_>>(), [30; 4]);
    assert_eq!(walk(include_str!("../../docs/export.md")).json("tables/manifest.json")["counts"]["test"], 50);
    assert_eq!(walk(include_str!("../../docs/curating.md")).json("audit.json")["has_faults"], false);
}
