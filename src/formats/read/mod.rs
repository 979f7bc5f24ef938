//! From a text to parts, and from a part to its batch.
//!
//! Where a record ends with a line, the reader thread hands out bare blocks of bytes, and workers cut them in a
//! [`relay`]. In a JSON document and in free text, the reader thread finds the rows, and workers parse them.

mod document;
mod feed;
mod footer;
mod found;
mod free_text;
mod grids;
mod likeness;
mod lines;
mod relay;
mod rows;
mod stacking;

use std::sync::Arc;

pub(super) use feed::Feed;
#[cfg(feature = "parquet")]
pub(super) use rows::PuzzleReader;

use super::{Reading, open::Text, syntax::Dialect};
use crate::{
    error::Result,
    table::{Layout, Schema},
};

/// Small enough that a part, its grids and its results stay near the core.
const MAX_PART_BYTES: usize = 256 << 10;

/// What every part of one text knows.
struct Context {
    schema: Arc<Schema>,
    dialect: Dialect,
    reading: Arc<Reading>,
}

pub(super) fn hand_out(feed: &mut Feed<'_>, text: Text<'_>, mut dialect: Dialect) -> Result<()> {
    dialect.schema.file = text.name.clone();
    let schema = feed.register(dialect.schema.clone());
    let context = Arc::new(Context { schema, dialect, reading: Arc::clone(&feed.reading) });
    match context.schema.layout {
        Layout::JsonDocument => document::hand_out(feed, text, context),
        Layout::Text => free_text::hand_out(feed, text, context),
        Layout::Grids => relay::hand_out(feed, text, context, grids::read),
        _ => relay::hand_out(feed, text, context, lines::read),
    }
}
