use std::{io::Cursor, ops::ControlFlow};

use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

use super::Job;
use crate::{ErrorKind, Format, Input, InputFormat, Limits, Output, Run, SolverKind, Summary, error::Result};

const PUZZLE: &str = "7.......5...83..6.....5.1.33.......296...3.5...2..17..64.9.....2.3..6.9.....4...8";
const SOLUTION: &str = "734169285125837469896254173351678942967423851482591736648915327213786594579342618";

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

fn reading<'a>(text: &[u8], output: Output<'a>) -> Run<'a> {
    Run::new([Input::reader("in", Cursor::new(text.to_vec()))], output)
}

/// Solves from a file, since how much of a stream is sampled depends on timing.
fn solve(text: &[u8], chunk_bytes: usize, setup: impl Fn(Run<'_>) -> Run<'_>) -> Result<(Vec<u8>, Summary)> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let mut bytes = Vec::new();
    let run =
        Run { chunk_bytes: Some(chunk_bytes), ..Run::new([Input::path(file.path())], Output::writer(&mut bytes)) };
    let summary = setup(run.threads(2)).solve(SolverKind::Lanes, Limits::default())?;
    Ok((bytes, summary))
}

fn records(text: &[u8]) -> Vec<Vec<Vec<u8>>> {
    let reader = csv::ReaderBuilder::new().flexible(true).from_reader(text);
    reader.into_byte_records().map(|record| record.unwrap().iter().map(<[u8]>::to_vec).collect()).collect()
}

/// A field as it stands in a file: bare, perhaps with a quote inside, or quoted, perhaps over several lines.
fn field() -> impl Strategy<Value = String> {
    prop_oneof!["([a-c][a-c \"]{0,4})?", "\"([a ,\n\r]|\"\"|\r\n){0,6}\"", "\"a\"[a-c]\"?"]
}

