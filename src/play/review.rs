//! Every move of many replies.

use super::{Game, Move, Options, Verdict};
use crate::{
    error::{Error, Result},
    grid::Grids,
    reply::{moves::Moves, spoken::Spoken},
    solver::{Limits, Outcomes},
    workers::{Grain, Workers},
};

const GRAIN: Grain = Grain { least: 32, most: 512 };

/// How the moves of one reply went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The digits that were tried, in order. A backtrack is carried out, and not listed. A reply with no move has one
    /// that is unreadable.
    pub moves: Vec<Move>,
    /// The right moves that are on the board at the end.
    pub placed: usize,
    /// Whether the board is then solved.
    pub is_done: bool,
}

impl Review {
    /// The index of the first move that is not right.
    pub fn first_error(&self) -> Option<usize> {
        self.moves.iter().position(|played| played.verdict != Verdict::Right)
    }
}

/// Plays every move of each reply, in a [`Game`] of its puzzle. A puzzle with no solution gets `None`.
///
/// A reply's thoughts are left out. If its answer tags hold moves, so is the text around them, which will have argued
/// for the same ones.
///
/// # Errors
/// If the numbers of puzzles and replies differ, or the workers are stopped.
pub fn review<'w>(
    puzzles: &Grids,
    replies: &[impl AsRef<[u8]> + Sync],
    options: &Options,
    workers: impl Into<Workers<'w>>,
) -> Result<Vec<Option<Review>>, Error> {
    if replies.len() != puzzles.len() {
        return Err(Error::usage(format_args!("there are {} replies for {} puzzles", replies.len(), puzzles.len())));
    }
    workers.into().collect(puzzles.len(), GRAIN, |rows, workers| {
        let (part, mut outcomes, mut spoken) = (puzzles.part(rows.clone()), Outcomes::default(), Spoken::default());
        workers.lanes().solve_all(&part, Limits::default(), &mut outcomes, || workers.has_stopped())?;
        let review_row = |(row, reply): (usize, &[u8])| {
            spoken.read(reply);
            Game::solved(&part[row], &outcomes, row, options).map(|game| play_all(game, &spoken, workers)).transpose()
        };
        replies[rows].iter().map(AsRef::as_ref).enumerate().map(review_row).collect()
    })
}

fn play_all(mut game: Game, spoken: &Spoken, workers: &Workers<'_>) -> Result<Review> {
    let notation = game.notation();
    let mut actions: Vec<_> = spoken.tagged().flat_map(|text| Moves::new(text, notation).actions()).collect();
    if actions.is_empty() {
        actions.extend(Moves::new(spoken.text(), notation).actions());
    }
    let mut moves = Vec::with_capacity(actions.len());
    for action in actions {
        let played = game.act(action, workers)?;
        if !played.is_backtrack {
            moves.push(played);
        }
    }
    if moves.is_empty() {
        moves.push(Move::UNREADABLE);
    }
    Ok(Review { moves, placed: game.right_on_board(), is_done: game.is_done() })
}
