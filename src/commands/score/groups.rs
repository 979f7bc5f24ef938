//! The marks for each value of a key.

use std::collections::HashMap;

use super::attempts::Attempts;
use crate::{
    commands::keys::KeyValue,
    error::{Error, Result},
    mark::Marks,
    text::thousands,
};

/// A key with more values than this names rows, and does not group them.
const MAX_GROUPS: usize = 100_000;

#[derive(Clone, Debug, Default)]
pub(super) struct Group {
    pub marks: Marks,
    pub attempts: Attempts,
}

impl Group {
    /// Adds the sum of the marks of one puzzle's predictions.
    pub fn add_puzzle(&mut self, marks: Marks) {
        self.marks += marks;
        self.attempts.add_puzzle(marks.scored(), marks.valid_count());
    }

    pub fn absorb(&mut self, more: &Group) {
        self.marks += more.marks;
        self.attempts.absorb(&more.attempts);
    }
}

/// Without a key, all rows have the missing value.
#[derive(Default)]
pub(super) struct Groups(HashMap<KeyValue, Group>);

impl Groups {
    pub fn of(&mut self, value: KeyValue) -> &mut Group {
        self.0.entry(value.trimmed()).or_default()
    }

    pub fn absorb(&mut self, more: Groups) -> Result<()> {
        more.0.into_iter().for_each(|(value, group)| self.0.entry(value).or_default().absorb(&group));
        if self.0.len() > MAX_GROUPS {
            let most = thousands(MAX_GROUPS as u64);
            let cause = format!("the key to group by has more than {most} values; cut it into bins, or mark each row");
            return Err(Error::usage(cause).see("per_row"));
        }
        Ok(())
    }

    /// Numbers and bins in order, then text, of which the empty one is first.
    pub fn into_sorted(self) -> Vec<(String, Group)> {
        let mut groups: Vec<_> = self.0.into_iter().collect();
        let rank = |value: &KeyValue| (value.number.is_none(), !value.is_missing());
        groups.sort_by(|a, b| rank(&a.0).cmp(&rank(&b.0)).then_with(|| a.0.cmp(&b.0)));
        groups.into_iter().map(|(value, group)| (value.to_string(), group)).collect()
    }
}
