//! The search for notes and labels that start only after the sample. Their columns must be there before the first row.

use super::{MAX_SAMPLE_BYTES, Sample, labels::add_label_column};
use crate::{
    error::Result,
    formats::{
        Reading,
        open::Text,
        syntax::{Dialect, line, split_note},
    },
    table::InputLayout,
};

const WINDOW_BYTES: usize = 256 << 10;

/// More than a puzzle and its label take, however they are drawn.
const OVERLAP_BYTES: usize = 8 << 10;

/// Searches all of a file. A stream may never end, so only its start is searched.
pub(crate) fn add_late_columns(text: &mut Text<'_>, dialect: &mut Dialect, reading: &Reading) -> Result<()> {
    let needs = reading.needs;
    let is_bare = matches!(dialect.layout(), InputLayout::Lines | InputLayout::Grids | InputLayout::Text);
    let may_wait = needs.header || needs.labels || needs.columns && !text.is_live();
    if !is_bare || !may_wait || dialect.schema.is_empty() || reading.choose.is_some() {
        return Ok(());
    }
    let notation = dialect.schema.notation;
    let mut start = dialect.preamble.bytes;
    let Some(mut ahead) = text.part(0) else {
        while !text.has_ended && text.known().len() < MAX_SAMPLE_BYTES {
            text.read_more(MAX_SAMPLE_BYTES - text.known().len())?;
        }
        let end = text.known().len().min(MAX_SAMPLE_BYTES);
        let is_whole = end < MAX_SAMPLE_BYTES;
        Sample { text: &text.known()[start..end], is_whole, reading, notation }.add_columns(dialect);
        return Ok(());
    };
    while !ahead.has_ended && (!dialect.has_following_labels || lacks_note_column(dialect, reading)) {
        ahead.read_more(start + WINDOW_BYTES)?;
        let (known, is_whole) = (ahead.known(), ahead.has_ended);
        Sample { text: &known[start..], is_whole, reading, notation }.add_columns(dialect);
        ahead.consume(known.len().saturating_sub(OVERLAP_BYTES));
        start = ahead.known().iter().position(is_ending).unwrap_or(0);
    }
    Ok(())
}

/// Whether a note would need a column that is not there.
fn lacks_note_column(dialect: &Dialect, reading: &Reading) -> bool {
    let has_notes = dialect.schema.names.len() > 1 + usize::from(dialect.has_following_labels);
    reading.needs.header && dialect.layout() == InputLayout::Lines && !has_notes
}

impl Sample<'_> {
    fn add_columns(self, dialect: &mut Dialect) {
        if dialect.layout() == InputLayout::Lines && self.has_only_puzzles() {
            return;
        }
        if !dialect.has_following_labels && self.has_following_labels(dialect) {
            add_label_column(dialect);
        }
        if lacks_note_column(dialect, self.reading) && self.lines().any(|line| self.has_note(line)) {
            let names = &mut dialect.schema.names;
            names.push(format!("column_{}", names.len() + 1).into_bytes());
        }
    }

    fn has_note(self, line: &[u8]) -> bool {
        line.len() > self.notation.shape.cells()
            && line::filler(line).is_none()
            && !split_note(line, self.notation).1.is_empty()
    }

    /// A quick proof, which most files pass: there is no character that starts a note, and no stretch of clues as long
    /// as a label has. With no early exit, each fold compiles to vector instructions.
    fn has_only_puzzles(self) -> bool {
        const STRETCH: usize = 32;
        let is_bare = self.text.iter().fold(true, |all, byte| all & (matches!(byte, b'.'..=b'9') | is_ending(byte)));
        let is_broken = |stretch: &[u8; STRETCH]| stretch.iter().fold(false, |any, &byte| any | (byte <= b'0'));
        is_bare && self.notation.shape.cells() >= 2 * STRETCH && self.text.as_chunks().0.iter().all(is_broken)
    }
}

fn is_ending(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}
