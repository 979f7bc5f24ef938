//! Each lane's stack: the board in hand on top, and the untried alternatives beneath it.

use super::{board::Board, kernel::MAX_LANES};

/// Every guess solves a cell, so no stack grows past this.
const DEPTH: usize = 82;

/// Boards of equal depth lie side by side, so that shallow searches touch little memory. A position on a stack is
/// an index into `boards`; one step up adds `MAX_LANES`.
pub(super) struct Stacks {
    pub boards: Vec<Board>,
    pub tops: [usize; MAX_LANES],
    bottoms: [usize; MAX_LANES],
}

impl Stacks {
    pub fn new() -> Stacks {
        let mut boards = Vec::with_capacity(DEPTH * MAX_LANES);
        boards.resize(MAX_LANES, Board::OPEN);
        let ground = std::array::from_fn(|lane| lane);
        Stacks { boards, tops: ground, bottoms: ground }
    }

    #[inline]
    pub fn top(&self, lane: usize) -> &Board {
        &self.boards[self.tops[lane]]
    }

    /// Empties a stack but for one board, which the caller must fill.
    #[inline]
    pub fn reset(&mut self, lane: usize) -> &mut Board {
        (self.tops[lane], self.bottoms[lane]) = (lane, lane);
        &mut self.boards[lane]
    }

    /// Goes on with `cell` set to `digit`, and keeps its other candidates for later.
    #[inline]
    pub fn push(&mut self, lane: usize, cell: usize, digit: u16) {
        let below = self.tops[lane];
        let above = below + MAX_LANES;
        if above >= self.boards.len() {
            // Within the capacity: this touches the memory only when a search first needs it.
            self.boards.resize(self.boards.len() + MAX_LANES, Board::OPEN);
        }
        self.boards.copy_within(below..=below, above);
        self.boards[above].0[cell] = digit;
        self.boards[below].0[cell] ^= digit;
        self.tops[lane] = above;
    }

    #[inline]
    pub fn has_alternatives(&self, lane: usize) -> bool {
        self.tops[lane] != self.bottoms[lane]
    }

    /// Drops the board in hand for the latest alternative. Returns false if there is none.
    #[inline]
    pub fn pop(&mut self, lane: usize) -> bool {
        let more = self.has_alternatives(lane);
        self.tops[lane] -= usize::from(more) * MAX_LANES;
        more
    }

    /// Hands the oldest alternative of `lane`, which is likely to be the most work, to the idle lane `helper`.
    pub fn hand_over(&mut self, lane: usize, helper: usize) {
        *self.reset(helper) = self.boards[self.bottoms[lane]];
        self.bottoms[lane] += MAX_LANES;
    }

    /// Takes back the guesses made from `position` up, leaving one board that covers all their alternatives.
    pub fn merge_down_to(&mut self, lane: usize, position: usize) {
        while self.tops[lane] > position {
            let above = *self.top(lane);
            self.tops[lane] -= MAX_LANES;
            self.boards[self.tops[lane]].0.iter_mut().zip(above.0).for_each(|(below, above)| *below |= above);
        }
    }
}
