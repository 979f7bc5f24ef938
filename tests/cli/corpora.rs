//! Public files with known answers.

use sha2::{Digest, Sha256};

use super::{common::corpus, *};

fn text(name: &str) -> Option<String> {
    corpus(name).map(|path| fs::read_to_string(path).unwrap())
}

fn column(table: &str, delimiter: char, index: usize) -> Vec<&str> {
    table.lines().map(|row| row.split(delimiter).nth(index).unwrap()).collect()
}

#[test]
fn seventeen_clue_list_gives_the_published_hash() {
    let Some(list) = text("speed/clue17.txt") else { return };
    let table = run("solve --select puzzle,solution", &list).out;
    let answer = table.replacen("puzzle,solution", list.lines().next().unwrap(), 1);
    let hash: String = Sha256::digest(answer).iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(hash, "0bc8dda364db7b99f389b42383e37b411d9fa022204d124cb3c8959eba252f05");
}

#[test]
fn answers_match_the_labels() {
    for (name, labels) in [("speed/kaggle.csv", 1), ("speed/extreme.csv", 2)] {
        let Some(table) = text(name) else { return };
        assert_eq!(run("solve", &table).out.lines().collect::<Vec<_>>(), column(&table, ',', labels)[1..]);
    }
}

#[test]
fn counts_match() {
    let Some(table) = text("answers/counts.txt") else { return };
    assert_eq!(run("count", &table).out.lines().collect::<Vec<_>>(), column(&table, ':', 1));
}

#[test]
fn files_as_their_makers_saved_them() {
    let Some(folder) = corpus("formats") else { return };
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
    for size in ["4x4.csv", "16x16.txt"] {
        run("solve", text(&format!("formats/size_{size}")).unwrap()).says(1, &size[..size.len() - 4]);
    }
}
