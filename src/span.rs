//! The one kind of range that options take, and its one parser.

use std::{
    fmt,
    ops::{Bound, RangeBounds},
    str::FromStr,
};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use crate::error::Error;

/// A range that includes both its ends, either of which may be open.
///
/// It parses from, and prints as, `A..B`, `A..`, `..B` or one value. From Python it may also be a number or a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span<T> {
    /// The lowest value, if there is a limit.
    pub low: Option<T>,
    /// The highest value, if there is a limit.
    pub high: Option<T>,
}

/// What a [`Span`] is a range of.
pub trait End: Copy + Ord + fmt::Display + FromStr {
    /// What to write, for a message about text that is no such range.
    const HINT: &'static str;

    /// The value that is `steps` above this one, or as near as can be.
    fn step(self, steps: i8) -> Self;

    /// The range that a word stands for.
    fn band(_name: &str) -> Option<Span<Self>> {
        None
    }
}

impl<T: End> Span<T> {
    /// Whether the range includes this value.
    pub fn contains(&self, value: T) -> bool {
        self.low.is_none_or(|low| low <= value) && self.high.is_none_or(|high| value <= high)
    }

    /// Whether its ends are the wrong way round.
    pub fn is_empty(&self) -> bool {
        self.low.zip(self.high).is_some_and(|(low, high)| low > high)
    }

    /// The same values as one of Rust's ranges.
    pub fn of(range: impl RangeBounds<T>) -> Span<T> {
        let end = |bound: Bound<&T>, inward: i8| match bound {
            Bound::Included(&end) => Some(end),
            Bound::Excluded(&end) => Some(end.step(inward)),
            Bound::Unbounded => None,
        };
        Span { low: end(range.start_bound(), 1), high: end(range.end_bound(), -1) }
    }
}

macro_rules! whole_numbers {
    ($($number:ty),*) => {$(
        impl End for $number {
            const HINT: &'static str = "a whole number, or a range such as 2..30, 2.. or ..30";

            fn step(self, steps: i8) -> $number {
                self.saturating_add_signed(steps.into())
            }
        }
    )*};
}
whole_numbers!(u8, u64, usize);

impl<T: End> FromStr for Span<T> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Span<T>, Error> {
        let unreadable = || Error::usage(format_args!("{text:?} is not {}", T::HINT));
        // A band stands for its lowest value at the low end, and for its highest at the high end.
        let end = |end: &str| match (end.trim(), T::band(end.trim())) {
            (_, Some(band)) => Ok(band),
            ("", _) if text.contains("..") => Ok(Span { low: None, high: None }),
            (value, _) => value.parse().map(|end| Span { low: Some(end), high: Some(end) }).map_err(|_| unreadable()),
        };
        let (low, high) = text.split_once("..").unwrap_or((text, text));
        let span = Span { low: end(low)?.low, high: end(high)?.high };
        if span.is_empty() {
            return Err(Error::usage(format_args!("the range {text} is empty; put the lower end first")));
        }
        Ok(span)
    }
}

impl<T: End> fmt::Display for Span<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |end: Option<T>| end.map(|end| end.to_string()).unwrap_or_default();
        match self.low {
            Some(only) if self.high == self.low => write!(f, "{only}"),
            _ => write!(f, "{}..{}", text(self.low), text(self.high)),
        }
    }
}

impl<T: End> Serialize for Span<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de, T: End> Deserialize<'de> for Span<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Span<T>, D::Error> {
        text_of_range(&Value::deserialize(deserializer)?).parse().map_err(de::Error::custom)
    }
}

/// A value, or a pair of them, as the command line would have it.
fn text_of_range(value: &Value) -> String {
    match value {
        Value::Array(ends) if ends.len() == 2 => format!("{}..{}", text_of_range(&ends[0]), text_of_range(&ends[1])),
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn every_way_to_write_a_range_means_the_same() {
        let cases = [
            ("3..7", json!([3, 7]), Span::of(3..8)),
            ("3..", json!([3, null]), Span::of(3..)),
            ("..7", json!([null, "7"]), Span::of(..=7)),
            ("5", json!(5), Span::of(5..=5_u64)),
        ];
        for (text, value, span) in cases {
            assert_eq!(text.parse::<Span<u64>>().unwrap(), span);
            assert_eq!(Span::deserialize(value).ok(), Some(span));
            assert_eq!(span.to_string(), text);
        }
    }

    #[test]
    fn bad_ranges_are_refused() {
        for text in ["", "7..3", "a", "1..2..3", "-1", "1.5"] {
            assert!(text.parse::<Span<u64>>().is_err(), "{text}");
        }
    }
}
