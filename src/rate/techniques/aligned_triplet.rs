//! Aligned triplet exclusion. Three cells cannot take all the candidates of an *excluder*: a cell with two or three
//! that they all see. Nor can two that see each other take one digit. A candidate that is in no choice left is false.

use crate::{
    grid::{Cell, UNITS, set_bits},
    rate::{
        Candidate, Rating, Technique,
        board::{Board, Changes},
        finding::{Effect, Finding, Reason, Removals},
        sets::{Cells, Digits, UNIT_CELLS, each_cell, homes, only, peers, size, units_of},
    },
};

pub(in crate::rate) fn find(board: &Board, changes: Changes) -> Option<Finding> {
    let small = board.cells_with::<2>() | board.cells_with::<3>();
    let changed = changes.cells();
    let has_two = |cells: Cells| cells & cells.wrapping_sub(1) != 0;
    each_cell(board.blanks).find_map(|second| {
        each_cell(board.blanks & (only(second) - 1)).find_map(|first| {
            let shared = small & peers(first) & peers(second);
            let pair = only(first) | only(second);
            if !has_two(shared) {
                return None;
            }
            // Within one unit, subsets have made every removal that can be made.
            let common = units_of(first) & units_of(second);
            let is_subset = |cells: Cells| set_bits(common).any(|unit| cells & !UNIT_CELLS[unit] == 0);
            let (_, see_two) =
                each_cell(shared).map(peers).fold((0, 0), |(one, two), seen| (one | seen, two | one & seen));
            let mut thirds = small & see_two & (peers(first) | peers(second)) & !pair;
            if (pair | shared) & changed == 0 {
                thirds &= changed;
            }
            let exclude = |third: Cell| {
                let excluders = shared & peers(third);
                if is_subset(excluders | only(third)) {
                    None
                } else {
                    exclude(board, [first, second, third], excluders)
                }
            };
            let useful = each_cell(thirds).filter(|&third| exclude(third).is_some());
            useful.min_by_key(|&third| place_among_peers([first, second], third)).and_then(exclude)
        })
    })
}

/// The scale tries the peers of each cell in turn, by box, row and column.
fn place_among_peers(cells: [Cell; 2], peer: Cell) -> Option<usize> {
    let units = cells.into_iter().flat_map(|cell| [2, 0, 1].map(|kind| homes(cell)[kind].0));
    units.flat_map(|unit| UNITS[unit]).position(|cell| Cell(cell) == peer)
}

fn exclude(board: &Board, cells: [Cell; 3], excluders: Cells) -> Option<Finding> {
    let options = cells.map(|cell| board.options(cell));
    let any = options[0] | options[1] | options[2];
    let (mut sets, mut count) = ([0; 13], 0);
    for excluder in each_cell(excluders) {
        sets[count] = board.options(excluder);
        count += usize::from(sets[count] & !any == 0);
    }
    // Without an excluder to use up, the three cells are no more than a subset.
    if count == 0 {
        return None;
    }
    let clash = |one: usize, other: usize| if peers(cells[one]) & only(cells[other]) != 0 { !0 } else { 0 };
    let mut possible: [Digits; 3] = [0; 3];
    for first in set_bits(options[0]).map(|digit| 1 << digit) {
        for second in set_bits(options[1] & !(first & clash(0, 1))).map(|digit| 1 << digit) {
            let mut thirds = options[2] & !(first & clash(0, 2)) & !(second & clash(1, 2));
            for rest in sets[..count].iter().map(|set| set & !(first | second)) {
                thirds &= [0, !rest, !0, !0][usize::from(size(rest))];
            }
            if thirds != 0 {
                possible = [possible[0] | first, possible[1] | second, possible[2] | thirds];
            }
        }
        if possible == options {
            return None;
        }
    }
    let lost = |index: usize| set_bits(options[index] & !possible[index]).map(move |d| Candidate::new(cells[index], d));
    let effect: Effect = (0..3).flat_map(lost).collect::<Removals>().effect()?;
    let triplet = only(cells[0]) | only(cells[1]) | only(cells[2]);
    let used = each_cell(excluders).filter(|&excluder| board.options(excluder) & !any == 0);
    Some(Finding {
        technique: Technique::AlignedTripletExclusion,
        rating: Rating(75),
        cells: used.fold(triplet, |cells, excluder| cells | only(excluder)),
        reason: Reason::AlignedTriplet { triplet },
        effect,
    })
}
