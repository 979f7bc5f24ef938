use serde_json::json;

use super::*;

#[test]
fn each_way_to_compare_finds_its_own_twins() {
    let originals = puzzles(30);
    let copies =
        (0..30).map(|row| [originals[row], disguised(&originals[row], row), near_twin(&originals[row], row)][row % 3]);
    let copies: Vec<_> = copies.take(20).collect();
    let wrong_labels = lines(originals.iter().map(|puzzle| format!("{puzzle},{SMALLER}")));
    let folder = Folder::with("plain", lines(&originals))
        .and("labelled", labelled(&originals))
        .and("wrong", wrong_labels)
        .and("copies", lines(&copies));
    for (same, twins) in [("text", 7), ("class", 14), ("solution", 20)] {
        assert_eq!(folder.stats(&format!("dedup plain copies --same {same}"))["duplicates"], twins);
        let stats = folder.stats(&format!("check plain copies --same {same}"));
        assert_holds(&stats, json!({ "duplicates": twins, "exact_duplicates": 7 }));
        for file in ["plain", "labelled", "wrong"] {
            assert_eq!(folder.stats(&format!("dedup {file} --against copies --same {same}"))["leaked"], twins);
            let stats = folder.stats(&format!("check copies --against {file} --same {same}"));
            assert_holds(&stats, json!({ "leaked": twins, "shared_solutions": 20 }));
        }
    }
}

#[test]
fn a_shared_solution_is_a_leak_across_files_but_no_duplicate_within_one() {
    let puzzle = puzzles(1)[0];
    let folder = Folder::with("train", lines([puzzle])).and("test", lines([near_twin(&puzzle, 0)]));
    folder.run("check test --against train").prints(1, "test:1: leaked: its solution is equivalent");
    folder.run("dedup test --against train").says(0, "1 leaked");
    folder.run("check test --against train --same class").prints(0, "shared solutions               1");
    let both = folder.read("train") + &folder.read("test");
    folder.and("both", both).run("check both").prints(0, "no faults");
}

#[test]
fn a_puzzle_with_two_solutions_is_leaked_whatever_its_labels() {
    let table = |label| format!("puzzle,solution\n{AMBIGUOUS},{label}\n");
    Folder::with("a", table(SMALLER)).and("b", table(LARGER)).run("dedup a --against b").says(0, "1 leaked");
}

#[test]
fn disguises_of_a_puzzle_with_many_solutions_are_still_the_same() {
    let sparse = grid(&format!("{:.<81}", &SMALLER[..20]));
    let folder = Folder::with("in", lines((0..10).map(|index| disguised(&sparse, index))));
    assert_eq!(folder.stats("dedup in --same solution")["kept"], 1);
}

#[test]
#[ignore = "needs SUDOLANE_CORPORA"]
fn the_families_of_a_hard_collection_are_found() {
    let table = fs::read_to_string(common::corpus("speed/extreme.csv")).unwrap();
    let rows: Vec<_> = table.lines().collect();
    let folder = Folder::with("train", lines(&rows[..4001])).and("test", lines(&rows[4001..]));
    assert_holds(&folder.stats("check test --against train"), json!({ "leaked": 141, "shared_solutions": 141 }));
}
