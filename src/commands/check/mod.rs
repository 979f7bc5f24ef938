//! Auditing a dataset.

mod audit;
mod repeats;

use std::sync::Mutex;

pub use audit::Audit;
use audit::{EXACT_DUPLICATES, MISSING_SOLUTIONS, Overview, SHARED_SOLUTIONS};
use repeats::{Duplicate, Places, Repeats, Serial};

use super::{
    against::{Against, LEAKED},
    classes::{DUPLICATES, locked, unlocked},
    columns::{count_statuses, detail},
    job::Job,
    labels::{FULL_GRID, FULL_GRIDS, Labels, NOTHING_TO_SOLVE, WRONG_SOLUTION, WRONG_SOLUTIONS},
    run::Run,
    twins::{Comparison, Grouping, Link, Same},
};
use crate::{
    error::{Error, Result},
    files::Input,
    grid::Shape,
    pipeline::{Counter, Out},
    solver::Status,
    solving::{Solve, solve_all},
    table::{Batch, Column, Place, Role, Type, Value},
    text::printable,
};

const FILE: Column = Column::FILE.role(Role::Added);
const LINE: Column = Column::LINE.role(Role::Added);
const FINDING: Column = Column::new("finding", Type::Text);
const DETAIL: Column = super::columns::DETAIL.role(Role::Added);

/// Solutions are compared even where they may be shared, so that they can be counted.
const EVERY_LINK: &[Link] = &[Link::Puzzle, Link::Solution, Link::Group];

/// Audits the rows, and writes every finding: a wrong or missing label, a row that is full or does not have exactly one
/// solution, a repeat of an earlier puzzle, or a twin in another split.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize, clap::Args)]
#[serde(default)]
#[non_exhaustive]
pub struct Check {
    /// Also find the rows that have a twin in this file; may be repeated
    #[arg(long, value_name = "FILE")]
    pub against: Vec<Input>,

    /// What makes two rows twins [default: class, or text at 4x4 and 6x6; solution across splits and for --against]
    #[arg(long, value_name = "WHAT")]
    pub same: Option<Same>,

    /// The rows that belong in one split besides twins.
    #[command(flatten)]
    #[serde(flatten)]
    pub grouping: Grouping,
}

impl Check {
    /// # Errors
    /// As for [`Solve::run`](super::Solve::run).
    pub fn run(&self, run: Run<'_>) -> Result<Audit, Error> {
        run.refuse_resume("check")?;
        let comparison = Comparison(self.same);
        let mut other_places = Places::default();
        let note = |place: Place<'_>| other_places.note(place);
        let against = Against::read(&run, &self.against, comparison, EVERY_LINK, &self.grouping, note)?;
        let overview = Overview {
            clues: vec![0; Shape::MAX_CELLS + 1],
            label_columns: Vec::new(),
            has_splits: false,
            was_compared: !self.against.is_empty(),
        };
        let auditor = Auditor {
            options: self,
            against: &against,
            other_places,
            repeats: Repeats::new(comparison),
            overview: Mutex::new(overview),
        };
        let job = Job::new("check", &[FILE, LINE, FINDING, DETAIL]).with_labels(true).with_columns().with_names(true);
        let mut summary = run.launch(job, &|batch, out| auditor.audit(batch, out))?;
        against.add_faults_to(&mut summary);
        Ok(Audit::new(summary, unlocked(auditor.overview)))
    }
}

struct Auditor<'a> {
    options: &'a Check,
    against: &'a Against<Serial>,
    other_places: Places,
    repeats: Repeats,
    overview: Mutex<Overview>,
}

impl Auditor<'_> {
    fn audit(&self, batch: &Batch, out: &mut Out<'_>) -> Result<()> {
        let Check { against, grouping, same } = self.options;
        let comparison = Comparison(*same);
        grouping.require_in(&batch.schema)?;
        let outcomes = solve_all(&batch.puzzles, &Solve::default(), out.workers())?;
        let (labels, statuses) = (Labels::of(batch), batch.statuses(outcomes.statuses().iter().copied()));
        let solution = |row| if statuses[row] == Status::Unique { outcomes.solution(row) } else { labels.right(row) };
        let traits = match against.is_empty() && batch.schema.split_column().is_none() {
            true => comparison.traits_in(comparison.within_a_split(), batch, &solution, &[]),
            false => comparison.traits_in(EVERY_LINK, batch, &solution, &grouping.groups(batch, out)?),
        };
        self.repeats.prepare(batch, &traits);
        let repeats = out.in_order(|| {
            locked(&self.overview).add(batch, &labels);
            self.repeats.find(batch, &traits)
        });
        let places = self.repeats.places();

        count_statuses(batch, &statuses, out);
        let mut findings = Findings { batch, rows: Vec::new(), texts: Vec::new(), out };
        for (row, repeat) in repeats.into_iter().enumerate() {
            findings.check_solution(row, statuses[row], outcomes.solution(row), &labels);
            if let Some(Duplicate { earlier, link, is_exact }) = repeat.duplicate {
                findings.out.count(EXACT_DUPLICATES, is_exact.into());
                let how = match link {
                    _ if is_exact => "the same as".to_owned(),
                    Link::Puzzle => "a disguise of".to_owned(),
                    _ => self.describe(link),
                };
                findings.report(row, DUPLICATES, "duplicate", format!("{how} {}", places.get(earlier)));
            }
            let in_another_file = self.against.twins.find(comparison.across_splits(), &traits[row]);
            let shares_solution = self.against.twins.find(&[Link::Solution], &traits[row]).is_some();
            findings.out.count(SHARED_SOLUTIONS, shares_solution.into());
            let leak = match (in_another_file, repeat.in_another_split) {
                (Some((link, twin)), _) => format!("{} {}", self.describe(link), self.other_places.get(twin)),
                (None, Some((link, twin))) => format!("{} {}, in another split", self.describe(link), places.get(twin)),
                (None, None) => continue,
            };
            findings.report(row, LEAKED, LEAKED.0, leak);
        }
        findings.write()
    }

    /// How a row is related to the one that is named next.
    fn describe(&self, link: Link) -> String {
        match link {
            Link::Puzzle => "equivalent to".to_owned(),
            Link::Solution => "its solution is equivalent to that of".to_owned(),
            Link::Group => format!("its {} is that of", self.options.grouping.key()),
        }
    }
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
        if status == Status::Unique && !self.batch.puzzles[row].contains(&0) {
            self.report(row, FULL_GRIDS, FULL_GRID, NOTHING_TO_SOLVE.to_owned());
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
