//! The values of keys, for the rows of a batch.

use super::{
    Computed, Filter, Filters, Key, KeyValue, Meaning, Property,
    computed::{Computer, ceiling_below},
    namesake,
};
use crate::{
    error::Result,
    pipeline::{Counter, Out},
    rate::Rating,
    table::{Batch, Locator},
    text::{decode, excerpt},
    workers::Workers,
};

/// The properties of a batch's rows.
pub(crate) struct Properties<'a> {
    batch: &'a Batch,
    filters: &'a [Filter],
    computer: Computer<'a>,
    /// The rows with something else where a number is needed, each with what to say of it.
    non_numbers: Vec<(usize, String)>,
}

/// What is asked about a key's value.
#[derive(Clone, Copy)]
pub(super) struct Question {
    /// Whether it is compared with numbers.
    pub is_numeric: bool,
    /// Ratings above this need not be told apart.
    pub ceiling: Rating,
}

impl<'a> Properties<'a> {
    pub fn new(batch: &'a Batch, filters: &'a Filters, workers: Workers<'static>) -> Properties<'a> {
        Properties { batch, filters: &filters.all, computer: Computer::new(batch, workers), non_numbers: Vec::new() }
    }

    /// The value of a key for each of these rows. Only a unique puzzle has an effort, a depth and a rating.
    pub fn values(&mut self, key: &Key, rows: &[usize]) -> Result<Vec<KeyValue>> {
        self.values_up_to(Rating::UNSOLVED, key, rows)
    }

    /// The same, but unless the key has bins of its own, the ratings above `ceiling` are in one open bin.
    pub fn values_up_to(&mut self, ceiling: Rating, key: &Key, rows: &[usize]) -> Result<Vec<KeyValue>> {
        if self.batch.schema.is_empty() {
            return Ok(Vec::new());
        }
        self.read(&key.meaning_in(&self.batch.schema)?, Question { is_numeric: false, ceiling }, rows)
    }

    /// The rows that pass every filter. A costly one sees only those that have passed the cheaper.
    pub fn matching(&mut self) -> Result<Vec<usize>> {
        let (schema, mut rows) = (&self.batch.schema, Vec::from_iter(self.batch.rows()));
        let mut filters = Vec::new();
        for filter in self.filters.iter().filter(|_| !schema.is_empty()) {
            filters.push((filter.key.meaning_in(schema)?, filter));
        }
        filters.sort_by_key(|(meaning, _)| meaning.property.computed());
        for (meaning, filter) in filters {
            let (condition, question) = filter.settle(&meaning)?;
            let mut values = self.read(&meaning, question, &rows)?.into_iter();
            rows.retain(|_| values.next().is_some_and(|value| condition.holds_for(&value)));
        }
        Ok(rows)
    }

    /// Counts and names the faults that have been met. Call it when the batch's keys have been read.
    pub fn report(self, out: &mut Out<'_>) {
        for (row, detail) in self.non_numbers {
            out.count(Counter::NOT_A_NUMBER, 1);
            out.notice(self.batch.place(row), Counter::NOT_A_NUMBER.0, || detail);
        }
    }

    fn read(&mut self, key: &Meaning, question: Question, rows: &[usize]) -> Result<Vec<KeyValue>> {
        let question = match &key.bins {
            Some(bins) => Question { is_numeric: true, ceiling: ceiling_below(bins.top_edge()) },
            None => question,
        };
        let values = match &key.property {
            Property::Column(column) => self.stored(column, question, rows)?,
            &Property::Computed(computed) => self.computer.values(computed, question.ceiling, rows)?,
            Property::Both(column, computed) => self.stored_and_computed(column, *computed, question, rows)?,
        };
        Ok(match &key.bins {
            Some(bins) => values.iter().map(|value| bins.of(value)).collect(),
            None => values,
        })
    }

    /// A value that must be a number and is none is a fault.
    fn stored(&mut self, column: &Locator, question: Question, rows: &[usize]) -> Result<Vec<KeyValue>> {
        let mut values = Vec::with_capacity(rows.len());
        for &row in rows {
            self.batch.require_text(row, &|each| each == column.column)?;
            let text = self.batch.fields.find(row, column).text();
            let value = KeyValue::text(decode(&text).into_owned());
            if question.is_numeric && value.number.is_none() && !text.trim_ascii().is_empty() {
                let name = self.batch.schema.name_of(column);
                let way_out = Computed::named(&name).map(|computed| format!("; {} works it out", computed.key()));
                let detail =
                    format!("{name} is {}, which is in no range{}", excerpt(&text), way_out.unwrap_or_default());
                self.non_numbers.push((row, detail));
            }
            values.push(value);
        }
        Ok(values)
    }

    /// For a column that has the name of a computed key.
    fn stored_and_computed(
        &mut self,
        column: &Locator,
        computed: Computed,
        question: Question,
        rows: &[usize],
    ) -> Result<Vec<KeyValue>> {
        let stored = self.stored(column, question, rows)?;
        let found = self.computer.values(computed, question.ceiling, rows)?;
        let settle = |(&row, (stored, found))| {
            namesake::settle(computed, question, stored, found).map_err(|error| error.at(self.batch.place(row)))
        };
        rows.iter().zip(stored.into_iter().zip(found)).map(settle).collect()
    }
}
