//! Conditions on keys.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use super::{
    Key,
    value::{KeyValue, number},
};
use crate::Error;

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
    pub(super) value: String,
    /// The numbers that pass, if the value is a number or a range of them.
    pub(super) range: Option<RangeInclusive<f64>>,
}

impl FromStr for Filter {
    type Err = Error;

    fn from_str(text: &str) -> Result<Filter, Error> {
        let Some((key, value)) = text.split_once('=').filter(|(key, _)| !key.ends_with(['<', '>', '!'])) else {
            return Err(Error::usage(format_args!("{text:?} is neither KEY=VALUE nor KEY=A..B")));
        };
        // `7.5+` stands for all from there on.
        let low = |end: &str| if end.is_empty() { Some(f64::MIN) } else { number(end.trim_end_matches('+')) };
        let high = |end: &str| match end.strip_suffix('+') {
            Some(floor) => number(floor).and(Some(f64::MAX)),
            None => end.is_empty().then_some(f64::MAX).or(number(end)),
        };
        let (first, last) = value.split_once("..").unwrap_or((value, value));
        let range = low(first).zip(high(last)).map(|(low, high)| low..=high);
        if range.as_ref().is_some_and(RangeInclusive::is_empty) {
            return Err(Error::usage(format_args!("the range in {text:?} is empty; put the lower end first")));
        }
        let range = range.filter(|range| first != value || range.start().abs() < EXACT);
        Ok(Filter { key: key.into(), value: value.to_owned(), range })
    }
}

impl Filter {
    pub(super) fn passes(&self, value: &KeyValue) -> bool {
        match &self.range {
            Some(range) => value.number.is_some_and(|number| range.contains(&number)),
            None => value.to_string().trim() == self.value.trim(),
        }
    }
}

crate::as_text::serde_as_text!(Filter);

impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.key, self.value)
    }
}
