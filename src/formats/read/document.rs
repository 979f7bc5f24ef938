//! The rows of a JSON document of any size.

use std::{borrow::Cow, sync::Arc};

use super::{Context, Feed, MAX_PART_BYTES, found::Walk};
use crate::{
    error::{Error, Result},
    formats::{
        open::Text,
        syntax::{
            document::{DocumentScanner, Next, WOULD_LOSE},
            records::MAX_RECORD_BYTES,
        },
    },
};

pub(super) fn hand_out(feed: &mut Feed<'_>, text: Text<'_>, context: Arc<Context>) -> Result<()> {
    let (mut scanner, name) =
        (DocumentScanner::new(context.dialect.has_containers, context.schema.notation), text.name.clone());
    let is_empty = context.schema.is_empty();
    let mut walk = Walk::new(feed, text, context);
    loop {
        let (known, has_ended) = (walk.text.known(), walk.text.has_ended);
        match scanner.step(known, has_ended || known.len() >= MAX_RECORD_BYTES) {
            Next::Pass(count) => walk.pass(count),
            Next::Row(count) => {
                let keyed = match scanner.with_key(&known[..count]) {
                    Cow::Owned(row) => Some(row),
                    Cow::Borrowed(_) => None,
                };
                walk.take(count, keyed.as_deref())?
            }
            Next::NeedsMore if !has_ended => walk.text.read_more(MAX_PART_BYTES)?,
            Next::NeedsMore if scanner.is_at_top() => break,
            Next::NeedsMore => return Err(walk.fail("the JSON document is truncated")),
            Next::Refusal(WOULD_LOSE) => return Err(walk.fail(WOULD_LOSE).see("input_format text")),
            Next::Refusal(cause) => return Err(walk.fail(cause)),
        }
    }
    if walk.finish()? == 0 && !is_empty {
        Err(Error::input(name, "there is no puzzle in this JSON document"))
    } else {
        Ok(())
    }
}
