//! Level 1, with every assumption at once.
//!
//! Lane i is a copy of the puzzle in which candidate i is assumed, and it takes one bit of each vector:
//!
//! ```text
//!                            lane 0  1  2 ... 255
//!   candidate 0:  possible        1  0  1 ...
//!                 placed          1  0  0 ...
//!   candidate 1:  possible        0  1  1 ...
//!                 placed          0  1  0 ...
//! ```
//!
//! So one sweep over the constraints applies singles under 256 assumptions. When a lane meets a contradiction, its
//! candidate is struck from all the others. What they had inferred still holds, so no lane ever starts again.

use fearless_simd::{Level, dispatch, prelude::*, u32x8};

use super::cover::Cover;
use crate::{grid::set_bits, solver::InstructionSet};

/// The lanes of a block.
const LANES: usize = 256;

/// A bit for each lane of a block.
type Bits = [u32; LANES / 32];

/// What is known of one candidate, in each lane of a block. Where it is placed, it is also possible.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct State {
    possible: Bits,
    placed: Bits,
}

#[derive(Clone)]
struct Block {
    states: Vec<State>,
    /// The lanes whose candidates have not been struck.
    live: Bits,
    /// The lanes that have met a contradiction.
    failed: Bits,
}

#[derive(Clone)]
pub(super) struct Probes<'a> {
    cover: &'a Cover,
    level: Level,
    blocks: Vec<Block>,
}

impl<'a> Probes<'a> {
    pub fn new(cover: &'a Cover, simd: InstructionSet) -> Probes<'a> {
        let count = cover.candidates.len();
        let states = vec![State { possible: [u32::MAX; _], placed: [0; _] }; count];
        let mut blocks = vec![Block { states, live: [0; _], failed: [0; _] }; count.div_ceil(LANES)];
        for candidate in 0..count {
            let block = &mut blocks[candidate / LANES];
            add_lane(&mut block.live, candidate);
            add_lane(&mut block.states[candidate].placed, candidate);
        }
        Probes { cover, level: simd.level, blocks }
    }

    /// The candidates that are left.
    pub fn live(&self) -> impl Iterator<Item = usize> {
        self.blocks.iter().enumerate().flat_map(|(index, block)| candidates_of(index, block.live))
    }

    pub fn assume(&mut self, candidate: usize) {
        for Block { states, failed, .. } in &mut self.blocks {
            let state = &mut states[candidate];
            *failed = combine(*failed, state.possible, |failed, possible| failed | !possible);
            state.placed = state.possible;
        }
    }

    pub fn refute(&mut self, candidate: usize) {
        add_lane(&mut self.blocks[candidate / LANES].failed, candidate);
    }

    /// Applies level 1. False if that finds a contradiction.
    pub fn settle(&mut self) -> bool {
        loop {
            let mut has_news = false;
            for index in 0..self.blocks.len() {
                while self.strike_failed(index) {
                    has_news = true;
                }
            }
            for block in self.blocks.iter_mut().filter(|block| block.live != Bits::default()) {
                has_news |= dispatch!(self.level, simd => sweep(simd, self.cover, block));
            }
            if !has_news {
                return self.live().next().is_some();
            }
        }
    }

    /// Strikes the candidates of a block's newly failed lanes. False if there are none.
    fn strike_failed(&mut self, index: usize) -> bool {
        let Block { live, failed, .. } = &mut self.blocks[index];
        let newly_failed = combine(*live, *failed, |live, failed| live & failed);
        *live = combine(*live, *failed, |live, failed| live & !failed);
        for candidate in candidates_of(index, newly_failed) {
            for Block { states, failed, .. } in &mut self.blocks {
                *failed = combine(*failed, states[candidate].placed, |failed, placed| failed | placed);
                states[candidate] = State { possible: [0; _], placed: [0; _] };
            }
        }
        newly_failed != Bits::default()
    }

    /// The number of live lanes in which a candidate is placed.
    pub fn implied_by(&self, candidate: usize) -> u32 {
        let lanes = |block: &Block| combine(block.live, block.states[candidate].placed, |live, placed| live & placed);
        self.blocks.iter().flat_map(lanes).map(u32::count_ones).sum()
    }

    pub fn is_certain(&self, candidate: usize) -> bool {
        let unplaced =
            |block: &Block| combine(block.live, block.states[candidate].placed, |live, placed| live & !placed);
        self.blocks.iter().all(|block| unplaced(block) == Bits::default())
    }
}

fn add_lane(lanes: &mut Bits, candidate: usize) {
    lanes[candidate % LANES / 32] |= 1 << (candidate % 32);
}

/// The candidates that are assumed in some lanes of the block with this index.
fn candidates_of(block: usize, lanes: Bits) -> impl Iterator<Item = usize> {
    let of_word = move |(word, bits): (usize, u32)| set_bits(bits).map(move |bit| block * LANES + word * 32 + bit);
    lanes.into_iter().enumerate().flat_map(of_word)
}

#[inline(always)]
fn combine(a: Bits, b: Bits, operation: impl Fn(u32, u32) -> u32) -> Bits {
    std::array::from_fn(|word| operation(a[word], b[word]))
}

/// What a sweep has found, in each lane.
struct Findings<S: Simd> {
    news: u32x8<S>,
    failed: u32x8<S>,
}

/// Visits each constraint once. Says whether anything happened in a live lane.
#[inline(always)]
fn sweep<S: Simd>(simd: S, cover: &Cover, block: &mut Block) -> bool {
    let mut found = Findings { news: u32x8::splat(simd, 0), failed: u32x8::from_slice(simd, &block.failed) };
    for (len, members) in cover.constraints.iter().enumerate().filter(|(_, members)| !members.is_empty()) {
        // With a constant length, the commonest constraints stay in registers.
        match len {
            2 => visit_each(simd, members, 2, &mut block.states, &mut found),
            3 => visit_each(simd, members, 3, &mut block.states, &mut found),
            4 => visit_each(simd, members, 4, &mut block.states, &mut found),
            _ => visit_each(simd, members, len, &mut block.states, &mut found),
        }
    }
    found.failed.store_slice(&mut block.failed);
    let mut events = Bits::default();
    ((found.news | found.failed) & u32x8::from_slice(simd, &block.live)).store_slice(&mut events);
    events != Bits::default()
}

/// In each constraint of this length, places a member that is the only one possible, and strikes the rivals of one that
/// is placed.
#[inline(always)]
fn visit_each<S: Simd>(simd: S, members: &[u16], len: usize, states: &mut [State], found: &mut Findings<S>) {
    for constraint in members.chunks_exact(len) {
        let zero = u32x8::splat(simd, 0);
        let (mut one_possible, mut two_possible, mut one_placed) = (zero, zero, zero);
        for &member in constraint {
            let state = &states[usize::from(member)];
            let (possible, placed) = (u32x8::from_slice(simd, &state.possible), u32x8::from_slice(simd, &state.placed));
            two_possible |= one_possible & possible;
            one_possible |= possible;
            found.failed |= one_placed & placed;
            one_placed |= placed;
        }
        found.failed |= !one_possible;
        found.news |= !(one_placed ^ two_possible);
        for &member in constraint {
            let state = &mut states[usize::from(member)];
            let (possible, placed) = (u32x8::from_slice(simd, &state.possible), u32x8::from_slice(simd, &state.placed));
            (possible & (placed | !one_placed)).store_slice(&mut state.possible);
            (placed | (possible & !two_possible)).store_slice(&mut state.placed);
        }
    }
}
