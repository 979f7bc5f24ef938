//! A block of plain lines, of a table or of JSON Lines.

use super::{Context, footer::Trailer, relay::Block, rows::RowReader};
use crate::{
    error::Result,
    table::{Batch, Skip},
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
