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
        let bare = read_bare(text, notation, cells);
        let has_grid = bare.is_ok() || {
            let found = if marked.is_some() { self.finder.find(text).next_back() } else { self.finder.last_full(text) };
            found.map(|found| cells.copy_from_slice(found.cells)).is_some()
        };
        // Moves in brackets are all digits, and may line up as a grid.
        let could_be_moves = !has_grid || text.contains(&b'[') && !notation.shape.is_free_of_clashes(cells);
        let are_moves = could_be_moves && (marked.is_some() && !has_grid || Moves::new(text, notation).is_whole_text());
        match bare {
            _ if are_moves && place_moves(text, notation, cells) => Ok(Form::Moves),
            Err(NoAnswer::NoGrid) if !has_grid && marked.is_some() => Err(NoAnswer::OtherAnswer),
            Err(cause) if !has_grid => Err(cause),
            _ => Ok(Form::Grid),
        }
    }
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
