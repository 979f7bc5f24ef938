use std::collections::HashSet;

use super::*;

#[test]
fn copies_are_distinct_twins_with_their_own_solutions() {
    let originals = puzzles(30);
    let table = Folder::with("in", labelled(&originals)).run("augment in --copies 4 --seed 7 --format csv").out;
    assert!(table.starts_with("id,quiz,answer\n"));
    let rows = records(&table);
    assert_eq!(rows.iter().map(|row| row[1]).collect::<HashSet<_>>().len(), 150);
    for (index, row) in rows.iter().enumerate() {
        let (original, copy) = (&originals[index / 5], grid(row[1]));
        assert_eq!(
            (row[0].parse(), copy.canonical(), grid(row[2])),
            (Ok(index / 5), original.canonical(), solved(&copy))
        );
        assert_eq!(copy, Symmetry::for_copy(7, original, index as u64 % 5).apply(original));
        assert_eq!(copy == *original, index % 5 == 0);
    }
}

#[test]
fn copies_depend_on_the_seed_and_not_on_the_other_rows() {
    let originals = puzzles(10);
    let folder = Folder::with("all", labelled(&originals)).and("last", lines(&originals[9..]));
    let last = folder.run("augment last --copies 3 --seed 0").out;
    assert!(folder.run("augment all --copies 3").out.ends_with(&last));
    assert_ne!(folder.run("augment last --copies 3 --seed 1").out, last);
}

#[test]
fn missing_labels_are_solved_and_zeros_stay_zeros() {
    let puzzle = puzzles(1)[0];
    let zeros = |grid: Grid| grid.to_string().replace('.', "0");
    let copy = Symmetry::for_copy(0, &puzzle, 1).apply(&puzzle);
    let folder =
        Folder::with("in", lines([zeros(puzzle)])).and("json", format!("{{\"n\":[1],\"quiz\":\"{puzzle}\"}}\n"));
    let rows = lines([puzzle, copy].map(|each| format!("{},{}", zeros(each), solved(&each))));
    assert_eq!(folder.run("augment in --copies 1 --format csv").out, format!("puzzle,solution\n{rows}"));
    let objects = [puzzle, copy].map(|each| format!(r#"{{"n":[1],"quiz":"{each}","solution":"{}"}}"#, solved(&each)));
    assert_eq!(folder.run("augment json --copies 1 --format jsonl").out, lines(objects));
    assert_eq!(
        folder.run("augment json --copies 1 --select copy,puzzle").out,
        format!("copy,puzzle\n0,{puzzle}\n1,{copy}\n")
    );
}

#[test]
fn a_row_that_cannot_be_read_is_written_once_as_it_is() {
    let table = labelled(&puzzles(2)) + &format!("2,123,{SMALLER}\n3,{AMBIGUOUS},456\n");
    let ran = Folder::with("in", table).run("augment in --copies 2 --format csv");
    ran.says(1, "in:4: malformed").says(1, "in:5: malformed: the label cannot be read");
    assert_eq!(records(&ran.out)[6..], [["2", "123", SMALLER], ["3", AMBIGUOUS, "456"]]);
}

#[test]
fn grids_that_are_not_rearranged_get_a_warning() {
    let folder = Folder::with("in", labelled(&puzzles(2)));
    folder.run("solve in -o solved.csv");
    for command in ["augment solved.csv --format csv", "export solved.csv -o out --layout csv"] {
        folder.run(&format!("{command} --copies 1")).says(0, "column \"solution\" are not rearranged");
    }
}

#[test]
fn nested_grids_get_the_warning_too() {
    let folder = Folder::with("in", lines(puzzles(3)));
    folder.run("export in -o out --layout jsonl --test-fraction 0");
    for column in ["", "--column metadata.puzzle"] {
        let ran = folder.run(&format!("augment out/train.jsonl --copies 1 --format jsonl {column}"));
        ran.says(0, "column \"metadata\" are not rearranged");
    }
}

#[test]
fn progress_is_never_ahead_of_the_copies() {
    use std::{cell::Cell, io, ops::ControlFlow};

    use sudolane::{Input, Output, Run, commands::Augment};

    struct Counting<'a>(&'a Cell<usize>);
    impl io::Write for Counting<'_> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.update(|count| count + bytes.len());
            Ok(bytes.len())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let (folder, written, mut shown) = (Folder::with("in", lines(puzzles(10))), Cell::new(0), Vec::new());
    let run = Run::new([Input::path(folder.path("in"))], Output::writer(Counting(&written))).on_progress(|progress| {
        shown.extend(progress.fraction.map(|fraction| (fraction, written.get() as f64 / (10.0 * 2000.0 * 82.0))));
        ControlFlow::Continue(())
    });
    Augment::new(1999).run(run).unwrap();
    assert!(shown.iter().all(|(shown, done)| (shown - done).abs() < 0.11), "{shown:?}");
    assert!(shown.iter().any(|each| (0.1..0.9).contains(&each.0)), "{shown:?}");
}
