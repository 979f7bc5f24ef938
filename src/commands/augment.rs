//! Each row, and then copies of it in disguise.

use super::{
    against::{Against, LEAKED},
    copies::{COPY, Copies, IsBarred, Original, first_rows},
    job::Job,
    labels::Labels,
    other_grids::OTHER_GRIDS,
    pooling::OneSplit,
    run::Run,
    twins::{Comparison, Grouping, has_few_classes},
};
use crate::{
    error::{Error, Result},
    files::Input,
    pipeline::{Counter, Out, Summary},
    solver::Status,
    table::{Batch, Column, Role, Type, Value},
};

#[cfg(feature = "cli")]
pub(crate) const HELP: &str = "\
In a table, the solution and any other grids of a row are rearranged with its puzzle; lines holds
the puzzles alone. At 4x4 and 6x6 a copy could land on a held-out solution, so those sizes need
--against or --any-solution; export --copies needs neither.

Examples:
  sudolane augment train.csv --copies 9 --seed 1 -o larger.csv
  sudolane augment puzzles.txt --copies 3 --select line,copy,puzzle,solution
  sudolane augment 4x4/train.csv --copies 9 --against 4x4/test.csv -o larger.csv";

const PUZZLE: Column = Column::new("puzzle", Type::Grid).role(Role::ReplacesPuzzle);
const LABEL: Column = Column::new("solution", Type::Grid).role(Role::ReplacesLabel);
const COPIES: Counter = Counter("copies");

const COMPARISON: Comparison = Comparison(None);

const COPIES_WOULD_LEAK: &str = "at this size copies would land on held-out solutions. Name the held-out rows with \
                                 --against, or let export --copies keep off them. If none is held out yet, say so";

const COPIES_WOULD_CROSS: &str =
    "at this size the copies of one would land on the solutions of the other. export --copies keeps them apart";

/// Writes each row, then some equivalent ones, made by [`Symmetry::for_copy`](crate::Symmetry::for_copy).
///
/// In a table the label and any other grids are rearranged with their puzzle, and a missing label is found by solving.
/// A row whose puzzle or label cannot be read is written once, and counted as malformed.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize, clap::Args)]
#[serde(default)]
#[non_exhaustive]
pub struct Augment {
    /// How many copies follow each row
    #[arg(long, value_name = "K")]
    pub copies: u32,

    /// The seed of the copies [default: chosen at random, and printed]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,

    /// Write no row or copy that has the solution of one in this file; may be repeated
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub against: Vec<Input>,

    /// Nothing is held out, so at 4x4 and 6x6 a copy may have any solution
    #[arg(long, conflicts_with = "against")]
    #[serde(skip_serializing)]
    pub any_solution: bool,
}

impl Augment {
    /// # Errors
    /// As for [`Solve::run`](super::Solve::run), and if the inputs' splits would be pooled, or copies could land on
    /// held-out solutions.
    pub fn run(&self, run: Run<'_>) -> Result<Summary, Error> {
        let seed = run.seed_or_fresh(self.seed)?;
        let is_compared = !self.against.is_empty();
        if is_compared {
            run.refuse_resume("augment with other files")?;
        }
        let against =
            Against::read(&run, &self.against, COMPARISON, COMPARISON.across_splits(), &Grouping::NONE, |_| ())?;
        let copier = Copier { copies: self.copies.into(), seed, against: is_compared.then_some(&against) };
        let needs_labels = is_compared || run.writing()?.format.has_columns();
        let job = Job::new("augment", &[PUZZLE, LABEL, COPY, OTHER_GRIDS]).resumable(self).with_labels(needs_labels);
        let job = Job { first_rows: first_rows(self.copies), ..job.with_columns() };
        let one_split = OneSplit::new(true);
        let mut summary = run.launch(job, &|batch, out| {
            let rows = Vec::from_iter(batch.rows());
            if self.copies > 0 && has_few_classes(batch.puzzles.shape()) {
                one_split.admit(batch, &rows, COPIES_WOULD_CROSS)?;
                if !is_compared && !self.any_solution {
                    return Err(Error::usage(COPIES_WOULD_LEAK).at(&batch.schema.file).see("any_solution"));
                }
            }
            one_split.unless_told_apart(batch, &rows, false, out)?;
            copier.write(batch, rows, out)
        })?;
        against.add_faults_to(&mut summary);
        summary.extras.insert("seed".to_owned(), seed.into());
        Ok(summary)
    }
}

