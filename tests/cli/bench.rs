use super::*;

const QUICK: &str = "bench in --rounds 1 --budget 60";

#[test]
fn each_choice_is_a_contestant_and_each_name_a_form() {
    let folder = Folder::with("in", fill("id,puzzle\n1,<a>\n2,<b>\n"));
    let ran = folder.run(&format!("{QUICK} --solver lanes,bitmask -j 1,2 -o r.json -o r.csv -o r.md -o r.svg"));
    ran.says(0, "bitmask-j2");
    let report = folder.json("r.json");
    let names: Vec<_> =
        report["corpora"][0]["results"].as_array().unwrap().iter().map(|each| &each["contestant"]).collect();
    assert_eq!(names, ["lanes-j1", "lanes-j2", "bitmask-j1", "bitmask-j2"]);
    assert!(
        folder.read("r.csv").lines().count() == 5
            && folder.read("r.md").contains('|')
            && folder.read("r.svg").contains("<svg")
    );
    assert!(folder.run(&format!("{QUICK} -j 1 --compare r.json")).out.contains("change"));
    folder.run(&format!("{QUICK} -o in")).says(2, "same file");
    for name in ["r.parquet", "r.html", "r.PDF", "r.xlsx"] {
        folder.run(&format!("{QUICK} -o {name}")).says(2, "use .txt, .json, .csv, .md or .svg");
    }
    folder.run(&format!("{QUICK} --stats r.parquet")).says(2, "cannot write a report as .parquet");
}

#[test]
fn malformed_rows_are_named_and_left_out() {
    Folder::with("in", fill("<a>\n123\n")).run(&format!("{QUICK} --solver lanes")).says(1, "in:2: malformed");
}

#[test]
#[cfg(unix)]
fn other_programs_are_verified() {
    let folder = Folder::with("in", A);
    let with_answer =
        |answer| folder.command(QUICK).args(["--external", &format!("other=echo {answer}")]).output().unwrap();
    assert!(String::from_utf8(with_answer(SOLVED_A).stdout).unwrap().contains("vs other"));
    assert_eq!(with_answer(SOLVED_B).status.code(), Some(1));
}

#[test]
fn rounds_are_capped() {
    let report = Folder::with("in", A).stats(&format!("bench in --solver lanes --budget 1 --rounds {}", u32::MAX));
    assert!((1..=150).contains(&report["corpora"][0]["results"][0]["rounds"].as_u64().unwrap()), "{report}");
}
