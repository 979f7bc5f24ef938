//! Grids of other sizes than 9x9, and pencilmarks.

mod commands;
#[path = "../common/mod.rs"]
mod common;
mod damaged;
mod generating;
mod reading;
mod solving;

/// Seeded random numbers.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }

    fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }
}
