//! A block of a file that has a line for each row of a grid.

use std::mem;

use super::{
    Context,
    relay::Block,
    stacking::{Content, Gap, Piece, Stacker, Take},
};
use crate::{
    Grid, Pencilmarks,
    error::Result,
    formats::syntax::{
        grid_line::{Classifier, GridLine},
        line,
        records::Record,
        split_note,
    },
    grid::{Notation, single},
    table::{Batch, Kind, Skip},
    text::trimmed,
};

/// Room before the pieces of a block, for those that the block before could not yet use.
const HEADROOM: usize = 64;

const MAX_RULES: usize = 4;

/// What one block leaves to the next.
#[derive(Default)]
pub(super) struct Unfinished {
    /// Their lines are counted from the start of the text.
    pieces: Vec<Piece>,
    /// What has come since the last of them.
    gap: Gap,
    stacker: Stacker,
}

/// Some lines, sorted into pieces of grids and the rest. Lines are counted from the first of them.
#[derive(Default)]
struct Sorted {
    pieces: Vec<Piece>,
    skipped: Vec<(Skip, u64, Record)>,
    last_gap: Gap,
}

impl Sorted {
    fn of(text: &[u8], lines: &[Record], headroom: usize, context: &Context) -> Sorted {
        let classifier = Classifier::new(context.schema.notation, &context.dialect.blank_marks);
        let mut sorted = Sorted { pieces: Vec::with_capacity(headroom + lines.len()), ..Sorted::default() };
        sorted.pieces.resize_with(headroom, Piece::default);
        // A file draws the same few rules over and over.
        let mut rules: Vec<&[u8]> = Vec::new();
        for (record, line) in lines.iter().zip(0..) {
            let (text, gap) = (record.of(text), &mut sorted.last_gap);
            let is_comment = line::has_prefix(text, context.reading.comment.as_ref());
            if let Some(row) = classifier.plain_row(text).filter(|_| !is_comment) {
                // Filled in place: a piece that is put together first is slow to copy.
                sorted.pieces.push(Piece::default());
                if let Some(Piece { gap: own_gap, line: own_line, content: Content::Row(own_row) }) =
                    sorted.pieces.last_mut()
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
            let content = match kind {
                GridLine::Row(_) if line::is_empty(text) => Content::EmptyFields,
                GridLine::Row(row) => Content::Row(row),
                GridLine::Candidates(sets) => {
                    let singles = std::array::from_fn(|column| sets.get(column).copied().map_or(0, single));
                    Content::Candidates(Box::new((singles, sets)))
                }
                GridLine::BadRow(cause) => Content::BadRow(Box::new((trimmed(text).to_vec(), cause))),
                GridLine::Puzzle => Content::Puzzle(trimmed(text).into()),
                other => {
                    sorted.skipped.push((gap.widen(&other), line, *record));
                    continue;
                }
            };
            sorted.pieces.push(Piece { gap: mem::take(gap), line, content });
        }
        sorted
    }

    /// Puts a gap before these lines, whose first piece is at this index.
    fn follow(&mut self, gap: Gap, first: usize) {
        let next = self.pieces.get_mut(first).map_or(&mut self.last_gap, |piece| &mut piece.gap);
        *next = gap.then(*next);
    }
}

pub(super) fn read(context: &Context, block: Block<Unfinished>, batch: &mut Batch) -> Result<()> {
    let prepare = |text: &[u8], lines: &[Record]| Sorted::of(text, lines, HEADROOM, context);
    let mut cut = block.cut(context, &mut batch.fields.text, prepare)?;
    let (mut body, Unfinished { pieces: mut earlier, gap, mut stacker }) =
        (mem::take(&mut cut.prepared), mem::take(&mut cut.baton.state));
    let mut seam = Sorted::of(&batch.fields.text, &cut.seam, 0, context);
    seam.follow(gap, 0);
    body.follow(seam.last_gap, HEADROOM);

    // From here on, lines are counted from the start of the body, and wrap around before it.
    earlier.extend(seam.pieces.drain(..).map(|piece| piece.moved_by(cut.seam_line)));
    let (headroom, extent_start) =
        (HEADROOM.min(body.pieces.len()), earlier.first().map_or(cut.seam_line, |piece| piece.line.min(cut.seam_line)));
    let start = headroom.saturating_sub(earlier.len());
    body.pieces.splice(start..headroom, earlier.into_iter().map(|piece| piece.moved_by(cut.body_line.wrapping_neg())));

    let (mut takes, mut used) = (Vec::with_capacity(body.pieces.len() / 8), start);
    while let Some(take) = stacker.next(&body.pieces[used..], body.last_gap, block.is_last, context) {
        takes.push(take);
        used += take.len();
    }
    let pieces: Vec<_> = body.pieces.drain(used..).map(|piece| piece.moved_by(cut.body_line)).collect();
    batch.extent = extent_start..pieces.first().map_or(cut.baton.line, |piece| piece.line);
    block.pass_on(&mut cut, Unfinished { pieces, gap: body.last_gap, stacker })?;

    for (first_line, sorted) in [(cut.seam_line, &seam), (cut.body_line, &body)] {
        for (kind, line, record) in &sorted.skipped {
            batch.skipped.add(*kind, first_line + line, 1, record.of(&batch.fields.text));
        }
    }
    let (mut rest, mut text) = (&body.pieces[start..], Vec::new());
    for take in takes {
        let pieces = rest.split_off(..take.len()).expect("they were counted");
        let line = pieces[0].line.wrapping_add(cut.body_line);
        match take {
            Take::Grid(_) => push_grid(pieces, line, &mut text, batch),
            Take::Skip(kind) => batch.skipped.add(kind, line, 1, &pieces[0].text(context.schema.notation)),
        }
    }
    Ok(())
}

/// Adds the row that some lines make. Its text is the grid on one line, or those lines if they are no grid.
fn push_grid(pieces: &[Piece], line: u64, text: &mut Vec<u8>, batch: &mut Batch) {
    let notation = batch.schema.notation;
    batch.push(line, |_, _, cells| {
        let read = read_grid(pieces, line, notation, cells);
        match read {
            Ok(()) if notation.has_pencilmarks => {
                *text = pencilmarks_of(pieces, cells, notation).to_string().into_bytes()
            }
            Ok(()) => {
                text.resize(cells.len(), 0);
                notation.write(cells, b'.', text);
            }
            Err(_) => *text = pieces.iter().map(|piece| piece.text(notation)).collect::<Vec<_>>().join(&b'/'),
        }
        read
    });
    let span = batch.fields.store(text);
    batch.fields.begin_row(span, batch.puzzle(batch.len() - 1).is_ok());
    batch.fields.push(Kind::Loose, span);
}

/// The candidates of some lines that have been read as these cells.
fn pencilmarks_of(pieces: &[Piece], cells: &[u8], notation: Notation) -> Pencilmarks {
    let mut marks = Pencilmarks::from(Grid(cells.try_into().expect("pencilmarks are 9x9")));
    for (row, piece) in pieces.iter().enumerate() {
        match &piece.content {
            Content::Candidates(lists) => marks.0[9 * row..][..9].copy_from_slice(&lists.1),
            Content::Puzzle(text) => marks = notation.read_pencilmarks(split_note(text, notation).0).unwrap_or(marks),
            _ => {}
        }
    }
    marks
}

fn read_grid(pieces: &[Piece], line: u64, notation: Notation, cells: &mut [u8]) -> Result<(), String> {
    if let [Piece { content: Content::Puzzle(text), .. }] = pieces {
        return notation.read(split_note(text, notation).0, cells).map_err(|error| error.to_string());
    }
    if Piece::join(pieces, notation.shape, cells) {
        return Ok(());
    }
    let bad_row = pieces.iter().find_map(|piece| match &piece.content {
        Content::BadRow(bad) => Some(format!("line {} {}", line + piece.line.wrapping_sub(pieces[0].line), bad.1)),
        _ => None,
    });
    Err(bad_row.unwrap_or_else(|| format!("the grid has {} rows, not {}", pieces.len(), notation.shape.side())))
}
