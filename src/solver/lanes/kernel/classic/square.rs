//! Values that come in threes.

use crate::solver::lanes::kernel::vector::Vector;

/// The cells of a box, by row and then by column.
pub(super) type Square<V> = [[V; 3]; 3];

/// `[f(0), f(1), f(2)]`. The closure of `array::from_fn` is not reliably inlined into vector code.
macro_rules! three {
    ($i:ident => $value:expr) => {
        [three!($i = 0, $value), three!($i = 1, $value), three!($i = 2, $value)]
    };
    ($i:ident = $index:literal, $value:expr) => {{
        let $i: usize = $index;
        $value
    }};
}
pub(super) use three;

#[inline(always)]
pub(super) fn read_square<V: Vector>(cells: &[V], band: usize, stack: usize) -> Square<V> {
    let cells = &cells[band * 27 + stack * 3..][..21];
    three!(r => three!(c => cells[r * 9 + c]))
}

#[inline(always)]
pub(super) fn write_square<V: Vector>(cells: &mut [V], band: usize, stack: usize, values: &Square<V>) {
    let cells = &mut cells[band * 27 + stack * 3..][..21];
    three!(r => three!(c => cells[r * 9 + c] = values[r][c]));
}

#[inline(always)]
pub(super) fn transposed<V: Vector>(square: &Square<V>) -> Square<V> {
    three!(c => three!(r => square[r][c]))
}

#[inline(always)]
pub(super) fn union<V: Vector>([a, b, c]: [V; 3]) -> V {
    a | b | c
}

/// The union of each row.
#[inline(always)]
pub(super) fn unions<V: Vector>(square: &Square<V>) -> [V; 3] {
    three!(r => union(square[r]))
}

#[inline(always)]
pub(super) fn sum<V: Vector>([a, b, c]: [V; 3]) -> V {
    a + b + c
}

#[inline(always)]
pub(super) fn least<V: Vector>([a, b, c]: [V; 3]) -> V {
    a.min(b).min(c)
}

#[inline(always)]
pub(super) fn in_all<V: Vector>([a, b, c]: [V; 3]) -> V {
    a & b & c
}

/// The digits that are in at least two of the sets: the high bit of each digit's count.
#[inline(always)]
pub(super) fn in_two_of<V: Vector>([a, b, c]: [V; 3]) -> V {
    a & b | c & (a | b)
}

/// The digits that are in one or three of the sets: the low bit of each digit's count.
#[inline(always)]
pub(super) fn in_odd<V: Vector>([a, b, c]: [V; 3]) -> V {
    a ^ b ^ c
}
