//! What a new user meets first.

use super::*;

const COMMANDS: &str = "solve count rate explain trace generate mine minimize describe sample canon dedup check augment export score bench";

#[test]
fn short_help_fits_on_a_screen() {
    for command in COMMANDS.split(' ') {
        let [short, long] = ["-h", "--help"].map(|flag| Folder::new().run(&format!("{command} {flag}")).out);
        assert!(short.lines().count() <= 40 && short.contains("Examples:"), "{short}");
        assert!(command != "bench" || short.contains("--library"), "{short}");
        assert!(long.contains("--simd") && !short.contains("--keep-empty"), "{long}");
    }
}

#[test]
fn offered_formats_are_those_that_can_be_written() {
    let folder = Folder::with("in", fill("<a>\n")).and("replies", fill("<A>\n"));
    let reading = "solve,count --list,rate,explain,trace,minimize,sample,canon,dedup,check,augment --copies 1";
    let reading = reading.split(',').map(|command| format!("{command} in"));
    let others = ["generate", "score in --predictions replies --per-row"].map(String::from);
    for call in reading.chain(others) {
        let help = folder.run(&format!("{call} -h")).out.split_whitespace().collect::<Vec<_>>().join(" ");
        let offered = help.split_once("[possible values: lines, ").unwrap().1.split_once(']').unwrap().0;
        for format in ["csv", "tsv", "jsonl", "grid", "pretty", "npy", "parquet"] {
            if cfg!(feature = "parquet") || !["npy", "parquet"].contains(&format) {
                let ran = folder.run(&format!("{call} -o out --format {format}"));
                if offered.contains(format) {
                    assert_eq!(ran.code, 0, "{call} as {format}: {}", ran.err);
                } else if ran.code == 0 {
                    // With no grid to draw, it is one more name for lines.
                    let lines = folder.run(&format!("{call} -o lines --format lines"));
                    assert_eq!((lines.code, folder.read("out")), (0, folder.read("lines")), "{call} as {format}");
                }
            }
        }
    }
}

#[test]
fn puzzle_may_be_an_argument_unless_a_file_has_that_name() {
    Folder::new().run(&format!("solve {A}")).prints(0, SOLVED_A);
    Folder::with(A, B).run(&format!("solve {A}")).prints(0, SOLVED_B);
    Folder::new().run(&format!("solve {}", &A[1..])).says(1, "argument:1: malformed: 80 cells, not 81");
    Folder::new().run("solve puzzles.txt").says(2, "puzzles.txt: No such file");
}

#[test]
fn bad_numbers_get_our_own_words() {
    let folder = Folder::new();
    folder.run("count --limit 0").says(2, "--limit takes a number of at least 1, not \"0\"");
    folder.run("solve -j 0").says(2, "--threads takes a number of at least 1");
    folder.run("generate -n -5").says(2, "--count takes a number that is not negative");
    folder.run("generate -n 1e6").says(2, "takes a whole number");
    folder.run("generate --seed 99999999999999999999").says(2, "--seed takes a smaller number");
    folder.run("generate --patience much").says(2, "--patience takes a number");
    folder.run("augment --copies 99999999999").says(2, "--copies takes a");
}

#[test]
fn quiet_hides_only_the_summary() {
    assert_eq!(run("solve -q", fill(&format!("<a>\n{AMBIGUOUS}\n"))).err, "");
    let bad_row = run("solve -q", fill(&format!("<a>\n{}\n", &A[1..])));
    assert!(bad_row.says(1, "in:2: malformed").err.lines().count() == 1);
    run("sample -q --where clues=80", A).says(0, "warning: no row passes");
}

#[test]
fn count_takes_several_solutions_for_no_fault() {
    assert!(!run("count", AMBIGUOUS).err.contains("in:1"));
}

#[test]
fn limit_on_guesses_bounds_a_list() {
    run("count --list --limit 1000000000000 --max-guesses 1000", ".".repeat(81)).prints(1, "undecided");
}

#[test]
fn count_at_its_limit_is_marked() {
    let ran = run("count --limit 2 --select count,at_limit", fill(&format!("<a>\n{AMBIGUOUS}\n")));
    assert_eq!(ran.out, "count,at_limit\n1,false\n2+,true\n");
}
