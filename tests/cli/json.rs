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
        json!({ "puzzles": [A, B], "solutions": [SOLVED_A] }),
        json!({ "items": [{ "puzzle": A }, { "puzzle": B }], "solutions": [SOLVED_A, SOLVED_B] }),
        json!({ "puzzles": { "x": A, "y": B }, "solutions": { "x": SOLVED_A, "z": SOLVED_B } }),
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

#[test]
fn parallel_arrays_and_objects_are_columns() {
    let documents = [
        json!({ "id": [1, 2], "puzzles": [A, B], "solutions": [SOLVED_A, SOLVED_A], "version": 3 }),
        json!({ "answers": [rows(SOLVED_A), rows(SOLVED_A)], "boards": [rows(A), rows(B)] }),
        json!({ "level": { "0": 1, "1": null }, "quiz": { "0": A, "1": B }, "y": { "0": SOLVED_A, "1": SOLVED_A } }),
        json!({ "0": { "0": A, "1": B }, "1": { "0": SOLVED_A, "1": SOLVED_A } }),
        json!({ "quiz": { "a": rows(A), "b": rows(B) }, "solved": { "a": SOLVED_A, "b": SOLVED_A } }),
        json!({ "test": { "x": [A], "y": [SOLVED_A] }, "train": { "x": [B], "y": [SOLVED_A] } }),
    ];
    for text in documents.iter().flat_map(|document| [format!("{document}"), format!("{document:#}")]) {
        assert_prints("solve", &text, "<A>\n<B>\n");
        let stats = Folder::with("in", &text).stats("check in");
        assert_eq!(stats["wrong_solutions"], 1, "{text}");
    }
    let pandas = r#"{"id":{"0":7,"1":8},"left":{"0":"<a>","1":"<b>"},"right":{"0":"<b>","1":"<a>"}}"#;
    assert_prints("solve --column right --select id,solution", pandas, "id,solution\n7,<B>\n8,<A>\n");
}

#[test]
fn columns_may_be_longer_than_the_sample() {
    let text = json!({ "answers": vec![SOLVED_A; 30_000], "puzzles": vec![A; 30_000] }).to_string();
    assert!(
        Folder::new().pipe("solve --select puzzle", text).out == format!("puzzle\n{}", fill("<a>\n").repeat(30_000))
    );
}

#[test]
fn object_keyed_by_id_is_rows() {
    let documents = [
        json!({ "p1": A, "p2": null, "p3": B }),
        json!({ "p1": [A, SOLVED_A], "p2": [], "p3": [B, SOLVED_B] }),
        json!({ "p1": rows(A), "p2": &A[1..], "p3": rows(B), "title": "mine" }),
        json!({ "sets": { "p1": { "grid": A, "answer": SOLVED_A }, "p2": {}, "p3": { "grid": B } } }),
    ];
    for text in documents.iter().flat_map(|document| [format!("{document}"), format!("{document:#}")]) {
        assert_prints("solve --select key,solution", &text, "key,solution\np1,<A>\np2,\np3,<B>\n");
    }
}

#[test]
fn keyed_row_with_no_puzzle_keeps_its_place() {
    for row in [json!(null), json!(&A[..50]), json!({ "puzzle": null })] {
        let text = json!({ "ann": A, "bob": row, "eve": B, "meta": { "by": "me" }, "title": "mine" });
        assert_prints("solve", &text.to_string(), "<A>\nmalformed\n<B>\n");
        assert_prints("solve", &json!({ "p1": row, "p2": A, "p3": B }).to_string(), "malformed\n<A>\n<B>\n");
    }
}

#[test]
fn document_on_one_line_may_stand_in_a_fence() {
    assert_prints("solve", "```json\n[{\"puzzle\": \"<a>\"}, {\"puzzle\": \"<b>\"}]\n```\n", "<A>\n<B>\n");
}
