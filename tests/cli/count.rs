use super::*;

#[test]
fn counts_stop_at_the_limit() {
    let input = format!("{A}\n{AMBIGUOUS}\n{CLASHING}\n{}\n123\n", "0".repeat(81));
    assert_prints("count --limit 50", &input, "1\n2\n0\n50+\nmalformed\n");
    let table = "count,status\n1,unique\n2+,multiple\n0,unsolvable\n2+,multiple\n,malformed\n";
    assert_prints("count --limit 2 --select count,status", &input, table);
}

#[test]
fn one_solution_at_a_limit_of_one_is_not_called_unique() {
    assert_prints("count --limit 1 --select count,status", AMBIGUOUS, "count,status\n1+,solved\n");
}

#[test]
fn list_streams_distinct_solutions() {
    let puzzle: sudolane::Grid = format!("{}{}", &SOLVED_A[..27], ".".repeat(54)).parse().unwrap();
    let ran = run("count --list --limit 30000", format!("{puzzle}\n{CLASHING}\n{B}\n"));
    let lines: Vec<_> = ran.out.lines().collect();
    assert_eq!(lines[30_000..], ["unsolvable", SOLVED_B]);
    let distinct: std::collections::HashSet<sudolane::Grid> =
        lines[..30_000].iter().map(|line| line.parse().unwrap()).collect();
    assert!(distinct.len() == 30_000 && distinct.iter().all(|solution| solution.solves(&puzzle)));
}
