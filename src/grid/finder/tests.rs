use proptest::prelude::*;

use super::Finder;
use crate::grid::{Blank, Notation, Shape, Stated, Symbols};

const SHAPES: [(usize, usize); 7] = [(2, 2), (2, 3), (3, 2), (2, 4), (3, 3), (3, 4), (4, 4)];

fn found(shape: Shape, text: &str) -> Vec<Vec<u8>> {
    Finder::new(Notation::new(shape)).find(text.as_bytes()).map(|found| found.cells.to_vec()).collect()
}

fn tiny() -> Notation {
    Notation::new(Shape::new(2, 2).unwrap())
}

fn small(text: &str) -> Vec<String> {
    let to_text = |cells: Vec<u8>| cells.iter().map(u8::to_string).collect();
    found(tiny().shape, text).into_iter().map(to_text).collect()
}

/// The ways in which people and models write a grid.
fn layouts(shape: Shape, cells: &[u8]) -> Vec<String> {
    let (side, width, height) = (shape.side(), shape.box_columns(), shape.box_rows());
    let write = |blank: &str, digit: &dyn Fn(u8) -> String| -> Vec<Vec<String>> {
        let cell = |&cell: &u8| if cell == 0 { blank.to_owned() } else { digit(cell) };
        cells.chunks(side).map(|row| row.iter().map(cell).collect()).collect()
    };
    let numbers = |blank: &str| write(blank, &|digit| digit.to_string());
    let symbols = |blank: &str| write(blank, &|digit| char::from(b"123456789ABCDEFG"[digit as usize - 1]).to_string());
    let join = |rows: Vec<Vec<String>>, between: &str| rows.iter().map(|row| row.join(between)).collect::<Vec<_>>();
    let each = |rows: Vec<String>, line: &dyn Fn(usize, &str) -> String| -> String {
        rows.iter().zip(1..).map(|(row, number)| line(number, row)).collect()
    };
    let boxed = |rows: Vec<Vec<String>>, space: &str, bar: &str| -> Vec<String> {
        let line = |row: &Vec<String>| row.chunks(width).map(|group| group.join(space)).collect::<Vec<_>>().join(bar);
        rows.iter().map(line).collect()
    };
    let ruled = |rows: Vec<String>, rule: &str| {
        rows.chunks(height).map(|band| band.join("\n")).collect::<Vec<_>>().join(&format!("\n{rule}\n"))
    };
    let heads =
        |prefix: &str, between: &str| (1..=side).map(|n| format!("{prefix}{n}")).collect::<Vec<_>>().join(between);
    let (table_rule, bars) = ("|:-:".repeat(side) + "|", |blank| join(numbers(blank), " | "));
    vec![
        join(symbols("."), "").concat(),
        join(symbols("0"), "").join("\n"),
        join(symbols("0"), "").join("/"),
        join(symbols("_"), " ").join("\r\n"),
        join(symbols("."), " ").join("\\n"),
        join(numbers("0"), " ").join(" "),
        join(numbers("0"), ",").join(",\n"),
        join(numbers("0"), " ").join("\n\n"),
        format!("[[{}]]", join(numbers("0"), ", ").join("], [")),
        format!("[[{}]]", join(numbers("null"), ",").join("],[")),
        format!("[[{}.]]", join(numbers("0"), ". ").join(".]\n [")),
        format!("[[\"{}\"]]", join(numbers("."), "\", \"").join("\"], [\"")),
        format!("[\n [\n  {}\n ]\n]", join(numbers("0"), ",\n  ").join("\n ],\n [\n  ")),
        format!("- - {}", join(numbers("0"), "\n  - ").join("\n- - ")),
        format!("<table><tr><td>{}</td></tr></table>", join(numbers(""), "</td><td>").join("</td></tr><tr><td>")),
        format!(
            "<tr id=a><td class=\"c1\">{}</td>",
            join(numbers(""), "</td><td class=\"c2\">").join("</td></tr><tr><td>")
        ),
        each(join(numbers("0"), " "), &|n, row| format!("第{n}行：{row}\n")),
        join(numbers("."), " & ").join(" \\\\[2pt]\n"),
        ruled(boxed(symbols("."), " ", " | "), "------+-------+------"),
        ruled(boxed(symbols("."), "", "|"), &"-".repeat(side)),
        ruled(boxed(symbols("·"), " ", " │ "), "──────┼───────┼──────"),
        ruled(boxed(numbers("0"), " ", "  "), ""),
        format!("  {}\n{}", heads("", " "), each(boxed(numbers("."), " ", " | "), &|n, row| format!("{n} | {row}\n"))),
        each(join(numbers("0"), " "), &|n, row| format!("Row {n}: {row}\n")),
        each(join(numbers("0"), ", "), &|n, row| format!("- **Row {n}:** [{row}] ✓\n")),
        each(join(numbers("0"), " "), &|n, row| format!("Row {n}:\n{row}\n\n")),
        each(join(numbers("0"), ", "), &|n, row| format!("row {n} is {row}. ")),
        each(join(numbers("0"), " "), &|n, row| format!("{n}. {row}\n")),
        each(join(numbers("0"), " "), &|n, row| format!("R{n} {row}\n")),
        format!("And here is my answer, {}", each(join(numbers("0"), " "), &|n, row| format!("row {n}: {row}\n"))),
        each(join(numbers("0"), " "), &|_, row| format!("- {row}\n")),
        each(join(numbers("0"), ", "), &|n, row| format!("    [{row}],  # row {n}\n")),
        each(join(write("0", &|digit| format!("**{digit}**")), " "), &|_, row| format!("{row}\n")),
        format!("| {} |\n{table_rule}\n{}", heads("", " | "), each(bars(" "), &|_, row| format!("| {row} |\n"))),
        format!("{}|\n{table_rule}\n{}", "|   ".repeat(side), each(bars("."), &|_, row| format!("| {row} |\n"))),
        format!(
            "| | {} |\n|-{table_rule}\n{}",
            heads("", " | "),
            each(bars(" "), &|n, row| format!("| **{n}** | {row} |\n"))
        ),
        format!(
            "| | {} |\n|-{table_rule}\n{}",
            heads("C", " | "),
            each(bars("."), &|n, row| format!("| R{n} | {row} |\n"))
        ),
        format!(
            "$$\\boxed{{\\begin{{array}}{{|c|c|}}\n\\hline\n{} \\\\\n\\hline\n\\end{{array}}}}$$",
            join(numbers(""), " & ").join(" \\\\ \\hline\n")
        ),
        format!(
            "\\begin{{bmatrix}} {} \\end{{bmatrix}}",
            join(write("\\cdot", &|digit| format!("\\color{{red}}{{{digit}}}")), " & ").join(" \\\\ ")
        ),
    ]
}

