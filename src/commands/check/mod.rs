//! Auditing a dataset.

mod audit;
mod repeats;

use std::sync::Mutex;

pub use audit::Audit;
use audit::{Census, EXACT_DUPLICATES, MISSING_SOLUTIONS, SHARED_SOLUTIONS};
use repeats::{Places, Repeat, Repeats};

use super::{
    against::{Against, LEAKED},
    classes::{DUPLICATES, locked},
    columns::{count_statuses, detail},
    job::Job,
    labels::{Labels, WRONG_SOLUTION, WRONG_SOLUTIONS},
    run::Run,
    same::Same,
};
use crate::{
    Error, Input, Shape, Status,
    error::Result,
    grid::clue_count,
    pipeline::{Counter, Out},
    solving::{Solve, solve_all},
    table::{Batch, Column, Role, Type, Value},
    text::printable,
};

const FILE: Column = Column::FILE.role(Role::Added);
const LINE: Column = Column::LINE.role(Role::Added);
const FINDING: Column = Column::new("finding", Type::Text);
const DETAIL: Column = super::columns::DETAIL.role(Role::Added);

/// Audits the rows, and writes every finding: a wrong or missing label, a row that does not have exactly one solution,
/// or a puzzle in the class of an earlier one.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize, clap::Args)]
#[serde(default)]
#[non_exhaustive]
pub struct Check {
    /// Also find the puzzles that this file holds; may be repeated
    #[arg(long, value_name = "FILE")]
    pub against: Vec<Input>,

    /// What makes two rows the same
    #[arg(long, value_name = "WHAT", value_enum, default_value_t)]
    pub same: Same,
}

impl Check {
    /// # Errors
    /// As for [`Solve::run`](super::Solve::run).
    pub fn run(&self, run: Run<'_>) -> Result<Audit, Error> {
        let (was_compared, mut other_places) = (!self.against.is_empty(), Places::default());
        let same = self.same;
        let ways = if was_compared && same != Same::Solution { vec![same, Same::Solution] } else { vec![same] };
        let against = Against::read(&run, &self.against, &ways, |place| other_places.note(place))?;
        let [disguised, leaked] = match same {
            Same::Solution => ["its solution is equivalent to that of"; 2],
            Same::Text | Same::Class => ["a disguise of", "equivalent to"],
        };
        let census = Census { clues: vec![0; Shape::MAX_CELLS + 1], label_columns: Vec::new() };
        let state = Mutex::new((Repeats::default(), census));
        let job = Job::new("check", &[FILE, LINE, FINDING, DETAIL]).with_labels(true);
        let mut summary = run.launch(job, &|batch, out| {
            let outcomes = solve_all(&batch.puzzles, &Solve::default(), out.workers())?;
            let (labels, statuses) = (Labels::of(batch), batch.statuses(outcomes.statuses().iter().copied()));
            let solution =
                |row| if statuses[row] == Status::Unique { outcomes.solution(row) } else { labels.right(row) };
            let hashes: Vec<_> = ways.iter().map(|same| same.hashes(batch, solution)).collect();
            let (classes, last) = (&hashes[0], ways.len() - 1);
            let (repeats, places) = out.in_order(|| {
                let (repeats, census) = &mut *locked(&state);
                add_to_census(batch, &labels, census);
                repeats.find(batch, classes)
            });
            if was_compared {
                let shared = hashes[last].iter().flatten().filter_map(|&hash| against.seen[last].get(hash));
                out.count(SHARED_SOLUTIONS, shared.count() as u64);
            }
            same.warn(batch, out);
            count_statuses(batch, &statuses, out);
            let mut findings = Findings { batch, rows: Vec::new(), texts: Vec::new(), out };
            for row in batch.rows() {
                findings.check_solution(row, statuses[row], outcomes.solution(row), &labels);
                if let Some(Repeat { earlier, is_exact }) = repeats[row] {
                    findings.out.count(EXACT_DUPLICATES, is_exact.into());
                    let how = if is_exact { "the same as" } else { disguised };
                    findings.report(row, DUPLICATES, "duplicate", format!("{how} {}", places.get(earlier)));
                }
                if let Some(other) = classes[row].and_then(|class| against.seen[0].get(class)) {
                    findings.report(row, LEAKED, LEAKED.0, format!("{leaked} {}", other_places.get(other)));
                }
            }
            findings.write()
        })?;
        against.add_faults_to(&mut summary);
        Ok(Audit::new(summary, locked(&state).1.clone(), was_compared))
    }
}

fn add_to_census(batch: &Batch, labels: &Labels<'_>, census: &mut Census) {
    batch.rows().flat_map(|row| batch.puzzle(row)).for_each(|puzzle| census.clues[clue_count(puzzle)] += 1);
    let schema = &batch.schema;
    let has_shown = |_: &_| !schema.awaits_label || batch.rows().any(|row| !labels.is_missing(row));
    let name = schema.label.as_ref().filter(has_shown).map(|label| schema.name_of(label));
    census.label_columns.extend(name.filter(|name| !census.label_columns.contains(name)));
}

/// The findings of a batch, in order.
struct Findings<'a, 'o> {
    batch: &'a Batch,
    rows: Vec<usize>,
    /// The word for each, and its detail.
    texts: Vec<(&'static str, String)>,
    out: &'a mut Out<'o>,
}

impl Findings<'_, '_> {
    fn check_solution(&mut self, row: usize, status: Status, solution: Option<&[u8]>, labels: &Labels<'_>) {
        if status != Status::Unique {
            self.rows.push(row);
            self.texts.push((status.name(), detail(self.batch, row, status).into_owned()));
        }
        // With no solution, no label could be right, and the fault is the puzzle's.
        if !status.has_solution() {
            return;
        }
        if let Some(fault) = labels.fault(row, solution) {
            self.report(row, WRONG_SOLUTIONS, WRONG_SOLUTION, fault);
        } else if labels.is_missing(row) && self.batch.schema.label.is_some() && !self.batch.schema.awaits_label {
            self.report(row, MISSING_SOLUTIONS, "missing_solution", "the label is empty".to_owned());
        }
    }

    fn report(&mut self, row: usize, counter: Counter, word: &'static str, detail: String) {
        self.out.count(counter, 1);
        self.out.notice(self.batch.place(row), word, || detail.clone());
        self.rows.push(row);
        self.texts.push((word, detail));
    }

    fn write(self) -> Result<()> {
        let Findings { batch, rows, texts, out } = self;
        let headline = |index: usize| format!("{}: {}: {}", batch.place(rows[index]), texts[index].0, texts[index].1);
        let frame = out
            .frame_of(batch, &rows)
            .fill(FILE, |_| Value::Text((&batch.schema.file).into()))
            .fill(LINE, |index| Value::Integer(batch.lines[rows[index]]))
            .fill(FINDING, |index| Value::word(texts[index].0))
            .fill(DETAIL, |index| Value::Text((&texts[index].1).into()))
            .alone(|index| Value::Text(printable(&headline(index)).into_owned().into()));
        out.write(frame)
    }
}
