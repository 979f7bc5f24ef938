use std::fs;

use crate::common::{corpus, folder::Folder};

/// A few puzzles of some size, each with its solution.
pub fn made(flags: &str) -> Vec<(String, String)> {
    let table = Folder::new().run(&format!("generate -n 3 --seed 1 --select puzzle,solution {flags}")).out;
    let rows = table.lines().skip(1).map(|line| line.split_once(',').unwrap());
    rows.map(|(puzzle, solution)| (puzzle.to_owned(), solution.to_owned())).collect()
}

pub fn lines<'a>(texts: impl IntoIterator<Item = &'a String>) -> String {
    texts.into_iter().map(|text| format!("{text}\n")).collect()
}

fn numbers(grid: &str) -> Vec<Vec<u32>> {
    let cells: Vec<u32> = grid.chars().map(|symbol| symbol.to_digit(17).unwrap_or(0)).collect();
    cells.chunks(cells.len().isqrt()).map(<[u32]>::to_vec).collect()
}

#[test]
fn every_size_is_found_in_every_layout() {
    for side in [4, 6, 8, 10, 12, 16] {
        let rows = made(&format!("--size {side} --clues {}", side * side / 2));
        let square = |grid: &str| {
            let row = |row: &Vec<u32>| row.iter().map(|number| format!("{number:3}")).collect::<String>() + "\n";
            numbers(grid).iter().map(row).collect::<String>()
        };
        let each =
            |write: &dyn Fn(&str, &str) -> String| rows.iter().map(|row| write(&row.0, &row.1)).collect::<String>();
        let sheet = |grid: &str, point: &str| {
            let cell = |&number: &u32| if number == 0 { String::new() } else { format!("{number}{point}") };
            numbers(grid)
                .iter()
                .map(|row| row.iter().map(cell).collect::<Vec<_>>().join(",") + "\n")
                .collect::<String>()
        };
        let cells = |puzzle: &str| format!("{:?}\n", numbers(puzzle).concat()).replace(['[', ']', ' '], "");
        let names: Vec<_> = (0..side * side).map(|cell| format!("c{cell}")).collect();
        let texts = [
            each(&|puzzle, _| format!("{puzzle}\n")),
            each(&|puzzle, _| format!("{}\n", puzzle.replace('.', "0").to_lowercase())),
            "id,quiz,answer\n".to_owned() + &each(&|puzzle, solution| format!("7,{puzzle},{solution}\n")),
            "id,quiz\n".to_owned() + &each(&|puzzle, _| format!("7,\"{}\"\n", square(puzzle))),
            each(&|puzzle, _| format!("{{\"puzzle\": {:?}}}\n", numbers(puzzle))),
            each(&|puzzle, _| format!("{{\"puzzle\": {:?}}}\n", square(puzzle))),
            serde_json::to_string_pretty(&rows.iter().map(|row| numbers(&row.0)).collect::<Vec<_>>()).unwrap(),
            each(&|puzzle, _| cells(puzzle)),
            names.join(",") + "\n" + &each(&|puzzle, _| cells(puzzle)),
            each(&|puzzle, _| square(puzzle) + "\n"),
            each(&|puzzle, _| square(puzzle)),
            each(&|puzzle, _| format!("{side}\n{}", square(puzzle))),
            each(&|puzzle, _| sheet(puzzle, "") + "\n"),
            each(&|puzzle, _| sheet(puzzle, ".0") + "\n"),
        ];
        for text in texts {
            let ran = Folder::new().pipe("solve", &text);
            assert_eq!(ran.says(0, &format!("{side}x{side}")).out, lines(rows.iter().map(|row| &row.1)), "{text}");
        }
    }
}

