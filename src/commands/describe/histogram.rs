//! The number of rows for each value of a key.

use std::{cmp::Reverse, collections::BTreeMap, iter};

use serde::{Serialize, Serializer};
use serde_json::json;

use crate::{
    commands::keys::{Bins, KeyValue},
    text::plural,
};

/// More values than this are grouped for the eye.
const MAX_BARS: usize = 50;

#[derive(Clone, Debug)]
pub(super) struct Histogram {
    pub name: String,
    pub counts: BTreeMap<KeyValue, u64>,
}

impl Histogram {
    pub fn new(name: &str) -> Histogram {
        Histogram { name: name.to_owned(), counts: BTreeMap::new() }
    }

    /// A bin is shown even if it stays empty.
    pub fn add(&mut self, values: Vec<KeyValue>, bins: Option<Bins>) {
        let empty = bins.iter().flat_map(Bins::all).map(|bin| (bin.clone(), 0));
        for (value, count) in empty.chain(values.into_iter().map(|value| (value, 1))) {
            *self.counts.entry(value).or_default() += count;
        }
    }

    pub fn has_values(&self) -> bool {
        self.counts.keys().any(|value| !value.is_missing())
    }

    /// Each value in order, with its number of rows. `None` stands for the rows that have no value.
    pub fn entries(&self) -> impl Iterator<Item = (Option<String>, u64)> {
        self.counts.iter().map(|(value, &count)| ((!value.is_missing()).then(|| value.to_string()), count))
    }

    /// The name and the count of each bar. Many numbers are cut into round bins, and of many texts the commonest stay.
    pub fn bars(&self) -> Vec<(String, u64)> {
        let binned = self.round_bins();
        let unbinned = self.counts.iter().filter(|(value, _)| binned.is_empty() || !value.is_number());
        let mut counts: Vec<_> = binned.iter().chain(unbinned).map(|(value, &count)| (value, count)).collect();
        let mut others = None;
        if counts.len() > MAX_BARS + binned.len() {
            counts[binned.len()..].sort_by_key(|each| Reverse(each.1));
            let rest = counts.split_off(MAX_BARS + binned.len() - 1);
            others = Some((format!("({})", plural(rest.len() as u64, "other")), rest.iter().map(|each| each.1).sum()));
        }
        let name = |value: &KeyValue| if value.is_missing() { "(none)".to_owned() } else { value.to_string() };
        counts.into_iter().map(|(value, count)| (name(value), count)).chain(others).collect()
    }

    /// The counts of the numbers in round bins, if they are too many for a bar each.
    fn round_bins(&self) -> BTreeMap<KeyValue, u64> {
        let numbers = || self.counts.iter().filter(|(value, _)| value.is_number());
        let ends = numbers().next().zip(numbers().next_back()).filter(|_| numbers().count() > MAX_BARS);
        let Some(edges) = ends.and_then(|(least, most)| round_edges(least.0.number?, most.0.number?)) else {
            return BTreeMap::new();
        };
        let bins = Bins::new(&edges);
        let mut binned: BTreeMap<_, _> = bins.all().iter().map(|bin| (bin.clone(), 0)).collect();
        for (value, count) in numbers() {
            *binned.entry(bins.of(value)).or_default() += count;
        }
        // An open bin of the key's own follows, so the last of these is closed.
        if let Some(open) = self.counts.keys().find(|value| value.is_open_bin())
            && let Some((last, count)) = binned.pop_last()
        {
            binned.insert(last.closed_at(open), count);
        }
        binned
    }
}

/// A list of objects like `{"value": "4.5", "rows": 12}`.
impl Serialize for Histogram {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.entries().map(|(value, rows)| json!({ "value": value, "rows": rows })))
    }
}

/// Edges of 1, 2, 5, 10 and so on for numbers that span powers of ten, as efforts do, and otherwise equal steps of
/// such a size. There are none for numbers so large that they must be names, such as grids.
fn round_edges(least: f64, most: f64) -> Option<Vec<f64>> {
    // Whole numbers over a power of ten are the nearest to what they print as.
    let rounds = || (0..15).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
    let edges: Vec<f64> = if least >= 0.0 && most >= 50.0 * least.max(1.0) {
        rounds().skip_while(|&edge| edge <= least).take_while(|&edge| edge <= most).collect()
    } else {
        let step = rounds().find(|step| (most - least) * 1e6 / step <= 20.0)?;
        let steps = iter::successors(Some((least * 1e6 / step).floor() + 1.0), |count| Some(count + 1.0));
        steps.map(|count| count * step / 1e6).take(20).take_while(|&edge| edge <= most).collect()
    };
    (!edges.is_empty() && edges.is_sorted_by(|low, high| low < high) && most < 1e15).then_some(edges)
}
