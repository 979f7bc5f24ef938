//! Inference alone, on many boards.

use super::{
    Lanes,
    board::Board,
    engine_for,
    kernel::{Inference, Kernel, MAX_LANES, Seating},
};
use crate::grid::{Shape, set_bits};

/// A source of boards on which to infer. Each lane holds one at a time.
pub(crate) trait Boards {
    /// Writes the candidates of each cell of a lane's next board. False if there is none.
    fn next(&mut self, lane: usize, sets: &mut [u16]) -> bool;

    /// Takes what inference left of the lane's board, or `None` if it found a contradiction.
    fn settled(&mut self, lane: usize, sets: Option<&[u16]>);
}

impl Lanes {
    /// Applies the rules of [effort](super::effort) to each board until nothing changes. They are fixed, so no tuning
    /// of the solver changes the result.
    pub(crate) fn settle(&mut self, shape: Shape, source: &mut impl Boards) {
        match shape {
            Shape::CLASSIC => settle(&mut *self.classic.kernel, source),
            _ if shape.side() < 9 => settle(&mut *engine_for(shape, self.simd, &mut self.small).kernel, source),
            _ => settle(&mut *engine_for(shape, self.simd, &mut self.large).kernel, source),
        }
    }

    /// The same for some sets of candidates, in place. Those with a contradiction are left with none.
    pub(crate) fn settle_each<'a>(&mut self, shape: Shape, boards: impl Iterator<Item = &'a mut [u16]>) {
        self.settle(shape, &mut InPlace { boards: boards.collect(), started: 0, board_in: [0; _] });
    }
}

struct InPlace<'a> {
    boards: Vec<&'a mut [u16]>,
    started: usize,
    board_in: [usize; MAX_LANES],
}

impl Boards for InPlace<'_> {
    fn next(&mut self, lane: usize, sets: &mut [u16]) -> bool {
        let Some(board) = self.boards.get(self.started) else { return false };
        sets.copy_from_slice(board);
        self.board_in[lane] = self.started;
        self.started += 1;
        true
    }

    fn settled(&mut self, lane: usize, sets: Option<&[u16]>) {
        let board = &mut self.boards[self.board_in[lane]];
        match sets {
            Some(sets) => board.copy_from_slice(sets),
            None => board.fill(0),
        }
    }
}

fn settle<const N: usize>(kernel: &mut dyn Kernel<N>, source: &mut impl Boards) {
    let (cells, lanes) = (kernel.shape().cells(), kernel.lane_count());
    let mut boards = [Board::EMPTY; MAX_LANES];
    // Idle lanes keep their last board, on which more inference does no harm.
    let seating = Seating { positions: std::array::from_fn(|lane| lane as u16), len: lanes };
    let (mut busy, mut free) = (0, seating.in_use());
    loop {
        for lane in set_bits(free) {
            busy |= u32::from(source.next(lane, &mut boards[lane].0[..cells])) << lane;
        }
        if busy == 0 {
            return;
        }
        let verdicts = kernel.propagate(Inference::Exhaustive, &mut boards, &seating);
        free = busy & (verdicts.dead | verdicts.solved | verdicts.settled);
        busy &= !free;
        for lane in set_bits(free) {
            source.settled(lane, (verdicts.dead >> lane & 1 == 0).then(|| &boards[lane].0[..cells]));
        }
    }
}
