//! Counting a 9x9 puzzle's solutions without visiting each.
//!
//! Many ways to fill the first cells leave the same candidates to the rest. So the search goes breadth first, and
//! fills the cells in a fixed order. A board waits at its *level*, the number of cells that it has solved, and one that
//! arrives with the same open cells is merged into it. A board's *weight* is the number of boards that it stands for.
//!
//! Where too many wait at one level, they go ahead of the others, which bounds the memory.

mod open_cells;
mod order;

use std::hint::select_unpredictable;

use fearless_simd::{Level, Simd, dispatch};

use super::{
    driver::Root,
    kernel::{
        Inference, Kernel, LaneSet, MAX_LANES, Seating,
        classic::{Board, PADDED_CELLS},
    },
};
use crate::{
    error::{Error, Result},
    grid::set_bits,
    solver::puzzles::Givens,
};
use open_cells::OpenCells;
use order::Order;

/// An index into the boards.
type Position = u16;

/// The board of idle lanes, which also ends a list.
const NONE: Position = 0;

/// The most boards that are ready at once: all but enough to fill the lanes, and then one for each digit.
const MAX_READY: usize = MAX_LANES + 9;

/// A level is crowded once this many boards wait at it. Those that are ready may still join them.
const CROWD: usize = 750;
const CAPACITY: usize = 1 + 81 * (CROWD + MAX_READY) + MAX_READY;
const _: () = assert!(CAPACITY <= Position::MAX as usize);

const TABLE_LEN: usize = 1 << 15;

/// A fixed order cannot learn its way off a cliff. It is given up after this many boards for each solution, and for each
/// place in a crowd.
const BOARDS_PER_SOLUTION: u64 = 4;
const BOARDS_PER_PLACE: u64 = 300;

/// The rounds between two questions whether to stop.
const POLL_INTERVAL: u64 = 1 << 9;

#[derive(Clone, Copy, Default)]
struct Node {
    weight: u64,
    /// The next in its list: of those that wait at one level, or of those that are free.
    next: Position,
    is_waiting: bool,
    hash: u16,
    /// The cell to branch in, and its candidates.
    cell: u8,
    digits: u16,
}

pub(super) struct Frontier {
    simd: Level,
    boards: Vec<Board>,
    nodes: Vec<Node>,
    free: Position,
    ready: Vec<Position>,
    /// For each level, the latest board to wait at it, and the number that do.
    waiting: [(Position, usize); 81],
    /// The levels at which any board waits, and those that have been crowded since they were last empty.
    occupied: u128,
    crowded: u128,
    /// The latest board with each hash. It may have moved on.
    table: Vec<Position>,
}

impl Frontier {
    /// The memory is only reserved. A count touches as much as it needs.
    pub fn new(simd: Level) -> Frontier {
        Frontier {
            simd,
            boards: Vec::with_capacity(CAPACITY),
            nodes: Vec::with_capacity(CAPACITY),
            free: NONE,
            ready: Vec::with_capacity(MAX_READY),
            waiting: [(NONE, 0); 81],
            occupied: 0,
            crowded: 0,
            table: Vec::with_capacity(TABLE_LEN),
        }
    }

