//! A block of a file that has a line for each row of a grid.

use std::mem;

use super::{
    Context,
    relay::Block,
    stacking::{Pending, Stacker, Take},
    strips::{Parting, Strip, StripCells},
};
use crate::{
    error::Result,
    formats::syntax::{
        grid_line::{Classifier, GridLine},
        line,
        records::Record,
        split_note,
    },
    grid::{Grid, Notation, Pencilmarks, single},
    table::{Batch, Kind, Skip},
    text::{plural, trimmed},
};

/// Room before the strips of a block, for those that the block before could not yet use.
const HEADROOM: usize = 64;

const MAX_RULES: usize = 4;

/// What one block leaves to the next.
#[derive(Default)]
pub(super) struct Leftover {
    /// Their lines are counted from the start of the text.
    strips: Vec<Strip>,
    /// What has come since the last of them.
    gap: Parting,
    stacker: Stacker,
}

/// Some lines, sorted into strips of grids and the rest. Lines are counted from the first of them.
#[derive(Default)]
struct Sorted {
    strips: Vec<Strip>,
    skipped: Vec<(Skip, u64, Record)>,
    last_gap: Parting,
}

impl Sorted {
    fn of(text: &[u8], lines: &[Record], headroom: usize, context: &Context) -> Sorted {
        let classifier = Classifier::new(context.schema.notation, &context.dialect.drawing);
        let mut sorted = Sorted { strips: Vec::with_capacity(headroom + lines.len()), ..Sorted::default() };
        sorted.strips.resize_with(headroom, Strip::default);
        // A file draws the same few rules over and over.
        let mut rules: Vec<&[u8]> = Vec::new();
        for (record, line) in lines.iter().zip(0..) {
            let (text, gap) = (record.of(text), &mut sorted.last_gap);
            let is_comment = line::has_prefix(text, context.reading.comment.as_ref());
            if let Some(row) = classifier.plain_row(text).filter(|_| !is_comment) {
                // Filled in place: a strip that is put together first is slow to copy.
                sorted.strips.push(Strip::default());
                if let Some(Strip { gap: own_gap, line: own_line, cells: StripCells::Row(own_row) }) =
                    sorted.strips.last_mut()
                {
                    (*own_gap, *own_line, *own_row) = (mem::take(gap), line, row);
                }
                continue;
            }
            let kind = match text {
                _ if is_comment => GridLine::Comment,
                _ if rules.contains(&text) => GridLine::Rule,
                _ => classifier.classify(text),
            };
            if matches!(kind, GridLine::Rule) && rules.len() < MAX_RULES && !rules.contains(&text) {
                rules.push(text);
            }
            let cells = match kind {
                GridLine::Row(_) if line::is_empty(text) && !text.contains(&b'|') => StripCells::EmptyFields,
                GridLine::Row(row) => StripCells::Row(row),
                GridLine::Candidates(sets) => {
                    let singles = std::array::from_fn(|column| sets.get(column).copied().map_or(0, single));
                    StripCells::Candidates(Box::new((singles, sets)))
                }
                GridLine::BadRow(cause) => StripCells::BadRow(Box::new((trimmed(text).to_vec(), cause))),
                GridLine::Puzzle => StripCells::Puzzle(trimmed(text).into()),
                other => {
                    sorted.skipped.push((gap.widen(&other), line, *record));
                    continue;
                }
            };
            sorted.strips.push(Strip { gap: mem::take(gap), line, cells });
        }
        sorted
    }

    /// Puts a gap before these lines, whose first strip is at this index.
    fn follow(&mut self, gap: Parting, first: usize) {
        let next = self.strips.get_mut(first).map_or(&mut self.last_gap, |strip| &mut strip.gap);
        *next = gap.then(*next);
    }
}

