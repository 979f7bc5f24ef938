//! The `mine` command.

use std::{collections::HashSet, fs, process::Stdio, thread, time::Duration};

use crate::{common::folder::Folder, mining::HARD};

#[test]
fn a_table_names_each_family_and_no_thread_count_changes_it() {
    let folder = Folder::new();
    let table = folder.run("mine -n 50 --seed 7 --clues 22 --format csv -j 1").out;
    folder.run("mine -n 50 --seed 7 --clues 22 --format csv -j 3").prints(0, &table);
    let rows: Vec<Vec<_>> = table.lines().map(|row| row.split(',').collect()).collect();
    assert_eq!((rows.len(), &rows[0]), (51, &vec!["puzzle", "solution", "clues", "family"]));
    assert!(rows[1..].iter().all(|row| row[2] == "22" && row[3].starts_with("s7-")));
    assert!(rows[1..].iter().map(|row| row[3]).collect::<HashSet<_>>().len() >= 10);
    folder.run("mine -n 0 --seed 7 --format csv").prints(0, "puzzle,solution,clues,family\n");
}

#[test]
fn two_commands_make_three_clean_splits() {
    let folder = Folder::new();
    folder.run("mine -n 100 --seed 1 --clues 22 -o mined.csv").says(0, "100");
    folder.run("export mined.csv --layout csv --split validation=10,test=10 -o set").says(0, "");
    let families = |split: &str| {
        let table = folder.run(&format!("sample set/{split}.csv --select family --format csv")).out;
        table.lines().skip(1).map(str::to_owned).collect::<HashSet<_>>()
    };
    let [train, validation, test] = ["train", "validation", "test"].map(families);
    assert!(!validation.is_empty() && !test.is_empty());
    assert!(train.is_disjoint(&validation) && train.is_disjoint(&test) && validation.is_disjoint(&test));
}

#[test]
fn bad_rows_and_files_are_named() {
    let folder = Folder::with("starts.txt", format!("{}\n{}\n", HARD[0], ".".repeat(81)))
        .and("open.txt", ".".repeat(81))
        .and("small.txt", "...3..4114..3...");
    folder.run("mine --seed 1 --from starts.txt").says(1, "starts.txt:2");
    folder.run("mine --seed 1 --from open.txt").says(2, "no puzzle with exactly one solution");
    folder.run("mine --seed 1 --against small.txt").says(2, "only 9x9");
    folder.run("mine --seed 1 --against missing.txt").says(2, "missing.txt");
    folder.run("mine --seed 1 --from starts.txt -o starts.txt").says(2, "starts.txt");
    folder.run("mine --clues 39 --patience 0.001 -o none.csv").says(2, "gave up after 0 of 1 puzzle");
    assert!(!folder.path("none.csv").exists());
}

#[test]
fn a_killed_run_resumes_whatever_became_of_its_logbook() {
    let args = "mine -n 400 --seed 5 --clues 20 -j 1 --select family,clues,solution";
    let expected = Folder::new().run(args).out;
    for kept_share in [1.0, 0.5, 0.0] {
        let (folder, args) = (Folder::new(), format!("{args} -o out.csv --resume"));
        let mut child = folder.command(&args).stderr(Stdio::null()).spawn().unwrap();
        while !folder.path("out.csv.checkpoint").exists() {
            assert!(child.try_wait().unwrap().is_none(), "it ended before it could be killed");
            thread::sleep(Duration::from_millis(1));
        }
        child.kill().unwrap();
        child.wait().unwrap();
        let logbook = fs::read(folder.path("out.csv.families")).unwrap();
        folder.write("out.csv.families", &logbook[..(logbook.len() as f64 * kept_share) as usize]);

        folder.run(&format!("{args} --depth 0")).says(2, "options have changed");
        folder.run(&format!("{args} --patience 2")).says(0, "resumed");
        assert_eq!((folder.read("out.csv"), folder.names()), (expected.clone(), vec!["out.csv".to_owned()]));
    }
}
