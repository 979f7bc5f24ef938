use super::*;
use crate::formats::Needs;

const PUZZLE: &str = "7.......5...83..6.....5.1.33.......296...3.5...2..17..64.9.....2.3..6.9.....4...8";
const SOLUTION: &str = "734169285125837469896254173351678942967423851482591736648915327213786594579342618";

fn fill(template: &str) -> Vec<u8> {
    template.replace("<p>", PUZZLE).replace("<s>", SOLUTION).into_bytes()
}

fn decided(template: &str, is_whole: bool, reading: &Reading) -> Option<Schema> {
    sniff(&fill(template), is_whole, reading).unwrap().map(|dialect| dialect.schema)
}

fn with_labels() -> Reading {
    Reading { needs: Needs { labels: true, ..Needs::default() }, ..Reading::default() }
}

#[test]
fn layout_and_columns_are_found() {
    let table = |delimiter| InputLayout::Table { delimiter };
    let cases = [
        ("<p>\n", InputLayout::Lines, 0, None),
        ("<p> easy, I think\n", InputLayout::Lines, 0, None),
        ("a;b;c\n1;<s>;<p>\n", table(b';'), 2, Some(1)),
        ("1 <p> 3.4\n", table(b' '), 1, None),
        ("puzzle,solution\n<p>,NA\n", table(b','), 0, Some(1)),
        ("puzzle,solution,solution_2\n<p>,,<s>\n", table(b','), 0, Some(2)),
        ("{\"a\":\"<s>\",\"b\":\"<p>\"}\n", InputLayout::JsonLines, 1, Some(0)),
        ("[[1,\"<p>\"],[2,\"<p>\"]]", InputLayout::JsonDocument, 1, None),
    ];
    for (text, layout, puzzle, label) in cases {
        let schema = decided(text, true, &Reading::default()).unwrap();
        assert_eq!(
            (schema.layout, schema.puzzle.column, schema.label.map(|label| label.column)),
            (layout, puzzle, label),
            "{text}"
        );
    }
}

#[test]
fn header_is_the_first_record_with_a_name_above_the_puzzles() {
    let cases = [
        ("a,b\nc,d\n1,<p>\n", Some("a,b")),
        ("Title,\na,b\n1,<p>\n", Some("a,b")),
        ("Made by me, today\nid,quiz\n1,<p>\n", Some("id,quiz")),
        ("grid_1,NaN\ngrid_2,<p>\n", None),
        ("1,oops\n2,<p>\n", None),
    ];
    for (text, header) in cases {
        assert_eq!(
            decided(text, true, &Reading::default()).unwrap().header.as_deref(),
            header.map(str::as_bytes),
            "{text}"
        );
    }
}

#[test]
fn plain_first_row_decides_at_once() {
    for text in ["<p>\n", "<s>\n", "id,puzzle\n1,<p>\n", "<p>,<s>\n", "{\"puzzle\":\"<p>\"}\n"] {
        assert!(decided(text, false, &Reading::default()).is_some(), "{text}");
    }
}

#[test]
fn doubt_waits_for_more() {
    for text in ["", "<p>", "id,puzzle\n", "a,b\n1,<p>\n", "id,puzzle\n1,\n", "[\"<p>\",\"<s>\"]\n"] {
        assert!(decided(text, false, &Reading::default()).is_none(), "{text}");
    }
    assert!(decided("quiz,target\n<p>,\n", false, &with_labels()).is_none());
    assert!(decided("quiz,target\n<p>,<s>\n", false, &with_labels()).is_some());
}

#[test]
fn sample_has_an_end() {
    assert!(decided(&"a,<p>,\n".repeat(SAMPLE_ROWS), false, &with_labels()).is_some());
    assert!(decided(&"\n".repeat(MAX_SAMPLE_LINES), false, &Reading::default()).is_some());
}

#[test]
fn absent_key_may_still_bring_labels() {
    let schema = decided("{\"puzzle\":\"<p>\"}\n", true, &with_labels()).unwrap();
    assert!(schema.awaits_label && schema.name_of(schema.label.as_ref().unwrap()) == "solution");
}