fn grids() -> impl Strategy<Value = (Shape, Vec<u8>)> {
    (prop::sample::select(&SHAPES[..]), any::<bool>()).prop_flat_map(|((rows, columns), is_full)| {
        let shape = Shape::new(rows, columns).unwrap();
        let cell =
            (1..=shape.side() as u8, any::<bool>()).prop_map(move |(digit, shown)| digit * u8::from(shown | is_full));
        (Just(shape), prop::collection::vec(cell, shape.cells()))
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: prop::test_runner::RngSeed::Fixed(15),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_layout_is_found_alone_and_among_prose((shape, cells) in grids()) {
        for layout in layouts(shape, &cells) {
            prop_assert_eq!(found(shape, &layout), [&cells[..]], "\n{}", layout);
            let text = format!("Step 2: a {shape} grid uses 1, 2, 3, 4.\nSo we get:\n\n{layout}\n\nOnce more:\n```\n{layout}\n```\nDone in 3 steps.");
            prop_assert_eq!(found(shape, &text), [&cells[..]; 2], "\n{}", text);
        }
    }

    #[test]
    fn the_size_is_told_from_the_text((shape, cells) in grids()) {
        let layout = &layouts(shape, &cells)[8];
        let text = format!("Use 1, 2, 3, 4 in this {shape} grid: {layout}");
        let stated = Stated { symbols: Some(Symbols::Digits), ..Stated::default() };
        let notation = Finder::detect(stated, &[text.as_bytes()]).unwrap().notation;
        prop_assert_eq!(notation.shape.side(), shape.side());
    }

    #[test]
    fn any_text_gives_ordered_spans_and_digits_in_range(
        (rows, columns) in prop::sample::select(&SHAPES[..]),
        pieces in prop::collection::vec(prop::sample::select(&[
            "1", "2 ", "12", "1234", "1234\n", "1 2 3 4\n", "0", ".", "-", "*", "9", "A", " ", "\n", "\r", "|", "&", "\\",
            "\\\\", "\\begin", "\\end", "{", "}", "<td>", "</td>", "<", "row ", "word", "│", "─", "é", "- ", "\\n", "___",
        ][..]), 0..400),
        cut in 0..3usize,
    ) {
        let (shape, text) = (Shape::new(rows, columns).unwrap(), pieces.concat().into_bytes());
        let text = &text[..text.len().saturating_sub(cut)];
        let mut end = 0;
        for found in Finder::new(Notation::new(shape)).find(text) {
            prop_assert!(end <= found.span.start && found.span.start <= found.span.end && found.span.end <= text.len());
            prop_assert!(found.cells.iter().all(|&digit| usize::from(digit) <= shape.side()));
            end = found.span.end;
        }
    }
}

#[test]
fn grids_are_found_inside_markup_and_beside_other_numbers() {
    let (a, b) = ("3102200002100320", "0140432014020000");
    for text in [
        format!("<game id=\"1\" data=\"{a}\"/><game data='{b}'/>"),
        format!("https://example.org/?s={a}&t={b}#top"),
        format!("7,{a},{b},27,2.2"),
        format!("Try {a}. Then grid_{b}.png"),
        format!("Grid 01\n{a}\nGrid 02\n{b}"),
        format!("{a}{b}"),
    ] {
        assert_eq!(small(&text), [a, b], "{text}");
        let spans: Vec<_> = Finder::new(tiny()).find(text.as_bytes()).map(|found| found.span).collect();
        assert_eq!([&text[spans[0].clone()], &text[spans[1].clone()]], [a, b]);
    }
}

#[test]
fn touching_grids_are_cut_between_their_bands() {
    let grid = "1 . | . 4\n. 4 | 1 .\n----+----\n2 . | . 3\n. 3 | 2 .\n";
    assert_eq!(small(&grid.repeat(3)), ["1004041020030320"; 3]);
}

#[test]
fn a_line_of_dashes_is_a_row_only_where_dashes_are_blanks() {
    assert_eq!(small("----\n----\n1--4\n----"), ["0000000010040000"]);
    assert_eq!(small("1 - - 4\n- - - -\n- - - -\n- 3 - 1"), ["1004000000000301"]);
    assert_eq!(small("----\n1004\n0410\n----\n2003\n0320\n----"), ["1004041020030320"]);
    assert_eq!(small("1234-3412-2143-4321."), ["1234341221434321"]);
}

#[test]
fn a_damaged_grid_is_passed_over_and_shifts_no_other() {
    for damaged in [
        "123\n34122\n2143\n4321",
        "1 2 3\n3 4 1 2 2\n2 1 4 3\n4 3 2 1",
        "1 2 3 4\n3 3 4 1 2\n2 1 4 3\n4 3 2 1",
        "[[1, 2, 3], [3, 4, 1, 2, 2], [2, 1, 4, 3], [4, 3, 2, 1]]",
        "Row 1: 2 3 4\nRow 2: 3 4 1 2\nRow 3: 2 1 4 3\nRow 4: 4 3 2 1",
        "2134\n3412\n2143",
        "2134\n3412\n2143\n4321\n4321",
        "1235\n3412\n2143\n4321",
        "12343412214343211",
        "123434122143",
    ] {
        assert_eq!(small(&format!("{damaged}\n\n4321\n2143\n3412\n1234")), ["4321214334121234"], "{damaged}");
    }
}

#[test]
fn a_check_of_the_columns_or_boxes_is_no_grid() {
    let check = |unit: &str| (1..=4).map(|number| format!("{unit} {number}: 1, 3, 2, 4\n")).collect::<String>();
    let text = format!("The last is 4 3 2 1, so:\n4321\n2143\n3412\n1234\n{}{}", check("Column"), check("Box"));
    assert_eq!(small(&text), ["4321214334121234"]);
    assert_eq!(small(&(text + &check("Row").replace("3, 2", "2, 3"))), ["4321214334121234"]);
}

#[test]
fn an_open_brace_swallows_no_later_line() {
    assert_eq!(small("\\color{red\nSo:\n4321\n2143\n3412\n1234}"), ["4321214334121234"]);
}

#[test]
fn a_wrapped_list_is_one_grid() {
    let cells: Vec<u8> = (0..81).map(|index| index % 10).collect();
    let line = |line: &[u8]| line.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
    let text = format!("[{}]", cells.chunks(37).map(line).collect::<Vec<_>>().join("\n "));
    assert_eq!(found(Shape::CLASSIC, &text), [cells]);
}

#[test]
fn the_last_puzzle_and_the_last_full_grid_are_told_apart() {
    let text = b"1000000000000000 gives 1234341221434321, and 2000000000000000 gives 2134341212434321. ....?";
    let mut finder = Finder::new(tiny());
    assert_eq!(finder.last_puzzle(text).unwrap().span.start, 45);
    assert_eq!(finder.last_full(text).unwrap().cells[..4], [2, 1, 3, 4]);
}

#[test]
fn other_symbols_and_blanks_are_read() {
    for (symbols, blank, text) in [
        (Symbols::Letters, None, "1 A..D\n2 ....\n3 ....\n4 .c.b"),
        (Symbols::Hex, None, "0..3.........2.1"),
        (Symbols::Digits, Blank::new("+"), "1++4\n++++\n++++\n+3+2"),
        (Symbols::Digits, Blank::new("-1"), "[1,-1,-1,4, -1,-1,-1,-1, -1,-1,-1,-1, -1,3,-1,2]"),
    ] {
        let mut finder = Finder::new(Notation { symbols, blank, ..tiny() });
        let found = finder.last_puzzle(text.as_bytes()).expect(text);
        assert_eq!(found.cells, [1, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 2]);
    }
}

#[test]
fn boards_that_continue_a_puzzle_are_not_puzzles() {
    let (example, puzzle, step) = ("0000000000000430", "1000002000000000", "1200002000000000");
    for boards in [[example, puzzle, step], [puzzle, example, step], ["0000000000000000", puzzle, step]] {
        let mut finder = Finder::new(tiny());
        let found = finder.last_puzzle(boards.join(" and then ").as_bytes()).unwrap();
        assert_eq!(tiny().to_text(found.cells), puzzle.replace('0', "."));
    }
}

#[test]
fn a_title_costs_no_grid_whatever_it_says() {
    for title in ["One puzzle per line:", "Row by row", "Line 1:", "每行一个"] {
        for grid in ["1004041020030320\n", "1004\n0410\n2003\n0320\n", "1 0 0 4\n0 4 1 0\n2 0 0 3\n0 3 2 0\n\n"] {
            assert_eq!(
                small(&format!("{title}\n{grid}{grid}{title}\n{grid}")),
                ["1004041020030320"; 3],
                "{title}{grid}"
            );
        }
    }
}

#[test]
fn the_word_row_in_prose_costs_no_grid() {
    let grids = ["1004041020030320", "1..4.41.2..3.32.", "1,0,0,4,0,4,1,0,2,0,0,3,0,3,2,0", "1004\n0410\n2003\n0320"];
    for prose in [
        "One per WORD ",
        "Each WORD has 1 2 3 4\nOne per WORD:\n",
        "WORD: 4321\nWORD: 2143\nThe WORD is ",
        "WORD 7: ",
        "WORD 7: 4321\n",
    ] {
        for word in ["row", "line", "Zeile"] {
            for grid in grids {
                let text = prose.replace("WORD", word) + grid;
                assert_eq!(small(&text), ["1004041020030320"], "{text}");
            }
        }
    }
}
