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
fn readme_and_guides_show_real_output() {
    let (root, program) = (Path::new(env!("CARGO_MANIFEST_DIR")), Path::new(env!("CARGO_BIN_EXE_sudolane")));
    let path = format!("{}:{}", program.parent().unwrap().display(), env::var("PATH").unwrap());
    for page in ["README.md", "docs/solve-a-dataset.md", "docs/make-training-data.md"] {
        let (folder, text) = (Folder::new(), fs::read_to_string(root.join(page)).unwrap());
        symlink(root.join("data"), folder.path("data")).unwrap();
        let sessions: String = text.split("```").filter_map(|block| block.strip_prefix("console\n")).collect();
        assert!(sessions.starts_with("$ "), "{page}");
        for (command, shown) in sessions.split("$ ").skip(1).map(|step| step.split_once('\n').unwrap()) {
            let ran = Command::new("sh").args(["-c", command]).current_dir(folder.path("")).env("PATH", &path).output();
            let ran = ran.unwrap();
            let printed = String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap();
            assert_eq!(printed, shown, "{command}");
        }
    }
}