pub(super) fn read(context: &Context, block: Block<Leftover>, batch: &mut Batch) -> Result<()> {
    let prepare = |text: &[u8], lines: &[Record]| Sorted::of(text, lines, HEADROOM, context);
    let mut cut = block.cut(context, &mut batch.fields.text, prepare)?;
    let (mut body, Leftover { strips: mut earlier, gap, mut stacker }) =
        (mem::take(&mut cut.prepared), mem::take(&mut cut.baton.state));
    let mut seam = Sorted::of(&batch.fields.text, &cut.seam, 0, context);
    seam.follow(gap, 0);
    body.follow(seam.last_gap, HEADROOM);

    // From here on, lines are counted from the start of the body, and wrap around before it.
    earlier.extend(seam.strips.drain(..).map(|strip| strip.moved_by(cut.seam_line)));
    let (headroom, extent_start) =
        (HEADROOM.min(body.strips.len()), earlier.first().map_or(cut.seam_line, |strip| strip.line.min(cut.seam_line)));
    let start = headroom.saturating_sub(earlier.len());
    body.strips.splice(start..headroom, earlier.into_iter().map(|strip| strip.moved_by(cut.body_line.wrapping_neg())));

    let last_gap = if block.is_last { Parting::END } else { body.last_gap };
    let pending = Pending { strips: &body.strips[start..], last_gap, line_offset: cut.body_line };
    let mut takes = Vec::with_capacity(body.strips.len() / 8);
    if let Err(refusal) = stacker.take(pending, context, &mut takes) {
        cut.failure = Some(refusal);
    }
    let used = start + takes.iter().map(|take| take.len()).sum::<usize>();
    let strips: Vec<_> = body.strips.drain(used..).map(|strip| strip.moved_by(cut.body_line)).collect();
    batch.extent = extent_start..strips.first().map_or(cut.baton.line, |strip| strip.line);
    block.pass_on(context, &mut cut, Leftover { strips, gap: body.last_gap, stacker })?;

    for (first_line, sorted) in [(cut.seam_line, &seam), (cut.body_line, &body)] {
        for (kind, line, record) in &sorted.skipped {
            batch.skipped.add(*kind, first_line + line, 1, record.of(&batch.fields.text));
        }
    }
    let (mut rest, mut text) = (&body.strips[start..], Vec::new());
    for take in takes {
        let strips = rest.split_off(..take.len()).expect("they were counted");
        let line = strips[0].line.wrapping_add(cut.body_line);
        match take {
            Take::Grid(_) => push_grid(strips, line, &mut text, batch),
            Take::Skip(kind) => batch.skipped.add(kind, line, 1, &strips[0].text(context.schema.notation)),
        }
    }
    Ok(())
}

/// Adds the row that some lines make. Its text is the grid on one line, or those lines if they are no grid.
fn push_grid(strips: &[Strip], line: u64, text: &mut Vec<u8>, batch: &mut Batch) {
    let notation = batch.schema.notation;
    batch.push(line, |_, _, cells| {
        let read = read_grid(strips, line, notation, cells);
        match read {
            Ok(()) if notation.has_pencilmarks => {
                *text = pencilmarks_of(strips, cells, notation).to_string().into_bytes()
            }
            Ok(()) => {
                text.resize(cells.len(), 0);
                notation.write(cells, b'.', text);
            }
            Err(_) => *text = strips.iter().map(|strip| strip.text(notation)).collect::<Vec<_>>().join(&b'/'),
        }
        read
    });
    let span = batch.fields.store(text);
    batch.fields.begin_row(span, batch.puzzle(batch.len() - 1).is_ok());
    batch.fields.push(Kind::Loose, span);
}

/// The candidates of some lines that have been read as these cells.
fn pencilmarks_of(strips: &[Strip], cells: &[u8], notation: Notation) -> Pencilmarks {
    let mut marks = Pencilmarks::from(Grid(cells.try_into().expect("pencilmarks are 9x9")));
    for (row, strip) in strips.iter().enumerate() {
        match &strip.cells {
            StripCells::Candidates(lists) => marks.0[9 * row..][..9].copy_from_slice(&lists.1),
            StripCells::Puzzle(text) => {
                marks = notation.read_pencilmarks(split_note(text, notation).0).unwrap_or(marks)
            }
            _ => {}
        }
    }
    marks
}

fn read_grid(strips: &[Strip], line: u64, notation: Notation, cells: &mut [u8]) -> Result<(), String> {
    if let [Strip { cells: StripCells::Puzzle(text), .. }] = strips {
        return notation.read(split_note(text, notation).0, cells).map_err(|error| error.to_string());
    }
    if Strip::join(strips, notation.shape, cells) {
        return Ok(());
    }
    let bad_row = strips.iter().find_map(|strip| match &strip.cells {
        StripCells::BadRow(bad) => Some(format!("line {} {}", line + strip.line.wrapping_sub(strips[0].line), bad.1)),
        _ => None,
    });
    Err(bad_row.unwrap_or_else(|| {
        format!("the grid has {}, not {}", plural(strips.len() as u64, "row"), notation.shape.side())
    }))
}
