//! Random full 9x9 grids, nearly uniform, with no search.
//!
//! Three bands fit together if each column's three triples of digits are disjoint, whatever their order in the rows.
//! So the top band is drawn uniformly. Then the digits that it leaves to each column are split between the other two
//! bands, and both are ordered, all by fair dice; if that breaks a rule, the split and both bands are thrown away.
//! Every completion of the top band is therefore equally likely. The only bias is that some top bands have a few
//! percent more completions than others, and are not drawn more often for it.

use std::{array, sync::LazyLock};

use crate::{Grid, Shape, Symmetry, random::Random};

/// The digits of a box, from 0 to 8, a column at a time and in any order within it.
type Columns = [[u8; 3]; 3];

/// For each box of a band, the row that each digit lies in. The padding saves checks of bounds.
type Rows = [[u8; 16]; 3];

const ORDERS: [[u8; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

const SPLIT_COUNT: usize = 56;

/// The ways to fill the columns of the two boxes below one whose columns are 012, 345 and 678.
static SPLITS: LazyLock<Vec<[Columns; 2]>> = LazyLock::new(|| {
    let split = |choices: usize| {
        // Each digit goes one column to the right in one box, and two in the other.
        let column_of = |below: usize, digit: usize| (digit / 3 + 1 + ((choices >> digit & 1) ^ below)) % 3;
        let triple = |below, column| {
            let digits = (0..9).filter(|&digit| column_of(below, digit.into()) == column);
            <[u8; 3]>::try_from(digits.collect::<Vec<_>>()).ok()
        };
        let columns = |below| Some([triple(below, 0)?, triple(below, 1)?, triple(below, 2)?]);
        Some([columns(0)?, columns(1)?])
    };
    (0..1 << 9).filter_map(split).collect()
});

/// For three digits of a column, and the row that each may not take, the orders that are left: two, or none.
static ORDERS_AVOIDING: LazyLock<[Option<[[u8; 3]; 2]>; 27]> = LazyLock::new(|| {
    array::from_fn(|taken| {
        let taken = [taken / 9, taken / 3 % 3, taken % 3];
        let mut orders = ORDERS.into_iter().filter(|order| (0..3).all(|i| usize::from(order[i]) != taken[i]));
        Some([orders.next()?, orders.next()?])
    })
});

pub(super) fn draw(random: &mut Random) -> Grid {
    let (top, top_rows) = draw_top_band(random);
    let splits = &SPLITS[..SPLIT_COUNT];
    let padded = top.map(|digits| array::from_fn::<_, 16, _>(|i| digits[i % 9]));
    loop {
        let dice = random.below(SPLIT_COUNT.pow(3));
        let split_by = |die: usize| &splits[die % SPLIT_COUNT];
        let split = [split_by(dice), split_by(dice / SPLIT_COUNT), split_by(dice / SPLIT_COUNT.pow(2))];
        let digit = |below: usize, stack: usize, column: usize, i: usize| {
            padded[stack][usize::from(split[stack][below][column][i] % 16)]
        };
        let Some(middle_rows) = try_rows(random, |stack, column, i| digit(0, stack, column, i)) else { continue };
        let Some(bottom_rows) = try_rows(random, |stack, column, i| digit(1, stack, column, i)) else { continue };

        let mut grid = Grid::EMPTY;
        write_band(&mut grid.0[..27], &top_rows, |stack, column, i| top[stack][column * 3 + i]);
        write_band(&mut grid.0[27..54], &middle_rows, |stack, column, i| digit(0, stack, column, i));
        write_band(&mut grid.0[54..], &bottom_rows, |stack, column, i| digit(1, stack, column, i));
        // This names the digits, and spreads the bias over all six bands and stacks.
        return Symmetry::draw(Shape::CLASSIC, random).apply(&grid);
    }
}

/// The digits of each box, a column at a time, and their rows.
fn draw_top_band(random: &mut Random) -> ([[u8; 9]; 3], Rows) {
    let mut boxes = [array::from_fn(|digit| digit as u8); 3];
    loop {
        random.shuffle(&mut boxes[1]);
        random.shuffle(&mut boxes[2]);
        if let Some(rows) = try_rows(random, |stack, column, i| boxes[stack][column * 3 + i]) {
            return (boxes, rows);
        }
    }
}

/// One try at ordering the columns of a band, where `digit(stack, column, i)` gives their contents. Every order that
/// breaks no rule has the same chance: the first box is free, each column of the second has two orders, and the third
/// gets the rows that are left.
#[inline(always)]
fn try_rows(random: &mut Random, digit: impl Fn(usize, usize, usize) -> u8) -> Option<Rows> {
    let digit = |stack, column, i| usize::from(digit(stack, column, i) % 16);
    let triple = |stack, column| [digit(stack, column, 0), digit(stack, column, 1), digit(stack, column, 2)];
    let dice = random.below(6 * 6 * 6 * 8);
    let [mut first, mut second, mut third] = [[0; 16]; 3];
    for (column, die) in [dice / 8, dice / 48, dice / 288].into_iter().enumerate() {
        let ([a, b, c], order) = (triple(0, column), ORDERS[die % 6]);
        [first[a], first[b], first[c]] = order;
    }
    let orders_avoiding = &*ORDERS_AVOIDING;
    for column in 0..3 {
        let [a, b, c] = triple(1, column);
        let orders = orders_avoiding[usize::from(first[a] * 9 + first[b] * 3 + first[c])].as_ref()?;
        [second[a], second[b], second[c]] = orders[dice >> column & 1];
    }
    for column in 0..3 {
        let mut rows_used = 0;
        for digit in triple(2, column) {
            third[digit] = 3 - first[digit] - second[digit];
            rows_used |= 1 << third[digit];
        }
        if rows_used != 0b111 {
            return None;
        }
    }
    Some([first, second, third])
}

fn write_band(band: &mut [u8], rows: &Rows, digit: impl Fn(usize, usize, usize) -> u8) {
    for (stack, rows) in rows.iter().enumerate() {
        for column in 0..3 {
            for digit in [0, 1, 2].map(|i| digit(stack, column, i)) {
                band[usize::from(rows[usize::from(digit)]) * 9 + stack * 3 + column] = digit + 1;
            }
        }
    }
}
