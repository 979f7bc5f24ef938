//! Ordinary files, each of which must give the same answers as a clean one.

use super::*;

#[track_caller]
fn assert_all_read(inputs: &[&str]) {
    let wrong = inputs.iter().map(|input| (input, run("solve", fill(input))));
    let wrong = wrong.filter(|(_, ran)| (ran.code, &ran.out) != (0, &fill("<A>\n<B>\n")));
    let wrong: Vec<_> = wrong.map(|(input, ran)| format!("{input:?} gave\n{}{}", ran.out, ran.err)).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn lines() {
    assert_all_read(&[
        "<a>\n<b>",
        "<a0>\r\n<b0>\r\n",
        "<a>\r<b>\r",
        "\u{feff}<a>\n\u{feff}<b>\n\x1a",
        "2\n<a>\n<b>\n",
        "# by \"someone\n\n<a>\n  \n// more\n<b>\n\n",
        "  <a>  \n\t<b>\t\n",
        "\"<a>\"\n\"<b>\"\n",
        "Puzzle\n<a>\n<b>\n",
        "My hardest puzzles\n\n<a>\n<b>\n\nEnd of the list\n",
        "<a> the first, by me\n<b>\n",
        "<a>#1\n<b> # 2\n",
        "```\n<a>\n<b>\n```\n",
    ]);
}

#[test]
fn puzzles_beyond_the_sample_are_read() {
    let input = "\n".repeat(70_000) + "<a>\n";
    assert_prints("solve --format csv", &input, "puzzle,solution,status\n<a>,<A>,unique\n");
}

#[test]
fn any_blank() {
    for blank in ["_", "-", "*", "x", "X"] {
        let (a, b) = (A.replace('.', blank), B.replace('.', blank));
        assert_all_read(&[&format!("{a}\n{b}\n"), &format!("id,puzzle\n1,{a}\n2,{b}\n")]);
    }
}

#[test]
fn cells_apart() {
    for gap in [" ", ",", ", ", "\t", ";"] {
        let apart = |puzzle: &str| puzzle.replace('.', "0").chars().map(String::from).collect::<Vec<_>>().join(gap);
        assert_all_read(&[&format!("{}\n{}\n", apart(A), apart(B))]);
        let header = (0..81).map(|column| column.to_string()).collect::<Vec<_>>().join(",");
        assert_all_read(&[&format!("{header}\n{}\n{}\n", apart(A), apart(B))]);
    }
}

#[test]
fn tables_with_any_delimiter() {
    for delimiter in [",", ";", "\t", ":", "|", " ", "   "] {
        let tables = [
            "<a>,<A>\n<b>,<B>\n",
            "Quizzes,Solutions\n<a0>,<A>\n<b0>,<B>\n",
            "solution,puzzle\n<A>,<a>\n<B>,<b>\n",
            "<A>,<a>\n<B>,<b>\n",
            "1,<a>,easy\n2,<b>,hard\n",
            "ID,SUDOKU,LEVEL\n1,<a>,1.5\n2,<b>,2.5\n",
        ];
        assert_all_read(&tables.map(|table| table.replace(',', delimiter)).each_ref().map(String::as_str));
    }
}

#[test]
fn long_files_are_read_like_short_ones() {
    for (header, row) in
        [("puzzle,solution\n", "<a>,<A>\n"), ("", "<a0>;1\n"), ("id\tquiz\n", "1\t<a>\n"), ("", "<a> a note\n")]
    {
        let table = |rows| run("solve --format csv", fill(&format!("{header}{}", row.repeat(rows)))).out;
        assert!(table(1000).starts_with(&table(2)), "{row}");
    }
}

#[test]
fn untidy_tables() {
    assert_all_read(&[
        "\"id\",\"puzzle\"\n\"1\",\"<a>\"\n\"2\",\"<b>\"\n",
        "note,puzzle\n\"one,\n\"\"two\"\"\r\nthree\",<a>\n5\" wide,<b>\n",
        "0,1\n<a0>,<A>\n<b0>,<B>\n",
        ",0,1\n0,<a0>,<A>\n1,<b0>,<B>\n",
        "0\n<a0>\n<b0>\n",
        ",puzzle\n0,<a>\n1,<b>\n",
        "Sudoku export,,\nMade on Monday,,\n,,\nid,puzzle,level\n1,<a>,x\n,,\n2,<b>,y\nTotal,2,\n",
        "sep=;\nid;puzzle\n1;<a>\n2;<b>\n",
        "id , puzzle , level\n1 , <a> , x\n2 , <b> , y\n",
        "id,puzzle,level\n1,<a>\n2,<b>,y,and,more\n",
        "id,puzzle\n1,<a>\nid,puzzle\n2,<b>\n",
        "puzzle,response\n<a>,\"Answer:\n<A>\"\n<b>,\"Answer:\n<B>\n<B>\"\n",
        "x,y\n<a>,<A>\n<b>,<B>\n",
        "Nr,Rätsel\n1,<a>\n2,<b>\n",
        "id,puzzle\n#1,<a>\n#2,<b>\n",
        "puzzle\n'<a0>\n=\"<b0>\"\n",
        "| id | puzzle |\n|----|--------|\n| 1 | <a> |\n| 2 | <b> |\n",
    ]);
}

#[test]
fn header_with_no_name_for_the_index() {
    assert_prints("solve --format csv", ",quiz\n0,<a>\n", ",quiz,solution,status\n0,<a>,<A>,unique\n");
    assert_prints("solve --select level,puzzle", "\"puzzle\",\"level\"\n\"1\",\"<a>\",3\n", "level,puzzle\n3,<a>\n");
}

#[test]
fn json_lines() {
    let digits = |puzzle: &str| puzzle.bytes().map(|cell| cell.saturating_sub(b'0')).collect::<Vec<_>>();
    let nested = |puzzle: &str| format!("{:?}", digits(puzzle).chunks(9).collect::<Vec<_>>());
    assert_all_read(&[
        "{\"puzzle\": \"<a>\"}\n{\"puzzle\": \"<b>\"}\n",
        "{\"answer\":\"<A>\",\"q\":\"<a>\",\"x\":[1,{}]}\r\n\r\n{\"q\":\"<b>\",\"answer\":\"<B>\"}",
        &format!("{{\"id\":1,\"board\":{}}}\n{{\"id\":2,\"board\":{:?}}}\n", nested(A), digits(B)),
        &format!("{{\"board\":{}}}\n{{\"board\":{}}}\n", nested(A).replace('0', "null"), nested(B)),
        &format!("{}\n{}\n", nested(A), nested(B)),
    ]);
}

#[test]
fn two_possible_columns_need_a_choice() {
    let table = "left,right\n<a>,<b>\n<b>,<a>\n";
    run("solve", fill(table)).says(2, "--column");
    run("solve", fill("<a>,<b>\n")).says(2, "--input-format text");
    run("solve", fill("puzzle_1,puzzle_2\n<a>,<b>\n")).says(2, "--column");
    assert_prints("solve", "canonical,puzzle\n<a>,<b>\n", "<B>\n");
    assert_prints("solve --column RIGHT", table, "<B>\n<A>\n");
    assert_prints("solve --column 1", table, "<A>\n<B>\n");
    run("solve --column middle", fill(table)).says(2, "\"left\", \"right\"");
}

#[test]
fn input_format_overrides_detection() {
    assert_prints(
        "solve --input-format lines --format csv",
        "<a>,x,y\n",
        "puzzle,column_2,solution,status\n<a>,\"x,y\",<A>,unique\n",
    );
}

#[test]
fn encodings() {
    let (text, expected) = (fill("né,puzzle\r\n1,<a>\r\n"), fill("né,puzzle,solution,status\n1,<a>,<A>,unique\n"));
    let little = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let marked = format!("\u{feff}{text}");
    let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [little(&marked), big, marked.into_bytes()] {
        assert_eq!(run("solve --format csv", &bytes).out, expected);
        assert_eq!(run("solve --format csv --encoding latin1", &bytes).out, expected);
    }
    run("solve", little(&text)).says(2, "--encoding");
    assert_eq!(run("solve --format csv --encoding utf-16le", little(&text)).out, expected);
    run("solve --encoding klingon", text).says(2, "no known encoding");
}

#[test]
fn legacy_text_passes_through_a_table_and_needs_its_encoding_for_json() {
    let folder = Folder::with("in", [b"name,\xe8\xe3\xf0\xe0\n\xdf\xed,", A.as_bytes()].concat());
    folder.run("solve in --select name -o out.csv").says(0, "1 unique");
    assert_eq!(fs::read(folder.path("out.csv")).unwrap(), b"name\n\xdf\xed\n");
    folder.run("solve in --select name --format jsonl").says(2, "in:2").says(2, "--encoding");
    assert_eq!(folder.run("solve in --select name --format jsonl --encoding windows-1251").out, "{\"name\":\"Ян\"}\n");
    folder.run("solve in --select status --format jsonl").prints(0, "unique");
}

#[test]
fn several_files_are_read_in_order() {
    let folder = Folder::with("one", fill("id,puzzle\n1,<a>"));
    folder.write("two", fill("id;puzzle\n2;<b>\n"));
    folder.write("plain", A);
    folder.write("empty", "");
    assert_eq!(folder.pipe("solve one - empty plain", B).out, fill("<A>\n<B>\n<A>\n"));
    let table = fill("id,puzzle,solution,status\n1,<a>,<A>,unique\n2,<b>,<B>,unique\n");
    assert_eq!(folder.run("solve empty one two --format csv").out, table);
    folder.run("solve one plain --format csv").says(2, "header differs");
    assert_eq!(folder.run("solve one plain --select file,line").out, "file,line\none,2\nplain,1\n");
}
