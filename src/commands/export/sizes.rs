//! How large the splits are to be.

use std::{collections::BTreeMap, fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::split::Split;
use crate::error::Error;

/// Shares that are written in decimals need not add up exactly.
const SLACK: f64 = 1e-6;

/// The sizes of some splits: shares, as in `train=0.8,validation=0.1,test=0.1`, or counts, as in `train=1000,test=200`.
///
/// They are counts if any is above 1. Training has the rest, unless it is named.
#[derive(Clone, Debug, PartialEq)]
pub struct Sizes(BTreeMap<Split, f64>);

impl Sizes {
    pub(super) fn test_share(share: f64) -> Sizes {
        Sizes(BTreeMap::from([(Split::TEST, share)]))
    }

    pub(super) fn none() -> Sizes {
        Sizes(BTreeMap::new())
    }

    pub(super) fn are_counts(&self) -> bool {
        self.0.values().any(|&size| size > 1.0)
    }

    /// The number of puzzles, if one was given.
    pub(super) fn count(&self, split: &Split) -> Option<u64> {
        self.0.get(split).filter(|_| self.are_counts()).map(|&count| count as u64)
    }

    /// The share of a split that is held out. It is 0 where sizes are counts.
    pub(super) fn share(&self, split: &Split) -> f64 {
        self.0.get(split).copied().filter(|_| !self.are_counts()).unwrap_or(0.0)
    }

    /// Whether a split is to have any rows.
    pub(super) fn wants(&self, split: &Split) -> bool {
        match self.0.get(split) {
            Some(&size) => size > 0.0,
            None => *split == Split::TRAIN && self.share(&Split::TEST) + self.share(&Split::VALIDATION) < 1.0 - SLACK,
        }
    }

    fn new<'a>(named: impl Iterator<Item = (&'a str, Option<f64>)>) -> Result<Sizes, String> {
        let mut sizes = Sizes::none();
        for (name, size) in named {
            let split = Split::USUAL.into_iter().find(|split| split.name() == name);
            let split = split.ok_or(format!("there is no split {name:?}; choose from train, validation, test"))?;
            let size = size.filter(|size| size.is_finite() && *size >= 0.0);
            let size = size.ok_or(format!("{name} needs a fraction or a count, as in {name}=0.1 or {name}=200"))?;
            if sizes.0.insert(split, size).is_some() {
                return Err(format!("{name} is named twice"));
            }
        }
        let sum: f64 = sizes.0.values().sum();
        let fault = match sizes.are_counts() {
            true if sizes.0.values().any(|size| size.fract() != 0.0) => "give only fractions up to 1, or only counts",
            false if sizes.0.contains_key(&Split::TRAIN) && (sum - 1.0).abs() > SLACK => {
                "the fractions must add up to 1"
            }
            false if sum > 1.0 + SLACK => "the fractions add up to more than 1",
            _ => return Ok(sizes),
        };
        Err(fault.to_owned())
    }
}

impl FromStr for Sizes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Sizes, Error> {
        let parts = text.split(',').map(|part| part.split_once('=').unwrap_or((part, "")));
        Sizes::new(parts.map(|(name, size)| (name.trim(), size.trim().parse().ok()))).map_err(Error::usage)
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<_> = self.0.iter().map(|(split, size)| format!("{}={size}", split.name())).collect();
        f.write_str(&parts.join(","))
    }
}

impl Serialize for Sizes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// From its text, or from a map of names to sizes.
impl<'de> Deserialize<'de> for Sizes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Sizes, D::Error> {
        match serde_json::Value::deserialize(deserializer)? {
            serde_json::Value::String(text) => text.parse().map_err(de::Error::custom),
            serde_json::Value::Object(sizes) => {
                Sizes::new(sizes.iter().map(|(name, size)| (name.as_str(), size.as_f64()))).map_err(de::Error::custom)
            }
            _ => Err(de::Error::custom("a split is like train=0.8,test=0.2, or a map of such names and sizes")),
        }
    }
}
