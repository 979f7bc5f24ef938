use crate::{
    common::folder::Folder,
    reading::{lines, made},
};

fn with_table(flags: &str) -> Folder {
    let folder = Folder::new();
    folder.run(&format!("generate -n 20 --seed 1 -o made.csv {flags}")).says(0, "20 unique");
    folder
}

#[test]
fn copies_keep_their_labels_and_their_class() {
    for flags in ["--size 6", "--size 8", "--size 12 --clues 70"] {
        let folder = with_table(flags);
        folder.run("augment made.csv --copies 3 --seed 1 --any-solution -o more.csv").says(0, "");
        assert_eq!(folder.run("solve more.csv").out.lines().count(), 80);
        assert_eq!(folder.stats("check more.csv")["wrong_solutions"], 0);
        assert_eq!(folder.stats("dedup more.csv --same class")["kept"], 20, "{flags}");
    }
}

#[test]
fn full_4x4_grids_have_two_canonical_forms() {
    let solutions = Folder::new().run("generate -n 60 --seed 1 --size 4 --select solution").out;
    let mut forms: Vec<_> = Folder::new().pipe("canon", solutions).out.lines().map(str::to_owned).collect();
    forms.sort();
    forms.dedup();
    assert_eq!(forms, ["1234341221434321", "1234341223414123"]);
}

#[test]
fn minimized_rows_keep_their_solutions() {
    let rows = made("--size 12 --clues 100");
    let minimal = Folder::new().pipe("minimize", lines(rows.iter().map(|row| &row.0))).out;
    assert!(minimal.lines().all(|puzzle| puzzle.matches('.').count() > 80));
    assert_eq!(Folder::new().pipe("solve", minimal).out, lines(rows.iter().map(|row| &row.1)));
}

#[test]
fn rating_is_refused_at_other_sizes() {
    let folder = with_table("--size 6");
    for command in
        ["rate made.csv", "explain made.csv", "generate --size 6 --rating 2.0", "generate --size 6 --select rating"]
    {
        folder.run(command).says(2, "9x9");
    }
}

#[test]
fn generate_warns_of_repeats() {
    Folder::new().run("generate -n 100 --size 4").says(0, "repeats are likely");
}

#[test]
fn generate_takes_a_technique_an_effort_and_the_full_scale() {
    let run = |flags: &str| Folder::new().run(&format!("generate -n 2 --seed 1 {flags}")).out;
    assert_eq!(run("--technique naked-pair --select technique"), "technique\nnaked pair\nnaked pair\n");
    assert_eq!(run("--rating 8.3 --select rating"), "rating\n8.3\n8.3\n");
    assert_eq!(run("--size 8 --effort 2 --select effort"), "effort\n2\n2\n");
}

#[test]
fn solutions_are_exported_and_scored() {
    let folder = with_table("--size 6");
    folder.write("answers.txt", folder.run("solve made.csv").out);
    assert_eq!(folder.stats("score made.csv --predictions answers.txt")["exact"], 1.0);
    folder.run("export made.csv -o data --layout npy --test-fraction 0").says(0, "");
    let array = std::fs::read(folder.path("data/train/puzzles.npy")).unwrap();
    assert!(String::from_utf8_lossy(&array).contains("(20, 36)"));
}

#[cfg(unix)]
#[test]
fn bench_verifies_answers_at_other_sizes() {
    let folder = with_table("--box 3x2");
    let bench = "bench made.csv --box 3x2 --rounds 1 --budget 20 --shuffle 1";
    let report = folder.stats(&format!("{bench} --solver lanes,bitmask -j 1,2 --latency"));
    assert!(report["corpora"][0]["results"].as_array().unwrap().iter().all(|result| result["finished"] == 20));
    folder.run(&format!("{bench} --external echo=cat")).says(1, "wrong answer from echo");
}
