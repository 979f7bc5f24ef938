//! Puzzles on nine lines.

use super::*;

/// The rows of a puzzle, with `gap` between its cells.
fn rows(puzzle: &str, gap: &str) -> Vec<String> {
    let cells: Vec<_> = puzzle.chars().map(String::from).collect();
    cells.chunks(9).map(|row| row.join(gap) + "\n").collect()
}

fn banded(puzzle: &str, rule: &str) -> String {
    let barred: Vec<_> =
        rows(puzzle, "").iter().map(|row| format!("{} | {} | {}", &row[..3], &row[3..6], &row[6..])).collect();
    barred.chunks(3).map(<[String]>::concat).collect::<Vec<_>>().join(rule)
}

#[test]
fn any_spacing_and_any_gap() {
    for (gap, blank) in [("", "."), ("", "0"), (" ", "0"), (",", "0"), (", ", "."), ("\t", "_"), ("", "-"), (",", "")] {
        for between in ["", "\n", "Grid 02\n", "=========\n", "\n# next\n\n", "2\n"] {
            let grid = |puzzle| rows(puzzle, gap).concat().replace('.', blank);
            assert_prints("solve", &format!("{}{between}{}", grid(A), grid(B)), "<A>\n<B>\n");
        }
    }
}

#[test]
fn empty_spreadsheet_row_between_grids_is_no_part_of_either() {
    for gap in [",", ";", "\t"] {
        let spacer = gap.repeat(8) + "\n";
        let title = format!("Easy{spacer}");
        for puzzles in [[A, B, A], [B, A, B], [B, B, A], [A, AMBIGUOUS, B], [B, CLASHING, A]] {
            let expected = run("solve", puzzles.join("\n")).out;
            let grids = puzzles.map(|puzzle| rows(puzzle, gap).concat().replace('.', ""));
            let layouts = [
                grids.concat(),
                grids.join(&spacer),
                grids.join(&spacer) + &spacer,
                grids.join(&spacer) + &spacer.repeat(20),
                title.clone() + &grids.join(&(spacer.clone() + &title)),
            ];
            for text in layouts {
                assert_prints("solve", &text, &expected);
            }
        }
        let grids = [A, B, A].map(|puzzle| rows(puzzle, gap).concat().replace('.', ""));
        assert_prints("solve", &grids.join(&spacer.repeat(2)), "<A>\n<B>\n<A>\n");
    }
}

#[test]
fn grid_saved_by_numpy_is_read() {
    let cell = |digit| format!("{}.000000000000000000e+00", if digit == '.' { '0' } else { digit });
    let cells: Vec<_> = A.chars().map(cell).collect();
    for gap in [" ", ","] {
        assert_prints("solve", &cells.chunks(9).map(|row| row.join(gap) + "\n").collect::<String>(), "<A>\n");
    }
}

#[test]
fn bars_and_rules() {
    for rule in ["----+-----+----\n", "\n", "────┼─────┼────\n"] {
        assert_prints("solve", &format!("{}\n{}", banded(A, rule), banded(B, rule)), "<A>\n<B>\n");
    }
}

#[test]
fn online_judge_form_is_answered_in_kind() {
    assert_prints("solve --format grid", &rows(&A.replace('.', "0"), " ").concat(), &rows(SOLVED_A, " ").concat());
}

#[test]
fn own_pictures_are_read_back() {
    for format in ["grid", "pretty"] {
        let picture = run(&format!("solve --format {format}"), fill("123.\n<a>\n123\n<b>\n")).out;
        assert_prints("solve", &picture, "malformed\n<A>\nmalformed\n<B>\n");
    }
}

