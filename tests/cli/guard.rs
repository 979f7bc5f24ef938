//! No run destroys what it reads, or goes on with an input that changes.

use std::{io::Read, process::Stdio};

use super::*;

fn folder_of_data() -> Folder {
    let folder = Folder::with("a.csv", sample("puzzles.csv"));
    fs::create_dir(folder.path("d")).unwrap();
    folder.and("d/a.csv", sample("puzzles.csv"))
}

#[test]
fn file_in_a_folder_that_is_read_is_never_written() {
    let folder = folder_of_data();
    for args in [
        "solve d -o d/a.csv",
        "solve d --stats d/a.csv",
        "dedup a.csv --against d -o d/a.csv",
        "dedup a.csv --against d --stats d/a.csv",
        "check a.csv --against d -o d/a.csv",
        "score d --predictions a.csv -o d/a.csv",
        "score a.csv --predictions d -o d/a.csv",
        "score a.csv --predictions d --stats d/a.csv",
        "sample d -n 5 -o d/a.csv",
        "describe d --stats d/a.csv",
        "export a.csv --test d -o ex --stats d/a.csv",
        "mine --from d -o d/a.csv",
        "mine --against d -o d/a.csv",
        "bench d --stats d/a.csv",
    ] {
        folder.run(args).says(2, "would be lost");
        assert_eq!(folder.read("d/a.csv"), sample("puzzles.csv"), "{args}");
    }
}

#[test]
fn export_never_replaces_a_folder_that_it_reads() {
    let folder = folder_of_data();
    assert_eq!(folder.run("export d -o d/ex --layout csv").code, 0);
    let before = folder.read("d/ex/train.csv");
    for args in ["d", "d/ex --where clues=..23", "d/ex/train.csv", "a.csv --test d/ex"] {
        folder.run(&format!("export {args} -o d/ex --layout csv")).says(2, "would be lost");
        assert_eq!(folder.read("d/ex/train.csv"), before, "{args}");
    }
}

#[test]
fn input_that_changes_is_an_error() {
    let rows = sample("easy.txt").repeat(200);
    for replacement in [rows.replace('.', "0"), A.to_owned()] {
        let folder = Folder::with("in", &rows);
        let mut child = folder.command("solve in").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // The run has begun, and cannot end while its results are not read.
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        folder.write("in", replacement);
        let output = child.wait_with_output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && message.contains("in: this file changed"), "{message}");
    }
}
