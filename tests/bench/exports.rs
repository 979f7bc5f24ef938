//! The forms of a report, and the comparison of two.

use sudolane::Bitmask;

use crate::*;

/// Two contestants with made-up figures: `fast` at 250 ns and `slow` at 1 µs.
fn report() -> Report {
    let contestants = ["fast", "slow"].map(|name| Contestant::solver(name, || Bitmask));
    let mut report = bench::run(&[corpus(&[EASY])], &contestants, &options()).unwrap();
    for (result, time) in report.corpora[0].results.iter_mut().zip([250.0, 1000.0]) {
        (result.best_ns, result.median_ns, result.spread) = (Some(time), Some(1.5 * time), Some(0.125));
        (result.puzzles_per_second, result.ratio) = (Some(1e9 / time), Some(250.0 / time));
        result.median_ratio = result.ratio;
    }
    report.warnings.clear();
    report
}

fn attribute(element: &str, name: &str) -> f64 {
    element.split_once(&format!(" {name}=\"")).unwrap().1.split('"').next().unwrap().parse().unwrap()
}

#[test]
fn json_reads_back_and_refuses_other_versions() {
    let report = report();
    let json = report.to_json();
    assert_eq!(Report::from_json(&json).unwrap(), report);

    let newer = json.replace(r#""format_version": 1"#, r#""format_version": 2"#);
    assert!(Report::from_json(&newer).unwrap_err().to_string().contains("format version 2"));
    assert!(Report::from_json("{}").unwrap_err().to_string().contains("not a benchmark report"));
}

#[test]
fn markdown_has_a_row_for_each_contestant() {
    let expected = "\
### set.txt: 1 puzzle, in memory

| contestant | puzzles/s | best | median | spread | guesses | no guess | vs fast |
| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |
| fast | 4,000,000 | 250 ns | 375 ns | 12.5% | 0 | 100% | 1.00x |
| slow | 1,000,000 | 1.00 µs | 1.50 µs | 12.5% | 0 | 100% | 0.250x |
";
    let markdown = report().to_markdown();
    assert!(markdown.ends_with(expected), "{markdown}");
}

#[test]
fn csv_fills_every_column_that_has_a_figure() {
    let mut options = options();
    (options.latency, options.shuffle) = (true, Some(u64::MAX));
    let mut report = run(&[EASY], Contestant::solver("bitmask", || Bitmask), &options).unwrap();
    report.compare_with(&report.clone());

    let result = &mut report.corpora[0].results[0];
    (result.cpu_ns, result.start_up_ns) = (Some(1.0), Some(2.0));
    (result.proves_uniqueness, result.failure) = (Some(true), Some("none".into()));

    let csv = report.to_csv();
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let row: std::collections::HashMap<String, String> = reader.deserialize().next().unwrap().unwrap();
    assert!(row.values().all(|field| !field.is_empty()), "{csv}");
    assert_eq!(row["best_ns"].parse().ok(), report.corpora[0].results[0].best_ns);
    assert_eq!([&row["corpus"], &row["timing"], &row["shuffle"]], ["set.txt", "in_memory", "18446744073709551615"]);
}

#[test]
fn bars_are_in_proportion_to_speed() {
    let svg = report().to_svg();
    let bars: Vec<_> = svg.lines().filter(|line| line.contains(r#"class="blue""#)).collect();
    let [_legend, fast, slow] = bars[..] else { panic!("{svg}") };
    assert!((attribute(fast, "width") / attribute(slow, "width") - 4.0).abs() < 0.01);
}

#[test]
fn names_stay_text_in_every_form() {
    let name = "=1|<b>&\u{1b}[2J\n";
    let corpora = [Corpus::new(name, vec![grid(EASY)])];
    let report = bench::run(&corpora, &[Contestant::solver(name, || Bitmask)], &options()).unwrap();

    assert!(report.to_csv().lines().nth(1).unwrap().starts_with(r"'=1|<b>&\u{1b}[2J\n,1,'=1"));
    assert!(report.to_markdown().contains(r"| =1\|\<b\>\&\\u{1b}\[2J\\n |"));
    assert!(report.to_svg().contains("=1|&lt;b&gt;&amp;") && !report.to_svg().contains("<b>"));
    #[cfg(feature = "cli")]
    assert!(!report.to_string().contains('\u{1b}'));
    assert!(![report.to_csv(), report.to_markdown(), report.to_svg(), report.to_json()].concat().contains('\u{1b}'));
}

#[test]
fn comparison_goes_by_the_puzzles_and_not_by_their_name() {
    let (mut now, mut earlier) = (report(), report());
    earlier.corpora[0].name = "renamed.txt".into();
    earlier.corpora[0].results[0].best_ns = Some(375.0);
    earlier.corpora[0].results[1].contestant = "retired".into();
    now.compare_with(&earlier);
    assert_eq!(now.corpora[0].results.iter().map(|result| result.change).collect::<Vec<_>>(), [Some(0.5), None]);
    assert!(now.warnings.is_empty() && now.to_markdown().contains("| +50.0% |"));

    let mut other_puzzles = run(&[HARD], Contestant::solver("fast", || Bitmask), &options()).unwrap();
    other_puzzles.machine.cpu = "another".into();
    now.compare_with(&other_puzzles);
    assert_eq!(now.corpora[0].results[0].change, None);
    let expected = [
        "the earlier report was made on a different machine",
        "set.txt: the earlier report did not time these puzzles",
    ];
    assert_eq!(now.warnings, expected);
}
