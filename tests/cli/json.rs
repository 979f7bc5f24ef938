//! JSON documents.

use serde_json::{Value, json};

use super::*;

fn rows(grid: &str) -> Value {
    json!(grid.bytes().map(|cell| cell.saturating_sub(b'0')).collect::<Vec<_>>().chunks(9).collect::<Vec<_>>())
}

#[test]
fn rows_are_found_on_one_line_or_indented() {
    let documents = [
        json!([A, B]),
        json!([rows(A), rows(B)]),
        json!([[1, A, SOLVED_A], [2, B, SOLVED_B]]),
        json!([{ "id": 1, "board": rows(A) }, { "id": 2, "board": rows(B) }]),
        json!({ "version": 2, "tags": ["x"], "meta": { "n": 2 }, "puzzles": [A, B] }),
        json!({ "easy": [{ "puzzle": A }], "hard": [{ "puzzle": B }] }),
        json!({ "columns": ["puzzle", "solution"], "index": [0, 1], "data": [[A, SOLVED_A], [B, SOLVED_B]] }),
    ];
    for text in
        documents.iter().flat_map(|document| [format!("{document}"), format!("{document}\n"), format!("{document:#}")])
    {
        let ran = run("solve", &text);
        assert_eq!((ran.code, ran.out), (0, fill("<A>\n<B>\n")), "{text}\n{}", ran.err);
    }
    assert_prints(
        "solve",
        &format!("{:#}\n{:#}", json!({ "puzzle": rows(A) }), json!({ "puzzle": rows(B) })),
        "<A>\n<B>\n",
    );
}

#[test]
fn document_may_be_longer_than_a_record() {
    let many = vec![json!({ "puzzle": A }); 25_000];
    for text in [json!(many).to_string(), format!("{:#}", json!({ "rows": many }))] {
        assert!(run("solve", text).out == fill("<A>\n").repeat(25_000));
    }
}

#[test]
fn bad_element_keeps_its_place() {
    assert_prints("solve", "[null, \"<a>\", \"oops\", \"<b>\"]\n", "malformed\n<A>\nmalformed\n<B>\n");
    assert_prints("solve", "[\"<a>\", \"123\"]\n", "<A>\nmalformed\n");
}

#[test]
fn document_that_would_lose_a_puzzle_is_refused() {
    let documents = [
        json!({ "rows": [A, B], "zeta": { "puzzle": A } }),
        json!({ "example": A, "rows": [A, B] }),
        json!({ "puzzle": { "0": A, "1": B } }),
        json!({ A: SOLVED_A, B: SOLVED_B }),
    ];
    for text in documents.iter().flat_map(|document| [format!("{document}\n"), format!("{document:#}")]) {
        let ran = run("solve", &text);
        assert_eq!(ran.code, 2, "{text}\n{}", ran.err);
    }
    run("solve", fill("[\n{\"puzzle\": \"<a>\"},\n{\"puzzle\": \"<b>\"}\n")).says(2, "truncated");
}

#[test]
fn nested_key_is_reached_unless_a_column_has_its_name() {
    assert_prints("solve --column a.b", "{\"a\":{\"b\":\"<a>\"}}\n", "<A>\n");
    assert_prints("solve --column a.b", "{\"a\":{\"b\":\"<a>\"},\"a.b\":\"<b>\"}\n", "<B>\n");
    assert_prints("solve --column a.b", "{\"rows\":[{\"a\":{\"b\":\"<a>\"}},{\"a\":{\"b\":\"<b>\"}}]}\n", "<A>\n<B>\n");
}

#[test]
fn elements_are_written_as_valid_lines() {
    let expected = "{\"puzzle\":\"<a>\",\"loss\":[null,\"NaN\"],\"solution\":\"<A>\",\"status\":\"unique\"}\n";
    assert_prints("solve --format jsonl", "[{\"puzzle\": \"<a>\", \"loss\": [\n  -Infinity,\n  \"NaN\"\n]}]", expected);
}
