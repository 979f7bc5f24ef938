//! The keys that are worked out from a row's puzzle.

use super::{Key, KeyValue};
use crate::{
    depth::depth,
    error::{Error, Result},
    grid::{Shape, clue_count},
    rate::{Answer, Hardest, Rating, efforts_of, hardest_of, statuses_of},
    solver::Status,
    span::End,
    table::Batch,
    workers::Workers,
};

/// The cheapest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Computed {
    Clues,
    Blanks,
    Status,
    Effort,
    Depth,
    Rating,
    Technique,
}

impl Computed {
    pub(super) const ALL: [Computed; 7] = [
        Computed::Clues,
        Computed::Blanks,
        Computed::Status,
        Computed::Effort,
        Computed::Depth,
        Computed::Rating,
        Computed::Technique,
    ];

    pub fn name(self) -> &'static str {
        ["clues", "blanks", "status", "effort", "depth", "rating", "technique"][self as usize]
    }

    pub(super) fn named(name: &str) -> Option<Computed> {
        Computed::ALL.into_iter().find(|computed| computed.name().eq_ignore_ascii_case(name))
    }

    /// The key that means this whatever columns there are.
    pub fn key(self) -> Key {
        format!("computed.{}", self.name()).into()
    }

    /// Whether it comes from the steps of the rating scale.
    pub fn is_rated(self) -> bool {
        matches!(self, Computed::Rating | Computed::Technique)
    }

    pub fn exists_at(self, shape: Shape) -> bool {
        !self.is_rated() || shape == Shape::CLASSIC
    }
}

/// What has been found out about one row.
#[derive(Clone, Copy, Default)]
struct Known {
    status: Option<Status>,
    effort: Option<u64>,
    depth: Option<u8>,
    /// With the ceiling under which it was sought.
    hardest: Option<(Rating, Answer<Hardest>)>,
}

/// The computed keys of a batch's rows. Each is worked out when it is first asked for, and only for those rows.
pub(super) struct Computer<'a> {
    batch: &'a Batch,
    workers: Workers<'static>,
    known: Vec<Known>,
}

impl<'a> Computer<'a> {
    pub fn new(batch: &'a Batch, workers: Workers<'static>) -> Computer<'a> {
        Computer { batch, workers, known: Vec::new() }
    }

    /// The value for each of these rows. Ratings above `ceiling` are not told apart: they are in one open bin.
    pub fn values(&mut self, computed: Computed, ceiling: Rating, rows: &[usize]) -> Result<Vec<KeyValue>> {
        match computed {
            Computed::Clues | Computed::Blanks => {}
            Computed::Status => self.solve(rows)?,
            Computed::Effort => self.find_efforts(rows)?,
            Computed::Depth => self.find_depths(rows)?,
            Computed::Rating | Computed::Technique => self.rate(ceiling, rows)?,
        }
        Ok(rows.iter().map(|&row| self.value(computed, ceiling, row).unwrap_or(KeyValue::MISSING)).collect())
    }

    fn value(&self, computed: Computed, ceiling: Rating, row: usize) -> Option<KeyValue> {
        let puzzle = self.batch.puzzle(row).ok();
        Some(match computed {
            Computed::Clues => KeyValue::count(clue_count(puzzle?) as u64),
            Computed::Blanks => KeyValue::count((puzzle?.len() - clue_count(puzzle?)) as u64),
            Computed::Status => KeyValue::text(self.known[row].status?.name()),
            Computed::Effort => KeyValue::count(self.known[row].effort?),
            Computed::Depth => KeyValue::count(self.known[row].depth?.into()),
            Computed::Rating | Computed::Technique => match self.known[row].hardest?.1 {
                Ok(hardest) if hardest.rating() <= ceiling => match computed {
                    Computed::Rating => KeyValue::text(hardest.rating().to_string()),
                    _ => KeyValue::text(hardest.technique()?.name()),
                },
                Ok(_) | Err(Status::Harder) => match computed {
                    Computed::Rating => KeyValue::at_least(ceiling.step(1).into()),
                    _ => KeyValue::text(format!("rated >={}", ceiling.step(1))),
                },
                Err(_) => return None,
            },
        })
    }

    fn solve(&mut self, rows: &[usize]) -> Result<()> {
        self.known.resize(self.batch.len(), Known::default());
        for &(row, _) in &self.batch.faults {
            self.known[row].status = Some(Status::Malformed);
        }
        let rows: Vec<_> = rows.iter().copied().filter(|&row| self.known[row].status.is_none()).collect();
        for (&row, status) in rows.iter().zip(statuses_of((&self.batch.puzzles_of(&rows)).into(), &self.workers)?) {
            self.known[row].status = Some(status);
        }
        Ok(())
    }

    /// Those of the rows that are unique, and of which something is yet to be found out.
    fn unique_among(&mut self, rows: &[usize], is_open: impl Fn(&Known) -> bool) -> Result<Vec<usize>> {
        self.solve(rows)?;
        let is_wanted = |known: &Known| known.status == Some(Status::Unique) && is_open(known);
        Ok(rows.iter().copied().filter(|&row| is_wanted(&self.known[row])).collect())
    }

    fn find_efforts(&mut self, rows: &[usize]) -> Result<()> {
        let rows = self.unique_among(rows, |known| known.effort.is_none())?;
        let (puzzles, statuses) = (self.batch.puzzles_of(&rows), vec![Status::Unique; rows.len()]);
        for (&row, effort) in rows.iter().zip(efforts_of((&puzzles).into(), &statuses, &self.workers)?) {
            self.known[row].effort = effort;
        }
        Ok(())
    }

    fn find_depths(&mut self, rows: &[usize]) -> Result<()> {
        let rows = self.unique_among(rows, |known| known.depth.is_none())?;
        for (&row, depth) in rows.iter().zip(depth(&self.batch.puzzles_of(&rows), &self.workers)?) {
            self.known[row].depth = depth.ok();
        }
        Ok(())
    }

    fn rate(&mut self, ceiling: Rating, rows: &[usize]) -> Result<()> {
        if !Computed::Rating.exists_at(self.batch.puzzles.shape()) {
            let cause = "only 9x9 puzzles have a rating and a technique; every size has an effort and a depth";
            return Err(Error::usage(cause).at(&self.batch.schema.file));
        }
        let is_open = |known: &Known| match known.hardest {
            Some((tried, Err(Status::Harder))) => tried < ceiling,
            answer => answer.is_none(),
        };
        for row in self.unique_among(rows, is_open)? {
            let hardest = hardest_of((&self.batch.puzzles).into(), row, ceiling, &|| self.workers.has_stopped())?;
            self.known[row].hardest = Some((ceiling, hardest));
        }
        Ok(())
    }
}

/// The lowest ceiling that tells whether a rating is below `edge`.
pub(super) fn ceiling_below(edge: f64) -> Rating {
    let ratings = (0..=Rating::UNSOLVED.tenths()).map(Rating::exact);
    ratings.take_while(|&rating| f64::from(rating) < edge).last().unwrap_or_default()
}
