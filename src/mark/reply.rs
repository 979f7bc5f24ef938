//! The answer in a model's reply.

use crate::{
    grid::{Finder, Notation, ParseError},
    reply::{
        moves::{Action, Moves},
        spoken::Spoken,
        trail::Trail,
    },
};

/// How an answer was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Grid,
    /// The cells hold only the digits that were placed, and the puzzle has the rest.
    Moves,
}

/// Why a reply has no answer.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NoAnswer {
    #[error("the prediction is empty")]
    Empty,
    #[error("the reply holds nothing but thoughts")]
    OnlyThoughts,
    #[error("the reply holds no full grid")]
    NoGrid,
    #[error("the last answer tag or box holds neither a grid nor moves")]
    OtherAnswer,
    #[error(transparent)]
    Damaged(ParseError),
}

pub(super) struct ReplyReader {
    notation: Notation,
    finder: Finder,
    spoken: Spoken,
}

impl ReplyReader {
    pub fn new(notation: Notation) -> ReplyReader {
        ReplyReader { notation, finder: Finder::new(notation), spoken: Spoken::default() }
    }

    /// On failure the cells are nonsense.
    pub fn read(&mut self, reply: &[u8], cells: &mut [u8]) -> Result<Form, NoAnswer> {
        let (notation, reply) = (self.notation, reply.trim_ascii());
        if reply.is_empty() {
            return Err(NoAnswer::Empty);
        } else if notation.read_plain(reply, cells) {
            return Ok(Form::Grid);
        }
        self.spoken.read(reply);
        let marked = self.spoken.answer();
        let text = marked.unwrap_or(self.spoken.text());
        let grid = match marked {
            Some(_) => read_marked(text, notation, &mut self.finder, cells),
            None => read_unmarked(text, notation, &mut self.finder, cells),
        };
        let are_moves = match grid {
            // Moves in brackets are all digits, and may line up as a grid.
            Ok(()) if !text.contains(&b'[') || notation.shape.is_free_of_clashes(cells) => false,
            Err(_) if marked.is_some() => true,
            _ => Moves::new(text, notation).fill_the_text(),
        };
        if are_moves && place_moves(text, notation, cells) { Ok(Form::Moves) } else { grid.map(|()| Form::Grid) }
    }
}

/// Reads the last grid in a tag or a box, blanks and all.
fn read_marked(text: &[u8], notation: Notation, finder: &mut Finder, cells: &mut [u8]) -> Result<(), NoAnswer> {
    if let Some(found) = finder.find(text).next_back() {
        cells.copy_from_slice(found.cells);
        return Ok(());
    }
    match read_bare(text, notation, cells) {
        Err(NoAnswer::NoGrid) => Err(NoAnswer::OtherAnswer),
        read => read,
    }
}

/// Reads a reply that is a grid, or else its last full grid.
fn read_unmarked(text: &[u8], notation: Notation, finder: &mut Finder, cells: &mut [u8]) -> Result<(), NoAnswer> {
    let Err(cause) = read_bare(text, notation, cells) else { return Ok(()) };
    cells.copy_from_slice(finder.last_full(text).ok_or(cause)?.cells);
    Ok(())
}

/// Reads a text that is a grid and nothing else.
fn read_bare(text: &[u8], notation: Notation, cells: &mut [u8]) -> Result<(), NoAnswer> {
    let is_prose = |&byte: &u8| byte.is_ascii_alphabetic() && notation.cell_value(byte).is_none();
    if text.is_empty() {
        Err(NoAnswer::OnlyThoughts)
    } else if notation.blank.is_none() && text.iter().any(is_prose) {
        Err(NoAnswer::NoGrid)
    } else {
        notation.read(text, cells).map_err(NoAnswer::Damaged)
    }
}

/// Sets the cells to the digits that the moves leave, if they leave any. Of several for one cell, the last counts.
fn place_moves(text: &[u8], notation: Notation, cells: &mut [u8]) -> bool {
    let mut trail = Trail::new(notation.shape);
    for action in Moves::new(text, notation).actions() {
        match action {
            Action::Place(placement) => trail.push(placement, ()),
            Action::TakeBack(placement) => {
                if let Some(position) = trail.position(placement) {
                    trail.truncate(position);
                }
            }
            Action::Unreadable => {}
        }
    }
    if trail.steps().is_empty() {
        return false;
    }
    cells.fill(0);
    for (placement, ()) in trail.steps() {
        cells[usize::from(placement.cell)] = placement.digit;
    }
    true
}
