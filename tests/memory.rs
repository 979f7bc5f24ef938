//! Rows in memory as a source and a sink, and runs on some of the rows.
#![cfg(feature = "parquet")]

use std::{io::Cursor, ops::Range, sync::Arc};

use arrow_array::{ArrayRef, Int64Array, RecordBatch, StringArray, cast::AsArray, types::Int64Type};
use sudolane::{
    Format, Grid, Input, Output, Run, Solve,
    commands::{Check, Sample},
};

fn puzzles() -> Vec<&'static str> {
    include_str!("../data/easy.txt").lines().collect()
}

fn table(name: &str, puzzles: &[Option<&str>]) -> Input {
    let ids: ArrayRef = Arc::new(Int64Array::from_iter_values(0..puzzles.len() as i64));
    let texts: ArrayRef = Arc::new(StringArray::from(puzzles.to_vec()));
    let whole = RecordBatch::try_from_iter([("id", ids), ("quiz", texts)]).unwrap();
    Input::table(name, [whole.slice(0, 1), whole.slice(1, puzzles.len() - 1)])
}

fn texts<'a>(batches: &'a [RecordBatch], name: &str) -> Vec<Option<&'a str>> {
    batches.iter().flat_map(|batch| batch[name].as_string::<i32>()).collect()
}

fn ids(batches: &[RecordBatch]) -> Vec<i64> {
    batches.iter().flat_map(|batch| batch["id"].as_primitive::<Int64Type>().values()).copied().collect()
}

#[test]
fn a_table_is_solved_into_a_table_and_bad_rows_keep_their_places() {
    let rows = [Some(puzzles()[0]), None, Some("123"), Some(puzzles()[1])];
    let mut solved = Vec::new();
    Solve::default().run(Run::new([table("rows", &rows)], Output::table(&mut solved))).unwrap();
    assert_eq!(ids(&solved), [0, 1, 2, 3]);
    assert_eq!(texts(&solved, "status"), ["unique", "malformed", "malformed", "unique"].map(Some));
    let solution: Grid = texts(&solved, "solution")[3].unwrap().parse().unwrap();
    assert!(solution.solves(&puzzles()[1].parse().unwrap()));
}

#[test]
fn findings_name_rows_by_their_indices() {
    let [first, second, third] = [0, 1, 2].map(|row| Some(puzzles()[row]));
    let mut check = Check::default();
    check.against = vec![table("train", &[third, second])];
    let mut findings = Vec::new();
    check.run(Run::new([table("test", &[first, second, first])], Output::table(&mut findings))).unwrap();
    let places: Vec<_> = texts(&findings, "detail").iter().map(|text| text.unwrap().rsplit(' ').next()).collect();
    assert_eq!(places, [Some("train[1]"), Some("test[0]")]);
}

#[test]
fn a_table_refuses_text() {
    let mut solved = Vec::new();
    let run = Run::new([table("rows", &[Some(puzzles()[0])])], Output::table(&mut solved)).format(Format::Csv);
    assert!(Solve::default().run(run).unwrap_err().to_string().contains("no table"));
}

#[test]
fn only_the_chosen_rows_are_taken() {
    let rows: Vec<_> = puzzles().into_iter().cycle().take(3000).collect();
    let csv: String = rows.iter().enumerate().map(|(id, puzzle)| format!("{id},\"two\nlines\",{puzzle}\n")).collect();
    let choices: [&[Range<u64>]; 4] =
        [&[], &[0..1, 2999..u64::MAX], &[1500..2000, 40..41, 1700..2100, 7..7], &[5000..6000, 7000..8000]];
    for ranges in choices {
        let expected: Vec<i64> = (0..3000).filter(|&id| ranges.iter().any(|it| it.contains(&(id as u64)))).collect();
        let typed = table("rows", &rows.iter().copied().map(Some).collect::<Vec<_>>());
        for input in [typed, Input::reader("rows", Cursor::new(format!("id,note,quiz\n{csv}")))] {
            let mut chosen = Vec::new();
            let run = Run::new([input], Output::table(&mut chosen)).threads(3).only_rows(ranges.iter().cloned());
            assert_eq!(Sample::default().run(run).unwrap().puzzles(), expected.len() as u64);
            assert_eq!(ids(&chosen), expected);
        }
    }
}
