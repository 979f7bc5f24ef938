//! What singles leave of a puzzle, as an exact cover.

use super::singles::units_of_cells;
use crate::grid::{Shape, set_bits};

/// A digit that an open cell may hold.
pub(super) struct Candidate {
    pub cell: usize,
    pub digit: u8,
}

/// Candidates, and *constraints*: sets of them of which exactly one is true. There is a constraint for each open cell,
/// and for each digit that a row, column or box lacks.
pub(super) struct Cover {
    pub candidates: Vec<Candidate>,
    /// For each length, the members of the constraints that have it, end to end.
    pub constraints: [Vec<u16>; Shape::MAX_SIDE + 1],
}

impl Cover {
    /// Singles must have nothing left to do on these sets of digits.
    pub fn new(shape: Shape, sets: &[u16]) -> Cover {
        let side = shape.side();
        let mut members = vec![Members::default(); 4 * shape.cells()];
        let mut candidates = Vec::with_capacity(4 * shape.cells());
        for (cell, (&set, units)) in sets.iter().zip(units_of_cells(shape)).enumerate() {
            for bit in set_bits(if set.is_power_of_two() { 0 } else { set }) {
                for (kind, unit) in units.into_iter().enumerate() {
                    members[(kind * side + unit) * side + bit].push(candidates.len());
                }
                members[3 * shape.cells() + cell].push(candidates.len());
                candidates.push(Candidate { cell, digit: bit as u8 + 1 });
            }
        }
        let mut constraints: [Vec<u16>; _] = Default::default();
        for Members { len, candidates } in members {
            constraints[len].extend_from_slice(&candidates[..len]);
        }
        Cover { candidates, constraints }
    }
}

#[derive(Clone, Default)]
struct Members {
    len: usize,
    candidates: [u16; Shape::MAX_SIDE],
}

impl Members {
    fn push(&mut self, candidate: usize) {
        self.candidates[self.len] = candidate as u16;
        self.len += 1;
    }
}
