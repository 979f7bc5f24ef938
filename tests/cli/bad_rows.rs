//! Rows that are not puzzles keep their places, and their causes are named.

use super::*;

#[test]
fn causes_are_named_wherever_the_row_stands() {
    let zeros = B.replace('.', "0");
    let causes = [
        (A[..80].to_owned(), "80 cells, not 81"),
        (format!("{A}."), "82 cells, not 81"),
        (A.replacen('5', "?", 1), "'?' at position 9"),
        (A.replacen('5', "５", 1), "'５' at position 9"),
        ("4.30021E+78".to_owned(), "spreadsheet"),
        (zeros.trim_start_matches('0').to_owned(), "leading zeros"),
        ("1..2.3..4.1..2.3".to_owned(), "4x4"),
        ("1..2.3".repeat(6), "6x6"),
        ("1..A.3..4.1.G2.3".repeat(16), "16x16"),
        ("1...5...9".repeat(81), "pencilmark"),
    ];
    for (bad, cause) in causes {
        let cases = [
            (format!("{bad}\n<a>\n<b>\n"), 1, "malformed\n<A>\n<B>\n"),
            (format!("<a>\n{bad}\n<b>\n"), 2, "<A>\nmalformed\n<B>\n"),
            (format!("<a>\n<b>\n{bad}\n"), 3, "<A>\n<B>\nmalformed\n"),
            (format!("{bad}\n"), 1, "malformed\n"),
            (format!("{bad},<B>\n<a>,<A>\n"), 1, "malformed\n<A>\n"),
            (format!("puzzle,solution\n{bad},<B>\n"), 2, "malformed\n"),
            (format!("{{\"puzzle\":\"{bad}\"}}\n{{\"puzzle\":\"<a>\"}}\n"), 1, "malformed\n<A>\n"),
        ];
        // Alone, a grid of another size is a puzzle.
        let is_stray = |case: &(String, _, _)| case.0.contains("<a>") || !cause.contains('x') && cause != "pencilmark";
        for (input, line, expected) in cases.into_iter().filter(is_stray) {
            let ran = run("solve", fill(&input));
            assert_eq!(ran.out, fill(expected), "{input}");
            ran.says(1, &format!("in:{line}: malformed"));
            ran.says(1, cause);
        }
    }
}

#[test]
fn missing_values_are_rows() {
    for missing in ["", "NaN", "null", "#N/A", "?"] {
        assert_prints("solve", &format!("id,puzzle\n1,{missing}\n2,<a>\n3,{missing}\n"), "malformed\n<A>\nmalformed\n");
        assert_prints("solve", &format!("id_1,{missing}\nid_2,<a>\n"), "malformed\n<A>\n");
        assert_prints("solve", &format!("1,{missing}\n2,<a>\n"), "malformed\n<A>\n");
    }
    assert_prints("solve", "id,level,puzzle\n1,easy\n2,hard,<a>\n", "malformed\n<A>\n");
    assert_prints("solve", "unsolvable\n<a>\nmalformed\n", "malformed\n<A>\nmalformed\n");
    assert_prints("solve", "<a>\nsome words\n<b>\n", "<A>\nmalformed\n<B>\n");
}

#[test]
fn doubtful_first_and_last_lines_are_rows() {
    for bad in ["garbage", "not a puzzle", &"q".repeat(81), &"Q".repeat(81)] {
        assert_prints("solve", &format!("{bad}\n<a>\n{bad}\n"), "malformed\n<A>\nmalformed\n");
    }
    assert_prints("solve", "name,puzzle\nOne,<a>\nNumber Two,\n", "<A>\nmalformed\n");
    assert_prints("solve", "name,puzzle\none,bad puzzle\ntwo,<a>\n", "malformed\n<A>\n");
}

#[test]
fn broken_json_is_one_row() {
    let input = "{\"puzzle\":\"<a>\n{\"puzzle\":\"<a>\"}\n{\"id\":3}\n[]\n{\"puzzle\":\"<b>\"}\n";
    assert_prints("solve", input, "malformed\n<A>\nmalformed\nmalformed\n<B>\n");
}

#[test]
fn lists_with_odd_numbers_or_uneven_rows_are_malformed() {
    let mut cells: Vec<String> = A.replace('.', "0").chars().map(String::from).collect();
    let line = |rows: Vec<&[String]>| {
        let rows: Vec<_> = rows.iter().map(|row| format!("[{}]", row.join(","))).collect();
        format!("{{\"puzzle\":[{}]}}\n", rows.join(","))
    };
    let uneven = [&cells[..8], &cells[8..18]].into_iter().chain(cells[18..].chunks(9)).collect();
    run("solve", line(uneven)).says(1, "row 1 has 8 cells");
    cells[0] = "7.0".to_owned();
    assert_prints("solve", &line(cells.chunks(9).collect()), "<A>\n");
    cells[1] = "10".to_owned();
    run("solve", line(cells.chunks(9).collect())).says(1, "cell 2 holds 10");
}

#[test]
fn text_with_no_puzzle_is_malformed() {
    let ran = run("solve", "Dear reader,\nthere is nothing here.\n");
    assert_eq!((ran.code, ran.out.as_str()), (1, "malformed\nmalformed\n"));
}

#[test]
fn skipped_titles_are_named() {
    run("solve", fill("My puzzles\n<a>\n")).says(0, "in:1: skipped: \"My puzzles\"");
    run("solve", fill("12345\n<a>\n")).says(0, "in:1: skipped: \"12345\"");
}

#[test]
fn binary_files_are_refused_by_name() {
    let noise: Vec<u8> = (0..4000u32).map(|n| (n.wrapping_mul(2_654_435_761) >> 13) as u8).collect();
    for (start, kind) in
        [(&b"PAR1"[..], "Parquet"), (b"\x93NUMPY", "NumPy"), (b"\xd0\xcf\x11\xe0", "xls"), (b"", "binary")]
    {
        let ran = run("solve", [start, &noise].concat());
        ran.says(2, kind);
        assert_eq!(ran.out, "");
    }
}

#[test]
fn endless_line_and_unclosed_quote_are_refused() {
    run("solve", format!("{A}\n{}", "1".repeat(3 << 20))).says(2, "in:2: this line is longer than the limit");
    for rows in [3, 30_000] {
        let table = format!("id,puzzle\n1,{A}\n\"2,{A}\n{}", format!("3,{A}\n").repeat(rows));
        run("solve", table).says(2, "in:3: unclosed quote");
    }
}

#[test]
fn messages_hold_no_control_characters() {
    let ran = run("solve", format!("{A}\n\x1b]0;title\x07\n{}\n", A.replacen('.', "\x1b", 1)));
    assert!(ran.code == 1 && !ran.err.contains(['\x1b', '\x07']), "{:?}", ran.err);
}

#[test]
fn many_bad_rows_do_not_change_the_layout() {
    let short = &A[1..];
    assert_prints("solve", &format!("id;puzzle\n1;{short}\n2;<a>\n3;{short}\n"), "malformed\n<A>\nmalformed\n");
    let (missing, malformed) = ("NaN\n".repeat(4), "malformed\n".repeat(4));
    assert_prints("solve", &format!("{missing}{{\"puzzle\":\"<a>\"}}\n"), &format!("{malformed}<A>\n"));
}