struct Copier<'a> {
    copies: u64,
    seed: u64,
    against: Option<&'a Against<()>>,
}

impl Copier<'_> {
    fn write(&self, batch: &Batch, mut rows: Vec<usize>, out: &mut Out<'_>) -> Result<()> {
        let mut labels = (out.wants(LABEL) || self.against.is_some()).then(|| Labels::of(batch));
        if let Some(labels) = &mut labels {
            labels.solve_missing(batch.rows(), &mut out.lanes(), out)?;
        }
        let label = |row| labels.as_ref()?.get(row);
        let is_sound = readable_rows(batch, labels.as_ref(), out);

        let (shape, links) = (batch.puzzles.shape(), COMPARISON.across_splits());
        let is_held_out: IsBarred<'_> = &|puzzle, label| {
            let solution = label.filter(|label| shape.is_solved(label));
            let has_twin =
                |against: &Against<()>| against.twins.find(links, &COMPARISON.traits(links, shape, puzzle, solution));
            self.against.and_then(has_twin).is_some()
        };
        if self.against.is_some() {
            let solutions = Labels::solutions_of(batch, out)?;
            let is_leaked = |row: &mut usize| batch.puzzle(*row).is_ok_and(|it| is_held_out(it, solutions.get(*row)));
            out.count(LEAKED, rows.extract_if(.., is_leaked).count() as u64);
        }
        let is_barred = self.against.filter(|_| !COMPARISON.sees_through_disguises(shape)).and(Some(is_held_out));

        let copies_of = |row: usize| if is_sound[row] { self.copies } else { 0 };
        out.count(COPIES, rows.iter().map(|&row| copies_of(row)).sum());
        let originals = rows.iter().map(|&row| Original { row, label: label(row), copies: copies_of(row) });

        // A loader that was written for the input's zeros would not read dots.
        let has_columns = out.wants(PUZZLE) || out.wants(LABEL);
        let has_zeros = |row| batch.fields.find(row, &batch.schema.puzzle).raw.contains(&b'0');
        let has_zeros: Vec<bool> = batch.rows().map(|row| has_columns && has_zeros(row)).collect();
        Copies::for_each_frame(batch, self.seed, originals, is_barred, |copies| {
            let Copies { rows, numbers, puzzles, labels, .. } = copies;
            let grid = |row: usize, cells| match (is_sound[row], has_zeros[row]) {
                (false, _) => Value::Null,
                (true, false) => Value::Grid(cells),
                (true, true) => Value::ZeroGrid(cells),
            };
            let frame = out
                .frame_of(batch, rows)
                .fill(PUZZLE, |index| grid(rows[index], &puzzles[index]))
                .fill(LABEL, |index| label(rows[index]).map_or(Value::Null, |_| grid(rows[index], &labels[index])))
                .fill(COPY, |index| Value::Integer(numbers[index]))
                .alone(|index| match is_sound[rows[index]] {
                    true => Value::Grid(&puzzles[index]),
                    false => Value::word(Status::Malformed.name()),
                });
            out.write(copies.with_other_grids(0, frame)?)
        })
    }
}

/// Whether each row's puzzle and label can be read. The others are counted and named.
fn readable_rows(batch: &Batch, labels: Option<&Labels<'_>>, out: &mut Out<'_>) -> Vec<bool> {
    let mut is_readable = vec![true; batch.len()];
    for row in batch.rows() {
        let fault = batch.puzzle(row).err().map(str::to_owned).or_else(|| labels?.why_unreadable(row));
        let Some(fault) = fault else { continue };
        is_readable[row] = false;
        out.count(Status::Malformed, 1);
        out.notice(batch.place(row), Status::Malformed.name(), || fault);
    }
    is_readable
}
