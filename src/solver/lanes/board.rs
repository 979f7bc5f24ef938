//! One puzzle's candidates.

/// The set of digits that each cell may still hold, in reading order. The padding after the last cell is the kernel's.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Board<const N: usize>(pub [u16; N]);

impl<const N: usize> Board<N> {
    pub const EMPTY: Board<N> = Board([0; N]);

    /// The first cell with more than one candidate. No cell may be empty, or its borrow would spoil the next.
    pub fn first_open_cell(&self) -> usize {
        let in_four = |(i, cells): (usize, &[u16; 4])| {
            let sets = cells.iter().rev().fold(0, |sets, &set| sets << 16 | u64::from(set));
            let beyond_lowest = sets & sets.wrapping_sub(0x0001_0001_0001_0001);
            (beyond_lowest != 0).then(|| i * 4 + beyond_lowest.trailing_zeros() as usize / 16)
        };
        self.0.as_chunks().0.iter().enumerate().find_map(in_four).expect("an unsolved board has an open cell")
    }
}
