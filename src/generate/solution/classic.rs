//! Random full 9x9 grids, nearly uniform, with no search.
//!
//! Three bands fit together if each column's three triples of digits are disjoint, whatever their order in the rows.
//! So the top band is drawn uniformly. Then the digits that it leaves to each column are split between the other two
//! bands, and both are ordered, all by fair dice; if that breaks a rule, the split and both bands are thrown away.
//! Every completion of the top band is therefore equally likely. The only bias is that some top bands have a few
//! percent more completions than others, and are not drawn more often for it.
//!
//! A grid takes about ninety tries, so the nine values of a box are kept in a vector, and rearranged in one step.

use std::{array, sync::LazyLock};

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u32x4};

use crate::{
    grid::{Grid, Shape},
    random::Random,
    symmetry::Symmetry,
};

/// A value for each digit from 0 to 8, or for each *seat* of a box, padded to the size of a vector. Seats go a column
/// at a time, and say nothing of rows.
type Nine = [u8; 16];

const ORDERS: [[u8; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

const SPLIT_COUNT: usize = 56;
const BOX_ORDER_COUNT: usize = 6 * 6 * 6;

/// Which digits a box has in which column.
#[derive(Clone, Copy)]
struct BoxColumns<T> {
    digit_in_seat: T,
    seat_of_digit: T,
}

impl BoxColumns<Nine> {
    #[inline(always)]
    fn of(digits: [u8; 9]) -> BoxColumns<Nine> {
        let mut columns = BoxColumns { digit_in_seat: [0; 16], seat_of_digit: [0; 16] };
        for (seat, digit) in digits.into_iter().enumerate() {
            columns.digit_in_seat[seat] = digit;
            columns.seat_of_digit[usize::from(digit % 16)] = seat as u8;
        }
        columns
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> BoxColumns<u8x16<S>> {
        BoxColumns {
            digit_in_seat: u8x16::from_slice(simd, &self.digit_in_seat),
            seat_of_digit: u8x16::from_slice(simd, &self.seat_of_digit),
        }
    }
}

impl<S: Simd> BoxColumns<u8x16<S>> {
    /// The box that a split puts below this one.
    #[inline(always)]
    fn below(self, simd: S, split: &BoxColumns<Nine>) -> Self {
        let split = split.load(simd);
        BoxColumns {
            digit_in_seat: split.to_seats(self.digit_in_seat),
            seat_of_digit: self.to_digits(split.seat_of_digit),
        }
    }

    /// From a value for each digit to one for each seat.
    #[inline(always)]
    fn to_seats(self, values: u8x16<S>) -> u8x16<S> {
        values.swizzle_dyn(self.digit_in_seat)
    }

    /// From a value for each seat to one for each digit.
    #[inline(always)]
    fn to_digits(self, values: u8x16<S>) -> u8x16<S> {
        values.swizzle_dyn(self.seat_of_digit)
    }
}

struct Tables {
    /// The ways to fill the two boxes below one that has each digit in the seat of that number.
    splits: [[BoxColumns<Nine>; 2]; SPLIT_COUNT],
    /// The ways to give each seat of a box a row.
    box_orders: [Nine; BOX_ORDER_COUNT],
    /// For the rows that a column's three digits may not take, two bits for each, the two orders that are left, a byte
    /// for each digit. If none is left, they are all in one row.
    orders_avoiding: [[u32; 2]; 64],
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let split = |choices: usize| {
        // Each digit goes one column to the right in one box, and two in the other.
        let column_of = |below: usize, digit: u8| (usize::from(digit) / 3 + 1 + ((choices >> digit & 1) ^ below)) % 3;
        let columns = |below| {
            let mut digits = array::from_fn(|digit| digit as u8);
            digits.sort_by_key(|&digit| column_of(below, digit));
            (0..9).all(|seat| column_of(below, digits[seat]) == seat / 3).then(|| BoxColumns::of(digits))
        };
        Some([columns(0)?, columns(1)?])
    };
    let mut splits = (0..1 << 9).filter_map(split);
    let row_of = |dice: usize, seat: usize| ORDERS[dice / 6usize.pow(seat as u32 / 3) % 6][seat % 3];
    let avoiding = |taken: usize| {
        let is_left = |order: &[u8; 3]| (0..3).all(|i| usize::from(order[i]) != taken >> (2 * i) & 3);
        let mut orders = ORDERS.into_iter().filter(is_left).map(|[a, b, c]| u32::from_le_bytes([a, b, c, 0]));
        array::from_fn(|_| orders.next().unwrap_or(0))
    };
    Tables {
        splits: array::from_fn(|_| splits.next().expect("there are so many")),
        box_orders: array::from_fn(|dice| array::from_fn(|seat| row_of(dice, seat))),
        orders_avoiding: array::from_fn(avoiding),
    }
});

impl Tables {
    /// A row for each seat but the one that is taken. The low bits of `dice` choose for the columns.
    #[inline(always)]
    fn orders_avoiding<S: Simd>(&self, simd: S, taken: u8x16<S>, dice: usize) -> u8x16<S> {
        let seats_to_words = u8x16::from_slice(simd, &[0, 1, 2, 0, 3, 4, 5, 0, 6, 7, 8, 0, 0, 0, 0, 0]);
        let words_to_seats = u8x16::from_slice(simd, &[0, 1, 2, 4, 5, 6, 8, 9, 10, 0, 0, 0, 0, 0, 0, 0]);
        let words: u32x4<S> = taken.swizzle_dyn(seats_to_words).bitcast();
        let taken = (words | words >> 6 | words >> 12) & 63;
        let order = |column: usize| self.orders_avoiding[taken[column] as usize % 64][dice >> column & 1];
        u32x4::from_slice(simd, &[order(0), order(1), order(2), 0]).to_bytes().swizzle_dyn(words_to_seats)
    }
}

/// The columns of three boxes side by side.
type Boxes<S> = [BoxColumns<u8x16<S>>; 3];

/// A band that breaks no rule.
struct Band<S: Simd> {
    boxes: Boxes<S>,
    /// For each box, the row that each digit lies in.
    rows: [u8x16<S>; 3],
}

pub(super) fn draw(random: &mut Random) -> Grid {
    let grid = dispatch!(Level::new(), simd => draw_unnamed(simd, &TABLES, random));
    // This names the digits, and spreads the bias over all six bands and stacks.
    Symmetry::draw(Shape::CLASSIC, random).apply(&grid)
}

#[inline(always)]
fn draw_unnamed<S: Simd>(simd: S, tables: &Tables, random: &mut Random) -> Grid {
    let top = draw_top_band(simd, tables, random);
    loop {
        let dice = random.below(SPLIT_COUNT.pow(3));
        let split_by = |die: usize| &tables.splits[die % SPLIT_COUNT];
        let splits = [split_by(dice), split_by(dice / SPLIT_COUNT), split_by(dice / SPLIT_COUNT.pow(2))];
        let Some(middle) = Band::try_order(simd, tables, top.boxes_below(simd, splits, 0), random) else { continue };
        let Some(bottom) = Band::try_order(simd, tables, top.boxes_below(simd, splits, 1), random) else { continue };

        let mut grid = Grid::EMPTY;
        for (cells, band) in grid.0.as_chunks_mut().0.iter_mut().zip([top, middle, bottom]) {
            band.write(cells);
        }
        return grid;
    }
}

#[inline(always)]
fn draw_top_band<S: Simd>(simd: S, tables: &Tables, random: &mut Random) -> Band<S> {
    let [first, mut second, mut third] = [array::from_fn(|digit| digit as u8); 3];
    loop {
        random.shuffle(&mut second);
        random.shuffle(&mut third);
        let boxes =
            [BoxColumns::of(first).load(simd), BoxColumns::of(second).load(simd), BoxColumns::of(third).load(simd)];
        if let Some(band) = Band::try_order(simd, tables, boxes, random) {
            return band;
        }
    }
}

impl<S: Simd> Band<S> {
    /// One try at ordering the columns. Every order that breaks no rule has the same chance: the first box is free, each
    /// column of the second has two orders, and the third gets the rows that are left.
    #[inline(always)]
    fn try_order(simd: S, tables: &Tables, boxes: Boxes<S>, random: &mut Random) -> Option<Band<S>> {
        let dice = random.below(BOX_ORDER_COUNT * 8);
        let first = boxes[0].to_digits(u8x16::from_slice(simd, &tables.box_orders[dice / 8]));

        let orders = tables.orders_avoiding(simd, boxes[1].to_seats(first), dice);
        let second = boxes[1].to_digits(orders);
        let third = u8x16::splat(simd, 3) - first - second;

        let is_sound = uses_every_row(simd, orders) & uses_every_row(simd, boxes[2].to_seats(third));
        is_sound.then_some(Band { boxes, rows: [first, second, third] })
    }

    /// The boxes of the first or the second band below.
    #[inline(always)]
    fn boxes_below(&self, simd: S, splits: [&[BoxColumns<Nine>; 2]; 3], which: usize) -> Boxes<S> {
        let [a, b, c] = self.boxes;
        [a.below(simd, &splits[0][which]), b.below(simd, &splits[1][which]), c.below(simd, &splits[2][which])]
    }

    #[inline(always)]
    fn write(&self, cells: &mut [u8; 27]) {
        for (stack, (columns, rows)) in self.boxes.iter().zip(&self.rows).enumerate() {
            for digit in 0..9 {
                let column = stack * 3 + usize::from(columns.seat_of_digit[digit]) / 3;
                cells[usize::from(rows[digit]) * 9 + column] = digit as u8 + 1;
            }
        }
    }
}

/// Whether no two seats of a column have the same row.
#[inline(always)]
fn uses_every_row<S: Simd>(simd: S, rows: u8x16<S>) -> bool {
    let next_in_column = u8x16::from_slice(simd, &[1, 2, 0, 4, 5, 3, 7, 8, 6, 0, 0, 0, 0, 0, 0, 0]);
    rows.simd_eq(rows.swizzle_dyn(next_in_column)).to_bitmask() & 0x1ff == 0
}
