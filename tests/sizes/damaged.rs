//! Grids of every size and form, damaged at random. `SUDOLANE_FUZZ=N` makes the tests N times as long.

use std::io::Cursor;

use sudolane::{
    AnyGrid, ErrorKind, Grid, Input, Limits, Output, Pencilmarks, Run, Shape, Symbols,
    commands::Solve,
    generate::{Options, Packed, generate},
};

use crate::Dice;

const SYMBOLS: [Symbols; 3] = [Symbols::Digits, Symbols::Hex, Symbols::Letters];

#[rustfmt::skip]
const SCRAPS: &[&str] = &[
    "", "0", "9", ".", "G", "p", "x", "10", "16", "17", "-1", "4.0", "1E+15", "99999999999999999999", "null", "u1",
    " ", ",", ";", ":", "\t", "\n", "\n\n", "\r", "|", "+", "-", "---+---\n", "[", "]", "[[", "]]", "{", "\"", "=\"", "#",
    "\0", "é", "│", "─", "\u{a0}", "\u{feff}", "Row 1: ", "\\\\", "&", "<td>",
];

const BLANKS: [&str; 4] = ["+", "-1", "é", "1"];

fn cases(usual: usize) -> usize {
    usual * std::env::var("SUDOLANE_FUZZ").map_or(1, |times| times.parse().unwrap())
}

fn puzzles() -> Vec<AnyGrid> {
    let puzzle = |shape: Shape| {
        let mut made = Packed::default();
        let options = Options::new(1).shape(shape).clues(shape.cells() * 2 / 3..);
        generate(&options, 0..1, &mut made, || false).unwrap();
        made.puzzles.grid(0)
    };
    [4, 6, 8, 9, 9, 9, 10, 12, 15, 16, 16].map(|side| puzzle(Shape::with_side(side).unwrap())).into()
}

fn written(grid: &AnyGrid, dice: &mut Dice) -> String {
    let (side, line) = (grid.shape().side(), grid.to_text(*dice.pick(&SYMBOLS)));
    let rows = |cells: Vec<String>, gap| cells.chunks(side).map(|row| row.join(gap)).collect::<Vec<_>>().join("\n");
    let gap = *dice.pick(&["", " ", ",", " | "]);
    match (dice.below(6), grid.to_classic().map(Pencilmarks::from)) {
        (0, _) => rows(line.chars().map(String::from).collect(), gap),
        (1, _) => rows(grid.digits().iter().map(u8::to_string).collect(), gap),
        (2, _) => format!("{:?}", grid.digits().chunks(side).collect::<Vec<_>>()),
        (3, Some(marks)) => marks.to_string(),
        (4, Some(_)) => rows(line.chars().map(|cell| cell.to_string().replace('.', "1379")).collect(), gap),
        _ => line,
    }
}

fn damaged(text: String, dice: &mut Dice) -> Vec<u8> {
    let mut bytes = text.into_bytes();
    for _ in 0..dice.below(5) {
        let (start, longest) = (dice.below(bytes.len() + 1), *dice.pick(&[1, 2, 2, 20, 300]));
        let span = start..bytes.len().min(start + dice.below(longest));
        let scrap = match dice.below(6) {
            0 => bytes[span.clone()].repeat(2),
            1 => vec![dice.below(256) as u8],
            2 => dice.pick(SCRAPS).repeat(dice.below(300)).into(),
            _ => (*dice.pick(SCRAPS)).into(),
        };
        bytes.splice(span, scrap);
    }
    bytes
}

#[test]
fn a_damaged_grid_is_refused_or_is_sound() {
    let (puzzles, mut dice, mut read) = (puzzles(), Dice(1), 0);
    for _ in 0..cases(600) {
        let puzzle = dice.pick(&puzzles);
        let bytes = damaged(written(puzzle, &mut dice), &mut dice);
        let (text, symbols) = (String::from_utf8_lossy(&bytes), *dice.pick(&SYMBOLS));
        for grid in [text.parse(), AnyGrid::parse_as(&text, puzzle.shape(), symbols)].into_iter().flatten() {
            assert_eq!(AnyGrid::from_digits(grid.shape(), grid.digits()), Ok(grid), "{text:?}");
            assert_eq!(AnyGrid::parse_as(&grid.to_text(symbols), grid.shape(), symbols), Ok(grid), "{text:?}");
            read += 1;
        }
        if let Ok(grid) = text.parse::<Grid>() {
            assert_eq!(Grid::from_digits(*grid.digits()), Ok(grid), "{text:?}");
        }
        if let Ok(marks) = text.parse::<Pencilmarks>() {
            assert_eq!(marks.to_string().parse(), Ok(marks), "{text:?}");
        }
    }
    assert!((cases(100)..cases(900)).contains(&read), "{read} were read");
}

#[test]
fn a_damaged_file_is_refused_or_has_an_answer_for_each_row() {
    let (puzzles, mut dice) = (puzzles(), Dice(2));
    for _ in 0..cases(60) {
        let puzzle = dice.pick(&puzzles);
        let grid = written(puzzle, &mut dice);
        let (header, row) = match dice.below(5) {
            0 => ("id,puzzle\n", format!("7,\"{grid}\"\n")),
            1 => ("", format!("{{\"puzzle\": {grid:?}}}\n")),
            2 => ("", format!("{grid}\n\n")),
            _ => ("", format!("{grid}\n")),
        };
        let bytes = damaged(header.to_owned() + &row.repeat(1 + dice.below(3)), &mut dice);
        let (text, mut answers) = (String::from_utf8_lossy(&bytes).into_owned(), Vec::new());
        let run = Run::new([Input::reader("in", Cursor::new(bytes))], Output::writer(&mut answers)).threads(1);
        let run = match dice.below(8) {
            0 => run.shape(puzzle.shape()),
            1 => run.symbols(*dice.pick(&SYMBOLS)),
            2 => run.blank(*dice.pick(&BLANKS)),
            3 => run.extract(true),
            _ => run,
        };
        let mut solve = Solve::default();
        solve.limits = Limits::default().max_guesses(20);
        match solve.run(run) {
            Ok(summary) => {
                assert_eq!(answers.iter().filter(|&&byte| byte == b'\n').count() as u64, summary.puzzles(), "{text:?}")
            }
            Err(error) => assert!(matches!(error.kind(), ErrorKind::Input | ErrorKind::Usage), "{error} in {text:?}"),
        }
    }
}
