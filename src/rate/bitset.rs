//! Sets of candidates that have been numbered from 0, so that a typical board fits one vector register.

use std::{
    array, iter,
    ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign},
};

/// Enough words for all 729 candidates.
pub(super) const MAX_WORDS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct BitSet<const WORDS: usize>(pub(super) [u64; WORDS]);

impl<const WORDS: usize> BitSet<WORDS> {
    pub(super) const EMPTY: Self = BitSet([0; WORDS]);
    pub(super) const CAPACITY: usize = 64 * WORDS;

    #[inline(always)]
    pub(super) fn of(number: usize) -> Self {
        // A table, since a vector that is loaded just after one of its words was stored has to wait for the store.
        let singletons: &[[Self; 64]; WORDS] = &const {
            let (mut sets, mut number) = ([[Self::EMPTY; 64]; WORDS], 0);
            while number < Self::CAPACITY {
                sets[number / 64][number % 64].0[number / 64] = 1 << (number % 64);
                number += 1;
            }
            sets
        };
        singletons[number / 64 % WORDS][number % 64]
    }

    #[inline(always)]
    pub(super) fn contains(&self, number: usize) -> bool {
        self.0[number / 64 % WORDS] >> (number % 64) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub(super) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(super) fn for_each_below(&self, bound: usize, mut visit: impl FnMut(usize)) {
        for word in 0..=bound / 64 {
            let mut bits = self.0[word] & if word == bound / 64 { (1 << (bound % 64)) - 1 } else { !0 };
            while bits != 0 {
                visit(word * 64 + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }

    /// The members, lowest first.
    #[inline(always)]
    pub(super) fn iter(self) -> impl Iterator<Item = usize> {
        let (mut word, mut bits) = (0, self.0[0]);
        iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let number = word * 64 + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(number)
        })
    }
}

impl<const WORDS: usize> Default for BitSet<WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const WORDS: usize> FromIterator<usize> for BitSet<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(numbers: I) -> Self {
        numbers.into_iter().fold(Self::EMPTY, |set, number| set | Self::of(number))
    }
}

macro_rules! operator {
    ($trait:ident $method:ident, $assign_trait:ident $assign:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const WORDS: usize> $trait for BitSet<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                BitSet(array::from_fn(|word| {
                    let ($a, $b) = (self.0[word], other.0[word]);
                    $word
                }))
            }
        }

        impl<const WORDS: usize> $assign_trait for BitSet<WORDS> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);
