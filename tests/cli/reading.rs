//! The rules for reading, each on a file that bends it.

use super::*;

/// Holds each file of a folder of samples to what its `cases.csv` wants, from a file and from a pipe.
fn assert_cases_hold(folder: &str, count: usize) {
    let samples = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(folder);
    let cases: Vec<_> = csv::Reader::from_path(samples.join("cases.csv")).unwrap().into_records().collect();
    assert_eq!(cases.len(), count);
    for case in cases.into_iter().map(Result::unwrap) {
        let (name, args) = (&case[0], format!("solve {}", &case[1]));
        let bytes = fs::read(samples.join(name)).unwrap();
        for ran in [run(&args, &bytes), Folder::new().pipe(&args, &bytes)] {
            let is_met = |want: &str| match want.split_once(": ").unwrap_or((want, "")) {
                ("rows", _) => fs::read_to_string(samples.join(format!("{name}.expected"))).unwrap() == ran.out,
                ("refusal", word) => ran.code == 2 && ran.err.contains(word),
                (_, word) => ran.code > 0 && ran.err.contains(word),
            };
            assert!(case[2].split(" or ").any(is_met), "{name} gave {}\n{}{}", ran.code, ran.out, ran.err);
        }
    }
}

#[test]
fn awkward_files_are_read_or_refused() {
    assert_cases_hold("reading", 37);
}

#[test]
fn files_that_invite_a_wrong_guess_are_read_or_refused() {
    assert_cases_hold("misread", 25);
}

#[test]
fn summary_names_the_columns_and_the_skipped_lines() {
    let text = "My set,,\n# note\nid,quiz,answer\n1,<a>,<A>\n\nid,quiz,answer\n2,<b>,<B>\nSource: my notes,,\n";
    let folder = Folder::with("in", fill(text));
    let stats = folder.stats("check in");
    let columns = ["file", "puzzle", "label"].map(|key| &stats["columns"][0][key]);
    assert_eq!(columns, ["in", "quiz", "answer"]);
    for (kind, lines) in
        [("title", [1].as_slice()), ("comment", &[2]), ("header", &[3, 6]), ("empty", &[5]), ("footer", &[8])]
    {
        let named =
            stats["skipped"][kind]["first"].as_array().unwrap().iter().map(|each| each["line"].as_i64().unwrap());
        assert_eq!(named.collect::<Vec<_>>(), lines, "{kind}");
    }
    assert_eq!(stats["skipped_lines"], 6);
    folder.run("solve in").says(0, "read puzzles from \"quiz\"\nskipped (header): in:3, in:6\n");
}

#[test]
fn only_notes_and_totals_follow_the_last_row() {
    for footer in ["Exported on Monday,,", "Total,2,", "Summe,2,", ",2,"] {
        assert_prints("solve", &format!("name,puzzle,level\nann,<a>,1\n{footer}\n"), "<A>\n");
        assert_prints("solve", &format!("name,puzzle,level\n{footer}\nann,<a>,1\n"), "malformed\n<A>\n");
    }
    for row in [
        "bob,,",
        "7,,",
        "bob,NaN,",
        "Total,NaN,",
        "7,12345,2",
        "End Game,oops,1",
        "Average,,3.5",
        "end,,b",
        "bob,4.3E+78,1",
        "bob,inf,1",
    ] {
        assert_prints("solve", &format!("name,puzzle,level\nann,<a>,1\n{row}\n"), "<A>\nmalformed\n");
    }
    assert_prints("solve --keep-empty", "name,puzzle\nann,<a>\nno puzzle here,\n", "<A>\nmalformed\n");
}

#[test]
fn empty_rows_can_be_kept() {
    assert_prints("solve --keep-empty", "puzzle\n\n<a>\n\n", "malformed\n<A>\nmalformed\n");
    assert_prints("solve --keep-empty", "\n<a>\n", "malformed\n<A>\n");
}

#[test]
fn comment_prefix_wins_over_a_grid() {
    assert_prints("solve --comment %", "% \"<b>\nid,puzzle\n%1,<b>\n2,<a>\n", "<A>\n");
    assert_prints("solve --comment #", "id,puzzle\n#1,<b>\n2,<a>\n", "<A>\n");
    assert_prints("solve", "# example, <b>\n<a>\n", "<A>\n");
}

#[test]
fn swallowed_rows_are_named() {
    run("solve", fill("puzzle,note\n<a>,\"one\n<b>,two\"\n")).says(2, "in:2: unclosed quote");
    for joined in ["id,puzzle,level\n1,<a>,x2,<b>,y\n", "puzzle,id\n<a>,1<b>,2\n", "<a>\n<a> first<b> second\n"] {
        run("solve", fill(joined)).says(1, "in:2: malformed");
    }
}

