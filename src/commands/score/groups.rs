//! The marks for each value of a column.

use std::collections::HashMap;

use super::attempts::Attempts;
use crate::{
    error::{Error, Result},
    mark::Marks,
    text::{decode, thousands},
};

/// A column with more values than this names rows, and does not group them.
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

/// Without a column, all rows have the empty value.
#[derive(Default)]
pub(super) struct Groups(HashMap<Vec<u8>, Group>);

impl Groups {
    pub fn of(&mut self, value: &[u8]) -> &mut Group {
        if !self.0.contains_key(value) {
            self.0.insert(value.to_vec(), Group::default());
        }
        self.0.get_mut(value).expect("it is there by now")
    }

    pub fn absorb(&mut self, more: Groups) -> Result<()> {
        more.0.into_iter().for_each(|(value, group)| self.0.entry(value).or_default().absorb(&group));
        if self.0.len() > MAX_GROUPS {
            let most = thousands(MAX_GROUPS as u64);
            return Err(Error::usage(format_args!("the column to group by has more than {most} values")).see("by"));
        }
        Ok(())
    }

    /// Numbers in order, then text.
    pub fn into_sorted(self) -> Vec<(String, Group)> {
        let mut groups: Vec<_> = self.0.into_iter().map(|(value, group)| (number(&value), value, group)).collect();
        groups.sort_by(|a, b| a.0.total_cmp(&b.0).then_with(|| a.1.cmp(&b.1)));
        groups.into_iter().map(|(_, value, group)| (decode(&value).into_owned(), group)).collect()
    }
}

/// Infinite for text. `7.5+` is a rating.
fn number(value: &[u8]) -> f64 {
    decode(value).trim_end_matches('+').parse().unwrap_or(f64::INFINITY)
}
