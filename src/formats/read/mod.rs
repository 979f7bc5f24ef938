//! From a text to parts, and from a part to its batch.
//!
//! Where a record ends with a line, the reader thread hands out bare blocks of bytes, and workers cut them in a
//! [`relay`]. In a JSON document and in free text, the reader thread finds the rows, and workers parse them.

mod columnar;
mod document;
mod feed;
mod footer;
mod found;
mod free_text;
mod grids;
mod labels;
mod likeness;
mod lines;
mod relay;
mod rows;
mod stacking;
mod strips;

use std::sync::{Arc, atomic::AtomicUsize};

pub(super) use feed::Feed;
#[cfg(feature = "parquet")]
pub(super) use rows::PuzzleReader;

use super::{Reading, open::Text, sniff, syntax::Dialect};
use crate::{
    error::Result,
    table::{InputLayout, Schema},
};

/// Small enough that a part, its grids and its results stay near the core.
const MAX_PART_BYTES: usize = 256 << 10;

/// What every part of one text knows.
struct Context {
    schema: Arc<Schema>,
    dialect: Dialect,
    reading: Arc<Reading>,
    /// Whether the text may pause, so that what it has sent should be answered first.
    is_live: bool,
    /// The size of the record that the latest block has left unfinished.
    unfinished_bytes: AtomicUsize,
}

pub(super) fn hand_out(feed: &mut Feed<'_>, mut text: Text<'_>, mut dialect: Dialect) -> Result<()> {
    if dialect.may_have_columns {
        text = text.spooled()?;
        dialect = match columnar::as_json_lines(&text, dialect.schema.notation)? {
            Some(rows) => {
                text = rows;
                let mut of_rows = sniff::dialect_of(&mut text, &feed.reading)?;
                of_rows.schema.is_transposed = true;
                of_rows
            }
            None => sniff::dialect_of_rows(&mut text, dialect.schema.notation, &feed.reading)?,
        };
    }
    sniff::add_late_columns(&mut text, &mut dialect, &feed.reading)?;
    dialect.schema.file = text.name.clone();
    let schema = feed.register(dialect.schema.clone());
    let (reading, is_live) = (Arc::clone(&feed.reading), text.is_live());
    let context = Arc::new(Context { schema, dialect, reading, is_live, unfinished_bytes: AtomicUsize::new(0) });
    match context.schema.layout {
        InputLayout::JsonDocument => document::hand_out(feed, text, context),
        InputLayout::Text => free_text::hand_out(feed, text, context),
        InputLayout::Grids => relay::hand_out(feed, text, context, grids::read),
        _ => relay::hand_out(feed, text, context, lines::read),
    }
}
