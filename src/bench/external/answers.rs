//! Matching what a program printed to the puzzles, in order.
//!
//! A solvable puzzle takes the next full grid, which may be any of its solutions. An unsolvable one takes a message,
//! in whatever words. Other messages are passed over; a false "no solution" cannot hide among them, since the
//! puzzle then lacks its grid.

use super::printed::{self, Printed};
use crate::{
    bench::{exchange::excerpt, trial::Trial},
    error::Result,
};

/// How many puzzles, from the first on, the output answers. A wrong answer is an error.
pub(super) fn count(trial: Trial<'_>, output: &str) -> Result<usize> {
    let Trial { name, judge, .. } = trial;
    let puzzles = trial.puzzles();
    let mut printed = printed::read(output, puzzles.shape()).peekable();
    printed.next_if(|first| matches!(first, Printed::Message(line) if line.parse() == Ok(puzzles.len())));

    let (mut answered, mut passed_over) = (0, None);
    for item in printed {
        if answered == puzzles.len() {
            if matches!(item, Printed::Solution(_)) {
                return Err(judge.wrong(name, answered - 1, "it printed more solutions after this, the last puzzle"));
            }
            continue;
        }
        match item {
            Printed::Message(line) if judge.count(answered) > 0 => {
                passed_over = Some(line);
                continue;
            }
            Printed::Message(_) => {}
            // A full grid that breaks a rule, given back as it came.
            Printed::Solution(grid) if judge.count(answered) == 0 && puzzles.is_at(answered, &grid) => {}
            Printed::Solution(grid) => {
                if let Some(fault) = judge.fault_in_solution(answered, &grid) {
                    let is_for_later = (answered + 1..puzzles.len()).any(|later| puzzles.is_solved_by(later, &grid));
                    let cause = match passed_over {
                        Some(line) if is_for_later => format!("it printed {} and no solution", excerpt(line)),
                        None if is_for_later => "it skipped this puzzle, or its answers are out of order".to_owned(),
                        _ => fault,
                    };
                    return Err(judge.wrong(name, answered, cause));
                }
            }
        }
        (answered, passed_over) = (answered + 1, None);
    }
    Ok(answered)
}

/// The cause to give when a program ends well after too few answers.
pub(super) fn missing(trial: Trial<'_>, output: &str, answered: usize) -> String {
    match printed::read(output, trial.puzzles().shape()).last() {
        Some(Printed::Message(line)) => format!("it gave no solution, and its output ends with {}", excerpt(line)),
        _ => format!("its output ends after {answered} answers"),
    }
}
