//! Auditing a dataset.

mod audit;
mod repeats;

use std::sync::Mutex;

pub use audit::Audit;
use repeats::{Places, Repeat, Repeats};

use super::{
    against::Against,
    classes::Fingerprint,
    labels::{self, Label, WRONG_SOLUTION, WRONG_SOLUTIONS},
    locked, unlocked,
};
use crate::{
    Error, Input, Lanes, Outcome, Run, Status,
    error::Result,
    input::{Row, Rows},
    output::{Columns, Value},
    pipeline::{Job, Out, detail},
    text::{decode, printable},
};

const COLUMNS: Columns = Columns { added: &["file", "line", "finding", "detail"], offered: &[] };

const MISSING_SOLUTIONS: &str = "missing_solutions";
const DUPLICATES: &str = "duplicates";
const EXACT_DUPLICATES: &str = "exact_duplicates";
const LEAKED: &str = "leaked";

/// What the report needs that is not a count in the summary.
struct Census {
    /// The number of puzzles with each number of clues.
    clues: [u64; 82],
    /// The names of the columns that were taken for labels.
    label_columns: Vec<String>,
}

impl Run<'_> {
    /// Audits the rows, and writes every finding: a wrong or missing label, a row that does not have exactly one
    /// solution, a puzzle in the class of an earlier one, or in that of a puzzle in `against`.
    ///
    /// # Errors
    /// As for [`Run::solve`].
    pub fn check(mut self, against: impl IntoIterator<Item = Input>) -> Result<Audit, Error> {
        let (against, mut other_places): (Vec<Input>, _) = (against.into_iter().collect(), Places::default());
        let was_compared = !against.is_empty();
        let against = Against::read(&mut self, against, |row| other_places.note(row))?;
        let (repeats, census) =
            (Mutex::new(Repeats::default()), Mutex::new(Census { clues: [0; 82], label_columns: Vec::new() }));
        let (job, simd) = (Job { command: "check", columns: COLUMNS, options: None }, self.simd);
        let init = || Lanes::new(simd);
        let mut summary = self.map_rows(job, init, |lanes, rows, out| {
            let (outcomes, classes) = (labels::solve(lanes, rows.puzzles()), Fingerprint::of_classes(rows));
            let (found, places) = out.in_order(|| {
                locked(&census).add(rows);
                locked(&repeats).find(rows, &classes)
            });
            for (index, row) in rows.iter().enumerate() {
                check_solution(row, &outcomes[index], out)?;
                if let Some(Repeat { earlier, is_exact }) = found[index] {
                    out.count(EXACT_DUPLICATES, is_exact.into());
                    let how = if is_exact { "the same as" } else { "a disguise of" };
                    report(row, DUPLICATES, "duplicate", &format!("{how} {}", places.name(earlier)), out)?;
                }
                if let Some(place) = classes[index].and_then(|class| against.classes.get(class)) {
                    report(row, LEAKED, LEAKED, &format!("equivalent to {}", other_places.name(place)), out)?;
                }
            }
            Ok(())
        })?;
        against.add_faults_to(&mut summary);
        Ok(Audit::new(summary, unlocked(census), was_compared))
    }
}

impl Census {
    fn add(&mut self, rows: Rows<'_>) {
        rows.iter().filter_map(|row| row.puzzle().ok()).for_each(|puzzle| self.clues[puzzle.clue_count()] += 1);
        let shape = &rows.source().shape;
        let name = shape.label_column.map(|column| decode(&shape.names[column]).into_owned());
        self.label_columns.extend(name.filter(|name| !self.label_columns.contains(name)));
    }
}

fn check_solution(row: Row<'_>, outcome: &Outcome, out: &mut Out<'_>) -> Result<()> {
    let status = row.status(outcome);
    out.count_status(row, status);
    if status != Status::Unique {
        write_finding(row, status.name(), &detail(row, status), out)?;
    }
    // With no solution, no label could be right, and the fault is the puzzle's.
    let (Ok(puzzle), Some(solution), Some(_)) = (row.puzzle(), outcome.solution(), row.source().shape.label_column)
    else {
        return Ok(());
    };
    match Label::of(row, out) {
        Label::Missing => report(row, MISSING_SOLUTIONS, "missing_solution", "the label is empty", out),
        label => label
            .fault(puzzle, Some(solution))
            .map_or(Ok(()), |fault| report(row, WRONG_SOLUTIONS, WRONG_SOLUTION, &fault, out)),
    }
}

fn report(row: Row<'_>, count: &str, finding: &str, detail: &str, out: &mut Out<'_>) -> Result<()> {
    out.count(count, 1);
    out.notice(row.source(), row.line(), finding, || detail.to_owned());
    write_finding(row, finding, detail, out)
}

fn write_finding(row: Row<'_>, finding: &str, detail: &str, out: &mut Out<'_>) -> Result<()> {
    let (file, line) = (&row.source().name, row.line());
    let headline = format!("{file}:{line}: {finding}: {detail}");
    out.write(Some(row), Value::Text(printable(&headline)), |column| match column {
        "file" => Value::Text(file.into()),
        "line" => Value::Number(line),
        "finding" => Value::Word(finding),
        _ => Value::Text(detail.into()),
    })
}
