//! The formats and columns of the results.

use super::*;

#[test]
fn extension_gives_the_format() {
    let folder = Folder::with("in", A);
    let forms = [
        ("out.txt", "<A>\n"),
        ("OUT.CSV", "puzzle,solution,status\n<a>,<A>,unique\n"),
        ("out.tsv", "puzzle\tsolution\tstatus\n<a>\t<A>\tunique\n"),
        ("out.jsonl", "{\"puzzle\":\"<a>\",\"solution\":\"<A>\",\"status\":\"unique\"}\n"),
    ];
    for (name, expected) in forms {
        assert_eq!(folder.run(&format!("solve in -o {name}")).out, "");
        assert_eq!(folder.read(name), fill(expected));
    }
}

#[test]
fn taken_names_get_a_suffix() {
    let expected = "puzzle,solution,solution_2,solution_3,status\n<a0>,x,y,<A>,unique\n";
    assert_prints("solve --format csv", "puzzle,solution,solution_2\n<a0>,x,y\n", expected);
}

#[test]
fn unnamed_columns_are_numbered() {
    assert_prints("solve --format csv", "7,<a>,x\n", "column_1,puzzle,column_3,solution,status\n7,<a>,x,<A>,unique\n");
    let expected = "puzzle,column_2,solution,status\n<a>,a note,<A>,unique\n<b>,,<B>,unique\n";
    assert_prints("solve --format csv", "<a> a note\n<b>\n", expected);
}

#[test]
fn ragged_rows_lose_nothing() {
    let expected = "puzzle,id,solution,status\n<a>,,<A>,unique\n<b>,2,<B>,unique,more\n";
    assert_prints("solve --format csv", "puzzle,id\n<a>\n<b>,2,more\n", expected);
}

#[test]
fn cells_pass_through_unchanged() {
    let expected = "id,puzzle,note,solution,status\n=1+1, <a>,\"a,\"\"b\"\"\nc\",<A>,unique\n";
    assert_prints("solve --format csv", "id;puzzle;note\n=1+1; <a>;\"a,\"\"b\"\"\nc\"\n", expected);
}

#[test]
fn json_values_pass_through_unchanged() {
    let input = "{\"id\":1.50,\"puzzle\":\"<a>\",\"tags\":[\"x\",null],\"status\":null}\n";
    let expected = input.replace("}\n", ",\"solution\":\"<A>\",\"status_2\":\"unique\"}\n");
    assert_prints("solve --format jsonl", input, &expected);
    assert_prints("solve --select id,tags", input, "id,tags\n1.50,\"[\"\"x\"\",null]\"\n");
}

#[test]
fn loose_text_cannot_start_a_formula() {
    let expected = "puzzle,column_2\n<a>,'=1+1\n'@SUM(A1),\n<b>,\n";
    assert_prints("solve --select 1,2", &format!("<a> =1+1\n@SUM(A1)\n{}\n", B.replace('.', "-")), expected);
    assert_prints("solve --select =k,n", "{\"puzzle\":\"<a>\",\"=k\":\"+1\",\"n\":-1}\n", "'=k,n\n'+1,-1\n");
}

#[test]
fn select_chooses_and_orders() {
    let expected = "status,line,clues,puzzle,detail\nunique,2,17,<b>,\nmalformed,3,,123,\"3 cells, not 81\"\n";
    assert_prints("solve --select status,line,clues,puzzle,detail", "quiz,id\n<b>,1\n123,2\n", expected);
    assert_prints("solve --select guesses --format jsonl", "<A>\n", "{\"guesses\":0}\n");
    assert_prints("solve --select solution", "<a>\n123\n", "solution\n<A>\n\"\"\n");
}

#[test]
fn help_completions_and_manual_name_the_flags() {
    let folder = Folder::new();
    for args in ["solve --help", "completions bash", "completions zsh", "completions fish", "man solve"] {
        let ran = folder.run(args);
        assert!(ran.code == 0 && ran.out.replace('\\', "").contains("max-guesses"), "{args}");
    }
    folder.run("man -o man1");
    assert!(folder.read("man1/sudolane.1").contains(".TH") && folder.read("man1/sudolane-count.1").contains("limit"));
}
