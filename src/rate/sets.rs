//! Sets of cells, digits and units, as bit masks.
//!
//! Within this module tree a digit is its bit's position, 0 to 8, and a unit is its index in [`UNITS`].

use std::iter;

use crate::grid::{Cell, UNITS, set_bits};

/// Bit `i` stands for the cell with index `i`.
pub(super) type Cells = u128;
/// Bit `d` stands for the digit that is written `d + 1`.
pub(super) type Digits = u16;
/// Bit `i` stands for the `i`th cell of some unit.
pub(super) type Slots = u16;
/// Bit `u` stands for `UNITS[u]`.
pub(super) type Units = u32;

pub(super) const LINES: Units = (1 << 18) - 1;
pub(super) const BOXES: Units = 0x1ff << 18;

pub(super) static UNIT_CELLS: [Cells; 27] = {
    let mut cells = [0; 27];
    let mut index = 0;
    while index < 27 * 9 {
        cells[index / 9] |= 1 << UNITS[index / 9][index % 9];
        index += 1;
    }
    cells
};

/// What is known about a cell's position, worked out once.
#[derive(Clone, Copy)]
struct Position {
    only: Cells,
    peers: Cells,
    units: Units,
    /// The row, column and box, each with the cell's slot in it.
    homes: [(u8, Slots); 3],
}

static POSITIONS: [Position; 81] = {
    let mut positions = [Position { only: 0, peers: 0, units: 0, homes: [(0, 0); 3] }; 81];
    let mut index = 0;
    while index < 27 * 9 {
        let (unit, slot) = (index / 9, index % 9);
        let position = &mut positions[UNITS[unit][slot] as usize];
        position.only = 1 << UNITS[unit][slot];
        position.peers |= UNIT_CELLS[unit] & !position.only;
        position.units |= 1 << unit;
        position.homes[unit / 9] = (unit as u8, 1 << slot);
        index += 1;
    }
    positions
};

/// The set that holds just `cell`.
pub(super) fn only(cell: Cell) -> Cells {
    POSITIONS[cell.index()].only
}

/// The 20 other cells that share a unit with `cell`: those that it "sees".
pub(super) fn peers(cell: Cell) -> Cells {
    POSITIONS[cell.index()].peers
}

pub(super) fn units_of(cell: Cell) -> Units {
    POSITIONS[cell.index()].units
}

/// The row, column and box of `cell`, each with the cell's slot in it.
pub(super) fn homes(cell: Cell) -> [(usize, Slots); 3] {
    POSITIONS[cell.index()].homes.map(|(unit, slot)| (unit.into(), slot))
}

/// The cells that see every one of `cells`.
pub(super) fn common_peers(cells: Cells) -> Cells {
    each_cell(cells).fold(!0, |common, cell| common & peers(cell))
}

/// The cells that see at least one of `cells`, and those that see at least two.
pub(super) fn seen_once_and_twice(cells: Cells) -> (Cells, Cells) {
    each_cell(cells).map(peers).fold((0, 0), |(once, twice), seen| (once | seen, twice | once & seen))
}

/// The units that hold every one of `cells`.
pub(super) fn common_units(cells: Cells) -> Units {
    each_cell(cells).fold(LINES | BOXES, |common, cell| common & units_of(cell))
}

/// The cell in the lowest of `slots`.
pub(super) fn cell_at(unit: usize, slots: Slots) -> Cell {
    Cell(UNITS[unit][lowest(slots)])
}

pub(super) fn cells_at(unit: usize, slots: Slots) -> Cells {
    set_bits(slots).fold(0, |cells, slot| cells | only(Cell(UNITS[unit][slot])))
}

pub(super) fn first_cell(cells: Cells) -> Option<Cell> {
    (cells != 0).then(|| Cell(cells.trailing_zeros() as u8))
}

pub(super) fn each_cell(mut cells: Cells) -> impl Iterator<Item = Cell> {
    iter::from_fn(move || first_cell(cells).inspect(|_| cells &= cells - 1))
}

pub(super) fn lowest(set: u16) -> usize {
    set.trailing_zeros() as usize
}

/// The members of a set of two.
pub(super) fn two(set: u16) -> [usize; 2] {
    [lowest(set), lowest(set & (set - 1))]
}

/// The size of a set of digits or slots. The baseline x86-64 has no instruction for it.
pub(super) fn size(set: u16) -> u8 {
    static SIZES: [u8; 512] = {
        let mut sizes = [0; 512];
        let mut set = 0;
        while set < sizes.len() {
            sizes[set] = set.count_ones() as u8;
            set += 1;
        }
        sizes
    };
    SIZES[usize::from(set) % 512]
}

/// Every subset of `set`, the empty one first.
pub(super) fn subsets(set: u16) -> impl Iterator<Item = u16> {
    iter::successors(Some(0), move |&subset: &u16| (subset != set).then(|| subset.wrapping_sub(set) & set))
}

/// Offers `accept` each choice of `count` of the `sets` that have just `count` elements between them, as the chosen
/// indices and those elements, until it answers. Naked subsets, hidden subsets and fish are all of this shape.
pub(super) fn find_locked_set<T>(sets: &[u16; 9], count: u8, accept: impl Fn(u16, u16) -> Option<T>) -> Option<T> {
    let usable = (0..9).fold(0, |usable, index| usable | u16::from((2..=count).contains(&size(sets[index]))) << index);
    if size(usable) < count { None } else { extend_locked_set(sets, count, usable, 0, 0, &accept) }
}

fn extend_locked_set<T>(
    sets: &[u16; 9],
    count: u8,
    mut usable: u16,
    chosen: u16,
    elements: u16,
    accept: &impl Fn(u16, u16) -> Option<T>,
) -> Option<T> {
    let missing = count - size(chosen);
    while size(usable) >= missing {
        let index = lowest(usable);
        usable &= usable - 1;
        let (chosen, elements) = (chosen | 1 << index, elements | sets[index]);
        if size(elements) <= count {
            let found = match missing {
                1 => accept(chosen, elements),
                _ => extend_locked_set(sets, count, usable, chosen, elements, accept),
            };
            if found.is_some() {
                return found;
            }
        }
    }
    None
}