#[test]
fn damaged_grid_costs_only_itself() {
    let damages: [fn(&mut Vec<String>, usize); 4] = [
        |rows, at| _ = rows.remove(at),
        |rows, at| _ = rows[at].remove(0),
        |rows, at| rows[at].insert(0, '1'),
        |rows, at| rows[at].replace_range(..1, "?"),
    ];
    for between in ["\n", "Grid 1\n"] {
        for (damage, at) in damages.iter().flat_map(|damage| [0, 4, 8].map(|at| (damage, at))) {
            let mut broken = rows(A, "");
            damage(&mut broken, at);
            let (broken, a, b) = (broken.concat(), rows(A, "").concat(), rows(B, "").concat());
            assert_prints("solve", &[&*broken, &b, &a].join(between), "malformed\n<B>\n<A>\n");
            assert_prints("solve", &[&*a, &broken, &b].join(between), "<A>\nmalformed\n<B>\n");
            assert_prints("solve", &[&*a, &b, &broken].join(between), "<A>\n<B>\nmalformed\n");
        }
    }
}

#[test]
fn small_grids_that_do_not_divide_are_refused() {
    run("solve", "1000\n0000\n0030\n0000\n0200\n0000\n0002\n").says(2, "do not divide into grids of 4");
}

#[test]
fn lines_that_do_not_divide_are_refused() {
    for (at, whole_grids) in [(0, 1), (4, 3), (8, 200)] {
        let (mut broken, b) = (rows(A, ""), rows(B, "").concat());
        broken.remove(at);
        let ran = run("solve", [&*b, "\n", &broken.concat(), &b.repeat(whole_grids)].concat());
        ran.says(
            2,
            &format!(
                "in:11: the {}",
                if whole_grids == 200 { "1,808".into() } else { (8 + 9 * whole_grids).to_string() }
            ),
        );
        assert!(whole_grids == 200 || ran.says(2, "put an empty line between grids").out == fill("<B>\n"));
    }
}

#[test]
fn damaged_band_costs_only_its_grid() {
    let (a, b) = (banded(A, "---+---\n"), banded(B, "---+---\n"));
    for at in [0, 2, 4, 10] {
        let broken: String =
            a.split_inclusive('\n').enumerate().filter(|line| line.0 != at).map(|line| line.1).collect();
        assert_prints("solve", &[&*b, &broken, &b].join("\n"), "<B>\nmalformed\n<B>\n");
    }
}

#[test]
fn names_of_rows_and_columns_are_no_cells() {
    for (gap, blank) in [(",", ""), (";", "0"), (" ", ".")] {
        for names in ["123456789", "012345678", "ABCDEFGHI"] {
            let heads: String = names.chars().map(|name| format!("{gap}{name}")).collect();
            let sheet = |puzzle| {
                let named = names.chars().zip(rows(puzzle, gap)).map(|(name, row)| format!("{name}{gap}{row}"));
                format!("{heads}\n{}", named.collect::<String>().replace('.', blank))
            };
            assert_prints("solve", &sheet(B), "<B>\n");
            assert_prints("solve", &(sheet(A) + &sheet(B)), "<A>\n<B>\n");
        }
    }
}

#[test]
fn spaces_between_bars_are_blanks() {
    for (gap, cells) in [("", 3), (" ", 3), (" ", 1)] {
        let boxed = |puzzle: &str| -> String {
            let cells: Vec<String> = puzzle
                .as_bytes()
                .chunks(cells)
                .map(|group| group.iter().map(|&cell| format!("{gap}{}", char::from(cell))).collect::<String>() + gap)
                .collect();
            cells.chunks(cells.len() / 9).map(|row| format!("|{}|\n", row.join("|").replace('.', " "))).collect()
        };
        assert_prints("solve", &format!("{}\n{}", boxed(B), boxed(A)), "<B>\n<A>\n");
    }
}

#[test]
fn short_line_is_named() {
    let mut broken = rows(A, "");
    broken[2].remove(0);
    let ran = run("solve", rows(B, "").concat() + &broken.concat() + &rows(B, "").concat());
    assert_eq!(ran.out, fill("<B>\nmalformed\n<B>\n"));
    ran.says(1, "in:10: malformed: line 12 has 8 cells, not 9");
}