#[test]
fn pictures_of_every_size_are_read_back() {
    for flags in ["--size 4", "--size 6", "--size 12", "--size 16 --clues 130", "--size 16 --clues 130 --symbols 0-F"] {
        for format in ["grid", "pretty"] {
            let pictures = Folder::new().run(&format!("generate -n 3 --seed 1 --format {format} {flags}")).out;
            let solved = Folder::new().pipe("solve", &pictures);
            assert_eq!(solved.out, lines(made(flags).iter().map(|row| &row.1)), "{pictures}{}", solved.err);
        }
    }
}

#[test]
fn grids_are_written_in_the_symbols_of_the_input() {
    for flags in
        ["--size 16 --clues 130 --symbols 0-F", "--size 16 --clues 130 --symbols A-P", "--size 6 --symbols A-P"]
    {
        let rows = made(flags);
        let titled = |(puzzle, _): &(String, _)| {
            let cells: Vec<char> = puzzle.chars().collect();
            format!(
                "Grid 100\n{}",
                lines(&cells.chunks(cells.len().isqrt()).map(String::from_iter).collect::<Vec<_>>())
            )
        };
        for text in [lines(rows.iter().map(|row| &row.0)), rows.iter().map(titled).collect()] {
            let solved = Folder::new().pipe("solve", text);
            assert_eq!(solved.out, lines(rows.iter().map(|row| &row.1)), "{}", solved.err);
        }
    }
}

#[test]
fn symbols_that_could_be_either_are_refused() {
    let folder = Folder::with("open.txt", made("--size 16 --clues 200")[0].0.replace('G', "."));
    folder.run("solve open.txt").says(2, "--symbols");
    folder.run("solve open.txt --size 16").says(2, "--symbols");
    assert!(folder.run("solve open.txt --symbols 0-F").out.contains('0'));
    assert!(folder.run("solve open.txt --symbols 1-9A-G").out.contains('G'));
}

#[test]
fn a_stray_row_of_another_size_is_malformed() {
    let (small, classic) = (made("--size 4"), made(""));
    let mixed = Folder::new().pipe("solve", lines([&small[0].0, &classic[0].0, &classic[1].0]));
    assert_eq!(mixed.says(1, "4x4").out, lines([&"malformed".to_owned(), &classic[0].1, &classic[1].1]));
    let mixed = Folder::new().pipe("solve", lines([&small[0].0, &classic[0].0, &small[1].0, &small[2].0]));
    assert_eq!(
        mixed.says(1, "not the 16").out,
        lines([&small[0].1, &"malformed".to_owned(), &small[1].1, &small[2].1])
    );
    Folder::new().pipe("solve --size 9", lines([&small[0].0])).says(1, "malformed");
}

#[test]
fn damaged_rows_do_not_add_up_to_another_size() {
    let small = Folder::new().run("generate -n 16 --seed 1 --size 4").out;
    Folder::new().pipe("solve", small.replacen('1', "5", 1)).says(1, "15 unique, 1 malformed");
    let short: String = made("--clues 40").iter().map(|row| format!("{}\n", &row.0[1..])).collect();
    Folder::new().pipe("solve", short.repeat(20)).says(1, "80 cells, not 81");
}

#[test]
fn two_digits_never_stand_in_for_a_missing_number() {
    let square = format!("10{}\n{}", " 0".repeat(14), format!("{}\n", "0 ".repeat(16)).repeat(15));
    Folder::new().pipe("solve --size 16 --symbols 1-9A-G", square).says(1, "15 numbers, not 16");
}

#[cfg(feature = "parquet")]
#[test]
fn typed_files_have_a_size_too() {
    for flags in ["--size 4", "--size 16 --clues 130"] {
        let (folder, solutions) = (Folder::new(), lines(made(flags).iter().map(|row| &row.1)));
        for name in ["made.parquet", "made.npy"] {
            folder.run(&format!("generate -n 3 --seed 1 -o {name} {flags}")).says(0, "");
            assert_eq!(folder.run(&format!("solve {name}")).out, solutions, "{name} {flags}");
        }
    }
}

