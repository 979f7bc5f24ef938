//! Breadth-first search from every candidate at once, to learn where the shortest useful chains start.
//!
//! Each candidate has a bit set of those that it rules out. One pass over the links lengthens every chain by a strong
//! link. No paths are kept, so a [`Tree`](super::tree::Tree) has to trace the few that matter.

use super::{MAX_DEPTH, links::Links};
use crate::{
    grid::{Cell, UNITS, set_bits},
    rate::{
        Candidate,
        bitset::{BitSet, MAX_WORDS},
        board::Board,
        sets::{each_cell, homes, only, two},
    },
};

/// The fewest strong links with which a chain removes a candidate, and where such chains start.
pub(super) fn shortest_starts(links: &Links) -> Option<(u8, Vec<Candidate>)> {
    // Those with a strong link come first. Only they can be on a chain; the others can only be removed by one.
    let board = links.board;
    let linked: usize = links.linked.iter().map(|cells| cells.count_ones() as usize).sum();
    let mut candidates = vec![Candidate::new(Cell(0), 0); board.candidate_count()];
    let mut next = [linked, 0];
    for cell in each_cell(board.blanks) {
        for digit in set_bits(board.options(cell)) {
            let next = &mut next[usize::from(links.linked[digit] & only(cell) != 0)];
            candidates[*next] = Candidate::new(cell, digit);
            *next += 1;
        }
    }
    match candidates.len() {
        ..=128 => sweep::<2>(links, &candidates, linked),
        129..=256 => sweep::<4>(links, &candidates, linked),
        _ => sweep::<MAX_WORDS>(links, &candidates, linked),
    }
}

fn sweep<const WORDS: usize>(links: &Links, candidates: &[Candidate], linked: usize) -> Option<(u8, Vec<Candidate>)> {
    let rivals = rivals::<WORDS>(candidates, linked);
    let (strong, weak) = (strong_links(links.board, &candidates[..linked]), weak_links(&rivals));
    let (mut ruled_out_if_true, mut ruled_out_if_false) = (rivals.clone(), vec![BitSet::EMPTY; linked]);
    for depth in 1..=MAX_DEPTH {
        let mut gained = BitSet::<WORDS>::EMPTY;
        for &(one, other) in &strong {
            for (off, on) in [(one, other), (other, one)].map(|(off, on)| (usize::from(off), usize::from(on))) {
                gained |= ruled_out_if_true[on] - ruled_out_if_false[off];
                ruled_out_if_false[off] |= ruled_out_if_true[on];
            }
        }
        if gained.is_empty() {
            break;
        }
        let useful = (0..linked).filter(|&start| ruled_out_if_false[start].meets(rivals[start]));
        let starts: Vec<_> = useful.map(|start| candidates[start]).collect();
        if !starts.is_empty() {
            return Some((depth, starts));
        }
        for (one, other) in weak.iter().map(|&(one, other)| (usize::from(one), usize::from(other))) {
            ruled_out_if_true[one] |= ruled_out_if_false[other];
            ruled_out_if_true[other] |= ruled_out_if_false[one];
        }
    }
    None
}

/// For each of the first `linked` candidates, all those that it is weakly linked to.
fn rivals<const WORDS: usize>(candidates: &[Candidate], linked: usize) -> Vec<BitSet<WORDS>> {
    let (mut in_cell, mut in_unit) = ([BitSet::EMPTY; 81], [[BitSet::EMPTY; 9]; 27]);
    for (number, candidate) in candidates.iter().enumerate() {
        in_cell[candidate.cell.index()] |= BitSet::of(number);
        for (unit, _) in homes(candidate.cell) {
            in_unit[unit][candidate.bit()] |= BitSet::of(number);
        }
    }
    let rivals_of = |(number, candidate): (usize, &Candidate)| {
        let mut rivals = in_cell[candidate.cell.index()];
        for (unit, _) in homes(candidate.cell) {
            rivals |= in_unit[unit][candidate.bit()];
        }
        rivals - BitSet::of(number)
    };
    candidates[..linked].iter().enumerate().map(rivals_of).collect()
}

/// The strong links, each in one direction.
fn strong_links(board: &Board, candidates: &[Candidate]) -> Vec<(u16, u16)> {
    let mut numbers = [[0; 9]; 81];
    for (number, candidate) in (0u16..).zip(candidates) {
        numbers[candidate.cell.index()][candidate.bit()] = number;
    }
    let mut pairs = Vec::with_capacity(2 * candidates.len());
    for cell in each_cell(board.cells_with::<2>()) {
        let [one, other] = two(board.options(cell)).map(|digit| numbers[cell.index()][digit]);
        pairs.push((one, other));
    }
    #[expect(clippy::needless_range_loop, reason = "the digit is the inner index of several tables")]
    for digit in 0..9 {
        for unit in set_bits(board.units_with_two(digit)) {
            let [one, other] = two(board.slots[unit][digit]).map(|slot| numbers[usize::from(UNITS[unit][slot])][digit]);
            pairs.push((one, other));
        }
    }
    pairs
}

/// The weak links among the linked candidates, each in one direction.
fn weak_links<const WORDS: usize>(rivals: &[BitSet<WORDS>]) -> Vec<(u16, u16)> {
    let mut pairs = Vec::with_capacity(6 * rivals.len());
    for (number, rivals) in rivals.iter().enumerate() {
        rivals.for_each_below(number, |rival| pairs.push((number as u16, rival as u16)));
    }
    pairs
}
