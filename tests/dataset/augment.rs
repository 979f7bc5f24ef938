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
    assert!(folder.run("augment all --copies 3 --seed 0").out.ends_with(&last));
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
    assert_eq!(folder.run("augment in --copies 1 --seed 0 --format csv").out, format!("puzzle,solution\n{rows}"));
    let objects = [puzzle, copy].map(|each| format!(r#"{{"n":[1],"quiz":"{each}","solution":"{}"}}"#, solved(&each)));
    assert_eq!(folder.run("augment json --copies 1 --seed 0 --format jsonl").out, lines(objects));
    assert_eq!(
        folder.run("augment json --copies 1 --seed 0 --select copy,puzzle").out,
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
fn other_columns_of_grids_are_rearranged_where_they_stand() {
    let row = |puzzle: &Grid| {
        let spaced: Vec<_> = puzzle.digits().chunks(9).map(|row| format!("{row:?}").replace(',', "")).collect();
        format!("{puzzle},{0},{0},Solve {1} now,{2}", solved(puzzle), spaced.join(" / "), puzzle.canonical())
    };
    let folder =
        Folder::with("in", format!("puzzle,solution,guess,prompt,canonical\n{}", lines(puzzles(3).iter().map(row))));
    folder.run("augment in --column puzzle --copies 2 -o out.csv").says(0, "6 copies");
    folder.run("export in --column puzzle --copies 2 -o out --layout csv --test-fraction 0").says(0, "");
    for table in [folder.read("out.csv"), folder.read("out/train.csv")] {
        let expected: Vec<_> = records(&table).iter().map(|fields| row(&grid(fields[0]))).collect();
        assert_eq!(expected.iter().collect::<HashSet<_>>().len(), 9);
        assert_eq!(table.lines().skip(1).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn nested_grids_are_rearranged_too() {
    for side in [9, 16] {
        let folder = Folder::new();
        folder.run(&format!("generate -n 3 --seed 1 --size {side} --clues {} -o in", side * side * 3 / 4));
        folder.run("export in -o out --layout jsonl --test-fraction 0");
        folder.run("augment out/train.jsonl --copies 1 -o copies.jsonl").says(0, "3 copies");
        let forms = |column: &str| folder.run(&format!("solve copies.jsonl --column {column}")).out;
        assert_eq!(forms("question").lines().collect::<HashSet<_>>().len(), 6);
        assert!(forms("metadata.puzzle") == forms("question") && forms("metadata.solution") == forms("question"));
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
    let mut augment = Augment::default();
    augment.copies = 1999;
    augment.run(run).unwrap();
    assert!(shown.iter().all(|(shown, done)| (shown - done).abs() < 0.11), "{shown:?}");
    assert!(shown.iter().any(|each| (0.1..0.9).contains(&each.0)), "{shown:?}");
}

#[test]
fn a_template_sees_the_columns_of_each_copy() {
    let folder = Folder::with("in", labelled(&puzzles(2))).and("template", "{{ quiz }} {{ row.answer }}");
    folder.run("export in -o out --layout chat --template template --copies 2 --test-fraction 0").says(0, "2 train");
    for line in folder.read("out/train.jsonl").lines() {
        let chat: Value = serde_json::from_str(line).unwrap();
        let [puzzle, solution] = ["puzzle", "solution"].map(|key| chat[key].as_str().unwrap());
        assert_eq!(chat["prompt"][0]["content"], format!("{puzzle} {solution}"));
    }
}