#[test]
fn grid_may_span_columns() {
    let spread = |grid: &str| grid.chars().map(|cell| cell.to_string().replace('.', "0")).collect::<Vec<_>>().join(",");
    let names = |letter: char| (1..=81).map(|cell| format!("{letter}{cell}")).collect::<Vec<_>>().join(",");
    let rows = |form: &str| {
        [(A, SOLVED_A), (B, SOLVED_B)].map(|(p, s)| form.replace('P', &spread(p)).replace('S', &spread(s))).concat()
    };
    for form in ["3,P\n", "P,3\n", "P,S\n", "S,P\n", "ann,3,P,S,easy\n"] {
        assert_prints("solve", &rows(form), "<A>\n<B>\n");
    }
    assert_prints("solve", &rows("3,P\n").replace(",0", ","), "<A>\n<B>\n");
    let table = format!("id,{},{}\n{}", names('p'), names('s'), rows("3,P,S\n"));
    assert_prints("solve --select id,puzzle,solution", &table, "id,puzzle,solution\n3,<a>,<A>\n3,<b>,<B>\n");
}

#[test]
fn free_text_of_any_length_gives_every_grid() {
    let lines = |grid: &str| (0..9).flat_map(|row| [&grid[row * 9..][..9], "\n"]).collect::<String>();
    for pair in [
        format!("a: {A}\nb: {B}\n"),
        format!("{A},{B},"),
        lines(A) + &lines(B),
        format!("Next\n{}\n{}", lines(A), lines(B)),
    ] {
        assert!(run("solve --input-format text", pair.repeat(2000)).out == fill("<A>\n<B>\n").repeat(2000), "{pair}");
    }
}

#[test]
fn refusals_say_what_would_help() {
    run("solve", fill("https://example.org/?p=<a>\n")).says(2, "--input-format text");
    run("solve", fill("<?xml version=\"1.0\"?>\n<p><a></p>\n")).says(2, "--input-format text");
    run("solve", fill("prompt,solution\nSolve <a> now,<A>\n")).says(2, "--extract");
    assert_prints("solve --extract", "prompt,solution\nAs in <b> solve <a> now,<A>\nHello,<B>\n", "<A>\nmalformed\n");
    run("solve", "-----\n=====\n").says(2, "no puzzle");
}

#[test]
fn folder_stands_for_its_data_files() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("set/.cache")).unwrap();
    fs::create_dir(folder.path("set/more")).unwrap();
    let files =
        [("more/1", B), ("a.txt", A), (".cache/c", A), ("README.md", "Hello"), ("info.json", "{\"rows\": [2]}")];
    files.iter().for_each(|(name, text)| folder.write(&format!("set/{name}"), text));
    let ran = folder.run("solve set");
    assert_eq!(ran.out, fill("<A>\n<B>\n"));
    ran.says(0, "README.md (a README)").says(0, "info.json (JSON with no grid)");
}

#[test]
fn many_empty_names_get_distinct_keys() {
    let ran = run("solve --format jsonl", format!("puzzle{}\n{A}{}\n", ",".repeat(2000), ",x1".repeat(2000)));
    assert_eq!(serde_json::from_str::<serde_json::Value>(&ran.out).unwrap().as_object().unwrap().len(), 2003);
}

#[test]
fn full_stop_after_a_grid_is_no_cell() {
    assert_prints("solve --input-format text", "See <a>, or <b> and <a>. Or <b>.", "<A>\n<B>\n<A>\n<B>\n");
}

#[test]
fn puzzles_as_programs_print_them() {
    let rows = |grid: &str, between: &str| -> Vec<String> {
        let cells: Vec<String> = grid.replace('.', "0").chars().map(String::from).collect();
        cells.chunks(9).map(|row| row.join(between)).collect()
    };
    let each = |form: &dyn Fn(&str) -> String| form(A) + &form(B);
    for input in [
        each(&|grid| format!("array([[{}]])\n", rows(grid, ", ").join("],\n       ["))),
        each(&|grid| format!("board = [[{}]]\n\n", rows(grid, ", ").join("],\n ["))),
        each(&|grid| format!("9 9\n{}\n", rows(grid, " ").join("\n"))),
        "const puzzles = [\n  \"<a>\",\n  \"<b>\",\n];\n".to_owned(),
        "note,quiz\n{{ 7 }} x,<a>\n{{ 8 }} x,<b>\n".to_owned(),
        "```json\n[\n {\n  \"puzzle\": \"<a>\"\n },\n // hard\n {\"puzzle\": \"<b>\"}\n]\n```\n".to_owned(),
        r#"{"id": [1, 2], "puzzle": ["<a>", "<b>"], "solution": ["<A>", "<B>"]}"#.to_owned(),
    ] {
        assert_prints("solve", &input, "<A>\n<B>\n");
    }
    run("solve", fill("{'puzzle': '<a>'}\n{'puzzle': '<b>'}\n")).says(1, "--input-format text");
}

#[test]
fn puzzle_that_runs_on_from_a_number_is_named() {
    for note in ["1.2", "12", "ED=1.2"] {
        run("solve", fill(&format!("<a> {note}\n<b> {note}<a> {note}\n")))
            .says(1, "in:2: malformed: the row holds a second");
    }
}

