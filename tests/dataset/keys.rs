use std::io::Cursor;

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use sudolane::{
    ErrorKind, Input, Output, Run,
    commands::{Describe, Filter, Sample},
};

use super::*;

const NAMES: [&str; 12] =
    ["clues", "column.", "status", "effort", "rating", "technique", "a", "b", "n", "x:1", "2", "é"];
const MARKS: [&str; 11] = [".", "..", ":", ",", "=", "+", "-", "<", " ", "\"", "\0"];
const NUMBERS: [&str; 10] = ["0", "1", "7.5", "25", "1e308", "1e-320", "9007199254740993", "nan", "inf", "-0"];

fn key_like() -> impl Strategy<Value = String> {
    let piece = |pieces: &'static [&str]| prop::sample::select(pieces).prop_map(str::to_owned);
    let any_piece = prop_oneof![3 => piece(&MARKS), 3 => piece(&NUMBERS), 1 => piece(&NAMES), 1 => any::<char>().prop_map(String::from)];
    let joint = prop::sample::select(&["", ":", "=", "=..", "."][..]);
    (piece(&NAMES), joint, prop::collection::vec(any_piece, 0..5))
        .prop_map(|(name, joint, rest)| name + joint + &rest.concat())
}

proptest! {
    // PROPTEST_CASES makes it longer.
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_key_is_refused_or_accounts_for_every_row(text in key_like()) {
        let values = ["1e308", "-1e308", "-0.0", "\"7.5+\"", "null"].into_iter().zip(puzzles(5));
        let rows = lines(values.map(|(n, puzzle)| format!(r#"{{"quiz":"{puzzle}","n":{n},"a":{{"b":[{n}]}},"x:1":"é"}}"#)));
        let run = || Run::new([Input::reader("in", Cursor::new(rows.clone()))], Output::discard()).threads(1);
        let mut describe = Describe::default();
        describe.by.push(text.as_str().into());
        match describe.run(run()) {
            Ok(description) => {
                prop_assert_eq!(description.histogram(&text).iter().map(|bar| bar.1).sum::<u64>(), 5);
                prop_assert!(description.to_string().starts_with("5 rows"));
            }
            Err(error) => prop_assert_eq!(error.kind(), ErrorKind::Usage),
        }
        if let Ok(filter) = text.parse::<Filter>() {
            prop_assert_eq!(filter.to_string(), text);
            let mut sample = Sample::default();
            sample.filters.all.push(filter);
            match sample.run(run()) {
                Ok(summary) => prop_assert_eq!(summary.count_of("kept") + summary.count_of("filtered_out"), 5),
                Err(error) => prop_assert_eq!(error.kind(), ErrorKind::Usage),
            }
        }
    }
}

#[test]
fn a_key_may_be_absent_from_the_first_row() {
    let rows = [format!(r#"{{"quiz":"{SMALLER}"}}"#), format!(r#"{{"quiz":"{LARGER}","level":5}}"#)];
    let folder = Folder::with("in", lines(&rows));
    for args in ["--where level=5", "-n 1 --balance level"] {
        assert_eq!(folder.run(&format!("sample in {args}")).out, lines(&rows[1..]));
    }
    assert_eq!(folder.stats("describe in --by level")["histograms"]["level"][0]["value"], "5");
}
