//! Properties of reading and writing, through the library.

use std::{
    io::{self, Cursor, Read},
    ops::ControlFlow,
};

use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};
use serde::de::IgnoredAny;
use sudolane::{
    ErrorKind, Format, Input, InputFormat, Output, Run, Solve, Summary,
    commands::{Augment, Dedup},
};

const PUZZLE: &str = "7.......5...83..6.....5.1.33.......296...3.5...2..17..64.9.....2.3..6.9.....4...8";
const SOLUTION: &str = "734169285125837469896254173351678942967423851482591736648915327213786594579342618";
const OTHER_SOLUTION: &str = "987654321246173985351928746128537694634892157795461832519286473472319568863745219";

/// `PROPTEST_CASES` asks for a longer search.
fn seeded(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// Gives at most so many bytes at a time, as a slow pipe does.
struct Trickle(Cursor<Vec<u8>>, usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = buffer.len().min(self.1);
        self.0.read(&mut buffer[..count])
    }
}

fn in_pieces(text: &[u8], bytes: usize) -> Input {
    Input::reader("in", Trickle(Cursor::new(text.to_vec()), bytes))
}

fn solve(input: Input, setup: impl Fn(Run<'_>) -> Run<'_>) -> (Vec<u8>, Result<Summary, sudolane::Error>) {
    let mut bytes = Vec::new();
    let summary = Solve::default().run(setup(Run::new([input], Output::writer(&mut bytes)).threads(2)));
    (bytes, summary)
}

fn records(text: &[u8]) -> Vec<Vec<Vec<u8>>> {
    let reader = csv::ReaderBuilder::new().flexible(true).from_reader(text);
    reader.into_byte_records().map(|record| record.unwrap().iter().map(<[u8]>::to_vec).collect()).collect()
}

fn nine_lines(grid: &str) -> String {
    (0..9).flat_map(|row| [&grid[row * 9..][..9], "\n"]).collect()
}

/// A field as it stands in a file: bare, perhaps with a quote inside, or quoted, perhaps over several lines.
fn field() -> impl Strategy<Value = String> {
    prop_oneof!["([a-c][a-c \"]{0,4})?", "\"([a ,\n\r]|\"\"|\r\n){0,6}\"", "\"a\"[a-c]\"?"]
}

/// Bits of real files, to be thrown together.
fn fragment() -> impl Strategy<Value = Vec<u8>> {
    let marks = "\n¦\n¦\n¦\r\n¦\r¦,¦;¦\t¦ ¦|¦\"¦#¦puzzle¦Total¦The end¦NaN¦{\"puzzle\":\"¦\"}¦{\"a\":[¦[¦]¦}¦-----¦1¦é¦\u{feff}¦4.3E+78";
    let known: Vec<&str> =
        marks.split('¦').chain([PUZZLE, PUZZLE, OTHER_SOLUTION, &PUZZLE[..9], &SOLUTION[..9]]).collect();
    prop_oneof![
        12 => select(known).prop_map(Vec::from),
        1 => Just(nine_lines(PUZZLE).into_bytes()),
        1 => vec(any::<u8>(), 1..3),
    ]
}

/// Bits of a file that has a line for each row of a grid.
fn grid_fragment() -> impl Strategy<Value = Vec<u8>> {
    let whole = nine_lines(PUZZLE);
    let bits = [
        &*whole,
        &whole,
        &whole[..30],
        &whole[30..60],
        &whole[60..],
        &whole[10..],
        &whole[..10],
        "\n",
        "---+---\n",
        "Grid 1\n",
        "2\n",
        "1234\n",
    ];
    select(bits.map(Vec::from).to_vec())
}

/// Checks that a text gives the same bytes, counts and errors from a file and from a pipe.
fn assert_pipe_agrees(text: &[u8], bytes: usize, format: Option<InputFormat>) -> Result<(), TestCaseError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let read = |input| {
        let (output, summary) = solve(input, |run| run.format(Format::Jsonl).input_format(format));
        (
            String::from_utf8(output).unwrap(),
            summary.map(|summary| (summary.puzzles(), summary.skipped_lines())).map_err(|error| error.kind()),
        )
    };
    let (output, ending) = read(Input::path(file.path()));
    prop_assert!(output.lines().all(|line| serde_json::from_str::<IgnoredAny>(line).is_ok()), "{}", output);
    prop_assert!(
        ending.map_or_else(|kind| kind != ErrorKind::Internal, |counts| counts.0 == output.lines().count() as u64)
    );
    let (piped_output, piped_ending) = read(in_pieces(text, bytes));
    prop_assert_eq!(ending, piped_ending, "{:?}", String::from_utf8_lossy(text));
    // A pipe is answered at once, and so may have got further when it is refused.
    prop_assert!(ending.is_err() || output == piped_output, "{:?}", String::from_utf8_lossy(text));
    Ok(())
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_bytes_give_the_same_rows_from_a_pipe(
        fragments in vec(fragment(), 0..40),
        bytes in 1..200usize,
        format in prop::option::weighted(0.4, select(vec![InputFormat::Csv, InputFormat::Jsonl, InputFormat::Json, InputFormat::Grid, InputFormat::Text])),
    ) {
        assert_pipe_agrees(&fragments.concat(), bytes, format)?;
    }

    #[test]
    fn any_lines_of_grids_give_the_same_rows_from_a_pipe(fragments in vec(grid_fragment(), 0..14), bytes in 1..60usize) {
        assert_pipe_agrees(&[nine_lines(PUZZLE).into_bytes(), fragments.concat()].concat(), bytes, None)?;
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn fields_agree_with_the_csv_crate(
        rows in vec((field(), field(), select(vec!["\n", "\r\n", "\r"])), 1..12),
        bytes in 1..400usize,
    ) {
        let body: String = rows.iter().map(|(left, right, end)| format!("{left},{PUZZLE},{right}{end}")).collect();
        let text = format!("left,puzzle,right\n{body}");
        let mut expected = records(text.as_bytes());
        expected.iter_mut().for_each(|row| row.extend([SOLUTION.into(), "unique".into()]));
        prop_assert_eq!(records(&solve(in_pieces(text.as_bytes(), bytes), |run| run.format(Format::Csv)).0), expected);
    }

    #[test]
    fn row_of_the_same_length_is_read_as_if_it_stood_alone(
        form in select(vec![
            ("id,puzzle,name\n", "17,P,Ab c"),
            ("id;puzzle;name\n", "\"17\";\"P\";\"A;b\""),
            ("", r#"{"id": 17, "puzzle": "P", "name": "Ab\u00e9", "x": [1.5, true], "y": "c"}"#),
        ]),
        changes in vec((any::<prop::sample::Index>(), select(&b"019./azAZ,;\"\\ #\t{"[..])), 1..20),
    ) {
        let row = form.1.replace('P', PUZZLE).into_bytes();
        let mut text = Vec::from(form.0);
        for (at, byte) in changes {
            // Half of the changes fall outside the puzzle.
            let at = at.index(row.len() * 2).checked_sub(row.len()).unwrap_or((at.index(48) + row.len() - 32) % row.len());
            text.extend([&row[..], b"\n", &row, b"\n", &row[..at], &[byte], &row[at + 1..], b"\n"].concat());
        }
        // With a prefix for comments, every record is split by itself.
        for format in [Format::Csv, Format::Jsonl] {
            let alone = solve(in_pieces(&text, 1 << 20), |run| run.format(format).comment("§")).0;
            prop_assert_eq!(solve(in_pieces(&text, 1 << 20), |run| run.format(format)).0, alone);
        }
    }

    #[test]
    fn each_damaged_row_gets_one_result(
        rows in vec(prop::option::of((0..81usize, "[0-9.a-z?]{0,3}")), 1..12),
        form in select(vec![("", "", ""), ("", "1,", ",x"), ("id;puzzle\n", "1;", ""), ("", "{\"puzzle\":\"", "\"}")]),
        bytes in 1..400usize,
    ) {
        let damaged = |(at, text): &(usize, String)| format!("{}{text}{}", &PUZZLE[..*at], &PUZZLE[at + 1..]);
        let (header, before, after) = form;
        let body: String = rows.iter().map(|row| [before, &row.as_ref().map_or(PUZZLE.into(), damaged), after, "\n"].concat()).collect();
        let (output, summary) = solve(in_pieces([header, &body].concat().as_bytes(), bytes), |run| run);
        let lines: Vec<_> = str::from_utf8(&output).unwrap().lines().collect();
        prop_assert_eq!(lines.len(), rows.len(), "{:?}", summary);
        prop_assert!(rows.iter().zip(lines).all(|(damage, line)| damage.is_some() || line == SOLUTION));
    }

    #[test]
    fn rows_and_skipped_lines_account_for_every_line(
        lines in vec(select(vec!["", "# note", "A few words", "Total,2", "id,puzzle", "-----", "NaN", "123", "P", "P", "P"]), 0..60),
        row in select(vec!["P", "1,P", "{\"puzzle\":\"P\"}"]),
        bytes in 1..400usize,
    ) {
        let lines: Vec<String> = lines.into_iter().chain(["P"]).map(|line| if line == "P" { row.replace('P', PUZZLE) } else { line.into() }).collect();
        let (_, summary) = solve(in_pieces(lines.join("\n").as_bytes(), bytes), |run| run);
        let counted = summary.map(|summary| summary.puzzles() + summary.skipped_lines());
        prop_assert_eq!(counted.map_err(|error| error.to_string()), Ok(lines.len() as u64));
    }

    #[test]
    fn each_format_reads_back_what_it_wrote(
        grids in vec(prop::option::weighted(0.9, any::<u128>()), 1..20),
        format in select(vec![Format::Lines, Format::Csv, Format::Tsv, Format::Jsonl, Format::Grid, Format::Pretty]),
    ) {
        let thinned = |kept: u128| SOLUTION.chars().zip(0..).map(|(digit, cell)| if kept >> cell & 1 == 1 { digit } else { '.' }).collect();
        let grids: Vec<String> = grids.into_iter().map(|kept| kept.map_or(PUZZLE.to_owned(), thinned)).collect();
        let mut written = Vec::new();
        let run = Run::new([in_pieces(grids.join("\n").as_bytes(), 1 << 20)], Output::writer(&mut written));
        Augment::default().run(run.format(format)).unwrap();
        let mut read = Vec::new();
        Augment::default().run(Run::new([in_pieces(&written, 50)], Output::writer(&mut read))).unwrap();
        prop_assert_eq!(String::from_utf8(read).unwrap(), grids.join("\n") + "\n");
    }
}

#[test]
fn output_is_the_same_at_any_thread_count() {
    let text = [include_str!("../data/hard.txt"), "123\n", include_str!("../data/easy.txt")].concat();
    for format in [Format::Csv, Format::Pretty] {
        let read =
            |threads, bytes| solve(in_pieces(text.as_bytes(), bytes), |run| run.format(format).threads(threads)).0;
        let expected = read(1, 1 << 20);
        assert!(
            [(1, 83), (2, 1000), (8, 7), (8, 4096)]
                .into_iter()
                .all(|(threads, bytes)| read(threads, bytes) == expected)
        );
    }
}

#[test]
fn hook_stops_a_run_whose_input_never_ends() {
    let (reader, _writer) = io::pipe().unwrap();
    let run = Run::new([Input::reader("pipe", reader)], Output::discard()).on_progress(|_| ControlFlow::Break(()));
    assert_eq!(Solve::default().run(run).unwrap_err().kind(), ErrorKind::Interrupted);
}

#[test]
fn turns_are_taken_in_order() {
    let rows: String = (1..=500).map(|id| format!("{id},{PUZZLE}\n")).collect();
    let (input, mut kept) = (in_pieces(format!("id,puzzle\n{rows}").as_bytes(), 100), Vec::new());
    Dedup::default().run(Run::new([input], Output::writer(&mut kept)).select(["id"]).threads(8)).unwrap();
    assert_eq!(kept, b"id\n1\n");
}

#[test]
fn errors_keep_their_source_and_name_no_flag() {
    let missing = solve(Input::path("no such file"), |run| run).1.unwrap_err();
    assert!(std::error::Error::source(&missing).unwrap().is::<io::Error>());
    let unclear = solve(in_pieces(format!("{PUZZLE},{PUZZLE}\n").as_bytes(), 99), |run| run).1.unwrap_err();
    assert!(unclear.setting() == Some("column") && !unclear.to_string().contains("--"));
}