#[test]
fn late_labels_are_found_under_any_usual_key() {
    for key in ["solution", "Solution", "answer"] {
        let late = format!("{{\"puzzle\":\"<b>\",\"id\":1,\"{key}\":\"<A>\"}}\n").repeat(3);
        let folder = Folder::with("in", fill(&("{\"puzzle\":\"<a>\"}\n".repeat(200) + &late)));
        assert_eq!(folder.stats("check in")["wrong_solutions"], 3, "{key}");
        assert_eq!(folder.stats(&format!("check in --label-column {key}"))["wrong_solutions"], 3, "{key}");
        folder.run("dedup in --same solution --format jsonl").prints(0, &fill(&format!("\"{key}\":\"<A>\"")));
    }
}

#[test]
fn failed_predictions_beside_labels_are_not_marked_by_the_labels() {
    for (name, answer) in [("gpt4", "-1"), ("pred_1", "0")] {
        let folder = Folder::with("in", fill(&format!("puzzle,solution,{name}\n<a>,<A>,{answer}\n<b>,<B>,{answer}\n")));
        let ran = folder.run("score in --predictions in --stats marks.json");
        assert!(ran.err.contains("--prediction-column") || folder.json("marks.json")["exact"] == 0.0, "{}", ran.out);
    }
}

#[test]
fn late_note_has_a_column() {
    let text = |before: usize| fill(&format!("{}<b> hard\n", "<a>\n".repeat(before)));
    let piped = |before: usize| Folder::new().pipe("solve --format csv", text(before));
    piped(26_000).says(2, "stdin:26001: this is the first note");
    for ran in [run("solve --format csv", text(5)), run("solve --format csv", text(26_000)), piped(5), piped(3000)] {
        assert!(ran.out.starts_with(&fill("puzzle,column_2,solution,status\n<a>,,<A>,unique\n")));
        assert!(ran.out.ends_with(&fill("<b>,hard,<B>,unique\n")));
    }
}

#[test]
fn minimal_puzzles_are_taken_from_what_minimize_wrote() {
    let folder = Folder::with("in", fill("id,quiz\n1,oops\n2,<A>\n"));
    let minimal = folder.run("minimize in").out;
    folder.run("minimize in -o once.csv");
    folder.run("minimize once.csv -o twice.csv");
    for name in ["once.csv", "twice.csv"] {
        let clues = folder.run(&format!("solve {name} --select clues")).out;
        let expected = minimal.lines().last().unwrap().matches(char::is_numeric).count();
        assert_eq!(clues, format!("clues\n\"\"\n{expected}\n"));
    }
}

#[test]
fn hints_name_a_setting_that_reads_every_row() {
    for blank in ["+", "?", "o", "·"] {
        let text = fill("<a>\n<b>\n").replace('.', blank);
        run("solve", &text).says(2, "--blank");
        assert_prints(&format!("solve --blank {blank}"), &text, "<A>\n<B>\n");
    }
    let named: String = (0..27).map(|row| format!("Fila {}: {}\n", row % 9 + 1, &A[row % 9 * 9..][..9])).collect();
    assert!(!run("solve --input-format text", named).err.contains("--blank"));
    let headed = format!("Easy\n<a>\nBroken\n{}\nHard\n<b>\n", &A[1..]);
    run("solve", fill(&headed)).says(1, "--input-format text");
    assert_prints("solve --input-format text", &headed, "<A>\nmalformed\n<B>\n");
}

#[test]
fn ruled_out_candidates_are_never_ignored() {
    assert_prints("solve", ":0000:x:<a>:::\n:0100:4:<b>::411 412:\n", "<A>\n<B>\n");
    for args in ["solve", "solve --input-format text"] {
        run(args, fill(":0000:x:<a>:::\n:0000:x:<b>:911  812::\n")).says(2, "HoDoKu");
    }
    run("solve", fill(&(":0000:x:<a>:::\n".repeat(500) + ":0000:x:<b>:911::\n")))
        .says(1, "in:501: malformed: this HoDoKu");
}

#[test]
fn long_rows_may_follow_short_ones() {
    let long = [&"y".repeat(1_000_000), &format!("\"{}\"", "a line of text\n".repeat(60_000))];
    let text = format!("puzzle,note\n{A},a\n{}", long.map(|note| format!("{B},{note}\n")).concat().repeat(4));
    for ran in [run("solve", &text), Folder::new().pipe("solve", &text)] {
        assert_eq!(ran.out, fill(&format!("<A>\n{}", "<B>\n".repeat(8))));
    }
}

#[test]
fn predictions_are_read_as_spreadsheets_and_chats_save_them() {
    let table = "id,prediction\n1,<A>\n2,<B>\n";
    for text in [format!("sep=,\n{table}"), format!("```csv\n{table}```\n"), table.replace('\n', ",\n")] {
        let folder = Folder::with("in", fill("id,puzzle\n1,<a>\n2,<b>\n")).and("guesses", fill(&text));
        assert_eq!(folder.stats("score in --predictions guesses")["exact"], 1.0, "{text}");
    }
}