    /// The number of solutions, up to `limit`. `None` if a fixed order does not suit the puzzle.
    pub fn count(
        &mut self,
        kernel: &mut dyn Kernel<PADDED_CELLS>,
        puzzle: Givens,
        limit: u64,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<u64>> {
        self.clear();
        let root = self.make_ready(1);
        Root { codec: kernel, board: &mut self.boards[root].0 }.give(puzzle);
        let mut seating = Seating { positions: [NONE; MAX_LANES], len: 1 };
        seating.positions[0] = root as Position;
        kernel.propagate(Inference::Tuned, &mut self.boards, &seating);
        let order = Order::for_board(&self.boards[root]);
        dispatch!(self.simd, simd => self.search(simd, kernel, &order, limit, cancelled))
    }

    #[inline(always)]
    fn search(
        &mut self,
        simd: impl Simd,
        kernel: &mut dyn Kernel<PADDED_CELLS>,
        order: &Order,
        limit: u64,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<u64>> {
        // No solution comes before a crowd has passed each level, so a low limit is reached sooner with small crowds.
        let crowd = (limit / 256).clamp(MAX_LANES as u64, CROWD as u64);
        let (lane_count, mut solutions, mut rounds) = (kernel.lane_count(), 0u64, 0u64);
        while solutions < limit && (self.occupied != 0 || !self.ready.is_empty()) {
            rounds += 1;
            if rounds.is_multiple_of(POLL_INTERVAL) && cancelled() {
                return Err(Error::interrupted());
            }
            if rounds * lane_count as u64
                > solutions.saturating_mul(BOARDS_PER_SOLUTION).saturating_add(crowd * BOARDS_PER_PLACE)
            {
                return Ok(None);
            }
            while self.ready.len() < lane_count && self.occupied != 0 {
                self.branch();
            }
            solutions = solutions.saturating_add(self.round(simd, kernel, order, lane_count, crowd as usize));
        }
        Ok(Some(solutions.min(limit)))
    }

    fn clear(&mut self) {
        self.boards.clear();
        self.boards.push(Board::EMPTY);
        self.nodes.clear();
        self.nodes.push(Node::default());
        self.ready.clear();
        self.table.clear();
        self.table.resize(TABLE_LEN, NONE);
        (self.free, self.waiting, self.occupied, self.crowded) = (NONE, [(NONE, 0); 81], 0, 0);
    }

    /// Returns the position of a new board, which the caller must fill.
    #[inline(always)]
    fn make_ready(&mut self, weight: u64) -> usize {
        if self.free == NONE {
            self.free = self.nodes.len() as Position;
            self.nodes.push(Node::default());
            self.boards.push(Board::EMPTY);
        }
        let position = usize::from(self.free);
        self.ready.push(self.free);
        (self.free, self.nodes[position].weight) = (self.nodes[position].next, weight);
        position
    }

    #[inline(always)]
    fn release(&mut self, position: Position) {
        self.nodes[usize::from(position)].next = std::mem::replace(&mut self.free, position);
    }

    /// Replaces a waiting board by one for each digit of its next cell.
    #[inline(always)]
    fn branch(&mut self) {
        let level = self.crowded.checked_ilog2().unwrap_or(self.occupied.trailing_zeros()) as usize;
        let (position, len) = self.waiting[level];
        let parent = usize::from(position);
        let Node { weight, next, cell, digits, .. } = self.nodes[parent];
        self.waiting[level] = (next, len - 1);
        if len == 1 {
            self.occupied &= !(1 << level);
            self.crowded &= !(1 << level);
        }
        let cell = usize::from(cell);
        for digit in set_bits(digits & (digits - 1)) {
            let child = self.make_ready(weight);
            self.boards[child] = self.boards[parent];
            self.boards[child].0[cell] = 1 << digit;
        }
        self.boards[parent].0[cell] = digits & digits.wrapping_neg();
        self.nodes[parent].is_waiting = false;
        self.ready.push(position);
    }

    /// Infers on as many ready boards as there are lanes. Returns the weight of those that are solved.
    #[inline(always)]
    fn round(
        &mut self,
        simd: impl Simd,
        kernel: &mut dyn Kernel<PADDED_CELLS>,
        order: &Order,
        lane_count: usize,
        crowd: usize,
    ) -> u64 {
        let mut seating = Seating { positions: [NONE; MAX_LANES], len: self.ready.len().min(lane_count) };
        seating.positions[..seating.len].copy_from_slice(&self.ready[..seating.len]);
        self.ready.drain(..seating.len);
        let verdicts = kernel.propagate(Inference::Tuned, &mut self.boards, &seating);
        let positions = |lanes| set_bits(lanes & seating.in_use()).map(|lane| seating.positions[lane]);

        let (ended, mut solutions) = (verdicts.solved | verdicts.dead, 0u64);
        for position in positions(verdicts.solved) {
            solutions = solutions.saturating_add(self.nodes[usize::from(position)].weight);
        }
        for position in positions(ended) {
            self.release(position);
        }
        self.ready.extend(positions(!ended & !verdicts.settled));
        self.merge_or_wait(simd, order, &seating, !ended & verdicts.settled & seating.in_use(), crowd);
        solutions
    }

    /// The boards must be settled: their solved cells have then had their effect, and no longer matter.
    ///
    /// Each step is taken for all of them in turn and without a branch, so that their cache misses overlap.
    #[inline(always)]
    fn merge_or_wait(&mut self, simd: impl Simd, order: &Order, seating: &Seating, lanes: LaneSet, crowd: usize) {
        let (mut hashes, mut levels, mut twins) = ([0; MAX_LANES], [0; MAX_LANES], [0; MAX_LANES]);
        for lane in set_bits(lanes) {
            let position = usize::from(seating.positions[lane]);
            let (board, node) = (&self.boards[position], &mut self.nodes[position]);
            let open = OpenCells::of(simd, board);
            (hashes[lane], levels[lane], node.cell) = (open.hash(simd), open.solved(), open.first_in(simd, order));
            node.digits = board.0[usize::from(node.cell)];
        }
        let (mut alike, mut merged) = (0, 0);
        for lane in set_bits(lanes) {
            let (position, hash) = (seating.positions[lane], hashes[lane]);
            let latest = &mut self.table[usize::from(hash / 2)];
            let twin = self.nodes[usize::from(*latest)];
            let is_alike = twin.is_waiting & (twin.hash == hash);
            *latest = select_unpredictable(is_alike, *latest, position);
            let node = &mut self.nodes[usize::from(position)];
            (node.hash, node.is_waiting, twins[lane]) = (hash, !is_alike, usize::from(*latest));
            alike |= LaneSet::from(is_alike) << lane;
        }
        for lane in set_bits(alike) {
            let (position, twin) = (usize::from(seating.positions[lane]), twins[lane]);
            if OpenCells::of(simd, &self.boards[position]).equals(&OpenCells::of(simd, &self.boards[twin])) {
                self.nodes[twin].weight = self.nodes[twin].weight.saturating_add(self.nodes[position].weight);
                self.release(seating.positions[lane]);
                merged |= 1 << lane;
            }
        }
        for lane in set_bits(lanes & !merged) {
            self.wait(seating.positions[lane], levels[lane], crowd);
        }
    }

    #[inline(always)]
    fn wait(&mut self, position: Position, level: usize, crowd: usize) {
        let (next, len) = self.waiting[level];
        let node = &mut self.nodes[usize::from(position)];
        (node.next, node.is_waiting) = (next, true);
        self.waiting[level] = (position, len + 1);
        self.occupied |= 1 << level;
        self.crowded |= u128::from(len + 1 >= crowd) << level;
    }
}
