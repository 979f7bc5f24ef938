//! Inference alone, on many boards.

use super::{
    Lanes,
    board::Board,
    engine_for,
    kernel::{Inference, Kernel, MAX_LANES, Seating},
};
use crate::grid::{Shape, set_bits};

impl Lanes {
    /// Narrows the candidates of each board by the rules of [effort](super::effort), until nothing changes. They are
    /// fixed, so no tuning of the solver changes the result. A board with a contradiction is left with no candidates.
    pub(crate) fn settle<'a>(&mut self, shape: Shape, mut boards: impl Iterator<Item = &'a mut [u16]>) {
        match shape {
            Shape::CLASSIC => settle(&mut *self.classic.kernel, &mut boards),
            _ if shape.side() < 9 => settle(&mut *engine_for(shape, self.simd, &mut self.small).kernel, &mut boards),
            _ => settle(&mut *engine_for(shape, self.simd, &mut self.large).kernel, &mut boards),
        }
    }
}

fn settle<const N: usize>(kernel: &mut dyn Kernel<N>, waiting: &mut dyn Iterator<Item = &mut [u16]>) {
    let mut boards = [Board::EMPTY; MAX_LANES];
    let mut homes: [&mut [u16]; MAX_LANES] = Default::default();
    // Idle lanes keep their last board, on which more inference does no harm.
    let seating = Seating { positions: std::array::from_fn(|lane| lane as u16), len: kernel.lane_count() };
    let (mut busy, mut free) = (0, seating.in_use());
    loop {
        for (lane, sets) in set_bits(free).zip(&mut *waiting) {
            boards[lane].0[..sets.len()].copy_from_slice(sets);
            homes[lane] = sets;
            busy |= 1 << lane;
        }
        if busy == 0 {
            return;
        }
        let verdicts = kernel.propagate(Inference::Exhaustive, &mut boards, &seating);
        free = busy & (verdicts.dead | verdicts.solved | verdicts.settled);
        busy &= !free;
        for lane in set_bits(free) {
            let home = &mut *homes[lane];
            if verdicts.dead >> lane & 1 == 1 {
                home.fill(0);
            } else {
                home.copy_from_slice(&boards[lane].0[..home.len()]);
            }
        }
    }
}
