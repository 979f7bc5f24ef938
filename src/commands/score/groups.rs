//! The marks for each value of a column.

use std::collections::HashMap;

use crate::{
    error::{Error, Result},
    mark::Marks,
    text::{decode, thousands},
};

/// A column with more values than this names rows, and does not group them.
const MAX_GROUPS: usize = 100_000;

/// Without a column, all rows have the empty value.
#[derive(Default)]
pub(super) struct Groups(HashMap<Vec<u8>, Marks>);

impl Groups {
    pub fn of(&mut self, value: &[u8]) -> &mut Marks {
        if !self.0.contains_key(value) {
            self.0.insert(value.to_vec(), Marks::default());
        }
        self.0.get_mut(value).expect("it is there by now")
    }

    pub fn absorb(&mut self, more: Groups) -> Result<()> {
        more.0.into_iter().for_each(|(value, marks)| *self.0.entry(value).or_default() += marks);
        if self.0.len() > MAX_GROUPS {
            let most = thousands(MAX_GROUPS as u64);
            return Err(Error::usage(format_args!("the column to group by has more than {most} values")).see("by"));
        }
        Ok(())
    }

    /// Numbers in order, then text.
    pub fn into_sorted(self) -> Vec<(String, Marks)> {
        let mut groups: Vec<_> = self.0.into_iter().map(|(value, marks)| (number(&value), value, marks)).collect();
        groups.sort_by(|a, b| a.0.total_cmp(&b.0).then_with(|| a.1.cmp(&b.1)));
        groups.into_iter().map(|(_, value, marks)| (decode(&value).into_owned(), marks)).collect()
    }
}

/// Infinite for text. `7.5+` is a rating.
fn number(value: &[u8]) -> f64 {
    decode(value).trim_end_matches('+').parse().unwrap_or(f64::INFINITY)
}
