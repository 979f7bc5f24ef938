//! The search itself.

use std::array;

use super::{
    Event, Logic, Options,
    board::{Board, Scan},
};
use crate::{
    error::Error,
    grid::{Grid, Shape},
    rate::{self, Rating},
};

/// How many turns pass between questions whether to stop.
const TURNS_PER_CHECK: usize = 4096;

pub(super) enum Ending {
    Solved(Vec<u8>),
    Unsolvable,
    TooLong,
}

pub(super) struct Tracer<'a> {
    pub scan: &'a Scan,
    pub options: &'a Options,
    /// Whether the puzzle is known to have one solution, which some techniques take for granted.
    pub is_unique: bool,
    pub cancelled: &'a dyn Fn() -> bool,
}

impl Tracer<'_> {
    /// Searches until the board is full, no guess is left to undo, or the events are too many.
    pub fn run(&self, puzzle: &[u8], events: &mut Vec<Event>) -> Result<Ending, Error> {
        let scan = self.scan;
        let mut board = match Board::new(scan, puzzle) {
            Ok(board) => board,
            Err(clash) => {
                events.push(Event::Conflict(clash));
                return Ok(Ending::Unsolvable);
            }
        };
        // The guesses that stand, each with the board before it.
        let mut guesses = Vec::new();
        let mut turn = 0;
        while events.len() as u64 <= self.options.max_steps {
            turn += 1;
            let start = events.len();
            if !self.infer(&mut board, events)? {
                let Some(guess) = board.guess(scan) else {
                    return Ok(Ending::Solved(board.digits[..puzzle.len()].to_vec()));
                };
                events.push(guess);
            }
            if let Event::Conflict(_) = events[start] {
                let Some((before, cell, digit)) = guesses.pop() else { return Ok(Ending::Unsolvable) };
                board = before;
                events.extend([Event::Backtrack { cell, digit }, Event::Remove { cell, digit, technique: None }]);
            }
            for &event in &events[start..] {
                match event {
                    Event::Place { cell, digit, .. } => board.place(scan, cell, digit),
                    Event::Remove { cell, digit, .. } => board.remove(scan, cell, digit),
                    Event::Guess { cell, digit } => {
                        guesses.push((board.clone(), cell, digit));
                        board.place(scan, cell, digit);
                    }
                    Event::Conflict(_) | Event::Backtrack { .. } => {}
                }
            }
            if turn % TURNS_PER_CHECK == 0 && (self.cancelled)() {
                return Err(Error::interrupted());
            }
        }
        Ok(Ending::TooLong)
    }

    /// Adds a conflict, or the events of one inference, and says whether there was either.
    fn infer(&self, board: &mut Board, events: &mut Vec<Event>) -> Result<bool, Error> {
        let (scan, start) = (self.scan, events.len());
        let single = |board: &mut Board| board.naked_single(scan).or_else(|| board.hidden_single_or_conflict(scan));
        match board.dead_cell(scan) {
            None if self.options.logic == Logic::None => {}
            dead => events.extend(dead.or_else(|| single(board))),
        }
        if events.len() == start && self.options.logic == Logic::All && scan.shape == Shape::CLASSIC {
            let filled = Grid(array::from_fn(|cell| board.digits[cell]));
            let candidates = array::from_fn(|cell| board.candidates(scan, cell));
            let ceiling = if self.options.full { Rating::UNSOLVED } else { Rating::QUICK };
            if let Some(step) = rate::next_step(&filled, &candidates, ceiling, self.is_unique, self.cancelled)? {
                let technique = step.technique();
                let parts = |candidate: rate::Candidate| (candidate.cell().0, candidate.digit());
                events.extend(step.placed().map(parts).map(|(cell, digit)| Event::Place { cell, digit, technique }));
                let technique = Some(technique);
                events.extend(step.removed().map(parts).map(|(cell, digit)| Event::Remove { cell, digit, technique }));
            }
        }
        Ok(events.len() > start)
    }
}
