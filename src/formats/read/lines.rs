//! A block of plain lines, of a table or of JSON Lines.

use super::{Context, MAX_PART_BYTES, footer::Trailer, relay::Block, rows::RowReader};
use crate::{
    error::Result,
    formats::{
        open::Text,
        syntax::{Dialect, line, split_note},
    },
    table::{Batch, InputLayout, Skip},
};

/// The most lines that a footer has.
const FOOTER_LINES: usize = 32;

pub(super) fn read(context: &Context, block: Block<()>, batch: &mut Batch) -> Result<()> {
    let mut cut = block.cut(context, &mut batch.fields.text, |_, _| ())?;
    let (text, is_last) = (&batch.fields.text, block.is_last);

    // What may be a footer goes back to the baton, until a row or the end shows whether it is.
    let latest_first = cut.seam.iter().chain(&cut.body).rev().take(FOOTER_LINES);
    let trailers: Vec<_> =
        latest_first.map_while(|record| Some((*record, Trailer::of(record.of(text), context)?))).collect();
    let trailers = &trailers[..trailers.iter().rposition(|each| each.1 == Trailer::Footer).map_or(0, |at| at + 1)];
    for (record, _) in trailers.iter().filter(|_| !is_last) {
        cut.baton.text.splice(..0, record.of(text).iter().copied().chain(*b"\n"));
        cut.baton.line -= u64::from(record.line_count);
    }
    batch.extent = cut.seam_line..cut.baton.line;
    block.pass_on(context, &mut cut, ())?;

    let (mut reader, rows) = (RowReader::new(context), cut.seam.len() + cut.body.len() - trailers.len());
    let line = reader.read(&cut.seam[..rows.min(cut.seam.len())], cut.seam_line, batch);
    let mut line = reader.read(&cut.body[..rows.saturating_sub(cut.seam.len())], line, batch);
    for &(record, trailer) in trailers.iter().rev().filter(|_| is_last) {
        let kind = if let Trailer::Filler(kind) = trailer { kind } else { Skip::Footer };
        batch.skipped.add(kind, line, record.line_count.into(), record.of(&batch.fields.text));
        line += u64::from(record.line_count);
    }
    Ok(())
}

/// A header is written before any row, so a file of plain lines whose sample has no note is searched for one.
pub(super) fn add_column_for_late_note(text: &Text<'_>, dialect: &mut Dialect) -> Result<()> {
    let (notation, width) = (dialect.schema.notation, dialect.schema.names.len());
    if dialect.layout() != InputLayout::Lines || width != 1 + usize::from(dialect.has_following_labels) {
        return Ok(());
    }
    let Some(mut ahead) = text.part(0) else { return Ok(()) };
    let is_ending = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let has_note = |line: &[u8]| {
        line.len() > notation.shape.cells() && line::filler(line).is_none() && !split_note(line, notation).1.is_empty()
    };
    ahead.read_more(dialect.preamble.bytes)?;
    ahead.consume(ahead.known().len());
    while !ahead.has_ended {
        ahead.read_more(MAX_PART_BYTES)?;
        let known = ahead.known();
        let end = known.iter().rposition(is_ending).filter(|_| !ahead.has_ended).map_or(known.len(), |at| at + 1);
        // With no early exit, this compiles to vector instructions.
        let is_bare =
            known.iter().fold(true, |is_bare, byte| is_bare & (matches!(byte, b'.'..=b'9') | is_ending(byte)));
        if !is_bare && known[..end].split(is_ending).any(has_note) {
            dialect.schema.names.push(format!("column_{}", width + 1).into_bytes());
            break;
        }
        ahead.consume(end);
    }
    Ok(())
}
