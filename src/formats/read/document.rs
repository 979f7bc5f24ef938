//! The rows of a JSON document of any size.

use std::sync::Arc;

use super::{Context, Feed, MAX_PART_BYTES, found::Walk};
use crate::{
    error::{Error, Result},
    formats::{
        open::Text,
        syntax::{
            document::{Scanner, Step, WOULD_LOSE},
            records::MAX_RECORD_BYTES,
        },
    },
};

pub(super) fn hand_out(feed: &mut Feed<'_>, text: Text<'_>, context: Arc<Context>) -> Result<()> {
    let (mut scanner, name) =
        (Scanner::new(context.dialect.has_containers, context.schema.notation), text.name.clone());
    let is_empty = context.schema.is_empty();
    let mut walk = Walk::new(feed, text, context);
    loop {
        let (known, has_ended) = (walk.text.known(), walk.text.has_ended);
        match scanner.step(known, has_ended || known.len() >= MAX_RECORD_BYTES) {
            Step::Pass(count) => walk.pass(count),
            Step::Row(count) => walk.take(count, None)?,
            Step::NeedsMore if !has_ended => walk.text.read_more(MAX_PART_BYTES)?,
            Step::NeedsMore if scanner.is_at_top() => break,
            Step::NeedsMore => return Err(walk.fail("the JSON document is truncated")),
            Step::Refusal(WOULD_LOSE) => return Err(walk.fail(WOULD_LOSE).see("input_format text")),
            Step::Refusal(cause) => return Err(walk.fail(cause)),
        }
    }
    if walk.finish()? == 0 && !is_empty {
        Err(Error::input(name, "there is no puzzle in this JSON document"))
    } else {
        Ok(())
    }
}
