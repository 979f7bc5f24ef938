//! Stacks of boards: the board in hand on top, and the untried alternatives beneath it.

use std::iter;

use super::{
    board::Board,
    kernel::{Kernel, LaneSet, MAX_LANES, Seating},
};
use crate::grid::set_bits;

pub(super) const MAX_STACKS: usize = StackSet::BITS as usize;

/// A stack waits for a round, a split or a cell. With three for each lane, enough want the same to fill a vector.
pub(super) fn stack_count(lane_count: usize) -> usize {
    MAX_STACKS.min(3 * lane_count)
}

/// A set of stacks, a bit for each.
pub(super) type StackSet = u64;

/// The position of the board that idle lanes work on.
const SCRATCH: u16 = 0;

/// Boards of equal depth lie side by side, so that shallow searches touch little memory. A position on a stack is
/// an index into `boards`; one step up adds `MAX_STACKS`.
pub(super) struct Stacks<const N: usize> {
    pub boards: Vec<Board<N>>,
    pub tops: [usize; MAX_STACKS],
    bottoms: [usize; MAX_STACKS],
}

/// The stacks whose top boards go through the kernel together.
#[derive(Default)]
pub(super) struct Group {
    pub stacks: StackSet,
    pub seating: Seating,
}

impl Group {
    /// The stack in a lane.
    #[inline]
    fn stack(&self, lane: usize) -> usize {
        usize::from(self.seating.positions[lane]) % MAX_STACKS
    }

    /// The stacks in some of the lanes, less the idle ones.
    #[inline]
    pub fn stacks_in(&self, lanes: LaneSet) -> StackSet {
        let in_use = self.seating.in_use();
        if lanes & in_use == in_use {
            return self.stacks;
        }
        set_bits(lanes & in_use).fold(0, |stacks, lane| stacks | 1 << self.stack(lane))
    }
}

/// The members of a set, lowest first.
#[inline]
pub(super) fn members(mut stacks: StackSet) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let stack = (stacks != 0).then(|| stacks.trailing_zeros() as usize);
        stacks &= stacks.wrapping_sub(1);
        stack
    })
}

/// The lowest position on a stack. The level below holds the idle lanes' board.
#[inline]
pub(super) fn ground(stack: usize) -> usize {
    MAX_STACKS + stack
}

impl<const N: usize> Stacks<N> {
    pub fn new(cells: usize) -> Stacks<N> {
        // A guess solves a cell, or settles a digit in a band or stack, and there are fewer of those than cells.
        let mut boards = Vec::with_capacity((2 + 2 * cells) * MAX_STACKS);
        boards.resize(2 * MAX_STACKS, Board::EMPTY);
        let ground = std::array::from_fn(ground);
        Stacks { boards, tops: ground, bottoms: ground }
    }

    #[inline]
    pub fn top(&self, stack: usize) -> &Board<N> {
        &self.boards[self.tops[stack]]
    }

    /// Gives a lane to as many of the `waiting` stacks as there is room for.
    ///
    /// The group is filled in place: a copy, made so soon after its many small writes, would have to wait for them.
    #[inline]
    pub fn seat(&self, waiting: StackSet, lane_count: usize, group: &mut Group) {
        let (positions, mut len, mut left) = (&mut group.seating.positions, 0, waiting);
        positions.fill(SCRATCH);
        while left != 0 && len < lane_count.min(MAX_LANES) {
            positions[len] = self.tops[left.trailing_zeros() as usize] as u16;
            (len, left) = (len + 1, left & (left - 1));
        }
        (group.stacks, group.seating.len) = (waiting ^ left, len);
    }

    /// Empties a stack but for one board, which the caller must fill.
    #[inline]
    pub fn reset(&mut self, stack: usize) -> &mut Board<N> {
        let ground = ground(stack);
        (self.tops[stack], self.bottoms[stack]) = (ground, ground);
        &mut self.boards[ground]
    }

    /// Sees to it that the position above a stack's top exists.
    #[inline]
    pub fn reserve(&mut self, stack: usize) {
        if self.tops[stack] + MAX_STACKS >= self.boards.len() {
            // Within the capacity: this touches the memory only when a search first needs it.
            self.boards.resize(self.boards.len() + MAX_STACKS, Board::EMPTY);
        }
    }

    /// Has the kernel split the top boards where it can, for which there must be room. Returns the stacks that it declined.
    #[inline]
    pub fn split(&mut self, kernel: &mut dyn Kernel<N>, group: &Group) -> StackSet {
        let (lanes, mut declined) = (kernel.split(&mut self.boards, &group.seating, MAX_STACKS), 0);
        for lane in 0..group.seating.len.min(MAX_LANES) {
            let (stack, is_split) = (group.stack(lane), lanes >> lane & 1 != 0);
            self.tops[stack] += usize::from(is_split) * MAX_STACKS;
            declined |= StackSet::from(!is_split) << stack;
        }
        declined
    }

    /// Goes on with `cell` set to `digit`, and keeps its other candidates for later. There must be room.
    #[inline]
    pub fn push(&mut self, stack: usize, cell: usize, digit: u16) {
        let top = self.tops[stack];
        let [alternative, .., guess] = &mut self.boards[top..=top + MAX_STACKS] else { unreachable!() };
        *guess = *alternative;
        guess.0[cell] = digit;
        alternative.0[cell] ^= digit;
        self.tops[stack] += MAX_STACKS;
    }

    #[inline]
    pub fn has_alternatives(&self, stack: usize) -> bool {
        self.tops[stack] != self.bottoms[stack]
    }

    /// Drops the board in hand for the latest alternative. Returns false if there is none.
    #[inline]
    pub fn pop(&mut self, stack: usize) -> bool {
        let more = self.has_alternatives(stack);
        self.tops[stack] -= usize::from(more) * MAX_STACKS;
        more
    }

    /// Hands the oldest alternative of `stack`, which is likely to be the most work, to the idle stack `helper`.
    pub fn hand_over(&mut self, stack: usize, helper: usize) {
        *self.reset(helper) = self.boards[self.bottoms[stack]];
        self.bottoms[stack] += MAX_STACKS;
    }

    /// Takes back the guesses made from `position` up, leaving one board that covers all their alternatives.
    pub fn merge_down_to(&mut self, stack: usize, position: usize) {
        while self.tops[stack] > position {
            let above = *self.top(stack);
            self.tops[stack] -= MAX_STACKS;
            for (below, above) in self.boards[self.tops[stack]].0.iter_mut().zip(above.0) {
                *below |= above;
            }
        }
    }
}