#[test]
fn tall_boxes_are_suggested() {
    let rows = made("--box 3x2 --clues 20");
    let folder = Folder::with("tall.txt", lines(rows.iter().map(|row| &row.0)));
    folder.run("solve tall.txt").says(1, "--box 3x2");
    assert_eq!(folder.run("solve tall.txt --size 6 --box 3x2").out, lines(rows.iter().map(|row| &row.1)));
    folder.run("solve tall.txt --size 8 --box 3x2").says(2, "not 8x8");
}

#[test]
fn a_larger_grid_is_refused_with_its_size() {
    let row = [0, 25, 0, 0, 7].repeat(5);
    let square = format!("{}\n", format!("{row:?}").replace(['[', ']', ','], "")).repeat(25);
    let (line, list) = ("A..P1".repeat(125), format!("{:?}", [&row; 25]));
    for text in [square, format!("puzzle,id\n{line},1\n"), line, format!("{{\"puzzle\": {list}}}\n")] {
        Folder::new().pipe("solve", text).says(2, "25x25");
    }
}

#[test]
fn pencilmarks_are_solved_and_counted_in_every_layout() {
    let (puzzle, solution) = made("").remove(0);
    // Each blank has its digit and one more, and each clue only itself.
    let sets = puzzle.chars().zip(solution.bytes()).map(|(clue, digit)| {
        let is_candidate = |&other: &u8| other == digit || clue == '.' && other == b'1' + digit % 9;
        (b'1'..=b'9').filter(is_candidate).map(char::from).collect::<String>()
    });
    let sets: Vec<String> = sets.collect();
    let places =
        |set: &String| ('1'..='9').map(|digit| if set.contains(digit) { digit } else { '.' }).collect::<String>();
    let line: String = sets.iter().map(places).collect();
    let square: String = sets.chunks(9).map(|row| row.join(" ") + "\n").collect();
    let lists: Vec<Vec<u32>> =
        sets.iter().map(|set| set.chars().filter_map(|digit| digit.to_digit(10)).collect()).collect();
    let json = format!("{{\"marks\": {:?}}}\n", lists.chunks(9).collect::<Vec<_>>());
    for text in
        [format!("{line}\n"), format!("id,puzzle,solution\n1,{line},{solution}\n"), square, sets.join(" "), json]
    {
        let folder = Folder::with("marks", &text);
        assert_eq!(folder.run("solve marks").says(0, "pencilmarks").out, lines([&solution]), "{text}");
        assert_eq!(folder.run("count marks").out, "1\n");
        folder.run("minimize marks").says(2, "takes only clues");
    }
    // Without its own digit, a cell leaves no solution, though the clues alone would have one.
    let cell = puzzle.find('.').unwrap();
    let mut struck = line.clone().into_bytes();
    struck[9 * cell..][..9].copy_from_slice(b"123456789");
    struck[9 * cell + usize::from(solution.as_bytes()[cell] - b'1')] = b'.';
    let text = [&struck, &b"\n"[..], &line.as_bytes()[1..], b"\n", line.as_bytes()].concat();
    assert_eq!(
        Folder::new().pipe("solve", text).says(1, "not the 729").out,
        format!("unsolvable\nmalformed\n{solution}\n")
    );
}

#[test]
#[ignore = "needs SUDOLANE_CORPORA"]
fn public_files_give_their_expected_answers() {
    let files = ["sizes", "pencilmarks"].map(|name| fs::read_dir(corpus(name)).unwrap());
    for path in files.into_iter().flatten().map(|entry| entry.unwrap().path().display().to_string()) {
        if path.ends_with(".expected") || path.ends_with("sukaku_hard.txt") {
            continue;
        }
        let ran = Folder::new().run(&format!("solve {path} {}", if path.contains("tall") { "--box 3x2" } else { "" }));
        assert!(ran.code == 0 && !ran.out.is_empty(), "{path}: {}", ran.err);
        if let Ok(expected) = fs::read_to_string(format!("{path}.expected")) {
            assert!(ran.out == expected, "{path}: {}", ran.err);
        }
    }
}
