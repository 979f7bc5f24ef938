//! Conditions on keys.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use super::{
    Computed, Key, Meaning,
    computed::ceiling_below,
    properties::Question,
    value::{KeyValue, number},
};
use crate::{
    as_text::serde_as_text,
    error::{Error, Result},
    rate::{Rating, Technique},
    solver::Status,
    span::{End, Span},
};

/// Above this, different whole numbers may be the same `f64`.
const EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// A condition on a [`Key`]: `KEY=VALUE`, or `KEY=A..B`, which includes both ends and may lack either.
///
/// ```
/// use sudolane::commands::Filter;
///
/// assert!("rating=2.6..4.4".parse::<Filter>().is_ok());
/// assert!("rating".parse::<Filter>().is_err());
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Filter {
    pub(super) key: Key,
    value: String,
}

/// What a filter's value means for its key in one file.
pub(super) enum Condition {
    Within(RangeInclusive<f64>),
    Text(String),
}

impl Condition {
    pub fn holds_for(&self, value: &KeyValue) -> bool {
        match self {
            Condition::Within(range) => value.number.is_some_and(|number| range.contains(&number)),
            Condition::Text(text) => value.to_string().trim() == text,
        }
    }
}

impl FromStr for Filter {
    type Err = Error;

    fn from_str(text: &str) -> Result<Filter, Error> {
        let Some((key, value)) = text.split_once('=').filter(|(key, _)| !key.ends_with(['<', '>', '!'])) else {
            return Err(Error::usage(format_args!("{text:?} is neither KEY=VALUE nor KEY=A..B")));
        };
        let filter = Filter { key: key.into(), value: value.to_owned() };
        if filter.range().is_some_and(|range| range.is_empty()) {
            return Err(Error::usage(format_args!("the range in {text:?} is empty; put the lower end first")));
        }
        Ok(filter)
    }
}

impl Filter {
    /// The numbers that pass, if the value is a number or a range of them.
    fn range(&self) -> Option<RangeInclusive<f64>> {
        let Some((low, high)) = self.value.split_once("..") else {
            return number(&self.value).filter(|number| number.abs() < EXACT).map(|number| number..=number);
        };
        let end = |end: &str, open: f64| if end.is_empty() { Some(open) } else { number(end) };
        Some(end(low, f64::MIN)?..=end(high, f64::MAX)?)
    }

    /// The same for ratings, where an end may also be a band.
    fn ratings(&self) -> Option<RangeInclusive<f64>> {
        let of_span = |span: Span<Rating>| span.low.map_or(f64::MIN, f64::from)..=span.high.map_or(f64::MAX, f64::from);
        self.range().or_else(|| self.value.parse().ok().map(of_span))
    }

    /// The condition, and what it needs to know. A value that no row could have for a computed key is an error, since
    /// an empty result would hide the slip.
    pub(super) fn settle(&self, meaning: &Meaning) -> Result<(Condition, Question)> {
        let refusal = |takes: &str| Error::usage(format_args!("in {self}, the key takes {takes}"));
        let (value, mut ceiling) = (self.value.trim(), Rating::UNSOLVED);
        let condition = match meaning.property.computed().filter(|_| meaning.bins.is_none()) {
            None => self.range().map_or_else(|| Condition::Text(value.to_owned()), Condition::Within),
            Some(_) if value.is_empty() => {
                ceiling = Rating::default();
                Condition::Text(String::new())
            }
            Some(Computed::Technique) => {
                let technique: Technique = value.parse()?;
                ceiling = technique.ceiling();
                Condition::Text(technique.name().to_owned())
            }
            Some(Computed::Status) => {
                let computed = [Status::Unique, Status::Multiple, Status::Unsolvable, Status::Malformed];
                let statuses = if meaning.property.is_stored() { &Status::ALL[..] } else { &computed };
                let names: Vec<_> = statuses.iter().map(|status| status.name()).collect();
                if !names.contains(&value) {
                    return Err(refusal(&format!("{}; column.status takes any text", names.join(", "))));
                }
                Condition::Text(value.to_owned())
            }
            Some(Computed::Rating) => {
                let range = self.ratings().ok_or_else(|| refusal(Rating::HINT))?;
                ceiling = ceiling_below(if *range.end() == f64::MAX { *range.start() } else { range.end().next_up() });
                Condition::Within(range)
            }
            Some(_) => Condition::Within(self.range().ok_or_else(|| refusal("a number, or a range such as 3..5"))?),
        };
        let is_numeric = matches!(condition, Condition::Within(_));
        Ok((condition, Question { is_numeric, ceiling }))
    }
}

serde_as_text!(Filter);

impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.key, self.value)
    }
}
