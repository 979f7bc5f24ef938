use serde_json::json;

use super::*;

#[test]
fn planted_disguises_and_leaks_are_all_dropped() {
    let originals = puzzles(300);
    let planted = (0..900).map(|index| disguised(&originals[index % 300], index));
    let leaks = originals[250..].iter().map(|puzzle| disguised(puzzle, 1000));
    let folder = Folder::with("in", lines(originals.iter().copied().chain(planted))).and("test", lines(leaks));
    assert_eq!(folder.run("dedup in").says(0, "900 duplicates").out, lines(&originals));
    let stats = folder.stats("dedup in --against test -o out");
    assert_holds(&stats, json!({ "kept": 250, "duplicates": 750, "leaked": 200 }));
    assert_eq!(folder.read("out"), lines(&originals[..250]));
}

#[test]
fn rows_and_their_header_stay_as_they_were() {
    let [a, b] = puzzles(2)[..] else { unreachable!() };
    let kept = format!("note;quiz\n\"x;y\";{}\nshort;123\nz;{b}\n", a.to_string().replace('.', "0"));
    let folder = Folder::with("in", format!("{kept}again;{}\n", disguised(&a, 0)));
    assert_eq!(folder.run("dedup in").says(1, "in:3: malformed").out, kept);
    assert_eq!(folder.run("dedup in --format csv").out, kept.replace(';', ",").replace("\"x,y\"", "x;y"));
    folder.and("swapped", format!("quiz;note\n{b};z\n")).run("dedup in swapped").says(2, "header differs");
}

#[test]
fn the_other_file_may_be_laid_out_differently() {
    let [a, b, c] = puzzles(3)[..] else { unreachable!() };
    let folder = Folder::with("in", format!("left,right\n{c},{a}\n{c},{b}\n"))
        .and("same", format!("left,right\n{b},{a}\n"))
        .and("plain", lines([a]))
        .and("solved", format!("{a},{}\n", solved(&a)));
    for column in ["right", "2"] {
        for other in ["same", "plain", "solved"] {
            let ran = folder.run(&format!("dedup in --column {column} --against {other}"));
            assert_eq!(ran.says(0, "1 leaked").out, format!("left,right\n{c},{b}\n"), "{column} in {other}");
        }
    }
}

#[test]
fn a_malformed_row_of_the_other_file_is_named() {
    let folder = Folder::with("in", lines(puzzles(2))).and("test", lines([AMBIGUOUS, &AMBIGUOUS[1..]]));
    folder.run("dedup in --against test").says(1, "test:2: against_malformed");
    folder.run("check in --against test").prints(1, "test:2: against_malformed");
}

#[test]
fn files_in_different_layouts_are_refused_or_put_in_one_table() {
    let [a, b] = puzzles(2)[..] else { unreachable!() };
    let folder =
        Folder::with("table", labelled(&[a])).and("plain", lines([b])).and("json", format!("{{\"p\":\"{b}\"}}\n"));
    for inputs in ["table plain", "plain table", "plain json", "json table"] {
        folder.run(&format!("dedup {inputs} -o out")).says(2, "cannot share a file");
        assert!(!folder.path("out").exists());
    }
    assert_eq!(folder.run("dedup table plain --select puzzle").out, format!("puzzle\n{a}\n{b}\n"));
}

#[test]
fn the_rows_of_a_document_or_of_free_text_can_be_read_back() {
    let [a, b] = puzzles(2)[..] else { unreachable!() };
    let document = serde_json::to_string_pretty(
        &json!([{ "quiz": a.to_string(), "id": "x y" }, { "quiz": a.to_string() }, { "quiz": b.to_string() }]),
    );
    let folder = Folder::with("json", document.unwrap()).and("text", format!("see {a}, or {a} and {b}!"));
    for args in ["json", "text --input-format text"] {
        folder.run(&format!("dedup {args} -o out")).says(0, "2 kept");
        assert_eq!(folder.run("solve out").out, lines([solved(&a), solved(&b)]));
    }
}
