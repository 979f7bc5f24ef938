//! The ids by which batch results name their requests.

use super::predictions::{Key, key_of};
use crate::table::{Batch, Schema};

/// Where a batch result has a `custom_id`, its `id` is the provider's own. Gemini's has a `key`.
const NAMES: [&str; 3] = ["custom_id", "id", "key"];

#[derive(Clone, Copy)]
pub(super) struct Id {
    pub key: Key,
    /// The number that ends it, as in `request-12`.
    number: Option<u64>,
}

pub(super) fn id_column(schema: &Schema) -> Option<usize> {
    NAMES.iter().find_map(|wanted| schema.names.iter().position(|name| name.eq_ignore_ascii_case(wanted.as_bytes())))
}

impl Id {
    /// The number 7 and the text "7" are one id, since a `custom_id` must be text.
    pub fn of(batch: &Batch, row: usize, column: usize) -> Id {
        let text = batch.fields.get(row, column).text();
        let text = text.trim_ascii();
        let digits = text.rsplit(|byte| !byte.is_ascii_digit()).next().unwrap_or_default();
        Id { key: key_of(text), number: str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok()) }
    }
}

/// Whether ids that name no row at least look like those of rows in order.
pub(super) fn count_up(ids: &[Id]) -> bool {
    ids.windows(2).all(|pair| pair[0].number.is_some() && pair[0].number < pair[1].number)
}
