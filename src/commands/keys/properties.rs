//! The values of keys, for the rows of a batch.

use super::{Computed, Filter, Filters, Key, KeyValue, Meaning, Property};
use crate::{
    Shape, Status,
    error::{Error, Result},
    grid::clue_count,
    rate::{Hardest, Scale, Technique, hardest_of},
    solving::{Solve, solve_all},
    table::Batch,
    text::decode,
    workers::Workers,
};

/// The basic scale knows only that some puzzles are rated this or more.
const TOP_OF_BASIC: f64 = 7.5;

/// The properties of a batch's rows. Each is computed when it is first asked for, and only for those rows.
pub(crate) struct Properties<'a> {
    batch: &'a Batch,
    filters: &'a [Filter],
    scale: Scale,
    workers: Workers<'static>,
    statuses: Vec<Option<Status>>,
    efforts: Vec<Option<u64>>,
    /// On the basic scale and on the full one. The inner `None` is a puzzle that takes too much work.
    hardest: [Vec<Option<Option<Hardest>>>; 2],
}

impl<'a> Properties<'a> {
    /// Ratings are on `scale`, but on the full one for a key or a filter that names something beyond the basic.
    pub fn new(batch: &'a Batch, filters: &'a Filters, workers: Workers<'static>) -> Properties<'a> {
        let scale = if filters.full { Scale::Full } else { Scale::Basic };
        let (statuses, efforts, hardest) = Default::default();
        Properties { batch, filters: &filters.all, scale, workers, statuses, efforts, hardest }
    }

    /// The value of a key for each of these rows. A row with no solution or several has no rating, technique or effort.
    pub fn values(&mut self, key: &Key, rows: &[usize]) -> Result<Vec<KeyValue>> {
        if self.batch.schema.is_empty() {
            return Ok(Vec::new());
        }
        self.read(&key.meaning_in(&self.batch.schema)?, self.scale, rows)
    }

    /// The rows that pass every filter. A costly one sees only those that have passed the cheaper.
    pub fn matching(&mut self) -> Result<Vec<usize>> {
        let (schema, mut rows) = (&self.batch.schema, self.batch.rows().collect::<Vec<_>>());
        let filters = self.filters.iter().filter(|_| !schema.is_empty());
        let mut filters: Vec<_> =
            filters.map(|each| Ok((each.key.meaning_in(schema)?, each))).collect::<Result<_>>()?;
        filters.sort_by_key(|(meaning, _)| meaning.computed());
        for (meaning, filter) in filters {
            let (filter, is_full) = settle(filter, &meaning)?;
            let values = self.read(&meaning, if is_full { Scale::Full } else { self.scale }, &rows)?;
            rows = rows.into_iter().zip(values).filter(|(_, value)| filter.passes(value)).map(|each| each.0).collect();
        }
        Ok(rows)
    }

    fn read(&mut self, meaning: &Meaning, scale: Scale, rows: &[usize]) -> Result<Vec<KeyValue>> {
        let bins = meaning.bins.as_ref();
        let is_full = bins.is_some_and(|bins| bins.all().iter().any(|bin| bin.number > Some(TOP_OF_BASIC)));
        let values = match &meaning.property {
            Property::Column(column) => {
                let text = |&row: &usize| decode(&self.batch.fields.find(row, column).text()).into_owned();
                rows.iter().map(text).map(KeyValue::text).collect()
            }
            &Property::Computed(computed) => self.compute(computed, if is_full { Scale::Full } else { scale }, rows)?,
        };
        Ok(match bins {
            Some(bins) => values.iter().map(|value| bins.of(value)).collect(),
            None => values,
        })
    }

    fn compute(&mut self, computed: Computed, scale: Scale, rows: &[usize]) -> Result<Vec<KeyValue>> {
        match computed {
            Computed::Clues | Computed::Blanks => {}
            Computed::Status => self.solve(rows)?,
            Computed::Effort => self.find_efforts(rows)?,
            Computed::Rating | Computed::Technique => self.rate(scale, rows)?,
        }
        let (batch, hardest) = (self.batch, |row: usize| self.hardest[scale as usize][row].flatten());
        let value = |row: usize| match computed {
            Computed::Clues => batch.puzzle(row).ok().map(|puzzle| KeyValue::count(clue_count(puzzle) as u64)),
            Computed::Blanks => batch.puzzle(row).ok().map(|it| KeyValue::count((it.len() - clue_count(it)) as u64)),
            Computed::Status => self.statuses[row].map(|status| KeyValue::text(status.name())),
            Computed::Effort => self.efforts[row].map(KeyValue::count),
            Computed::Rating => hardest(row).map(|hardest| KeyValue::text(hardest.rating().to_string())),
            Computed::Technique => hardest(row)?.technique().map(|technique| KeyValue::text(technique.name())),
        };
        Ok(rows.iter().map(|&row| value(row).unwrap_or(KeyValue::MISSING)).collect())
    }

    fn solve(&mut self, rows: &[usize]) -> Result<()> {
        self.statuses.resize(self.batch.len(), None);
        self.batch.faults.iter().for_each(|fault| self.statuses[fault.0] = Some(Status::Malformed));
        let rows: Vec<_> = rows.iter().copied().filter(|&row| self.statuses[row].is_none()).collect();
        let outcomes = solve_all(&self.batch.puzzles_of(&rows), &Solve::default(), &self.workers)?;
        rows.iter().zip(outcomes.statuses()).for_each(|(&row, &status)| self.statuses[row] = Some(status));
        Ok(())
    }

    fn unique_among(&mut self, rows: &[usize]) -> Result<Vec<usize>> {
        self.solve(rows)?;
        Ok(rows.iter().copied().filter(|&row| self.statuses[row] == Some(Status::Unique)).collect())
    }

    fn find_efforts(&mut self, rows: &[usize]) -> Result<()> {
        self.efforts.resize(self.batch.len(), None);
        let (mut rows, mut efforts) = (self.unique_among(rows)?, Vec::new());
        rows.retain(|&row| self.efforts[row].is_none());
        self.workers.lanes().efforts_all(&self.batch.puzzles_of(&rows), &mut efforts, || self.workers.has_stopped())?;
        rows.iter().zip(efforts).for_each(|(&row, effort)| self.efforts[row] = Some(effort));
        Ok(())
    }

    fn rate(&mut self, scale: Scale, rows: &[usize]) -> Result<()> {
        if self.batch.puzzles.shape() != Shape::CLASSIC {
            let cause = "only 9x9 puzzles have a rating and a technique; every size has an effort";
            return Err(Error::usage(cause).at(&self.batch.schema.file));
        }
        let rows = self.unique_among(rows)?;
        let hardest = &mut self.hardest[scale as usize];
        hardest.resize(self.batch.len(), None);
        for row in rows {
            if hardest[row].is_none() {
                hardest[row] =
                    Some(hardest_of((&self.batch.puzzles).into(), row, scale, &|| self.workers.has_stopped())?);
            }
        }
        Ok(())
    }
}

impl Meaning {
    fn computed(&self) -> Option<Computed> {
        if let Property::Computed(computed) = self.property { Some(computed) } else { None }
    }
}

/// The filter in the words that a computed key uses, and whether it needs the full scale. A value that no row could
/// have is an error, since an empty result would hide the slip.
fn settle(filter: &Filter, meaning: &Meaning) -> Result<(Filter, bool)> {
    let (mut filter, mut is_full) = (filter.clone(), false);
    let refuse = |filter: &Filter, takes: &str| Err(Error::usage(format_args!("in {filter}, the key takes {takes}")));
    match (meaning.computed().filter(|_| meaning.bins.is_none() && !filter.value.is_empty()), filter.range.clone()) {
        (None, _) => {}
        (Some(Computed::Technique), _) => {
            let technique: Technique = filter.value.parse().map_err(Error::usage)?;
            (filter.value, is_full) = (technique.name().to_owned(), technique.scale() == Scale::Full);
        }
        (Some(Computed::Status), _) => {
            let names = [Status::Unique, Status::Multiple, Status::Unsolvable, Status::Malformed].map(Status::name);
            if !names.contains(&filter.value.trim()) {
                return refuse(&filter, &names.join(", "));
            }
        }
        (Some(_), None) => return refuse(&filter, "a number, or a range such as 3..5"),
        (Some(_), Some(range)) => {
            is_full = [range.start(), range.end()].iter().any(|&&end| TOP_OF_BASIC < end && end < f64::MAX);
        }
    }
    Ok((filter, is_full))
}
