//! The bound on the work for one puzzle.

use std::cell::Cell;

/// About the number of facts that may be derived for one puzzle: far more than one rated 11.9 needs. It is a
/// count and no clock, so a result does not depend on the machine.
const WORK_LIMIT: u64 = 5_000_000_000;

/// Why a search was broken off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::rate) enum Halt {
    OutOfWork,
    Cancelled,
}

pub(in crate::rate) struct Budget<'a> {
    left: Cell<u64>,
    cancelled: &'a dyn Fn() -> bool,
}

impl<'a> Budget<'a> {
    pub(in crate::rate) fn new(cancelled: &'a dyn Fn() -> bool) -> Budget<'a> {
        Budget::of(WORK_LIMIT, cancelled)
    }

    pub(in crate::rate) fn of(work: u64, cancelled: &'a dyn Fn() -> bool) -> Budget<'a> {
        Budget { left: Cell::new(work), cancelled }
    }

    #[inline]
    pub(super) fn spend(&self, work: u64) -> Result<(), Halt> {
        /// About a millisecond's worth.
        const BETWEEN_POLLS: u64 = 1 << 17;
        let left = self.left.get().checked_sub(work).ok_or(Halt::OutOfWork)?;
        let is_due = self.left.replace(left) / BETWEEN_POLLS != left / BETWEEN_POLLS;
        if is_due && (self.cancelled)() { Err(Halt::Cancelled) } else { Ok(()) }
    }
}
