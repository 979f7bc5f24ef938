//! Aligned triplet exclusion. Three cells cannot take all the candidates of an *excluder*: a cell with two or three
//! that they all see. Nor can two that see each other take one digit. A candidate that is in no choice left is false.

use crate::{
    grid::{Cell, UNITS, set_bits},
    rate::{
        Candidate, Rating, Technique,
        board::{Board, Changes},
        finding::{Effect, Finding, Reason, Removals},
        sets::{Cells, Digits, UNIT_CELLS, each_cell, homes, lowest, only, peers, seen_once_and_twice, size, units_of},
    },
};

pub(in crate::rate) fn find(board: &Board, changes: Changes) -> Option<Finding> {
    let small = board.cells_with::<2>() | board.cells_with::<3>();
    for second in each_cell(board.blanks) {
        let (_, mut firsts) = seen_once_and_twice(small & peers(second));
        firsts &= board.blanks & (only(second) - 1);
        for first in each_cell(firsts) {
            let (pair, shared) = (only(first) | only(second), small & peers(first) & peers(second));
            let mut thirds = small & (peers(first) | peers(second)) & !pair;
            if (pair | shared) & changes.cells == 0 {
                thirds &= changes.cells;
            }
            if thirds != 0
                && let Some(finding) = first_exclusion(board, [first, second], shared, thirds)
            {
                return Some(finding);
            }
        }
    }
    None
}

/// `shared` are the excluders of the pair.
fn first_exclusion(board: &Board, [first, second]: [Cell; 2], shared: Cells, mut thirds: Cells) -> Option<Finding> {
    // Within one unit, subsets have made every removal that can be made.
    for unit in set_bits(units_of(first) & units_of(second)).map(|unit| UNIT_CELLS[unit]) {
        thirds &= !unit | seen_once_and_twice(shared & !unit).0;
    }
    thirds &= seen_once_and_twice(shared).1;
    if thirds == 0 {
        return None;
    }
    thirds &= each_cell(shared).fold(0, |all, excluder| all | completing(board, [first, second], excluder));
    let exclude = |third: Cell| exclude(board, [first, second, third], shared & peers(third));
    let useful = each_cell(thirds).filter(|&third| exclude(third).is_some());
    useful.min_by_key(|&third| place_among_peers([first, second], third)).and_then(exclude)
}

/// The cells with which two others could use up `excluder`, each of its digits in a cell of its own.
fn completing(board: &Board, [first, second]: [Cell; 2], excluder: Cell) -> Cells {
    let digits = board.options(excluder);
    let [one, other] = [first, second].map(|cell| board.options(cell) & digits);
    let lacking = digits & !(one | other);
    match size(lacking) {
        _ if size(digits) == 3 && (one == 0 || other == 0) => 0,
        0 => peers(excluder),
        1 => peers(excluder) & board.places[lowest(lacking)],
        _ => 0,
    }
}

/// The scale tries the peers of each cell in turn, by box, row and column.
fn place_among_peers(cells: [Cell; 2], peer: Cell) -> Option<usize> {
    let units = cells.into_iter().flat_map(|cell| [2, 0, 1].map(|kind| homes(cell)[kind].0));
    units.flat_map(|unit| UNITS[unit]).position(|cell| Cell(cell) == peer)
}

fn exclude(board: &Board, cells: [Cell; 3], excluders: Cells) -> Option<Finding> {
    let options = cells.map(|cell| board.options(cell));
    let any = options[0] | options[1] | options[2];
    let (mut sets, mut count, mut covered) = ([0; 13], 0, 0);
    for excluder in each_cell(excluders) {
        sets[count] = board.options(excluder);
        let can_be_used_up = sets[count] & !any == 0;
        covered |= if can_be_used_up { sets[count] } else { 0 };
        count += usize::from(can_be_used_up);
    }
    // Given the digit that one cell loses, a second can take any other that neither an excluder nor the third has.
    // That leaves an aligned pair, which has been tried.
    let may_lose = |loser: usize| {
        let free = (options[(loser + 1) % 3] ^ options[(loser + 2) % 3]) & !covered;
        (size(free) <= 1) & (free & !options[loser] == 0)
    };
    if !(may_lose(0) | may_lose(1) | may_lose(2)) {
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
