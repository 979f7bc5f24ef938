//! Public files with known answers.

use sha2::{Digest, Sha256};

use super::{common::corpus, *};

fn text(name: &str) -> String {
    fs::read_to_string(corpus(name)).unwrap()
}

fn column(table: &str, delimiter: char, index: usize) -> Vec<&str> {
    table.lines().map(|row| row.split(delimiter).nth(index).unwrap()).collect()
}

#[test]
#[ignore = "needs SUDOLANE_CORPORA"]
fn seventeen_clue_list_gives_the_published_hash() {
    let list = text("speed/clue17.txt");
    let table = run("solve --select puzzle,solution", &list).out;
    let answer = table.replacen("puzzle,solution", list.lines().next().unwrap(), 1);
    let hash: String = Sha256::digest(answer).iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(hash, "0bc8dda364db7b99f389b42383e37b411d9fa022204d124cb3c8959eba252f05");
}

#[test]
#[ignore = "needs SUDOLANE_CORPORA"]
fn answers_match_the_labels() {
    for (name, labels) in [("speed/kaggle.csv", 1), ("speed/extreme.csv", 2)] {
        let table = text(name);
        assert_eq!(run("solve", &table).out.lines().collect::<Vec<_>>(), column(&table, ',', labels)[1..]);
    }
}

#[test]
#[ignore = "needs SUDOLANE_CORPORA"]
fn counts_match() {
    let table = text("answers/counts.txt");
    assert_eq!(run("count", &table).out.lines().collect::<Vec<_>>(), column(&table, ':', 1));
}

#[test]
#[ignore = "needs SUDOLANE_CORPORA"]
fn files_as_their_makers_saved_them() {
    let folder = corpus("formats");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let expected: Vec<_> = paths.filter(|path| path.extension().is_some_and(|last| last == "expected")).collect();
    assert!(!expected.is_empty());
    for path in expected {
        assert_eq!(
            run("solve", fs::read(path.with_extension("")).unwrap()).out,
            fs::read_to_string(&path).unwrap(),
            "{path:?}"
        );
    }
}
