//! The marks for each value of a key.

use std::collections::HashMap;

use super::attempts::Attempts;
use crate::{
    commands::keys::KeyValue,
    error::{Error, Result},
    text::thousands,
};

/// A key with more values than this names rows, and does not group them.
const MAX_GROUPS: usize = 100_000;

/// Without a key, all rows have the missing value.
#[derive(Default)]
pub(super) struct Groups(HashMap<KeyValue, Attempts>);

impl Groups {
    pub fn of(&mut self, value: KeyValue) -> &mut Attempts {
        self.0.entry(value.trimmed()).or_default()
    }

    pub fn absorb(&mut self, more: Groups) -> Result<()> {
        for (value, group) in more.0 {
            self.0.entry(value).or_default().absorb(&group);
        }
        if self.0.len() > MAX_GROUPS {
            let most = thousands(MAX_GROUPS as u64);
            let cause = format!("the key to group by has more than {most} values; cut it into bins, or mark each row");
            return Err(Error::usage(cause).see("per_row"));
        }
        Ok(())
    }

    /// Numbers and bins in order, then text, of which the empty one is first.
    pub fn into_sorted(self) -> Vec<(String, Attempts)> {
        let mut groups: Vec<_> = self.0.into_iter().collect();
        let rank = |value: &KeyValue| (value.number.is_none(), !value.is_missing());
        groups.sort_by(|a, b| rank(&a.0).cmp(&rank(&b.0)).then_with(|| a.0.cmp(&b.0)));
        groups.into_iter().map(|(value, group)| (value.to_string(), group)).collect()
    }
}
