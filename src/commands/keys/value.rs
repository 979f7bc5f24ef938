//! What a row has for a key.

use std::{
    borrow::Cow,
    cmp::Ordering,
    fmt,
    hash::{Hash, Hasher},
};

/// What a row has for a key. Numbers and bins sort by size, then comes text, and a missing value is last.
#[derive(Clone, Debug)]
pub(crate) struct KeyValue {
    /// For a bin, its lower edge.
    pub number: Option<f64>,
    /// It is empty for a count, which saves making it for each row.
    text: Cow<'static, str>,
}

impl KeyValue {
    pub const MISSING: KeyValue = KeyValue { number: None, text: Cow::Borrowed("") };

    pub fn count(count: u64) -> KeyValue {
        KeyValue { number: Some(count as f64), ..KeyValue::MISSING }
    }

    /// Text, which may spell a number.
    pub fn text(text: impl Into<Cow<'static, str>>) -> KeyValue {
        let text = text.into();
        KeyValue { number: number(&text), text }
    }

    /// The bin of all numbers from `edge` on.
    pub(super) fn at_least(edge: f64) -> KeyValue {
        KeyValue { number: Some(edge), text: format!(">={edge}").into() }
    }

    /// This open bin, cut short where `next` begins.
    pub fn closed_at(&self, next: &KeyValue) -> KeyValue {
        KeyValue::between(self.number.unwrap_or_default(), next.number.unwrap_or_default())
    }

    fn between(low: f64, high: f64) -> KeyValue {
        KeyValue { number: Some(low), text: format!("{low}..<{high}").into() }
    }

    pub fn is_open_bin(&self) -> bool {
        self.number.is_some() && self.text.starts_with(">=")
    }

    /// Whether it is a number, or a bin that is closed above.
    pub fn is_number(&self) -> bool {
        self.number.is_some() && !self.is_open_bin()
    }

    pub fn trimmed(self) -> KeyValue {
        let text = self.text.trim_ascii();
        if text.len() < self.text.len() { KeyValue::text(text.to_owned()) } else { self }
    }

    pub fn is_missing(&self) -> bool {
        self.number.is_none() && self.text.is_empty()
    }
}

pub(super) fn number(text: &str) -> Option<f64> {
    // Adding zero turns -0 into 0.
    text.trim().parse::<f64>().ok().filter(|number| number.is_finite()).map(|number| number + 0.0)
}

impl fmt::Display for KeyValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.number.filter(|_| self.text.is_empty()) {
            Some(count) => count.fmt(f),
            None => f.pad(&self.text),
        }
    }
}

impl Ord for KeyValue {
    fn cmp(&self, other: &KeyValue) -> Ordering {
        let [own, others] = [self, other].map(|value| value.number.unwrap_or(f64::INFINITY));
        // Not by `memcmp`, which can take over 100 ns on the dangling pointer of an empty text.
        let by_text = || self.text.bytes().cmp(other.text.bytes());
        own.total_cmp(&others).then(self.is_missing().cmp(&other.is_missing())).then_with(by_text)
    }
}

impl PartialOrd for KeyValue {
    fn partial_cmp(&self, other: &KeyValue) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for KeyValue {
    fn eq(&self, other: &KeyValue) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for KeyValue {}

impl Hash for KeyValue {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.number.map(f64::to_bits), &self.text).hash(state);
    }
}

/// Ranges that cover all numbers. Each includes its lower edge.
pub(crate) struct Bins(Vec<KeyValue>);

impl Bins {
    /// There must be at least one edge, and they must rise.
    pub fn new(edges: &[f64]) -> Bins {
        let (first, last) = (edges[0], edges[edges.len() - 1]);
        let inner = edges.windows(2).map(|pair| KeyValue::between(pair[0], pair[1]));
        let below = KeyValue { number: Some(f64::NEG_INFINITY), text: format!("<{first}").into() };
        Bins([below].into_iter().chain(inner).chain([KeyValue::at_least(last)]).collect())
    }

    pub(super) fn parse(edges: &str) -> Option<Bins> {
        let edges: Vec<f64> = edges.split(',').map(number).collect::<Option<_>>()?;
        edges.is_sorted_by(|low, high| low < high).then(|| Bins::new(&edges))
    }

    pub fn all(&self) -> &[KeyValue] {
        &self.0
    }

    pub(super) fn top_edge(&self) -> f64 {
        self.0.last().and_then(|bin| bin.number).expect("there is an edge")
    }

    /// What is no number is in no bin.
    pub fn of(&self, value: &KeyValue) -> KeyValue {
        let bins_from_below = self.0.partition_point(|bin| bin.number <= value.number);
        bins_from_below.checked_sub(1).map_or(KeyValue::MISSING, |bin| self.0[bin].clone())
    }
}