/// Bits of real files, to be thrown together.
fn fragment() -> impl Strategy<Value = Vec<u8>> {
    let known = [
        PUZZLE,
        SOLUTION,
        &PUZZLE[..9],
        &SOLUTION[..9],
        "\n",
        "\n",
        "\n",
        "\r\n",
        "\r",
        ",",
        ";",
        "\t",
        " ",
        "|",
        "\"",
        "#",
        "puzzle",
        "Total",
        "{\"puzzle\":\"",
        "\"}",
        "[",
        "]",
        "-----",
        "1",
        "é",
        "\u{feff}",
        "4.3E+78",
    ];
    let nine_lines = (0..9).flat_map(|row| [&PUZZLE[row * 9..][..9], "\n"]).collect::<String>();
    prop_oneof![
        12 => select(known.to_vec()).prop_map(Vec::from),
        1 => Just(nine_lines.into_bytes()),
        1 => vec(any::<u8>(), 1..3),
    ]
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn fields_agree_with_the_csv_crate_at_any_chunk_size(
        rows in vec((field(), field(), select(vec!["\n", "\r\n", "\r"])), 1..12),
        chunk_bytes in 1..400usize,
    ) {
        let body: String = rows.iter().map(|(left, right, end)| format!("{left},{PUZZLE},{right}{end}")).collect();
        let text = format!("left,puzzle,right\n{body}");
        let (output, _) = solve(text.as_bytes(), chunk_bytes, |run| run.format(Format::Csv)).unwrap();
        let mut expected = records(text.as_bytes());
        expected.iter_mut().for_each(|row| row.extend([SOLUTION.into(), "unique".into()]));
        prop_assert_eq!(records(&output), expected);
    }

    #[test]
    fn each_damaged_row_gets_one_result(
        rows in vec(prop::option::of((0..81usize, "[0-9.a-z?]{0,3}")), 1..12),
        form in select(vec![("", "", ""), ("", "1,", ",x"), ("id;puzzle\n", "1;", ""), ("", "{\"puzzle\":\"", "\"}")]),
        chunk_bytes in 1..400usize,
    ) {
        let damaged = |(at, text): &(usize, String)| format!("{}{text}{}", &PUZZLE[..*at], &PUZZLE[at + 1..]);
        let (header, before, after) = form;
        let body: String = rows.iter().map(|row| [before, &row.as_ref().map_or(PUZZLE.into(), damaged), after, "\n"].concat()).collect();
        let (output, _) = solve([header, &body].concat().as_bytes(), chunk_bytes, |run| run).unwrap();
        let lines: Vec<_> = str::from_utf8(&output).unwrap().lines().collect();
        prop_assert_eq!(lines.len(), rows.len());
        prop_assert!(rows.iter().zip(lines).all(|(damage, line)| damage.is_some() || line == SOLUTION));
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn any_bytes_give_the_same_rows_at_any_chunk_size(
        fragments in vec(fragment(), 0..40),
        chunk_bytes in 1..200usize,
        layout in select(vec![None, None, None, Some(InputFormat::Csv), Some(InputFormat::Jsonl), Some(InputFormat::Grid)]),
    ) {
        let text = fragments.concat();
        let read = |chunk_bytes| solve(&text, chunk_bytes, |run| run.format(Format::Jsonl).input_format(layout));
        match (read(1 << 20), read(chunk_bytes)) {
            (Ok((whole, summary)), Ok((cut, cut_summary))) => {
                let (whole, cut) = (String::from_utf8(whole).unwrap(), String::from_utf8(cut).unwrap());
                prop_assert_eq!(&whole, &cut);
                prop_assert_eq!(summary.skipped_lines(), cut_summary.skipped_lines());
                prop_assert_eq!(whole.lines().count() as u64, summary.puzzles());
                prop_assert!(whole.lines().all(|line| serde_json::from_str::<serde_json::Value>(line).is_ok()));
            }
            (Err(first), Err(second)) => {
                prop_assert!(first.kind() == second.kind() && first.kind() != ErrorKind::Internal, "{}", first);
            }
            (first, second) => prop_assert!(false, "{:?} against {:?}", first.err(), second.err()),
        }
    }
}

#[test]
fn output_is_the_same_at_any_thread_count_and_chunk_size() {
    let text = [include_str!("../../data/hard.txt"), "123\n", include_str!("../../data/easy.txt")].concat();
    for format in [Format::Csv, Format::Pretty] {
        let expected = solve(text.as_bytes(), 1 << 20, |run| run.format(format).threads(1)).unwrap().0;
        for (threads, chunk_bytes) in [(1, 83), (2, 1000), (8, 1), (8, 4096)] {
            assert!(
                solve(text.as_bytes(), chunk_bytes, |run| run.format(format).threads(threads)).unwrap().0 == expected
            );
        }
    }
}

#[test]
fn worker_panic_ends_the_run_with_an_error() {
    let run = reading(PUZZLE.as_bytes(), Output::discard());
    let error = run.map_rows(Job::default(), || (), |(), _, _| panic!("a bug")).unwrap_err();
    assert_eq!((error.kind(), error.to_string().as_str()), (ErrorKind::Internal, "internal error: a bug"));
}

#[test]
fn hook_stops_a_run_whose_input_never_ends() {
    let (reader, _writer) = std::io::pipe().unwrap();
    let run = Run::new([Input::reader("pipe", reader)], Output::discard()).on_progress(|_| ControlFlow::Break(()));
    assert_eq!(run.solve(SolverKind::Lanes, Limits::default()).unwrap_err().kind(), ErrorKind::Interrupted);
}

#[test]
fn turns_are_taken_in_order() {
    let text = format!("{PUZZLE}\n").repeat(500);
    let run = Run { chunk_bytes: Some(100), ..reading(text.as_bytes(), Output::discard()).threads(8) };
    assert!(run.load().unwrap().0.iter().map(|row| row.0).eq(1..=500));
}
