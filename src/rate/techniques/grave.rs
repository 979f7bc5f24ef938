//! The bivalue universal grave. If every blank had two candidates, and every digit two places in each unit that lacks
//! it, any solution would have a twin. So some "guard" takes one of the "extra" candidates that stand in the way.

use super::escapes;
use crate::{
    grid::{ALL_DIGITS, set_bits},
    rate::{
        Rating, Technique,
        board::{Board, Changes},
        finding::{Effect, Escape, Finding, Reason, Removals, Sequel},
        sets::{Cells, Digits, UNIT_CELLS, common_peers, each_cell, homes, only, size},
    },
};

pub(in crate::rate) fn find(board: &Board, _: Changes) -> Option<Finding> {
    let guards = board.blanks & !board.cells_with::<2>();
    let surplus = surplus(board, guards)?;
    let extras: Digits = (0..9).filter(|&digit| surplus[digit] != 0).map(|digit| 1 << digit).sum();
    let finding = |tenths, sequel, effect: Option<Effect>| {
        let escape = Escape { guards, extras, sequel };
        let (cells, reason) = (guards | escape.helpers(), Reason::Grave { escape });
        let technique = Technique::BivalueUniversalGrave;
        Some(Finding { technique, rating: Rating(tenths), cells, reason, effect: effect? })
    };
    let one_digit = || {
        let effect = Removals::of(board, extras, common_peers(guards)).effect().filter(|_| size(extras) == 1);
        finding(57, Sequel::Immediate, effect)
    };
    let conjugate = || {
        let (unit, digit) = escapes::conjugate(board, guards, ALL_DIGITS & !extras)?;
        let others = (0..9).filter(|&other| other != digit);
        let removals =
            others.fold(Removals::default(), |all, other| all.and(board, 1 << other, guards & !surplus[other]));
        finding(57, Sequel::Conjugate { unit, digit }, removals.effect())
    };
    let naked_subset = || {
        let (count, sequel, effect) = escapes::naked_subset(board, guards, extras, |_| 5)?;
        finding(56 + count, sequel, Some(effect))
    };
    match guards.count_ones() {
        0 => None,
        1 => finding(56, Sequel::Immediate, Removals::of(board, ALL_DIGITS & !extras, guards).effect()),
        2 => one_digit().or_else(conjugate).or_else(naked_subset),
        _ => one_digit().or_else(naked_subset),
    }
}

/// For each digit, the guards in which it is extra, if taking those candidates away leaves a grave.
fn surplus(board: &Board, guards: Cells) -> Option<[Cells; 9]> {
    let mut surplus = [0; 9];
    for guard in each_cell(guards) {
        let mut kept = board.options(guard);
        for digit in set_bits(kept) {
            // Where several guards could be at fault, another of their units has to tell.
            let is_at_fault = |&(unit, _): &(usize, _)| {
                size(board.slots[unit][digit]) != 2 && board.places[digit] & UNIT_CELLS[unit] & guards == only(guard)
            };
            if homes(guard).iter().any(is_at_fault) {
                surplus[digit] |= only(guard);
                kept &= !(1 << digit);
            }
        }
        if size(kept) != 2 {
            return None;
        }
    }
    let left = |digit: usize| board.places[digit] & !surplus[digit];
    let two_places =
        |unit: usize| set_bits(board.missing[unit]).all(|digit| (left(digit) & UNIT_CELLS[unit]).count_ones() == 2);
    (0..27).all(two_places).then_some(surplus)
}
