//! The commands in the manual run as they are written.

use std::{env, os::unix::fs::symlink, path::Path, process::Command};

use super::*;

/// The `sh` blocks of a page that need no program but ours.
fn script(page: &str) -> String {
    let blocks = page.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix("sh\n"));
    blocks.filter(|block| block.starts_with("sudolane ") && !block.contains("--external")).collect()
}

#[test]
fn documented_commands_run() {
    let (root, program) = (Path::new(env!("CARGO_MANIFEST_DIR")), Path::new(env!("CARGO_BIN_EXE_sudolane")));
    let path = format!("{}:{}", program.parent().unwrap().display(), env::var("PATH").unwrap());
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|last| last == "md")).chain([root.join("README.md")]);
    let scripts: Vec<_> = pages.map(|page| script(&fs::read_to_string(page).unwrap())).collect();
    assert!(scripts.concat().lines().count() > 20);
    for script in scripts {
        let folder = Folder::new();
        symlink(root.join("data"), folder.path("data")).unwrap();
        // A real benchmark takes a while, and would show no more.
        let script = script.replace("sudolane bench", "sudolane bench --rounds 1 --budget 0.2");
        let output = Command::new("sh").args(["-ec", &script]).current_dir(folder.path("")).env("PATH", &path).output();
        let output = output.unwrap();
        assert!(output.status.success(), "{script}\n{}", String::from_utf8_lossy(&output.stderr));
    }
}

#[test]
fn every_page_with_rust_is_a_doc_test() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let library = fs::read_to_string(root.join("src/lib.rs")).unwrap();
    for page in fs::read_dir(root.join("docs")).unwrap().map(Result::unwrap) {
        let name = page.file_name().into_string().unwrap();
        let has_rust = fs::read_to_string(page.path()).unwrap().contains("```rust");
        assert_eq!(library.contains(&format!("/docs/{name}\")")), has_rust, "{name}");
    }
}

#[test]
fn readme_shows_real_output() {
    let (root, program) = (Path::new(env!("CARGO_MANIFEST_DIR")), Path::new(env!("CARGO_BIN_EXE_sudolane")));
    let path = format!("{}:{}", program.parent().unwrap().display(), env::var("PATH").unwrap());
    let readme = fs::read_to_string(root.join("README.md")).unwrap();
    let session = readme.split("```").find_map(|block| block.strip_prefix("console\n$ ")).unwrap();
    for (command, shown) in session.split("$ ").map(|step| step.split_once('\n').unwrap()) {
        let output = Command::new("sh").args(["-c", command]).current_dir(root).env("PATH", &path).output().unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), shown, "{command}");
    }
}
