//! The difficulty of each row.

use super::{
    columns::{DETAIL, EFFORT, RATING, STATUS, TECHNIQUE},
    rater::{self, DIAMOND, PEARL, Rated, rating_value},
    run::Run,
};
use crate::{
    depth,
    error::{Error, Result},
    grid::Shape,
    pipeline::{Crew, Out, Summary},
    rate::{Options, efforts_of, hardest_of},
    solver::Status,
    solving::{Solve, solve_all},
    table::{Batch, Column, Role, Type, Value},
};

#[cfg(feature = "cli")]
pub(crate) const HELP: &str = "\
Ratings, on the Sudoku Explainer 1.2.1 scale:
  easy     1.0 to 2.5  singles, and direct patterns that yield one
  medium   2.6 to 4.4  locked candidates, pairs, triples, fish and wings
  hard     4.5 to 7.4  uniqueness patterns, quads, aligned pairs, chains and cycles
  extreme  from 7.5    forcing chains: dynamic from 8.5, and nested from 9.5

Tables add rating, technique (that of the hardest step), effort (the guesses of a plain search) and status.
--select also offers ep (the hardest step up to the first digit placed), ed (the first step) and depth (of
trial and error). Selected alone, effort and depth cost no rating and work at every size.

Examples:
  sudolane rate puzzles.txt
  sudolane rate puzzles.csv --max-rating 7.4 -o rated.csv
  sudolane rate hardest.txt --select puzzle,rating,ep,ed
  sudolane rate 16x16.txt --select line,effort,depth";

const DEPTH: Column = Column::new("depth", Type::Integer).role(Role::Offered);

impl Options {
    /// Gives the [difficulty](crate::rate::Difficulty) of each row. One with no solution or several gets its
    /// [`Status`] instead.
    ///
    /// # Errors
    /// As for [`Solve::run`], and if a rating is to be written for another size than 9x9.
    pub fn run(&self, run: Run<'_>) -> Result<Summary, Error> {
        let crew = Crew::new(run.threads)?;
        let has_columns = run.writing()?.format.has_columns();
        let select = run.select.as_deref().unwrap_or_default();
        run.launch(rater::job("rate", &[EFFORT, DEPTH], self), &|batch, out| {
            rater::refuse_namesakes(&[RATING, TECHNIQUE, EFFORT, DEPTH, PEARL, DIAMOND], select, batch, out)?;
            let needs_rating = !has_columns || self.needs_rating(out);
            self.rate_rows(batch, needs_rating, &crew, out)
        })
    }

    fn needs_rating(&self, out: &Out<'_>) -> bool {
        let wants_any = |columns: &[Column]| columns.iter().any(|&column| out.wants(column));
        wants_any(&[RATING, TECHNIQUE, PEARL, DIAMOND]) || self.max_rating.is_some() && wants_any(&[STATUS, DETAIL])
    }

    fn rate_rows(&self, batch: &Batch, needs_rating: bool, crew: &Crew, out: &mut Out<'_>) -> Result<()> {
        let (givens, shape) = (batch.givens(), batch.schema.notation.shape);
        if needs_rating && shape != Shape::CLASSIC {
            let cause =
                format!("these puzzles are {shape}, and rate takes only 9x9, unless just effort or depth is asked for");
            return Err(Error::input(&batch.schema.file, cause).see("select effort,depth"));
        }
        let puzzles = givens.puzzles();
        let workers = out.workers();
        let needs_depth = out.wants(DEPTH);
        let outcomes = solve_all(puzzles, &Solve::default(), &workers)?;
        let statuses = batch.statuses(outcomes.statuses().iter().copied());
        let efforts = if out.wants(EFFORT) { efforts_of(puzzles, &statuses, &workers)? } else { Vec::new() };
        let measure = |row: usize| {
            let mut measures = Measures { rated: Rated { status: statuses[row], hardest: None }, depth: None };
            let Some(solution) = outcomes.solution(row).filter(|_| statuses[row] == Status::Unique) else {
                return Ok(measures);
            };
            if needs_rating {
                match hardest_of(puzzles, row, self.ceiling(), &|| workers.has_stopped())? {
                    Ok(hardest) => measures.rated.hardest = Some(hardest),
                    Err(status) => measures.rated.status = status,
                }
            }
            if needs_depth {
                measures.depth = depth::of_unique(puzzles, row, solution, u8::MAX, &workers)?;
            }
            Ok(measures)
        };
        crew.share(batch, out, measure, |first, measures, out| write(batch, first, measures, &efforts, out))
    }
}

/// What may take long to find out about one row.
struct Measures {
    rated: Rated,
    depth: Option<u8>,
}

/// Writes the rows from `first` on. `efforts` are those of the whole batch, if they are written.
fn write(batch: &Batch, first: usize, measures: &[Measures], efforts: &[Option<u64>], out: &mut Out<'_>) -> Result<()> {
    let rows = Vec::from_iter(first..first + measures.len());
    for (&row, measures) in rows.iter().zip(measures) {
        rater::count(batch, row, measures.rated.status, out);
    }
    let frame = rater::fill(out.frame_of(batch, &rows), |index| measures[index].rated)
        .fill(EFFORT, |index| efforts[rows[index]].map_or(Value::Null, Value::Integer))
        .fill(DEPTH, |index| measures[index].depth.map_or(Value::Null, |depth| Value::Integer(depth.into())))
        .alone(|index| match measures[index].rated {
            Rated { hardest: Some(hardest), .. } => rating_value(hardest.rating()),
            Rated { status, .. } => Value::word(status.name()),
        });
    out.write(frame)
}
