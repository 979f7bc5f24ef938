use super::{
    files::{shell, signal, wait_until},
    *,
};

/// Slow enough to be caught part-way.
const SLOW: &str = "solve in --solver naive --max-guesses 30000 -q";

fn folder() -> Folder {
    let rows =
        sample("puzzles.csv").lines().skip(1).cycle().take(1500).fold(String::new(), |all, row| all + row + "\n");
    Folder::with("in", format!("A title\npuzzle,solution\n123,4\n{rows}"))
}

/// Starts a run, and stops it once it has a new checkpoint.
fn interrupt(folder: &Folder, args: &str, output: &str, signal_name: &str) {
    let checkpoint = || fs::read(folder.path(&format!("{output}.checkpoint"))).ok();
    let before = checkpoint();
    let mut child = folder.command(&format!("{args} -j 1 -o {output} --resume")).spawn().unwrap();
    wait_until(|| checkpoint() != before);
    signal(&child, signal_name);
    assert!(child.wait().unwrap().code().is_none() && !folder.path(output).exists());
}

#[test]
fn killed_run_ends_like_an_unbroken_one() {
    for (output, format) in [("out", "csv"), ("out.zst", "grid")] {
        let (folder, args) = (folder(), format!("{SLOW} --format {format}"));
        let unbroken = folder.run(&format!("{args} --stats whole.json"));
        interrupt(&folder, &args, output, "KILL");
        interrupt(&folder, &args, output, "INT");
        assert_eq!(folder.run(&format!("{args} -o {output} --resume --stats resumed.json")).code, unbroken.code);

        let bytes = fs::read(folder.path(output)).unwrap();
        let text = if output.ends_with(".zst") { zstd::decode_all(&bytes[..]).unwrap() } else { bytes };
        assert_eq!(text, unbroken.out.as_bytes());
        let (whole, resumed) = (folder.json("whole.json"), folder.json("resumed.json"));
        for key in ["puzzles", "unique", "malformed", "undecided", "skipped_lines", "notices"] {
            assert_eq!(whole[key], resumed[key], "{key}");
        }
        assert!(resumed["resumed_rows"].as_u64().unwrap() > 0);
        assert!(!folder.names().iter().any(|name| name.ends_with(".partial") || name.ends_with(".checkpoint")));
    }
}

#[test]
fn changes_are_refused() {
    let folder = folder();
    interrupt(&folder, SLOW, "out", "KILL");
    let resume = |more: &str| folder.run(&format!("{SLOW} -o out --resume {more}"));
    resume("--first").says(2, "options have changed");
    resume("--format csv").says(2, "options have changed");
    for (name, from, to, cause) in [
        ("in", "123,4", "123,5", "input has changed"),
        ("out.partial", "malformed", "Malformed", "out.partial has changed"),
        ("out.checkpoint", "\"format_version\": 2", "\"format_version\": 99", "later release"),
        ("out.checkpoint", "{", "", "damaged"),
    ] {
        let original = folder.read(name);
        folder.write(name, original.replace(from, to));
        resume("").says(2, cause);
        folder.write(name, original);
    }
    assert_eq!(resume("").code, 1);
}

#[test]
fn full_disk_can_be_resumed() {
    let folder = Folder::with("in", sample("easy.txt").repeat(20));
    assert_eq!(shell(&folder, "trap '' XFSZ; ulimit -f 100; $0 solve in -o out --resume"), Some(2));
    folder.run("solve in -o out --resume").says(0, "rows resumed");
    assert_eq!(folder.read("out"), folder.run("solve in").out);
}

#[test]
fn streams_cannot_be_resumed() {
    let folder = Folder::with("in", A);
    folder.pipe("solve -o out --resume", A).says(2, "regular files");
    folder.run("solve in -o - --resume").says(2, "regular file");
    assert_eq!(folder.names(), ["in"]);
}

#[test]
fn version_1_checkpoint_opens() {
    let folder = Folder::with("in", fill("<a>\n<b>\n"));
    folder.write("out.partial", fill("<A>\nunfinished"));
    folder.write("out.checkpoint", include_str!("../samples/checkpoint-1.json"));
    folder.run("solve in -o out --resume").says(0, "2 unique; 1 row resumed");
    assert_eq!(folder.read("out"), fill("<A>\n<B>\n"));
}

#[test]
fn version_1_checkpoint_of_other_columns_starts_again() {
    let late_note = fill("<a>\n").repeat(6) + &fill("<b> from a book\n");
    let columns = fill(r#"{"puzzles": ["<a>", "<b>"], "solutions": ["<A>", "<B>"]}"#);
    for text in [late_note, columns] {
        let folder = Folder::with("in", text).and("out.partial", fill("puzzle,solution,status\n<a>,<A>,unique\n"));
        folder.write("out.checkpoint", include_str!("../samples/checkpoint-1.json").replace("\"lines\"", "\"csv\""));
        folder.run("solve in -o out --format csv --resume").says(0, "started again");
        assert_eq!(folder.read("out"), folder.run("solve in --format csv").out);
    }
}
